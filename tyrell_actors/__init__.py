"""A minds engine for games: what every person does, feels, remembers and believes."""

from tyrell_actors.aio.world import AsyncWorld
from tyrell_actors.core import rules as _rules
from tyrell_actors.creation import create
from tyrell_actors.definitions.config import Config, EsperConfig, Shell
from tyrell_actors.definitions.content import Slot
from tyrell_actors.definitions.people import Job, RoutineEntry, RoutineVariant
from tyrell_actors.definitions.types import DAY, HOUR, Consideration
from tyrell_actors.errors import (
    DefinitionError,
    Desync,
    InputError,
    RegionFailed,
    SaveError,
    TyrellError,
)
from tyrell_actors.module import Module
from tyrell_actors.world import World
from tyrell_actors.world_file import from_dict, from_file

COMPILED = _rules.COMPILED
"""Whether the hot modules are native code. The results are the same either way."""

__all__ = [
    "COMPILED",
    "DAY",
    "HOUR",
    "AsyncWorld",
    "Config",
    "Consideration",
    "DefinitionError",
    "Desync",
    "EsperConfig",
    "InputError",
    "Job",
    "Module",
    "RegionFailed",
    "RoutineEntry",
    "RoutineVariant",
    "SaveError",
    "Shell",
    "Slot",
    "TyrellError",
    "World",
    "create",
    "from_dict",
    "from_file",
]
