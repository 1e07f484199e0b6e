# Compiled by mypyc.
"""Rent and incomes. A person with either has one timer, which travels with them."""

from typing import Any, Final

from tyrell_actors.core.person import ACTIVE, GONE, Person
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.modules.ceres import accounts
from tyrell_actors.modules.ceres.amounts import from_cents
from tyrell_actors.modules.ceres.state import NAME, Due, own_pocket, pocket_of
from tyrell_actors.modules.reverie.feelings import feel
from tyrell_regions.time import DAY_MS, to_minutes

CLAIM: Final = "ceres.claim"
RENT_SETTLED: Final = "ceres.rent_settled"
BEHIND_ON_RENT: Final = "behind_on_rent"


def set_income(person: Person, cents: int, days: int, origin: str) -> None:
    pocket = own_pocket(person)
    first = (person.world.now_ms // DAY_MS + 1) * DAY_MS
    pocket.income = _replaced(pocket.income, Due(cents, days, origin, first))
    _set_timer(person)


def set_rent(person: Person, cents: int, days: int, to: str) -> None:
    pocket = own_pocket(person)
    first = (-(-person.world.now_ms // DAY_MS) + days) * DAY_MS
    pocket.rent = _replaced(pocket.rent, Due(cents, days, to, first))
    _set_timer(person)


def _replaced(old: Due | None, new: Due) -> Due | None:
    if new.cents == 0:
        return None
    return old if old is not None and old.row()[:3] == new.row()[:3] else new


def _set_timer(person: Person) -> None:
    world, pocket = person.world, own_pocket(person)
    for timer in [timer for timer in person.timers if timer.data[0] == NAME]:
        world.queue.cancel(timer)
        person.timers.remove(timer)
    times = [due.due_ms for due in (pocket.income, pocket.rent) if due is not None]
    if times:
        world.after(to_minutes(min(times) - world.now_ms), NAME, [person.id, "income"], person)


def fall_due(world: RegionWorld, item: list[Any]) -> None:
    person = world.people[item[0]]
    pocket = own_pocket(person)
    income, rent = pocket.income, pocket.rent
    if income is not None and income.due_ms <= world.now_ms:
        income.due_ms += income.days * DAY_MS
        if person.status == ACTIVE:
            accounts.transfer(world, income.party, person.id, income.cents, "income")
    if rent is not None and rent.due_ms <= world.now_ms:
        if item[1] == "income":
            # To the back of the queue, so that everyone's income comes before anyone's rent.
            world.after(0, NAME, [person.id, "rent"], person)
            return
        rent.due_ms += rent.days * DAY_MS
        _collect(person, rent)
    if person.status != GONE:
        _set_timer(person)


def _collect(person: Person, rent: Due) -> None:
    world, pocket = person.world, own_pocket(person)
    paid = accounts.spend(person, rent.party, rent.cents, "rent")
    if paid or pocket.region in ("", world.id):
        rent_settled(world, person.id, rent.cents, rent.party, paid)
        return
    held = max(0, accounts.wallet(person))
    accounts.add_to_wallet(person, -held)
    terms = person.id, rent.cents, rent.party
    world.send_to_region(pocket.region, CLAIM, pocket.household, held, {}, *terms)


def claim(
    world: RegionWorld, household: str, held: int, _goods: object, id: str, rent: int, to: str
) -> None:
    """The purse adds the rest of an absent member's rent, or sends back what they put in."""
    paid = accounts.purse(world, household) >= rent - held
    if paid:
        accounts.add_to_purse(world, household, held - rent)
        accounts.credit(world, to, rent, "rent")
        accounts.record(world, id, to, rent, "rent")
    else:
        accounts.credit(world, id, held, "refund")
    world.send(id, RENT_SETTLED, id, rent, to, paid)


def rent_settled(world: RegionWorld, id: str, cents: int, landlord: str, paid: bool) -> None:
    person, amount = world.get(id), from_cents(cents)
    if person is None or pocket_of(person) is None:
        return
    world.log("rent", id, {"paid" if paid else "missed": amount})
    if paid:
        return
    world.emit("rent-missed", id=id, amount=amount)
    if "reverie" in world.rules.module_by_name:
        feel(person, BEHIND_ON_RENT)
        if world.card(landlord) is not None:
            world.input("reverie.believe", landlord, f"behind:{id}", True, "saw")
