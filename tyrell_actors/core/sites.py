# Compiled by mypyc.
"""The state of a place: who is there and who holds its slots."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, final

from librt.vecs import append, pop, vec
from mypy_extensions import i64, mypyc_attr

from tyrell_actors.core.person import Person

if TYPE_CHECKING:
    from tyrell_actors.core.places import Place, Slot
    from tyrell_actors.core.region import RegionWorld


@final
class Site:
    def __init__(self, world: RegionWorld, place: Place) -> None:
        self.world = world
        self.place = place
        self.counts = vec[i64]()
        """How many hold each slot, by the slot's index."""
        self.seats: list[int] = []
        """Likewise: a bit for each seat taken."""
        self.claims: i64 = 0
        """Numbers the claims, to keep their order."""
        self.occupants = vec[Person]()
        """Everyone in it or in a place inside it. The order is state."""
        self.parts: dict[str, Any] = {}
        """Each module's plain data about the place."""

    def held(self, slot: Slot) -> i64:
        if slot.index >= len(self.counts):
            return 0
        return self.counts[slot.index]

    def holders(self) -> dict[str, list[Person]]:
        """By slot, in claim order."""
        found: dict[str, list[Person]] = {}
        for person in sorted(self.occupants, key=_claim_order):
            if person.holding is not None and person.at is self.place:
                found.setdefault(person.holding.name, []).append(person)
        return found

    def crowd(self) -> float:
        held: i64 = 0
        capacity: i64 = 0
        for rule in self.place.slots:
            held += self.held(rule.slot)
            capacity += rule.count
        return float(held) / float(capacity) if capacity > 0 else 0.0


def _claim_order(person: Person) -> i64:
    return person.claim


@final
@mypyc_attr(free_list_len=1)
class Spot:
    """Someone's index in the occupants of a site, and of each site around that one."""

    def __init__(self, site: Site, index: i64, outer: Spot | None) -> None:
        self.site = site
        self.index = index
        self.outer = outer


def enter(person: Person, place: Place) -> None:
    person.at = place
    person.present = True
    person.spot = _join(person, place, person.last_spot) if place.id else None


def _join(person: Person, place: Place, spare: Spot | None) -> Spot:
    site, parent = person.world.site(place), place.parent
    index: i64 = len(site.occupants)
    site.occupants = append(site.occupants, person)
    outer = None if parent is None else _join(person, parent, None)
    if spare is None:
        return Spot(site, index, outer)
    spare.site, spare.index, spare.outer = site, index, outer
    return spare


def leave(person: Person) -> None:
    """Steps out in constant time, by giving their index to the last occupant."""
    spot = person.spot
    person.present = False
    if spot is not None:
        person.spot, person.last_spot = None, spot
    while spot is not None:
        spot.site.occupants, last = pop(spot.site.occupants)
        if last is not person:
            spot.site.occupants[spot.index] = last
            moved = last.spot
            while moved is not None and moved.site is not spot.site:
                moved = moved.outer
            assert moved is not None
            moved.index = spot.index
        spot = spot.outer


def claim(person: Person, slot: Slot, seat: int = -1) -> None:
    """Takes a seat: by default the lowest that is free."""
    site = person.world.site(person.at)
    while len(site.counts) <= slot.index:
        site.counts = append(site.counts, 0)
        site.seats.append(0)
    taken = site.seats[slot.index]
    if seat < 0:
        seat = 0 if taken == 0 else (~taken & (taken + 1)).bit_length() - 1
    site.seats[slot.index] = taken | (1 << seat)
    site.counts[slot.index] += 1
    site.claims += 1
    person.holding, person.seat, person.claim = slot, seat, site.claims


def release(person: Person) -> None:
    slot = person.holding
    if slot is not None:
        site = person.world.site(person.at)
        site.seats[slot.index] ^= 1 << person.seat
        site.counts[slot.index] -= 1
        person.holding = None
