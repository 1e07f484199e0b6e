# Compiled by mypyc.
"""Place specs, and the nearest few places that match one."""

from __future__ import annotations

from sys import intern
from typing import TYPE_CHECKING, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from tyrell_actors.core.context import Ctx
from tyrell_actors.core.curves import not_nan
from tyrell_actors.core.hours import half_hours_of
from tyrell_actors.core.places import Edge, Place
from tyrell_actors.core.roads import outward
from tyrell_regions.time import NEVER, to_ms

if TYPE_CHECKING:
    from tyrell_actors.core.atlas import Atlas
    from tyrell_actors.core.person import Person

_PERSONAL: Final = ("home", "work", "here", "target")
_LISTED_SPECS: Final = 256
"""Routines may name a spec for every house, and a place cannot keep a list that long."""


@final
class Spec:
    """Where something can be done. The fixed part is the same for everyone, and so is cached."""

    def __init__(self, items: tuple[str, ...], offered: str, index: i64, atlas: Atlas) -> None:
        personal = [item for item in items if item in _PERSONAL or item.startswith("person:")]
        fixed = [item for item in items if item not in personal]
        self.items = items
        self.index = index
        self.personal = personal if items else ["here"]
        self.tags = [item[4:] for item in fixed if item.startswith("tag:")]
        self.named = [atlas.place(item) for item in fixed if not item.startswith("tag:")]
        self.offered = offered
        """The action whose `offers` count as matches, or ""."""
        self.has_fixed = len(fixed) > 0 or offered != ""
        self.only = "" if self.has_fixed or len(self.personal) > 1 else intern(self.personal[0])
        """The one personal place it names, when it names nothing else."""
        self.latest = Shortlist(atlas.nowhere, [])
        """What the ballot numbered `ballot` found."""
        self.ballot: i64 = -1
        self.single = Shortlist(atlas.nowhere, [Edge(atlas.nowhere, 0)])
        """Reused for its `only` place."""
        self._atlas = atlas
        self._version = -1
        self._by_root: dict[Place, list[Place]] = {}
        self._roots: set[Place] = set()
        self._found: dict[Place, Shortlist] = {}

    def by_root(self) -> dict[Place, list[Place]]:
        """The fixed matches, in order of id, under the outermost place of each."""
        atlas = self._atlas
        if self._version != atlas.version:
            matches = {place.id: place for place in self.named}
            for tag in self.tags:
                matches.update(atlas.tagged.get(tag, {}))
            matches.update(atlas.offering.get(self.offered, {}))
            self._by_root = {}
            for id in sorted(matches):
                self._by_root.setdefault(matches[id].root, []).append(matches[id])
            for root in self._by_root:
                root.is_sought = True
            self._roots = set(self._by_root)
            self._found = {}
            self._version = atlas.version
        return self._by_root

    def matches(self) -> list[Place]:
        return [place for places in self.by_root().values() for place in places]

    def nearest_fixed(self, root: Place, count: int) -> Shortlist:
        if root.hub is not None and not root.is_sought and self._version == self._atlas.version:
            root = root.hub.place  # Most homes are dead ends, and need keep no lists.
        known = root.shortlists[self.index] if self.index < len(root.shortlists) else None
        return self._find(root, count) if known is None else known

    def _find(self, root: Place, count: int) -> Shortlist:
        if self.index >= _LISTED_SPECS:
            if self._version != self._atlas.version or root not in self._found:
                found = self._search(root, count)
                self._found[root] = found
            return self._found[root]
        shortlist = self._search(root, count)
        while len(root.shortlists) <= self.index:
            root.shortlists.append(None)
        root.shortlists[self.index] = shortlist
        return shortlist

    def _search(self, root: Place, count: int) -> Shortlist:
        by_root, hub = self.by_root(), root.hub
        if not root.id:
            return shortlist_of(root, [Edge(place, 0) for place in self.matches()], count)
        if hub is not None:
            beyond = self.nearest_fixed(hub.place, count)
            if root not in by_root:
                return beyond
            ways = [Edge(place, 0) for place in by_root[root]]
            ways += [way for way in beyond.seen_from(root) if way.place.root is not root]
            return shortlist_of(root, ways, count)
        ways = []
        unseen = len(by_root)
        for edge in outward(root, self._roots):
            if unseen == 0 or (len(ways) >= count and edge.ms > ways[count - 1].ms):
                break
            if edge.place in by_root:
                unseen -= 1
                ways += [Edge(place, edge.ms) for place in by_root[edge.place]]
        if len(ways) < count and unseen > 0:
            # Listed so that `why` can say they are out of reach.
            reached = {way.place for way in ways}
            ways += [Edge(place, NEVER) for place in self.matches() if place not in reached]
        return shortlist_of(root, ways, count)


@final
class Shortlist:
    """Places by (travel, id), measured from `origin` or from a dead end that leads to it."""

    def __init__(self, origin: Place, ways: list[Edge]) -> None:
        quality = 0.0
        half_hours: i64 = 0
        for way in ways:
            quality = max(quality, way.place.quality)
            half_hours |= half_hours_of(way.place.hours)
        self.half_hours = half_hours
        """When any of its places may be open."""
        self.origin = origin
        self.ways = vec[Edge](ways)
        self.best_quality = quality
        self.nearest = float(ways[0].ms if ways else NEVER)
        """In milliseconds, but a float, as bounds on weights need it."""
        self.farthest = float(ways[-1].ms if ways else NEVER)
        regions = {way.place.region for way in ways}
        self.region = regions.pop() if len(regions) == 1 else ""
        """The region of all its places, or "" if they are in several."""

    def point_to(self, origin: Place, place: Place, ms: i64) -> Shortlist:
        """Changes a list of one place."""
        way = self.ways[0]
        self.origin, self.region, self.best_quality = origin, place.region, place.quality
        self.half_hours = half_hours_of(place.hours)
        way.place = place
        way.ms = ms
        way.span = self.nearest = self.farthest = float(ms)
        return self

    def head_start(self, root: Place) -> i64:
        """What to add to each travel time when setting out from `root`."""
        if root is self.origin or root.hub is None:
            return 0
        return root.hub.ms

    def head_span(self, root: Place) -> float:
        return 0.0 if root is self.origin or root.hub is None else root.hub.span

    def seen_from(self, root: Place) -> list[Edge]:
        extra = self.head_start(root)
        return [Edge(way.place, min(way.ms + extra, NEVER)) for way in self.ways]


def _nearness(way: Edge) -> tuple[i64, str]:
    return way.ms, way.place.id


def shortlist_of(origin: Place, ways: list[Edge], count: int) -> Shortlist:
    return Shortlist(origin, sorted(ways, key=_nearness)[:count])


def personal_place(person: Person, item: str, origin: Place, target: str | None) -> Place | None:
    """What "home", "work", "here", "target" or "person:<id>" means for someone just now."""
    if item == "home" and person.home_place is not None:
        return person.home_place
    if item == "home" or item == "work":  # noqa: PLR1714 - this way the comparison is native
        return person.own_place(item)
    if item == "here" or (item == "target" and target is None):
        home = person.home_place
        return origin if origin.id or home is None else home
    other = person.world.people.get(target or "" if item == "target" else item[7:])
    return other.at if other is not None and other.present else None


def travel_ms(person: Person | None, origin: Place, to: Place, ctx: Ctx) -> i64:
    """By the game's own reckoning if it has one, else by the links."""
    rules = ctx.world.rules
    shell = rules.shell_travel
    if shell is None:
        return rules.atlas.roads().travel(origin, to)
    if origin is to or not origin.id or not to.declared:
        return 0
    minutes = not_nan(shell(origin.id, to.id, Ctx(ctx.world, person, to)), "shell.travel")
    if minutes < 0.0:
        raise ValueError(f"shell.travel gave {minutes} minutes from {origin.id} to {to.id}")
    return to_ms(minutes)


def nearest(
    person: Person, spec: Spec, origin: Place, target: str | None, ctx: Ctx, *, reuse: bool = False
) -> Shortlist:
    """With `reuse`, the next such call for the spec may overwrite the result."""
    rules = ctx.world.rules
    roads, count, root = rules.atlas.roads(), rules.settings.places_per_action, origin.root
    if rules.shell_travel is None and not spec.personal:
        return spec.nearest_fixed(root, count)
    only = personal_place(person, spec.only, origin, target) if reuse and spec.only else None
    if only is not None:
        return spec.single.point_to(root, only, travel_ms(person, origin, only, ctx))
    places: list[Place] = []
    if rules.shell_travel is not None and not roads.has_links:
        places = spec.matches()
    elif spec.has_fixed:
        places = [way.place for way in spec.nearest_fixed(root, count).ways]
    for item in spec.personal:
        place = personal_place(person, item, origin, target)
        if place is not None and place not in places:
            places.append(place)
    ways = [Edge(place, travel_ms(person, origin, place, ctx)) for place in places]
    return shortlist_of(root, ways, count)
