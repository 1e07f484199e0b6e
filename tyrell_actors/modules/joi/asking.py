"""Asking a provider for a line: in turn, in time, and with a fallback."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from tyrell_actors.modules.joi.views import ProviderError, Request, Spoken
from tyrell_regions.logs import warn

Provider = Callable[[Request], Awaitable[Any]]
"""Returns the words, or `{"text": ..., "flags": [...]}`."""

MOST_AT_ONCE = 8


class Asker:
    """One world's calls to its provider, on trio or asyncio."""

    def __init__(self) -> None:
        self._turns: Any = None

    async def speak(self, provider: Provider | None, request: Request, seconds: float) -> Spoken:
        import anyio.lowlevel  # noqa: PLC0415 - slow to import, and most runs never speak

        line = request.line
        key = None if line is None else line.key
        await anyio.lowlevel.checkpoint()
        if provider is not None:
            if self._turns is None:
                # A semaphore belongs to one event loop, and a world may outlive several.
                self._turns = anyio.lowlevel.RunVar("joi")
            if self._turns.get(None) is None:
                self._turns.set(anyio.Semaphore(MOST_AT_ONCE))
            problem = f"no reply in {seconds:g} s"
            try:
                with anyio.move_on_after(seconds):
                    async with self._turns.get():
                        text, flags = _read_reply(await provider(request))
                    allowed = [flag for flag in dict.fromkeys(flags) if flag in request.flags]
                    return Spoken(text, key, allowed, True)
            except Exception as error:
                # Any other message may quote a header or a URL, with the key in it.
                problem = str(error) if isinstance(error, ProviderError) else type(error).__name__
            warn("joi fell back on the written line", who=request.who, problem=problem)
        return Spoken("" if line is None else line.text or "", key, [], False)


def _read_reply(reply: object) -> tuple[str, list[str]]:
    fields = reply if isinstance(reply, Mapping) else {"text": reply}
    text, flags = fields.get("text"), fields.get("flags") or ()
    if not isinstance(text, str) or not text.strip():
        raise ProviderError("the reply has no text")
    if not isinstance(flags, (list, tuple)) or not all(isinstance(flag, str) for flag in flags):
        raise ProviderError("the reply's flags are not a list of names")
    return text.strip(), list(flags)
