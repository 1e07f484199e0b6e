# Compiled by mypyc.
"""Practices, their roles and the mood of a room."""

from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from tyrell_actors.core.actions import Action
from tyrell_actors.core.context import Ctx
from tyrell_actors.core.hours import hours_from
from tyrell_actors.core.language import Language, all_hold
from tyrell_actors.core.maths import clamp, rounded
from tyrell_actors.core.options import Option
from tyrell_actors.core.person import Person
from tyrell_actors.core.places import Place
from tyrell_actors.core.prepared import Prepared
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.core.rules import Rules
from tyrell_actors.core.terms import can_see
from tyrell_actors.modules.cityspeak.definitions import NAME
from tyrell_actors.modules.reverie.feelings import mood_of

_NOWHERE_MOOD: Final = 0.5


@final
class Part:
    """A role in one practice."""

    def __init__(self, practice: str, name: str, definition: Any, language: Language) -> None:
        self.name = name
        self.label = f"{practice}: {name}"
        self.actions: set[str] = set(definition.actions)
        self.job: str | None = definition.job
        self.who = language.conditions(definition.who)

    def has_job(self, person: Person) -> bool:
        return self.job is None or (person.job is not None and person.job.id == self.job)


@final
class Practice:
    def __init__(self, definition: Any, rules: Rules) -> None:
        boost = definition.boost
        self.id: str = definition.id
        self.hours = hours_from(definition.hours)
        self.tone = float(definition.tone)
        self.boost = float(rules.settings_of(NAME).practice_boost if boost is None else boost)
        self.parts = [
            Part(definition.id, name, role, rules.language)
            for name, role in definition.roles.items()
        ]

    def is_on(self, world: RegionWorld) -> bool:
        return self.hours is None or self.hours.hold(world.now_ms)


def _by_id(practice: Practice) -> str:
    return practice.id


@final
class Customs:
    """Every practice, by place and tag."""

    def __init__(self, rules: Rules) -> None:
        self.most_boost: dict[str, float] = {}
        """For each action in a role: the most that practices can multiply it by."""
        self._by_spec: dict[str, list[Practice]] = {}
        self._by_place: dict[str, list[Practice]] = {}
        for definition in rules.table("practice").values():
            practice = Practice(definition, rules)
            self._by_spec.setdefault(definition.at, []).append(practice)
            for id in {id for part in practice.parts for id in part.actions}:
                self.most_boost[id] = self.most_boost.get(id, 1.0) * max(1.0, practice.boost)

    def at(self, place: Place) -> list[Practice]:
        """By id, whatever the hour."""
        found = self._by_place.get(place.id)
        if found is None:
            specs: set[str] = set()
            around: Place | None = place
            while around is not None:
                specs.update([around.id, *["tag:" + tag for tag in around.tags]])
                around = around.parent
            held = [practice for spec in specs for practice in self._by_spec.get(spec, [])]
            found = self._by_place[place.id] = sorted(held, key=_by_id)
        return found


def going_on(world: RegionWorld, place: Place | None) -> list[Practice]:
    if place is None:
        return []
    return [found for found in world.rules.derived(Customs).at(place) if found.is_on(world)]


@final
class Role:
    """The parts of one practice that have an action."""

    def __init__(self, practice: Practice, action: str) -> None:
        self.practice = practice
        self.parts = vec[Part]([part for part in practice.parts if action in part.actions])


@final
class Boosts(Prepared):
    def __init__(self, rules: Rules, action: Action) -> None:
        self._roles: list[list[Role] | None] = []
        """By the index of the place."""
        self._version: i64 = -1

    def consider(self, person: Person, option: Option) -> None:
        for role in self._roles_in(option, person.world.rules):
            if role.practice.is_on(person.world):
                for part in role.parts:
                    if _would_fill(person, part, option):
                        option.scale(part.label, role.practice.boost)
                        break

    def _roles_in(self, option: Option, rules: Rules) -> list[Role]:
        if self._version != rules.version:  # A place may have been given other tags.
            self._version, self._roles = rules.version, []
        index = option.at.index
        roles = self._roles[index] if index < len(self._roles) else None
        if roles is None:
            self._roles += [None] * (index + 1 - len(self._roles))
            practices = rules.derived(Customs).at(option.at)
            roles = self._roles[index] = [Role(each, option.what.id) for each in practices]
        return roles


def _would_fill(person: Person, part: Part, option: Option) -> bool:
    if not part.has_job(person):
        return False
    if not part.who:
        return True
    ctx = Ctx(person.world, person)
    ctx.weigh(option)
    ctx.draws = 1 << 20  # So that a `chance:` here is not the action's own over again.
    return all_hold(part.who, ctx)


def fills_role(ctx: Ctx, name: str) -> bool | None:
    """Whether the person fills a role of this name in a practice going on at the place."""
    if ctx.person is None:
        return None
    for practice in going_on(ctx.world, ctx.at):
        for part in practice.parts:
            if part.name == name and fills(ctx, part):
                return True
    return False


def fills(ctx: Ctx, part: Part) -> bool:
    person = ctx.person
    if person is None or not part.has_job(person):
        return False
    return all_hold(part.who, ctx.about(person, ctx.target))


def is_going_on(ctx: Ctx, id: str) -> bool:
    return any(practice.id == id for practice in going_on(ctx.world, ctx.at))


def room_mood(ctx: Ctx, _: str) -> float:
    """A room in another region counts as empty."""
    world, place = ctx.world, ctx.at
    if place is None or not place.id:
        return _NOWHERE_MOOD
    config = world.rules.settings_of(NAME)
    mood = float(config.room_empty)
    if "reverie" in world.rules.module_by_name and can_see(ctx, place):
        site = world.sites.get(place.root.id)
        if site is not None and site.occupants:
            sample = site.occupants[-config.room_sample :]
            mood = 0.0
            for person in sample:
                mood += mood_of(person)
            mood /= float(len(sample))
    for practice in going_on(world, place):
        mood += practice.tone
    return rounded(clamp(mood), 4)
