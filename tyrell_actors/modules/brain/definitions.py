"""What a game declares: kinds of stimulus, and the field `brain` of people, places and actions."""

from typing import Annotated

import attrs

from tyrell_actors.definitions.schema import Accept, Between, Wrong
from tyrell_actors.definitions.types import Amount, Id, Share
from tyrell_actors.errors import suggest
from tyrell_actors.modules.brain.anatomy import PERSONALITY, Sense, Sort
from tyrell_actors.modules.brain.lazy import NEEDS_NUMPY, has_numpy

STIMULUS = "brain stimulus"

Liking = Annotated[float, Between(-1, 1)]


def in_range(
    given: dict[str, float], parts: dict[str, tuple[float, float, float]], unknown: str
) -> dict[str, float]:
    """Checks levels against a table of (usual, least, most). `unknown` begins that error."""
    for name, value in given.items():
        if name not in parts:
            raise Wrong(f"{unknown} {name!r}.{suggest(name, parts)}")
        try:
            Between(*parts[name][1:])(value)
        except Wrong as wrong:
            raise wrong.under(name) from None
    return given


def _personality(given: dict[str, float]) -> dict[str, float]:
    if not has_numpy():
        raise Wrong(NEEDS_NUMPY)
    return in_range(given, PERSONALITY, "has no")


def _flag_or_table(value: object) -> object:
    return {} if value is True else None if value is False else value


Personality = Annotated[dict[Id, float], _personality]


@attrs.frozen(kw_only=True)
class StimulusDef:
    """What a kind of `world.sense`, a deed or an ambience does to a brain at full strength."""

    id: Id
    sense: Sense = "vision"
    sort: Sort = "object"
    threat: Share = 0.0
    """Releases cortisol and norepinephrine."""
    pleasure: Liking = 0.0
    """Releases dopamine and endorphins, or when negative, cortisol."""
    pain: Share = 0.0
    affection: Share = 0.0
    """Releases oxytocin and serotonin."""
    familiar: bool = False
    """Whether it tells who the actor is, as a voice does: a friend's releases oxytocin."""
    label: str | None = None
    """What they call it, as in "the bell"."""


@attrs.frozen(kw_only=True)
class Surroundings:
    things: dict[Id, Sort] = attrs.Factory(dict)
    """What there is to see, by the name that people use for it."""
    ambience: dict[Id, Share] = attrs.Factory(dict)
    """The kinds of stimulus that never stop here, with their strengths."""
    temperature: Annotated[float, Between(-100, 100)] = 20.0
    formality: Share = 0.0
    """How much the place's manners hold people back."""


@attrs.frozen(kw_only=True)
class Exertion:
    portion: Annotated[Amount, Between(0, 10)] = 1.0
    """How many meals or drinks it amounts to."""
    taste: Liking = 0.4
    flavor: Id = "plain"
    effort: Share | None = None
    """By default it follows from the action's tag."""


@attrs.frozen(kw_only=True)
class PersonFields:
    brain: Annotated[Personality | None, Accept(_flag_or_table)] = None
    """True for a brain, or the parts of its personality that are not left to chance."""


@attrs.frozen(kw_only=True)
class PlaceFields:
    brain: Surroundings = Surroundings()


@attrs.frozen(kw_only=True)
class ActionFields:
    brain: Exertion = Exertion()
