# Compiled by mypyc.
"""Ages and stages of life. The board holds what other regions need to know of them."""

import math
from typing import Final, final

from librt.vecs import vec

from tyrell_actors.core.actions import HAIR, Action
from tyrell_actors.core.language import as_number
from tyrell_actors.core.maths import clamp
from tyrell_actors.core.person import GONE, Person
from tyrell_actors.core.prepared import Prepared
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.core.rules import Rules
from tyrell_actors.core.tastes import Taste
from tyrell_actors.definitions.types import DAY
from tyrell_actors.modules.cradle.settings import NAME, CradleConfig

VITALS: Final = "vitals"
"""On the board, by person: [born, their own `births` knob], unless both are the default."""


@final
class Stage:
    def __init__(self, name: str, begins: float, pairs: bool) -> None:
        self.name = name
        self.begins = begins
        self.pairs = pairs


@final
class Birth(Taste):
    """The minute when someone was born, or infinity if it is unknown."""

    def work_out(self, person: Person) -> float:
        return _minute_of(person.profile.get("born"))


def _minute_of(born: object) -> float:
    minute = None if born is None else as_number(born)
    return math.inf if minute is None else minute


@final
class Lifetimes:
    """The settings, with the stages in order of age."""

    def __init__(self, rules: Rules) -> None:
        config: CradleConfig = rules.settings_of(NAME)
        ages = sorted([(age, name) for name, age in config.stages.items()])
        self.config: CradleConfig = config
        self.year: float = config.year
        self.days_in_year: float = config.year / DAY
        self._age_unknown: float = config.age_unknown
        self._stages = vec[Stage](
            [Stage(name, age, name in config.pair_stages) for age, name in ages]
        )
        self._birth = Birth(rules, NAME)

    def age(self, born: object, now: float) -> float:
        return self._age_since(_minute_of(born), now)

    def age_of(self, person: Person) -> float:
        return self._age_since(self._birth.of(person), person.world.now)

    def _age_since(self, minute: float, now: float) -> float:
        return self._age_unknown if minute == math.inf else (now - minute) / self.year

    def stage(self, age: float) -> Stage:
        reached = self._stages[0]
        for stage in self._stages:
            if stage.begins <= age + HAIR:
                reached = stage
        return reached

    def chance_of_dying(self, age: float) -> float:
        """In one day, before anyone's own knob."""
        low, high = self.config.lifespan
        span = max(1.0, high - low)
        frailty = 2.0 * clamp((age - low) / span) / (span * self.days_in_year)
        return self.config.deaths * (frailty + (self.config.past_lifespan if age >= high else 0.0))


def lifetimes_of(world: RegionWorld) -> Lifetimes:
    return world.rules.derived(Lifetimes)


def age_of(world: RegionWorld, id: str) -> float:
    """Anyone's, from any region."""
    person, lifetimes = world.people.get(id), lifetimes_of(world)
    if person is None:
        return lifetimes.age(vitals_of(world, id)[0], world.now)
    return lifetimes.age_of(person)


def stage_of(world: RegionWorld, id: str) -> str:
    """Anyone's, from any region."""
    return lifetimes_of(world).stage(age_of(world, id)).name


def may_pair(world: RegionWorld, id: str) -> bool:
    return lifetimes_of(world).stage(age_of(world, id)).pairs


@final
class ComingOfAge(Prepared):
    """`may_pair` for someone here. Meetings ask it."""

    def __init__(self, rules: Rules, action: Action) -> None:
        self._lifetimes = rules.derived(Lifetimes)

    def allows(self, person: Person) -> bool:
        return self._lifetimes.stage(self._lifetimes.age_of(person)).pairs


def vitals_of(world: RegionWorld, id: str) -> tuple[object, float]:
    row = world.peek_in(world.commons.board.section(VITALS), id)
    return (None, 1.0) if row is None else (row[0], float(row[1]))


def publish_vitals(person: Person) -> None:
    vitals = [person.profile.get("born"), person.knob(NAME, "births")]
    row = None if vitals == [None, 1.0] or person.status == GONE else vitals
    if row != person.world.read(VITALS, person.id):
        person.world.write(VITALS, person.id, "=", row)


def note_stage(person: Person, stage: str) -> None:
    """Their part is the stage that they were last seen in. The first is noted silently."""
    origin = person.parts.get(NAME, stage)
    person.parts[NAME] = stage
    if origin != stage:
        person.world.log("stage", person.id, {"origin": origin, "to": stage})
        person.world.emit("stage", id=person.id, origin=origin, to=stage)
