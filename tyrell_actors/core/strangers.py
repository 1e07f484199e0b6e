"""Passers-by: a pure function of the seed and the time, with no state, mind or slots."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any, NamedTuple

from tyrell_actors.core.hours import Hours
from tyrell_actors.core.shortlists import travel_ms
from tyrell_actors.definitions.crowds import MOST_PER_HOUR, CrowdDef, Errand
from tyrell_actors.errors import DefinitionError
from tyrell_actors.views import Body, Travel
from tyrell_mailbox.plain import plain
from tyrell_regions.time import HOUR_MS, MINUTE_MS, NEVER, to_minutes, to_ms

if TYPE_CHECKING:
    from tyrell_actors.core.region import RegionWorld
    from tyrell_actors.core.rules import Rules

CROWD = "crowd"
"""The kind of definition."""
PROMOTED = "promoted"
"""The section of the board that holds the person each promoted stranger became."""

_ID = re.compile(r"~(.+):(0|[1-9][0-9]{0,8}):(0|[1-9][0-9]{0,8})", re.DOTALL)
_MOST_HOURS_KEPT = 256


class Stranger(NamedTuple):
    """What the seed decides about a passer-by."""

    id: str
    errand: Errand
    sets_out_ms: int
    stay_ms: int
    data: Any


class Legs(NamedTuple):
    """How long the walks of an errand take, in milliseconds."""

    there: int
    back: int

    def are_possible(self) -> bool:
        return max(self) < NEVER


def check_errands(crowd: CrowdDef, rules: Rules) -> None:
    """Refuses an errand that the links do not allow. A shell is asked each time instead."""
    if rules.shell_travel is not None:
        return
    atlas = rules.atlas
    for errand in crowd.errands:
        ways = [(errand.origin, errand.to), (errand.to, errand.origin)]
        for origin, to in ways if errand.minutes[1] > 0 else ways[:1]:
            ends = atlas.declared(origin), atlas.declared(to)
            if ends[0] and ends[1] and atlas.roads().travel(ends[0], ends[1]) >= NEVER:
                raise DefinitionError(
                    f"strangers of {crowd.region!r}: there is no way from {origin!r} to {to!r}. "
                    "Join them with a link."
                )


def under_way(world: RegionWorld, region: str, time: int) -> list[Body]:
    """The strangers of a region who are out at a time, by hour and number."""
    crowd: CrowdDef | None = world.rules.table(CROWD).get(region)
    if crowd is None:
        return []
    legs = {errand: _legs_of(world, errand) for errand in crowd.errands}
    possible = {errand: walks for errand, walks in legs.items() if walks.are_possible()}
    longest = max((sum(walks) + to_ms(e.minutes[1]) for e, walks in possible.items()), default=0)
    return [
        _body_on_trip(world, stranger, possible[stranger.errand], time)
        for hour in range(max(0, (time - longest) // HOUR_MS), time // HOUR_MS + 1)
        for stranger in _setting_out(world, crowd, hour)
        if stranger.sets_out_ms <= time < stranger.sets_out_ms + longest
        and stranger.errand in possible
        and time < _gone_at(stranger, possible[stranger.errand])
        and world.read(PROMOTED, stranger.id) is None
    ]


def named(world: RegionWorld, id: str) -> Stranger | None:
    match = _ID.fullmatch(id)
    crowd = None if match is None else world.rules.table(CROWD).get(match[1])
    if match is None or crowd is None:
        return None
    strangers, number = _setting_out(world, crowd, int(match[2])), int(match[3])
    return strangers[number] if number < len(strangers) else None


def body_at(world: RegionWorld, stranger: Stranger, time: int) -> Body:
    """Their body, whose action is "gone" outside their trip and once they are promoted."""
    legs = _legs_of(world, stranger.errand)
    start = stranger.sets_out_ms
    end = _gone_at(stranger, legs) if legs.are_possible() else start
    if start <= time < end and world.read(PROMOTED, stranger.id) is None:
        return _body_on_trip(world, stranger, legs, time)
    return _body(stranger, time, start, end, 0, None, "gone", "idle")


def bound_for(world: RegionWorld, stranger: Stranger, time: int) -> str:
    """Where they are, or where their walk leads; outside their trip, where it begins or ends."""
    errand, start = stranger.errand, stranger.sets_out_ms
    turns_back = start + _legs_of(world, errand).there + stranger.stay_ms
    is_homeward = stranger.stay_ms > 0 and time >= turns_back
    return errand.origin if time < start or is_homeward else errand.to


def _legs_of(world: RegionWorld, errand: Errand) -> Legs:
    origin, to = world.rules.atlas.place(errand.origin), world.rules.atlas.place(errand.to)
    there = max(MINUTE_MS, travel_ms(None, origin, to, world.ctx()))
    back = max(MINUTE_MS, travel_ms(None, to, origin, world.ctx())) if errand.minutes[1] else 0
    return Legs(there, back)


def _gone_at(stranger: Stranger, legs: Legs) -> int:
    arrives = stranger.sets_out_ms + legs.there
    return arrives + stranger.stay_ms + legs.back if stranger.stay_ms > 0 else arrives


def _hours_drawn(_: Rules) -> dict[tuple[str, int], list[Stranger]]:
    """A game asks every frame, so each hour is drawn once, until a definition or a knob changes."""
    return {}


def _setting_out(world: RegionWorld, crowd: CrowdDef, hour: int) -> list[Stranger]:
    drawn = world.rules.derived(_hours_drawn)
    if (crowd.region, hour) not in drawn:
        if len(drawn) >= _MOST_HOURS_KEPT:
            drawn.clear()
        rate = min(crowd.per_hour[hour % 24] * world.rules.config.crowds, MOST_PER_HOUR)
        errands = [
            errand
            for errand in crowd.errands
            if errand.weight > 0 and Hours(*errand.hours or (0, 0)).hold(hour * HOUR_MS)
        ]
        count = int(rate + 0.5) if errands else 0
        drawn[crowd.region, hour] = [_draw(world, crowd, errands, hour, n) for n in range(count)]
    return drawn[crowd.region, hour]


def _draw(
    world: RegionWorld, crowd: CrowdDef, errands: list[Errand], hour: int, number: int
) -> Stranger:
    id = f"~{crowd.region}:{hour}:{number}"
    stream = world.keyed_stream("stranger", crowd.region, hour, number)
    sets_out = hour * HOUR_MS + stream.below(HOUR_MS)
    errand = errands[stream.weighted([errand.weight for errand in errands])]
    stay = to_ms(stream.between(*errand.minutes))
    data = crowd.data(stream, id) if callable(crowd.data) else crowd.data
    return Stranger(id, errand, sets_out, stay, plain(data))


def _body_on_trip(world: RegionWorld, stranger: Stranger, legs: Legs, time: int) -> Body:
    errand, start = stranger.errand, stranger.sets_out_ms
    arrives = start + legs.there
    leaves = arrives + stranger.stay_ms
    if time < arrives:
        way = (errand.origin, errand.to, errand.action or "pass")
        return _body(stranger, time, start, arrives, 1, None, "travel", "walk", way)
    if time < leaves:
        pose = "idle" if errand.action is None else world.rules.action(errand.action).pose
        return _body(stranger, time, arrives, leaves, 2, errand.to, errand.action or "idle", pose)
    way = (errand.to, errand.origin, "leave")
    return _body(stranger, time, leaves, leaves + legs.back, 3, None, "travel", "walk", way)


def _body(
    stranger: Stranger,
    time: int,
    start_ms: int,
    end_ms: int,
    serial: int,
    place: str | None,
    action: str,
    pose: str,
    way: tuple[str, str, str] | None = None,
) -> Body:
    """`way` is a walk's origin, its end and what comes next."""
    start, end = to_minutes(start_ms), to_minutes(end_ms)
    progress = 1.0 if time >= end_ms else max(0, time - start_ms) / max(1, end_ms - start_ms)
    return Body(
        to_minutes(time),
        stranger.id,
        stranger.id,
        place,
        action,
        pose,
        start,
        end,
        progress,
        serial,
        next=None if way is None else way[2],
        travel=None if way is None else Travel(way[0], way[1], start, end, progress),
        data=plain(stranger.data),
    )
