"""The built-in modules. Each is a folder that exports its `Module` subclass as `MODULE`."""

from importlib import import_module
from pathlib import Path

from tyrell_actors.module import Module

_ORDER = (
    *("growth", "reverie", "fellowship", "ceres", "wormtongue", "mentat", "cradle", "gaff"),
    *("cityspeak", "joi", "temperament", "knowledge", "parties", "allegiances", "brain", "speech"),
)
BUILT_IN = tuple(name for name in _ORDER if (Path(__file__).parent / name / "__init__.py").exists())
"""In the order that their hooks run."""


def built_in_modules() -> list[Module]:
    return [import_module(f"{__name__}.{name}").MODULE() for name in BUILT_IN]
