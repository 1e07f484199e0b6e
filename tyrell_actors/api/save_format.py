"""The envelope of a save: its format, version and checksum."""

import json
from collections.abc import Callable, Mapping
from typing import Any

import msgspec

from tyrell_actors.errors import SaveError
from tyrell_mailbox.plain import NotPlain, digest_of_bytes, encode, plain

State = dict[str, Any]

FORMAT = "tyrell-actors save"

MIGRATIONS: list[Callable[[State], State]] = []
"""In order from format 1: what turns the state of each older format into the next one's."""


def current_version() -> int:
    return len(MIGRATIONS) + 1


def _checksum(version: int, state: object, history: object) -> str:
    """The digest of all three, made a region at a time so that other threads get their turn."""
    return digest_of_bytes(encode([version, _in_pieces(state, 2), _in_pieces(history, 3)]))


def _in_pieces(value: object, levels: int) -> object:
    if levels and type(value) is dict and all(type(k) is str and k.isascii() for k in value):
        return {key: _in_pieces(value[key], levels - 1) for key in sorted(value)}
    return msgspec.Raw(encode(plain(value)))


def seal(state: State, history: State | None) -> State:
    version = current_version()
    try:
        checksum = _checksum(version, state, history)
    except NotPlain as error:
        raise SaveError(
            f"a callback put something in the state that is not JSON: {error}"
        ) from None
    head = {"format": FORMAT, "version": version, "checksum": checksum}
    return {**head, "state": state, "history": history}


def unseal(data: object) -> tuple[State, State | None]:
    """The state and the history of a save, given as an object or as JSON text."""
    if isinstance(data, (str, bytes, bytearray)):
        data = _parse(data)
    if not isinstance(data, Mapping) or data.get("format") != FORMAT:
        raise SaveError("this is not a Tyrell Actors save.")
    version, state, history = _version_of(data), data.get("state"), data.get("history")
    try:
        intact = _checksum(version, state, history) == data.get("checksum")
    except NotPlain:
        intact = False
    if not intact or not isinstance(state, dict):
        raise SaveError(
            "the save does not match its checksum: it was edited or damaged, or passed through "
            "a JSON library that rounds numbers. Keep a save's text as it is."
        )
    if isinstance(state.get("now_ms"), float):
        # It has been through a language whose JSON has only floats.
        state, history = plain(state), plain(history)
    for migrate in MIGRATIONS[version - 1 :]:
        # Older rules made the history, so it would not replay.
        try:
            state, history = migrate(plain(state)), None
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            raise SaveError(f"the format {version} save cannot be migrated: {error!r}") from error
    return state, history


def _parse(text: str | bytes | bytearray) -> object:
    try:
        if not isinstance(text, str) and (encoding := json.detect_encoding(text)) != "utf-8":
            text = text.decode(encoding)
        return msgspec.json.decode(text.removeprefix("\ufeff") if isinstance(text, str) else text)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        if not text.strip():
            raise SaveError("the save is empty.") from None
        if "truncated" in str(error):
            raise SaveError("the save is cut short: its JSON stops part-way.") from None
        raise SaveError(f"this is not a save, or it is damaged: {error}.") from None


def _version_of(save: Mapping[str, Any]) -> int:
    version = save.get("version")
    if isinstance(version, float) and version.is_integer():
        version = int(version)
    if type(version) is not int or version < 1:
        raise SaveError(f"the save's format version is damaged: {version!r:.40}.")
    if version > current_version():
        raise SaveError(
            f"the save has format version {version}, newer than this release reads "
            f"({current_version()}). Upgrade tyrell-actors to load it."
        )
    return version
