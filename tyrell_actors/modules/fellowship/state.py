# Compiled by mypyc.
"""What Fellowship keeps on a person: their ties, their partner and the groups they changed."""

from __future__ import annotations

from sys import intern
from typing import Any, Final, cast, final

from librt.vecs import append, pop, vec
from mypy_extensions import i64, mypyc_attr

from tyrell_actors.core import warming
from tyrell_actors.core.marks import FIRST_SIZE, NO_MARK, Marks, mark_of
from tyrell_actors.core.maths import clamp
from tyrell_actors.core.parts import PartKey
from tyrell_actors.core.person import Person
from tyrell_regions.time import NEVER

NAME: Final = "fellowship"
_PART: Final = PartKey(NAME)

_NO_SLOT: Final[i64] = -1
_SPARED: Final = 2.0
_LOOK_CLOSER: Final = -1.0
_HOLD_PER_MS: Final = 1e-300
"""Orders the ties of no regard by when they last met, below any that has some."""


@final
@mypyc_attr(acyclic=True)
class Sentiment:
    def __init__(self, label: str, by: float, until_ms: i64) -> None:
        self.label = label
        self.by = by
        self.until_ms = until_ms


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Tie:
    """How one person stands toward a subject."""

    def __init__(self, subject: str, mark: i64, slot: i64, last_ms: i64) -> None:
        self.base = 0.0
        self.sentiments: list[Sentiment] | None = None
        self.attraction = 0.0
        self.subject = subject
        self.mark = mark
        self.slot = slot
        self.last_ms = last_ms
        """When it was made or last met."""
        self.met: i64 = 0
        self.compat = 0.0
        """As of their last meeting."""
        self.kept = False
        """Whether the game gave it, or its subject is no person. The cap then spares it."""

    def regard(self, now_ms: i64) -> float:
        sentiments = self.sentiments
        if sentiments is None:
            return self.base
        regard = self.base
        for sentiment in sentiments:
            if sentiment.until_ms > now_ms:
                regard += sentiment.by
        return clamp(regard, -1.0, 1.0)

    def grip(self, regard: float) -> float:
        return abs(regard) if regard != 0.0 else float(self.last_ms) * _HOLD_PER_MS

    def is_staler(self, other: Tie) -> bool:
        if self.last_ms != other.last_ms:
            return self.last_ms < other.last_ms
        return self.subject < other.subject

    def live_sentiments(self, now_ms: i64) -> list[Sentiment]:
        return [held for held in self.sentiments or [] if held.until_ms > now_ms]


@final
@mypyc_attr(acyclic=True)
class Circle(Marks):
    """Everyone a person has a tie to, by the mark of their id. The order is not state."""

    def __init__(self) -> None:
        super().__init__()
        self._by_position = vec[Tie | None]([None] * FIRST_SIZE)
        self.ties = vec[Tie]()
        self.grips = vec[float]()
        """How firmly each tie is held. Finding the faintest then reads one short array."""
        self._marks = vec[i64]()
        self.kept: i64 = 0
        self.partner: str | None = None
        self._partner_mark = NO_MARK
        self.partner_serial: i64 = 0
        """Which of the ledger's letters named the partner, so that a late one is passed over."""
        self.joined: tuple[str, ...] = ()
        self.left: tuple[str, ...] = ()

    def warm(self) -> i64:
        return len(self.table) + self.partner_serial

    def find(self, mark: i64) -> Tie | None:
        return self._by_position[self.position_of(mark)]

    def moved(self, origin: i64, to: i64) -> None:
        self._by_position[to] = self._by_position[origin]

    def grown(self) -> None:
        self._by_position = vec[Tie | None]([None] * len(self.table))
        for tie in self.ties:
            self._by_position[self.position_of(tie.mark)] = tie

    def _list(self, tie: Tie) -> None:
        position = self.mark(tie.mark)
        self._by_position[position] = tie

    def _unlist(self, slot: i64) -> None:
        self._by_position[self.unmark(self._marks[slot])] = None

    def set_partner(self, partner: str | None, serial: i64) -> None:
        former = self.find(self._partner_mark)
        self.partner, self.partner_serial = partner, serial
        self._partner_mark = NO_MARK if partner is None else mark_of(partner)
        for tie in (former, self.find(self._partner_mark)):
            if tie is not None:
                self.regrip(tie)

    def add(self, subject: str, mark: i64, now_ms: i64) -> Tie:
        tie = Tie(subject, mark, len(self.ties), now_ms)
        self._list(tie)
        self.ties = append(self.ties, tie)
        self.grips = append(self.grips, 0.0)
        self._marks = append(self._marks, mark)
        self.regrip(tie)
        return tie

    def drop(self, tie: Tie) -> None:
        self._unlist(tie.slot)
        if tie.kept:
            self.kept -= 1
        self.ties, last = pop(self.ties)
        self.grips, grip = pop(self.grips)
        self._marks, mark = pop(self._marks)
        if last is not tie:
            last.slot = tie.slot
            self.ties[tie.slot] = last
            self.grips[tie.slot], self._marks[tie.slot] = grip, mark

    def keep(self, tie: Tie) -> None:
        if not tie.kept:
            tie.kept = True
            self.kept += 1
            self.regrip(tie)

    def set_base(self, tie: Tie, base: float) -> None:
        tie.base = clamp(base, -1.0, 1.0)
        self.regrip(tie)

    def set_sentiments(self, tie: Tie, sentiments: list[Sentiment]) -> None:
        tie.sentiments = sentiments or None
        self.regrip(tie)

    def regrip(self, tie: Tie) -> None:
        if tie.kept or tie.mark == self._partner_mark:
            self.grips[tie.slot] = _SPARED
        else:
            self.grips[tie.slot] = tie.grip(tie.base) if tie.sentiments is None else _LOOK_CLOSER

    def warm_to_fade(self) -> None:
        read = 0.0
        for slot in range(len(self.grips)):
            read += 0.0 if self.is_spent(slot) else self.ties[slot].base + self.ties[slot].compat
        warming.keep(read)

    def warm_to_change(self, tie: Tie | None) -> float:
        """Without a tie, one is about to give way."""
        return warming.floats(self.grips) if tie is None else tie.compat

    def is_spent(self, slot: i64) -> bool:
        """Whether a tie has nothing left to fade."""
        return 0.0 <= self.grips[slot] <= float(NEVER) * _HOLD_PER_MS

    def open(self, subject: str, mark: i64, cap: i64, now_ms: i64) -> Tie:
        """A new tie, for which the faintest gives way. Kept ties take up at most half the room."""
        room = cap - min(self.kept, cap // 2)
        while len(self.ties) - self.kept >= room:
            slot = self._faintest(now_ms)
            if slot == _NO_SLOT:
                break
            if len(self.ties) - self.kept == room:
                return self._replace(slot, Tie(subject, mark, slot, now_ms))
            self.drop(self.ties[slot])
        return self.add(subject, mark, now_ms)

    def _replace(self, slot: i64, tie: Tie) -> Tie:
        """Quicker than `drop` and `add`, and in a crowded world most meetings come to this."""
        self._unlist(slot)
        self._list(tie)
        self.ties[slot], self._marks[slot] = tie, tie.mark
        self.regrip(tie)
        return tie

    def _faintest(self, now_ms: i64) -> i64:
        found = slot = _NO_SLOT
        least = 1.5
        for noted in self.grips:
            slot += 1
            if noted > least:
                continue
            grip = self._grip_now(slot, now_ms) if noted == _LOOK_CLOSER else noted
            if grip < least or (grip == least and self.ties[slot].is_staler(self.ties[found])):
                found, least = slot, grip
        return found

    def _grip_now(self, slot: i64, now_ms: i64) -> float:
        tie = self.ties[slot]
        return tie.grip(tie.regard(now_ms))


def circle_if_any(person: Person) -> Circle | None:
    return cast("Circle | None", _PART.get(person))


def circle_of(person: Person) -> Circle:
    """Creates it, so only what may change state can call this."""
    circle = circle_if_any(person)
    if circle is None:
        circle = Circle()
        _PART.put(person, circle)
    return circle


def pack(circle: Circle) -> dict[str, Any]:
    row: dict[str, Any] = {"ties": {tie.subject: _pack_tie(tie) for tie in circle.ties}}
    if circle.partner_serial:
        row["partner"] = [circle.partner, circle.partner_serial]
    if circle.joined or circle.left:
        row["groups"] = [circle.joined, circle.left]
    return row


def _pack_tie(tie: Tie) -> list[Any]:
    row: list[Any] = [tie.base, tie.attraction, tie.met, tie.last_ms, tie.compat]
    if tie.kept or tie.sentiments is not None:
        row.append(tie.kept)
        for held in tie.sentiments or []:
            row.append([held.label, held.by, None if held.until_ms == NEVER else held.until_ms])
    return row


def unpack(row: dict[str, Any]) -> Circle:
    circle = Circle()
    ties: dict[str, list[Any]] = row["ties"]
    for subject, cells in ties.items():
        tie = circle.add(intern(subject), mark_of(subject), cells[3])
        tie.attraction, tie.compat = float(cells[1]), float(cells[4])
        tie.met = cells[2]
        if len(cells) > 5:
            tie.sentiments = [_unpack_sentiment(held) for held in cells[6:]] or None
            if cells[5]:
                circle.keep(tie)
        circle.set_base(tie, float(cells[0]))
    if "partner" in row:
        circle.set_partner(row["partner"][0], row["partner"][1])
    if "groups" in row:
        circle.joined, circle.left = tuple(row["groups"][0]), tuple(row["groups"][1])
    return circle


def _unpack_sentiment(row: list[Any]) -> Sentiment:
    return Sentiment(row[0], float(row[1]), NEVER if row[2] is None else row[2])
