"""Brings a newly built world to where a database left off."""

from functools import cached_property
from itertools import accumulate

import attrs
import msgspec

from tyrell_actors.api.engine import Engine
from tyrell_actors.api.save_format import MIGRATIONS
from tyrell_actors.errors import TyrellError
from tyrell_actors.service.archive import Archive
from tyrell_actors.service.database import Contents, DatabaseError, Origin, Rows
from tyrell_actors.service.logs import log
from tyrell_actors.service.mirror import Stored, counters, part_digest
from tyrell_actors.service.records import NotData, RecordReader
from tyrell_mailbox.envelope import TO_ALL
from tyrell_mailbox.journal import Entry
from tyrell_mailbox.plain import decode
from tyrell_regions.checkpoint import Checkpoint
from tyrell_regions.frozen import Frozen
from tyrell_regions.history import History
from tyrell_regions.time import to_minutes

_STOP_CLEANLY = "start it once as it was and stop it with SIGTERM, which leaves nothing to replay"


class ReplayWouldDiffer(DatabaseError):
    """The database was made with other content or code. It has been left as it was."""


class Recovery:
    def __init__(self, engine: Engine, rows: Rows, name: str) -> None:
        self._engine = engine
        self._head = rows.head
        self._name = name
        try:
            self._older = {n: self._records.read(decode(row)) for n, row in rows.declarations}
            self.stored = self._read(rows)
            """What the database holds, as the engine's objects."""
        except NotData as error:
            raise ReplayWouldDiffer(
                f"{name} holds content that was declared in play, but {error}. "
                "Open it with the release and the modules that wrote it."
            ) from None
        except (msgspec.DecodeError, LookupError, TypeError, ValueError) as error:
            raise DatabaseError(f"{name} is damaged: {error!r}. Restore it from a copy.") from error

    @cached_property
    def _records(self) -> RecordReader:
        return RecordReader()

    def _read(self, rows: Rows) -> Stored:
        parts = {digest: Frozen.from_packed(state, notes) for digest, state, notes in rows.parts}
        if any(part_digest(part) != digest for digest, part in parts.items()):
            raise ValueError("a checkpoint does not match its digest")
        in_order = sorted(rows.checkpoints.items(), key=lambda row: (row[1].time, row[1].cursor))
        first = in_order[0][1].cursor
        numbers, end = [number for number, _ in rows.journal], first + len(rows.journal)
        if numbers != list(range(first, end)) or not first <= rows.head.cursor <= end:
            raise ValueError("inputs are missing from the journal")
        archive = Archive()
        for number, declaration in self._older.items():
            archive.add(number, declaration)
        # The world's own declarations are not stored, and those dropped are not made again.
        offset = len(self._engine.cluster.declarations) - (archive.count - len(self._older))
        return Stored(
            offset,
            first,
            [self._entry(row) for _, row in rows.journal],
            list(accumulate((len(row) for _, row in rows.journal), initial=0)),
            {self._checkpoint(row[1], parts, offset): row for row in in_order},
            archive,
            rows.head,
        )

    def _entry(self, row: bytes) -> Entry:
        time, kind, to, name, args, declaration, cause, result = decode(row)
        entry = Entry(kind, to, name, args, declaration and self._records.read(declaration))
        entry.time, entry.cause, entry.result = time, cause, result
        return entry

    def _checkpoint(self, contents: Contents, parts: dict[str, Frozen], offset: int) -> Checkpoint:
        return Checkpoint(
            contents.time,
            contents.start,
            contents.cursor,
            offset + contents.declared,
            {name: parts[digest] for name, digest in contents.board.items()},
            {id: parts[digest] for id, digest in contents.regions.items()},
        )

    def resume(self, origin: Origin, *, accept_changes: bool) -> None:
        engine, head, stored = self._engine, self._head, self.stored
        before = engine.now
        history = self._history(list(stored.checkpoints), stored.entries)
        history.marks = dict(head.marks)
        base = history.latest_at(head.now, head.cursor)
        if origin != head.origin:
            self._consent(origin, base, accepted=accept_changes)
        for declaration in self._declared_by(base):
            engine.timeline.submit(Entry(TO_ALL, "", "", [], declaration))
        try:
            if origin != head.origin:
                self._carry_over(base)
            else:
                engine.timeline.resume(history, head.now, head.cursor, head.latest)
        except TyrellError as error:
            raise ReplayWouldDiffer(
                f"the journal of {self._name} cannot be replayed: {error}\n"
                f"Nothing has been changed. To go on, {_STOP_CLEANLY}."
            ) from error
        if origin == head.origin and counters(engine) != head.counters:
            self._diverged(accepted=accept_changes)
        engine.catalog.forget_people()
        engine.prepare()
        engine.clock.jumped(before)
        log.info("resumed", now=engine.now, inputs_replayed=head.cursor - base.cursor)

    def _history(self, checkpoints: list[Checkpoint], entries: list[Entry]) -> History:
        current = self._engine.timeline.history
        history = History(checkpoints[0], every=current.every, keep=current.keep)
        history.checkpoints = checkpoints
        history.journal.entries = list(entries)
        return history

    def _declared_by(self, checkpoint: Checkpoint) -> list[object]:
        entries = self.stored.entries[: checkpoint.cursor - self.stored.first]
        newer = (entry.declaration for entry in entries if entry.declaration is not None)
        return [*self._older.values(), *newer]

    def _consent(self, origin: Origin, base: Checkpoint, *, accepted: bool) -> None:
        """New code may take over a world that has nothing to replay. Anything else is asked for."""
        head = self._head
        if head.origin.save_format > origin.save_format:
            raise DatabaseError(f"{self._name} was written by a newer release. Upgrade to open it.")
        future = self.stored.first + len(self.stored.entries) - head.cursor
        behind = base.position != (head.now, head.cursor)
        content = origin.content != head.origin.content
        if accepted or not (content or behind or future):
            return
        what = "content or settings have" if content else "engine or the code of its callbacks has"
        lines = [f"the world's {what} changed since {self._name} was written."]
        if behind:
            lines.append(
                f"The {head.cursor - base.cursor} inputs and {to_minutes(head.now - base.time):g} "
                "minutes since its last checkpoint may replay differently. "
                f"To keep them exactly, {_STOP_CLEANLY}."
            )
        if future:
            lines.append(
                f"It is rewound, and the {future} inputs in its future would be lost. "
                "To keep them, start it as it was and seek to the end."
            )
        lines.append(
            "To carry on with the changes, add --accept-changes: every input up to the present "
            "applies, and history starts afresh. Nothing has been changed."
        )
        raise ReplayWouldDiffer("\n".join(lines))

    def _carry_over(self, base: Checkpoint) -> None:
        """Fits the last checkpoint to the new content, as a load does, and replays the rest."""
        head, stored, timeline = self._head, self.stored, self._engine.timeline
        tail = stored.entries[base.cursor - stored.first : head.cursor - stored.first]
        for migrate in MIGRATIONS[head.origin.save_format - 1 :]:
            migrated = Checkpoint.from_plain(migrate(base.to_plain()))
            base = attrs.evolve(migrated, cursor=base.cursor, declared=base.declared)
        fitting = Entry(TO_ALL, "", "reconcile", [True, True])
        fitting.time = base.time
        history = self._history([base], [fitting, *tail])
        timeline.resume(history, head.now, history.journal.end, head.now)
        history.begin_at(timeline.checkpoint())
        log.warning("the content or the code has changed, so history starts afresh")

    def _diverged(self, *, accepted: bool) -> None:
        if not accepted:
            raise ReplayWouldDiffer(
                f"replaying the journal of {self._name} did not reach the recorded state. A "
                "callback probably reads the wall clock, `random` or live game state, or uses code "
                "that has changed.\nTo carry on from the replayed state, with every input applied, "
                "add --accept-changes. Nothing has been changed."
            )
        timeline = self._engine.timeline
        timeline.reset(timeline.snapshot())
        log.warning("the replay differed, so history starts afresh")
