"""The rules, imported on first use like the brain's."""

from typing import TYPE_CHECKING

from tyrell_actors.modules.brain.lazy import Lazy

__all__ = ["learning", "model", "state", "talking"]

if TYPE_CHECKING:
    from tyrell_actors.modules.speech import learning, model, state, talking
else:
    learning, model, state, talking = (Lazy(f"{__package__}.{name}") for name in __all__)
