# Compiled by mypyc.
"""A quick way to one module's part of a person."""

from typing import Final, final

from tyrell_actors.core.person import Person

_NAMES: Final[list[str]] = []


@final
class PartKey:
    """Stands for `person.parts[name]`, without the look-up by name. Make one on import.

    A module that has one must make and drop its part only through `put`.
    """

    def __init__(self, name: str) -> None:
        self._name = name
        self._index = len(_NAMES)
        _NAMES.append(name)

    def get(self, person: Person) -> object:
        if self._index >= len(person.parts_at_hand):
            _gather(person)
        return person.parts_at_hand[self._index]

    def put(self, person: Person, part: object) -> None:
        """None drops the part."""
        person.parts_at_hand = ()
        if part is None:
            del person.parts[self._name]
        else:
            person.parts[self._name] = part


def _gather(person: Person) -> None:
    person.parts_at_hand = tuple([person.parts.get(name) for name in _NAMES])
