"""Each group's view of a subject. The region "world" owns it, and the board has a copy."""

from bisect import bisect_right
from typing import Any

from tyrell_actors.core.actions import HAIR
from tyrell_actors.core.language import as_number
from tyrell_actors.core.maths import clamp
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.modules.fellowship.state import NAME
from tyrell_actors.modules.fellowship.ties import status_of
from tyrell_mailbox.envelope import ROOT_REGION
from tyrell_regions.board import operate

_BANDS = (0.15, 0.4, 0.7)


def _section(group: str) -> str:
    return f"standing:{group}"


def standing_of(world: RegionWorld, group: str, subject: str) -> tuple[float, float]:
    """(fame, infamy)."""
    fame, infamy = world.read(_section(group), subject) or (0, 0)
    return float(fame), float(infamy)


def label_of(world: RegionWorld, fame: float, infamy: float) -> str:
    labels: tuple[tuple[str, ...], ...] = world.rules.settings_of(NAME).labels
    return labels[bisect_right(_BANDS, fame + HAIR)][bisect_right(_BANDS, infamy + HAIR)]


def add_standing(world: RegionWorld, group: str, subject: str, fame: float, infamy: float) -> None:
    """From any region. Changes are clamped one at a time, in the order they reach "world"."""
    send_change(world, group, subject, ("+=", fame), ("+=", infamy))


def send_change(
    world: RegionWorld, group: str, subject: str, fame: tuple[str, Any], infamy: tuple[str, Any]
) -> None:
    world.send_to_region(ROOT_REGION, "fellowship:standing", group, subject, [fame, infamy])


def apply_change(world: RegionWorld, group: str, subject: str, changes: list[list[Any]]) -> None:
    """`changes` holds an (operator, value) for fame and one for infamy."""
    views = world.parts.setdefault(NAME, {}).setdefault("standing", {}).setdefault(group, {})
    *old, kept = views.pop(subject, (0.0, 0.0, False))
    new = [
        clamp(as_number(operate(level, *change)) or 0.0)
        for level, change in zip(old, changes, strict=True)
    ]
    if any(new):
        _make_room(world, group, views)
        views[subject] = [*new, kept or world.in_input or status_of(world, subject) is None]
    if new != old:
        world.write(_section(group), subject, "=", new if any(new) else None)


def _make_room(world: RegionWorld, group: str, views: dict[str, list[Any]]) -> None:
    cap = world.rules.settings_of(NAME).standing_cap
    if len(views) < cap:
        return
    gathered = sorted((fame + infamy, id) for id, (fame, infamy, kept) in views.items() if not kept)
    room = cap - min(len(views) - len(gathered), cap // 2)
    for _, id in gathered[: max(0, len(gathered) + 1 - room)]:
        del views[id]
        world.write(_section(group), id, "=", None)
