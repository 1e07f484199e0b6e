"""A region's crowd: how many strangers pass through, and on what errands."""

from typing import Annotated, Any

import attrs

from tyrell_actors.definitions.schema import Between, Known, Parse, expected, hook_for
from tyrell_actors.definitions.types import (
    DAY,
    ActionId,
    Amount,
    HourSpan,
    Json,
    MinuteRange,
    PlaceId,
)

MOST_PER_HOUR = 10_000
LONGEST_STAY = DAY

RegionId = Annotated[str, Known("region")]
_Rate = Annotated[float, Between(0, MOST_PER_HOUR)]


def _each_hour(value: object) -> tuple[float, ...]:
    if not isinstance(value, (list, tuple)):
        return (hook_for(_Rate)(value, None),) * 24
    if len(value) != 24:
        raise expected("a number, or a list of 24", value)
    return tuple(hook_for(tuple[_Rate, ...])(value, None))


def _within_a_day(stay: tuple[float, float]) -> tuple[float, float]:
    if stay[1] > LONGEST_STAY:
        raise expected(f"at most {LONGEST_STAY}", stay[1])
    return stay


def _function_or_json(value: object) -> object:
    return value if callable(value) else hook_for(Json)(value, None)


@attrs.frozen(cache_hash=True)
class Errand:
    """A walk from `origin` to `to`. After a stay there, the stranger walks back."""

    origin: PlaceId
    to: PlaceId
    action: ActionId | None = None
    """What they seem to do during the stay. It gives the pose, and has no effects."""
    minutes: Annotated[MinuteRange, _within_a_day] = (0.0, 0.0)
    """The stay: a number, or a range."""
    weight: Amount = 1.0
    hours: HourSpan | None = None
    """The whole hours in which anyone sets out on it."""


@attrs.frozen(kw_only=True)
class CrowdDef:
    """The passers-by of one region."""

    region: RegionId
    per_hour: Annotated[tuple[float, ...], Parse(_each_hour)]
    """How many set out in an hour: one number, or one for each hour of the day."""
    errands: tuple[Errand, ...]
    data: Annotated[Any, Parse(_function_or_json)] = None
    """Each body's `data`, or `data(stream, id)` to draw it."""
