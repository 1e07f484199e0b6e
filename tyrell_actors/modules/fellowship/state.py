# Compiled by mypyc.
"""What Fellowship keeps on a person: their ties, their partner and the groups they changed."""

from __future__ import annotations

from sys import intern
from typing import Any, Final, cast

from tyrell_actors.core.marks import mark_of
from tyrell_actors.core.parts import PartKey
from tyrell_actors.core.person import Person
from tyrell_actors.modules.fellowship.circle import Circle, Sentiment, Tie
from tyrell_regions.time import NEVER

NAME: Final = "fellowship"
_PART: Final = PartKey(NAME)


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
    row: dict[str, Any] = {"ties": {tie.subject: _pack_tie(tie) for tie in circle.ties()}}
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
        slot = circle.add(intern(subject), mark_of(subject), cells[3])
        circle.set_attraction(slot, float(cells[1]))
        circle.count_meetings(slot, float(cells[2]), cells[3], float(cells[4]))
        circle.set_base(slot, float(cells[0]))
        if len(cells) > 5:
            circle.set_sentiments(slot, [_unpack_sentiment(held) for held in cells[6:]])
            if cells[5]:
                circle.keep(slot)
    if "partner" in row:
        circle.set_partner(row["partner"][0], row["partner"][1])
    if "groups" in row:
        circle.joined, circle.left = tuple(row["groups"][0]), tuple(row["groups"][1])
    return circle


def _unpack_sentiment(row: list[Any]) -> Sentiment:
    return Sentiment(row[0], float(row[1]), NEVER if row[2] is None else row[2])
