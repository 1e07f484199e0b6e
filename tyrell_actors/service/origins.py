"""Fingerprints of everything, besides the journal, that decides how a history replays."""

import inspect
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path

import attrs

import tyrell_actors
import tyrell_mailbox
import tyrell_regions
from tyrell_actors.api.engine import Engine
from tyrell_actors.api.save_format import current_version
from tyrell_actors.api.saves import fingerprint
from tyrell_actors.core.prepared import Term, is_subclass
from tyrell_actors.core.rules import Rules
from tyrell_actors.modules.speech.definitions import VOCABULARY
from tyrell_actors.modules.speech.lexicon import tokens_of
from tyrell_actors.service.database import Origin
from tyrell_mailbox.plain import digest, digest_of_bytes

RULES = "d78e699f0e8a13e9f5a035dee8b0cad7"
"""Names the engine's rules. Give it any new value when a change alters how every world runs."""
_NAMED_FILES = {
    Path(tyrell_actors.__file__).with_name("module.py"): "8e488dec9b5f37e01d8b55eda156393b"
}
"""Part of the engine, so editing it changes no rule, but format 1 lists it among the game's."""

_RULE_FOLDERS = [
    *(Path(tyrell_actors.__file__).with_name(n) for n in ("api", "core", "definitions", "modules")),
    *(Path(package.__file__ or "").parent for package in (tyrell_mailbox, tyrell_regions)),
]


def origin_of(engine: Engine) -> Origin:
    """Of a world as it was built, before anything is declared in play."""
    setup = engine.rules.setup
    callbacks = _callbacks([engine.rules.tables, setup.settings, setup.shell])
    files = {_file_of(code) for code in (*callbacks, *map(type, setup.modules))}
    theirs = [file for file in files if file and not any(map(file.is_relative_to, _RULE_FOLDERS))]
    code = digest([RULES, sorted(map(_source_digest, theirs)), *_revisions(engine.rules)])
    return Origin(fingerprint(engine.rules), code, current_version())


def _revisions(rules: Rules) -> list[str]:
    """Rules that have changed for only some worlds, in ways that a replay's counts would miss."""
    words = (word for declared in rules.table(VOCABULARY).values() for word in declared.words)
    return ["punctuation"] if any(tokens_of(word) != word.split() for word in words) else []


def _source_digest(file: Path) -> str:
    return _NAMED_FILES.get(file) or digest_of_bytes(file.read_bytes().replace(b"\r\n", b"\n"))


def _callbacks(value: object) -> Iterator[object]:
    if isinstance(value, partial):
        yield from _callbacks([value.func, value.args, value.keywords])
    elif callable(value):
        yield value if inspect.isroutine(value) or is_subclass(value, Term) else type(value)
    elif attrs.has(type(value)):
        yield from _callbacks(attrs.astuple(value, recurse=False))  # type: ignore[arg-type]
    elif isinstance(value, (Mapping, list, tuple)):
        for item in value.values() if isinstance(value, Mapping) else value:
            if not isinstance(item, (str, int, float)) and item is not None:
                yield from _callbacks(item)


def _file_of(code: object) -> Path | None:
    """The source file that defines a function or a class, if there is one."""
    # A script's classes belong to no loaded module, but their methods know their file.
    for member in (code, *(vars(code).values() if isinstance(code, type) else ())):
        with suppress(TypeError, OSError):
            file = Path(inspect.getfile(member))  # type: ignore[arg-type]
            if file.suffix == ".py" and file.is_file():
                return file
    return None
