"""Money and goods in words: for the narrator, `describe` and the inspector."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from tyrell_actors.core.person import Person
from tyrell_actors.modules.ceres.accounts import spendable
from tyrell_actors.modules.ceres.amounts import as_money, from_cents, to_cents
from tyrell_actors.modules.ceres.state import pocket_of
from tyrell_actors.modules.ceres.stores import known_pantry
from tyrell_actors.views import LogEntry
from tyrell_regions.time import DAY_MS

if TYPE_CHECKING:
    from tyrell_actors.world import World


def tell_rent(entry: LogEntry, _: World) -> str:
    if "missed" in entry.data:
        return f"could not pay the rent of {as_money(to_cents(entry.data['missed']))}"
    return f"paid the rent of {as_money(to_cents(entry.data.get('paid')))}"


def inspect(person: Person) -> dict[str, Any] | None:
    pocket = pocket_of(person)
    if pocket is None:
        return {"money": from_cents(spendable(person))} if "money" in person.vars else None
    pantry = known_pantry(person) or {}
    dues = [
        {
            "kind": kind,
            "amount": as_money(due.cents),
            "every_days": due.days,
            "party": due.party,
            "next_day": due.due_ms // DAY_MS,
        }
        for kind, due in (("income", pocket.income), ("rent", pocket.rent))
        if due is not None
    ]
    found = {
        "purse": pocket.household,
        "pantry": [{"item": item, "count": float(pantry[item])} for item in sorted(pantry)],
        "dues": dues,
    }
    return {"money": from_cents(spendable(person))} | {k: v for k, v in found.items() if v}


def describe(person: Person) -> list[str]:
    found, lines = inspect(person) or {}, []
    if "purse" in found:
        lines.append(f"money: {as_money(spendable(person))} (shares the purse of {found['purse']})")
    if "pantry" in found:
        items = ", ".join(f"{row['item']} x{row['count']:g}" for row in found["pantry"])
        lines.append(f"pantry: {items}")
    for row in found.get("dues", ()):
        way = "to" if row["kind"] == "rent" else "from"
        period = "day" if row["every_days"] == 1 else f"{row['every_days']} days"
        lines.append(
            f"{row['kind']}: {row['amount']} {way} {row['party']} every {period}, "
            f"next on day {row['next_day']}"
        )
    return lines
