"""Writes docs/reference/ from the docstrings: python docs/make_reference.py"""

import ast
import inspect
import pkgutil
from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from itertools import pairwise
from pathlib import Path
from typing import Any

import attrs
import msgspec

import tyrell_actors as tyrell
from tyrell_actors.api.commands import Command
from tyrell_actors.module import Hooks
from tyrell_actors.modules import built_in_modules
from tyrell_actors.world import CORE_FACES

FOLDER = Path(__file__).parent / "reference"
NOTICE = "Generated from the docstrings by `python docs/make_reference.py`."
MAKERS = ("create", "from_file", "from_dict")


def call(name: str, function: Callable[..., Any], *, skip: int) -> str:
    parameters = list(inspect.signature(function).parameters.values())[skip:]
    bare = [parameter.replace(annotation=parameter.empty) for parameter in parameters]
    # A sentinel default would print its address.
    bare = [p.replace(default=...) if type(p.default) is object else p for p in bare]
    signature = str(inspect.Signature(bare)).replace("=Ellipsis", "=...")
    return f"### `{name}{signature}`\n\n{inspect.getdoc(function) or ''}"


def calls(prefix: str, owner: type) -> Iterator[str]:
    for name, member in inspect.getmembers(owner):
        if name.startswith("_") or inspect.ismethod(member):
            continue
        if isinstance(member, Command):
            yield call(prefix + name, member.handler, skip=1)
        elif isinstance(member, property):
            yield f"### `{prefix}{name}`\n\n{inspect.getdoc(member) or ''}"
        elif inspect.isfunction(member):
            yield call(prefix + name, member, skip=1)


def field_rows(record: type) -> Iterator[str]:
    """Fields' docstrings exist only in the source."""
    (definition,) = ast.parse(inspect.getsource(record)).body
    assert isinstance(definition, ast.ClassDef)
    for field, following in pairwise([*definition.body, None]):
        if not isinstance(field, ast.AnnAssign):
            continue
        default = "" if field.value is None else ast.unparse(field.value)
        if default.startswith("internal("):
            continue
        is_documented = isinstance(following, ast.Expr)
        meaning = " ".join(ast.literal_eval(following.value).split()) if is_documented else ""
        code = [ast.unparse(field.target), ast.unparse(field.annotation), default]
        cells = [*(f"`{text}`" if text else "" for text in code), meaning]
        yield "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def records(module_names: Iterable[str]) -> Iterator[str]:
    for module_name in module_names:
        for name, record in vars(import_module(module_name)).items():
            if not isinstance(record, type) or record.__module__ != module_name or name[0] == "_":
                continue
            if not (attrs.has(record) or issubclass(record, msgspec.Struct)):
                continue
            if rows := list(field_rows(record)):
                table = ["| Field | Type | Default | Meaning |", "|---|---|---|---|", *rows]
                summary = inspect.cleandoc(vars(record).get("__doc__") or "")
                yield "\n\n".join(filter(None, [f"### `{name}`", summary, "\n".join(table)]))


def files_of(package: str, *wanted: str) -> list[str]:
    found = pkgutil.iter_modules(import_module(package).__path__)
    return [f"{package}.{file.name}" for file in found if file.name in wanted]


def page(title: str, sections: dict[str, Iterable[str]]) -> str:
    parts = [f"# {title}", NOTICE]
    for heading, entries in sections.items():
        if listed := [entry.rstrip() for entry in entries]:
            parts += [f"## {heading}", *listed]
    return "\n\n".join(parts) + "\n"


def core_page() -> str:
    makers = [call(f"tyrell.{name}", getattr(tyrell, name), skip=0) for name in MAKERS]
    faces = {face.namespace: calls(f"world.{face.namespace}.", face) for face in CORE_FACES}
    definitions = files_of("tyrell_actors.definitions", "content", "crowds", "people", "types")
    return page(
        "Reference: the core",
        {
            "Making a world": makers,
            "World": calls("world.", tyrell.World),
            **{f"world.{name}": entries for name, entries in faces.items()},
            "Definitions": records(definitions),
            "Settings": records(["tyrell_actors.definitions.config"]),
            "Results": records(["tyrell_actors.views"]),
            "Events": records(["tyrell_actors.events"]),
            "Module hooks": calls("", Hooks),
        },
    )


def module_page(module: tyrell.Module) -> str:
    package = f"tyrell_actors.modules.{module.name}"
    return page(
        f"Reference: {module.name}",
        {
            "Calls": calls(f"world.{module.name}.", module.face or object),
            "Definitions": records(files_of(package, "definitions")),
            "Settings": records(files_of(package, "settings")),
            "Results": records(files_of(package, "views")),
            "Events": records(files_of(package, "events")),
        },
    )


def pages() -> dict[str, str]:
    """By file name."""
    found = {"core": core_page()} | {each.name: module_page(each) for each in built_in_modules()}
    links = "\n".join(f"- [{name}]({name}.md)" for name in found)
    index = page("Reference", {"Pages": [links]})
    return {f"{name}.md": text for name, text in {"README": index, **found}.items()}


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for file_name, text in pages().items():
        (FOLDER / file_name).write_text(text, encoding="utf-8")
