# Compiled by mypyc.
"""A region's log: a ring of its latest entries."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Final, cast, final

from librt.vecs import append, vec
from mypy_extensions import i64

from tyrell_actors.core.options import FREE, Option
from tyrell_actors.core.streams import key_of
from tyrell_mailbox.plain import plain

if TYPE_CHECKING:
    from tyrell_actors.core.person import Person
    from tyrell_actors.core.places import Place
    from tyrell_actors.core.region import RegionWorld

FIELDS: Final = {
    "joined": ("place",),
    "set-out": ("action", "origin", "to", "layer"),
    "arrived": ("place",),
    "started": ("action", "place", "layer", "target"),
    "finished": ("action", "place"),
    "stopped": ("action", "place"),
    "interrupted": ("action", "by"),
    "failed": ("action", "place", "why"),
    "met": ("target", "place"),
    "felt": ("feeling", "cause"),
}
"""The kinds written on every decision store bare values, which stand for these fields."""

SET_OUT: Final = 1
ARRIVED: Final = 2
STARTED: Final = 3
FINISHED: Final = 4
_MET: Final = 5
_NAMED: Final = 6
_WRITTEN_OUT: Final = 0

_CELLS: Final = 6
"""A dumped entry's kind, person and four values."""
_NUMBERS: Final = 4
"""In the ring: an entry's time, then its other six numbers in pairs."""
_HALF: Final = 32
_LOW_HALF: Final = 0xFFFF_FFFF

Line = tuple[str, str | None, object, object, object, object]
"""The kind, the person, and then the kind's `FIELDS` or else a dict of any data."""


@final
class Form:
    """A kind of entry whose data always has the same four keys. The last holds a person's id."""

    def __init__(self, kind: str, *keys: str) -> None:
        self.kind = kind
        self.keys = keys


@final
class Names:
    """Numbers the ids of people, the layers and the values, for one host."""

    def __init__(self) -> None:
        self.texts = [FREE]
        self._numbers = {FREE: 0}
        self._keys = vec[i64]([-1])

    def number(self, text: str) -> i64:
        number = self._numbers.get(text)
        if number is None:
            number = self._numbers[text] = len(self.texts)
            self.texts.append(text)
            self._keys = append(self._keys, -1)
        return number

    def key(self, number: i64) -> i64:
        """`key_of` the text, which a traveller would need again on each return."""
        if self._keys[number] < 0:
            self._keys[number] = key_of(self.texts[number])
        return self._keys[number]


@final
class Logbook:
    """The commonest entries are bare numbers: writing them touches no other memory."""

    def __init__(self, world: RegionWorld) -> None:
        self._world = world
        self._numbers = vec[i64]()
        self._cells: list[object] = []
        """Those of the other entries. Where the numbers say otherwise, they are out of date."""
        self._oldest: i64 = 0

    def add(self, kind: str, who: str | None, a: object, b: object, c: object, d: object) -> None:
        """`a` to `d` are the kind's `FIELDS`, or `a` is a dict of any data."""
        self._write(self._claim(_WRITTEN_OUT), kind, who, a, b, c, d)

    def add_named(
        self, form: Form, person: Person, other: Person, a: object, b: object, c: object
    ) -> None:
        """The same as adding a dict of three plain values and an id, made only if it is read."""
        index = self._claim(_NAMED << _HALF | person.number)
        self._numbers[index * _NUMBERS + 2] = other.number
        self._write(index, form, None, a, b, c, None)

    def _write(
        self, index: i64, kind: object, who: object, a: object, b: object, c: object, d: object
    ) -> None:
        cells, at = self._cells, index * _CELLS
        while len(cells) < at + _CELLS:
            cells.append(None)
        cells[at], cells[at + 1] = kind, who
        cells[at + 2], cells[at + 3], cells[at + 4], cells[at + 5] = a, b, c, d
        if self._world.rules.audience.log:
            self._announce(index)

    def note(self, code: i64, person: Person, option: Option | None) -> None:
        """Logs someone's arrival where they are, or a step in carrying out an untargeted option."""
        rules = self._world.rules
        index = self._claim(code << _HALF | person.number)
        numbers, at = self._numbers, index * _NUMBERS
        if option is None:
            numbers[at + 2] = person.at.index
        else:
            numbers[at + 2] = option.what.index << _HALF | option.at.index
            numbers[at + 3] = person.at.index
            if option.layer is not FREE:
                numbers[at + 3] |= rules.names.number(option.layer) << _HALF
        if rules.audience.log:
            self._announce(index)

    def note_meeting(self, person: Person, other: Person, place: Place) -> None:
        index = self._claim(_MET << _HALF | person.number)
        self._numbers[index * _NUMBERS + 2] = other.number << _HALF | place.index
        if self._world.rules.audience.log:
            self._announce(index)

    def _size(self) -> i64:
        return len(self._numbers) // _NUMBERS

    def _claim(self, heading: i64) -> i64:
        """Begins an entry, over the oldest if the log is full. A log of size 0 has a spare one."""
        index, size = self._oldest, self._size()
        if size == 0 or size < self._world.rules.settings.log_size:
            index = size
            for _ in range(_NUMBERS):
                self._numbers = append(self._numbers, 0)
        elif index + 1 < size:
            self._oldest += 1
        else:
            self._oldest = 0
        self._numbers[index * _NUMBERS] = self._world.now_ms
        self._numbers[index * _NUMBERS + 1] = heading
        return index

    def _announce(self, index: i64) -> None:
        line = self._line(index)
        self._world.report("log", {"kind": line[0], "who": line[1], "data": _data_of(line)})

    def _line(self, index: i64) -> Line:
        rules, at = self._world.rules, index * _NUMBERS
        heading, aim, start = self._numbers[at + 1], self._numbers[at + 2], self._numbers[at + 3]
        code = heading >> _HALF
        if code == _WRITTEN_OUT:
            return cast("Line", tuple(self._cells[index * _CELLS : (index + 1) * _CELLS]))
        who = rules.names.texts[heading & _LOW_HALF]
        if code == _NAMED:
            form = cast("Form", self._cells[index * _CELLS])
            values = [*self._cells[index * _CELLS + 2 : index * _CELLS + 5], rules.names.texts[aim]]
            data = dict(sorted(zip(form.keys, values, strict=True)))
            return form.kind, who, data, None, None, None
        place = rules.atlas.by_index[aim & _LOW_HALF].id
        if code == ARRIVED:
            return "arrived", who, place, None, None, None
        if code == _MET:
            return "met", who, rules.names.texts[aim >> _HALF], place, None, None
        action, layer = rules.known_actions[aim >> _HALF].id, rules.names.texts[start >> _HALF]
        if code == SET_OUT:
            return "set-out", who, action, rules.atlas.by_index[start & _LOW_HALF].id, place, layer
        if code == STARTED:
            return "started", who, action, place, layer, None
        return "finished", who, action, place, None, None

    def _in_order(self) -> list[int]:
        """The positions of the entries that `log_size` leaves, oldest first."""
        size, oldest = int(self._size()), int(self._oldest)
        extra = max(0, size - self._world.rules.settings.log_size)
        return [(oldest + step) % size for step in range(extra, size)]

    def dump(self) -> dict[str, Any]:
        times: list[int] = []
        cells: list[Any] = []
        for index in self._in_order():
            times.append(self._numbers[index * _NUMBERS])
            cells.extend(self._line(index))
        return {"times": times, "cells": cells}

    def load(self, state: dict[str, Any]) -> None:
        times: list[int] = state["times"]
        self._numbers = vec[i64]([0] * (len(times) * _NUMBERS))
        self._cells, self._oldest = state["cells"], 0
        for index, time in enumerate(times):
            self._numbers[index * _NUMBERS] = time

    def fit(self) -> None:
        """Call when `log_size` may have changed."""
        if self._size() != self._world.rules.settings.log_size:
            self.load(self.dump())

    def entries(
        self, first: int, last: int, kinds: Sequence[str], who: str | None
    ) -> list[tuple[int, str, str | None, dict[str, Any]]]:
        """(time, kind, who, data), oldest first, less most of those that do not mention `who`."""
        found: list[tuple[int, str, str | None, dict[str, Any]]] = []
        for index in self._in_order():
            time: int = self._numbers[index * _NUMBERS]
            if first <= time <= last:
                line = self._line(index)
                if (not kinds or line[0] in kinds) and (who is None or _may_mention(line, who)):
                    found.append((time, line[0], line[1], _data_of(line)))
        return found


def _may_mention(line: Line, who: str) -> bool:
    return who in (line[1], line[2], line[3], line[4], line[5]) or isinstance(line[2], dict)


def _data_of(line: Line) -> dict[str, Any]:
    if isinstance(line[2], dict):
        data: dict[str, Any] = plain(line[2])
        return data
    values = zip(FIELDS[line[0]], (line[2], line[3], line[4], line[5]), strict=False)
    return {name: None if value in ("", "@wait") else value for name, value in values}
