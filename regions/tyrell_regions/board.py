# Compiled by mypyc.
"""The board: what every region may read. Each host keeps a copy, changed only by mail."""

from typing import Any, Final, final

from mypy_extensions import i64

from tyrell_mailbox.envelope import Envelope
from tyrell_mailbox.outbox import bit_of
from tyrell_mailbox.plain import plain_number
from tyrell_regions.frozen import Frozen

_LARGEST: Final = 1.7976931348623157e308


def operate(old: object, operator: str, value: object) -> object:
    """The result of `old <operator> value`. Arithmetic counts a non-number as 0."""
    if operator == "=":
        return value
    left, right = _as_number(old), _as_number(value)
    if operator == "+=":
        result = left + right
    elif operator == "-=":
        result = left - right
    else:
        result = left * right
    return plain_number(max(-_LARGEST, min(result, _LARGEST)))


def _as_number(value: object) -> float:
    if isinstance(value, float):
        return value
    return float(value) if isinstance(value, int) else 0.0


def after_writes(value: object, writes: list[Envelope] | None) -> object:
    if writes is not None:
        for write in writes:
            value = operate(value, write.body[0], write.body[1])
    return value


@final
class Section:
    """Plain values by key. None is never stored: writing it removes the key."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.bit = bit_of(name)
        self.values: dict[str, Any] = {}
        self.version: i64 = 0
        """Grows with every change, for whoever derives something from the values."""
        self.frozen: Frozen | None = None


@final
class Board:
    def __init__(self) -> None:
        self._sections: dict[str, Section] = {}

    def section(self, name: str) -> Section:
        """The same object for as long as the board lives."""
        section = self._sections.get(name)
        if section is None:
            section = self._sections[name] = Section(name)
        return section

    def commit(self, name: str, key: str, operator: str, value: object) -> None:
        section = self.section(name)
        result = operate(section.values.get(key), operator, value)
        if result is None:
            section.values.pop(key, None)
        else:
            section.values[key] = result
        section.version += 1
        section.frozen = None

    def freeze(self) -> dict[str, Frozen]:
        sections: dict[str, Frozen] = {}
        for name, section in self._sections.items():
            if section.values:
                if section.frozen is None:
                    section.frozen = Frozen(section.values)
                sections[name] = section.frozen
        return sections

    def thaw(self, sections: dict[str, Frozen]) -> None:
        for name in sorted({*self._sections, *sections}):
            section, frozen = self.section(name), sections.get(name)
            if frozen.is_copy_of(section.frozen) if frozen is not None else not section.values:
                continue
            section.values = {} if frozen is None else frozen.state()
            section.version += 1
            section.frozen = frozen
