# Compiled by mypyc.
"""The stock of places. Counts are thousandths.

Restocking is worked out on reading, from when the stock was last stored, so it needs no events.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, final

from mypy_extensions import i64

from tyrell_actors.core.places import Place
from tyrell_actors.modules.ceres.amounts import to_thousandths
from tyrell_actors.modules.ceres.state import NAME, OUTSIDE, Store, books_of, count_outside
from tyrell_actors.modules.ceres.stores import count_in, put, set_count, take_from
from tyrell_regions.time import to_ms

if TYPE_CHECKING:
    from tyrell_actors.core.region import RegionWorld
    from tyrell_actors.core.rules import Rules

SHELVE: Final = "ceres.shelve"


@final
class Supply:
    def __init__(self, count: int, every_ms: i64, cap: int) -> None:
        self.count = count
        self.every_ms = every_ms
        self.cap = cap

    def refilled(self, held: int, since_ms: i64, now_ms: i64) -> int:
        rounds = now_ms // self.every_ms - since_ms // self.every_ms
        return max(held, min(self.cap, held + self.count * int(rounds)))


@final
class Shop:
    """What a place declares."""

    def __init__(self, fields: Any) -> None:
        stock = None if fields is None else fields.stock
        restock = None if fields is None else fields.restock
        opening = {item: to_thousandths(count) for item, count in (stock or {}).items()}
        supplies: dict[str, Supply] = {}
        for item, (units, hours) in (restock or {}).items():
            count = to_thousandths(units)
            supplies[item] = Supply(count, to_ms(hours * 60.0), opening.get(item, count))
        self.owner: str = OUTSIDE if fields is None else fields.owner
        self.unlimited: bool = stock is None and restock is None
        """Whether what is bought here comes from outside the economy."""
        self.opening = opening
        self.supplies = supplies


_UNDECLARED: Final = Shop(None)


@final
class Shops:
    """By the id of the place, as each is first asked for."""

    def __init__(self, rules: Rules) -> None:
        self.known: dict[str, Shop] = {}


def shop_at(rules: Rules, place: Place) -> Shop:
    shops = rules.derived(Shops).known
    shop = shops.get(place.id)
    if shop is None:
        fields = place.extra(NAME)
        shop = shops[place.id] = _UNDECLARED if fields is None else Shop(fields)
    return shop


def stock_of(world: RegionWorld, place: Place, item: str) -> int:
    """The stock of an item now; for a place in another region, the opening stock."""
    shop = shop_at(world.rules, place)
    if place.region != world.id:
        return shop.opening.get(item, 0)
    shelves: list[Any] | None = world.site(place).parts.get(NAME)
    held = shop.opening.get(item, 0) if shelves is None else count_in(shelves[1], item)
    supply = shop.supplies.get(item)
    if supply is None:
        return held
    since: i64 = books_of(world).opened_ms if shelves is None else shelves[0]
    return supply.refilled(held, since, world.now_ms)


def stored_stock(world: RegionWorld, place: Place) -> Store:
    """The stock as last stored. Only for reading."""
    shelves: list[Any] | None = world.site(place).parts.get(NAME)
    return {} if shelves is None else shelves[1]


def unbooked(world: RegionWorld, place: Place) -> dict[str, int]:
    """The opening stock and the restocks that no outside counter has counted yet."""
    shop, stored = shop_at(world.rules, place), stored_stock(world, place)
    is_open = NAME in world.site(place).parts
    gains: dict[str, int] = {}
    for item in shop.supplies if is_open else [*shop.opening, *shop.supplies]:
        gains[item] = stock_of(world, place, item) - count_in(stored, item)
    return gains


def _up_to_date(world: RegionWorld, place: Place) -> Store:
    stock = stored_stock(world, place)
    for item, gain in unbooked(world, place).items():
        if gain > 0:
            count_outside(world, item, gain)
            set_count(stock, item, count_in(stock, item) + gain)
    world.site(place).parts[NAME] = [world.now_ms, stock]
    return stock


def take_stock(world: RegionWorld, place: Place, item: str, count: int) -> int:
    """Takes up to `count` from one of this region's places, and returns how much there was."""
    return take_from(_up_to_date(world, place), item, count)


def add_stock(world: RegionWorld, place: Place, item: str, count: int) -> None:
    """Shelves goods that were taken from somewhere, at a place in any region."""
    if count <= 0:
        return
    if not place.declared or not place.id:
        count_outside(world, item, -count)
    elif place.region == world.id:
        put(world, _up_to_date(world, place), item, count)
    else:
        world.send_to_region(place.region, SHELVE, place.id, 0, {item: count})


def shelve(world: RegionWorld, place: str, _cents: int, goods: dict[str, int]) -> None:
    for item in sorted(goods):
        add_stock(world, world.rules.atlas.place(place), item, goods[item])


def write_off(world: RegionWorld, place: Place) -> None:
    """The stock of a place that is no longer declared leaves the economy."""
    stock = stored_stock(world, place)
    for item in sorted(stock):
        count_outside(world, item, -count_in(stock, item))
