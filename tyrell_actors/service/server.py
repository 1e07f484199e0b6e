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

_PARTING_SECONDS = 1.0
_SOCKETS_PER_CLIENT = 3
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
        if len(group.exceptions) > 1:
            raise
        raise group.exceptions[0] from None


class _Server:
    """Hypercorn's own accept loop ends at the first connection that raises, so this replaces it."""

    def __init__(self, service: Service) -> None:
        self._service = service
        self._app = ASGIWrapper(cast("Any", service))
        self._context = WorkerContext(None)
        self._streams: set[trio.SocketStream] = set()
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
        await self._context.terminated.set()
        with trio.move_on_after(_PARTING_SECONDS):
            while self._streams:
                await trio.sleep(0.01)
        for stream in self._streams:
            _abort(stream)

    async def _connection(self, stream: trio.SocketStream) -> None:
        if len(self._streams) > _SOCKETS_PER_CLIENT * self._service.limits.connections:
            return
        self._streams.add(stream)
        try:
            with trio.CancelScope() as scope:
                state = ConnectionState({ABORT: partial(_abort, stream)})
                served: Any = _Watched(stream, scope)
                await TCPServer(self._app, self._config, self._context, state, served).run()
        except Exception as error:
            # Only its type, since the message may quote a header that holds the token.
            log.warning("dropped a malformed connection", error=_kind_of(error))
        finally:
            self._streams.remove(stream)


class _Watched:
    """A stream whose closing ends its connection's tasks soon after.

    Hypercorn would wait for ever to hand over the rest of a body that the service has refused.
    """

    def __init__(self, stream: trio.SocketStream, scope: trio.CancelScope) -> None:
        self._stream = stream
        self._scope = scope
        self.socket, self.send_eof = stream.socket, stream.send_eof
        self.send_all, self.receive_some = stream.send_all, stream.receive_some

    async def aclose(self) -> None:
        self._scope.deadline = min(self._scope.deadline, trio.current_time() + _PARTING_SECONDS)
        await self._stream.aclose()


def _abort(stream: trio.SocketStream) -> None:
    with suppress(OSError):
        stream.socket.close()


def _kind_of(error: BaseException) -> str:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    return type(error).__name__
