"""`AsyncWorld`: every call of a `World`, awaitable."""

import inspect
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial, wraps
from typing import Any, Concatenate, ParamSpec, Self, TypeVar, cast

import attrs

from tyrell_actors.aio.stream import EventStream
from tyrell_actors.aio.turns import Breathing, Turns
from tyrell_actors.api.commands import Face, checked
from tyrell_actors.api.listeners import Listener
from tyrell_actors.definitions.schema import show
from tyrell_actors.definitions.types import AtLeastOne
from tyrell_actors.errors import InputError
from tyrell_actors.world import World

P = ParamSpec("P")
T = TypeVar("T")


class AsyncFace:
    """A face whose methods and properties are awaited. Nothing here lists them."""

    def __init__(self, face: Face, turns: Turns) -> None:
        self._face = face
        self._turns = turns

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        declared = getattr(type(self._face), name, None)
        if isinstance(declared, property):
            read = partial(getattr, self._face, name)
            return read() if declared.fset else self._turns.take(read)
        member = getattr(self._face, name)
        if isinstance(member, Face):
            member = AsyncFace(member, self._turns)
        elif callable(member):
            member = _awaitable(member, self._turns)
        vars(self)[name] = member
        return member

    def __setattr__(self, name: str, value: object) -> None:
        if name.startswith("_"):
            super().__setattr__(name, value)
        else:
            setattr(self._face, name, value)

    def __dir__(self) -> list[str]:
        return sorted(name for name in {*dir(type(self)), *dir(self._face)} if name[0] != "_")


def _awaitable(method: Callable[P, T], turns: Turns) -> Callable[P, Awaitable[T]]:
    @wraps(method)
    async def call(*args: P.args, **keywords: P.kwargs) -> T:
        result = await turns.take(partial(method, *args, **keywords))
        # A call that goes on to wait for something else does that on the loop, out of turn.
        return cast("T", await result) if inspect.iscoroutine(result) else result

    return call


@attrs.frozen
class _OnLoop:
    """A listener that is run on the host's loop. Two for the same function are equal."""

    listener: Listener
    turns: Turns

    def __call__(self, event: object) -> None:
        self.turns.on_loop(self.listener, event)


class AsyncWorld(AsyncFace):
    """A world for trio or asyncio: `await world.advance(60)`, `await world.ring.crowd("inn")`.

    Calls run in a thread of the world's own, whole and in the order they were awaited. `now`,
    `speed`, `minutes_per_second` and `budget_ms` are plain attributes.
    """

    _face: World

    def __init__(self, world: World) -> None:
        """Takes over a world. From now on, use it directly only in listeners and in `run`."""
        super().__init__(world, Turns())
        self._streams: set[EventStream] = set()
        self._closing = False
        engine = world._engine
        self._turns.clock = engine.clock
        local = engine.cluster.hosts.local
        breathing = local.channel = Breathing(local.channel, engine.clock)
        engine.pause = breathing.breathe

    @classmethod
    async def open(cls, make: Callable[P, World], /, *args: P.args, **keywords: P.kwargs) -> Self:
        """Calls `create`, `from_file` or a function of the game's, off the loop."""
        made: list[World] = []
        try:
            await Turns().insist(lambda: made.append(make(*args, **keywords)), last=True)
        except BaseException:
            if made:
                await Turns().insist(made[0].close, last=True)
            raise
        return cls(made[0])

    @property
    def sync(self) -> World:
        """The world itself, for a listener to make its inputs on."""
        return self._face

    @property
    def now(self) -> float:
        """The time of the last stop. It moves while a call that moves time is running."""
        return self._face._engine.now

    async def run(
        self, function: Callable[Concatenate[World, P], T], /, *args: P.args, **keywords: P.kwargs
    ) -> T:
        """Calls `function(world, ...)` in one turn, so that no other call comes in between."""
        return await self._turns.take(partial(function, self._face, *args, **keywords))

    async def on(self, name: str, fn: Listener) -> Callable[[], Awaitable[None]]:
        """Calls a plain function on the loop, with the world stopped. Returns what stops it."""
        if not callable(fn) or inspect.iscoroutinefunction(fn):
            raise InputError(
                f"on: the listener must be a plain function, got {show(fn)}. "
                "To await between events, read world.events()."
            )
        await self.run(World.on, name, _OnLoop(fn, self._turns))
        return partial(self.off, name, fn)

    async def off(self, name: str, fn: Listener) -> None:
        """Stops a listener."""
        if not self._closing:
            await self.run(World.off, name, _OnLoop(fn, self._turns))

    @asynccontextmanager
    async def events(self, *names: str, buffer: int = 100_000) -> AsyncIterator[EventStream]:
        """A stream of the events named, by default all, for as long as the block lasts."""
        stream = EventStream(checked("events", "buffer", AtLeastOne, buffer))
        wanted = ["*"] if not names or "*" in names else list(dict.fromkeys(names))
        self._streams.add(stream)
        try:
            await self.run(_for_each, World.on, wanted, stream.hear)
            yield stream
        finally:
            stream.end()
            self._streams.remove(stream)
            if not self._closing:
                stop = partial(_for_each, self._face, World.off, wanted, stream.hear)
                await self._turns.insist(stop)

    async def close(self) -> None:
        """Lets the calls already made finish, then ends the streams and stops the workers."""
        if self._closing:
            return
        self._closing = True
        try:
            await self._turns.insist(self._face.close, last=True)
        finally:
            for stream in self._streams:
                stream.end()

    aclose = close

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()


def _for_each(
    world: World, method: Callable[[World, str, Listener], object], names: list[str], hear: Listener
) -> None:
    for name in names:
        method(world, name, hear)
