# Compiled by mypyc.
"""Fits a region's state to the definitions, after a load or when they change."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from tyrell_actors.core.clock import plan_wake
from tyrell_actors.core.needs import begin_needs, drop_gauge, has_gauge, refresh_rates
from tyrell_actors.core.person import GONE, WALKING, Person
from tyrell_actors.core.presence import relocate, send_to
from tyrell_actors.core.sites import enter, leave
from tyrell_actors.core.upkeep import plan_upkeep

if TYPE_CHECKING:
    from tyrell_actors.core.actions import Action
    from tyrell_actors.core.places import Place
    from tyrell_actors.core.region import RegionWorld


def start_needs(world: RegionWorld) -> None:
    """Gives everyone a level for a need that was declared during set-up."""
    for person in world.people.values():
        begin_needs(person)


def reconcile(world: RegionWorld, people: bool, loaded: bool) -> list[str]:
    """Changes nothing if state and definitions agree. Returns what the state has lost."""
    losses: set[str] = set()
    if people:
        for person in world.everyone(gone=True):
            changed = _fit_needs(person, losses)
            if person.status != GONE:
                _fit_place(person, losses)
                _note_actions(person, losses)
            if changed or not loaded:
                plan_wake(person)
        _fit_sites(world, losses)
        world.book.fit()
    plan_upkeep(world)
    if loaded:
        for hook in world.rules.hooks.loaded:
            hook()
    return sorted(losses)


def _fit_needs(person: Person, losses: set[str]) -> bool:
    for need in person.world.rules.need_by_id.values():
        if not need.declared and has_gauge(person, need):
            drop_gauge(person, need)
            losses.add(f"need {need.id!r}")
    begin_needs(person)
    return refresh_rates(person)


def _fit_place(person: Person, losses: set[str]) -> None:
    world, doing = person.world, person.doing
    walking = doing is not None and doing.mode == WALKING
    place = person.at if doing is None else doing.option.at
    for named in (person.at, place, person.home_place, person.own_place("work")):
        if named is not None and not named.declared:
            losses.add(f"place {named.id!r}")
    if walking and not person.at.declared:
        person.at = place
    if not place.declared:
        relocate(person, _refuge(person))
    elif place.region != (person.bound_for or world.id):
        if doing is not None and walking:
            doing.crossing = True
        send_to(person, place.region)
    elif doing is not None and walking and person.at.region != place.region and not doing.crossing:
        doing.crossing = True
    elif person.spot is not None and not _nested_as_declared(person):
        leave(person)
        enter(person, place)


def _refuge(person: Person) -> Place:
    atlas, home = person.world.rules.atlas, person.home_place
    if home is not None and home.declared:
        return home
    return atlas.place(min((id for id, p in atlas.places.items() if p.declared), default=None))


def _nested_as_declared(person: Person) -> bool:
    listed_in: set[str] = set()
    spot = person.spot
    while spot is not None:
        listed_in.add(spot.site.place.id)
        spot = spot.outer
    around: set[str] = set()
    place: Place | None = person.at
    while place is not None:
        around.add(place.id)
        place = place.parent
    return listed_in == around


def _note_actions(person: Person, losses: set[str]) -> None:
    named: list[Action | None] = [person.last]
    if person.doing is not None:
        named.append(person.doing.option.what)
    if person.job is not None:
        named.append(person.job.what)
    if person.directive is not None:
        named.append(person.directive.what)
    if person.routine is not None:
        named += [entry.what for variant in person.routine.variants for entry in variant.plan]
    for action in named:
        if action is not None and not action.declared:
            losses.add(f"action {action.id!r}")


def _fit_sites(world: RegionWorld, losses: set[str]) -> None:
    for id in sorted(world.sites):
        site = world.sites[id]
        if site.parts and not site.place.declared:
            losses.add(f"place {id!r}")
            for hook in world.rules.hooks.losing:
                hook(site.place)
            site.parts = {}
        elif site.parts and site.place.region != world.id:
            world.send_to_region(site.place.region, "adopt_site", id, site.parts)
            site.parts = {}


def adopt_site(world: RegionWorld, id: str, parts: dict[str, Any]) -> None:
    world.site(world.rules.atlas.place(id)).parts = parts
