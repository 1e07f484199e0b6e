"""The envelope of a save: its format, version and checksum."""

import json
from collections.abc import Callable, Mapping
from typing import Any

import msgspec

from tyrell_actors.api.pieces import Work, encoding, finish, parsing
from tyrell_actors.errors import SaveError
from tyrell_mailbox.plain import NotPlain, digest_of_bytes, encode, plain

State = dict[str, Any]

FORMAT = "tyrell-actors save"

_REGION_DEPTH = 2
"""How many dicts deep a region lies in a state. A save and a history each hold a state."""

MIGRATIONS: list[Callable[[State], State]] = []
"""In order from format 1: what turns the state of each older format into the next one's."""


def current_version() -> int:
    return len(MIGRATIONS) + 1


def _checksum(version: int, state: object, history: object) -> Work[str]:
    """The digest of all three."""
    state = yield from encoding(state, _REGION_DEPTH, _canonical, sorted)
    history = yield from encoding(history, _REGION_DEPTH + 1, _canonical, sorted)
    return digest_of_bytes(encode([version, state, history]))


def _canonical(value: object) -> bytes:
    return encode(plain(value))


def seal(state: State, history: State | None) -> State:
    return finish(sealing(state, history))


def sealing(state: State, history: State | None) -> Work[State]:
    version = current_version()
    try:
        checksum = yield from _checksum(version, state, history)
    except NotPlain as error:
        raise SaveError(
            f"a callback put something in the state that is not JSON: {error}"
        ) from None
    head = {"format": FORMAT, "version": version, "checksum": checksum}
    return {**head, "state": state, "history": history}


def as_text(save: State) -> Work[bytes]:
    outline = {}
    for key, value in save.items():
        levels = _REGION_DEPTH + (key == "history")
        outline[key] = yield from encoding(value, levels, msgspec.json.encode)
    return msgspec.json.encode(outline)


def unseal(data: object) -> tuple[State, State | None]:
    """The state and the history of a save, given as an object or as JSON text."""
    return finish(unsealing(data))


def unsealing(data: object) -> Work[tuple[State, State | None]]:
    if isinstance(data, (str, bytes, bytearray)):
        data = yield from _parse(data)
    if not isinstance(data, Mapping) or data.get("format") != FORMAT:
        raise SaveError("this is not a Tyrell Actors save.")
    version, state, history = _version_of(data), data.get("state"), data.get("history")
    try:
        intact = (yield from _checksum(version, state, history)) == data.get("checksum")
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


def _parse(text: str | bytes | bytearray) -> Work[object]:
    try:
        if not isinstance(text, str) and (codec := json.detect_encoding(text)) != "utf-8":
            text = text.decode(codec)
        bare = text.removeprefix("\ufeff") if isinstance(text, str) else text
        return (yield from parsing(bare, _REGION_DEPTH + 1))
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
