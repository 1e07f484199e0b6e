# Compiled by mypyc.
"""The state of a place: who is there and who holds its slots."""

from __future__ import annotations

from heapq import heappop, heappush
from typing import TYPE_CHECKING, Any, final

from mypy_extensions import i64

if TYPE_CHECKING:
    from tyrell_actors.core.person import Person
    from tyrell_actors.core.places import Place
    from tyrell_actors.core.region import RegionWorld


@final
class Claims:
    """The holders of one slot, in claim order. A newcomer gets the lowest free seat."""

    def __init__(self, seats: dict[str, int]) -> None:
        self.seats = seats
        taken = set(seats.values())
        self._vacated = [seat for seat in range(max(taken, default=0)) if seat not in taken]

    def claim(self, id: str) -> int:
        seat = heappop(self._vacated) if self._vacated else len(self.seats)
        self.seats[id] = seat
        return seat

    def release(self, id: str) -> None:
        seat = self.seats[id]
        del self.seats[id]
        if seat < len(self.seats) + len(self._vacated):
            heappush(self._vacated, seat)


@final
class Site:
    def __init__(self, world: RegionWorld, place: Place) -> None:
        self.world = world
        self.place = place
        self.occupants: list[Person] = []
        """Everyone in it or in a place inside it. The order is state."""
        self.claims: dict[str, Claims] = {}
        self.parts: dict[str, Any] = {}
        """Each module's plain data about the place."""

    def held(self, slot: str) -> i64:
        claims = self.claims.get(slot)
        return 0 if claims is None else len(claims.seats)

    def crowd(self) -> float:
        held: i64 = 0
        capacity: i64 = 0
        for name, rule in self.place.slots.items():
            held += self.held(name)
            capacity += rule.count
        return float(held) / float(capacity) if capacity > 0 else 0.0


@final
class Spot:
    """Someone's index in the occupants of a site, and of each site around that one."""

    def __init__(self, site: Site, index: i64, outer: Spot | None) -> None:
        self.site = site
        self.index = index
        self.outer = outer


def enter(person: Person, place: Place) -> None:
    person.at = place
    person.present = True
    person.spot = _join(person, place) if place.id else None


def _join(person: Person, place: Place) -> Spot:
    site, parent = person.world.site(place), place.parent
    site.occupants.append(person)
    return Spot(site, len(site.occupants) - 1, None if parent is None else _join(person, parent))


def leave(person: Person) -> None:
    """Steps out in constant time, by giving their index to the last occupant."""
    spot = person.spot
    person.present = False
    person.spot = None
    while spot is not None:
        last = spot.site.occupants.pop()
        if last is not person:
            spot.site.occupants[spot.index] = last
            moved = last.spot
            while moved is not None and moved.site is not spot.site:
                moved = moved.outer
            assert moved is not None
            moved.index = spot.index
        spot = spot.outer


def claim(person: Person, slot: str) -> None:
    site = person.world.site(person.at)
    claims = site.claims.get(slot)
    if claims is None:
        claims = site.claims[slot] = Claims({})
    person.slot = slot
    person.seat = claims.claim(person.id)


def release(person: Person) -> None:
    slot = person.slot
    if slot is not None:
        person.world.site(person.at).claims[slot].release(person.id)
        person.slot = None
