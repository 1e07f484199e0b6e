"""`world.ceres`: goods, payments, dues, and questions about them."""

from collections import ChainMap
from typing import Annotated, Any

from tyrell_actors.api import merges
from tyrell_actors.api.commands import Face, command, query
from tyrell_actors.core.maths import total
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.definitions.schema import Between
from tyrell_actors.definitions.types import Id, PersonId, PlaceId, Subject
from tyrell_actors.modules.ceres import accounts, audit, dues, shops
from tyrell_actors.modules.ceres.amounts import (
    from_cents,
    from_thousandths,
    to_cents,
    to_thousandths,
)
from tyrell_actors.modules.ceres.definitions import MOST, Days, GoodDef, Money
from tyrell_actors.modules.ceres.language import count_of_kind
from tyrell_actors.modules.ceres.state import NAME, books_of, count_outside, pocket_of
from tyrell_actors.modules.ceres.stores import count_in, known_pantry
from tyrell_actors.modules.ceres.views import Payment, Purse
from tyrell_regions.time import to_minutes


def pay(world: RegionWorld, origin: Subject, to: Subject, amount: Money, why: Id = "paid") -> None:
    """Moves money between any two accounts, even if that leaves the payer in debt."""
    accounts.transfer(world, origin, to, to_cents(amount), why)


def restock(
    world: RegionWorld, place: PlaceId, item: Id, n: Annotated[float, Between(-MOST, MOST)]
) -> None:
    """Adds to a place's stock, or with a negative `n` takes from it, stopping at 0."""
    where, count = world.rules.atlas.place(place), to_thousandths(abs(n))
    if n > 0:
        count_outside(world, item, count)
        shops.add_stock(world, where, item, count)
    else:
        count_outside(world, item, -shops.take_stock(world, where, item, count))


def income(
    world: RegionWorld, id: PersonId, amount: Money, every_days: Days = 7, origin: Subject = "world"
) -> None:
    """Sets someone's income, first paid next midnight. An amount of 0 cancels it."""
    dues.set_income(world.living(id), to_cents(amount), every_days, origin)


def rent(
    world: RegionWorld, id: PersonId, amount: Money, every_days: Days = 7, to: Subject = "world"
) -> None:
    """Sets someone's rent, first due at the midnight a full period on. An amount of 0 cancels."""
    dues.set_rent(world.living(id), to_cents(amount), every_days, to)


def money(world: RegionWorld, id: Subject) -> float:
    """What a person, a household or any other account can spend now."""
    return from_cents(accounts.balance(world, id))


def purse_of(world: RegionWorld, id: PersonId) -> Purse:
    """The household whose purse someone shares, or else their own wallet."""
    pocket = pocket_of(world.people[id])
    if pocket is None or not pocket.household:
        return Purse("person", id)
    return Purse("household", pocket.household)


def stock(world: RegionWorld, place: PlaceId, item: Id) -> float:
    """How many of an item a place holds."""
    return from_thousandths(shops.stock_of(world, world.rules.atlas.place(place), item))


def pantry(world: RegionWorld, household: Subject) -> dict[str, float]:
    """What a household's pantry holds, by item."""
    return {item: float(n) for item, n in books_of(world).pantries.get(household, {}).items()}


def _one_pantry(answers: list[dict[str, float]]) -> dict[str, float]:
    return dict(sorted(ChainMap(*answers).items()))


def pantry_count(world: RegionWorld, id: PersonId, item: Id) -> float:
    """How many of an item someone's pantry holds; outside its region, when they last knew."""
    return from_thousandths(count_in(known_pantry(world.people[id]), item))


def of_kind(world: RegionWorld, id: PersonId, kind: Id) -> float:
    """How many goods of a kind someone has, with those in their pantry."""
    return count_of_kind(world.people[id], kind)


def ledger(world: RegionWorld, id: Subject | None = None) -> list[Payment]:
    """The last 200 payments made in each region, oldest first; with `id`, those of one account."""
    return [
        Payment(to_minutes(time), origin, to, from_cents(cents), why)
        for time, origin, to, cents, why in books_of(world).ledger
        if id in (None, origin, to)
    ]


class Ceres(Face):
    """Money and goods."""

    namespace = NAME

    pay = command(pay, by=["origin"])
    restock = command(restock, by=["place"])
    income = command(income)
    rent = command(rent)

    money = query(money, merge=total)
    purse_of = query(purse_of)
    stock = query(stock, by=["place"])
    pantry = query(pantry, merge=_one_pantry)
    pantry_count = query(pantry_count)
    of_kind = query(of_kind)
    ledger = query(ledger, merge=merges.oldest_first)
    totals = query(audit.totals, merge=audit.add_up)

    def good(self, id: str, **fields: Any) -> None:
        """Declares a good, with the fields of `GoodDef`."""
        self._engine.catalog.define("good", GoodDef, {"id": id, **fields})
