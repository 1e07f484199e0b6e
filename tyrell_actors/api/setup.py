"""What every host needs before the first declaration: modules, settings and handlers."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import attrs

from tyrell_actors.api import inputs, queries, strangers
from tyrell_actors.api.catalog import blaming
from tyrell_actors.api.commands import Command, Face
from tyrell_actors.core.rules import Rules
from tyrell_actors.definitions.config import Config, Shell
from tyrell_actors.definitions.references import ARGUMENT_KINDS
from tyrell_actors.definitions.schema import read, show
from tyrell_actors.definitions.types import Callback
from tyrell_actors.errors import DefinitionError, suggest
from tyrell_regions.region import Commons


@attrs.frozen
class NoSettings:
    """For a module that has none."""


@attrs.frozen
class Setup:
    """It travels to each worker, and there makes the same `Rules`."""

    modules: Sequence[Any]
    dormant: set[str]
    """The names of the built-in modules that are off."""
    settings: dict[str, Any]
    """By module, with the core's under "core"."""
    shell: Shell
    commands: dict[str, Command[..., Any]]
    handlers: dict[str, Callback]
    argument_kinds: dict[str, str]

    def __call__(self, commons: Commons) -> Rules:
        return Rules(self, commons)


def read_setting(annotation: Any, value: object, label: str) -> Any:
    with blaming(label):
        return read(annotation, value)


def make_setup(
    modules: Sequence[Any],
    dormant: Sequence[Any],
    faces: Iterable[type[Face]],
    config: object,
    module_config: object,
    shell: Shell,
) -> Setup:
    if not isinstance(module_config, Mapping):
        raise DefinitionError(f"module_config must be a table, got {show(module_config)}.")
    names = [module.name for module in (*modules, *dormant)]
    for name in module_config:
        if name not in names:
            problem = f"module_config names an unknown module, {show(name)}."
            raise DefinitionError(problem + suggest(name, names))
    settings = {"core": read_setting(Config, config, "config")}
    commands = {name: found for face in faces for name, found in face.commands().items()}
    handlers = inputs.HANDLERS | queries.HANDLERS | strangers.HANDLERS
    argument_kinds = dict(ARGUMENT_KINDS)
    for module in modules:
        cls, label = getattr(module, "settings", None) or NoSettings, f"{module.name} settings"
        settings[module.name] = read_setting(cls, module_config.get(module.name, {}), label)
        if face := getattr(module, "face", None):
            commands |= face.commands()
        handlers |= getattr(module, "messages", {})
        argument_kinds |= getattr(module, "names", {})
    handlers |= {name: found.handler for name, found in commands.items()}
    # `near` stays on the game's side, and may hold anything.
    shell = attrs.evolve(shell, near=None)
    off = {module.name for module in dormant}
    return Setup(modules, off, settings, shell, commands, handlers, argument_kinds)
