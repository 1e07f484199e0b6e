"""Works out what the database lacks of a world's history, however the history came to change."""

from collections.abc import Sequence

import attrs
import msgspec

from tyrell_actors.api.engine import Engine
from tyrell_actors.service.archive import Archive
from tyrell_actors.service.database import Change, Contents, DatabaseError, Head, Origin, Rows
from tyrell_actors.service.limits import Limits
from tyrell_actors.service.logs import log
from tyrell_actors.service.records import NotData, to_data
from tyrell_mailbox.envelope import TO_ALL
from tyrell_mailbox.journal import Entry, Journal
from tyrell_mailbox.plain import digest_of_bytes, encode
from tyrell_regions.checkpoint import Checkpoint
from tyrell_regions.frozen import Frozen

_CHECKPOINTS_PER_HISTORY = 8
"""A checkpoint is taken after this fraction of the limits, so a restart replays no more."""


class Traffic(msgspec.Struct, array_like=True):
    counter: int
    events: int
    mail: int


def come_to_rest(engine: Engine) -> None:
    """Finishes a step in flight for the service's own chores, which a game's fault must not end."""
    try:
        engine.ready()
    except Exception:
        log.exception("a step failed")
        engine.ready()


def traffic(engine: Engine) -> dict[str, Traffic]:
    come_to_rest(engine)
    return {id: Traffic(*row) for id, row in engine.ask(TO_ALL, "", "traffic", []).items()}


def counters(engine: Engine) -> dict[str, int]:
    return {id: region.counter for id, region in traffic(engine).items()}


@attrs.define
class Stored:
    """The engine's own objects that the database holds. They are compared by identity."""

    offset: int
    """The engine's number for a declaration made in play, less the database's."""
    first: int = 0
    entries: list[Entry] = attrs.Factory(list)
    """The journal, from the number `first`."""
    ends: list[int] = attrs.Factory(lambda: [0])
    """A running total of the entries' bytes: before the first, then after each."""
    checkpoints: dict[Checkpoint, tuple[int, Contents]] = attrs.Factory(dict)
    archive: Archive = attrs.Factory(Archive)
    head: Head | None = None


class Mirror:
    def __init__(self, engine: Engine, origin: Origin, stored: Stored, limits: Limits) -> None:
        self._engine = engine
        self._origin = origin
        self._stored = stored
        self._limits = limits

    def is_behind(self) -> bool:
        timeline, stored = self._engine.timeline, self._stored
        history, head = timeline.history, stored.head
        return (
            head is None
            or (timeline.now, timeline.latest) != (head.now, head.latest)
            or history.journal.cursor != head.cursor
            or history.marks != head.marks
            or history.journal.entries[-1:] != stored.entries[-1:]
            or history.checkpoints != list(stored.checkpoints)
        )

    def catch_up(self) -> Change:
        """What to write, which from now on counts as stored."""
        engine = self._engine
        come_to_rest(engine)
        if engine.setting_up:  # The host has loaded a save.
            engine.prepare()
        self._bound_history()
        timeline, history = engine.timeline, engine.timeline.history
        position = (timeline.now, timeline.latest, history.journal.cursor)
        head = Head(self._origin, *position, dict(history.marks), counters(engine))
        change = Change(Rows(head))
        try:
            self._follow_journal(history.journal, change)
            self._follow_declarations(history.checkpoints[0], change)
        except NotData as error:
            raise DatabaseError(
                f"content declared while the service runs must be plain data, but {error}. "
                "Declare callbacks before the service starts."
            ) from None
        self._follow_checkpoints(history.checkpoints, change)
        self._stored.head = head
        return change

    def _bound_history(self) -> None:
        """The engine bounds history by game time, which inputs to a paused world never reach."""
        timeline = self._engine.timeline
        history, present = timeline.history, (timeline.now, timeline.history.journal.cursor)
        if self._fullness(history.latest_at(*present).cursor) * _CHECKPOINTS_PER_HISTORY >= 1:
            timeline.checkpoint()
        kept = history.checkpoints
        while len(kept) > 1 and kept[1].position <= present and self._fullness(kept[0].cursor) > 1:
            history.begin_at(kept[1])

    def _fullness(self, since: int) -> float:
        """The share of the limits taken by the entries from a number up to the present."""
        stored, cursor = self._stored, self._engine.timeline.history.journal.cursor
        start, end = (
            stored.ends[min(max(number - stored.first, 0), len(stored.entries))]
            for number in (since, cursor)
        )
        limits = self._limits
        return max((cursor - since) / limits.history_inputs, (end - start) / limits.history_bytes)

    def _follow_journal(self, journal: Journal, change: Change) -> None:
        stored = self._stored
        shared = min(stored.first + len(stored.entries), journal.end)
        if journal.first < stored.first:
            shared = journal.first
        # A branch replaces the end of the journal, and never its middle.
        while shared > journal.first and (
            stored.entries[shared - 1 - stored.first] is not journal.get(shared - 1)
        ):
            shared -= 1
        if shared <= journal.first:
            shared, stored.entries, stored.ends = journal.first, [], [0]
        else:
            del stored.entries[shared - stored.first :], stored.ends[shared - stored.first + 1 :]
            forgotten = journal.first - stored.first
            del stored.entries[:forgotten], stored.ends[:forgotten]
        stored.first = journal.first
        change.journal_kept = range(journal.first, shared)
        for number, entry in enumerate(journal.entries[shared - journal.first :], shared):
            row = _pack(entry)
            change.added.journal.append((number, row))
            stored.entries.append(entry)
            stored.ends.append(stored.ends[-1] + len(row))

    def _follow_declarations(self, oldest: Checkpoint, change: Change) -> None:
        archive, offset = self._stored.archive, self._stored.offset
        aged = self._engine.cluster.declarations[offset + archive.count : oldest.declared]
        numbered = list(enumerate(aged, archive.count))
        needless = {archive.add(number, declaration) for number, declaration in numbered}
        change.declarations_dropped = [number for number in needless if number is not None]
        change.added.declarations = [
            (number, encode(to_data(declaration)))
            for number, declaration in numbered
            if number not in needless
        ]

    def _follow_checkpoints(self, checkpoints: Sequence[Checkpoint], change: Change) -> None:
        before = self._stored.checkpoints
        if checkpoints == list(before):
            return
        number = max((number for number, _ in before.values()), default=0)
        parts: dict[str, Frozen] = {}
        after = {}
        for checkpoint in checkpoints:
            if checkpoint in before:
                after[checkpoint] = before[checkpoint]
                continue
            number += 1
            contents = change.added.checkpoints[number] = self._contents(checkpoint, parts)
            after[checkpoint] = number, contents
        had, needs = (
            {digest for _, contents in side.values() for digest in contents.digests()}
            for side in (before, after)
        )
        change.added.parts = [
            (d, parts[d].packed_state, parts[d].packed_notes) for d in needs - had
        ]
        change.parts_dropped = had - needs
        change.checkpoints_dropped = [n for c, (n, _) in before.items() if c not in after]
        self._stored.checkpoints = after

    def _contents(self, checkpoint: Checkpoint, parts: dict[str, Frozen]) -> Contents:
        def add(part: Frozen) -> str:
            digest = part_digest(part)
            parts[digest] = part
            return digest

        return Contents(
            checkpoint.time,
            checkpoint.start,
            checkpoint.cursor,
            checkpoint.declared - self._stored.offset,
            {name: add(part) for name, part in checkpoint.board.items()},
            {id: add(part) for id, part in checkpoint.regions.items()},
        )


def part_digest(part: Frozen) -> str:
    return digest_of_bytes(part.packed_state + part.packed_notes)


def _pack(e: Entry) -> bytes:
    return encode([e.time, e.kind, e.to, e.name, e.args, to_data(e.declaration), e.cause, e.result])
