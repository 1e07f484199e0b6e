"""Folds log entries into clauses: an action with all that belongs to it, or any other entry."""

from collections.abc import Iterable
from typing import Literal

import attrs

from tyrell_actors.tools.entries import text_in
from tyrell_actors.views import LogEntry

ACTION = "action"
WALK = "set-out"


@attrs.define
class Clause:
    entry: LogEntry
    """The first of those folded into it."""
    kind: str
    """`ACTION`, or else its entry's."""
    topic: str | None = None
    """The action, feeling or verb."""
    place: str | None = None
    target: str | None = None
    stage: Literal["walking", "arrived", "acting", "over"] = "over"
    start: LogEntry | None = None
    end: LogEntry | None = None
    """The entry that says it was finished, stopped or failed, or that a walk was cut short."""
    company: list[str] = attrs.Factory(list)
    refused: bool = False
    feeling: LogEntry | None = None

    @property
    def people(self) -> list[str]:
        return [id for id in (self.entry.who, self.target, *self.company) if id is not None]

    def ended_at(self, time: float) -> bool:
        return self.end is not None and self.end.time == time


def fold(entries: Iterable[LogEntry]) -> list[Clause]:
    """In the order that they began."""
    clauses: list[Clause] = []
    in_hand: dict[str | None, Clause] = {}
    for entry in entries:
        clause = in_hand.get(entry.who)
        if clause is not None and _absorb(clause, entry):
            continue
        if entry.kind == "interrupted" and text_in(entry, "action") is None:
            continue  # The wait that it ended was never logged.
        clause = _begin(entry)
        clauses.append(clause)
        if clause.kind in (ACTION, WALK, "arrived"):
            in_hand[entry.who] = clause
    return clauses


def _begin(entry: LogEntry) -> Clause:
    action, place = text_in(entry, "action"), text_in(entry, "place")
    if entry.kind == WALK:
        return Clause(entry, WALK, action, text_in(entry, "to"), stage="walking")
    if entry.kind == "arrived":
        return Clause(entry, entry.kind, None, place, stage="arrived")
    if action is not None and entry.kind in _STEPS_OF_AN_ACTION:
        # The entries may begin half way through an action.
        clause = Clause(entry, ACTION, action, place, stage="acting")
        if entry.kind == "started":
            clause.start, clause.target = entry, text_in(entry, "target")
        else:
            _absorb(clause, entry)
        return clause
    topic, other = text_in(entry, "feeling", "verb", "action"), text_in(entry, "target", "to")
    return Clause(entry, entry.kind, topic, place, other)


def _absorb(clause: Clause, entry: LogEntry) -> bool:
    absorb = _ABSORBERS.get(entry.kind)
    return absorb is not None and absorb(clause, entry)


def _arrival(clause: Clause, entry: LogEntry) -> bool:
    if clause.stage == "walking":
        clause.stage = "arrived"
        return True
    return clause.kind == WALK and clause.ended_at(entry.time)


def _start(clause: Clause, entry: LogEntry) -> bool:
    action, place, target = (text_in(entry, key) for key in ("action", "place", "target"))
    if action is None or place != clause.place:
        return False
    is_on_the_spot = clause.kind == "arrived" and clause.entry.time == entry.time
    if clause.stage == "arrived" and (clause.topic == action or is_on_the_spot):
        clause.kind, clause.topic, clause.start, clause.target = ACTION, action, entry, target
    elif not _is_repeat(clause, entry) or (action, target) != (clause.topic, clause.target):
        return False
    clause.stage, clause.end = "acting", None
    return True


def _is_repeat(clause: Clause, entry: LogEntry) -> bool:
    end = clause.end
    went_well = clause.start is not None and not clause.refused
    return went_well and end is not None and end.time == entry.time and end.kind != "failed"


def _outcome(clause: Clause, entry: LogEntry) -> bool:
    if text_in(entry, "action") != clause.topic or clause.kind == "arrived":
        return False
    if clause.stage == "over" and not clause.ended_at(entry.time):
        return False
    if entry.kind == "failed" and clause.topic is not None:
        clause.kind = ACTION
    clause.stage, clause.end = "over", entry
    return True


def _meeting(clause: Clause, entry: LogEntry) -> bool:
    other = text_in(entry, "with", "target", "to")
    if clause.stage != "acting" or other is None:
        return False
    if other not in clause.people:
        clause.company.append(other)
    return True


def _answer(clause: Clause, entry: LogEntry) -> bool:
    if not clause.ended_at(entry.time) or text_in(entry, "target") != clause.target:
        return False
    clause.refused = entry.data.get("ok") is False
    return True


def _feeling(clause: Clause, entry: LogEntry) -> bool:
    if clause.kind != ACTION or not clause.ended_at(entry.time):
        return False
    if entry.data.get("cause") not in (None, clause.topic, clause.target):
        return False
    clause.feeling = clause.feeling or entry
    return text_in(clause.feeling, "feeling") == text_in(entry, "feeling")


_OUTCOMES = ("finished", "stopped", "interrupted", "failed")
_STEPS_OF_AN_ACTION = ("started", *_OUTCOMES)
_ABSORBERS = {
    "arrived": _arrival,
    "started": _start,
    "met": _meeting,
    "social": _answer,
    "felt": _feeling,
    **dict.fromkeys(_OUTCOMES, _outcome),
}
