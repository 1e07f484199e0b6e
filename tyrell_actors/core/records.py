# Compiled by mypyc.
"""People and regions as plain data and back: for hand-overs, checkpoints, saves and the hash."""

from __future__ import annotations

from sys import intern
from typing import TYPE_CHECKING, Any

from librt.vecs import append

from tyrell_actors.core.clock import EVENT_KINDS, TIMER, UPKEEP
from tyrell_actors.core.decisions import record_from, record_from_brief
from tyrell_actors.core.following import list_follower
from tyrell_actors.core.habits import make_room
from tyrell_actors.core.needs import begin_needs, has_gauge, set_gauge
from tyrell_actors.core.options import Option, Requirement
from tyrell_actors.core.person import DOING_KINDS, Bar, Doing, Person
from tyrell_actors.core.presence import define
from tyrell_actors.core.sites import Site, Spot, claim
from tyrell_mailbox.plain import without_sets
from tyrell_regions.queue import Event
from tyrell_regions.time import NEVER

if TYPE_CHECKING:
    from tyrell_actors.core.actions import Action
    from tyrell_actors.core.region import RegionWorld
    from tyrell_actors.core.rules import Rules


def dump_option(option: Option) -> dict[str, Any]:
    """What carrying it out still needs: not how it was weighed."""
    return {
        "action": option.what.id,
        "place": option.at.id,
        "rank": option.rank,
        "layer": option.layer,
        "target": option.target,
        "until": option.until_ms,
        "length": option.length_ms,
        "fill": option.fill,
        "staff": option.staff,
        "decision": option.decision,
        "with": option.together_with,
        "data": option.data,
    }


def load_option(row: dict[str, Any], rules: Rules) -> Option:
    place = rules.atlas.place(row["place"])
    option = Option(_action(row["action"], rules), place, float(row["rank"]), row["layer"])
    option.target, option.together_with, option.data = row["target"], row["with"], row["data"]
    option.until_ms, option.length_ms = row["until"], row["length"]
    option.fill, option.staff, option.decision = row["fill"], row["staff"], row["decision"]
    return option


def _action(id: str, rules: Rules) -> Action:
    return rules.waiting if id == rules.waiting.id else rules.action(id)


def _dump_doing(doing: Doing) -> dict[str, Any]:
    return {
        "kind": doing.kind,
        "option": dump_option(doing.option),
        "rank": doing.rank,
        "start": doing.start_ms,
        "end": doing.end_ms,
        "crossing": [doing.held, doing.held_reason] if doing.crossing else None,
    }


def _load_doing(row: dict[str, Any], rules: Rules) -> Doing:
    mode, option = DOING_KINDS.index(row["kind"]), load_option(row["option"], rules)
    doing = Doing(mode, option, float(row["rank"]), row["start"], row["end"])
    if row["crossing"] is not None:
        doing.crossing = True
        doing.held, doing.held_reason = row["crossing"]
    return doing


def dump_directive(directive: Requirement) -> dict[str, Any]:
    return {
        "do": "*" if directive.what is None else directive.what.id,
        "at": [] if directive.spec is None else list(directive.spec.items),
        "target": directive.target,
        "until": directive.until_ms,
        "rank": directive.rank,
        "repeat": directive.repeat,
        "label": directive.label,
    }


def load_directive(row: dict[str, Any], rules: Rules) -> Requirement:
    what = None if row["do"] == "*" else rules.action(row["do"])
    spec = rules.spec(tuple(row["at"])) if row["at"] else None
    directive = Requirement(what, spec, float(row["rank"]), "story", row["until"])
    directive.target, directive.repeat, directive.label = row["target"], row["repeat"], row["label"]
    return directive


def dump_person(person: Person) -> dict[str, Any]:
    rules, gauges, habits = person.world.rules, person.gauges, person.habits
    needs: dict[str, Any] = {}
    for id in sorted(rules.need_by_id):
        need = rules.need_by_id[id]
        if has_gauge(person, need):
            at = need.index * 3
            needs[id] = [gauges[at], int(gauges[at + 1]), gauges[at + 2]]
    learnt: dict[str, Any] = {}
    for at in range(0, len(habits), 2):
        if habits[at] != 1.0 or habits[at + 1] != 1.0:
            learnt[rules.habit_actions[at // 2].id] = [habits[at], habits[at + 1]]
    return {
        "status": person.status,
        "profile": person.profile,
        "job": None if person.job is None else person.job.row,
        "routine": None if person.routine is None else person.routine.row,
        "traits": person.trait_levels(),
        "vars": without_sets(person.vars),
        "inventory": person.inventory,
        "tune": person.tune,
        "modules": without_sets(_convert_parts(person.parts, rules, "pack")),
        "place": person.at.id,
        "present": person.present,
        "slot": person.slot,
        "bound_for": person.bound_for,
        "needs": needs,
        "habits": learnt,
        "doing": None if person.doing is None else _dump_doing(person.doing),
        "directive": None if person.directive is None else dump_directive(person.directive),
        "leader": person.leader,
        "bars": [[b.what.id, None if b.at is None else b.at.id, b.until_ms] for b in person.bars],
        "last": None if person.last is None else [person.last.id, person.last_end_ms],
        "failures": [person.failures, person.failed_at_ms],
        "away": [person.away_until_ms, person.away_summary],
        "counts": [person.serial, person.decisions, person.stream.count],
    }


def load_person(id: str, row: dict[str, Any], world: RegionWorld) -> Person:
    rules = world.rules
    person = Person(id, world)
    own = {name: row[name] for name in ("job", "routine", "traits", "vars", "inventory", "tune")}
    person.profile = row["profile"]
    define(person, own)
    person.status = intern(row["status"])
    person.parts = _convert_parts(row["modules"], rules, "unpack")
    person.at, person.present = rules.atlas.place(row["place"]), row["present"]
    person.holding = None if row["slot"] is None else rules.atlas.slot(row["slot"])
    person.bound_for, person.leader = row["bound_for"], row["leader"]
    for name, gauge in row["needs"].items():
        set_gauge(person, rules.need(name), float(gauge[0]), float(gauge[1]), float(gauge[2]))
    begin_needs(person)
    for name, habit in row["habits"].items():
        action = rules.action(name)
        make_room(person, action)
        person.habits[action.habit_index * 2] = float(habit[0])
        person.habits[action.habit_index * 2 + 1] = float(habit[1])
    if row["doing"] is not None:
        person.doing = _load_doing(row["doing"], rules)
    if row["directive"] is not None:
        person.directive = load_directive(row["directive"], rules)
    for name, place, until in row["bars"]:
        at = None if place is None else rules.atlas.place(place)
        person.bars = append(person.bars, Bar(rules.action(name), at, until))
    if row["last"] is not None:
        person.last, person.last_end_ms = rules.action(row["last"][0]), row["last"][1]
    person.failures, person.failed_at_ms = row["failures"]
    person.away_until_ms, person.away_summary = row["away"]
    person.serial, person.decisions, person.stream.count = row["counts"]
    return person


def _convert_parts(parts: dict[str, Any], rules: Rules, hook: str) -> dict[str, Any]:
    """The data of a module that is off, or that keeps plain data, passes through as it is."""
    converted: dict[str, Any] = {}
    for name, part in parts.items():
        convert = getattr(rules.module_by_name.get(name), hook, None)
        converted[name] = part if convert is None else convert(part)
    return converted


def dump_decisions(person: Person, everything: bool) -> list[Any]:
    if everything and person.history:
        return [record.row() for record in person.history]
    return [] if person.decision is None else [person.decision.row()]


def load_decisions(person: Person, rows: list[Any]) -> None:
    records = [record_from(row, person.world.rules) for row in rows]
    person.decision = records[-1] if records else None
    person.history = tuple([record for record in records if record.full])


def pack_traveller(person: Person) -> list[Any]:
    """Ends the record's life on this host."""
    timers = [[timer.time, timer.data] for timer in person.timers]
    # Their events point back at them, which would leave them to the garbage collector.
    person.wake.subject, person.timers = None, []
    row = dump_person(person)
    # Packed, these two need not be read again by a host that has them already.
    row["job"] = None if person.job is None else person.job.packed
    row["routine"] = None if person.routine is None else person.routine.packed
    record = person.decision
    brief = None if record is None else record.brief()
    notes = dump_decisions(person, True) if brief is None else []
    return [person.id, row, timers, notes, brief, person.shown]


def unpack_traveller(row: list[Any], world: RegionWorld) -> Person:
    person = load_person(row[0], row[1], world)
    for time, data in row[2]:
        person.timers.append(Event(TIMER, person, data))
        person.timers[-1].time = time
    load_decisions(person, row[3])
    if row[4] is not None:
        person.decision = record_from_brief(row[4], world.rules)
    person.shown = row[5]
    return person


def _dump_site(site: Site) -> dict[str, Any]:
    holders = site.holders()
    state = {
        "occupants": [person.id for person in site.occupants],
        "slots": {name: [[p.id, p.seat] for p in holders[name]] for name in sorted(holders)},
        "modules": without_sets(site.parts),
    }
    return {name: value for name, value in state.items() if value}


def _load_site(site: Site, row: dict[str, Any]) -> None:
    people = site.world.people
    site.parts = row.get("modules", {})
    for index, id in enumerate(row.get("occupants", ())):
        person = people[id]
        site.occupants = append(site.occupants, person)
        # The chain's order does not matter, except that their own place comes first.
        own = person.spot
        if own is None or site.place is person.at:
            person.spot = Spot(site, index, own)
        else:
            own.outer = Spot(site, index, own.outer)
    for name, holders in row.get("slots", {}).items():
        for id, seat in holders:
            claim(people[id], site.world.rules.atlas.slot(name), seat)


def _dump_event(event: Event) -> list[Any]:
    who = event.subject.id if isinstance(event.subject, Person) else None
    return [event.time, event.order, EVENT_KINDS[event.kind], who, event.data]


def _load_event(row: list[Any], world: RegionWorld) -> None:
    person = None if row[3] is None else world.people[row[3]]
    event = Event(EVENT_KINDS.index(row[2]), person, row[4])
    event.time, event.order = row[0], row[1]
    world.queue.push(event)
    if event.kind == UPKEEP:
        world.upkeep = event
    elif person is not None and event.kind == TIMER:
        person.timers.append(event)
    elif person is not None:
        person.wake = event


def dump_region(world: RegionWorld, people: dict[str, object]) -> dict[str, Any]:
    sites = {id: _dump_site(world.sites[id]) for id in sorted(world.sites)}
    return {
        "people": {id: people[id] for id in sorted(people)},
        "places": {id: site for id, site in sites.items() if site},
        "queue": [_dump_event(event) for event in world.queue.in_order()],
        "timers": world.alarms,
        "streams": {name: s.count for name, s in world.streams.items() if s.count > 0},
        "modules": without_sets(world.parts),
        "log": world.book.dump(),
        "decisions": world.decisions,
        "starts": world.starts,
    }


def load_region(world: RegionWorld, state: dict[str, Any], notes: dict[str, Any]) -> None:
    for id, row in state["people"].items():
        person = load_person(id, row, world)
        world.roster.add(person)
        world.enrol(id)
        list_follower(person)
        if id in notes:
            load_decisions(person, notes[id])
    for id, row in state["places"].items():
        _load_site(world.site(world.rules.atlas.place(id)), row)
    for row in state["queue"]:
        _load_event(row, world)
    world.alarms = state["timers"]
    world.alarm = world.alarms[0][0] if world.alarms else NEVER
    for name, count in state["streams"].items():
        world.world_stream(name).count = count
    world.parts.update(state["modules"])
    world.book.load(state["log"])
    world.decisions = state["decisions"]
    for name, count in state["starts"].items():
        world.count_starts(_action(name, world.rules), count)
