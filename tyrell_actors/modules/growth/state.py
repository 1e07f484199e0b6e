# Compiled by mypyc.
"""How one person has grown, and what the definitions ask of each action."""

from __future__ import annotations

from sys import intern
from typing import Any, Final, cast, final

from mypy_extensions import i64, mypyc_attr

from tyrell_actors.core.actions import Action
from tyrell_actors.core.considerations import Considerations, Factor
from tyrell_actors.core.item import Item
from tyrell_actors.core.parts import PartKey
from tyrell_actors.core.person import Person
from tyrell_actors.core.rules import Rules
from tyrell_actors.core.settings import SHORTEST_MS
from tyrell_actors.modules.growth.definitions import SkillDef
from tyrell_regions.time import to_ms

NAME: Final = "growth"
_PART: Final = PartKey(NAME)

UNDECLARED_SKILL: Final = SkillDef(id="skill")


@final
@mypyc_attr(acyclic=True)
class Tolerance:
    """How tired of a pastime someone was at `since_ms`, and what that sheds an hour."""

    def __init__(self, level: float, since_ms: i64, decay: float) -> None:
        self.level = level
        self.since_ms = since_ms
        self.decay = decay


@final
class Growing(Item):
    """The order of its tables is not state."""

    def __init__(self) -> None:
        self.skills: dict[str, list[Any]] = {}
        """[level, when it was last practised or set, in ms]"""
        self.tolerance: dict[str, Tolerance] = {}
        self.wishes: dict[str, int] = {}
        """When each fades, in ms."""
        self.dream: str | None = None
        self.granted: dict[str, int] = {}
        self.fulfilled: list[str] = []
        """The dreams that came true."""
        self.draw_ms: i64 = -1
        """When their next chance of a wish is."""


def peek(person: Person) -> Growing | None:
    return cast("Growing | None", _PART.get(person))


def growing(person: Person) -> Growing:
    """Like `peek`, but makes the record if there is none."""
    part = peek(person)
    if part is None:
        part = Growing()
        _PART.put(person, part)
    return part


def pack(part: Growing) -> list[Any]:
    tolerance = {id: [t.level, t.since_ms, t.decay] for id, t in part.tolerance.items()}
    tables = [part.skills, tolerance, part.wishes, part.granted]
    return [*tables, part.dream, part.fulfilled, part.draw_ms]


def unpack(row: list[Any]) -> Growing:
    part = Growing()
    part.skills, tolerance, part.wishes, part.granted = row[:4]
    for id, (level, since_ms, decay) in tolerance.items():
        part.tolerance[intern(id)] = Tolerance(float(level), since_ms, float(decay))
    part.dream, part.fulfilled, part.draw_ms = row[4:]
    return part


@final
class WishKind:
    def __init__(self, definition: Any, rules: Rules) -> None:
        language, config, progress = rules.language, rules.config, definition.progress
        minutes = config.wish_minutes if definition.minutes is None else definition.minutes
        self.id: str = definition.id
        self.label: str = definition.label or definition.id
        self.definition: Any = definition
        self.pull: float = config.wish_pull if definition.pull is None else definition.pull
        self.length_ms = max(to_ms(minutes), SHORTEST_MS)
        self.considerations = Considerations(
            definition.considerations, language, compensate=config.compensate
        )
        self.when = language.conditions(definition.when)
        self.granted_when = language.conditions(definition.granted_when)
        self.progress = None if progress is None else Factor(progress, language)
        self.then = language.changes(definition.then)
        self.on_fade = language.changes(definition.on_fade)


@final
class SkillKind:
    def __init__(self, definition: Any, config: Any) -> None:
        self.max: float = definition.max
        self.rate: float = config.skill_rate if definition.rate is None else definition.rate
        self.diminish: float = definition.diminish
        self.decay: float = definition.decay
        self.grace: float = config.skill_grace if definition.grace is None else definition.grace
        self.floor: float = definition.floor


@final
class Bearing:
    """What Growth has to do with one action."""

    def __init__(self, action: Action, wishes: list[WishKind]) -> None:
        fields = action.extra(NAME)
        palls = None if fields is None else fields.palls
        names = {action.id, *["tag:" + tag for tag in action.tags]}
        self.trains: dict[str, float] = {} if fields is None else fields.trains
        pastime = action.id if palls is True else palls
        self.pastime: str | None = intern(pastime) if pastime else None
        self.wished = [wish for wish in wishes if not names.isdisjoint(wish.definition.toward)]
        self.grants = [wish for wish in wishes if not names.isdisjoint(wish.definition.by)]


@final
class Content:
    def __init__(self, rules: Rules) -> None:
        table = rules.table("wish")
        wishes = [WishKind(table[id], rules) for id in sorted(table)]
        self.wishes = {wish.id: wish for wish in wishes}
        self.drawn = [wish for wish in wishes if wish.definition.weight > 0.0]
        self.hours_ms: list[int] = [to_ms(hour % 24.0 * 60.0) for hour in rules.config.wish_hours]
        self.actions = {action.id: Bearing(action, wishes) for action in rules.actions}
        self.learning: float = rules.config.learning
        self.pall_done: float = rules.config.pall_done
        self.pall_gain: float = rules.config.pall_gain
        self.pall_decay: float = rules.config.pall_decay
        self._skills = {
            id: SkillKind(one, rules.config) for id, one in rules.table("skill").items()
        }
        self._undeclared = SkillKind(UNDECLARED_SKILL, rules.config)

    def skill(self, id: str) -> SkillKind:
        return self._skills.get(id, self._undeclared)


def content_of(person: Person) -> Content:
    return person.world.rules.derived(Content)
