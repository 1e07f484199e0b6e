"""Puts a world together from its settings and modules."""

import os
import re
import weakref
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any

from tyrell_actors.api.engine import Engine
from tyrell_actors.api.hook_names import warn_of_misspelt_hooks
from tyrell_actors.api.setup import make_setup, read_setting
from tyrell_actors.core import effects
from tyrell_actors.definitions.config import Config, EsperConfig, Shell
from tyrell_actors.definitions.schema import Accept, Between, show
from tyrell_actors.definitions.types import Ids, Minutes
from tyrell_actors.errors import DefinitionError, suggest
from tyrell_actors.modules import built_in_modules
from tyrell_actors.world import CORE_FACES, World

MOST_WORKERS = 256


def _seed_as_text(seed: object) -> object:
    is_whole = type(seed) is int or (isinstance(seed, float) and seed.is_integer())
    return str(int(seed)) if is_whole and isinstance(seed, (int, float)) else seed


def read_ray(ray: object) -> bool | str:
    if ray is None or isinstance(ray, bool):
        return bool(ray)
    if isinstance(ray, str):
        address = re.fullmatch(r"(?:[\w.-]+|\[[\da-fA-F:.]+\]):(\d{1,5})", ray, re.ASCII)
        if ray == "auto" or (address and 0 < int(address[1]) < 2**16):
            return ray
    raise DefinitionError(f"ray: must be true, 'auto' or 'host:port', got {show(ray)}.")


def create(
    seed: str | int = "tyrell",
    *,
    start: float = 0,
    modules: Iterable[str] | None = None,
    config: Config | Mapping[str, Any] | None = None,
    module_config: Mapping[str, Any] | None = None,
    esper: EsperConfig | Mapping[str, Any] | bool | None = None,
    shell: Shell | Mapping[str, Any] | None = None,
    extra: Iterable[Any] = (),
    workers: int | None = None,
    ray: bool | str | None = None,
) -> World:
    """Makes an empty world at minute `start`.

    `modules` names the built-in modules to switch on, by default all, and `extra` adds the
    game's own. With `workers`, regions out of focus run in that many other processes.
    With `ray` those are Ray actors, by default one for each core: on a private cluster if it is
    True, or else on the one at that address. `workers=0` always means this process alone.
    """
    ray = read_ray(ray)
    if workers is None:
        workers = min(os.cpu_count() or 1, MOST_WORKERS) if ray else 0
    on, off = _choose_modules(modules, extra)
    if isinstance(esper, bool):
        esper = {"on": esper}
    game_shell: Shell = read_setting(Shell, shell or {}, "shell")
    setup = make_setup(on, off, (World, *CORE_FACES), config or {}, module_config or {}, game_shell)
    engine = Engine(
        setup,
        off,
        read_setting(Annotated[str, Accept(_seed_as_text)], seed, "seed"),
        read_setting(Minutes, start, "start"),
        read_setting(EsperConfig, esper or {}, "esper"),
        read_setting(Annotated[int, Between(0, MOST_WORKERS)], workers, "workers"),
        ray,
    )
    world = World(engine)
    try:
        _install(world, engine, on, off)
    except BaseException:
        world.close()
        raise
    if (near := game_shell.near) is not None:
        proxy = weakref.ref(world)
        engine.stage.judge = lambda body: near(body, proxy())
    engine.attend()
    return world


def _choose_modules(
    names: Iterable[str] | None, extra: Iterable[Any]
) -> tuple[list[Any], list[Any]]:
    built_in = {module.name: module for module in built_in_modules()}
    wanted = built_in if names is None else read_setting(Ids, names, "modules")
    for name in wanted:
        if name not in built_in:
            raise DefinitionError(f"modules: there is no {name!r}.{suggest(name, built_in)}")
    wanted = {*wanted, *(name for name, module in built_in.items() if module.always_on)}
    on = [module for name, module in built_in.items() if name in wanted]
    taken = {"core", *built_in, *dir(World), *(face.namespace for face in CORE_FACES)}
    for module in extra:
        name = getattr(module, "name", None)
        if isinstance(module, type):
            raise DefinitionError(f"extra: give a module, not its class: {module.__name__}().")
        if not isinstance(name, str) or not name:
            raise DefinitionError(f"extra: a module is an object with a name, got {show(module)}.")
        if name in taken:
            raise DefinitionError(f"extra: the name {name!r} is taken; choose another.")
        warn_of_misspelt_hooks(module)
        taken.add(name)
        on.append(module)
    return on, [module for name, module in built_in.items() if name not in wanted]


def _install(world: World, engine: Engine, on: Sequence[Any], off: Sequence[Any]) -> None:
    for module in (*off, *on):
        events = getattr(module, "events", {})
        if taken := sorted(events.keys() & engine.listeners.kinds.keys()):
            raise DefinitionError(
                f"module {module.name!r}: the event name {taken[0]!r} is taken; choose another."
            )
        engine.listeners.learn(events)
        face = getattr(module, "face", None)
        setattr(world, module.name, None if module in off else face(engine) if face else module)
    for module in off:
        for name in module.effects.keys() - effects.EFFECTS.keys():
            engine.catalog.declare("dormant effect", name, None)
    for module in on:
        steady = set(getattr(module, "steady_terms", ()))
        for name, term in getattr(module, "terms", {}).items():
            world.term(name, term, steady=name in steady)
        for name, effect in getattr(module, "effects", {}).items():
            world.effect(name, effect)
    for module in on:
        if hasattr(module, "attach"):
            module.attach(world)
