# Compiled by mypyc.
"""A place as the rules see it: its definition, resolved, and its position in the link graph."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, final

from mypy_extensions import i64

from tyrell_actors.core.hours import Hours
from tyrell_actors.core.streams import key_of
from tyrell_mailbox.envelope import ROOT_REGION

if TYPE_CHECKING:
    from tyrell_actors.core.language import Condition
    from tyrell_actors.core.shortlists import Shortlist
    from tyrell_actors.core.sites import Site


@final
class SlotRule:
    def __init__(self, count: i64, who: list[Condition]) -> None:
        self.count = count
        self.who = who


@final
class Edge:
    def __init__(self, place: Place, ms: i64) -> None:
        self.place = place
        self.ms = ms


@final
class Place:
    """One object per id and host. It exists from its first mention, declared or not."""

    def __init__(self, id: str) -> None:
        self.id = id
        self.declared = False
        """True once it and all its ancestors are."""
        self.definition: Any = None
        self.region: str = ROOT_REGION
        self.parent: Place | None = None
        self._root: Place | None = None
        self.tags: tuple[str, ...] = ()
        self.hours: Hours | None = None
        self.quality = 1.0
        self.slots: dict[str, SlotRule] = {}
        self.closed_key = "closed:" + id
        self.site: Site | None = None
        """A shortcut to its state. Go through `RegionWorld.site`, which checks the owner."""
        self.exits: list[Edge] = []
        self.hub: Edge | None = None
        """Its only way out, if it has just one: then it shares the hub's searches."""
        self.gate: Edge | None = None
        """Its only way in, if it has just one."""
        self.shortlists: list[Shortlist | None] = []
        """The nearest matches for each fixed spec, by the spec's index."""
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

    def has_tag(self, tag: str) -> bool:
        """Its own or an ancestor's."""
        return tag in self.tags or (self.parent is not None and self.parent.has_tag(tag))

    def is_within(self, other: Place) -> bool:
        return self is other or (self.parent is not None and self.parent.is_within(other))

    def extra(self, module: str) -> Any:
        """The fields given for a module, or None."""
        return None if self.definition is None else self.definition.extras.get(module)
