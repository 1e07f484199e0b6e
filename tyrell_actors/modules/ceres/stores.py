# Compiled by mypyc.
"""Goods that people own and pantries hold. Counts are thousandths."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from tyrell_actors.core.person import GONE, Person
from tyrell_actors.core.prepared import Prepared
from tyrell_actors.modules.ceres.amounts import LIMIT, from_thousandths, to_thousandths
from tyrell_actors.modules.ceres.state import Store, books_of, count_outside, pocket_of

if TYPE_CHECKING:
    from tyrell_actors.core.region import RegionWorld


def count_in(store: Store | None, item: str) -> int:
    return 0 if store is None else to_thousandths(store.get(item))


def set_count(store: Store, item: str, count: int) -> None:
    if count > 0:
        store[item] = from_thousandths(count)
    elif item in store:
        del store[item]


def put(world: RegionWorld, store: Store, item: str, count: int) -> None:
    """Adds goods that came from somewhere. What no store could hold leaves the economy."""
    total = count_in(store, item) + count
    if total > LIMIT:
        count_outside(world, item, LIMIT - total)
    set_count(store, item, min(total, LIMIT))


def take_from(store: Store, item: str, count: int) -> int:
    """Takes up to `count`, and returns how much there was to take."""
    held = count_in(store, item)
    taken = min(held, count)
    set_count(store, item, held - taken)
    return taken


def put_in_pantry(world: RegionWorld, account: str, item: str, count: int) -> None:
    if count > 0:
        put(world, books_of(world).pantries.setdefault(account, {}), item, count)


def take_from_pantry(world: RegionWorld, account: str, item: str, count: int) -> int:
    pantries = books_of(world).pantries
    pantry = pantries.get(account)
    if pantry is None:
        return 0
    taken = take_from(pantry, item, count)
    if not pantry:
        del pantries[account]
    return taken


def known_pantry(person: Person) -> Store | None:
    """Their household's pantry, or outside its region their note of it. Only for reading."""
    pocket = pocket_of(person)
    if pocket is None or not pocket.household:
        return None
    if pocket.region != person.world.id:
        return pocket.noted_pantry
    return books_of(person.world).pantries.get(pocket.household)


@final
class Pantries(Prepared):
    def pantry(self, person: Person) -> Store | None:
        return known_pantry(person)


def count_held(person: Person, item: str) -> int:
    """What `has:` counts: their own goods, and those in each module's pantry."""
    count = count_in(person.inventory, item)
    for hook in person.world.rules.hooks.pantry:
        count += count_in(hook.pantry(person), item)
    return count


def goods_for(person: Person, item: str, region: str) -> int:
    """How much of an item they could use in a region, as far as they know."""
    own, pocket = count_in(person.inventory, item), pocket_of(person)
    if pocket is None or pocket.region != region:
        return own
    return own + count_in(known_pantry(person), item)


def bring_home(person: Person, item: str, count: int) -> None:
    """Gives someone what they have bought. It goes in their pantry, now or when they are back."""
    world, pocket = person.world, pocket_of(person)
    if pocket is not None and pocket.region == world.id:
        put_in_pantry(world, pocket.household, item, count)
        return
    put(world, person.inventory, item, count)
    if pocket is not None and pocket.household:
        set_count(pocket.shopping, item, min(count_in(pocket.shopping, item) + count, LIMIT))


def withdraw(person: Person, item: str, count: int) -> int:
    """Takes up to `count` from their own goods, then a pantry within reach; returns how much."""
    taken, pocket = take_from(person.inventory, item, count), pocket_of(person)
    if pocket is not None and pocket.shopping:
        take_from(pocket.shopping, item, taken)
    if taken < count and pocket is not None and pocket.region == person.world.id:
        taken += take_from_pantry(person.world, pocket.household, item, count - taken)
    return taken


def grant(person: Person, item: str, count: int) -> None:
    """Adds to someone's own goods from outside the economy. The gone can own nothing."""
    if person.status != GONE:
        count_outside(person.world, item, count)
        put(person.world, person.inventory, item, count)


def consume(person: Person, item: str, count: int) -> int:
    """Like `withdraw`, and the goods leave the economy."""
    taken = withdraw(person, item, count)
    count_outside(person.world, item, -taken)
    return taken
