"""The game's own calls, as code running inside a region reaches them."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tyrell_actors.core.region import RegionWorld

_NO_SUCH_NAME = "ctx.world has no {!r}"


class Inside:
    """`ctx.world.<module>`: the module's inputs, also as `apply_<input>`, and its queries.

    A module subclasses it to add methods that only the simulation may call.
    """

    def __init__(self, world: RegionWorld, namespace: str) -> None:
        self.world = world
        self._namespace = namespace

    def __getattr__(self, attribute: str) -> Any:
        name = f"{self._namespace}.{attribute.removeprefix('apply_')}"
        if name not in self.world.rules.commands:
            raise AttributeError(f"{self._namespace} has no {attribute!r} inside a region")
        return partial(self.world.input, name)


def reach(world: RegionWorld, name: str) -> Any:
    """A module, None if it is off, or one of the core's inputs and queries."""
    rules = world.rules
    if name in rules.module_by_name:
        return getattr(rules.module_by_name[name], "inside", Inside)(world, name)
    if name in rules.setup.dormant:
        return None
    if name in rules.commands:
        return partial(world.input, name)
    if any(command.startswith(name + ".") for command in rules.commands):
        return Inside(world, name)
    raise AttributeError(_NO_SUCH_NAME.format(name))


class _Reach:
    def __init__(self, name: str) -> None:
        self._name = name

    def __get__(self, world: RegionWorld | None, _: object = None) -> Any:
        return self if world is None else reach(world, self._name)


def spell_out(cls: type, setup: Any) -> None:
    """Replaces a class's `__getattr__`, which slows all its attributes when interpreted."""
    modules = [module.name for module in setup.modules]
    for name in (*modules, *setup.dormant, *(name.partition(".")[0] for name in setup.commands)):
        if not hasattr(cls, name):
            setattr(cls, name, _Reach(name))
    with suppress(AttributeError):  # An earlier world has done it.
        delattr(cls, "__getattr__")


def reword_if_unreached(world: RegionWorld, error: Exception) -> None:
    """After `spell_out`, an unknown name never gets to `reach`, and Python words the error."""
    if isinstance(error, AttributeError) and error.obj is world:
        error.args = (_NO_SUCH_NAME.format(error.name),)
