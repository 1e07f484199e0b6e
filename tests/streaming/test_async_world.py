import asyncio
import subprocess
import sys
import threading

import anyio
import pytest
from streaming_scenes import commute, three_wards

import tyrell_actors as tyrell
from tyrell_actors import DAY, AsyncWorld, InputError, TyrellError
from tyrell_actors.aio.stream import EventsLost
from tyrell_actors.api.commands import Face, query
from tyrell_actors.definitions.types import PersonId


@pytest.fixture(params=["trio", "asyncio"])
def host(request):
    """Runs `scenario(world)` on each kind of loop."""

    def run(scenario, scene=commute, **settings):
        async def main():
            async with await AsyncWorld.open(scene, tyrell.create, **settings) as world:
                return await scenario(world)

        return anyio.run(main, backend=request.param)

    return run


def hash_at(time, create):
    world = three_wards(create)
    world.advance_to(time)
    return world.hash()


@pytest.mark.parametrize("workers", [0, 2])
def test_awaited_calls_give_the_same_world(host, create, workers):
    async def scenario(world):
        world.budget_ms, world.speed = 1e6, 2
        await world.tick(5)
        await world.advance(80)
        assert (world.now, world.speed, await world.seed) == (510, 2, "wards")
        assert await world.ring.travel("north", "east") == 7
        return await world.hash()

    assert host(scenario, three_wards, workers=workers) == hash_at(510, create)


def initial(world, id: PersonId) -> str:
    return world.people[id].name[0]


class HeraldFace(Face):
    namespace = "herald"
    initial = query(initial)


class Herald(tyrell.Module):
    name = "herald"
    face = HeraldFace


def test_a_games_own_module_is_awaitable_and_its_errors_arrive(host):
    async def scenario(world):
        assert await world.herald.initial("oda") == "O"
        with pytest.raises(InputError, match=r"'odda'.*'oda'"):
            await world.herald.initial("odda")
        assert not hasattr(world, "advanse")

    host(scenario, extra=[Herald()])


def test_the_loop_keeps_turning_while_time_moves(host):
    async def scenario(world):
        seen = set()
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(world.advance, 1000 * DAY)
            while len(seen) < 5:
                seen.add(world.now)
                await anyio.sleep(0.001)
            tasks.cancel_scope.cancel()
        assert world.now < 1000 * DAY

    host(scenario, three_wards)


def test_callers_are_served_whole_and_in_the_order_they_asked(host):
    async def scenario(world):
        asked, served = [], []

        def turn(sync, number):
            sync.advance(1)
            served.append((number, sync.now))

        async def caller(number):
            asked.append(number)
            await world.run(turn, number)

        async with anyio.create_task_group() as tasks:
            for number in range(20):
                tasks.start_soon(caller, number)
        assert served == list(zip(asked, range(481, 501), strict=True))

    host(scenario)


@pytest.mark.parametrize("workers", [0, 2])
def test_cancelling_a_long_advance_leaves_the_world_at_a_stop(host, create, workers):
    async def scenario(world):
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(world.advance, 1000 * DAY)
            while world.now < 450:
                await anyio.sleep(0.001)
            tasks.start_soon(world.keep, "late", True)
            await anyio.wait_all_tasks_blocked()
            tasks.cancel_scope.cancel()
        stopped = world.now
        assert await world.kept("late") is None
        assert world.now == stopped < 1000 * DAY
        await world.advance(5)
        return world.now, await world.hash()

    time, found = host(scenario, three_wards, workers=workers)
    assert found == hash_at(time, create)


def test_listeners_run_on_the_loop_and_their_inputs_apply_at_the_stop(host):
    async def scenario(world):
        def greet(event):
            assert threading.current_thread() is threading.main_thread()
            world.sync.keep("greeted", world.now)

        stop = await world.on("arrive", greet)
        await world.advance(20)
        await stop()
        await world.advance(60)
        assert await world.kept("greeted") == 490

        await world.on("timer", lambda event: 1 / 0)
        await world.at(600, "bell")
        with pytest.raises(ZeroDivisionError):
            await world.advance(100)
        assert world.now == 600
        with pytest.raises(InputError, match="plain function"):
            await world.on("arrive", scenario)

    host(scenario)


def test_a_stream_gives_events_in_order_and_ends_with_the_world(host):
    async def scenario(world):
        async def play():
            await world.focus(["quay"])
            await world.advance(60)
            await world.close()

        async with world.events("arrive", "embody") as events, anyio.create_task_group() as tasks:
            tasks.start_soon(play)
            heard = [(event.event, event.time) async for event in events]
        assert heard == [("embody", 480), ("arrive", 490), ("arrive", 530)]
        with pytest.raises(TyrellError, match="closed"):
            await world.advance(1)

    host(scenario)


def test_a_reader_who_falls_behind_is_told_so(host):
    async def scenario(world):
        async with world.events("arrive", buffer=1) as events:
            await world.advance(60)
            assert [event.place for event in events.take()] == ["canteen"]
            with pytest.raises(EventsLost, match="more than 1 events"):
                await anext(events)
        with pytest.raises(InputError, match="'arrive'"):
            async with world.events("arive"):
                pass

    host(scenario)


def test_two_worlds_share_one_asyncio_loop_and_one_times_out_alone(create):
    async def main():
        async with (
            AsyncWorld(three_wards(create)) as endless,
            AsyncWorld(three_wards(create, workers=1)) as brief,
        ):
            running = asyncio.create_task(endless.advance(1000 * DAY))
            await brief.advance_to(480)
            running.cancel()
            with pytest.raises(asyncio.CancelledError):
                await running
            assert await brief.hash() == hash_at(480, create)
            await endless.advance(1)
            assert endless.now < 1000 * DAY
            await endless.seek(endless.now)
            return endless.now, await endless.hash()

    time, found = asyncio.run(main())
    assert found == hash_at(time, create)


def test_importing_the_engine_imports_no_event_loop():
    code = "import sys, tyrell_actors; print(sorted({'trio', 'asyncio'} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-P", "-c", code], text=True).strip() == "[]"
