"""One WebSocket: calls run in the order they come, and replies leave in that order."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress

import anyio
from starlette.websockets import WebSocket, WebSocketDisconnect

from tyrell_actors.service.audience import Audience
from tyrell_actors.service.dispatch import Answer, Dispatcher
from tyrell_actors.service.limits import Limits
from tyrell_actors.service.protocol import events_notice

GOING_AWAY = 1001
TOO_BIG = 1009
_ANSWERS_AHEAD = 64
"""How many replies may wait for the disk or the client before no more calls are read."""
_FAREWELL_SECONDS = 5.0
_GONE = (OSError, RuntimeError, WebSocketDisconnect)
"""The ways in which servers say that the client has gone."""


class Connection:
    def __init__(
        self, socket: WebSocket, dispatcher: Dispatcher, audience: Audience, limits: Limits
    ) -> None:
        self._receive = socket.receive
        self._send = socket.send
        self._dispatcher = dispatcher
        self._audience = audience
        self._limits = limits
        self._answers: deque[tuple[Answer, int]] = deque()
        """Each with its size."""
        self._work = anyio.Event()
        self._progress = anyio.Event()
        self._scope = anyio.CancelScope()
        self._farewell: tuple[int, str] | None = None
        self._hung_up = anyio.Event()
        self.session = audience.join(self)

    def wake(self) -> None:
        self._work.set()

    def hang_up(self, code: int, reason: str) -> None:
        self._farewell = self._farewell or (code, reason)
        self._scope.cancel()
        self._hung_up.set()

    async def run(self, abort: Callable[[], None] | None) -> None:
        """`abort` cuts the connection, for a server whose sends cannot be cancelled."""
        async with anyio.create_task_group() as tasks:
            if abort is not None:
                tasks.start_soon(self._abort_if_stuck, abort)
            await self._converse()
            tasks.cancel_scope.cancel()

    async def _abort_if_stuck(self, abort: Callable[[], None]) -> None:
        await self._hung_up.wait()
        await anyio.sleep(_FAREWELL_SECONDS)
        abort()

    async def _converse(self) -> None:
        try:
            with self._scope:
                async with anyio.create_task_group() as tasks:
                    tasks.start_soon(self._write)
                    await self._read()
                    self._scope.cancel()
        finally:
            self._audience.leave(self)
        if self._farewell is not None:
            code, reason = self._farewell
            with anyio.move_on_after(_FAREWELL_SECONDS), suppress(*_GONE):
                await self._send({"type": "websocket.close", "code": code, "reason": reason})
                while (await self._receive())["type"] != "websocket.disconnect":
                    pass

    async def _read(self) -> None:
        while (frame := await self._receive())["type"] == "websocket.receive":
            message = frame.get("bytes") or (frame.get("text") or "").encode()
            if len(message) > self._limits.message_bytes:
                self.hang_up(TOO_BIG, f"a message may be {self._limits.message_bytes} bytes")
                return
            answer = await self._dispatcher.answer(message, self)
            self._answers.append((answer, sum(len(reply) for _, reply in answer.replies)))
            self.wake()
            while self._is_backed_up():
                self._progress = anyio.Event()
                await self._progress.wait()

    def _is_backed_up(self) -> bool:
        waiting = sum(size for _, size in self._answers)
        return len(self._answers) >= _ANSWERS_AHEAD or waiting > self._limits.backlog_bytes

    async def _write(self) -> None:
        """The events that a call caused go before its reply."""
        try:
            while True:
                await self._work.wait()
                self._work = anyio.Event()
                while self._answers:
                    reply = await self._answers[0][0].durable()
                    await self._write_events()
                    if reply:
                        await self._send({"type": "websocket.send", "text": reply.decode()})
                    self._answers.popleft()
                    self._progress.set()
                await self._write_events()
        except _GONE:
            self._scope.cancel()

    async def _write_events(self) -> None:
        session = self.session
        latest = session.latest
        while session.sent < latest and session.line is self and self._farewell is None:
            text = events_notice(session.take()).decode()
            await self._send({"type": "websocket.send", "text": text})
