"""Items of knowledge, and the library in which a region keeps one copy of each."""

from __future__ import annotations

from typing import Any, NamedTuple, final

from tyrell_actors.core.region import RegionWorld
from tyrell_actors.core.streams import key_of
from tyrell_actors.modules.knowledge.definitions import NAME
from tyrell_mailbox.plain import plain
from tyrell_regions.time import to_minutes


class Item(NamedTuple):
    """Something that can be known. It is plain data: after mail or a timer, use `Item(*row)`."""

    id: str
    """A hash of the rest, and so the same in every region."""
    kind: str
    subject: str | None
    place: str | None
    time_ms: int
    """When it happened, not when it was learnt."""
    data: Any
    """Shared by all who hold it: never change it."""

    @property
    def time(self) -> float:
        return to_minutes(self.time_ms)


def make_item(
    world: RegionWorld,
    kind: str,
    subject: str | None = None,
    place: str | None = None,
    data: Any = None,
    time_ms: int | None = None,
) -> Item:
    """An item that happened now, or at `time_ms`. Nothing is stored until someone learns it."""
    fields = (kind, subject, place, world.now_ms if time_ms is None else time_ms, plain(data))
    return Item(f"{key_of(*fields):016x}", *fields)


@final
class Library:
    """The items held in one region, by shelf. The three lists are the region's own state."""

    def __init__(self, world: RegionWorld) -> None:
        self._world = world
        self._part: dict[str, Any] = world.parts.get(NAME) or {"items": [], "held": [], "free": []}
        self.items: list[Any] = self._part["items"]
        """An `Item`, or None on a free shelf."""
        self.held: list[int] = self._part["held"]
        """How many people hold each."""
        self._free: list[int] = self._part["free"]
        self.items[:] = [None if row is None else Item(*row) for row in self.items]
        self.shelves = {item.id: n for n, item in enumerate(self.items) if item is not None}

    def borrow(self, item: Item) -> int:
        """Counts one more holder, and returns the item's shelf."""
        shelf = self.shelves.get(item.id)
        if shelf is None:
            if self._free:
                shelf = self._free.pop()
                self.items[shelf] = item
            else:
                shelf = len(self.items)
                self.items.append(item)
                self.held.append(0)
            self.shelves[item.id] = shelf
            self._world.parts[NAME] = self._part
        self.held[shelf] += 1
        return shelf

    def give_back(self, shelf: int) -> None:
        """Counts one holder fewer. The item goes with the last."""
        self.held[shelf] -= 1
        if self.held[shelf] == 0:
            del self.shelves[self.items[shelf].id]
            self.items[shelf] = None
            self._free.append(shelf)


def library_of(world: RegionWorld) -> Library:
    return world.cached(Library)
