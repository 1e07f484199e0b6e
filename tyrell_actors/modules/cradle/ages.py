"""Ages and stages of life. The board holds what other regions need to know of them."""

from bisect import bisect_right

from tyrell_actors.core.actions import HAIR
from tyrell_actors.core.maths import clamp
from tyrell_actors.core.person import GONE, Person
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.core.rules import Rules
from tyrell_actors.modules.cradle.settings import NAME, CradleConfig
from tyrell_regions.time import DAY_MS, to_minutes

VITALS = "vitals"
"""On the board, by person: [born, their own `births` knob], unless both are the default."""


class Lifetimes:
    """The settings, with the stages in order of age."""

    def __init__(self, rules: Rules) -> None:
        self.config: CradleConfig = rules.settings_of(NAME)
        stages = sorted((age, name) for name, age in self.config.stages.items())
        self._begins: list[float] = [age for age, _ in stages[1:]]
        self._names: list[str] = [name for _, name in stages]
        self.days_in_year: float = self.config.year / to_minutes(DAY_MS)

    def age(self, born: float | None, now: float) -> float:
        return self.config.age_unknown if born is None else (now - born) / self.config.year

    def stage(self, age: float) -> str:
        return self._names[bisect_right(self._begins, age + HAIR)]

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
    return lifetimes_of(world).stage(age_of(world, id))


def may_pair(world: RegionWorld, id: str) -> bool:
    return stage_of(world, id) in lifetimes_of(world).config.pair_stages


def is_of_age(person: Person) -> bool:
    """`may_pair` for someone here. Meetings ask it."""
    lifetimes = lifetimes_of(person.world)
    age = lifetimes.age(person.profile.get("born"), person.world.now)
    return lifetimes.stage(age) in lifetimes.config.pair_stages


def vitals_of(world: RegionWorld, id: str) -> tuple[float | None, float]:
    row = world.read(VITALS, id)
    return (None, 1.0) if row is None else (row[0], row[1])


def publish_vitals(person: Person) -> None:
    vitals = [person.profile.get("born"), person.knob(NAME, "births")]
    row = None if vitals == [None, 1.0] or person.status == GONE else vitals
    if row != person.world.read(VITALS, person.id):
        person.world.write(VITALS, person.id, "=", row)


def note_stage(person: Person, stage: str) -> None:
    """Their part is the stage that they were last seen in. The first is noted silently."""
    origin, person.parts[NAME] = person.parts.get(NAME, stage), stage
    if origin != stage:
        person.world.log("stage", person.id, {"origin": origin, "to": stage})
        person.world.emit("stage", id=person.id, origin=origin, to=stage)
