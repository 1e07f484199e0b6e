# Compiled by mypyc.
"""What an option is worth to someone, and bounds on that which are cheaper to work out.

The inner loops spell out `min` and `max`, which cost a call each when interpreted.
"""

from __future__ import annotations

from librt.vecs import vec

from tyrell_actors.core.actions import HAIR, Action, Need
from tyrell_actors.core.curves import three_halves
from tyrell_actors.core.habits import habit_of
from tyrell_actors.core.maths import rounded
from tyrell_actors.core.options import Option
from tyrell_actors.core.person import ACTING, NOTHING, Person
from tyrell_actors.core.settings import Settings


def remoteness(travel_ms: float, settings: Settings) -> float:
    """What a walk divides a weight by."""
    return 1.0 + travel_ms * settings.per_travel_ms


def appeal(
    action: Action, levels: vec[float], travel_ms: float, quality: float, settings: Settings
) -> tuple[float, float]:
    """The base weight and the rank of a free choice, on arriving after a walk."""
    base, rank = action.base, action.rank
    for relief in action.reliefs:
        level = levels[relief.need.index] + relief.need.rise_per_ms * travel_ms
        level = level if level < 1.0 else 1.0
        amount = relief.middle * quality
        urgency = three_halves(level) if relief.need.usual_curve else relief.need.curve.at(level)
        room = level if level > settings.relief_floor else settings.relief_floor
        base += urgency * (amount if amount < room else room)
        if level >= relief.need.urgent - HAIR and amount >= settings.lift_relief - HAIR:
            rank = max(rank, lifted_rank(relief.need, level, settings))
    return base, rank


def lifted_rank(need: Need, level: float, settings: Settings) -> float:
    if level < need.desperate - HAIR:
        return settings.urgent_rank
    excess = (level - settings.desperate) * settings.desperate_slope
    return max(settings.urgent_rank, rounded(settings.desperate_rank + excess, 3))


def apply_factors(person: Person, option: Option, settings: Settings, *, free: bool) -> None:
    """Multiplies a weight by everything that follows the considerations."""
    action = option.what
    option.scale("habit", habit_of(person, action))
    if person.instincts is not NOTHING:
        option.scale("instinct", person.instincts.get(action.id, 1.0))
    option.scale("travel", 1.0 / remoteness(float(option.travel_ms), settings))
    if free and action is person.last and _palls(person, action, settings):
        option.scale("did it last", settings.repeat)
    doing = person.doing
    if doing is not None and doing.mode == ACTING:
        same = doing.option.what is action and doing.option.at is option.at
        option.scale("carrying on", settings.inertia if same else 1.0)
    for hook in action.consider:
        hook.consider(person, option)


def most_leaning(person: Person, action: Action) -> float:
    """A bound on the product of `apply_factors` for a free choice, travel aside."""
    leaning = action.most_favoured * habit_of(person, action)
    if action is person.last or person.doing is not None or person.instincts is not NOTHING:
        settings = person.world.rules.settings
        if person.instincts is not NOTHING:
            leaning *= person.instincts.get(action.id, 1.0)
        if action is person.last and _palls(person, action, settings):
            leaning *= settings.repeat
        if person.doing is not None and person.doing.option.what is action:
            leaning *= max(1.0, settings.inertia)
    return leaning


def _palls(person: Person, action: Action, settings: Settings) -> bool:
    since = person.world.now_ms - person.last_end_ms
    return not action.is_sleep and since < settings.repeat_window_ms
