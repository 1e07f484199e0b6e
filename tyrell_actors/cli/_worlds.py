"""Turns the WORLD argument into a function that builds the world."""

import argparse
import runpy
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from tyrell_actors import World, from_file
from tyrell_actors.cli import UsageError
from tyrell_actors.errors import TyrellError, suggest
from tyrell_actors.samples import sample, sample_names

Build = Callable[..., World]
"""Takes `create`'s keywords and returns a new world."""


def world_builder(args: argparse.Namespace) -> Build:
    """For the arguments of `add_world`. Keywords given to the result win over the options."""
    options = {"seed": args.seed, "workers": args.workers, "ray": args.ray}
    given = {name: value for name, value in options.items() if value is not None}
    return partial(resolve_world(args.world), **given)


def resolve_world(name: str) -> Build:
    """`name` is a sample's name, `file.py:function` or a world file."""
    script, _, function = name.rpartition(":")
    if script.lower().endswith(".py"):
        return _from_script(Path(script), function)
    if name.partition(":")[0] in sample_names():
        return sample(name)
    path = Path(name)
    if path.suffix.lower() == ".py":
        raise UsageError(f"{name}: name the function that builds the world, as in {name}:build.")
    if not path.suffix and not path.exists():
        raise UsageError(f"there is no sample or file {name!r}.{suggest(name, sample_names())}")
    return partial(from_file, name)


def identify(world: World, word: str) -> str | None:
    """The id of the person with this id or name."""
    if word and world.get(word) is not None:
        return word
    ids = [p.id for p in world.people(everyone=True) if p.name.casefold() == word.casefold()]
    if len(ids) > 1:
        raise UsageError(f"{len(ids)} people are called {word!r}; give an id, such as {ids[0]!r}.")
    return ids[0] if ids else None


def no_such_person(world: World, word: str) -> UsageError:
    names = [name for p in world.people(everyone=True) for name in (p.id, p.name)]
    return UsageError(f"there is no person {word!r}.{suggest(word, names)}")


def _from_script(script: Path, name: str) -> Build:
    if not script.is_file():
        raise UsageError(f"{script}: there is no such file.")
    # As for `python script.py`, the files beside it can be imported.
    sys.path.insert(0, str(script.resolve().parent))
    with _blaming(script):
        # It does not stay in `sys.modules`, so its callbacks travel to workers by value.
        namespace = runpy.run_path(str(script))
    function = namespace.get(name)
    if not callable(function):
        functions = [key for key, value in namespace.items() if callable(value)]
        raise UsageError(f"{script}: has no function {name!r}.{suggest(name, functions)}")

    def build(**settings: Any) -> World:
        with _blaming(script):
            world = function(**settings)
        if not isinstance(world, World):
            raise UsageError(f"{script}: {name} must return a World, not {type(world).__name__}.")
        return world

    return build


@contextmanager
def _blaming(script: Path) -> Iterator[None]:
    """Turns whatever a user's script raises into one line that says where."""
    try:
        yield
    except BrokenPipeError:
        raise
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(script)]
        where = f"{script}, line {lines[-1]}" if lines else script
        kind = "" if isinstance(error, TyrellError) else f"{type(error).__name__}: "
        raise UsageError(f"{where}: {kind}{error}") from error
