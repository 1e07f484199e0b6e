# Compiled by mypyc.
"""Reverie's definitions and settings as the rules see them."""

from __future__ import annotations

from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from tyrell_actors.core.actions import Action
from tyrell_actors.core.considerations import Considerations
from tyrell_actors.core.maths import log
from tyrell_actors.core.person import Person
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.core.rules import Rules
from tyrell_actors.modules.reverie.state import NAME, Psyche
from tyrell_regions.time import to_ms
from tyrell_regions.watch import Watch

LEVELS: Final = ("minor", "major", "extreme")

DID: Final = "did:"
"""How the key of a belief about a deed begins."""
_MOST_CACHED: Final = 8192
_FASTEST: Final = 700.0
"""A pace at which nothing is left after one step."""


@final
class FeelingKind:
    def __init__(self, definition: Any, config: Any) -> None:
        weight: float = definition.weight
        own_mul, own_stress = definition.stack_mul, definition.stress
        self.id: str = definition.id
        self.label: str = definition.label or definition.id
        self.weight = weight
        self.length_ms = to_ms(definition.minutes)
        self.stack: i64 = definition.stack
        self.stack_mul: float = config.stack_mul if own_mul is None else own_mul
        self.emotion: str | None = definition.emotion
        self.stress: float = (
            max(0.0, -weight) * config.feeling_stress if own_stress is None else own_stress
        )
        self.boost: dict[str, float] = definition.boost


@final
class BreakKind:
    def __init__(self, definition: Any, rules: Rules) -> None:
        action = rules.action(definition.do)
        self.id: str = definition.id
        self.label: str = definition.label or definition.id
        self.level: str = definition.level
        self.after: str | None = definition.after
        self.action = action
        self.spec = rules.spec(definition.at) if definition.at else action.spec
        self.weight = Considerations(
            definition.weight, rules.language, compensate=rules.config.compensate
        )


@final
class Boost:
    def __init__(self, kind: FeelingKind, factor: float) -> None:
        self.kind = kind
        self.factor = factor
        self.name = "feeling " + kind.id


@final
class Colouring:
    """What Reverie has to do with one action."""

    def __init__(
        self, action: Action, feelings: dict[str, FeelingKind], boosting: list[FeelingKind]
    ) -> None:
        fields = action.extra(NAME)
        feels = () if fields is None else fields.feels
        boosts: list[Boost] = []
        for kind in boosting:
            factor = 1.0
            for tag, boost in kind.boost.items():
                factor *= boost if tag in action.tags else 1.0
            if factor != 1.0:
                boosts.append(Boost(kind, factor))
        self.boosts = vec[Boost](boosts)
        self.feels = vec[FeelingKind]([feelings[id] for id in feels if id in feelings])
        self.against: list[str] = [] if fields is None else list(dict.fromkeys(fields.against))


@final
class Content:
    """The settings that hot rules read are native fields; `config` has them all."""

    def __init__(self, rules: Rules) -> None:
        config = rules.settings_of(NAME)
        feelings = {id: FeelingKind(found, config) for id, found in rules.table("feeling").items()}
        breaks = {id: BreakKind(found, rules) for id, found in rules.table("breakdown").items()}
        boosting = [feelings[id] for id in sorted(feelings) if feelings[id].boost]
        belief_pace = _pace_of(config.belief_decay)
        self.config: Any = config
        self.feelings: dict[str, FeelingKind] = feelings
        self.breaks: dict[str, BreakKind] = breaks
        self.breaks_by_level = [
            [breaks[id] for id in sorted(breaks) if breaks[id].level == level] for level in LEVELS
        ]
        self.actions = {a.id: Colouring(a, feelings, boosting) for a in rules.actions}
        self.base: float = config.base
        self.need_weight: float = config.need_weight
        self.feelings_knob: float = config.feelings
        self.breaking_point: float = max(config.minor[0], config.major[0], config.extreme[0])
        self.stress_knob: float = config.stress
        self.stress_carry: float = config.stress_carry
        self.strain_at: float = config.strain_at
        self.strain: float = config.strain
        self.forgetting: float = config.forgetting
        self.memory_pace = _pace_of(config.memory_decay)
        self.memory_floor: float = config.memory_floor
        self.belief_pace = belief_pace
        self.saw_pace = (
            belief_pace / 2.0 if config.saw_decay is None else _pace_of(config.saw_decay)
        )
        self.belief_floor: float = config.belief_floor
        self.belief_cap: i64 = config.belief_cap
        self._cards = rules.cards
        self._doers: dict[str, list[Watch]] = {}

    def is_about_outsider(self, world: RegionWorld, key: str) -> bool:
        """Whether a belief is about the deed of an id that is no person's, such as a player's."""
        if not key.startswith(DID):
            return False
        doers = self._doers.get(key)
        if doers is None:
            if len(self._doers) >= _MOST_CACHED:
                self._doers.clear()
            # Ids and kinds may hold colons themselves.
            ids = [key[len(DID) : end] for end in range(len(DID), len(key)) if key[end] == ":"]
            doers = self._doers[key] = [Watch(self._cards, id) for id in ids]
        return all(card.peek(world) is None for card in doers)

    def pace_for(self, person: Person, pace: float) -> float:
        """A pace of fading, times the world's knob and their own."""
        knob = min(self.forgetting * person.knob(NAME, "forgetting"), 1e100)
        return min(pace * knob, _FASTEST)


def _pace_of(kept: float) -> float:
    return -log(kept) if kept > 0.0 else _FASTEST


def content_of(person: Person) -> Content:
    return person.world.rules.derived(Content)


def content_for(person: Person, psyche: Psyche) -> Content:
    """Quicker than `content_of`, and it sees to it that each stack held knows its `kind`."""
    content, version = psyche.content, person.world.rules.version
    if content is None or psyche.version != version:
        content = psyche.content = content_of(person)
        psyche.version, psyche.felt_until_ms = version, -1
        for held in psyche.feelings:
            held.kind = content.feelings.get(held.id)
    return content


def steps_to_floor(level: float, floor: float, pace: float) -> float:
    """How many steps of fading bring a level down to the floor. It may be endless."""
    if level < floor:
        return 0.0
    return 1e300 if floor <= 0.0 or pace <= 0.0 else (log(level) - log(floor)) / pace
