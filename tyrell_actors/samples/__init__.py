"""Ready-made worlds. Each is a file or a folder here that exports `build(**create_keywords)`."""

import pkgutil
from collections.abc import Callable
from importlib import import_module

from tyrell_actors.errors import InputError, suggest
from tyrell_actors.world import World

DEFAULT_SAMPLE = "town"


def sample_names() -> list[str]:
    return [found.name for found in pkgutil.iter_modules(__path__) if found.name[0] != "_"]


def sample(name: str = DEFAULT_SAMPLE) -> Callable[..., World]:
    """A sample's `build`, which takes `create`'s keywords."""
    if name not in sample_names():
        raise InputError(f"there is no sample {name!r}.{suggest(name, sample_names())}")
    build: Callable[..., World] = import_module(f"{__name__}.{name}").build
    return build
