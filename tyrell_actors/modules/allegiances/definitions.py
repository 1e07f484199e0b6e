"""Allegiances, and the field that makes a place a market."""

from typing import Annotated, Literal

import attrs

from tyrell_actors.definitions.schema import Between, Known
from tyrell_actors.definitions.types import Conditions, Id, PersonId, PlaceId
from tyrell_actors.modules.allegiances.settings import Factor, Regard
from tyrell_actors.modules.ceres.definitions import MOST, Goods, Money

NAME = "allegiances"
KIND = "allegiance"
"""Both the kind of definition, and the kind of the Fellowship group that holds its members."""

AllegianceId = Annotated[str, Known(KIND)]
Government = Literal["monarchy", "council", "republic"]


@attrs.frozen(kw_only=True)
class AllegianceDef:
    """A faction. Its members are those in the group of its id, and its land is `held_by` it."""

    id: Id
    seat: PlaceId
    """Where its council sits and its parties form."""
    label: str | None = None
    government: Government | None = None
    """Who votes: the ruler, the governors or everyone. Default: by its culture."""
    ruler: PersonId | None = None
    """Default: the member most fit to lead."""
    needs: dict[Id, Factor] = attrs.Factory(dict)
    """The goods used for each member each day."""
    treasury: Money = 0.0
    stores: Goods = attrs.Factory(dict)
    tax: Factor = 0.0
    """What each member brings the treasury each day, from outside the economy."""
    regard: dict[AllegianceId, Regard] = attrs.Factory(dict)
    """For each other allegiance; by default 0."""
    crew: Conditions = ()
    """What its traders, scouts and warriors must meet, unless nobody at the seat does."""
    splinter: str | None = None
    """The name of those who break away from it. Default: "Free" and its own."""

    @property
    def splinter_id(self) -> str:
        return f"{self.id}_free"


@attrs.frozen(kw_only=True)
class PlaceFields:
    sells: dict[Id, Annotated[float, Between(0.01, MOST)]] = attrs.Factory(dict)
    """The price of each good that allegiances can buy from its stock."""
