"""The vocabulary of definitions, settings and inputs. Modules use it for theirs too."""

from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any

import attrs

from tyrell_actors.core.curves import NAMED_CURVES
from tyrell_actors.core.syntax import Malformed, parse_condition, parse_effect, split_term
from tyrell_actors.definitions.schema import (
    Accept,
    Between,
    Known,
    Parse,
    Wrong,
    expected,
    hook_for,
    refer,
    show,
)
from tyrell_actors.errors import suggest
from tyrell_mailbox.plain import plain
from tyrell_regions.time import LAST_MINUTE

Callback = Callable[..., Any]
HOUR = 60
DAY = 1440

PERSONAL_PLACES = ("home", "work", "here", "target")


def _not_empty(text: str) -> str:
    if not text:
        raise Wrong("must not be empty.")
    return text


def _above_zero(number: float) -> float:
    if number <= 0:
        raise expected("more than 0", plain(number))
    return number


def _one_or_many(value: object) -> object:
    if value is None:
        return ()
    return (value,) if isinstance(value, (str, Mapping)) or callable(value) else value


def _ascending(pair: tuple[float, float]) -> tuple[float, float]:
    if pair[0] > pair[1]:
        raise expected("a range from low to high", plain(pair))
    return pair


def _range_of(number: Any) -> Parse:
    def parse(value: object) -> tuple[float, float]:
        if isinstance(value, (list, tuple)):
            return _ascending(hook_for(tuple[number, number])(value, None))
        single = hook_for(number)(value, None)
        return single, single

    return Parse(parse)


def _place_spec(spec: str) -> str:
    if spec not in PERSONAL_PLACES and not spec.startswith(("tag:", "person:")):
        refer("place", spec)
    return spec


def _activity(name: str) -> str:
    if name in ("*", "free"):
        return "*"
    refer("action", name)
    return name


def _weekday(day: int) -> int:
    refer("weekday", str(day))
    return day


def _phrase(kind: str, parse: Callable[[str], Any]) -> Callable[[Any], Any]:
    def check(value: object) -> object:
        if callable(value):
            return value
        if not isinstance(value, str):
            raise expected("a string or a function of ctx", value)
        try:
            parse(value)
        except Malformed as error:
            raise Wrong(f"cannot be {show(value)}: {error}.") from None
        refer(kind, value)
        return value

    return check


def _curve(value: object) -> object:
    if callable(value):
        return value
    if isinstance(value, str):
        if value not in NAMED_CURVES:
            raise Wrong(f"cannot be {show(value)}.{suggest(value, NAMED_CURVES)}")
        return value
    points = hook_for(tuple[tuple[float, float], ...])(value, None)
    if not points:
        raise expected("a curve's name, a function or at least one (x, y) point", value)
    return tuple(sorted(points, key=lambda point: point[0]))


def _callback(value: object) -> object:
    if not callable(value):
        raise expected("a function", value)
    return value


ONE_OR_MANY = Accept(_one_or_many)
"""Lets a list be given as its one item, or as None."""
_condition = _phrase("condition", parse_condition)

Id = Annotated[str, _not_empty]
Ids = Annotated[Sequence[Id], ONE_OR_MANY]
Json = Any
Function = Annotated[Callback, Parse(_callback)]
Share = Annotated[float, Between(0, 1)]
Signed = Annotated[float, Between(-1, 1)]
Amount = Annotated[float, Between(0)]
Positive = Annotated[float, _above_zero]
Count = Annotated[int, Between(0)]
Weekday = Annotated[Count, _weekday]
AtLeastOne = Annotated[int, Between(1)]
Minutes = Annotated[float, Between(0, LAST_MINUTE)]
"""A duration, or a time since the world's first midnight."""
Moment = Annotated[float, Between(-LAST_MINUTE, LAST_MINUTE)]
"""A time that may lie in the past."""
Hour = Annotated[float, Between(0, 24)]
HourSpan = tuple[Hour, Hour]
"""From the first hour up to the second, wrapping past midnight; equal hours mean always."""
Range = Annotated[tuple[float, float], _range_of(float)]
MinuteRange = Annotated[tuple[float, float], _range_of(Minutes)]

PersonId = Annotated[str, Known("person")]
Subject = Id
"""A person's id, or any other that the game uses, such as "player"."""
NeedId = Annotated[str, Known("need")]
PlaceId = Annotated[str, Known("place")]
ActionId = Annotated[str, Known("action")]
Activity = Annotated[str, _activity]
"""An action, a task, or "*" for whatever is on offer."""
PlaceSpecs = Annotated[Sequence[Annotated[Id, _place_spec]], ONE_OR_MANY]

Condition = Annotated[str | Callback, Parse(_condition)]
Conditions = Annotated[tuple[Condition, ...], ONE_OR_MANY]
SavedConditions = Annotated[Sequence[Annotated[str, _condition]], ONE_OR_MANY]
"""Conditions that are part of the state, and so cannot be functions."""
TermText = Annotated[str, _phrase("condition", split_term)]
Effect = Annotated[str | Callback, Parse(_phrase("effect", parse_effect))]
Effects = Annotated[tuple[Effect, ...], ONE_OR_MANY]
CurveDef = Annotated[str | tuple[tuple[float, float], ...] | Callback, Parse(_curve)]


@attrs.frozen
class Consideration:
    """A factor in a weight: `input` is scaled by `range`, bent by `curve` and mapped to `out`."""

    input: Annotated[str | Callback, Parse(_phrase("condition", split_term))]
    """A term, "travel" (minutes) or a function of ctx."""
    range: tuple[float, float] = (0.0, 1.0)
    curve: CurveDef = "linear"
    out: tuple[float, float] = (0.0, 1.0)
    name: str | None = None


Considerations = Annotated[tuple[Consideration, ...], ONE_OR_MANY]


def internal(default: Any) -> Any:
    """A field that the engine or a module fills in, and a game cannot."""
    return attrs.field(default=default, metadata={"internal": True})
