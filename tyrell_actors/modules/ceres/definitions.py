"""Goods, and the fields that Ceres adds to places, actions and people."""

from typing import Annotated

import attrs

from tyrell_actors.definitions.schema import Accept, Between, refer
from tyrell_actors.definitions.types import Considerations, Id, NeedId, Subject

MOST = 1_000_000_000

Money = Annotated[float, Between(0, MOST)]
Quantity = Annotated[float, Between(0, MOST)]
Days = Annotated[int, Between(1, 1_000_000)]
Hours = Annotated[float, Between(0.01, 1_000_000)]


def _counts(value: object) -> object:
    return {value: 1} if isinstance(value, str) else value


def _store(name: str) -> str:
    if name != "here":
        refer("place", name)
    return name


Goods = Annotated[dict[Id, Quantity], Accept(_counts)]
"""How many of each item. An item's name alone means one of it."""


@attrs.frozen(kw_only=True)
class GoodDef:
    """Something that can be owned. An item that is not declared works too."""

    id: Id
    price: Money = 0.0
    """What the term `price:<good>` reads. What people pay is an action's `price`."""
    satisfies: dict[NeedId, float] = attrs.Factory(dict)
    """How far each need drops for each one used."""
    kind: Id | None = None
    label: str | None = None


@attrs.frozen(kw_only=True)
class PlaceFields:
    owner: Subject = "world"
    """Who takes its prices and pays its wages: a person, a group or any other id."""
    stock: Goods | None = None
    """The opening amounts, which are also the caps on restocking."""
    restock: dict[Id, tuple[Quantity, Hours]] | None = None
    """For an item: (how many arrive, every how many hours)."""


@attrs.frozen(kw_only=True)
class ActionFields:
    price: Money = 0.0
    """Paid to the place's owner at the start."""
    buys: Goods = attrs.Factory(dict)
    """Moved from the place's stock to the doer at the start."""
    uses: Goods = attrs.Factory(dict)
    """Used up at the start."""
    gives: Goods = attrs.Factory(dict)
    """Gained at an uninterrupted end."""
    wage: Money | None = None
    """What the place's owner pays for an hour of it. For a job's action, default: the job's."""
    store: Annotated[Id, _store] | None = None
    """The place, or "here", whose stock `uses` and `makes` touch."""
    makes: Goods = attrs.Factory(dict)
    """Added to the stock at the end, in proportion to how much was done."""
    yields: Considerations = ()
    """Factors on what it makes."""


@attrs.frozen
class Rent:
    amount: Money
    every_days: Days = 7
    to: Subject = "world"


@attrs.frozen
class Income:
    amount: Money
    every_days: Days = 7
    origin: Subject = "world"


@attrs.frozen(kw_only=True)
class PersonFields:
    rent: Rent | None = None
    income: Income | None = None
