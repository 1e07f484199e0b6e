# Compiled by mypyc.
"""One person's ties, and which of them gives way to a new one."""

from __future__ import annotations

import math
from typing import Final, final

from librt.vecs import append, pop, vec
from mypy_extensions import i64, mypyc_attr

from tyrell_actors.core.actions import HAIR
from tyrell_actors.core.marks import NO_SLOT, Marks, grown, mark_of, swap_rows
from tyrell_actors.core.maths import clamp
from tyrell_regions.time import NEVER

_NOBODY: Final = mark_of("")
_SPARED: Final = 2.0
_LOOK_CLOSER: Final = -1.0
_HOLD_PER_MS: Final = 1e-300
"""Orders the ties of no regard by when they last met, below any that has some."""

_ATTRACTION: Final = 0
_MET: Final = 1
_LAST_MS: Final = 2
_COMPAT: Final = 3
_ROW: Final[i64] = 4


@final
@mypyc_attr(acyclic=True)
class Sentiment:
    def __init__(self, label: str, by: float, until_ms: i64) -> None:
        self.label = label
        self.by = by
        self.until_ms = until_ms


@final
@mypyc_attr(acyclic=True)
class Extras:
    """What few ties have. Replace it, never change it."""

    def __init__(self, sentiments: vec[Sentiment], *, kept: bool) -> None:
        self.kept = kept
        """Whether the game gave it, or its subject is no person. The cap then spares it."""
        self.sentiments = sentiments

    def regard(self, base: float, now_ms: i64) -> float:
        for sentiment in self.sentiments:
            if sentiment.until_ms > now_ms:
                base += sentiment.by
        return clamp(base, -1.0, 1.0)

    def has_spent(self, now_ms: i64) -> bool:
        return any(held.until_ms <= now_ms for held in self.sentiments)

    def live_sentiments(self, now_ms: i64) -> list[Sentiment]:
        return [held for held in self.sentiments if held.until_ms > now_ms]


_NO_EXTRAS: Final = Extras(vec[Sentiment](), kept=False)


@final
@mypyc_attr(acyclic=True)
class Tie:
    """How one person stood toward a subject when it was read."""

    def __init__(self, circle: Circle, slot: i64) -> None:
        row = slot * _ROW
        self.subject = circle.subjects[slot]
        self.base = circle.base(slot)
        self.attraction = circle.rows[row + _ATTRACTION]
        self.met = i64(circle.rows[row + _MET])
        self.last_ms = i64(circle.rows[row + _LAST_MS])
        """When it was made or last met."""
        self.compat = circle.rows[row + _COMPAT]
        """As of their last meeting."""
        self._extras = circle.extras_of(slot)

    @property
    def kept(self) -> bool:
        return self._extras.kept

    @property
    def sentiments(self) -> list[Sentiment] | None:
        """Some may have run out."""
        return list(self._extras.sentiments) if len(self._extras.sentiments) > 0 else None

    def regard(self, now_ms: i64) -> float:
        return self._extras.regard(self.base, now_ms)

    def live_sentiments(self, now_ms: i64) -> list[Sentiment]:
        return self._extras.live_sentiments(now_ms)


@final
@mypyc_attr(acyclic=True)
class Circle(Marks):
    """Everyone a person has a tie to, by the mark of their id. The order is not state."""

    def __init__(self) -> None:
        super().__init__()
        self._regards = vec[float]()
        """Of each: its base, and what its sentiment adds; NaN for several, or one that ends."""
        self.rows = vec[float]()
        """The other numbers of each `Tie`."""
        self._grips = vec[float]()
        """How firmly each tie is held. Finding the faintest then reads one short array."""
        self.partner: str | None = None
        self._partner_mark = _NOBODY
        self.kept: i64 = 0
        self.subjects = vec[str]()
        self._extras = vec[Extras | None]()
        self.partner_serial: i64 = 0
        """Which of the ledger's letters named the partner, so that a late one is passed over."""
        self.joined: tuple[str, ...] = ()
        self.left: tuple[str, ...] = ()

    # Reading

    def ties(self) -> list[Tie]:
        return [Tie(self, slot) for slot in range(len(self.marks))]

    def regard(self, slot: i64, now_ms: i64) -> float:
        base, added = self._regards[2 * slot], self._regards[2 * slot + 1]
        if math.isnan(added):
            return self.extras_of(slot).regard(base, now_ms)
        return clamp(base + added, -1.0, 1.0)

    def base(self, slot: i64) -> float:
        return self._regards[2 * slot]

    def attraction(self, slot: i64) -> float:
        return self.rows[slot * _ROW + _ATTRACTION]

    def extras_of(self, slot: i64) -> Extras:
        extras = self._extras[slot]
        return _NO_EXTRAS if extras is None else extras

    def warm(self) -> i64:
        return len(self.table) + len(self.rows) + self.kept

    # Changing a tie

    def set_base(self, slot: i64, base: float) -> None:
        base = self._regards[2 * slot] = clamp(base, -1.0, 1.0)
        if _LOOK_CLOSER < self._grips[slot] < _SPARED:
            self._grips[slot] = self._grip(slot, base)

    def set_attraction(self, slot: i64, attraction: float) -> None:
        self.rows[slot * _ROW + _ATTRACTION] = clamp(attraction, -1.0, 1.0)

    def count_meetings(self, slot: i64, count: float, now_ms: i64, compat: float) -> None:
        """Adds to how often they have met. The grip follows at the next `set_base`."""
        rows, row = self.rows, slot * _ROW
        rows[row + _MET] += count
        rows[row + _LAST_MS], rows[row + _COMPAT] = float(now_ms), compat

    def set_sentiments(self, slot: i64, sentiments: list[Sentiment]) -> None:
        self._extras[slot] = Extras(vec[Sentiment](sentiments), kept=self.extras_of(slot).kept)
        if len(sentiments) > 1 or (sentiments and sentiments[0].until_ms < NEVER):
            self._regards[2 * slot + 1] = math.nan
        else:
            self._regards[2 * slot + 1] = sentiments[0].by if sentiments else 0.0
        self._regrip(slot)

    def keep(self, slot: i64) -> None:
        extras = self.extras_of(slot)
        if not extras.kept:
            self._extras[slot] = Extras(extras.sentiments, kept=True)
            self.kept += 1
            self._regrip(slot)

    def set_partner(self, partner: str | None, serial: i64) -> None:
        self.partner, self.partner_serial = partner, serial
        self._partner_mark = mark_of(partner or "")
        for slot in range(len(self.marks)):
            self._regrip(slot)

    def fade(self, decay: float, now_ms: i64) -> None:
        """Regard moves toward 0, and spent sentiments go."""
        for slot in range(len(self.marks)):
            base = self.base(slot)
            if math.isnan(self._regards[2 * slot + 1]) and self.extras_of(slot).has_spent(now_ms):
                self.set_sentiments(slot, self.extras_of(slot).live_sentiments(now_ms))
            if abs(base) > decay + HAIR:
                self.set_base(slot, base - decay if base > 0.0 else base + decay)
            elif base != 0.0:
                self.set_base(slot, 0.0)

    def _regrip(self, slot: i64) -> None:
        if self.marks[slot] == self._partner_mark:
            self._grips[slot] = _SPARED
        elif self._extras[slot] is None:
            self._grips[slot] = self._grip(slot, self.base(slot))
        else:
            self._grips[slot] = _SPARED if self.extras_of(slot).kept else _LOOK_CLOSER

    def _grip(self, slot: i64, regard: float) -> float:
        return abs(regard) if regard != 0.0 else self.rows[slot * _ROW + _LAST_MS] * _HOLD_PER_MS

    # Making and dropping ties

    def add(self, subject: str, mark: i64, now_ms: i64) -> i64:
        self.append_mark(mark)
        self.subjects, self._extras = append(self.subjects, subject), append(self._extras, None)
        self._grips = append(self._grips, 0.0)
        self._regards = grown(self._regards, len(self.marks) * 2)
        self.rows = grown(self.rows, len(self.marks) * _ROW)
        return self._begin(len(self.marks) - 1, now_ms)

    def open(self, subject: str, mark: i64, cap: i64, now_ms: i64) -> i64:
        """A new tie, for which the faintest gives way. Kept ties take up at most half the room."""
        room = cap - min(self.kept, cap // 2)
        while len(self.marks) - self.kept >= room:
            slot = self._faintest(now_ms)
            if slot == NO_SLOT:
                break
            if len(self.marks) - self.kept == room:
                self.replace_mark(slot, mark)
                self.subjects[slot] = subject
                if self._grips[slot] == _LOOK_CLOSER:
                    self._extras[slot] = None
                return self._begin(slot, now_ms)
            self.drop(slot)
        return self.add(subject, mark, now_ms)

    def drop(self, slot: i64) -> None:
        """The last tie takes its slot."""
        last: i64 = len(self.marks) - 1
        if self.extras_of(slot).kept:
            self.kept -= 1
        self.swap_marks(slot, last)
        swap_rows(self.rows, _ROW, slot, last)
        swap_rows(self._regards, 2, slot, last)
        self.subjects[slot], self._extras[slot] = self.subjects[last], self._extras[last]
        self._grips[slot] = self._grips[last]
        self.pop_mark()
        self.subjects, self._extras = pop(self.subjects)[0], pop(self._extras)[0]
        self._grips = pop(self._grips)[0]

    def _begin(self, slot: i64, now_ms: i64) -> i64:
        self.rows[slot * _ROW + _ATTRACTION] = self.rows[slot * _ROW + _MET] = 0.0
        self._regards[2 * slot] = self._regards[2 * slot + 1] = 0.0
        self.count_meetings(slot, 0.0, now_ms, 0.0)
        is_partner = self.marks[slot] == self._partner_mark
        self._grips[slot] = _SPARED if is_partner else self._grip(slot, 0.0)
        return slot

    def _faintest(self, now_ms: i64) -> i64:
        found = slot = NO_SLOT
        least = 1.5
        for noted in self._grips:
            slot += 1
            if noted > least:
                continue
            grip = self._grip(slot, self.regard(slot, now_ms)) if noted == _LOOK_CLOSER else noted
            if grip < least or (grip == least and self._is_staler(slot, found)):
                found, least = slot, grip
        return found

    def _is_staler(self, slot: i64, other: i64) -> bool:
        last, others = self.rows[slot * _ROW + _LAST_MS], self.rows[other * _ROW + _LAST_MS]
        return last < others if last != others else self.subjects[slot] < self.subjects[other]
