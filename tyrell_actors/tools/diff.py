"""Where two saves first differ. A game imports the other comparisons from here too."""

from collections.abc import Callable
from itertools import zip_longest
from typing import Any

from tyrell_actors.api.save_format import unseal
from tyrell_actors.api.saves import fingerprint
from tyrell_actors.definitions.schema import show
from tyrell_actors.errors import Desync, InputError
from tyrell_actors.tools.differences import (
    Difference,
    State,
    between_checkpoints,
    between_states,
    mismatches,
)
from tyrell_actors.tools.recording_diff import between_recordings
from tyrell_actors.tools.sync_test import replay_difference
from tyrell_actors.world import World
from tyrell_regions.time import to_minutes

__all__ = ["Difference", "between_recordings", "between_saves", "between_states"]

Save = dict[str, Any] | str | bytes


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
        return found.noting("They may have parted earlier: save both with history to see when.")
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
            return _by_replay(first, second, found).noting(*notes)
    else:
        notes.append("Name the world that made them to replay both and find the first moment.")
    return _by_oldest_states(our_past["state"], their_past["state"], found).noting(*notes)


def _by_oldest_states(ours: State, theirs: State, latest: Difference) -> Difference:
    if ours["now_ms"] != theirs["now_ms"]:
        return latest
    if (found := between_states(ours, theirs)) is not None:
        return found.noting("That is where their histories begin.")
    return latest.noting(f"They agree at minute {to_minutes(ours['now_ms']):.12g}.")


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
            return latest.noting(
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
            return latest.noting("The later save is the earlier one, carried on.")
        if (found := difference_at(agree)) is not None:
            return found.noting("That is as far back as both histories reach.")
        while differ - agree > 1:
            middle = (agree + differ) // 2
            found = difference_at(middle)
            agree, differ = (middle, differ) if found is None else (agree, middle)
            first = found or first
    except Desync as desync:
        return latest.noting(f"They cannot be replayed: {desync}")
    return first.noting("They agree a millisecond earlier.")
