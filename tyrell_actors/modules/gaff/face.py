"""`world.gaff`: its declarations, inputs and queries."""

from collections.abc import Sequence
from typing import Any

from tyrell_actors.api.catalog import read_field
from tyrell_actors.api.commands import Face, command, query
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.core.streams import key_of
from tyrell_actors.definitions.schema import show
from tyrell_actors.definitions.types import Callback, Function, Id, PlaceId
from tyrell_actors.errors import DefinitionError, InputError
from tyrell_actors.modules.gaff import director, metrics
from tyrell_actors.modules.gaff import intensity as tension
from tyrell_actors.modules.gaff.definitions import (
    BUILT_IN_METRICS,
    NAME,
    WHOLE_WORLD,
    DeckDef,
    DeckId,
    StoryletDef,
    StoryletId,
)
from tyrell_actors.modules.gaff.firing import empty_places
from tyrell_actors.modules.gaff.state import peek
from tyrell_actors.modules.gaff.views import Fired
from tyrell_mailbox.envelope import ROOT_REGION
from tyrell_regions.time import to_minutes


def trigger(world: RegionWorld, id: StoryletId, place: PlaceId | None = None) -> None:
    """Fires a storylet itself, whether or not it is eligible, and without dealing its deck."""
    director.launch(world, world.rules.table("storylet")[id], place)


def bump(world: RegionWorld, subject: Id, by: float) -> None:
    """Adds to a subject's intensity, which stays from 0 to 1. Its phase waits for the hour."""
    tension.bump(world, subject, by)


def draw(world: RegionWorld, deck: DeckId) -> str:
    """Deals a card without firing it."""
    return director.deal(world, deck)


def intensity(world: RegionWorld, subject: Id = WHOLE_WORLD) -> float:
    """A subject's intensity, from 0 to 1."""
    return tension.intensity_of(world, subject)


def phase(world: RegionWorld, subject: Id = WHOLE_WORLD) -> str:
    """A subject's phase: "build", "peak", "fade" or "relax"."""
    return tension.phase_of(world, subject)


def metric(world: RegionWorld, name: Id) -> float:
    """The value of "people", "mood", "heat.<actor>" or one of the game's metrics."""
    return metrics.metric_of(world, name)


def _require_director(world: RegionWorld, call: str) -> None:
    if world.id != ROOT_REGION:
        raise InputError(f"gaff.{call}: only region {ROOT_REGION!r} knows, not {world.id!r}.")


def eligible(world: RegionWorld, id: StoryletId) -> bool:
    """Whether a storylet's cooldown, phase and conditions would let it come up now."""
    _require_director(world, "eligible")
    return director.is_eligible(world, world.rules.table("storylet")[id])


def history(world: RegionWorld) -> list[Fired]:
    """The last 100 firings, oldest first."""
    _require_director(world, "history")
    return [Fired(to_minutes(time), id, place) for time, id, place in peek(world, "history")]


def unseen_place(world: RegionWorld, tag: Id) -> str | None:
    """An empty place with a tag, outside the focused regions, to give to `trigger`; or None."""
    # Focus is not state, so the simulation's own calls must not see it.
    in_view = world.commons.asking and world.id in world.rules.audience.focus
    places = [] if in_view else empty_places(world, tag)
    return world.keyed_stream("unseen", world.id, world.now_ms).choice(places) if places else None


def _one_of(answers: list[str | None]) -> str | None:
    found = [place for place in answers if place is not None]
    return found[key_of(*found) % len(found)] if found else None


class GaffFace(Face):
    """The director: storylets, decks and the intensity that paces them."""

    namespace = NAME

    trigger = command(trigger)
    bump = command(bump)
    draw = command(draw)

    intensity = query(intensity)
    phase = query(phase)
    metric = query(metric)
    eligible = query(eligible)
    history = query(history)
    unseen_place = query(unseen_place, merge=_one_of)

    def storylet(self, id: str, **fields: Any) -> None:
        """Declares a storylet, with the fields of `StoryletDef`."""
        self._engine.catalog.define("storylet", StoryletDef, {"id": id, **fields})

    def deck(self, id: str, cards: Sequence[str]) -> None:
        """Declares a deck of distinct storylets."""
        self._engine.catalog.define("deck", DeckDef, {"id": id, "cards": cards})

    def define_metric(self, name: str, fn: Callback) -> None:
        """Adds a metric, `fn(world) -> float`. It runs in whichever region reads it."""
        label = f"metric {show(name)}"
        read_field(label, "name", Id, name)
        read_field(label, "fn", Function, fn)
        if name.partition(".")[0] in BUILT_IN_METRICS:
            raise DefinitionError(f"{label}: that name is built in; choose another.")
        self._engine.catalog.declare("metric", name, fn)
