"""Builds a world from a JSON or TOML file, or from the same data as a dict."""

import gc
import inspect
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from operator import attrgetter
from typing import Any, NamedTuple

from tyrell_actors.api.commands import Command
from tyrell_actors.api.save_format import FORMAT
from tyrell_actors.creation import create
from tyrell_actors.definitions.schema import show
from tyrell_actors.errors import DefinitionError, InputError, suggest
from tyrell_actors.modules import built_in_modules
from tyrell_actors.world import World
from tyrell_actors.world_text import read_world_text
from tyrell_regions.collector import collector_paused

_CORE_LISTS = {
    "needs": "need",
    "places": "place",
    "links": "link",
    "actions": "action",
    "tasks": "task",
    "deeds": "deed",
    "strangers": "strangers.define",
}
"""Each with the method of `World` that declares an item."""
_IDENTIFIED_BY = {"strangers": "region"}
"""The field that no two items may share, where it is not `id`."""
_SHARES_IDS_WITH = {"tasks": "actions"}


class _Section(NamedTuple):
    """One list of a file, and the call that takes each of its items."""

    name: str
    items: object
    declare: Callable[..., object]
    is_input: bool = False


def from_file(path: str | os.PathLike[str], *, check: bool = True, **overrides: Any) -> World:
    """Makes the world that a `.json` or `.toml` file describes.

    `overrides` are `create`'s arguments. They replace the file's, and tables are merged key by
    key. With `check=False` the file may use names that the game declares before time moves.
    """
    with _loading():
        try:
            return _build(read_world_text(path), check, overrides, consume=True)
        except DefinitionError as error:
            raise DefinitionError(f"{os.fspath(path)}: {error}") from None


def from_dict(data: Mapping[str, Any], /, *, check: bool = True, **overrides: Any) -> World:
    """As `from_file`, from a world file's data."""
    return _build(data, check, overrides, consume=False)


def _build(data: object, check: bool, overrides: Mapping[str, Any], *, consume: bool) -> World:
    if not isinstance(data, Mapping):
        raise DefinitionError(f"a world is a table of settings and lists, got {show(data)}.")
    if data.get("format") == FORMAT:
        raise DefinitionError("is a save, not a world file. Load it into the world that made it.")
    settings = inspect.signature(create).parameters
    _refuse_unknown("overrides", overrides, settings)
    if data.keys() & {"shell", "extra"} or isinstance(data.get("ray"), str):
        raise DefinitionError("shell, extra and a Ray address are given in code, not in a file.")
    arguments = _merged({key: data[key] for key in settings if key in data}, overrides)
    arguments["extra"] = list(arguments.get("extra", ()))
    world = create(**arguments)
    try:
        modules = (*built_in_modules(), *arguments["extra"])
        tables = {module.name: getattr(module, "tables", {}) for module in modules}
        content = {key: value for key, value in data.items() if key not in settings}
        with _loading():
            taken: dict[str, dict[str, str]] = {}
            for section in _sections(world, content, tables, settings):
                kind = _SHARES_IDS_WITH.get(section.name.rpartition(".")[2], section.name)
                _declare_all(section, taken.setdefault(kind, {}), consume)
            if check:
                world._engine.catalog.check()
    except BaseException:
        world.close()
        raise
    return world


@contextmanager
def _loading() -> Iterator[None]:
    """A load makes millions of objects and no garbage, so collecting would only slow it."""
    was_on = gc.isenabled()
    with collector_paused():
        yield
        if was_on and not gc.get_freeze_count():
            # This makes them old at once, without being walked in each younger generation.
            gc.freeze()
            gc.unfreeze()


def _merged(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    for key, value in changes.items():
        both_tables = isinstance(value, Mapping) and isinstance(base.get(key), Mapping)
        merged[key] = _merged(base[key], value) if both_tables else value
    return merged


def _refuse_unknown(label: str, given: Iterable[str], known: Iterable[str]) -> None:
    names = list(known)
    for key in given:
        if key not in names:
            raise DefinitionError(f"{label}: has no key {show(key)}.{suggest(key, names)}")


def _sections(
    world: World,
    content: Mapping[str, Any],
    tables: Mapping[str, Mapping[str, str]],
    settings: Iterable[str],
) -> list[_Section]:
    """Definitions first, then the people who use them, then the inputs that name people."""
    _refuse_unknown("the world", content, [*settings, *_CORE_LISTS, "people", *tables])
    sections = [
        _Section(key, content.get(key, ()), attrgetter(method)(world))
        for key, method in _CORE_LISTS.items()
    ]
    for name, lists in tables.items():
        table = content.get(name, {})
        if not isinstance(table, Mapping):
            raise DefinitionError(f"{name} must be a table of lists, got {show(table)}.")
        _refuse_unknown(name, table, lists)
        if (face := getattr(world, name)) is None:
            continue  # The module is off.
        for key, method in lists.items():
            if key in table:
                is_input = isinstance(getattr(type(face), method, None), Command)
                declare = getattr(face, method)
                sections.append(_Section(f"{name}.{key}", table[key], declare, is_input))

    def person(id: str, **fields: Any) -> None:
        # `World.person` would also make a view of each one.
        world._engine.catalog.add_person(id, fields)

    sections.append(_Section("people", content.get("people", ()), person))
    return sorted(sections, key=lambda section: section.is_input)


def _declare_all(section: _Section, taken: dict[str, str], consume: bool) -> None:
    """`taken` says which item has each id so far.

    `consume` lets go of each item once it is declared, so that the world can have its memory.
    """
    name, items = section.name, section.items
    if not isinstance(items, (list, tuple)):
        raise DefinitionError(f"{name} must be a list, got {show(items)}.")
    shape = _ItemShape(section.declare)
    key = _IDENTIFIED_BY.get(name, "id")
    for index, item in enumerate(items):
        label = f"{name}[{index}]"
        fields = shape.fields_of(label, item)
        id = None if section.is_input else fields.get(key)
        if isinstance(id, str) and taken.setdefault(id, label) != label:
            raise DefinitionError(f"{label}: {key} {show(id)} is taken by {taken[id]}.")
        try:
            section.declare(**fields)
        except InputError as error:
            raise DefinitionError(f"{label}: {error}") from None
        if consume and isinstance(items, list):
            items[index] = None


class _ItemShape:
    """What a declaring call accepts: a table of its arguments, or a list of them in order."""

    def __init__(self, declare: Callable[..., object]) -> None:
        parameters = inspect.signature(declare).parameters.values()
        named = [p for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
        self._names = [p.name for p in named]
        self._in_order = [p.name for p in named if p.kind is not p.KEYWORD_ONLY]
        self._required = [p.name for p in named if p.default is p.empty]
        self._takes_any_field = any(p.kind is p.VAR_KEYWORD for p in parameters)

    def fields_of(self, label: str, item: object) -> Mapping[str, Any]:
        if isinstance(item, (list, tuple)) and not self._takes_any_field:
            if len(item) > len(self._in_order):
                raise DefinitionError(
                    f"{label} must be [{', '.join(self._in_order)}], got {show(item)}."
                )
            item = dict(zip(self._in_order, item, strict=False))
        if not isinstance(item, (dict, Mapping)):
            raise DefinitionError(f"{label} must be a table of fields, got {show(item)}.")
        for key in item:
            # No call can be given these two kinds of keyword, so it cannot refuse them itself.
            if key == "self" or not isinstance(key, str):
                raise DefinitionError(f"{label}: has no field {show(key)}.")
        if not self._takes_any_field:
            _refuse_unknown(label, item, self._names)
        for name in self._required:
            if name not in item:
                raise DefinitionError(f"{label}: {name} is required, but it has only {show(item)}.")
        return item
