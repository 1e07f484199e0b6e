"""`Service`: the ASGI application."""

from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import Any, Self, TypeVar

import anyio
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route, Router, WebSocketRoute
from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocket

from tyrell_actors.api.save_files import FilePath
from tyrell_actors.api.setup import read_setting
from tyrell_actors.errors import TyrellError
from tyrell_actors.service import protocol
from tyrell_actors.service.guard import SUBPROTOCOL, Guard, new_token
from tyrell_actors.service.limits import Limits
from tyrell_actors.service.pages import Pages
from tyrell_actors.service.protocol import Code, RpcError
from tyrell_actors.service.running import Parts, started
from tyrell_actors.service.sockets import Connection
from tyrell_actors.world import World

T = TypeVar("T")

ABORT = "tyrell.abort"
"""In a scope's state: what cuts the connection, where the server offers that."""
_STATUSES = {Code.UNAUTHORISED: 401, Code.FORBIDDEN: 403, Code.OVER_LIMIT: 413}
_BODY_SECONDS = 30.0
_PATIENCE_SECONDS = 5.0


class Service:
    """Serves a world as an ASGI application, on trio or asyncio.

    A server runs it by its lifespan. A host that mounts it enters `running()` in its own.
    """

    def __init__(
        self,
        world: World,
        db: FilePath | None,
        *,
        token: str | None = None,
        speed: float = 1.0,
        hosts: Iterable[str] = (),
        limits: Limits | Mapping[str, Any] | None = None,
        accept_changes: bool = False,
    ) -> None:
        self.token = new_token() if token is None else token
        self.limits: Limits = read_setting(Limits, limits or {}, "limits")
        self._guard = Guard(self.token, hosts)
        self._world, self._db, self._accept_changes = world, db, accept_changes
        world.speed = speed
        self._has_run = False
        self._parts: Parts | None = None
        self._clients = 0
        self._pages = Pages()
        routes = [
            Route("/rpc", self._rpc, methods=["POST"]),
            WebSocketRoute("/ws", self._socket),
            Route("/health", self._health),
            Route("/metrics", self._metrics),
            Route("/{name:path}", self._page),
        ]
        self._router = Router(routes, redirect_slashes=False, lifespan=self._lifespan)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[Self]:
        """Resumes from the database and serves. Leaving it checkpoints; the world stays open."""
        if self._has_run:
            raise TyrellError("a service runs once. Build the world and the service again.")
        self._has_run, accept = True, self._accept_changes
        async with started(self._world, self._db, self.limits, accept_changes=accept) as parts:
            self._parts = parts
            try:
                yield self
            finally:
                self._parts = None

    async def run(self, call: Callable[[World], T]) -> T:
        """Calls `call(world)` in its turn, and returns once what it changed is on disk."""
        parts = self._running()
        await parts.conductor.turn()
        result = call(self._world)
        if (commit := parts.keeper.commit()) is not None:
            await commit.wait()
        return result

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            if scope["type"] != "lifespan":
                self._guard.check_source(Headers(scope=scope))
            await self._router(scope, receive, send)
        except RpcError as error:
            await _refuse(error, scope, receive, send)

    @asynccontextmanager
    async def _lifespan(self, _: object) -> AsyncIterator[None]:
        async with self.running():
            yield

    def _running(self) -> Parts:
        if self._parts is None:
            raise RpcError(Code.UNAVAILABLE, "the service is not running.")
        return self._parts

    @contextmanager
    def _admitted(self, client: Request | WebSocket) -> Iterator[Parts]:
        self._guard.check_token(client.headers, client.scope)
        parts = self._running()
        if self._clients >= self.limits.connections:
            problem = f"the service has its {self.limits.connections} connections; try again later."
            raise RpcError(Code.UNAVAILABLE, problem)
        self._clients += 1
        try:
            with parts.metrics.connections.track_inprogress():
                yield parts
        finally:
            self._clients -= 1

    async def _rpc(self, request: Request) -> Response:
        with self._admitted(request):
            try:
                with anyio.fail_after(_BODY_SECONDS):
                    message = await _read_body(request, self.limits.message_bytes)
            except (ClientDisconnect, TimeoutError):
                return Response(status_code=408)
            answer = await self._running().dispatcher.answer(message)
            reply = await answer.durable()
        return Response(reply, media_type="application/json") if reply else Response(None, 204)

    async def _socket(self, socket: WebSocket) -> None:
        with self._admitted(socket) as parts:
            offered = socket.scope.get("subprotocols", ())
            await socket.accept(SUBPROTOCOL if SUBPROTOCOL in offered else None)
            connection = Connection(socket, parts.dispatcher, parts.audience, self.limits)
            parts.sockets.add(connection)
            try:
                await connection.run(socket.scope.get("state", {}).get(ABORT))
            finally:
                parts.sockets.remove(connection)

    async def _health(self, _: Request) -> Response:
        stalled = self._running().conductor.stalled is not None
        report = protocol.encode({"status": "stalled" if stalled else "ok"})
        return Response(report, 503 if stalled else 200, media_type="application/json")

    async def _metrics(self, request: Request) -> Response:
        self._guard.check_token(request.headers, request.scope)
        report = generate_latest(self._running().metrics.registry)
        return Response(report, media_type=CONTENT_TYPE_LATEST)

    async def _page(self, request: Request) -> Response:
        if request.path_params["name"] == "rpc":
            return Response(status_code=405, headers={"allow": "POST"})
        return self._pages.get(request.path_params["name"])


async def _read_body(request: Request, most: int) -> bytes:
    """An oversize body is read to its end and dropped, so that the client gets to the refusal."""
    chunks, size = [], 0
    async for chunk in request.stream():
        size += len(chunk)
        if size <= most:
            chunks.append(chunk)
    if size > most:
        raise RpcError(Code.OVER_LIMIT, f"a message may be {most} bytes, got {size}.")
    return b"".join(chunks)


async def _refuse(error: RpcError, scope: Scope, receive: Receive, send: Send) -> None:
    headers = {"www-authenticate": "Bearer"} if error.code is Code.UNAUTHORISED else {}
    status = _STATUSES.get(error.code, 503)
    response = Response(protocol.failure(None, error), status, headers, "application/json")
    if scope["type"] == "http":
        if error.code is not Code.OVER_LIMIT:
            with anyio.move_on_after(_PATIENCE_SECONDS), suppress(ClientDisconnect, RpcError):
                await _read_body(Request(scope, receive), 0)
        await response(scope, receive, send)
    elif "websocket.http.response" in scope.get("extensions", {}):
        await response(scope, receive, send)
    else:
        await send({"type": "websocket.close", "code": 1008})
