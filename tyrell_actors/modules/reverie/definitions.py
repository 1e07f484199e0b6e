"""Feelings, breaks and kinds of memory, and Reverie's fields on actions and deeds."""

from collections.abc import Sequence
from typing import Annotated, Literal

import attrs

from tyrell_actors.definitions.schema import Known
from tyrell_actors.definitions.types import (
    ONE_OR_MANY,
    ActionId,
    Amount,
    AtLeastOne,
    Considerations,
    Id,
    Ids,
    Minutes,
    PlaceSpecs,
    Share,
    Signed,
)
from tyrell_actors.modules.reverie.settings import Importance

FeelingId = Annotated[str, Known("feeling")]
Source = Literal["saw", "told", "assumed", "knew"]


@attrs.frozen(kw_only=True)
class FeelingDef:
    """Something that lifts or sinks the mood for a while."""

    id: Id
    weight: Signed
    minutes: Minutes
    label: str | None = None
    """Default: the id."""
    tell: Ids = ()
    """Its words in a story, after the person's name; or several, of which one is drawn."""
    stack: AtLeastOne = 1
    """How many can be held at once. One more refreshes the oldest."""
    stack_mul: Share | None = None
    """What each further stack weighs, as a share of the one before. Default: `stack_mul`."""
    emotion: Id | None = None
    """The emotion it feeds."""
    stress: float | None = None
    """Added each time it is felt. Default: `feeling_stress` of a negative weight."""
    boost: dict[Id, Amount] = attrs.Factory(dict)
    """While it is felt, a factor for the actions with each tag."""


@attrs.frozen(kw_only=True)
class BreakDef:
    """What someone may do when their mood is low enough."""

    id: Id
    level: Literal["minor", "major", "extreme"]
    do: ActionId
    """An action or a task."""
    at: PlaceSpecs = ()
    """Default: the action's own places."""
    weight: Considerations = ()
    """How likely it is for a person, against the others of its level."""
    after: FeelingId | None = "catharsis"
    """The feeling once it is over."""
    label: str | None = None
    """Default: the id."""
    tell: Ids = ()
    """Its words in a story, after the person's name; or several, of which one is drawn."""


@attrs.frozen(kw_only=True)
class MemoryKindDef:
    """What memories of one kind have in common. A kind need not be declared to be used."""

    id: Id
    importance: Importance | None = None
    """Default: `memory_importance`."""
    shifts: dict[Id, Signed] = attrs.Factory(dict)
    """How traits change when one becomes a core memory."""
    label: str | None = None


@attrs.frozen(kw_only=True)
class ActionFields:
    feels: Annotated[Sequence[FeelingId], ONE_OR_MANY] = ()
    """Felt at an uninterrupted end."""
    against: Ids = ()
    """The values that it offends."""


@attrs.frozen(kw_only=True)
class DeedFields:
    feeling: FeelingId | None = None
    """Felt by the receiver."""
    witness_feeling: FeelingId | None = None
    """Felt by the onlookers."""
    memory: Importance | None = None
    """The importance of the receiver's memory of it."""


def _built_in(
    id: str, label: str, weight: float, hours: float, stack: int, emotion: str, tell: str
) -> FeelingDef:
    minutes = hours * 60.0
    return FeelingDef(
        id=id,
        label=label,
        weight=weight,
        minutes=minutes,
        stack=stack,
        emotion=emotion,
        tell=(tell,),
    )


BUILT_IN_FEELINGS = (
    _built_in(
        "catharsis", "Got it out of my system", 0.25, 48, 1, "relieved", "felt the better for it"
    ),
    _built_in(
        "conscience", "A guilty conscience", -0.1, 24, 3, "guilty", "had a guilty conscience"
    ),
    _built_in("witnessed", "Saw something bad", -0.06, 12, 2, "tense", "was shaken"),
    _built_in("frustrated", "Nothing went right", -0.06, 6, 3, "angry", "was frustrated"),
    _built_in("grief", "Grieving", -0.3, 168, 1, "sad", "grieved"),
    _built_in("scared", "Frightened", -0.15, 24, 2, "scared", "was frightened"),
    _built_in("helped", "Someone helped me", 0.1, 24, 3, "happy", "was glad of the help"),
    _built_in("wronged", "Someone did me wrong", -0.12, 48, 3, "angry", "felt wronged"),
)
