# Compiled by mypyc.
"""Need levels. They are stored with a time and a rate, and computed only when read."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Final

from librt.vecs import append
from mypy_extensions import i64

from tyrell_actors.core.actions import HAIR, Action, Need
from tyrell_actors.core.curves import not_nan, three_halves
from tyrell_actors.core.maths import clamp
from tyrell_actors.core.person import ACTING, ACTIVE, Doing, Person
from tyrell_regions.time import MINUTE_MS, NEVER

if TYPE_CHECKING:
    from librt.vecs import vec

HOURS_PER_MS: Final = 1.0 / 3_600_000.0
_UNSET: Final = -1.0


def raw_level(person: Person, need: Need) -> float:
    """The level now, without the relief of the action in hand."""
    return _gauged(person.gauges, need.index * 3, float(person.world.now_ms))


def _gauged(gauges: vec[float], at: i64, now_ms: float) -> float:
    hours = (now_ms - gauges[at + 1]) * HOURS_PER_MS
    return clamp(gauges[at] + gauges[at + 2] * hours)


def level_of(person: Person, need: Need) -> float:
    level, doing = raw_level(person, need), person.doing
    if doing is None or not doing.option.what.relieves(need.index):
        return level
    return clamp(level - relief_so_far(person, need))


def strain_of(person: Person, need: Need) -> float:
    """How uncomfortable it is, from 0 to 1: without an equilibrium, just the level."""
    level, equilibrium = level_of(person, need), need.equilibrium
    return level if equilibrium is None else strain_at(level, equilibrium(person))


def whole_urgency(person: Person) -> float:
    """The sum over the needs of each one's curve at its strain.

    Moods ask for it, so for the usual needs it takes a shorter way to the same `level_of`.
    """
    rules, whole = person.world.rules, 0.0
    if len(rules.usual_needs) < len(rules.needs):
        for need in rules.needs:
            whole += need.curve.at(strain_of(person, need))
        return whole
    now_ms, doing, done = float(person.world.now_ms), person.doing, 0.0
    if doing is not None and doing.mode == ACTING and len(doing.option.what.reliefs) > 0:
        done = doing.share_done(person.world.now_ms)
    is_known = person.urgency_ms == person.world.now_ms and person.urgency_version == rules.version
    if is_known and done == 0.0:  # Someone who starts an action meets several people at once.
        return person.urgency
    gauges = person.gauges
    for index in rules.usual_needs:
        level = _gauged(gauges, index * 3, now_ms)
        if done > 0.0 and doing is not None and doing.option.what.relieves(index):
            level = clamp(level - _brought(doing, index, done))
        whole += three_halves(level)
    if done == 0.0:
        person.urgency, person.urgency_ms = whole, person.world.now_ms
        person.urgency_version = rules.version
    return whole


def strain_at(level: float, equilibrium: float) -> float:
    """The share of the way from the equilibrium to whichever end the level lies toward."""
    if level > equilibrium:
        return (level - equilibrium) / (1.0 - equilibrium)
    return (equilibrium - level) / equilibrium if level < equilibrium else 0.0


def relief_so_far(person: Person, need: Need) -> float:
    doing = person.doing
    if doing is None or doing.mode != ACTING or not doing.option.what.relieves(need.index):
        return 0.0
    return _brought(doing, need.index, doing.share_done(person.world.now_ms))


def _brought(doing: Doing, need_index: i64, done: float) -> float:
    return doing.option.what.middle_reliefs[need_index] * doing.option.at.quality * done


def read_levels(person: Person, levels: vec[float]) -> None:
    """Every level now, by need index."""
    for need in person.world.rules.needs:
        levels[need.index] = raw_level(person, need)
    if person.doing is not None:
        for relief in person.doing.option.what.reliefs:
            levels[relief.need.index] = level_of(person, relief.need)


def store_level(person: Person, need: Need, level: float) -> None:
    person.urgency_version = -1
    person.gauges[need.index * 3] = clamp(level)
    person.gauges[need.index * 3 + 1] = float(person.world.now_ms)


def has_gauge(person: Person, need: Need) -> bool:
    return need.index * 3 < len(person.gauges) and person.gauges[need.index * 3] != _UNSET


def set_gauge(person: Person, need: Need, level: float, time: float, rate: float) -> None:
    while len(person.gauges) <= need.index * 3 + 2:
        person.gauges = append(person.gauges, _UNSET)
    person.urgency_version = -1
    person.gauges[need.index * 3] = level
    person.gauges[need.index * 3 + 1] = time
    person.gauges[need.index * 3 + 2] = rate


def drop_gauge(person: Person, need: Need) -> None:
    set_gauge(person, need, _UNSET, _UNSET, _UNSET)


def begin_needs(person: Person) -> None:
    """Starts any need that they have no level for yet. Its rate is set by `refresh_rates`."""
    for need in person.world.rules.needs:
        if not has_gauge(person, need):
            level = person.profile.get("needs", {}).get(need.id, need.start)
            set_gauge(person, need, level, float(person.world.now_ms), 0.0)


def refresh_rates(person: Person) -> bool:
    """Call after anything that may change how fast their needs rise; True if it did."""
    changed = False
    rules, doing = person.world.rules, person.doing
    acting = doing.option.what if doing is not None and doing.mode == ACTING else rules.waiting
    pace = rules.settings.needs * person.knob("core", "needs") if person.status == ACTIVE else 0.0
    for need in rules.needs:
        rate = need.rise * pace
        for hook in rules.hooks.rate:
            answer = hook(person, need.id)
            rate *= 1.0 if answer is None else not_nan(answer, "a rate hook")
        if len(acting.rates) > 0:
            rate *= acting.rates[need.index]
        if rate != person.gauges[need.index * 3 + 2]:
            store_level(person, need, raw_level(person, need))
            person.gauges[need.index * 3 + 2] = rate
            changed = True
    return changed


def next_urge(person: Person, action: Action) -> i64:
    """When a need that `action` leaves alone next turns urgent, desperate or full."""
    now = person.world.now_ms
    soonest = math.inf
    for need in person.world.rules.needs:
        rate = person.gauges[need.index * 3 + 2]
        if need.urgent > 1.0 or rate == 0.0 or action.relieves(need.index):
            continue
        level, equilibrium = raw_level(person, need), need.equilibrium
        if equilibrium is not None:
            # Measured from the equilibrium toward the end that it is heading for.
            ideal: float = equilibrium(person)
            room = 1.0 - ideal if rate > 0.0 else -ideal
            if room == 0.0:
                continue
            level, rate = (level - ideal) / room, rate / room
        elif rate < 0.0:
            continue
        if level < need.urgent - HAIR:
            soonest = min(soonest, (need.urgent - level) / rate)
        elif level < 1.0 - HAIR:
            mark = min(need.desperate, 1.0) if level < need.desperate - HAIR else 1.0
            soonest = min(soonest, (mark - level) / rate)
    if soonest > 1e8:
        return NEVER
    # Round up: woken early, they would find nothing urgent and carry on.
    return now + max(MINUTE_MS, int(soonest * 3_600_000.0 + 0.9999))
