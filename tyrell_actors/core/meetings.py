# Compiled by mypyc.
"""Who someone spends time with on starting an action. Nobody meets in their sleep."""

from librt.vecs import append, vec
from mypy_extensions import i64

from tyrell_actors.core.person import ACTING, Doing, Person
from tyrell_actors.core.streams import Deal
from tyrell_actors.core.warming import warm_to_be_seen
from tyrell_regions.time import to_minutes


def meet(person: Person, doing: Doing) -> None:
    world, spot = person.world, person.spot
    if spot is None or len(spot.site.occupants) < 2 or doing.option.what.is_sleep:
        return
    occupants, settings = spot.site.occupants, world.rules.settings
    deal = Deal(person.stream, len(occupants) - 1)
    # All are drawn first, since a hook may move people.
    others = vec[Person]()
    while deal.left > 0 and len(others) < settings.meet_max:
        index = deal.next()
        others = append(others, occupants[index if index < spot.index else index + 1])
    if world.rules.is_cold:
        for other in others:
            warm_to_be_seen(other)
    for other in others:
        theirs = other.doing
        if theirs is None or theirs.mode != ACTING or theirs.option.what.is_sleep:
            continue
        overlap: i64 = min(doing.end_ms, theirs.end_ms) - world.now_ms
        if overlap >= settings.meet_ms:
            place: object = doing.option.at.id
            minutes: object = to_minutes(overlap)  # Boxed once for all the hooks.
            for hook in world.rules.hooks.met:
                hook(person, other, place, minutes)
