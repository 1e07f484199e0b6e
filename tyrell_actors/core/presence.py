# Compiled by mypyc.
"""Joining, leaving, going away and changing region."""

from __future__ import annotations

from sys import intern
from typing import TYPE_CHECKING, Any, Final

from librt.vecs import append, vec
from mypy_extensions import i64

from tyrell_actors.core.bodies import note_shown, show
from tyrell_actors.core.clock import RETURN, cancel_wake, plan_wake, set_wake, think_soon
from tyrell_actors.core.doing import cut_short
from tyrell_actors.core.following import list_follower, set_leader, unlist_follower
from tyrell_actors.core.item import Item
from tyrell_actors.core.needs import begin_needs, raw_level, refresh_rates, store_level
from tyrell_actors.core.person import ACTING, ACTIVE, AWAY, GONE, NOTHING, WALKING, Bar, Person
from tyrell_actors.core.places import Place
from tyrell_actors.core.sites import claim, enter, leave, release
from tyrell_mailbox.envelope import TO_ALL
from tyrell_regions.queue import Event, position
from tyrell_regions.time import NEVER, to_minutes

if TYPE_CHECKING:
    from tyrell_actors.core.region import RegionWorld

CARDS: Final = "cards"


def define(person: Person, fields: dict[str, Any]) -> None:
    """Sets some of a person's definition. None removes a field."""
    rules = person.world.rules
    for name, value in fields.items():
        if name == "job":
            person.job = rules.timetables.job(value)
        elif name == "routine":
            person.routine = rules.timetables.routine(value)
        elif name == "traits":
            person.traits.update({intern(trait): level for trait, level in (value or {}).items()})
        elif name == "vars":
            person.vars = value
        elif name == "inventory":
            person.inventory = value
        elif name == "tune":
            person.tune = value or NOTHING
        elif value is None:
            person.profile.pop(name, None)
        else:
            person.profile[name] = value
    profile = person.profile
    person.home_place = rules.atlas.place(profile["home"]) if "home" in profile else None
    person.tags = tuple(profile.get("tags", ()))
    person.values = profile.get("values", NOTHING)
    person.value_row = vec[float]()
    for name, level in person.values.items():
        person.value_row = append(person.value_row, float(rules.names.number(name)))
        person.value_row = append(person.value_row, float(level))
    person.instincts = profile.get("instincts", NOTHING)
    person.duties_version = person.tastes_version = -1


def first_place(definition: dict[str, Any]) -> str | None:
    """Where someone with this definition begins."""
    place: str | None = definition.get("place") or definition.get("home")
    return place or definition.get("job", {}).get("place")


def join(world: RegionWorld, id: str, definition: dict[str, Any]) -> Person:
    """Adds a person. Their id must be new to the whole world."""
    person = Person(id, world)
    world.roster.add(person)
    world.enrol(id)
    place = world.rules.atlas.place(first_place(definition))
    define(person, {**definition, "place": None})
    begin_needs(person)
    publish_card(person)
    world.book.add("joined", id, place.id, None, None, None)
    _put(person, place)
    for hook in world.rules.hooks.added:
        hook(person)
    refresh_rates(person)
    return person


def publish_card(person: Person) -> None:
    person.world.write(CARDS, person.id, "=", [person.name, person.home, person.status])


def _lift(person: Person) -> None:
    """Takes someone out of whatever they are doing and wherever they are."""
    note_shown(person)
    cut_short(person)
    cancel_wake(person)
    leave(person)
    if person.bound_for:
        person.world.cancel_hand_over(person.id)
        person.bound_for = ""


def _put(person: Person, place: Place) -> None:
    person.at = place
    if place.region == person.world.id:
        _resume(person)
    else:
        send_to(person, place.region)


def send_to(person: Person, region: str) -> None:
    """Hands someone over as they are."""
    cancel_wake(person)
    if person.bound_for:
        person.world.cancel_hand_over(person.id)
    person.bound_for = region
    person.world.hand_over(person.id, region, at_once=True)


def _resume(person: Person) -> None:
    doing = person.doing
    if person.status == AWAY:
        if person.away_until_ms < NEVER:
            set_wake(person, RETURN, person.away_until_ms)
        return
    if doing is None or doing.mode != WALKING:
        enter(person, person.at)
    if doing is not None and doing.mode == ACTING and person.holding is not None:
        claim(person, person.holding)
    plan_wake(person)
    think_soon(person)


def relocate(person: Person, place: Place) -> None:
    _lift(person)
    if person.status != GONE:
        _lift(person)  # What the ending set off may have queued or moved them again.
        _put(person, place)


def send_away(person: Person, until: i64, summary: str, place: Place | None) -> None:
    world = person.world
    _lift(person)
    if person.status == GONE:
        return
    person.status, person.away_until_ms, person.away_summary = AWAY, until, summary
    refresh_rates(person)
    for need in world.rules.needs:
        store_level(person, need, min(raw_level(person, need), world.rules.config.away_needs))
    publish_card(person)
    back_at = None if until == NEVER else to_minutes(until)
    world.log("away", person.id, {"until": back_at, "summary": summary})
    for hook in world.rules.hooks.went_away:
        hook(person)
    if world.rules.audience.bodies:
        show(person)
    # They wait in the region that they will return to, so that they are back on the dot.
    home = person.home_place
    relocate(person, place or (home if home is not None and home.declared else person.at))


def come_back(person: Person) -> None:
    world, summary = person.world, person.away_summary
    person.status, person.away_until_ms, person.away_summary = ACTIVE, 0, ""
    refresh_rates(person)
    enter(person, person.at)
    publish_card(person)
    world.log("back", person.id, {"summary": summary})
    world.emit("back", id=person.id, summary=summary)


def remove(person: Person, why: str) -> None:
    """Ends someone for good. A tombstone stays to receive their mail."""
    world = person.world
    _lift(person)
    if person.status == GONE:
        return
    person.status = GONE
    _lift(person)
    refresh_rates(person)
    for hook in world.rules.hooks.removed:
        hook(person, why)
    set_leader(person, None)
    for timer in person.timers:
        world.queue.cancel(timer)
    person.timers, person.bars = [], vec[Bar]()
    person.parts, person.parts_at_hand = {}, vec[Item | None]()
    person.directive = person.routine = person.job = None
    publish_card(person)
    release_followers(world, person.id)
    world.post(TO_ALL, "", "release_followers", [person.id])
    world.log("gone", person.id, {"why": why})
    world.emit("gone", id=person.id, why=why)
    if world.rules.audience.bodies:
        show(person)


def release_followers(world: RegionWorld, leader: str) -> None:
    for follower in world.followers.pop(leader, {}).values():
        follower.leader = None


def forget(person: Person) -> None:
    """Drops the tombstone and the card of someone gone. Their mail then goes to "world"."""
    world = person.world
    world.roster.remove(person)
    world.strike_off(person.id)
    world.write(CARDS, person.id, "=", None)


def let_go(person: Person) -> None:
    """Takes someone out of their region, queued timers and all, for a hand-over."""
    world, slot = person.world, person.holding
    for hook in world.rules.hooks.left:
        hook(person)
    world.roster.remove(person)
    cancel_wake(person)
    release(person)
    person.holding = slot
    leave(person)
    unlist_follower(person)
    if person.timers:
        timers = sorted(person.timers, key=position)
        person.timers = [_detached(world, timer) for timer in timers]


def _detached(world: RegionWorld, timer: Event) -> Event:
    world.queue.cancel(timer)
    copy = Event(timer.kind, timer.subject, timer.data)
    copy.time = timer.time
    return copy


def take_in(world: RegionWorld, person: Person) -> None:
    person.world = world
    person.bound_for = ""
    world.roster.add(person)
    list_follower(person)
    for timer in person.timers:
        world.schedule(timer, timer.time)
    _resume(person)
    for hook in world.rules.hooks.entered:
        hook(person)
