"""`tyrell serve` over loopback at speed 1: round trips, durable inputs, subscribers, a restart."""

import asyncio
import json
import os
import secrets
import subprocess
import sys
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager
from itertools import count
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

import msgspec
from harness import argument_parser, city_data, print_figure, print_machine
from websockets.asyncio.client import ClientConnection, connect

from tyrell_actors import HOUR

TOKEN = secrets.token_hex()
BATCH = 500
BATCHES_IN_FLIGHT = 2


@contextmanager
def serving(folder: Path, world: str | None = None, *options: str) -> Iterator[str]:
    """Gives the WebSocket's URL. It ends with `kill -9`, which leaves a journal to replay."""
    command = [sys.executable, "-P", "-m", "tyrell_actors", "serve"]
    command += [world or str(folder / "city.json"), "--db", str(folder / "city.db")]
    command += ["--port", "0", *options]
    environment = os.environ | {"TYRELL_TOKEN": TOKEN}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
        try:
            assert server.stdout is not None
            yield server.stdout.readline().split()[-1].replace("http", "ws") + "/ws"
        finally:
            server.kill()


def dial(url: str) -> connect:
    headers = {"Authorization": f"Bearer {TOKEN}"}
    return connect(url, additional_headers=headers, proxy=None, compression=None, max_size=None)


def request(method: str, **params: Any) -> dict[str, Any]:
    return {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}


async def call(line: ClientConnection, method: str, **params: Any) -> Any:
    await line.send(msgspec.json.encode(request(method, **params)), text=True)
    while "id" not in (reply := msgspec.json.decode(await line.recv())):
        pass
    if "error" in reply:
        raise RuntimeError(reply["error"])
    return reply["result"]


async def round_trips(line: ClientConnection, people: list[str], seconds: float) -> bool:
    """A call every millisecond or so, for long enough to meet ticks, commits and a checkpoint."""
    trips, end = [], perf_counter() + seconds
    while (began := perf_counter()) < end:
        await call(line, "get", id=people[len(trips) % len(people)])
        trips.append((perf_counter() - began) * 1000)
        await asyncio.sleep(0.001)
    print_figure("A query's round trip, median", median(trips), "ms")
    return print_figure("A query's round trip, p99", quantiles(trips, n=100)[98], "ms", at_most=2)


async def subscribers(url: str, line: ClientConnection, clients: int, seconds: float) -> bool:
    """Each hears every event, and the bodies of one region."""
    regions = [row["id"] for row in await call(line, "regions") if row["people"]]
    received = [0] * clients

    async def listen(client: int, listener: ClientConnection) -> None:
        async for notice in listener:
            received[client] += str(notice).count('"seq":')

    async with AsyncExitStack() as stack:
        listening = []
        for client in range(clients):
            listener = await stack.enter_async_context(dial(url))
            await call(listener, "subscribe", events="*")
            await call(listener, "focus", regions=[regions[client % len(regions)]])
            listening.append(asyncio.create_task(listen(client, listener)))
        offsets, began = [], perf_counter()
        while perf_counter() < began + seconds:
            # At speed 1 a game minute is a real second.
            offsets.append(-await call(line, "now") + perf_counter())
            await asyncio.sleep(0.03)
        if any(task.done() for task in listening):
            raise RuntimeError("a subscriber was dropped")
    print_figure(f"Events to {clients} subscribers", sum(received) / seconds, "a second")
    # The clock moves every 50 ms, so up to that much is no lag at all.
    lag = (quantiles(offsets, n=100, method="inclusive")[98] - min(offsets)) * 1000
    return print_figure("The clock's lag meanwhile, p99", lag, "ms", at_most=100)


async def durable_inputs(
    line: ClientConnection, people: list[str], need: str, seconds: float
) -> bool:
    """Each changes a person, and has an idempotency key."""
    numbers = count()

    def one() -> dict[str, Any]:
        number = next(numbers)
        who = people[number % len(people)]
        return request("set_need", id=who, need=need, level=0.3, idempotency_key=f"input-{number}")

    done, waiting, began = 0, 0, perf_counter()
    while waiting or perf_counter() < began + seconds:
        while waiting < BATCHES_IN_FLIGHT and perf_counter() < began + seconds:
            await line.send(msgspec.json.encode([one() for _ in range(BATCH)]), text=True)
            waiting += 1
        if waiting:
            done += sum("result" in reply for reply in msgspec.json.decode(await line.recv()))
            waiting -= 1
    rate = done / (perf_counter() - began)
    return print_figure(f"Durable inputs in batches of {BATCH}", rate, "a second", at_least=10_000)


async def measure(folder: Path, population: int, clients: int, seconds: float) -> bool:
    data = city_data(population)
    (folder / "city.json").write_text(json.dumps(data))
    people, need = [person["id"] for person in data["people"]], data["needs"][0]["id"]
    with serving(folder) as url:
        async with dial(url) as line:
            await call(line, "advance_to", time=await call(line, "now") // HOUR * HOUR + 8 * HOUR)
            met = [
                await round_trips(line, people, seconds),
                await subscribers(url, line, clients, seconds),
                await durable_inputs(line, people, need, seconds / 2),
            ]
    began = perf_counter()
    with serving(folder) as url:
        async with dial(url) as line:
            await call(line, "now")
            restart = perf_counter() - began
    return all([*met, print_figure("From kill -9 to serving again", restart, "s", at_most=3)])


def main() -> int:
    quick = argument_parser(__doc__).parse_args().quick
    print_machine()
    # Beside the working directory, since the temporary one may be in memory.
    with TemporaryDirectory(dir=".") as folder:
        sizes = (100, 5, 0.6) if quick else (1500, 100, 20.0)
        met = asyncio.run(measure(Path(folder), *sizes))
    return 0 if met or quick else 1


if __name__ == "__main__":
    sys.exit(main())
