"""Storylets, decks and Gaff's settings. Times are game minutes."""

import math
from typing import Annotated, Final, Literal, get_args

import attrs

from tyrell_actors.definitions.config import knob
from tyrell_actors.definitions.schema import Known, Parse, Wrong, expected, hook_for, show
from tyrell_actors.definitions.types import (
    ONE_OR_MANY,
    Amount,
    Conditions,
    Effects,
    Function,
    Id,
    Minutes,
    PlaceId,
    Share,
)

NAME: Final = "gaff"
WHOLE_WORLD = "world"
"""The subject of a storylet that names none."""

BUILT_IN_METRICS = ("people", "mood", "heat")
"""They are in the table "metric", with no function, so that a condition may name them."""

Phase = Literal["build", "peak", "fade", "relax"]
PHASES = get_args(Phase)
StoryletId = Annotated[str, Known("storylet")]
DeckId = Annotated[str, Known("deck")]


def _minutes_or_never(value: object) -> float:
    # JSON has no infinity.
    return math.inf if value in (math.inf, "never") else float(hook_for(Amount)(value, None))


def _distinct(cards: tuple[str, ...]) -> tuple[str, ...]:
    if not cards:
        raise expected("at least one storylet", [])
    if len(set(cards)) < len(cards):
        twice = next(card for card in cards if cards.count(card) > 1)
        raise Wrong(f"lists {show(twice)} twice.")
    return cards


@attrs.frozen(kw_only=True)
class StoryletDef:
    """Something that can happen."""

    id: Id
    mtb: Annotated[float, Parse(_minutes_or_never)]
    """Mean eligible minutes between firings; `math.inf` or "never" for cards and forced ones."""
    fire: Function | None = None
    """`fire(world, ctx)`, run in the place's region. `ctx` has `id`, `subject` and `place`."""
    then: Effects = ()
    """Effects about the place, with no person."""
    on_present: Effects = ()
    """Effects on each person at the place."""
    label: str | None = None
    when: Conditions = ()
    """Conditions with no person. A function is given the world."""
    cooldown: Minutes = 0.0
    subject: Id = WHOLE_WORLD
    """Whose intensity it reads and raises."""
    phase: Annotated[tuple[Phase, ...], ONE_OR_MANY] = ()
    """The subject's phases in which it is eligible. Default: any."""
    bump: float | None = None
    """The intensity that firing adds. Default: the setting `bump`."""
    deck: DeckId | None = None
    """When it comes up, a card from this deck fires in its stead."""
    place: PlaceId | None = None
    """Where it happens, unless `trigger` says otherwise."""
    unseen: Id | None = None
    """A tag: with no place given, it happens at an empty place that carries it."""

    def __attrs_post_init__(self) -> None:
        if not (self.fire or self.then or self.on_present or self.deck):
            raise Wrong("does nothing: give it fire, then, on_present or deck.")
        if self.place is not None and self.unseen is not None:
            raise Wrong("has both place and unseen: give one.")


@attrs.frozen(kw_only=True)
class DeckDef:
    """Storylets that are dealt in shuffled order, each once before any comes again."""

    id: Id
    cards: Annotated[tuple[StoryletId, ...], _distinct]


@attrs.frozen(kw_only=True)
class GaffConfig:
    events: Amount = knob(personal=False)
    """Multiplies how often storylets come up. With 0, only `trigger` fires them."""
    intensity: Amount = knob(personal=False)
    """Multiplies the intensity that a firing adds."""

    peak_at: Share = 0.7
    """The intensity at which `build` turns to `peak`."""
    peak_minutes: Minutes = 240.0
    """How long `peak` lasts."""
    relax_at: Share = 0.4
    """The share of `peak_at` below which `fade` turns to `relax`."""
    relax_minutes: Minutes = 720.0
    """How long `relax` lasts."""
    decay: Share = 0.04
    """The intensity lost each hour."""
    bump: float = 0.2
    """A storylet's default `bump`."""
