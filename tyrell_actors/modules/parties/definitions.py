"""Roads, foes, quests and items, and the fields that parties add to places."""

from collections.abc import Sequence
from typing import Annotated

import attrs

from tyrell_actors.definitions.schema import Between, Known, refer
from tyrell_actors.definitions.types import (
    ONE_OR_MANY,
    ActionId,
    Amount,
    AtLeastOne,
    Conditions,
    Hour,
    Id,
    PlaceId,
    Positive,
    Share,
    Subject,
)
from tyrell_actors.modules.ceres.definitions import Goods, Money

NATURE = "nature"


def _side(name: str) -> str:
    if name != NATURE:
        refer("group", name)
    return name


Side = Annotated[Id, _side]
"""A Fellowship group, or "nature"."""
FoeId = Annotated[str, Known("foe")]
QuestId = Annotated[str, Known("quest")]
Headcount = Annotated[int, Between(1, 64)]


@attrs.frozen(kw_only=True)
class RoadDef:
    """The dangers of the link between two places, in both directions."""

    a: PlaceId
    b: PlaceId
    encounters: dict[Side, Amount]
    """For each side: how many are met in an hour on the road."""


@attrs.frozen(kw_only=True)
class FoeDef:
    """Fighters who exist only for a battle: wolves, brigands, a patrol."""

    id: Id
    label: str | None = None
    """In the plural, as a story tells it. Default: the id."""
    side: Side | None = NATURE
    """Whose encounters they appear in; None for only a quest's or the game's."""
    fewest: Headcount = 2
    most: Headcount = 4
    might: Amount = 1.0
    """Multiplies their blows. An average person's is 1."""
    toughness: Positive = 1.0
    """Divides the blows that they take."""
    courage: Share = 0.5
    temper: Share = 0.5
    money: Money = 0.0
    """What beating them yields."""
    loot: Goods = attrs.Factory(dict)


@attrs.frozen(kw_only=True)
class QuestDef:
    """Work for a party: go somewhere, fight or do something there, and come back."""

    id: Id
    at: PlaceId
    """Where the party forms and is paid."""
    to: PlaceId
    label: str | None = None
    """As it follows "set out to": "clear the old mine"."""
    foe: FoeId | None = None
    do: ActionId | None = None
    """An action or a task for the party there, after any fight."""
    supplies: Goods = attrs.Factory(dict)
    """What each member buys first."""
    reward: Money = 0.0
    patron: Subject = "world"
    """Who pays the reward."""
    who: Conditions = ()
    """What a recruit must meet."""
    fewest: Headcount = 2
    most: Headcount = 4
    every_days: AtLeastOne | None = None
    """How often a party forms for it unprompted; None for never."""
    first_day: Annotated[int, Between(0)] = 0
    hour: Annotated[int, Between(0, 23)] = 8


@attrs.frozen(kw_only=True)
class ItemDef:
    """What one of an item weighs. A spell may weigh 0, and still counts as an item."""

    id: Id
    weight: Amount


@attrs.frozen(kw_only=True)
class PlaceFields:
    held_by: Side | None = None
    """The side that holds it at the start."""
    guard: Share = 0.0
    """How well its holder guards it and the roads that lead to it."""
    guard_changes: Annotated[Sequence[Hour], ONE_OR_MANY] = (6.0, 18.0)
    """The hours at which the guard changes."""
