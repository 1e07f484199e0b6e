"""Traits, attributes and things, Temperament's fields on needs and actions, and its settings."""

from collections.abc import Mapping
from typing import Annotated

import attrs

from tyrell_actors.core.syntax import split_term
from tyrell_actors.definitions.config import knob
from tyrell_actors.definitions.schema import Accept, Between, Known, Parse, expected, hook_for
from tyrell_actors.definitions.types import (
    ActionId,
    Amount,
    Consideration,
    Considerations,
    Count,
    Id,
    NeedId,
    Share,
)

NAME = "temperament"
TRAIT = "trait"
ATTRIBUTE = "attribute"
THING = "thing"

Weight = Annotated[float, Between(-1e6, 1e6)]
TraitId = Annotated[str, Known(TRAIT)]

_OF_THE_PERSON = ("trait", ATTRIBUTE, "var", "value")
"""What an equilibrium may read. The mood, for one, reads the equilibrium."""


def _equilibrium(value: object) -> object:
    if not isinstance(value, (Mapping, Consideration)):
        return hook_for(Share)(value, None)
    scale: Consideration = hook_for(Consideration)(value, None)
    if not isinstance(scale.input, str) or split_term(scale.input)[0] not in _OF_THE_PERSON:
        raise expected(f"read from one of {', '.join(_OF_THE_PERSON)}", scale.input).under("input")
    hook_for(tuple[Share, Share])(scale.out, None)
    return scale


@attrs.frozen(kw_only=True)
class DriveFields:
    """Any of these makes a need a drive."""

    equilibrium: Annotated[float | Consideration, Parse(_equilibrium)] = 0.0
    """The level that someone likes: a number, or a consideration such as one of a trait."""
    rising: Considerations = ()
    """Their product multiplies the rate while the level rises."""
    falling: Considerations = ()
    """Their product multiplies the rate while it falls."""
    walking: Weight = 1.0
    """Multiplies `rise` on a walk, as an action's `rates` does during it."""
    waiting: Weight = 1.0
    """Multiplies `rise` while they have nothing to do."""


@attrs.frozen(kw_only=True)
class ActionFields:
    shapes: dict[TraitId, Weight] = attrs.Factory(dict)
    """The practice that an hour of it gives each trait; negative to wear one down."""


@attrs.frozen(kw_only=True)
class TraitDef:
    """A trait that practice changes. Any other needs no declaring."""

    id: Id
    malleability: Amount
    """The share of its gap to 1 that a unit of practice closes."""
    exertion: dict[NeedId, Weight] = attrs.Factory(dict)
    """The practice in running each need up by 1, in an action whose `rates` hasten it."""
    label: str | None = None


def _table_of(names: object, each: object) -> object:
    """Lets a table be given as a list of its keys."""
    if isinstance(names, (list, tuple)) and all(isinstance(name, str) for name in names):
        return dict.fromkeys(names, each)
    return names


def _evenly(value: object) -> object:
    return _table_of(value, 1.0)


@attrs.frozen(kw_only=True)
class AttributeDef:
    """A figure to show a player: a weighted sum of traits."""

    id: Id
    traits: Annotated[dict[Id, Weight], Accept(_evenly)]
    """A list gives each a weight of 1."""
    label: str | None = None


def _unpromised(value: object) -> object:
    return _table_of([value] if isinstance(value, str) else value, {})


@attrs.frozen(kw_only=True)
class ThingDef:
    """An item of this id, or a place or a creature with it as a tag."""

    id: Id
    offers: Annotated[dict[ActionId, dict[NeedId, Weight]], Accept(_unpromised)]
    """Actions or tasks, each with the drop it promises in any need, in place of the real one."""


@attrs.frozen(kw_only=True)
class TemperamentSettings:
    malleability: Amount = knob()
    """Multiplies how far practice moves a trait."""
    overshoot: Amount = 1.0
    """How much being carried away from an equilibrium counts against an action."""
    notices: Count = 16
    """How many of those in the same place someone looks over, for creatures that advertise."""
    notable: Annotated[float, Between(0.001, 1)] = 0.1
    """A trait is logged when practice has moved it this far since it last was."""
