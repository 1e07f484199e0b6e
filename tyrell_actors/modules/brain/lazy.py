"""The rules, imported on first use: a world without brains loads neither them nor NumPy."""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

NEEDS_NUMPY = 'needs NumPy. Install it with: pip install "tyrell-actors[brain]"'


def has_numpy() -> bool:
    return find_spec("numpy") is not None


class Lazy:
    """Stands for a Python module until one of its names is wanted."""

    def __init__(self, path: str) -> None:
        self._path = path

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        vars(self)[name] = found = getattr(import_module(self._path), name)
        return found


__all__ = ["choosing", "portraits", "state", "thinking", "tiers"]

if TYPE_CHECKING:
    from tyrell_actors.modules.brain import choosing, portraits, state, thinking, tiers
else:
    choosing, portraits, state, thinking, tiers = (
        Lazy(f"{__package__}.{name}") for name in __all__
    )
