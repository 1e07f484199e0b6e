"""Favors. The debtor's count is the true one; the creditor keeps a copy from its changes."""

from typing import Any

from tyrell_actors.core.person import GONE, Person
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.modules.fellowship.ties import status_of
from tyrell_actors.modules.wormtongue.definitions import NAME
from tyrell_actors.modules.wormtongue.state import peek, record_of

OWES = "owes"
OWED = "owed"
"""Two lists in a subject's record, oldest first, of [other, count, whether the cap spares it]."""


def favors(world: RegionWorld, id: str, side: str) -> dict[str, int]:
    """By the other party: what a subject of this region `OWES`, or is `OWED`."""
    return {other: count for other, count, _ in peek(world, id).get(side, ()) if count > 0}


def change_debt(world: RegionWorld, debtor: str, creditor: str, by: int) -> None:
    """In the debtor's region. The count stops at 0."""
    record = record_of(world, debtor)
    before = favors(world, debtor, OWES).get(creditor, 0)
    by = max(by, -before)
    if by == 0:
        return
    kept = world.in_input or None in (status_of(world, debtor), status_of(world, creditor))
    _add(record, OWES, creditor, by, kept)
    world.log("owes", debtor, {"to": creditor, "by": by, "count": before + by})
    world.send(creditor, "wormtongue:credit", debtor, creditor, by, kept)
    for other, count in _over_cap(world, record, OWES):
        change_debt(world, debtor, other, -count)


def copy_debt(world: RegionWorld, debtor: str, creditor: str, by: int, kept: bool) -> None:
    """In the creditor's region. Changes add up to the same in whatever order they arrive."""
    if status_of(world, creditor) == GONE:
        cancelled = [(debtor, by)] if by > 0 else []
    else:
        record = record_of(world, creditor)
        _add(record, OWED, debtor, by, kept)
        cancelled = _over_cap(world, record, OWED) if by > 0 else []
    for other, count in cancelled:
        world.send(other, "wormtongue:debt", other, creditor, -count)


def cancel_all(person: Person) -> None:
    """Someone gone owes nothing and is owed nothing."""
    world, id = person.world, person.id
    for creditor, count in favors(world, id, OWES).items():
        world.send(creditor, "wormtongue:credit", id, creditor, -count, False)
    for debtor, count in favors(world, id, OWED).items():
        world.send(debtor, "wormtongue:debt", debtor, id, -count)


def _add(record: dict[str, Any], side: str, other: str, by: int, kept: bool) -> None:
    rows = record.setdefault(side, [])
    row = next((row for row in rows if row[0] == other), None)
    if row is None:
        rows.append([other, by, kept])
    elif row[1] + by == 0:
        rows.remove(row)
    else:
        row[1:] = row[1] + by, row[2] or kept


def _over_cap(world: RegionWorld, record: dict[str, Any], side: str) -> list[tuple[str, int]]:
    gathered = [(other, count) for other, count, kept in record[side] if count > 0 and not kept]
    return gathered[: max(0, len(gathered) - world.rules.settings_of(NAME).favor_cap)]
