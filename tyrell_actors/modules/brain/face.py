"""`world.brain`."""

from typing import TYPE_CHECKING, Annotated, Any, Self

from tyrell_actors.api.commands import Face, command, query
from tyrell_actors.core.person import Person
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.definitions.schema import Between
from tyrell_actors.definitions.types import Id, Minutes, PersonId, Subject
from tyrell_actors.errors import Refused
from tyrell_actors.modules.brain import lazy
from tyrell_actors.modules.brain.anatomy import NAME, SIGNALS, Chemical, Posture
from tyrell_actors.modules.brain.definitions import STIMULUS, Personality, StimulusDef, in_range
from tyrell_actors.modules.brain.views import Acquaintance, BrainState, Character, Recollection

if TYPE_CHECKING:
    from tyrell_actors.modules.brain.state import Mind

PLAYER = "player"


def _signals(levels: dict[str, float]) -> dict[str, float]:
    settable = {name: limits for name, limits in SIGNALS.items() if name != "circadian"}
    return in_range(levels, settable, "cannot set")


def with_brain(world: RegionWorld, id: str) -> Person:
    person = world.living(id)
    if NAME not in person.parts:
        raise Refused(f"{id!r} has no brain. Add them with brain=True, or call brain.give({id!r}).")
    return person


def visited(world: RegionWorld, id: str, by: str) -> Person:
    """Someone whom `by` can spend time with."""
    if by == id:
        raise Refused(f"{id!r} cannot keep themselves company.")
    world.active(id)
    return with_brain(world, id)


def _running(world: RegionWorld, id: str) -> "Mind":
    person = with_brain(world, id)
    mind = lazy.state.mind_of(person)
    if mind is None:
        raise Refused(f"the brain of {id!r} is dormant. brain.interact({id!r}) wakes it.")
    return mind


def give(world: RegionWorld, id: PersonId, personality: Personality | None = None) -> None:
    """Gives someone a brain. The parts of its personality that are not named are left to chance."""
    person = world.living(id)
    if NAME in person.parts:
        raise Refused(f"brain.give: {id!r} already has a brain.")
    if not lazy.has_numpy():
        raise Refused(f"brain.give: a brain {lazy.NEEDS_NUMPY}")
    lazy.tiers.endow(person, personality or {})


def interact(
    world: RegionWorld,
    id: PersonId,
    hours: Annotated[float, Between(0, 100_000)] = 0.0,
    by: Subject = PLAYER,
) -> Acquaintance:
    """Reports time spent with someone. Even none counts as meeting, and wakes a dormant brain."""
    person = visited(world, id, by)
    lazy.tiers.interact(person, hours, by)
    return lazy.tiers.acquaintance(person)


def release(
    world: RegionWorld,
    id: PersonId,
    chemical: Chemical,
    amount: Annotated[float, Between(-100, 100)],
) -> None:
    """Releases one of someone's chemicals, or with a negative amount drains it."""
    lazy.thinking.dose(_running(world, id), chemical, amount)


def set_body(
    world: RegionWorld, id: PersonId, signals: Annotated[dict[Id, float], _signals]
) -> None:
    """Sets some of the signals of someone's body, as an injury or a fast would."""
    lazy.thinking.set_signals(_running(world, id), signals)


def hold_posture(
    world: RegionWorld, id: PersonId, posture: Posture | None, minutes: Minutes = 10.0
) -> None:
    """Keeps a body in a posture, which rules out what cannot be done in it. None frees it."""
    lazy.thinking.hold_posture(_running(world, id), posture, minutes)


def acquaintance(world: RegionWorld, id: PersonId) -> Acquaintance | None:
    """How well someone is known; None if they have no brain."""
    person = world.people[id]
    return lazy.tiers.acquaintance(person) if NAME in person.parts else None


def circle(world: RegionWorld) -> list[str]:
    """The close circle, by id."""
    return sorted(world.parts.get(NAME, ()))


def state(world: RegionWorld, id: PersonId) -> BrainState | None:
    """Someone's body, chemistry and thoughts; None unless they have a brain that is running."""
    person = world.people[id]
    return lazy.portraits.state_of(person) if NAME in person.parts else None


def character(world: RegionWorld, id: PersonId) -> Character | None:
    """Someone's personality and what life has made of it; None if they have no brain."""
    person = world.people[id]
    return lazy.portraits.character_of(person) if NAME in person.parts else None


def memories(world: RegionWorld, id: PersonId, everything: bool = False) -> list[Recollection]:
    """The five memories that would now come to mind, or all of them, oldest first."""
    person = world.people[id]
    has_brain = NAME in person.parts
    return lazy.portraits.recollections(person, everything=everything) if has_brain else []


def relationship(world: RegionWorld, id: PersonId, subject: Subject) -> float:
    """Someone's regard for a subject, from -100 to 200; 0 if they have no brain."""
    person = world.people[id]
    return lazy.portraits.relationship(person, subject) if NAME in person.parts else 0.0


class BrainFace(Face):
    """Brains, for the people a player knows best."""

    namespace = NAME

    give = command(give)
    interact = command(interact)
    release = command(release)
    set_body = command(set_body)
    hold_posture = command(hold_posture)

    acquaintance = query(acquaintance)
    circle = query(circle)
    state = query(state)
    character = query(character)
    memories = query(memories)
    relationship = query(relationship)

    def stimulus(self, id: str, **fields: Any) -> Self:
        """Declares what a kind of stimulus does to a brain, with the fields of `StimulusDef`."""
        self._engine.catalog.define(STIMULUS, StimulusDef, {"id": id, **fields})
        return self
