"""The built-in modules. Each is a folder that exports its `Module` subclass as `MODULE`."""

from importlib import import_module

from tyrell_actors.module import Module

BUILT_IN = (
    "growth", "reverie", "fellowship", "ceres", "wormtongue", "mentat", "cradle", "gaff",
    "cityspeak", "joi", "temperament", "knowledge", "parties", "allegiances", "brain", "speech",
)  # fmt: skip
"""In the order that their hooks run."""


def built_in_modules() -> list[Module]:
    return [import_module(f"{__name__}.{name}").MODULE() for name in BUILT_IN]
