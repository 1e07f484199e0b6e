# Compiled by mypyc.
"""Who someone spends time with on starting an action. Nobody meets in their sleep."""

from librt.vecs import vec
from mypy_extensions import i64

from tyrell_actors.core.person import ACTING, Doing, Person
from tyrell_actors.core.sites import Spot
from tyrell_regions.time import to_minutes


def meet(person: Person, doing: Doing) -> None:
    world, spot = person.world, person.spot
    if spot is None or len(spot.site.occupants) < 2 or doing.option.what.is_sleep:
        return
    others, least_ms = _draw_others(person, spot), world.rules.settings.meet_ms
    for other in others:
        overlap = _time_together(doing, other)
        if overlap >= least_ms:
            for hook in world.rules.hooks.met:
                hook.met(person, other, doing.option.at, to_minutes(overlap))


def _draw_others(person: Person, spot: Spot) -> vec[Person]:
    """All are drawn before any is met, since a hook may move people."""
    occupants = spot.site.occupants
    deal = person.world.rules.meeting_deal.restart(person.stream, len(occupants) - 1)
    others = vec[Person]([person] * min(deal.left, person.world.rules.settings.meet_max))
    for turn in range(len(others)):
        index = deal.next()
        others[turn] = occupants[index if index < spot.index else index + 1]
    return others


def _time_together(doing: Doing, other: Person) -> i64:
    """-1 if the other is not doing anything, or is asleep."""
    theirs = other.doing
    if theirs is None or theirs.mode != ACTING or theirs.option.what.is_sleep:
        return -1
    return min(doing.end_ms, theirs.end_ms) - other.world.now_ms
