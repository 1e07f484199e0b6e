"""Notices a module's method that was probably meant to be a hook."""

import inspect
from difflib import get_close_matches

from tyrell_actors.module import Hooks, Module
from tyrell_regions.logs import warn

_HOOKS = [
    name
    for name, member in (vars(Hooks) | vars(Module)).items()
    if inspect.isfunction(member) and not name.startswith("_")
]
_LEAST_LIKENESS = 0.82
"""It takes "start" for "started", but not Brain's hook "retiered" for "entered"."""


def warn_of_misspelt_hooks(module: Module) -> None:
    """It may be a helper that only looks like a hook, so it is not refused."""
    own = [name for name in dir(module) if not name.startswith("_") and _is_own(module, name)]
    missing = [hook for hook in _HOOKS if hook not in own]
    for name in own:
        if name not in _HOOKS and (meant := _nearest(name, missing)):
            # The standard library's log records keep "module" and "name" for themselves.
            warn(
                "a module's method is nearly a hook's name, but the engine will not call it",
                method=f"{module.name}.{name}",
                hook=meant,
            )


def _nearest(name: str, hooks: list[str]) -> str | None:
    # In a short name, two swapped letters leave little likeness.
    jumbled = [hook for hook in hooks if hook[0] == name[:1] and sorted(hook) == sorted(name)]
    return next(iter(jumbled or get_close_matches(name, hooks, 1, _LEAST_LIKENESS)), None)


def _is_own(module: object, name: str) -> bool:
    """Whether it is a method, other than the base's. No property is run to find out."""
    member = inspect.getattr_static(module, name, None)
    is_method = isinstance(member, (classmethod, staticmethod)) or inspect.isroutine(member)
    return is_method and member is not vars(Module).get(name)
