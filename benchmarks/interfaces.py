"""Each everyday call through each interface, on a small city and on one ten times its size."""

import asyncio
import subprocess
import sys
from collections.abc import Callable
from itertools import cycle
from math import nan
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

import service
from harness import argument_parser, print_figure, print_machine, timed
from websockets.asyncio.client import ClientConnection

import tyrell_actors as tyrell
from tyrell_actors.samples import sample

Call = Callable[[Any], Any]
SECONDS_EACH = 0.3


class Remote:
    """A served world, called as an `AsyncWorld` is."""

    def __init__(self, line: ClientConnection, method: str = "") -> None:
        self._line, self._method = line, method

    def __getattr__(self, name: str) -> "Remote":
        return Remote(self._line, f"{self._method}.{name}".lstrip("."))

    def __call__(self, **params: Any) -> Any:
        return service.call(self._line, self._method, **params)


def calls_on(world: tyrell.World) -> dict[str, Call]:
    """Each takes a `World`, an `AsyncWorld` or a `Remote`."""
    who, need = world.people()[0].id, next(iter(world.definitions("need")))
    regions = cycle([row.id for row in world.regions() if row.people][:2])
    save = world.save()
    return {
        "set_need": lambda w: w.set_need(id=who, need=need, level=0.3),
        "reverie.believe": lambda w: w.reverie.believe(id=who, key="weather", value="fair"),
        "get": lambda w: w.get(id=who),
        "why": lambda w: w.why(id=who),
        "describe": lambda w: w.describe(id=who),
        "people": lambda w: w.people(),
        "westmarch.find": lambda w: w.westmarch.find(who=who),
        "advance(60)": lambda w: w.advance(minutes=60),
        "focus": lambda w: w.focus(regions=[next(regions)]),
        "save": lambda w: w.save(),
        "load": lambda w: w.load(save),
    }


def typical(world: tyrell.World, call: Call) -> float:
    seconds, deadline = [], perf_counter() + SECONDS_EACH
    while len(seconds) < 3 or perf_counter() < deadline:
        seconds.append(timed(call, world))
    return median(seconds)


async def typical_awaited(world: tyrell.AsyncWorld | Remote, call: Call) -> float:
    seconds, deadline = [], perf_counter() + SECONDS_EACH
    while len(seconds) < 3 or perf_counter() < deadline:
        began = perf_counter()
        await call(world)
        seconds.append(perf_counter() - began)
    return median(seconds)


async def awaited(world: tyrell.World, calls: dict[str, Call]) -> dict[str, float]:
    async with tyrell.AsyncWorld(world) as host:
        return {name: await typical_awaited(host, call) for name, call in calls.items()}


async def served(city: str, calls: dict[str, Call]) -> dict[str, float]:
    del calls["load"]  # The service has none.
    with TemporaryDirectory() as folder, service.serving(Path(folder), city, "--speed=0") as url:
        async with service.dial(url) as line:
            world = Remote(line)
            await world.advance(minutes=tyrell.DAY)
            return {name: await typical_awaited(world, call) for name, call in calls.items()}


def column(people: int, interface: str) -> dict[str, float]:
    with sample(f"city:{people}")(workers=2 if interface == "workers" else 0) as world:
        world.advance(tyrell.DAY)
        calls = calls_on(world)
        if interface == "async":
            return asyncio.run(awaited(world, calls))
        if interface == "service":
            return asyncio.run(served(f"city:{people}", calls))
        return {name: typical(world, call) for name, call in calls.items()}


def python(*arguments: str) -> Callable[[], str]:
    return lambda: subprocess.check_output([sys.executable, "-P", *arguments], text=True)


def start_up(repeats: int) -> bool:
    clock = "import time; t = time.perf_counter(); import tyrell_actors"
    importing = python("-c", clock + "; print(time.perf_counter() - t)")
    milliseconds = 1000 * median(float(importing()) for _ in range(repeats))
    seconds = median(timed(python("-m", "tyrell_actors", "run")) for _ in range(repeats))
    met = [
        print_figure("import tyrell_actors", milliseconds, "ms", at_most=150),
        print_figure("tyrell run, in all", seconds, "s", at_most=1),
    ]
    return all(met)


def command_line(people: int) -> None:
    for command in (["run", "--days=1"], ["why", "col_0", "--at=12:00"]):
        arguments = [command[0], f"city:{people}", *command[1:]]
        seconds = timed(python("-m", "tyrell_actors", *arguments))
        print_figure(" ".join(["tyrell", *arguments]), seconds, "s")


def main() -> None:
    quick = argument_parser(__doc__).parse_args().quick
    sizes = (30, 60) if quick else (600, 6000)
    print_machine()
    met = start_up(1 if quick else 7)
    for size in sizes:
        command_line(size)
    interfaces = ("in-process", "workers", "async", "service")
    columns = {f"{way} {size}": column(size, way) for way in interfaces for size in sizes}
    print(f"\n{'Microseconds a call':<20}", *(f"{heading:>16}" for heading in columns))
    for name in next(iter(columns.values())):
        print(
            f"{name:<20}", *(f"{cells.get(name, nan) * 1e6:16,.1f}" for cells in columns.values())
        )
    raise SystemExit(0 if quick or met else 1)


if __name__ == "__main__":
    main()
