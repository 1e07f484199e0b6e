"""Runs a service on Hypercorn's trio worker, until SIGTERM or Ctrl+C."""

import logging
import signal
import socket
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, cast

import trio
from hypercorn.app_wrappers import ASGIWrapper
from hypercorn.config import Config
from hypercorn.trio.tcp_server import TCPServer
from hypercorn.trio.worker_context import WorkerContext
from hypercorn.typing import ConnectionState

from tyrell_actors.errors import TyrellError
from tyrell_actors.service.app import ABORT, Service
from tyrell_actors.service.logs import log
from tyrell_actors.service.running import first_of

_PARTING_SECONDS = 1.0
_PROTOCOL_ERROR = b"\x88\x02" + (1002).to_bytes(2)
"""A WebSocket close frame."""
_SPARE_SOCKETS = 512
"""Room for idle HTTP connections, health checks and clients that are being refused."""


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=512)
    except OSError as error:
        raise TyrellError(f"cannot listen on {host} port {port}: {error.strerror}.") from None


def serve(service: Service, listener: socket.socket, ready: Callable[[], object]) -> None:
    """Calls `ready` once the world has resumed and requests are being answered."""
    try:
        trio.run(_Server(service).run, listener, ready)
    except ExceptionGroup as group:
        error = first_of(group)
        raise error from error.__cause__


class _Server:
    """Hypercorn's own accept loop ends at the first connection that raises, so this replaces it."""

    def __init__(self, service: Service) -> None:
        self._service = service
        self._app = ASGIWrapper(cast("Any", service))
        self._links: set[_Link] = set()
        config = self._config = Config()
        config.errorlog = logging.getLogger("tyrell.http")
        config.include_server_header = False
        config.websocket_max_message_size = service.limits.message_bytes
        config.websocket_ping_interval = 20.0  # So that a vanished client is noticed.

    async def run(self, listener: socket.socket, ready: Callable[[], object]) -> None:
        listeners = [trio.SocketListener(trio.socket.from_stdlib_socket(listener))]
        with trio.open_signal_receiver(signal.SIGTERM, signal.SIGINT) as signals:
            async with trio.open_nursery() as connections:
                try:
                    async with self._service.running(), trio.open_nursery() as accepting:
                        accept = partial(trio.serve_listeners, handler_nursery=connections)
                        await accepting.start(accept, self._connection, listeners)
                        ready()
                        log.info("stopping", signal=signal.Signals(await anext(signals)).name)
                        accepting.cancel_scope.cancel()
                finally:
                    await self._part()
                    connections.cancel_scope.cancel()

    async def _part(self) -> None:
        """Gives the last replies a moment to leave, then cuts whoever is left."""
        for link in list(self._links):
            await link.context.terminated.set()
        with trio.move_on_after(_PARTING_SECONDS):
            while self._links:
                await trio.sleep(0.01)
        for link in self._links:
            link.abort()

    async def _connection(self, stream: trio.SocketStream) -> None:
        if len(self._links) > _SPARE_SOCKETS + self._service.limits.connections:
            return
        link = _Link(stream)
        self._links.add(link)
        try:
            with link.scope:
                state = ConnectionState({ABORT: link.abort})
                await TCPServer(
                    self._app, self._config, link.context, state, cast("Any", link)
                ).run()
        except Exception as error:
            # Only its type, since the message may quote a header that holds the token.
            log.warning("dropped a malformed connection", error=type(first_of(error)).__name__)
        finally:
            self._links.remove(link)


class _Link:
    """A client's stream, whose end also ends its tasks.

    Hypercorn would hold the socket until its idle timeout, and would wait for ever to hand over
    messages that the service has stopped reading. It also hangs up on a malformed frame without
    saying why, and goes on buffering an oversize message after it has asked the client to close.
    """

    def __init__(self, stream: trio.SocketStream) -> None:
        self._stream = stream
        self.socket = stream.socket
        self._owes_close_frame = self._sent_close_frame = False
        self._sending = trio.Lock()
        """Hypercorn's own does not cover the close frame that `send_eof` adds."""
        self.scope = trio.CancelScope()
        self.context = WorkerContext(None)
        """Once it is `terminated`, Hypercorn closes the connection as soon as it is idle."""

    async def receive_some(self, most: int) -> bytes:
        data = b""
        try:
            if not self._sent_close_frame:
                data = await self._stream.receive_some(most)
            if self._sent_close_frame:  # It may have been sent during the wait.
                data = b""
                await self._discard_the_rest()
        finally:
            if not data:
                await self.context.terminated.set()
        return data

    async def _discard_the_rest(self) -> None:
        """Closing with bytes unread would reset the connection, and could lose the close frame."""
        with trio.move_on_after(_PARTING_SECONDS):
            await self._stream.send_eof()
            async for _ in self._stream:
                pass

    async def send_all(self, data: bytes) -> None:
        """Hypercorn gives each WebSocket frame whole."""
        closes = self._owes_close_frame and data[:1] == _PROTOCOL_ERROR[:1]
        if data.startswith(b"HTTP/1.1 101"):
            self._owes_close_frame = True
        elif closes:
            self._owes_close_frame = False
        async with self._sending:
            await self._stream.send_all(data)
        self._sent_close_frame |= closes

    async def send_eof(self) -> None:
        if self._owes_close_frame and not self.context.terminated.is_set():
            with trio.move_on_after(_PARTING_SECONDS), suppress(trio.BrokenResourceError):
                await self.send_all(_PROTOCOL_ERROR)
        await self._stream.send_eof()

    async def aclose(self) -> None:
        self.abort()
        await self.context.terminated.set()

    def abort(self) -> None:
        self.socket.close()
        self.scope.deadline = min(self.scope.deadline, trio.current_time() + _PARTING_SECONDS)
