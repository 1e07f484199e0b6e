"""The errors a game can meet, and the helper that makes them suggest a way out."""

from collections.abc import Iterable
from difflib import get_close_matches
from itertools import islice
from unicodedata import normalize

from tyrell_regions.errors import Desync, InputError, Refused, RegionFailed, TyrellError

__all__ = [
    "DefinitionError",
    "Desync",
    "InputError",
    "Refused",
    "RegionFailed",
    "SaveError",
    "TyrellError",
    "suggest",
]

_NAMES_SEARCHED = 50_000
_NAMES_LISTED = 8
_LONGEST_NAME = 200


class DefinitionError(TyrellError, ValueError):
    """The game declared something that the engine cannot use."""


class SaveError(TyrellError, ValueError):
    """A save could not be read or written. The world is as it was."""


def suggest(name: object, known: Iterable[str]) -> str:
    """A sentence to end an error with: the nearest valid name, or else the few there are."""
    names = list(islice(known, _NAMES_SEARCHED))
    nearest = get_close_matches(str(name)[:_LONGEST_NAME], names, n=1, cutoff=0.5)
    if nearest and _as_shown(nearest[0]) == _as_shown(str(name)) and nearest[0] != str(name):
        return f" Did you mean {nearest[0]!a}? It looks the same as {name!a}."
    if nearest:
        return f" Did you mean {nearest[0]!r}?"
    if 0 < len(names) <= _NAMES_LISTED:
        return f" Choose from {', '.join(map(repr, names))}."
    return ""


def _as_shown(name: str) -> str:
    """An accented letter may be one character or two."""
    return normalize("NFC", name)
