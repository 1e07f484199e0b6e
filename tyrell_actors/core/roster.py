# Compiled by mypyc.
"""Who is in a region, in order of id."""

from bisect import bisect_left
from typing import final

from mypy_extensions import i64

from tyrell_actors.core.person import Person


@final
class Roster:
    """Whoever joins or leaves `people` does so through it.

    The order is kept up only while it is asked for often enough to be worth more than a sort.
    """

    def __init__(self, people: dict[str, Person]) -> None:
        self._people = people
        self._ids: list[str] = []
        self._in_order: list[Person] = []
        self._changes_left: i64 = -1
        """How many more changes it follows; below 0 the order is out of date."""

    def in_order(self) -> list[Person]:
        """Only for reading, before anyone next comes or goes."""
        if self._changes_left < 0:
            self._ids = sorted(self._people)
            self._in_order = [self._people[id] for id in self._ids]
        self._changes_left = len(self._ids) // 2
        return self._in_order

    def add(self, person: Person) -> None:
        self._people[person.id] = person
        if self._follows():
            index = bisect_left(self._ids, person.id)
            self._ids.insert(index, person.id)
            self._in_order.insert(index, person)

    def remove(self, person: Person) -> None:
        del self._people[person.id]
        if self._follows():
            index = bisect_left(self._ids, person.id)
            del self._ids[index], self._in_order[index]

    def _follows(self) -> bool:
        self._changes_left -= 1
        if self._changes_left == -1:
            self._ids, self._in_order = [], []
        return self._changes_left >= 0
