"""A world's state, and optionally its history, as plain JSON and back."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING, Any

import attrs
import msgspec

from tyrell_actors.api.pieces import Work
from tyrell_actors.api.save_format import State, as_text, sealing
from tyrell_actors.errors import RegionFailed, SaveError
from tyrell_mailbox.journal import Entry
from tyrell_mailbox.plain import NotPlain, digest, plain
from tyrell_regions.checkpoint import Checkpoint
from tyrell_regions.history import History
from tyrell_regions.logs import warn

if TYPE_CHECKING:
    from tyrell_actors.api.engine import Engine
    from tyrell_actors.core.rules import Rules


def hashing(engine: Engine) -> Work[str]:
    engine.ready()
    present = engine.timeline.snapshot()
    with suppress(NotPlain):  # The checkpoint words that.
        for part in present.parts().values():
            yield
            part.digest()  # Which it keeps.
    return present.hash()


def saving(engine: Engine, *, with_history: bool) -> Work[State]:
    """It has read the world by its first pause, and the world may then move on."""
    engine.ready()
    if engine.catalog.held:
        engine.catalog.check()
    timeline = engine.history_in_place() if with_history else engine.timeline
    present = timeline.snapshot()
    history = (yield from _dump_history(engine, present)) if with_history else None
    return (yield from sealing((yield from thawing(present)), history))


def saving_text(engine: Engine, *, with_history: bool) -> Work[bytes]:
    return (yield from as_text((yield from saving(engine, with_history=with_history))))


def thawing(checkpoint: Checkpoint) -> Work[State]:
    """`to_plain`, a part at a time."""
    state = attrs.evolve(checkpoint, board={}, regions={}).to_plain()
    for section, parts in (("board", checkpoint.board), ("regions", checkpoint.regions)):
        for name in sorted(parts):
            yield
            state[section][name] = parts[name].state()
    return state


def _dump_history(engine: Engine, present: Checkpoint) -> Work[State | None]:
    """The oldest checkpoint with today's content, since content is not saved, and what followed."""
    history = engine.timeline.history
    first = next((c for c in history.checkpoints if c.declared == present.declared), present)
    if engine.setting_up or history.keep is None or first.position >= present.position:
        return None
    entries = [history.journal.get(number) for number in range(first.cursor, present.cursor)]
    dumped: State = {
        "content": fingerprint(engine.rules),
        "state": None,
        "inputs": [
            [e.time, e.kind, e.to, e.name, plain(e.args), e.cause, msgspec.to_builtins(e.result)]
            for e in entries
        ],
        "marks": {
            n: time for n, time in history.marks.items() if first.time <= time <= present.time
        },
    }
    dumped["state"] = yield from thawing(first)
    return dumped


_UNREADABLE = (RegionFailed, LookupError, TypeError, ValueError, AttributeError)


def open_save(
    engine: Engine, state: dict[str, Any], history: dict[str, Any] | None
) -> tuple[Checkpoint, SavedPast | None]:
    """The present and the past of a save whose format has been checked, as `load` takes them."""
    try:
        past = None if history is None else _load_past(engine, history)
        return Checkpoint.from_plain(state), past
    except _UNREADABLE as error:
        raise SaveError(f"the save cannot be read: {error!r}") from error


def load(engine: Engine, present: Checkpoint, past: SavedPast | None) -> None:
    """Replaces the state, or leaves it as it was."""
    engine.ready()
    origin = engine.now
    try:
        engine.timeline.reset(attrs.evolve(present, declared=len(engine.cluster.declarations)))
    except _UNREADABLE as error:
        raise SaveError(f"the save's state cannot be read: {error!r}") from error
    engine.setting_up = engine.loaded = True
    engine.saved_past = past
    engine.catalog.forget_people()
    engine.stage.reset([], engine.now)
    engine.clock.jumped(origin)


def _load_past(engine: Engine, saved: dict[str, Any]) -> SavedPast | None:
    current = engine.timeline.history
    if current.keep is None:
        return None
    first = Checkpoint.from_plain(saved["state"])
    history = History(first, every=current.every, keep=current.keep)
    for time, kind, to, name, args, cause, result in plain(saved["inputs"]):
        entry = Entry(kind, to, name, args)
        entry.time, entry.cause, entry.result = time, cause, result
        history.journal.record(entry)
    history.marks = dict(saved["marks"])
    return SavedPast(history, saved["content"])


@attrs.frozen
class SavedPast:
    history: History
    content: str
    """The fingerprint of the content that it was made with."""

    def join(self, engine: Engine, unreconciled: Checkpoint) -> bool:
        """Puts it before the present, if the content would still replay it the same."""
        timeline, past = engine.timeline, self.history
        if self.content != fingerprint(engine.rules):
            warn("the content or settings have changed since the save, so its history is dropped")
            return False
        *since_load, reconciling = timeline.history.journal.entries
        if unreconciled.first_difference(timeline.snapshot()) is not None:
            since_load.append(reconciling)  # A module's `loaded` hook did something.
        for entry in since_load:
            if entry.declaration is None:
                past.journal.record(entry)
        declared = len(engine.cluster.declarations)
        past.checkpoints[0] = attrs.evolve(past.checkpoints[0], declared=declared)
        timeline.history = past
        timeline.checkpoint()
        return True


def fingerprint(rules: Rules) -> str:
    """Tells apart any two sets of definitions and settings, but for the code in callbacks."""
    pacing = ("minutes_per_second", "budget_ms", "worker_timeout", "strict")
    settings = _outline(rules.setup.settings)
    settings["core"] = {name: v for name, v in settings["core"].items() if name not in pacing}
    links = sorted(map(digest, _outline(rules.atlas.links)))
    return digest([settings, _outline(rules.tables), list(rules.table("action")), links])


def _outline(value: Any) -> Any:
    if attrs.has(type(value)):
        return _outline(attrs.asdict(value, recurse=False))
    if isinstance(value, dict):
        return {str(key): _outline(item) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        return [_outline(item) for item in value]
    if isinstance(value, float):
        return repr(value)
    return value if isinstance(value, (str, int)) or value is None else "code"
