"""What people bring into the economy, the household they share with, and what they leave."""

from sys import intern

from tyrell_actors.core.person import GONE, Person
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.errors import InputError
from tyrell_actors.modules.ceres import accounts, dues
from tyrell_actors.modules.ceres.accounts import LAST_HOUSEHOLD, PURSE_REGIONS
from tyrell_actors.modules.ceres.amounts import as_money, to_cents
from tyrell_actors.modules.ceres.definitions import Income, Rent
from tyrell_actors.modules.ceres.state import (
    MONEY,
    OUTSIDE,
    Pocket,
    Store,
    books_of,
    count_outside,
    own_pocket,
    pocket_of,
)
from tyrell_actors.modules.ceres.stores import count_in, set_count
from tyrell_actors.modules.ceres.trips import clear_notes, deposit
from tyrell_actors.modules.fellowship.groups import household_of, members_of
from tyrell_mailbox.envelope import ROOT_REGION

FOUND = "ceres.found"
FOUNDED = "ceres.founded"
HEADCOUNT = "ceres.headcount"


def added(person: Person) -> None:
    if person.id == OUTSIDE:
        raise InputError(f"{OUTSIDE!r} is Ceres's outside account, so no person can have that id.")
    world, cents = person.world, accounts.wallet(person)
    if isinstance(person.vars.get("money"), float) or cents != 0:
        person.vars["money"] = as_money(cents)
    count_outside(world, MONEY, cents)
    for item, count in _counts(person.inventory).items():
        set_count(person.inventory, item, count)
        count_outside(world, item, count)
    if terms := person.profile.pop("income", None):
        income = Income(**terms)
        dues.set_income(person, to_cents(income.amount), income.every_days, income.origin)
    if terms := person.profile.pop("rent", None):
        rent = Rent(**terms)
        dues.set_rent(person, to_cents(rent.amount), rent.every_days, rent.to)
    regrouped(person)


def _counts(store: Store) -> dict[str, int]:
    return {item: count_in(store, item) for item in sorted(store)}


def _purse_household(person: Person) -> str:
    group = household_of(person.world, person.id) if person.world.rules.table("group") else None
    return group.id if group is not None and group.purse else ""


def regrouped(person: Person) -> None:
    """Follows someone into or out of a household with a purse."""
    world, household, pocket = person.world, _purse_household(person), pocket_of(person)
    if person.status == GONE or household == ("" if pocket is None else pocket.household):
        return
    pocket = own_pocket(person)
    _count_member(world, pocket, -1)
    pocket.household, pocket.region = intern(household), ""
    clear_notes(pocket)
    if not household:
        return
    region = world.read(PURSE_REGIONS, household)
    if region is not None:
        founded(world, person.id, household, region)
    else:
        # Two regions could each have a first member in one window, so "world" decides.
        region = _first_home(person, household)
        world.send_to_region(ROOT_REGION, FOUND, person.id, household, region)


def _first_home(founder: Person, household: str) -> str:
    """The region of the home of the first member whom the group lists, else the founder's."""
    world = founder.world
    cards = map(world.card, world.rules.table("group")[household].members)
    for home in [*(card.home for card in cards if card is not None), founder.home]:
        if place := world.rules.atlas.declared(home or ""):
            return place.region
    return world.id


def group_declared(world: RegionWorld, group: str) -> None:
    if world.read(PURSE_REGIONS, group) is not None:
        concerned = [p for p in world.everyone() if (k := pocket_of(p)) and k.household == group]
    elif world.rules.table("group")[group].purse:
        concerned = []
    else:
        return
    members = filter(None, map(world.get, members_of(world, group)))
    for person in (*concerned, *members):
        regrouped(person)


def found(world: RegionWorld, id: str, household: str, region: str) -> None:
    if world.read(PURSE_REGIONS, household) is None:
        world.write(PURSE_REGIONS, household, "=", region)
        books = books_of(world)
        cents, pantry = books.purses.pop(household, 0), books.pantries.pop(household, {})
        accounts.deliver(world, household, cents, _counts(pantry), "moved")
    world.send(id, FOUNDED, id, household, world.read(PURSE_REGIONS, household))


def founded(world: RegionWorld, id: str, household: str, region: str) -> None:
    pocket = pocket_of(world.living(id))
    if pocket is not None and pocket.household == household and not pocket.region:
        pocket.region = intern(region)
        _count_member(world, pocket, 1)
        deposit(world.people[id])


def _count_member(world: RegionWorld, pocket: Pocket | None, change: int) -> None:
    if pocket is not None and pocket.region:
        world.send_to_region(pocket.region, HEADCOUNT, pocket.household, change)


def headcount(world: RegionWorld, household: str, change: int) -> None:
    members = books_of(world).members
    if count := members.pop(household, 0) + change:
        members[household] = count


def removed(person: Person) -> None:
    """What they still own goes to their household, or else leaves the economy, as debts do."""
    world, pocket, cents = person.world, pocket_of(person), accounts.wallet(person)
    heir = OUTSIDE if pocket is None else pocket.household or OUTSIDE
    goods = _counts(person.inventory)
    _count_member(world, pocket, -1)
    person.inventory.clear()
    accounts.add_to_wallet(person, -cents)
    if heir != OUTSIDE:
        person.profile[LAST_HOUSEHOLD] = heir
    accounts.deliver(world, heir, 0, goods, "estate")
    _bequeath(world, person.id, cents, [heir])


def settle_estate(world: RegionWorld, id: str, cents: int, _goods: object, household: str) -> None:
    """Passes on a payment that reached someone gone. It runs in "world".

    A module names the heirs with a hook `heirs(world, id)`.
    """
    named = {
        heir
        for module in world.rules.modules
        if hasattr(module, "heirs")
        for heir in module.heirs(world, id)
    }
    heirs = [heir for heir in sorted(named) if (card := world.card(heir)) and card.status != GONE]
    _bequeath(world, id, cents, heirs or [household])


def _bequeath(world: RegionWorld, id: str, cents: int, heirs: list[str]) -> None:
    if cents <= 0:
        count_outside(world, MONEY, -cents)
        return
    share, spare = divmod(cents, len(heirs))
    for index, heir in enumerate(heirs):
        if amount := share + (index < spare):
            accounts.credit(world, heir, amount, "estate")
            accounts.record(world, id, heir, amount, "estate")
