# Compiled by mypyc.
"""Skills, which practice raises and neglect wears down."""

from mypy_extensions import i64

from tyrell_actors.core.maths import clamp, exp, power
from tyrell_actors.core.person import GONE, Person
from tyrell_actors.modules.growth.definitions import SkillDef
from tyrell_actors.modules.growth.state import UNDECLARED_SKILL, content_of, growing, peek
from tyrell_regions.time import DAY_MS


def skill_def(person: Person, skill: str) -> SkillDef:
    found: SkillDef = person.world.rules.table("skill").get(skill, UNDECLARED_SKILL)
    return found


def talent_of(person: Person, skill: str) -> float:
    return float(person.profile.get("talents", {}).get(skill, 1.0))


def level_of(person: Person, skill: str, busy_ms: i64 = 0) -> float:
    """The level now, given that the last `busy_ms` were not idle."""
    part = peek(person)
    row = None if part is None else part.skills.get(skill)
    if row is None:
        return 0.0
    kind, since_ms = content_of(person).skill(skill), i64(row[1])
    level = min(float(row[0]), kind.max)
    days = float(person.world.now_ms - busy_ms - since_ms) / float(DAY_MS) - kind.grace
    if days <= 0.0 or level <= kind.floor:
        return level
    return max(kind.floor, level - kind.decay * days)


def set_level(person: Person, skill: str, level: float) -> None:
    if person.status != GONE:
        level = clamp(float(level), 0.0, content_of(person).skill(skill).max)
        growing(person).skills[skill] = [level, person.world.now_ms]


def practise(person: Person, skill: str, hours: float, busy_ms: i64 = 0) -> None:
    """One long practice gives the same as many short ones."""
    if hours <= 0.0:
        return
    content = content_of(person)
    kind = content.skill(skill)
    effort = _times(_times(hours / kind.max, kind.rate), talent_of(person, skill))
    effort = _times(_times(effort, content.learning), person.knob("core", "learning"))
    level = level_of(person, skill, busy_ms)
    if effort > 0.0:
        left = _left_to_learn(1.0 - level / kind.max, effort, kind.diminish)
        level = max(level, kind.max * (1.0 - left))
    set_level(person, skill, level)


def _times(a: float, b: float) -> float:
    """It stays finite."""
    return min(a, 1e100) * min(b, 1e100)


def _left_to_learn(left: float, effort: float, diminish: float) -> float:
    """Solves d(left)/d(effort) = -left ** diminish."""
    if left <= 0.0:
        return 0.0
    if diminish == 1.0:
        return left * exp(-effort)
    bend = 1.0 - diminish
    bent = power(left, bend) - bend * effort
    return 0.0 if bent <= 0.0 else power(min(bent, 1e308), 1.0 / bend)
