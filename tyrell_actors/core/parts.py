# Compiled by mypyc.
"""A quick way to one module's part of a person."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from tyrell_actors.core.item import Item
from tyrell_actors.core.person import Person

_NAMES: Final[list[str]] = []


@final
class PartKey:
    """Stands for `person.parts[name]`, without the look-up by name. Make one on import.

    A module that has one must make and drop its part only through `put`.
    """

    def __init__(self, name: str) -> None:
        self._name = name
        self._index: i64 = len(_NAMES)
        _NAMES.append(name)

    def get(self, person: Person) -> Item | None:
        if self._index >= len(person.parts_at_hand):
            _gather(person)
        return person.parts_at_hand[self._index]

    def put(self, person: Person, part: Item | None) -> None:
        """None drops the part."""
        person.parts_at_hand = vec[Item | None]()
        if part is None:
            del person.parts[self._name]
        else:
            person.parts[self._name] = part


def _gather(person: Person) -> None:
    parts = [person.parts.get(name) for name in _NAMES]
    # The part of a module that is off is still plain data.
    person.parts_at_hand = vec[Item | None]([p if isinstance(p, Item) else None for p in parts])
