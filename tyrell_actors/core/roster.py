# Compiled by mypyc.
"""Who is in a region, in order of id."""

from __future__ import annotations

from bisect import bisect_left
from operator import attrgetter
from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

if TYPE_CHECKING:
    from tyrell_actors.core.person import Person

_ID: Final = attrgetter("id")


@final
class Roster:
    """Whoever joins or leaves `people` does so through it.

    After a few changes it mends the order that it had, which is much quicker than sorting again.
    """

    def __init__(self, people: dict[str, Person]) -> None:
        self._people = people
        self._in_order: list[Person] = []
        self._arrivals: list[Person] = []
        self._changes: i64 = 0

    def add(self, person: Person) -> None:
        self._people[person.id], person.roster = person, self
        if self._note_change():
            self._arrivals.append(person)

    def remove(self, person: Person) -> None:
        del self._people[person.id]
        person.roster = None
        self._note_change()

    def in_order(self) -> list[Person]:
        """Only for reading."""
        if self._changes > 0 and not self._in_order:
            self._in_order = [self._people[id] for id in sorted(self._people)]
        elif self._changes > 0:
            self._in_order = [person for person in self._in_order if person.roster is self]
            for person in self._arrivals:
                if person.roster is self:
                    _insert(self._in_order, person)
        self._arrivals, self._changes = [], 0
        return self._in_order

    def _note_change(self) -> bool:
        """Whether the order is still worth mending."""
        self._changes += 1
        if self._changes > len(self._in_order) // 2 and self._in_order:
            self._in_order, self._arrivals = [], []
        return len(self._in_order) > 0


def _insert(people: list[Person], person: Person) -> None:
    """Unless they are listed already, having left and come back."""
    index = bisect_left(people, person.id, key=_ID)
    if index == len(people) or people[index] is not person:
        people.insert(index, person)
