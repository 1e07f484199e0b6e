"""Mentat's settings."""

from typing import Annotated

import attrs

from tyrell_actors.definitions.config import knob
from tyrell_actors.definitions.schema import Between
from tyrell_actors.definitions.types import Amount, Count, Minutes

Depth = Annotated[int, Between(0, 16)]


@attrs.frozen(kw_only=True)
class MentatSettings:
    """Times and costs are game minutes."""

    persistence: Amount = knob()
    """Multiplies `max_tries`."""
    scruples: Amount = knob()
    """Multiplies the cost of what is illegal or against someone's values."""

    max_tries: Count = 3
    """How many failed steps a plan survives."""
    give_up: Minutes = 120.0
    """The least time for which a task is ruled out after being given up."""
    set_aside: Annotated[int, Between(0, 64)] = 2
    """How many interrupted plans a person keeps."""
    stale: Minutes = 1440.0
    """How long after it was started an interrupted plan is dropped."""
    recheck: Minutes = 1440.0
    """How long someone who found a place shut goes on believing it."""

    depth: Depth = 3
    """How many items deep a `get:` search looks."""
    price_weight: Amount = 1.0
    """The cost of one unit of money."""
    honest_never: Amount = 0.8
    """The honesty at which nothing illegal is considered."""
    risk_base: Amount = 60.0
    """The cost of anything illegal."""
    risk_honesty: Amount = 300.0
    """What each unit of honesty adds to that."""
    risk_heat: Amount = 20.0
    """What each unit of heat adds to that."""
    values_never: Amount = 0.9
    """How firmly a value is held when nothing against it is considered."""
    values_cost: Amount = 200.0
    """The cost of acting against a value held at 1."""
