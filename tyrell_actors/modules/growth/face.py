"""`world.growth`."""

from typing import Any, Self

from tyrell_actors.api.commands import Face, command, query
from tyrell_actors.core.maths import clamp
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.definitions.types import Amount, Id, PersonId
from tyrell_actors.modules.growth import skills as learning
from tyrell_actors.modules.growth import wishes as wishing
from tyrell_actors.modules.growth.definitions import SkillDef, WishDef, WishId
from tyrell_actors.modules.growth.pulls import tolerance_of
from tyrell_actors.modules.growth.state import NAME, Growing, peek
from tyrell_actors.modules.growth.views import Wish
from tyrell_regions.time import to_minutes


def train(world: RegionWorld, id: PersonId, skill: Id, hours: Amount = 1.0) -> None:
    """Gives someone hours of practice at once."""
    learning.practise(world.living(id), skill, hours)


def set_skill(world: RegionWorld, id: PersonId, skill: Id, level: Amount) -> None:
    """Sets the level of one of someone's skills, up to its `max`."""
    learning.set_level(world.living(id), skill, level)


def give_wish(world: RegionWorld, id: PersonId, wish: WishId) -> None:
    """Has someone make a wish now, however many they hold."""
    wishing.make_wish(world.living(id), wish)


def grant(world: RegionWorld, id: PersonId, wish: WishId) -> None:
    """Grants a wish or a dream, if they hold it."""
    wishing.grant(world.living(id), wish)


def set_dream(world: RegionWorld, id: PersonId, wish: WishId | None) -> None:
    """Replaces someone's dream, or with None takes it away."""
    wishing.set_dream(world.living(id), wish)


def _part(world: RegionWorld, id: str) -> Growing:
    return peek(world.people[id]) or Growing()


def skill_of(world: RegionWorld, id: PersonId, skill: Id) -> float:
    """The level of one of someone's skills."""
    return learning.level_of(world.people[id], skill)


def skills(world: RegionWorld, id: PersonId) -> dict[str, float]:
    """The level of each skill that someone has had."""
    return {skill: skill_of(world, id, skill) for skill in sorted(_part(world, id).skills)}


def tolerance(world: RegionWorld, id: PersonId, pastime: Id) -> float:
    """How tired someone is of a kind of pastime, from 0 to 1."""
    return tolerance_of(world.people[id], pastime)


def wishes(world: RegionWorld, id: PersonId) -> list[Wish]:
    """Someone's wishes by id, and then their dream."""
    person, fades, rows = world.people[id], _part(world, id).wishes, []
    for wish in wishing.held_wishes(person):
        until = to_minutes(fades[wish.id]) if wish.id in fades else None
        progress = None if wish.progress is None else clamp(wish.progress.value(world.ctx(person)))
        rows.append(Wish(wish.id, wish.label, until is None, until, progress))
    return rows


def granted(world: RegionWorld, id: PersonId) -> dict[str, int]:
    """How often each wish has been granted to someone."""
    return dict(sorted(_part(world, id).granted.items()))


class Growth(Face):
    """Skills, pastimes and wishes."""

    namespace = NAME

    train = command(train)
    set_skill = command(set_skill)
    give_wish = command(give_wish)
    grant = command(grant)
    set_dream = command(set_dream)

    skill_of = query(skill_of)
    skills = query(skills)
    tolerance = query(tolerance)
    wishes = query(wishes)
    granted = query(granted)

    def skill(self, id: str, **fields: Any) -> Self:
        """Declares a skill, with the fields of `SkillDef`."""
        self._engine.catalog.define("skill", SkillDef, {"id": id, **fields})
        return self

    def wish(self, id: str, **fields: Any) -> Self:
        """Declares a wish, with the fields of `WishDef`."""
        self._engine.catalog.define("wish", WishDef, {"id": id, **fields})
        return self
