"""A provider for any OpenAI-compatible chat endpoint. It needs the extra `joi`."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from ipaddress import ip_address
from typing import Any

from tyrell_actors.api.commands import checked
from tyrell_actors.definitions.types import Id, Json, Positive
from tyrell_actors.errors import InputError, TyrellError
from tyrell_actors.modules.joi.views import ProviderError, Request

LARGEST_REPLY = 1 << 20
"""In bytes."""

_DEFAULT_OPTIONS = {"max_tokens": 120}


class OpenAIChat:
    """Posts each request to `<base_url>/chat/completions`.

    `options` go into the body as they are, and one set to None is left out. `timeout` is the
    seconds allowed for connecting and for each read. A key goes over plain HTTP only to this
    machine, unless `allow_http` is set.
    """

    def __init__(
        self,
        base_url: str,
        model: str,
        *,
        api_key: str | None = None,
        options: Mapping[str, Any] | None = None,
        timeout: float = 30.0,
        allow_http: bool = False,
    ) -> None:
        try:
            import httpx  # noqa: PLC0415 - an extra
        except ImportError:
            raise TyrellError("OpenAIChat needs httpx: install 'tyrell-actors[joi]'.") from None

        # These errors quote neither the URL nor the key, since either may be secret.
        try:
            url = httpx.URL(base_url)
        except (httpx.InvalidURL, TypeError):
            url = httpx.URL()
        if url.scheme not in ("http", "https") or not url.host or url.userinfo:
            raise InputError(
                "OpenAIChat: base_url must be like 'http://127.0.0.1:8080/v1', "
                "with no user or password in it."
            )
        is_local = _is_loopback(url.host)
        if api_key and not (isinstance(api_key, str) and re.fullmatch(r"[!-~]+", api_key)):
            raise InputError("OpenAIChat: api_key must be ASCII text with no space or line break.")
        if api_key and url.scheme == "http" and not (is_local or allow_http):
            raise InputError("OpenAIChat: the key would travel in clear. Use https, or allow_http.")

        given = checked("OpenAIChat", "options", dict[str, Json], options or {})
        self._options = {k: v for k, v in (_DEFAULT_OPTIONS | given).items() if v is not None}
        self._options["model"] = checked("OpenAIChat", "model", Id, model)
        self._url = url.copy_with(path=url.path.rstrip("/") + "/chat/completions")
        self._client_settings: dict[str, Any] = {
            # Left uncompressed, a reply cannot grow past the limit in one piece.
            "headers": {"Accept-Encoding": "identity"}
            | ({"Authorization": f"Bearer {api_key}"} if api_key else {}),
            "timeout": checked("OpenAIChat", "timeout", Positive, timeout),
            "verify": httpx.create_ssl_context(),  # Made once: it would stall the loop.
            "trust_env": not is_local,  # A proxy has no way to this machine's own server.
        }

    async def __call__(self, request: Request) -> object:
        body = await self._post(self._body(request))
        try:
            choice = json.loads(body)["choices"][0]
            content = choice["message"]["content"]
            if request.flags:
                return json.loads(content)
            is_cut = choice.get("finish_reason") == "length"
            return _whole_sentences(content) if is_cut else _unwrapped(content)
        except (ValueError, LookupError, TypeError):
            raise ProviderError(
                "the reply is not a chat completion of the form asked for"
            ) from None

    def _body(self, request: Request) -> dict[str, Any]:
        system, body = request.system, dict(self._options)
        if request.flags:
            system += (
                '\nAnswer in JSON: "text" is the words spoken, and "flags" lists those of '
                f"{json.dumps(request.flags)} that apply, if any."
            )
            body["response_format"] = _flagged_format(request.flags)
        messages = [("system", system), ("user", request.prompt)]
        return body | {"messages": [{"role": role, "content": text} for role, text in messages]}

    async def _post(self, body: dict[str, Any]) -> bytes:
        """Each call has a connection of its own, so there is nothing for the game to close."""
        import httpx  # noqa: PLC0415

        content = b""
        try:
            async with (
                httpx.AsyncClient(**self._client_settings) as client,
                client.stream("POST", self._url, json=body) as response,
            ):
                # An error's body is left unread: some servers quote the key in it.
                if not response.is_success:
                    raise ProviderError(f"the server answered {response.status_code}")
                async for chunk in response.aiter_raw():
                    content += chunk
                    if len(content) > LARGEST_REPLY:
                        raise ProviderError(f"the reply is over {LARGEST_REPLY} bytes")
        except httpx.HTTPError as error:
            raise ProviderError(f"the request failed: {type(error).__name__}") from None
        return content


def _is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host == "localhost"


def _unwrapped(content: str) -> str:
    """Models often put the whole line in quotes."""
    whole = re.fullmatch(r'\s*"([^"]*)"\s*', content)
    return content if whole is None else whole[1]


def _whole_sentences(content: str) -> str:
    """Of a reply that ran out of tokens."""
    sentences = re.match(r'\s*"?(.*[.!?\u3002\uff01\uff1f])', content, re.DOTALL)
    return "" if sentences is None else sentences[1]


def _flagged_format(flags: tuple[str, ...]) -> dict[str, Any]:
    properties = {
        "text": {"type": "string"},
        "flags": {"type": "array", "items": {"type": "string", "enum": list(flags)}},
    }
    schema = {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }
    return {
        "type": "json_schema",
        "json_schema": {"name": "line", "strict": True, "schema": schema},
    }
