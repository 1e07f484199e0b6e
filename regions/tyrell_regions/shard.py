# Compiled by mypyc.
"""The regions of one host, and the stepping logic that every kind of host shares."""

from collections.abc import Callable, Iterator
from typing import Any, Final

from msgspec import Raw
from mypy_extensions import i64

from tyrell_mailbox.envelope import (
    HAND_OVER,
    ROOT_REGION,
    TO_ALL,
    TO_REGION,
    TO_RESIDENT,
    WRITE,
    Envelope,
    sort_for_delivery,
)
from tyrell_mailbox.outbox import Outbox
from tyrell_mailbox.plain import decode, encode, plain
from tyrell_regions.errors import Refused
from tyrell_regions.faults import Fault, earliest
from tyrell_regions.frozen import Frozen
from tyrell_regions.meter import Meter
from tyrell_regions.region import Commons, Definitions, Region
from tyrell_regions.report import Report
from tyrell_regions.shipping import unship
from tyrell_regions.time import NEVER

Blueprint = Callable[[Commons], Definitions]
"""Makes a host's definitions, before anything is declared."""

FROM_GAME: Final = ""
"""The sender of an input."""

_BARRIER: Final = 3
_AFTER_BARRIER: Final = 4
_SLICE: Final = 16
"""Events, envelopes or residents handled between two chances to pause."""


class Shard:
    """Mail in; mail and news out. The long operations are generators, so they can pause."""

    def __init__(self, blueprint: Blueprint) -> None:
        self.blueprint = blueprint
        self.commons = Commons()
        self.definitions = blueprint(self.commons)
        self.regions: dict[str, Region] = {}
        self.audience: object = None
        self.foremost: list[str] = []
        self.due: i64 = NEVER
        self.alarm: i64 = NEVER
        self.senders: dict[str, Region] = {}
        """Regions with mail waiting for the barrier."""
        self.has_writes = False
        self.held: list[Envelope] = []
        self.outgoing: list[Envelope] = []
        self.faults: list[Fault] = []
        self.results: dict[str, Any] = {}
        self.meter: Meter | None = None
        """Only a worker has one."""

    def report(self) -> Report:
        commons = self.commons
        report = Report(
            self.due,
            self.alarm,
            len(self.senders) > 0,
            self.has_writes,
            len(self.held) > 0,
            self.outgoing,
            commons.news,
            commons.roll,
            self.faults,
            self.results,
        )
        self.outgoing, self.faults, self.results = [], [], {}
        commons.news, commons.roll = [], {}
        return report

    def answers(self) -> dict[str, Any]:
        """The report of a query, for a caller in the same process."""
        results, faults = self.results, self.faults
        self.results = {}
        if faults:
            self.faults = []
            raise earliest(faults)
        return results

    # Definitions and whole regions

    def declare(self, declarations: list[object] | bytes, afresh: bool) -> None:
        if afresh:
            self.evict(list(self.regions))
            self.definitions = self.blueprint(self.commons)
            self.attend(self.audience, self.foremost)
        items = unship(declarations) if isinstance(declarations, bytes) else declarations
        for declaration in items:
            self.definitions.declare(declaration)

    def attend(self, audience: object, foremost: list[str]) -> None:
        self.audience = audience
        self.foremost = foremost
        self.definitions.attend(audience)

    def restore(self, board: dict[str, Frozen], keep: list[str], torn: bool) -> None:
        """Resets the board and drops all regions but those to `keep`, ready for `adopt`."""
        kept = set() if torn else set(keep)
        self.evict([id for id in self.regions if id not in kept])
        self.held = []
        if torn:
            self.commons.owners.clear()
        self.commons.board.thaw(board)

    def adopt(self, now: i64, regions: dict[str, Frozen | None]) -> Iterator[None]:
        """Takes on regions, from snapshots or new. One already in that state is left alone."""
        self.definitions.refresh()
        changed = {id: frozen for id, frozen in regions.items() if not self._holds(id, frozen)}
        self.evict([id for id in changed if id in self.regions])
        for id, frozen in changed.items():
            region = self.regions[id] = self.definitions.create_region(id, now)
            self.definitions.enter(region)
            if frozen is not None:
                region.thaw(frozen)
            self._leave(region)
            yield

    def _holds(self, id: str, frozen: Frozen | None) -> bool:
        region = self.regions.get(id)
        return region is not None and frozen is not None and frozen.is_copy_of(region.frozen)

    def evict(self, ids: list[str]) -> None:
        for id in ids:
            region = self.regions.pop(id)
            self.senders.pop(id, None)
            for resident in region.residents():
                if self.commons.owners.get(resident) is region:
                    region.strike_off(resident)
            region.retire()
        if ids:
            self._survey()

    def freeze(self, ids: list[str], moving: bool) -> Iterator[None]:
        self.definitions.refresh()
        for id in ids:
            region = self.regions[id]
            self.definitions.enter(region)
            try:
                frozen = None if moving else region.frozen
                if frozen is None:
                    rows: dict[str, object] = {}
                    notes: dict[str, object] = {}
                    for resident in sorted(region.residents()):
                        rows[resident] = Raw(encode(region.dump_resident(resident)))
                        if note := region.dump_notes(resident, moving):
                            notes[resident] = Raw(encode(note))
                        if len(rows) % _SLICE == 0:
                            yield
                            self.definitions.enter(region)
                    frozen = region.freeze(rows, notes)
                    if not moving:
                        region.frozen = frozen
                self.results[id] = frozen
            except Exception as error:
                self.faults.append(Fault(region.now_ms, id, (None, "saving its state"), error))
            yield

    # Time

    def collect(self, now: i64) -> None:
        """Empties the waiting outboxes: time is about to move past a grid time."""
        self.commons.phase = _BARRIER
        mail: list[Envelope] = []
        for region in self.senders.values():
            region.frozen = None
            mail.extend(region.waiting.take())
        self.senders.clear()
        self.has_writes = False
        self._dispatch(now, mail)

    def step(self, now: i64, until: i64, mail: list[Envelope]) -> Iterator[None]:
        """Delivers the barrier's mail, if any, and runs every event due by `until`."""
        meter = self.meter
        if meter is not None:
            meter.begin_step()
        self.commons.phase = _BARRIER
        inbox = self._open(mail, from_input=False)
        for index in range(len(inbox)):
            envelope = inbox[index]
            if meter is not None:
                meter.count(envelope.sender, envelope.to)
            self._deliver(now, envelope, None)
            if index % _SLICE == _SLICE - 1:
                yield
        self.commons.phase = _AFTER_BARRIER
        broken = [fault.region for fault in self.faults]
        for region in self._due_by(until):
            if broken and region.id in broken:
                continue
            if meter is not None:
                meter.begin_lap()
            self._enter(region, now)
            while not self._run(region, now, until):
                yield
                self.definitions.enter(region)
            self._leave(region)
            if meter is not None:
                meter.end_lap(region.id)
            yield
        self._survey()
        if meter is not None:
            meter.end_step()

    def read_meter(self) -> None:
        if self.meter is not None:
            residents = {id: len(region.residents()) for id, region in self.regions.items()}
            self.results.update(self.meter.read(residents))

    def _due_by(self, until: i64) -> list[Region]:
        due = [r for r in self.regions.values() if r.queue.due <= until or r.alarm <= until]
        if not self.foremost:
            return due
        foremost = set(self.foremost)
        return [r for r in due if r.id in foremost] + [r for r in due if r.id not in foremost]

    def _run(self, region: Region, now: i64, until: i64) -> bool:
        try:
            if region.alarm <= now < until:
                region.ring()
            if not region.run(until, _SLICE):
                return False
            if now < region.alarm <= until:
                region.now_ms = until
                region.ring()
        except Exception as error:
            # The other regions still run, so that the earliest fault is the one reported.
            self.faults.append(region.fault(region.now_ms, error))
        return True

    def _survey(self) -> None:
        self.due = self.alarm = NEVER
        for region in self.regions.values():
            self.due = min(self.due, region.queue.due)
            self.alarm = min(self.alarm, region.alarm)

    # Inputs and queries

    def deliver_input(self, now: i64, mail: list[Envelope], last_round: bool) -> None:
        """One round of an input's mail. What the last round sends waits for the barrier."""
        reached: dict[str, Region] = {}
        self.commons.phase = 0
        for envelope in self._open(mail, from_input=True):
            self._deliver(now, envelope, None if last_round else reached)
        caused: list[Envelope] = []
        for region in reached.values():
            region.in_input = False
            if region.express.mail:
                caused.extend(region.express.take())
        if caused and not self.faults:
            self._dispatch(now, caused)

    def ask(
        self, now: i64, kind: int, to: str, name: str, args: list[Any], writes: list[Envelope]
    ) -> None:
        commons = self.commons
        self.definitions.refresh()
        try:
            commons.asking = True
            if writes:
                overlay = commons.overlay = Outbox()
                for write in writes:
                    overlay.add(write)
            for region in self._addressees(kind, to):
                region.now_ms = now
                self.definitions.enter(region)
                try:
                    self.results[region.id] = region.call(name, args)
                except Exception as error:
                    self.faults.append(region.fault(now, error))
        finally:
            commons.asking, commons.overlay = False, None
            self.definitions.enter(None)

    def waiting_writes(self) -> None:
        for region in self.senders.values():
            self.results[region.id] = [e for e in region.waiting.mail if e.kind == WRITE]

    # Mail

    def keeps(self, local: bool) -> bool:
        """Whether mail may skip the sequencer and the encoding."""
        return local

    def _dispatch(self, now: i64, mail: list[Envelope]) -> None:
        owners = self.commons.owners
        for envelope in mail:
            if envelope.kind == HAND_OVER:
                self._release(now, envelope)
        for envelope in mail:
            kind = envelope.kind
            if kind == WRITE:
                self.outgoing.append(envelope)
            elif kind == HAND_OVER:
                continue
            elif self.keeps(
                (kind == TO_REGION and envelope.to in self.regions)
                or (kind == TO_RESIDENT and envelope.to in owners)
            ):
                self.held.append(envelope)
            else:
                envelope.body = encode(envelope.body)
                self.outgoing.append(envelope)

    def _release(self, now: i64, envelope: Envelope) -> None:
        origin = self.regions[envelope.sender]
        self._enter(origin, now)
        try:
            record = origin.release(envelope.subject)
        except Exception as error:
            self.faults.append(origin.fault(now, error))
            return
        self._leave(origin)
        destination = self.regions.get(envelope.to)
        if destination is not None and self.keeps(True):
            envelope.body = record
            self.commons.owners[envelope.subject] = destination
            self.held.append(envelope)
        else:
            envelope.body = encode(origin.pack(record))
            origin.strike_off(envelope.subject)
            self.outgoing.append(envelope)

    def _open(self, mail: list[Envelope], *, from_input: bool) -> list[Envelope]:
        """Commits the writes, and returns the rest in order with the mail that was held."""
        inbox = self.held
        self.held = []
        for envelope in mail:
            if envelope.kind != WRITE:
                inbox.append(envelope)
                continue
            operator = envelope.body[0]
            self.commons.board.commit(envelope.to, envelope.subject, operator, envelope.body[1])
            if from_input and operator == "=" and self.has_writes:
                for region in self.senders.values():
                    if region.waiting.discard_writes(envelope.to, envelope.subject):
                        region.frozen = None
        self.definitions.refresh()
        sort_for_delivery(inbox)
        # Settled before any letter is read, as the sequencer settles it between hosts.
        owners = self.commons.owners
        for envelope in inbox:
            if envelope.kind == HAND_OVER and isinstance(envelope.body, bytes):
                owners[envelope.subject] = self.regions[envelope.to]
            elif envelope.kind == TO_RESIDENT:
                owner = owners.get(envelope.to)
                envelope.kind, envelope.to = TO_REGION, ROOT_REGION if owner is None else owner.id
        return inbox

    def _addressees(self, kind: int, to: str) -> list[Region]:
        if kind == TO_ALL:
            return list(self.regions.values())
        if kind == TO_RESIDENT:
            return [self.commons.owners.get(to) or self.regions[ROOT_REGION]]
        return [self.regions[to]]

    def _deliver(self, now: i64, envelope: Envelope, reached: dict[str, Region] | None) -> None:
        if envelope.kind != TO_ALL:
            self._deliver_to(self.regions[envelope.to], now, envelope, reached)
            return
        for region in list(self.regions.values()):
            self._deliver_to(region, now, envelope, reached)

    def _deliver_to(
        self, region: Region, now: i64, envelope: Envelope, reached: dict[str, Region] | None
    ) -> None:
        self._enter(region, now)
        if reached is not None:
            region.in_input = True
            reached[region.id] = region
        try:
            self._receive(region, envelope)
        except Exception as error:
            if envelope.sender == FROM_GAME or not isinstance(error, Refused):
                fault = region.fault(now, error)
                fault.in_mail = True
                fault.refused = fault.refused and envelope.kind != TO_ALL
                self.faults.append(fault)
        self._leave(region)

    def _receive(self, region: Region, envelope: Envelope) -> None:
        body = envelope.body
        sealed = isinstance(body, bytes)
        if envelope.kind == HAND_OVER:
            region.admit(region.unpack(decode(body)) if sealed else body)
        elif envelope.sender == FROM_GAME:
            # The journal keeps the original, and a handler may store what it is given.
            self.results[region.id] = region.call(envelope.subject, plain(body))
        else:
            region.call(envelope.subject, decode(body) if sealed else body)

    def _enter(self, region: Region, now: i64) -> None:
        region.now_ms = now
        region.frozen = None
        self.definitions.enter(region)

    def _leave(self, region: Region) -> None:
        self.due = min(self.due, region.queue.due)
        self.alarm = min(self.alarm, region.alarm)
        if region.waiting.mail:
            self.senders[region.id] = region
            self.has_writes = self.has_writes or region.waiting.written != 0
