"""Skills and wishes, and Growth's fields on actions and people."""

from collections.abc import Mapping, Sequence
from typing import Annotated

import attrs

from tyrell_actors.definitions.schema import Accept, Known, Parse, expected, refer
from tyrell_actors.definitions.types import (
    ONE_OR_MANY,
    Amount,
    Conditions,
    Consideration,
    Considerations,
    Effects,
    Id,
    Minutes,
    Positive,
)

WishId = Annotated[str, Known("wish")]


def _action_or_tag(name: str) -> str:
    if not name.startswith("tag:"):
        refer("action", name)
    return name


def _term_or_consideration(value: object) -> object:
    is_whole = value is None or isinstance(value, (Mapping, Consideration))
    return value if is_whole else {"input": value}


def _kind_of_pastime(value: object) -> object:
    if value is not None and not (isinstance(value, (bool, str)) and value != ""):
        raise expected("true or the name of a kind of pastime", value)
    return value or False


Actions = Annotated[Sequence[Annotated[Id, _action_or_tag]], ONE_OR_MANY]
"""Ids of actions, or "tag:<tag>" for all that have a tag."""


@attrs.frozen(kw_only=True)
class SkillDef:
    """How a skill is learnt and lost. One that is not declared has these defaults."""

    id: Id
    max: Positive = 1.0
    rate: Amount | None = None
    """What a beginner gains in an hour of practice. Default: `skill_rate`."""
    diminish: Amount = 1.0
    """The gain is in proportion to the share still to learn, to this power."""
    decay: Amount = 0.0
    """What is lost each idle day after `grace`."""
    grace: Amount | None = None
    """Idle days before any is lost. Default: `skill_grace`."""
    floor: Amount = 0.0
    """The level at which the loss stops."""
    label: str | None = None


@attrs.frozen(kw_only=True)
class WishDef:
    """Something that a person may come to want."""

    id: Id
    weight: Amount = 1.0
    """Its share in the draw. With 0 it is only ever given, or held as a dream."""
    considerations: Considerations = ()
    """Multiply that share for each person."""
    when: Conditions = ()
    """Who can draw it."""
    toward: Actions = ()
    """The actions that it pulls toward."""
    pull: Amount | None = None
    """Their factor. Default: `wish_pull`."""
    by: Actions = ()
    """Finishing one of these grants it."""
    granted_when: Conditions = ()
    """It is granted when these all hold."""
    progress: Annotated[Consideration | None, Accept(_term_or_consideration)] = None
    """A term or a consideration. It is granted when this reaches 1."""
    minutes: Minutes | None = None
    """How long until it fades. Default: `wish_minutes`."""
    then: Effects = ()
    """What its being granted changes."""
    on_fade: Effects = ()
    """What its fading changes."""
    label: str | None = None
    """Default: the id."""


@attrs.frozen(kw_only=True)
class ActionFields:
    trains: dict[Id, Amount] = attrs.Factory(dict)
    """Hours of practice in each skill for an hour of it."""
    palls: Annotated[str | bool, Parse(_kind_of_pastime)] = False
    """The kind of pastime that people tire of by doing it; True for a kind of its own."""


@attrs.frozen(kw_only=True)
class PersonFields:
    skills: dict[Id, Amount] = attrs.Factory(dict)
    """Opening levels."""
    talents: dict[Id, Amount] = attrs.Factory(dict)
    """Multiplies how fast each skill is learnt."""
    dream: WishId | None = None
    """A wish that they hold beside the others, and which never fades."""
