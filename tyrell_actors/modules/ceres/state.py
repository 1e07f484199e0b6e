# Compiled by mypyc.
"""What Ceres keeps about a person and about a region."""

from __future__ import annotations

from sys import intern
from typing import TYPE_CHECKING, Any, Final, cast, final

from mypy_extensions import i64

from tyrell_actors.core.item import Item
from tyrell_actors.core.parts import PartKey
from tyrell_actors.core.person import NOT_WEIGHING, Person

if TYPE_CHECKING:
    from tyrell_actors.core.region import RegionWorld

NAME: Final = "ceres"
_PART: Final = PartKey(NAME)
OUTSIDE: Final = "world"
"""The account where money appears and vanishes."""
MONEY: Final = ""
"""Money's key among the outside counters, where every other key is an item."""
LEDGER_SIZE: Final = 200

Store = dict[str, float]
"""Goods in whole units: an inventory, a pantry or a stock. It holds no zero counts."""


@final
class Due:
    """A rent or an income."""

    def __init__(self, cents: int, days: int, party: str, due_ms: int) -> None:
        self.cents = cents
        self.days = days
        self.party = party
        self.due_ms = due_ms

    def row(self) -> list[Any]:
        return [self.cents, self.days, self.party, self.due_ms]


@final
class Pocket(Item):
    """A person's part. Their wallet and own goods are in `vars` and `inventory`."""

    def __init__(self) -> None:
        self.household = ""
        """The household whose purse they share, or ""."""
        self.region = ""
        """The region of that purse, once it is known."""
        self.unpaid = False
        """Whether they could not pay for the action in hand, as when following someone."""
        self.at_hand = 0
        """Derived: their funds here, as `funds_for` counted them in the ballot `counted_in`."""
        self.counted_in: i64 = NOT_WEIGHING
        self.noted_cents = 0
        """Outside that region: the purse's balance when they last heard."""
        self.noted_pantry: Store = {}
        self.shopping: Store = {}
        """What they have bought outside that region, to go in the pantry."""
        self.next_top_up_ms: i64 = 0
        self.rent: Due | None = None
        self.income: Due | None = None

    def warm(self) -> i64:
        return self.counted_in


def pocket_of(person: Person) -> Pocket | None:
    return cast("Pocket | None", _PART.get(person))


def own_pocket(person: Person) -> Pocket:
    pocket = pocket_of(person)
    if pocket is None:
        pocket = Pocket()
        _PART.put(person, pocket)
    return pocket


def pack(pocket: Pocket) -> list[Any]:
    return [
        pocket.household,
        pocket.region,
        pocket.noted_cents,
        pocket.noted_pantry,
        pocket.shopping,
        pocket.next_top_up_ms,
        None if pocket.rent is None else pocket.rent.row(),
        None if pocket.income is None else pocket.income.row(),
        pocket.unpaid,
    ]


def unpack(row: list[Any]) -> Pocket:
    pocket = Pocket()
    pocket.household, pocket.region, pocket.noted_cents = intern(row[0]), intern(row[1]), row[2]
    pocket.noted_pantry, pocket.shopping, pocket.next_top_up_ms = row[3], row[4], row[5]
    pocket.rent = None if row[6] is None else Due(*row[6])
    pocket.income = None if row[7] is None else Due(*row[7])
    pocket.unpaid = row[8]
    return pocket


def fresh_books(now_ms: int) -> dict[str, Any]:
    names = ("purses", "pantries", "members", "created", "destroyed")
    tables: dict[str, Any] = {name: {} for name in names}
    return {"opened": now_ms, "ledger": [], **tables}


@final
class Books:
    """A typed view of a region's part."""

    def __init__(self, world: RegionWorld) -> None:
        part: dict[str, Any] = world.parts[NAME]
        self.opened_ms: i64 = part["opened"]
        self.purses: dict[str, int] = part["purses"]
        self.pantries: dict[str, Store] = part["pantries"]
        self.members: dict[str, int] = part["members"]
        """How many share each household's purse."""
        self.created: dict[str, int] = part["created"]
        self.destroyed: dict[str, int] = part["destroyed"]
        self.ledger: list[Any] = part["ledger"]


def books_of(world: RegionWorld) -> Books:
    return world.cached(Books)


def count_outside(world: RegionWorld, key: str, gain: int) -> None:
    """Notes that the economy gained this much money or of an item, or lost it."""
    if gain != 0:
        books = books_of(world)
        counters = books.created if gain > 0 else books.destroyed
        counters[key] = counters.get(key, 0) + abs(gain)
