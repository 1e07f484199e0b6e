"""Ways to make one list of every region's, for a query's `merge`."""

from itertools import chain
from operator import attrgetter
from typing import TypeVar

T = TypeVar("T")


def joined(answers: list[list[T]]) -> list[T]:
    return list(chain.from_iterable(answers))


def by_id(answers: list[list[T]]) -> list[T]:
    return sorted(joined(answers), key=attrgetter("id"))


def oldest_first(answers: list[list[T]]) -> list[T]:
    return sorted(joined(answers), key=attrgetter("time"))
