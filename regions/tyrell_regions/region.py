# Compiled by mypyc.
"""A region: private state, an event queue and an outbox. It does no I/O."""

from abc import abstractmethod
from typing import Any, Final, final

from mypy_extensions import i64

from tyrell_mailbox.envelope import HAND_OVER, WRITE, Envelope, from_rows
from tyrell_mailbox.outbox import Outbox
from tyrell_mailbox.plain import plain
from tyrell_regions.board import Board, Section, after_writes
from tyrell_regions.collector import collector_paused
from tyrell_regions.faults import Fault
from tyrell_regions.frozen import Frozen
from tyrell_regions.queue import Event, EventQueue
from tyrell_regions.time import NEVER

News = tuple[int, int, str, str, Any]
"""Something for the game's listeners: (time, phase, region, name, payload)."""

_EVENTS_PER_INSTANT: Final = 100_000


@final
class Commons:
    """What the regions of one host use in common. None of it shows who else is there."""

    def __init__(self) -> None:
        self.board = Board()
        self.owners: dict[str, Region] = {}
        self.roll: dict[str, bool] = {}
        """Residents who joined or left this host since it last reported."""
        self.news: list[News] = []
        self.phase = 0
        self.asking = False
        """Whether a query is running, which must change nothing."""
        self.overlay: Outbox | None = None
        """During a query, every region's waiting writes: the game reads through them all."""


class Region:
    """The actor. A subclass says what its events, letters and residents mean."""

    def __init__(self, id: str, commons: Commons) -> None:
        self.id = id
        self.commons = commons
        self.now_ms: i64 = 0
        """Set by whoever enters the region. It is not state."""
        self.queue = EventQueue()
        self.counter: i64 = 0
        self.waiting = Outbox()
        """Mail for the next barrier."""
        self.express = Outbox()
        """Mail caused by the input in hand, which is delivered before that input returns."""
        self.in_input = False
        self.alarm: i64 = NEVER
        """The next time at which the whole world must stop, for `ring`."""
        self.frozen: Frozen | None = None
        """The latest snapshot, for as long as nothing has changed."""
        self.events_handled: i64 = 0
        self.mail_sent: i64 = 0
        """These two count from when the region was built or restored. They are not state."""
        self._events_this_instant: i64 = 0

    def schedule(self, event: Event, time: i64) -> None:
        event.time = max(time, self.now_ms)
        event.order = self.counter
        self.counter += 1
        self.queue.push(event)

    def run(self, until: i64, limit: i64) -> bool:
        """Handles up to `limit` events due by `until`; True when none is left."""
        queue = self.queue
        while queue.due <= until:
            if limit == 0:
                return False
            limit -= 1
            if queue.due != self.now_ms:
                self.now_ms = queue.due
                self._events_this_instant = 0
            self._events_this_instant += 1
            if self._events_this_instant > _EVENTS_PER_INSTANT + 100 * queue.size():
                raise RuntimeError("events keep causing one another without time passing")
            self.events_handled += 1
            self.handle(queue.pop())
        self._events_this_instant = 0
        return True

    def post(self, kind: int, to: str, subject: str, body: object) -> None:
        outbox = self.express if self.in_input else self.waiting
        outbox.add(self._stamp(kind, to, subject, plain(body)))

    def hand_over(self, resident: str, to: str, *, at_once: bool) -> None:
        """Gives up a resident at the next barrier, or `at_once` within an input."""
        outbox = self.express if at_once and self.in_input else self.waiting
        outbox.add(self._stamp(HAND_OVER, to, resident, None))

    def cancel_hand_over(self, resident: str) -> None:
        self.waiting.discard_hand_over(resident)
        self.express.discard_hand_over(resident)

    def _stamp(self, kind: int, to: str, subject: str, body: object) -> Envelope:
        self.counter += 1
        self.mail_sent += 1
        return Envelope(self.now_ms, self.id, self.counter, kind, to, subject, body)

    def write(self, section: str, key: str, operator: str, value: object) -> None:
        """Changes the board: here at once, elsewhere at the barrier."""
        self.post(WRITE, section, key, [operator, value])

    def read(self, section: str, key: str) -> Any:
        """A value on the board, under this region's own writes."""
        value = self.peek_in(self.commons.board.section(section), key)
        # Regions that share a host share the board's containers.
        return plain(value) if isinstance(value, (list, dict)) else value

    def peek_in(self, section: Section, key: str) -> Any:
        """Not a copy: it must be neither changed nor kept."""
        value = section.values.get(key)
        if self.sees_writes_to(section):
            waiting = self.commons.overlay or self.waiting
            value = after_writes(value, waiting.writes.get((section.name, key)))
            value = after_writes(value, self.express.writes.get((section.name, key)))
        return value

    def sees_writes_to(self, section: Section) -> bool:
        """False if the board surely has the section's latest values."""
        own = (self.waiting.written | self.express.written) & section.bit
        return own != 0 or self.commons.overlay is not None

    def report(self, name: str, payload: object) -> None:
        commons = self.commons
        commons.news.append((self.now_ms, commons.phase, self.id, name, payload))

    def enrol(self, resident: str) -> None:
        self.commons.owners[resident] = self
        self.commons.roll[resident] = True

    def strike_off(self, resident: str) -> None:
        del self.commons.owners[resident]
        self.commons.roll[resident] = False

    def freeze(self, residents: dict[str, object], notes: dict[str, object]) -> Frozen:
        with collector_paused():
            mail = [envelope.row() for envelope in self.waiting.mail]
            own = {"counter": self.counter, "mail": mail}
            return Frozen(self.dump(residents) | own, notes)

    def thaw(self, frozen: Frozen) -> None:
        state = frozen.state()
        self.counter = state["counter"]
        for envelope in from_rows(state["mail"]):
            self.waiting.add(envelope)
        self.load(state, frozen.notes())
        self.frozen = frozen

    @abstractmethod
    def handle(self, event: Event) -> None: ...

    @abstractmethod
    def ring(self) -> None:
        """Does what `alarm` was set for, and sets the next."""

    @abstractmethod
    def call(self, name: str, args: list[Any]) -> Any:
        """Runs the handler of a letter, an input or a query."""

    @abstractmethod
    def release(self, resident: str) -> object:
        """Takes a resident's whole record out of the region."""

    @abstractmethod
    def admit(self, record: object) -> None: ...

    @abstractmethod
    def pack(self, record: object) -> object:
        """A released record as plain data."""

    @abstractmethod
    def unpack(self, row: Any) -> object: ...

    @abstractmethod
    def residents(self) -> list[str]: ...

    @abstractmethod
    def dump_resident(self, resident: str) -> object:
        """One resident's state as plain data. A big region is so dumped over several frames."""

    @abstractmethod
    def dump(self, residents: dict[str, object]) -> dict[str, Any]:
        """The subclass's state around its dumped residents, its queued events included."""

    @abstractmethod
    def dump_notes(self, resident: str, everything: bool) -> object:
        """What is worth keeping beside a resident's state without being part of it."""

    @abstractmethod
    def load(self, state: dict[str, Any], notes: Any) -> None: ...

    @abstractmethod
    def retire(self) -> None:
        """Lets go of whatever outlives the region: it is leaving this host."""

    @abstractmethod
    def fault(self, time: int, error: Exception) -> Fault:
        """The report of an error raised here, naming the resident and the definition in hand."""


class Definitions:
    """A host's copy of everything declared, from which it makes regions."""

    @abstractmethod
    def declare(self, declaration: object) -> None: ...

    @abstractmethod
    def refresh(self) -> None:
        """Brings whatever is derived from declarations or the board up to date."""

    @abstractmethod
    def region_ids(self) -> list[str]:
        """Every region declared, oldest first. Neighbours in this order tend to share a host."""

    @abstractmethod
    def create_region(self, id: str, now_ms: i64) -> Region: ...

    @abstractmethod
    def attend(self, audience: object) -> None:
        """Learns what the game is listening to and looking at. It never affects state."""

    @abstractmethod
    def enter(self, region: Region | None) -> None:
        """Learns which region is running."""
