# Compiled by mypyc.
"""Skills, which practice raises and neglect wears down."""

from typing import Final

from tyrell_actors.core.maths import clamp, exp, power
from tyrell_actors.core.person import GONE, Person
from tyrell_actors.modules.growth.definitions import SkillDef
from tyrell_actors.modules.growth.state import growing, peek
from tyrell_regions.time import DAY_MS

_UNDECLARED: Final = SkillDef(id="skill")


def skill_def(person: Person, skill: str) -> SkillDef:
    found: SkillDef = person.world.rules.table("skill").get(skill, _UNDECLARED)
    return found


def talent_of(person: Person, skill: str) -> float:
    return float(person.profile.get("talents", {}).get(skill, 1.0))


def level_of(person: Person, skill: str, busy_ms: int = 0) -> float:
    """The level now, given that the last `busy_ms` were not idle."""
    part = peek(person)
    if part is None or skill not in part.skills:
        return 0.0
    stored, since_ms = part.skills[skill]
    definition, world = skill_def(person, skill), person.world
    level = min(float(stored), definition.max)
    grace = world.rules.config.skill_grace if definition.grace is None else definition.grace
    days: float = (world.now_ms - busy_ms - since_ms) / DAY_MS - grace
    if days <= 0.0 or level <= definition.floor:
        return level
    return max(definition.floor, level - definition.decay * days)


def set_level(person: Person, skill: str, level: float) -> None:
    if person.status != GONE:
        level = clamp(float(level), 0.0, skill_def(person, skill).max)
        growing(person).skills[skill] = [level, person.world.now_ms]


def practise(person: Person, skill: str, hours: float, busy_ms: int = 0) -> None:
    """One long practice gives the same as many short ones."""
    if hours <= 0.0:
        return
    definition, config = skill_def(person, skill), person.world.rules.config
    rate = config.skill_rate if definition.rate is None else definition.rate
    effort = hours / definition.max
    for factor in (
        rate,
        talent_of(person, skill),
        config.learning,
        person.knob("core", "learning"),
    ):
        effort = min(effort, 1e100) * min(factor, 1e100)
    level = level_of(person, skill, busy_ms)
    if effort > 0.0:
        left = _left_to_learn(1.0 - level / definition.max, effort, definition.diminish)
        level = max(level, definition.max * (1.0 - left))
    set_level(person, skill, level)


def _left_to_learn(left: float, effort: float, diminish: float) -> float:
    """Solves d(left)/d(effort) = -left ** diminish."""
    if left <= 0.0:
        return 0.0
    if diminish == 1.0:
        return left * exp(-effort)
    bend = 1.0 - diminish
    bent = power(left, bend) - bend * effort
    return 0.0 if bent <= 0.0 else power(min(bent, 1e308), 1.0 / bend)
