# Compiled by mypyc.
"""One key of the board, for a rule that asks about it again and again."""

from typing import final

from mypy_extensions import i64

from tyrell_regions.board import Section
from tyrell_regions.region import Region


@final
class Watch:
    """It looks the key up again only after the section has changed."""

    def __init__(self, section: Section, key: str) -> None:
        self._section = section
        self._key = key
        self._version: i64 = -1
        self._value: object = None

    def peek(self, region: Region) -> object:
        """The same as `region.peek_in`."""
        section = self._section
        if region.sees_writes_to(section):
            return region.peek_in(section, self._key)
        if self._version != section.version:
            self._version, self._value = section.version, section.values.get(self._key)
        return self._value
