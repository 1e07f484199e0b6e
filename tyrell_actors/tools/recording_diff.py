"""Where two recordings first differ."""

import json
from collections.abc import Iterator
from itertools import groupby, zip_longest
from operator import itemgetter
from typing import Any

from tyrell_actors.api.save_files import FilePath
from tyrell_actors.definitions.schema import show
from tyrell_actors.errors import InputError
from tyrell_actors.tools.differences import (
    ABSENT,
    Difference,
    mismatches,
)
from tyrell_actors.tools.recording import Row, read_recording

_SAMPLED = ("person", "region", "board", "world")
"""A sample's kinds of row, from the one that says most."""
_SAMPLE_COLUMNS_LAST = ("text", "digest")


def between_recordings(a: FilePath, b: FilePath) -> Difference | None:
    """Compares every event, and the samples that both took. None if those are the same."""
    ours, theirs = _moments(a), _moments(b)
    mine, other = next(ours, None), next(theirs, None)
    if mine is None or other is None:
        raise InputError(f"{a if mine is None else b} is not a recording: it is empty.")
    start = max(mine[0], other[0])
    agreed: float | None = None
    while mine is not None and other is not None:
        time = min(mine[0], other[0])
        rows = [moment[1] if moment[0] == time else [] for moment in (mine, other)]
        if time >= start:
            sampled = all(any(row["row"] == "world" for row in side) for side in rows)
            found = _between_events(time, *rows) if time > start or sampled else None
            found = found or (_between_samples(time, *rows) if sampled else None)
            if found is not None:
                note = [] if agreed is None else [f"Their hashes agree at minute {agreed:.12g}."]
                return found.noting(*note)
            agreed = time if sampled else agreed
        mine = next(ours, None) if rows[0] else mine
        other = next(theirs, None) if rows[1] else other
    if mine is None and other is None:
        return None
    sides = ["ended" if moment is None else "going on" for moment in (mine, other)]
    return Difference(time, None, None, "the recording", sides[0], sides[1])


def _moments(path: FilePath) -> Iterator[tuple[float, list[Row]]]:
    for time, rows in groupby(read_recording(path), itemgetter("time")):
        if not isinstance(time, (int, float)):
            raise InputError(f"{path} is not a recording: a row's time is {show(time)}.")
        yield time, list(rows)


def _between_events(time: float, ours: list[Row], theirs: list[Row]) -> Difference | None:
    events = [[row for row in rows if row["row"] in ("run", "event")] for rows in (ours, theirs)]
    for a, b in zip_longest(*events):
        if a is None or b is None or (a["kind"], a["who"]) != (b["kind"], b["who"]):
            told = [f"{r['kind']}: {r['who']} {r['text']}" if r else ABSENT for r in (a, b)]
            return Difference(time, None, (a or b)["who"] or None, "the event", told[0], told[1])
        for path, mine, other in _between_rows(a, b):
            field = "the seed" if a["row"] == "run" else f"{path} of the event {a['kind']!r}"
            return Difference(time, None, a["who"] or None, field, mine, other)
    return None


def _between_samples(time: float, ours: list[Row], theirs: list[Row]) -> Difference | None:
    for kind in _SAMPLED:
        column = {"person": "who", "region": "region"}.get(kind, "kind")
        a, b = ({r[column]: r for r in rows if r["row"] == kind} for rows in (ours, theirs))
        found = []
        for id in sorted(a.keys() | b.keys()):
            row = a.get(id) or b[id]
            owners = row["region"] or None, row["who"] or None
            if id not in a or id not in b:
                has = [id if id in side else ABSENT for side in (a, b)]
                return Difference(time, *owners, kind, has[0], has[1])
            for path, mine, other in _between_rows(a[id], b[id])[:1]:
                field = path if kind in ("person", "region") else f"{path} of the {kind}'s {id}"
                found.append(Difference(time, *owners, field, mine, other))
        if found:
            return min(found, key=lambda difference: difference.field == "digest")
    return None


def _between_rows(a: Row, b: Row) -> list[tuple[str, Any, Any]]:
    if a == b:
        return []
    found = mismatches(_with_data(a), _with_data(b))
    return sorted(found, key=lambda mismatch: mismatch[0] in _SAMPLE_COLUMNS_LAST)


def _with_data(row: Row) -> Row:
    try:
        return row | {"data": json.loads(row.get("data") or "{}")}
    except (TypeError, ValueError):
        return row
