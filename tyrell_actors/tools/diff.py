"""Where two saves, or two recordings, first differ."""

import json
from collections.abc import Callable, Iterator
from itertools import groupby, zip_longest
from operator import itemgetter
from typing import Any

from msgspec.structs import replace

from tyrell_actors.api.save_files import FilePath
from tyrell_actors.api.save_format import unseal
from tyrell_actors.api.saves import fingerprint
from tyrell_actors.definitions.schema import show
from tyrell_actors.errors import Desync, InputError
from tyrell_actors.tools.differences import (
    ABSENT,
    Difference,
    State,
    between_checkpoints,
    between_states,
    mismatches,
)
from tyrell_actors.tools.recording import Row, read_recording
from tyrell_actors.tools.sync_test import replay_difference
from tyrell_actors.world import World
from tyrell_regions.time import to_minutes

__all__ = ["Difference", "between_recordings", "between_saves", "between_states"]

Save = dict[str, Any] | str | bytes

_SAMPLED = ("person", "region", "board", "world")
"""A sample's kinds of row, from the one that says most."""
_SAMPLE_COLUMNS_LAST = ("text", "digest")


def between_saves(a: Save, b: Save, build: Callable[[], World] | None = None) -> Difference | None:
    """None if they hold one state.

    If both have their history, `build` supplies the content with which to replay them, and so to
    find the millisecond at which they part.
    """
    (ours, our_past), (theirs, their_past) = unseal(a), unseal(b)
    found = between_states(ours, theirs)
    if found is None:
        return None
    if ours["now_ms"] != theirs["now_ms"]:
        times = to_minutes(ours["now_ms"]), to_minutes(theirs["now_ms"])
        found = Difference(found.time, None, None, "the time", *times)
    if our_past is None or their_past is None:
        return _noting(found, "They may have parted earlier: save both with history to see when.")
    end = min(ours["now_ms"], theirs["now_ms"])
    notes = _compare_inputs(our_past, their_past, end)
    if our_past["content"] != their_past["content"]:
        notes.append("They were made with different definitions or settings.")
    elif build is not None:
        with build() as first, build() as second:
            for world, save in ((first, a), (second, b)):
                if fingerprint(world._engine.rules) != our_past["content"]:
                    raise InputError("diff: the saves were made with another world's content.")
                world.load(save)
            return _noting(_by_replay(first, second, found), *notes)
    else:
        notes.append("Name the world that made them to replay both and find the first moment.")
    return _noting(_by_oldest_states(our_past["state"], their_past["state"], found), *notes)


def _noting(difference: Difference, *notes: str) -> Difference:
    return replace(difference, notes=(*difference.notes, *notes))


def _by_oldest_states(ours: State, theirs: State, latest: Difference) -> Difference:
    if ours["now_ms"] != theirs["now_ms"]:
        return latest
    if (found := between_states(ours, theirs)) is not None:
        return _noting(found, "That is where their histories begin.")
    return _noting(latest, f"They agree at minute {to_minutes(ours['now_ms']):.12g}.")


def _compare_inputs(ours: State, theirs: State, end: int) -> list[str]:
    begins = {past["state"]["now_ms"] for past in (ours, theirs)}
    # A history that begins later may begin after some of the inputs of its first instant.
    start = max(begins) + (len(begins) > 1)
    if start > end:
        return ["Their histories do not overlap."]
    journals = [
        [
            [time, name, args]
            for time, _, _, name, args, *_ in past["inputs"]
            if start <= time <= end
        ]
        for past in (ours, theirs)
    ]
    for pair in zip_longest(*journals):
        if any(mismatches(pair[0], pair[1])):
            time = to_minutes(min(entry[0] for entry in pair if entry))
            a, b = (_as_call(entry) if entry else "nothing" for entry in pair)
            return [f"Their inputs first differ at minute {time:.12g}: {a} against {b}."]
    return [f"Their inputs are the same from minute {to_minutes(max(begins)):.12g} on."]


def _as_call(entry: list[Any]) -> str:
    time, name, args = entry
    return f"{name}({', '.join(map(show, args))}) at {to_minutes(time):.12g}"


def _by_replay(a: World, b: World, latest: Difference) -> Difference:
    """Bisects the time that both histories cover."""
    for name, world in (("first", a), ("second", b)):
        if (found := replay_difference(world)) is not None:
            return _noting(
                latest,
                f"The {name} save is not what its own history replays to, so a callback is impure "
                f"or the code has changed. Saved against replayed, at {found}.",
            )
    timelines = [world._engine.timeline for world in (a, b)]
    agree = max(timeline.earliest() for timeline in timelines)
    differ = min(timeline.now for timeline in timelines)
    if agree > differ:
        return latest

    def difference_at(time: int) -> Difference | None:
        for world in (a, b):
            world.seek(to_minutes(time))
        return between_checkpoints(*(timeline.snapshot() for timeline in timelines))

    try:
        first = difference_at(differ)
        if first is None:
            return _noting(latest, "The later save is the earlier one, carried on.")
        if (found := difference_at(agree)) is not None:
            return _noting(found, "That is as far back as both histories reach.")
        while differ - agree > 1:
            middle = (agree + differ) // 2
            found = difference_at(middle)
            agree, differ = (middle, differ) if found is None else (agree, middle)
            first = found or first
    except Desync as desync:
        return _noting(latest, f"They cannot be replayed: {desync}")
    return _noting(first, "They agree a millisecond earlier.")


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
                return _noting(found, *note)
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
