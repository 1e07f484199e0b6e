"""`hash` and `save` share the service's loop with everything else."""

import asyncio
import time
from contextlib import suppress

import pytest
from service_scenes import harbour, mounted

import tyrell_actors as tyrell


class Bulky(tyrell.Module):
    """Makes each person slow to copy, and has the loop do something as soon as it is free."""

    name = "bulky"

    def __init__(self):
        self.order = []
        self.chore = lambda: self.order.append("loop")

    def added(self, person):
        person.parts["bulky"] = 1

    def pack(self, part):
        with suppress(RuntimeError):  # Outside the service there is no loop.
            asyncio.get_running_loop().call_soon(self.chore)
            self.order.append("copy")
            time.sleep(0.005)
        return part


PEOPLE = [{"id": home, "home": home} for home in ("loft", "canteen", "hut")]


@pytest.mark.parametrize("method", ["hash", "save"])
def test_the_loop_runs_between_one_region_and_the_next(method):
    bulky = Bulky()
    with harbour([bulky], people=PEOPLE) as world, mounted(world, None) as client:
        client("advance", minutes=1)
        bulky.order.clear()
        client(method)
        assert bulky.order == ["copy", "loop"] * 3


def test_a_save_is_of_one_moment_although_the_world_changes_meanwhile():
    bulky, chores = Bulky(), [lambda: world.advance(90)]
    with harbour([bulky], people=PEOPLE) as world, mounted(world, None) as client:
        client("advance", minutes=1)
        bulky.chore = lambda: chores and chores.pop()()
        save = client("save", with_history=True)

    with harbour([Bulky()], people=PEOPLE) as calm, harbour([Bulky()], people=PEOPLE) as loaded:
        loaded.load(save)
        for moment in (571, 481):
            calm.seek(moment)
            loaded.seek(moment)
            assert loaded.hash() == calm.hash()
    assert save["state"]["now_ms"] == 571 * 60_000


def test_with_workers_they_give_what_the_world_itself_does():
    with harbour(workers=1) as world:
        with mounted(world, None) as client:
            client("advance", minutes=100)
            served = client("hash"), client("save")
        assert served == (world.hash(), world.save())
