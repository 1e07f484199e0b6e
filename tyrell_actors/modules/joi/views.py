"""What a provider is asked, and what the game gets back."""

from tyrell_actors.errors import TyrellError
from tyrell_actors.modules.cityspeak.views import Said
from tyrell_actors.views import View


class Request(View, frozen=True):
    prompt: str
    system: str
    who: str
    to: str | None
    line: Said | None
    """The written line, which is the fallback."""
    flags: tuple[str, ...] = ()
    """Those that a reply may suggest."""


class Spoken(View, frozen=True):
    text: str
    key: str | None
    """The written line's, whether or not its text was used."""
    flags: list[str]
    from_model: bool


class ProviderError(TyrellError):
    """A provider failed. Unlike any other exception's, its message is logged: keep it public."""
