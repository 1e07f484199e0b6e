"""Weighs what moves a drive and what things advertise, in place of the core's menu.

None of it is skipped by a bound, since a drive's appeal can fall as its level rises.
"""

from __future__ import annotations

from typing import final

from librt.vecs import vec

from tyrell_actors.core.actions import HAIR, Action, Relief
from tyrell_actors.core.ballot import Ballot
from tyrell_actors.core.maths import clamp
from tyrell_actors.core.needs import strain_at
from tyrell_actors.core.obstacles import walk_ms
from tyrell_actors.core.offers import offered_at, targets_at
from tyrell_actors.core.options import Requirement
from tyrell_actors.core.person import Person
from tyrell_actors.core.places import Place
from tyrell_actors.core.rules import Rules
from tyrell_actors.core.shortlists import Spec, nearest, travel_ms
from tyrell_actors.core.streams import Deal
from tyrell_actors.core.weights import appeal, lifted_rank
from tyrell_actors.modules.temperament.definitions import NAME, THING
from tyrell_actors.modules.temperament.drives import Drive, drives_of, hourly
from tyrell_regions.time import HOUR_MS, NEVER


@final
class Sway:
    """What an action is expected to do to one drive."""

    def __init__(self, drive: Drive, drop: float, pace: float) -> None:
        self.drive = drive
        self.drop = drop
        self.pace = pace


@final
class Offer:
    """An action as it is weighed: by what a thing promises of it, or else by what it does."""

    def __init__(
        self, action: Action, thing: str | None, promises: dict[str, float], rules: Rules
    ) -> None:
        drives, source = drives_of(rules).by_id, action.definition
        drops = {relief.need.id: relief.middle for relief in action.reliefs} | promises
        paces = {id: pace for id, pace in source.rates.items() if id not in promises}
        self.action = action
        self.thing = thing
        self.hours: float = (action.shortest + action.longest) / 120.0
        self.sways = [
            Sway(drive, drops.get(id, 0.0), paces.get(id, 0.0))
            for id, drive in drives.items()
            if id in drops or id in paces
        ]
        plain = [need for need in rules.needs if need.id in drops and need.id not in drives]
        self.plain = Action(action.id, rules)
        """Stands in for it, so that the core weighs its base and its plain needs."""
        self.plain.reliefs = vec[Relief]([Relief(n, drops[n.id], drops[n.id]) for n in plain])
        self.plain.base = action.base
        self.plain.rank = action.rank if thing is None else max(0.0, action.rank)


@final
class Offers:
    def __init__(self, rules: Rules) -> None:
        things = rules.table(THING)
        self.by_thing = {
            id: [
                Offer(rules.action(name), id, promises, rules)
                for name, promises in sorted(things[id].offers.items())
                if name in rules.table("action")
            ]
            for id in sorted(things)
        }
        self.advertised = {name for thing in things.values() for name in thing.offers}
        free = [a for a in rules.actions if a.rank >= 0.0 and a.id not in self.advertised]
        offers = [Offer(action, None, {}, rules) for action in free]
        self.own = [offer for offer in offers if offer.sways]
        """The free choices that move a drive and need no thing."""
        self.claimed = self.advertised | {offer.action.id for offer in self.own}


def offers_of(rules: Rules) -> Offers:
    return rules.derived(Offers)


def candidates(person: Person, out: Ballot) -> None:
    rules = person.world.rules
    offers = offers_of(rules)
    for offer in offers.own:
        if offer.action.job is None or (person.job and person.job.id == offer.action.job):
            _tour(out, [offer], offer.action.spec)
    for thing, advertised in offers.by_thing.items():
        if person.inventory.get(thing, 0.0) > 0.0:
            _tour(out, advertised, rules.spec(("here",)))
        if rules.atlas.tagged.get(thing):
            _tour(out, advertised, rules.spec(("tag:" + thing,)))
    if offers.by_thing and person.spot is not None:
        for other, thing in _creatures(person, offers):
            for offer in offers.by_thing[thing]:
                _weigh(
                    out, offer, other.at, travel_ms(person, person.at, other.at, out.ctx), other.id
                )


def on_offer(person: Person, out: Ballot, duty: Requirement, place: Place) -> None:
    """As in the core, "*" leaves out tasks and what is aimed at someone."""
    rules = person.world.rules
    offers, usual = offers_of(rules), offered_at(person, place)
    found = [(offer, place) for offer in offers.own if offer.action in usual]
    for thing, advertised in offers.by_thing.items():
        spots = [place] if person.inventory.get(thing, 0.0) > 0.0 else []
        if rules.atlas.tagged.get(thing):
            objects = rules.spec(("tag:" + thing,)).by_root().get(place.root, [])
            spots += [spot for spot in objects if spot.is_within(place)]
        simple = [o for o in advertised if not o.action.aimed and not o.action.is_task]
        limit = rules.settings.places_per_action
        found += [(offer, spot) for spot in spots[:limit] for offer in simple]
    for offer, spot in found:
        _weigh(out, offer, spot, travel_ms(person, out.origin, spot, out.ctx), None, duty)


def _creatures(person: Person, offers: Offers) -> list[tuple[Person, str]]:
    """A few of each sort that advertises, from among those in the same outermost place."""
    world = person.world
    occupants, wanted = world.site(person.at.root).occupants, world.rules.settings.targets
    ctx = world.ctx(person)
    ctx.decision = person.decisions
    deal, counts = Deal(ctx.stream(), len(occupants)), dict[str, int]()
    found: list[tuple[Person, str]] = []
    for _ in range(min(len(occupants), world.rules.settings_of(NAME).notices)):
        other = occupants[deal.next()]
        for tag in other.tags if other is not person else ():
            if tag in offers.by_thing and counts.get(tag, 0) < wanted:
                counts[tag] = counts.get(tag, 0) + 1
                found.append((other, tag))
    return found


def _tour(out: Ballot, offers: list[Offer], spec: Spec) -> None:
    person = out.person
    for way in nearest(person, spec, out.origin, None, out.ctx).seen_from(out.origin.root):
        for offer in offers:
            if offer.action.aimed:
                for target in targets_at(person, offer.action, way.place):
                    _weigh(out, offer, way.place, way.ms, target)
            else:
                _weigh(out, offer, way.place, way.ms, None)


def _weigh(
    out: Ballot,
    offer: Offer,
    place: Place,
    way_ms: int,
    target: str | None,
    duty: Requirement | None = None,
) -> None:
    person, settings = out.person, out.settings
    travel = walk_ms(person, place, way_ms)
    span = 0.0 if travel >= NEVER else float(travel)
    base, rank = appeal(offer.plain, out.levels, span, place.quality, settings)
    overshoot: float = person.world.rules.settings_of(NAME).overshoot
    for sway in offer.sways:
        drive, need = sway.drive, sway.drive.need
        ideal, level = drive.equilibrium(person), out.levels[need.index]
        if span > 0.0:
            level = clamp(level + hourly(person, need, drive.walking) * span / HOUR_MS)
        change = hourly(person, need, sway.pace) * offer.hours - sway.drop * place.quality
        after, gap = clamp(level + change), abs(level - ideal)
        toward = min(abs(change), gap) if (level > ideal) == (change < 0.0) else 0.0
        strain = strain_at(level, ideal)
        base += need.curve.at(strain) * toward
        base -= overshoot * need.curve.at(strain_at(after, ideal)) * (abs(after - level) - toward)
        helps = toward > 0.0 and toward >= min(settings.lift_relief, gap / 2.0) - HAIR
        if helps and strain >= need.urgent - HAIR:
            rank = max(rank, lifted_rank(need, strain, settings))
    if duty is not None:
        base, rank = base if base < 0.0 else base + 1.0, duty.rank
    option = out.weigh(offer.action, place, travel, base, rank, duty, target)
    if offer.thing is not None and option.detail is None:
        option.detail = "offered by " + offer.thing
