"""Cityspeak's inputs and queries."""

from collections.abc import Sequence
from typing import Annotated, Any

import attrs
from msgspec.structs import asdict

from tyrell_actors.core.context import Ctx
from tyrell_actors.core.person import ACTIVE
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.core.streams import key_of
from tyrell_actors.definitions.schema import Accept
from tyrell_actors.definitions.types import Id, Ids, Json, PersonId, PlaceId, Subject
from tyrell_actors.errors import Refused
from tyrell_actors.modules.cityspeak import acts, barks, lines, practices
from tyrell_actors.modules.cityspeak.definitions import NAME, ActId
from tyrell_actors.modules.cityspeak.views import Answered, BarkLine, Said, Say
from tyrell_regions.time import to_minutes


@attrs.frozen(kw_only=True)
class _Heard:
    """What `answer` needs of a `Said`."""

    who: Subject
    reply: Id | None = None


def _heard(said: object) -> object:
    fields = asdict(said) if isinstance(said, (Said, Say)) else said
    if not isinstance(fields, dict):
        return said
    return {name: fields[name] for name in ("who", "reply") if name in fields}


def say(
    world: RegionWorld, who: PersonId, to: Subject | None = None, topic: Id | None = None
) -> Said | None:
    """Has someone say the line that `choose` gives, with its effects. None if no line fits."""
    return lines.say(world.living(who), to, topic)


def resolve(world: RegionWorld, act: ActId, origin: Subject, to: PersonId) -> bool:
    """Puts a social act to someone now, and returns their answer. The away and gone say no."""
    if origin == to:
        raise Refused(f"cityspeak.resolve: {to!r} cannot ask themselves.")
    return acts.ask(world, act, origin, to)


def choose(
    world: RegionWorld,
    who: PersonId,
    to: Subject | None = None,
    topic: Id | None = None,
    exact: bool = False,
    avoid: Ids = (),
    skip: Ids = (),
    salt: Json = (),
) -> Said | None:
    """The line that best fits a speaker, or None. It changes nothing.

    `skip` rules lines out, and those in `avoid` are a last resort. Each lists keys or lines' ids;
    from Python they may be functions, `avoid(key)` and `skip(line)`. `salt` varies the draw.
    """
    number = 0 if salt == [] else key_of(salt)
    return lines.choose(world.people[who], to, topic, number, exact, _among(skip), _among(avoid))


def _among(names: Sequence[str]) -> lines.Filter | None:
    listed = set(names)
    return (lambda line: line.key in listed or line.definition.id in listed) if listed else None


def answer(
    world: RegionWorld, said: Annotated[_Heard, Accept(_heard)], by: PersonId
) -> Said | None:
    """What someone would say back to a line, or None. It changes nothing."""
    heard: Any = said  # It arrives as plain data.
    return lines.answer(world.people[by], heard["who"], heard.get("reply"))


def converse(
    world: RegionWorld, a: PersonId, b: PersonId, topic: Id = barks.CHAT
) -> list[BarkLine]:
    """An exchange of barks, begun by `a`. It is empty unless both are active in one region."""
    if a == b:
        raise Refused(f"cityspeak.converse: {a!r} cannot talk to themselves.")
    if not world.commons.asking:
        raise Refused(
            "cityspeak.converse: barks are not state, so the simulation cannot read them."
        )
    first, second = world.people[a], world.get(b)
    if second is None or first.status != ACTIVE or second.status != ACTIVE:
        return []
    return barks.exchange(first, second, topic)


def room(world: RegionWorld, place: PlaceId) -> float:
    """The mood of those in a place's outermost place, plus the tones of its practices."""
    return practices.room_mood(Ctx(world, None, world.rules.atlas.place(place)), "")


def active_at(world: RegionWorld, place: PlaceId) -> list[str]:
    """The practices going on at a place, by id."""
    return [found.id for found in practices.going_on(world, world.rules.atlas.place(place))]


def role_of(world: RegionWorld, id: PersonId, role: Id) -> bool:
    """Whether someone fills a role in a practice that is going on where they are."""
    return bool(practices.fills_role(world.ctx(world.people[id]), role))


def recent_acts(world: RegionWorld) -> list[Answered]:
    """The last 100 social acts decided in each region, oldest first."""
    rows = world.parts.get(NAME, ())
    return [Answered(to_minutes(time), act, origin, to, ok) for time, act, origin, to, ok in rows]
