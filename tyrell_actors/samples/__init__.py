"""Ready-made worlds. Each is a file or a folder here that exports `build(**create_keywords)`."""

import pkgutil
from collections.abc import Callable
from functools import partial
from importlib import import_module
from inspect import signature

from tyrell_actors.errors import InputError, suggest
from tyrell_actors.world import World

DEFAULT_SAMPLE = "town"


def sample_names() -> list[str]:
    return [found.name for found in pkgutil.iter_modules(__path__) if found.name[0] != "_"]


def sample(name: str = DEFAULT_SAMPLE) -> Callable[..., World]:
    """A sample's `build`, which takes `create`'s keywords. "city:300" is one of 300 people."""
    name, colon, size = name.partition(":")
    if name not in sample_names():
        raise InputError(f"there is no sample {name!r}.{suggest(name, sample_names())}")
    build: Callable[..., World] = import_module(f"{__name__}.{name}").build
    if not colon:
        return build
    if "people" not in signature(build).parameters:
        raise InputError(f"the sample {name!r} has one size. Try 'city:{size}'.")
    if not (size.isdecimal() and len(size) < 10):
        raise InputError(
            f"a sample's size is a number of people, as in '{name}:300', got {size!r}."
        )
    return partial(build, people=int(size))
