# Compiled by mypyc.
"""Accounts and payments. Amounts are cents.

An account is a person, "world" for the outside, or any other id, which has a purse. Every letter
that carries value begins with the arguments (account, cents, goods), so the audit can count it.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

from tyrell_actors.core.person import GONE, NOT_WEIGHING, Person
from tyrell_actors.modules.ceres.amounts import LIMIT, as_money, to_cents
from tyrell_actors.modules.ceres.state import (
    LEDGER_SIZE,
    MONEY,
    OUTSIDE,
    books_of,
    count_outside,
    pocket_of,
)
from tyrell_actors.modules.ceres.stores import put, put_in_pantry
from tyrell_mailbox.envelope import ROOT_REGION, TO_REGION, TO_RESIDENT
from tyrell_regions.errors import Refused

if TYPE_CHECKING:
    from tyrell_actors.core.region import RegionWorld

PURSE_REGIONS: Final = "purse regions"
"""The section of the board that says which region holds each household's purse."""
DELIVER: Final = "ceres.deliver"
ESTATE: Final = "ceres.estate"
LAST_HOUSEHOLD: Final = "last_household"
"""The key in a tombstone's profile, which is all that outlasts a person's part."""

_LETTERS_SEARCHED: Final = 64
"""How far back a payment looks for a waiting letter to be added to."""


def wallet(person: Person) -> int:
    return to_cents(person.vars.get("money"))


def add_to_wallet(person: Person, cents: int) -> None:
    """One leg of a payment. What no wallet could hold leaves the economy."""
    if cents != 0:
        total = wallet(person) + cents
        kept = max(-LIMIT, min(total, LIMIT))
        count_outside(person.world, MONEY, kept - total)
        person.vars["money"] = as_money(kept)


def purse(world: RegionWorld, account: str) -> int:
    """The balance of a purse that this region holds."""
    return books_of(world).purses.get(account, 0)


def add_to_purse(world: RegionWorld, account: str, cents: int) -> None:
    purses = books_of(world).purses
    total = purses.get(account, 0) + cents
    if total != 0:
        purses[account] = total
    elif account in purses:
        del purses[account]


def purse_region(world: RegionWorld, account: str) -> str:
    region: str | None = world.read(PURSE_REGIONS, account)
    return ROOT_REGION if region is None else region


def spendable(person: Person) -> int:
    """Their wallet, and their household's purse if they are in its region."""
    return funds_for(person, person.world.id)


def funds_for(person: Person, region: str) -> int:
    """What they could spend in a region, as far as they know."""
    pocket = pocket_of(person)
    if pocket is None:
        return wallet(person)
    if person.weighing == NOT_WEIGHING or pocket.counted_in != person.weighing:
        pocket.at_hand, pocket.counted_in = wallet(person), person.weighing
        if pocket.household and pocket.region == person.world.id:
            pocket.at_hand += purse(person.world, pocket.household)  # Leaving, they draw the price.
    if pocket.noted_cents == 0 or not pocket.household:
        return pocket.at_hand
    is_bound_for_purse = pocket.region == region and region != person.world.id
    return pocket.at_hand + (pocket.noted_cents if is_bound_for_purse else 0)


def balance(world: RegionWorld, account: str) -> int:
    """What an account can spend now, if this region owns it; else 0."""
    person = world.people.get(account)
    if person is not None:
        return spendable(person)
    return purse(world, account) if not world.has_card(account) else 0


def add_to_funds(person: Person, cents: int) -> None:
    """One leg of a payment to or from someone here. They spend from their wallet first."""
    pocket = pocket_of(person)
    if pocket is None or pocket.region != person.world.id:
        add_to_wallet(person, cents)
        return
    from_wallet = max(0, min(wallet(person), -cents)) if cents < 0 else 0
    add_to_wallet(person, -from_wallet)
    add_to_purse(person.world, pocket.household, cents + from_wallet)


def transfer(world: RegionWorld, origin: str, to: str, cents: int, why: str) -> None:
    """Pays, whether or not the funds are there. Either account may be in any region."""
    if cents < 0:
        raise Refused(f"a payment cannot be negative, got {as_money(cents)} for {why!r}.")
    if cents > 0 and _drawn_on(world, origin) != _drawn_on(world, to):
        credit(world, origin, -cents, why)
        credit(world, to, cents, why)
        record(world, origin, to, cents, why)


def spend(person: Person, to: str, cents: int, why: str) -> bool:
    """Pays only if they have the funds, and says whether they did."""
    if cents > 0 and spendable(person) < cents:
        return False
    transfer(person.world, person.id, to, cents, why)
    return True


def _drawn_on(world: RegionWorld, account: str) -> str:
    person = world.people.get(account)
    pocket = None if person is None else pocket_of(person)
    if person is None or pocket is None or pocket.region != world.id or wallet(person) > 0:
        return account
    return pocket.household


def record(world: RegionWorld, origin: str, to: str, cents: int, why: str) -> None:
    ledger = books_of(world).ledger
    ledger.append((world.now_ms, origin, to, cents, why))  # The collector lets go of tuples.
    if len(ledger) > LEDGER_SIZE:
        del ledger[0]


def credit(world: RegionWorld, account: str, cents: int, why: str) -> None:
    """One signed leg of a payment: applied now if the account is here, and otherwise mailed."""
    if account == OUTSIDE:
        count_outside(world, MONEY, -cents)
    elif cents != 0:
        deliver(world, account, cents, {}, why)


def deliver(world: RegionWorld, account: str, cents: int, goods: dict[str, int], why: str) -> None:
    """Hands money and goods that were taken from somewhere to an account, wherever it is."""
    person = world.people.get(account)
    if account == OUTSIDE:
        count_outside(world, MONEY, -cents)
        for item in sorted(goods):
            count_outside(world, item, -goods[item])
    elif person is not None and person.status == GONE:
        household = person.profile.get(LAST_HOUSEHOLD, OUTSIDE)
        deliver(world, household, 0, goods, why)
        if cents != 0:
            world.send_to_region(ROOT_REGION, ESTATE, account, cents, {}, household)
    elif person is not None:
        add_to_funds(person, cents)
        for item in sorted(goods) if goods else ():
            put(world, person.inventory, item, goods[item])
    elif account in world.rules.cards.values:
        _mail(world, TO_RESIDENT, account, [account, cents, goods, why])
    else:
        _deliver_to_purse(world, account, cents, goods, why)


def _deliver_to_purse(
    world: RegionWorld, account: str, cents: int, goods: dict[str, int], why: str
) -> None:
    region = purse_region(world, account)
    if world.has_card(account):  # They joined in this window, and have moved on.
        _mail(world, TO_RESIDENT, account, [account, cents, goods, why])
    elif region != world.id:
        _mail(world, TO_REGION, region, [account, cents, goods, why])
    else:
        add_to_purse(world, account, cents)
        for item in sorted(goods) if goods else ():
            put_in_pantry(world, account, item, goods[item])


def _mail(world: RegionWorld, kind: int, to: str, letter: list[Any]) -> None:
    """Posts a delivery, or adds it to a recent one for the same account and reason."""
    if not letter[1] and not letter[2]:
        return
    waiting = world.waiting.mail
    if not world.in_input and not letter[2]:
        for index in range(max(0, len(waiting) - _LETTERS_SEARCHED), len(waiting)):
            sent = waiting[index]
            if sent.subject == DELIVER and sent.body[0] == letter[0] and sent.body[3] == letter[3]:
                sent.body = [letter[0], sent.body[1] + letter[1], sent.body[2], letter[3]]
                return
    world.post(kind, to, DELIVER, letter)
