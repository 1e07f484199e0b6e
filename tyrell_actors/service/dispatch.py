"""Answers a message: one call, or a batch of them in order."""

import inspect
from functools import cached_property
from time import perf_counter
from typing import Any, NamedTuple

import anyio

from tyrell_actors.definitions.schema import show
from tyrell_actors.errors import TyrellError, suggest
from tyrell_actors.service import openrpc, protocol
from tyrell_actors.service.audience import Audience
from tyrell_actors.service.conductor import SLICE_SECONDS, Conductor, breathe, in_slices
from tyrell_actors.service.keeper import Commit, Keeper
from tyrell_actors.service.keys import request_digest, take_key
from tyrell_actors.service.limits import Limits
from tyrell_actors.service.logs import log
from tyrell_actors.service.methods import Method, method_of, methods_of
from tyrell_actors.service.metrics import Metrics
from tyrell_actors.service.protocol import NO_ID, Call, Code, RpcError, encode
from tyrell_actors.service.sessions import Line
from tyrell_actors.world import World


class Answer(NamedTuple):
    """The replies to one message, which may not be sent before the commit."""

    replies: list[tuple[Any, bytes]]
    """Each with its call's id."""
    is_batch: bool = False
    commit: Commit | None = None

    async def durable(self) -> bytes:
        """The message to send, or nothing if there were only notifications."""
        replies = [reply for _, reply in self.replies]
        try:
            if self.commit is not None:
                await self.commit.wait()
        except RpcError as error:
            replies = [protocol.failure(id, error) for id, _ in self.replies]
        joined = b",".join(replies)
        return b"[%b]" % joined if self.is_batch and replies else joined


class Dispatcher:
    def __init__(
        self,
        world: World,
        keeper: Keeper,
        conductor: Conductor,
        audience: Audience,
        limits: Limits,
        metrics: Metrics,
    ) -> None:
        self._world = world
        self._keeper = keeper
        self._conductor = conductor
        self._limits = limits
        self._metrics = metrics
        self._long_query = anyio.Lock()
        """One at a time, since each holds a copy of the world."""
        self._methods = methods_of(world) | {method.name: method for method in audience.methods()}
        self._methods["rpc.discover"] = method_of("rpc.discover", self._discover, changes=False)

    def _discover(self) -> dict[str, Any]:
        """This document."""
        return self._document

    @cached_property
    def _document(self) -> dict[str, Any]:
        return openrpc.describe(self._methods.values(), self._world._engine.listeners.kinds)

    async def answer(self, message: bytes, line: Line | None = None) -> Answer:
        try:
            parsed = protocol.parse(message, self._limits)
        except RpcError as error:
            return Answer([(None, protocol.failure(None, error))])
        requests = parsed if type(parsed) is list else [parsed]
        self._metrics.calls.inc(len(requests))
        replies, room, changed = [], self._limits.reply_bytes, False
        pause_at = perf_counter() + SLICE_SECONDS
        for request in requests:
            if perf_counter() > pause_at:
                await breathe()
                pause_at = perf_counter() + SLICE_SECONDS
            id = protocol.id_of(request)
            try:
                call = protocol.read_call(request)
                id = call.id
                method, key = self._find(call.method, room), take_key(call)
                if method.may_change(call.params):
                    changed = True
                    result = await self._change(method, call, key)
                else:
                    result = await self._read(method, call, line)
                reply = b"" if id is NO_ID else protocol.success(id, result)
            except Exception as error:
                reply = self._failure(id, error)
            if id is not NO_ID:
                replies.append((id, reply))
                room -= len(reply)
        return Answer(replies, type(parsed) is list, self._keeper.commit() if changed else None)

    def _find(self, name: str, room: int) -> Method:
        if room < 0:
            problem = f"not run: the batch's replies exceed {self._limits.reply_bytes} bytes."
            raise RpcError(Code.OVER_LIMIT, problem)
        if (method := self._methods.get(name)) is None:
            problem = f"there is no method {show(name)}.{suggest(name, self._methods)}"
            raise RpcError(Code.METHOD_NOT_FOUND, problem)
        return method

    async def _read(self, method: Method, call: Call, line: Line | None) -> bytes:
        args, keywords = method.bind(call.params)
        if method.needs_session:
            if line is None:
                raise RpcError(Code.NEEDS_WEBSOCKET, f"{method.name} works only on /ws.")
            args = [line.session, *args]
        if method.work is not None:
            async with self._long_query:
                return await in_slices(method.work(*args, **keywords))
        result = method.function(*args, **keywords)
        return encode(await result if inspect.iscoroutine(result) else result)

    async def _change(self, method: Method, call: Call, key: str | None) -> bytes:
        await self._conductor.turn()
        keys, request = self._keeper.keys, "" if key is None else request_digest(call)
        if key is not None and (earlier := keys.recall(key, request)) is not None:
            return earlier
        args, keywords = method.bind(call.params)
        if method.move is None:
            result = encode(method.function(*args, **keywords))
        else:
            move = method.move(*args, **keywords)
            await self._conductor.approach(move.time)
            self._world.seek(move.time)
            result = encode(move.result)
        if key is not None:
            keys.remember(key, request, result)
        return result

    def _failure(self, id: Any, error: Exception) -> bytes:
        self._metrics.errors.inc()
        if not isinstance(error, TyrellError):
            log.error("a call failed", exc_info=error)
            error = RpcError(Code.INTERNAL_ERROR, "the call failed; the service's log says why.")
        return protocol.failure(None if id is NO_ID else id, error)
