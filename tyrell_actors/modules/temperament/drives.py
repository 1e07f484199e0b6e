"""Drives: where each is comfortable for someone, and how fast it moves."""

from __future__ import annotations

from typing import Any, final

from tyrell_actors.core.actions import Action, Need
from tyrell_actors.core.considerations import Considerations, Factor
from tyrell_actors.core.context import Ctx
from tyrell_actors.core.maths import clamp
from tyrell_actors.core.person import ACTING, NOTHING, WALKING, Doing, Person
from tyrell_actors.core.rules import Rules
from tyrell_actors.modules.temperament.definitions import NAME

_FASTEST = 1e6


@final
class Drive:
    def __init__(self, need: Need, fields: Any, rules: Rules) -> None:
        is_fixed = isinstance(fields.equilibrium, (int, float))
        self.need = need
        self.walking: float = fields.walking
        self.waiting: float = fields.waiting
        self.rising = Considerations(fields.rising, rules.language, compensate=False)
        self.falling = Considerations(fields.falling, rules.language, compensate=False)
        self._fixed: float = fields.equilibrium if is_fixed else 0.0
        self._scale = None if is_fixed else Factor(fields.equilibrium, rules.language)

    def equilibrium(self, person: Person) -> float:
        scale = self._scale
        return self._fixed if scale is None else clamp(scale.value(Ctx(person.world, person)))


@final
class Drives:
    def __init__(self, rules: Rules) -> None:
        self.by_id = {
            need.id: Drive(need, need.definition.extras[NAME], rules)
            for need in rules.needs
            if NAME in need.definition.extras
        }
        drives = self.by_id.values()
        self.scaled = [d for d in drives if not (d.rising.empty and d.falling.empty)]
        self.minds_walks = any(drive.walking != drive.waiting for drive in drives)


def drives_of(rules: Rules) -> Drives:
    return rules.derived(Drives)


def gauge_scales(person: Person) -> None:
    """Reads what scales each drive, and keeps it until the next decision.

    What it reads may be moving, as another drive is. Holding it still keeps each level a line.
    """
    ctx = Ctx(person.world, person)
    ctx.decision = person.decisions
    scales = {
        drive.need.id: [min(side.product(ctx), _FASTEST) for side in (drive.rising, drive.falling)]
        for drive in drives_of(person.world.rules).scaled
    }
    part = person.parts.setdefault(NAME, {})
    if scales != part.get("scales"):
        part["scales"] = scales
        person.world.refresh_rates(person)


def _scale(person: Person, need: str, pace: float) -> float:
    scales = person.parts.get(NAME, NOTHING).get("scales", NOTHING).get(need)
    return 1.0 if scales is None else float(scales[1 if pace < 0.0 else 0])


def _pace(action: Action, need: Need) -> float:
    return action.rates[need.index] if need.index < len(action.rates) else 1.0


def rate(person: Person, need: str) -> float | None:
    """The core multiplies this by the need's `rise` and the action's `rates`."""
    drive, doing = drives_of(person.world.rules).by_id.get(need), person.doing
    if drive is None:
        return None
    if doing is not None and doing.mode == ACTING:
        return _scale(person, need, _pace(doing.option.what, drive.need))
    pace = drive.walking if doing is not None and doing.mode == WALKING else drive.waiting
    return pace * _scale(person, need, pace)


def hourly(person: Person, need: Need, pace: float) -> float:
    """How far the level would move in an hour at a pace such as an action's `rates`."""
    knobs = person.world.rules.settings.needs * person.knob("core", "needs")
    return need.rise * knobs * pace * _scale(person, need.id, pace)


def note_walk(person: Person, doing: Doing) -> None:
    """The core looks at the rates around an action, but not around a walk."""
    if doing.mode == WALKING:
        person.world.refresh_rates(person)
