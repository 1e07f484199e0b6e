# Compiled by mypyc.
"""Shortest paths over the links, searched only as far as needed."""

from __future__ import annotations

from collections.abc import Iterator
from heapq import heappop, heappush
from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from tyrell_actors.core.places import Edge, Place
from tyrell_regions.time import NEVER, to_ms

_MOST_DISTANCES: Final = 2_000_000


@final
class Roads:
    """The graph of outermost places. Lengths are whole milliseconds, so sums are exact."""

    def __init__(self, places: list[Place], links: list[tuple[Place, Place, Any]]) -> None:
        self.has_links = len(links) > 0
        self._distances: dict[Place, dict[Place, int]] = {}
        self._remembered = 0
        ways_out: dict[Place, dict[Place, int]] = {}
        ways_in: dict[Place, dict[Place, int]] = {}
        for a, b, link in links:
            if not a.declared or not b.declared or a.root is b.root:
                continue
            pairs = [(a.root, b.root)] if link.one_way else [(a.root, b.root), (b.root, a.root)]
            for origin, to in pairs:
                ms = min(to_ms(link.minutes), ways_out.setdefault(origin, {}).get(to, NEVER))
                ways_out[origin][to] = ways_in.setdefault(to, {})[origin] = ms
        for place in places:
            exits, entrances = _edges(ways_out.get(place)), _edges(ways_in.get(place))
            has_hub = len(exits) == 1 and len(ways_out.get(exits[0].place, ())) > 1
            place.exits = vec[Edge](exits)
            place.hub = exits[0] if has_hub else None
            place.gate = entrances[0] if len(entrances) == 1 else None
            place.shortlists = []
        for place in places:
            through = [edge for edge in place.exits if not _is_dead_end(edge.place)]
            place.thoroughfares = len(through)
            if len(through) < len(place.exits):
                through += [edge for edge in place.exits if _is_dead_end(edge.place)]
                place.exits = vec[Edge](through)

    def travel(self, origin: Place, to: Place) -> i64:
        """`NEVER` when there is no path."""
        start, end = origin.root, to.root
        if start is end or not start.id:
            return 0
        ms: i64 = 0
        hub = start.hub
        if hub is not None:
            ms, start = hub.ms, hub.place
        gate = end.gate
        if gate is not None and start is not end:
            ms, end = ms + gate.ms, gate.place
        return ms if start is end else min(ms + self._between(start, end), NEVER)

    def _between(self, start: Place, end: Place) -> i64:
        known = self._distances.get(start)
        if known is not None:
            ms = known.get(end)
            if ms is not None:
                return ms
        if self._remembered > _MOST_DISTANCES:
            self._distances.clear()
            self._remembered = 0
        known = self._distances.setdefault(start, {})
        self._remembered -= len(known)
        known[end] = NEVER
        for edge in outward(start, end):
            known[edge.place] = edge.ms
            if edge.place is end:
                break
        self._remembered += len(known)
        return known[end]


def _edges(lengths: dict[Place, int] | None) -> list[Edge]:
    return [] if lengths is None else [Edge(place, ms) for place, ms in lengths.items()]


def _is_dead_end(place: Place) -> bool:
    return place.hub is not None and place.gate is not None and place.hub.place is place.gate.place


def outward(start: Place, wanted: Place | set[Place]) -> Iterator[Edge]:
    """Places by distance from `start`. Dead ends are passed over unless they are `wanted`."""
    frontier: list[tuple[int, str, Place]] = [(0, start.id, start)]
    best: dict[Place, int] = {start: 0}
    wants_dead_ends = isinstance(wanted, set) or _is_dead_end(wanted)
    while frontier:
        ms, _, place = heappop(frontier)
        if ms > best[place]:
            continue
        yield Edge(place, ms)
        for index in range(len(place.exits) if wants_dead_ends else place.thoroughfares):
            edge = place.exits[index]
            onward, dead_end = edge.place, index >= place.thoroughfares
            if dead_end and not (onward in wanted if isinstance(wanted, set) else onward is wanted):
                continue
            if ms + edge.ms < best.get(onward, NEVER):
                best[onward] = ms + edge.ms
                heappush(frontier, (ms + edge.ms, onward.id, onward))
