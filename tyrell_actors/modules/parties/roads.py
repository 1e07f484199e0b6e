"""Who holds each place, how well it is guarded, and what a party may meet on the way there."""

import re
from collections.abc import Mapping
from itertools import pairwise
from typing import Any, Literal

from tyrell_actors import DAY
from tyrell_actors.core.hooks import gather
from tyrell_actors.core.maths import exp, total
from tyrell_actors.core.person import Person
from tyrell_actors.core.places import Place
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.core.rules import Rules
from tyrell_actors.modules.fellowship.groups import groups_of
from tyrell_actors.modules.parties.definitions import NATURE, PlaceFields
from tyrell_actors.modules.parties.state import NAME, is_on, settings_of
from tyrell_regions.time import NEVER, to_minutes

HOLDERS = "holders"
"""The section of the board that names the holder of each place that has changed hands."""
Stance = Literal["friendly", "neutral", "hostile"]

_UNHELD = PlaceFields()


def fields_of(place: Place) -> PlaceFields:
    return place.extra(NAME) or _UNHELD


def place_name(places: Mapping[str, Any], id: str) -> str:
    """As it reads within a sentence."""
    return re.sub("^The ", "the ", getattr(places.get(id), "name", None) or id)


def side_name(groups: Mapping[str, Any], side: str | None) -> str:
    return getattr(groups.get(side or ""), "label", None) or side or "nobody"


def holder_of(world: RegionWorld, place: Place) -> str | None:
    holder: str | None = world.read(HOLDERS, place.id)
    return holder or fields_of(place).held_by


def hand_to(world: RegionWorld, place: Place, side: str) -> None:
    """Changes the holder of one of this region's places, and tells each `captured` hook."""
    former = holder_of(world, place)
    if former != side:
        world.write(HOLDERS, place.id, "=", side)
        world.emit("captured", place=place.id, side=side, former=former)
        for hook in gather(world.rules.modules, "captured", world.rules):
            hook(world, place, former, side)


def side_of(person: Person) -> str | None:
    world = person.world
    if not is_on(world, "fellowship"):
        return None
    groups, kind = world.rules.table("group"), settings_of(world).side_kind
    return next((id for id in groups_of(world, person.id) if groups[id].kind == kind), None)


def stance(world: RegionWorld, side: str | None, toward: str | None) -> Stance | None:
    """How one side treats another; None if no module says."""
    if side == NATURE:
        return "hostile"
    if side is not None and side == toward:
        return "friendly"
    for hook in gather(world.rules.modules, "stance", world.rules):
        answer: Stance | None = hook(world, side, toward)
        if answer is not None:
            return answer
    return None


def until_gap(world: RegionWorld, place: Place) -> float:
    """The minutes until the guard next changes: 0 while it does, or if it never does."""
    since = [(world.now - hour * 60.0) % DAY for hour in fields_of(place).guard_changes]
    gap = settings_of(world).guard_gap
    return min((0.0 if minutes < gap else DAY - minutes for minutes in since), default=0.0)


def guard_of(world: RegionWorld, place: Place) -> float:
    fields = fields_of(place)
    is_changing = bool(fields.guard_changes) and until_gap(world, place) == 0.0
    return fields.guard * (settings_of(world).gap_guard if is_changing else 1.0)


def path(rules: Rules, origin: Place, to: Place) -> list[Place]:
    """The outermost places on the shortest way, both ends included. With no links it is direct."""
    roads, end = rules.atlas.roads(), to.root
    stops = [origin.root]
    while stops[-1] is not end:
        onward = [
            (edge.ms + roads.travel(edge.place, end), edge.place.id, edge.place)
            for edge in stops[-1].exits
            if edge.place not in stops
        ]
        ms, _, place = min(onward, default=(NEVER, "", end))
        stops.append(place if ms < NEVER else end)
    return stops


def _dangers(rules: Rules) -> dict[tuple[Place, Place], dict[str, float]]:
    found = {}
    for road in rules.table("road").values():
        a, b = rules.atlas.place(road.a).root, rules.atlas.place(road.b).root
        found[a, b] = found[b, a] = road.encounters
    return found


def encounter_rates(world: RegionWorld, a: Place, b: Place, side: str | None) -> dict[str, float]:
    """How often in an hour a party of `side` would now be set upon between two linked places."""
    declared = world.rules.derived(_dangers).get((a.root, b.root))
    if not declared:
        return {}
    friendly = [
        guard_of(world, end)
        for end in (a.root, b.root)
        if stance(world, holder_of(world, end), side) == "friendly"
    ]
    factor = (1.0 - total(friendly) / 2.0) * settings_of(world).encounters
    return {
        other: declared[other] * factor
        for other in sorted(declared)
        if stance(world, other, side) in ("hostile", None)
    }


def roll_encounter(leader: Person, origin: Place, side: str | None) -> str | None:
    """The side, if any, that a party has run into on its way from `origin`."""
    world = leader.world
    if not world.rules.table("road"):
        return None
    for a, b in pairwise(path(world.rules, origin, leader.at)):
        rates = encounter_rates(world, a, b, side)
        hours = to_minutes(world.rules.atlas.roads().travel(a, b)) / 60.0
        expected = total(rates.values()) * hours
        if expected > 0.0 and leader.stream.chance(1.0 - exp(-expected)):
            return list(rates)[leader.stream.weighted([float(rate) for rate in rates.values()])]
    return None
