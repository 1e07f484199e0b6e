# Compiled by mypyc.
"""Parents and children. The region "world" keeps them on the board, for the living only."""

from typing import Any, Final

from tyrell_actors.core.person import GONE
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.modules.cradle.settings import NAME
from tyrell_actors.modules.fellowship.ties import status_of

KIN: Final = "kin"
"""On the board, by person: [parents, children], oldest child first."""


def register(world: RegionWorld) -> dict[str, Any]:
    """In "world": Cradle's own record, to write to."""
    part: dict[str, Any] = world.parts.setdefault(NAME, {})
    return part


def _row(world: RegionWorld, id: str) -> list[list[str]]:
    return world.read(KIN, id) or [[], []]


def parents_of(world: RegionWorld, id: str) -> list[str]:
    """Living or not."""
    return _row(world, id)[0]


def children_of(world: RegionWorld, id: str) -> list[str]:
    """Those who are not gone."""
    return [child for child in _row(world, id)[1] if status_of(world, child) not in (None, GONE)]


def are_kin(world: RegionWorld, a: str, b: str) -> bool:
    """Whether one is the other's parent, child or sibling."""
    return not {a, *parents_of(world, a)}.isdisjoint([b, *parents_of(world, b)])


def add_child(world: RegionWorld, child: str, parents: list[str]) -> None:
    """In "world"."""
    if status_of(world, child) == GONE:
        return
    parents = [parent for parent in dict.fromkeys(parents) if parent != child]
    world.write(KIN, child, "=", [parents, _row(world, child)[1]])
    for parent in parents:
        if status_of(world, parent) != GONE:
            grandparents, children = _row(world, parent)
            world.write(KIN, parent, "=", [grandparents, [*children, child]])


def strike_off(world: RegionWorld, gone: str) -> None:
    """In "world"."""
    for parent in parents_of(world, gone):
        grandparents, children = _row(world, parent)
        if gone in children:
            children.remove(gone)
            row = [grandparents, children]
            world.write(KIN, parent, "=", row if any(row) else None)
    if world.read(KIN, gone) is not None:
        world.write(KIN, gone, "=", None)
