# Compiled by mypyc.
"""Ages and stages of life. The board holds what other regions need to know of them."""

from typing import Final, final

from tyrell_actors.core.actions import HAIR
from tyrell_actors.core.language import as_number
from tyrell_actors.core.maths import clamp
from tyrell_actors.core.person import GONE, Person
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.core.rules import Rules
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
class Lifetimes:
    """The settings, with the stages in order of age."""

    def __init__(self, rules: Rules) -> None:
        config: CradleConfig = rules.settings_of(NAME)
        ages = sorted([(age, name) for name, age in config.stages.items()])
        self.config: CradleConfig = config
        self.year: float = config.year
        self.days_in_year: float = config.year / DAY
        self._age_unknown: float = config.age_unknown
        self._stages = [Stage(name, age, name in config.pair_stages) for age, name in ages]

    def age(self, born: object, now: float) -> float:
        minute = None if born is None else as_number(born)
        return self._age_unknown if minute is None else (now - minute) / self.year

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
    person = world.people.get(id)
    born = vitals_of(world, id)[0] if person is None else person.profile.get("born")
    return lifetimes_of(world).age(born, world.now)


def stage_of(world: RegionWorld, id: str) -> str:
    """Anyone's, from any region."""
    return lifetimes_of(world).stage(age_of(world, id)).name


def may_pair(world: RegionWorld, id: str) -> bool:
    return lifetimes_of(world).stage(age_of(world, id)).pairs


def is_of_age(person: Person) -> bool:
    """`may_pair` for someone here. Meetings ask it."""
    lifetimes = lifetimes_of(person.world)
    return lifetimes.stage(lifetimes.age(person.profile.get("born"), person.world.now)).pairs


def vitals_of(world: RegionWorld, id: str) -> tuple[object, float]:
    row = world.read(VITALS, id)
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
