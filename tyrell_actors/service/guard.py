"""Who may come in: the Host and Origin of every request, and the token."""

import hashlib
import hmac
import re
import secrets
from collections.abc import Iterable
from urllib.parse import unquote

from starlette.datastructures import Headers
from starlette.types import Scope

from tyrell_actors.errors import InputError
from tyrell_actors.service.protocol import Code, RpcError

LOOPBACK = ("localhost", "127.0.0.1", "::1")
SUBPROTOCOL = "tyrell"
_TOKEN_SUBPROTOCOL = "bearer."
"""A browser cannot set a WebSocket's headers, so it offers the token as a subprotocol."""
_AUTHORITY = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+))(?::\d{1,5})?")


def new_token() -> str:
    return secrets.token_urlsafe(32)


class Guard:
    def __init__(self, token: str, hosts: Iterable[str]) -> None:
        if not isinstance(token, str) or not re.fullmatch(r"[!-~]+", token):
            raise InputError("the token must be printable ASCII with no spaces, and not empty.")
        self._token = _hashed(token)
        named = [hosts] if isinstance(hosts, str) else hosts
        self._hosts = {host.lower().strip("[]") for host in (*LOOPBACK, *named)}

    def check_source(self, headers: Headers) -> None:
        """A page from elsewhere sends its Origin; one that rebinds its own name, its Host."""
        host = headers.get("host", "").lower()
        match = _AUTHORITY.fullmatch(host)
        if match is None or (match[1] or match[2]) not in self._hosts:
            problem = "the Host header is not one of this service's names; see --allow-host."
            raise RpcError(Code.FORBIDDEN, problem)
        origin = headers.get("origin")
        if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
            raise RpcError(Code.FORBIDDEN, "pages from another origin may not use this service.")

    def check_token(self, headers: Headers, scope: Scope) -> None:
        scheme, _, given = headers.get("authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            offers = [o for o in scope.get("subprotocols", ()) if o.startswith(_TOKEN_SUBPROTOCOL)]
            given = unquote(offers[0].removeprefix(_TOKEN_SUBPROTOCOL)) if offers else ""
        if not hmac.compare_digest(_hashed(given.strip()), self._token):
            raise RpcError(Code.UNAUTHORISED, "send the token as `Authorization: Bearer TOKEN`.")


def _hashed(token: str) -> bytes:
    """So that comparing takes the same time whatever the length."""
    return hashlib.sha256(token.encode()).digest()
