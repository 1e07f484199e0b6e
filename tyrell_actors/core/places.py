# Compiled by mypyc.
"""A place as the rules see it: its definition, resolved, and its position in the link graph."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, final

from librt.vecs import vec
from mypy_extensions import i64

from tyrell_actors.core.hours import Hours
from tyrell_actors.core.streams import key_of
from tyrell_mailbox.envelope import ROOT_REGION

if TYPE_CHECKING:
    from tyrell_actors.core.language import Condition
    from tyrell_actors.core.shortlists import Shortlist
    from tyrell_regions.board import Section


@final
class Slot:
    """One object per name and host. Its index differs between hosts, and is never saved."""

    def __init__(self, name: str, index: i64) -> None:
        self.name = name
        self.index = index


@final
class SlotRule:
    def __init__(self, slot: Slot, count: i64, who: list[Condition]) -> None:
        self.slot = slot
        self.count = count
        self.who = who


@final
class Edge:
    def __init__(self, place: Place, ms: i64) -> None:
        self.place = place
        self.ms = ms
        self.span = float(ms)


@final
class Place:
    """One object per id and host. It exists from its first mention, declared or not."""

    def __init__(self, id: str, index: i64) -> None:
        # What weighing reads comes first, so that it shares a line of the cache.
        self.region: str = ROOT_REGION
        """Interned, like a region's id."""
        self.hours: Hours | None = None
        self.quality = 1.0
        self.declared = False
        """True once it and all its ancestors are."""
        self.is_sought = False
        """Whether any spec's fixed part matches it or a place inside it."""
        self._shut = False
        self._facts_version = -1
        self.parent: Place | None = None
        self.slots = vec[SlotRule]()
        self.index = index
        self.id = id
        self._root: Place | None = None
        self.hub: Edge | None = None
        """Its only way out, if it has just one: then it shares the hub's searches."""
        self.gate: Edge | None = None
        """Its only way in, if it has just one."""
        self.shortlists: list[Shortlist | None] = []
        """The nearest matches for each fixed spec, by the spec's index."""
        self.exits = vec[Edge]()
        """Those that lead to dead ends come last."""
        self.thoroughfares: i64 = 0
        """How many do not."""
        self.definition: Any = None
        self.tags: tuple[str, ...] = ()
        self.closed_key = "closed:" + id
        self._key: i64 = -1

    @property
    def root(self) -> Place:
        root = self._root
        return self if root is None else root

    def nest(self, parent: Place | None) -> None:
        self.parent = parent
        self._root = None if parent is None else parent.root

    def key(self) -> i64:
        if self._key < 0:
            self._key = key_of(self.id)
        return self._key

    def is_shut(self, facts: Section) -> bool:
        """Whether a fact on the board closes it."""
        if self._facts_version != facts.version:
            self._facts_version = facts.version
            self._shut = bool(facts.values.get(self.closed_key))
        return self._shut

    def rule_for(self, slot: Slot | None) -> SlotRule | None:
        """None for a slot that the place does not declare, and which is so unlimited."""
        for rule in self.slots:
            if rule.slot is slot:
                return rule
        return None

    def has_tag(self, tag: str) -> bool:
        """Its own or an ancestor's."""
        return tag in self.tags or (self.parent is not None and self.parent.has_tag(tag))

    def is_within(self, other: Place) -> bool:
        return self is other or (self.parent is not None and self.parent.is_within(other))

    def extra(self, module: str) -> Any:
        """The fields given for a module, or None."""
        return None if self.definition is None else self.definition.extras.get(module)
