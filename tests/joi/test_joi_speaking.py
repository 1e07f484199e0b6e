import asyncio

import anyio
import pytest
import trio
from joi_scenes import WRITTEN, market, replying

from tyrell_actors.aio.world import AsyncWorld
from tyrell_actors.modules.joi import Spoken

FALLBACK = Spoken(WRITTEN, "cry", [], False)


async def test_a_reply_is_stripped_and_keeps_only_the_allowed_flags(create):
    world, requests = market(create), []

    async def provider(request):
        requests.append(request)
        return {"text": " Two coins. \n", "flags": ["quits", "haggles"]}

    world.joi.voice = "Be curt."
    world.joi.set_provider(provider)
    before = world.hash()
    assert (await world.joi.speak("oda", topic="trade")).flags == []
    world.joi.allow(["haggles"])
    spoken = await world.joi.speak("oda", "bram", "trade")
    assert spoken == Spoken("Two coins.", "cry", ["haggles"], True)
    request = requests[-1]
    assert (request.system, request.who, request.to) == ("Be curt.", "oda", "bram")
    assert request.prompt == world.joi.prompt("oda", "bram", "trade")
    assert request.line == world.cityspeak.choose("oda", "bram", "trade")
    assert world.hash() == before


@pytest.mark.parametrize(
    "reply", ["", " \n", None, 7, {"flags": []}, {"text": "Hi", "flags": "quits"}, ["Hi"]]
)
async def test_a_blank_or_malformed_reply_gives_the_written_line(create, reply):
    world = market(create)
    world.joi.set_provider(replying(reply))
    assert await world.joi.speak("oda", topic="trade") == FALLBACK


async def test_with_no_provider_or_a_failing_one_the_written_line_stands(create, caplog):
    async def failing(request):
        raise ConnectionError("Bearer sesame")

    world = market(create)
    assert await world.joi.speak("oda", topic="trade") == FALLBACK
    assert await world.joi.speak("oda") == Spoken("", None, [], False)
    assert caplog.text == ""
    world.joi.set_provider(failing)
    assert await world.joi.speak("oda", topic="trade") == FALLBACK
    assert "ConnectionError" in caplog.text
    assert "sesame" not in caplog.text


async def test_a_slow_provider_is_cancelled_at_the_timeout(create, autojump_clock):
    world, finished = market(create), []

    async def slow(request):
        await trio.sleep(3)
        finished.append(request)

    world.joi.set_provider(slow)
    before = world.hash()
    assert await world.joi.speak("oda", topic="trade") == FALLBACK
    assert trio.current_time() == 2.5
    with trio.move_on_after(1) as callers:
        await world.joi.speak("oda")
    await trio.sleep(10)
    assert (callers.cancelled_caught, finished, world.hash()) == (True, [], before)


async def test_eight_calls_run_at_once_and_waiting_counts_toward_the_timeout(
    create, autojump_clock
):
    world, answers = market(create), []

    async def provider(request):
        await trio.sleep(1)
        return "Aye."

    async def speak():
        spoken = await world.joi.speak("oda")
        answers.append((trio.current_time(), spoken.from_model))

    world.joi.set_provider(provider)
    async with trio.open_nursery() as nursery:
        for _ in range(30):
            nursery.start_soon(speak)
    assert answers == [(1, True)] * 8 + [(2, True)] * 8 + [(2.5, False)] * 14


def test_one_world_speaks_on_any_loop(create):
    world = market(create)

    async def provider(request):
        await anyio.sleep(0 if request.who == "oda" else 60)
        return "Aye."

    async def crowd():
        return await asyncio.gather(*(world.joi.speak("oda") for _ in range(10)))

    world.joi.set_provider(provider)
    for _ in range(2):
        assert {spoken.text for spoken in asyncio.run(crowd())} == {"Aye."}
    assert not asyncio.run(world.joi.speak("bram", timeout_ms=1)).from_model
    assert trio.run(world.joi.speak, "oda").from_model


async def test_an_async_world_goes_on_while_the_model_thinks(create):
    async with AsyncWorld(market(create)) as world:

        async def provider(request):
            await world.advance(10)
            return "Aye."

        await world.joi.set_provider(provider)
        assert (await world.joi.speak("oda", timeout_ms=60_000)).text == "Aye."
        assert world.now == 10
