"""The envelope of a save: its format, version and checksum."""

from collections.abc import Callable, Mapping
from typing import Any

import msgspec

from tyrell_actors.errors import SaveError
from tyrell_mailbox.plain import NotPlain, digest

FORMAT = "tyrell-actors save"
VERSION = 1

MIGRATIONS: dict[int, Callable[[dict[str, Any]], dict[str, Any]]] = {}
"""For each older version: what turns its state into the next version's."""


def seal(state: dict[str, Any], history: dict[str, Any] | None) -> dict[str, Any]:
    try:
        checksum = digest([VERSION, state, history])
    except NotPlain as error:
        raise SaveError(
            f"a callback put something in the state that is not JSON: {error}"
        ) from None
    head = {"format": FORMAT, "version": VERSION, "checksum": checksum}
    return {**head, "state": state, "history": history}


def unseal(data: object) -> tuple[dict[str, Any], dict[str, Any] | None]:
    """The state and the history of a save, given as an object or as JSON text."""
    if isinstance(data, (str, bytes)):
        try:
            data = msgspec.json.decode(data)
        except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
            raise SaveError(f"the save is cut short or is not JSON: {error}") from None
    if not isinstance(data, Mapping) or data.get("format") != FORMAT:
        raise SaveError("this is not a Tyrell Actors save.")
    version, state, history = data.get("version"), data.get("state"), data.get("history")
    if not isinstance(version, int) or version < 1:
        raise SaveError(f"the save's format version is damaged: {version!r}.")
    if version > VERSION:
        raise SaveError(
            f"the save has format version {version}, newer than this release reads ({VERSION})."
        )
    try:
        intact = digest([version, state, history]) == data.get("checksum")
    except NotPlain:
        intact = False
    if not intact or not isinstance(state, dict):
        raise SaveError("the save does not match its checksum: it was edited or damaged.")
    for older in range(version, VERSION):
        state, history = MIGRATIONS[older](state), None
    return state, history
