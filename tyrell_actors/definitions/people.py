"""A person's definition. Unlike the others it is state: plain data, saved with them."""

from collections.abc import Mapping
from typing import Annotated, Any

import attrs

from tyrell_actors.definitions.schema import Accept, Parse, expected, hook_for
from tyrell_actors.definitions.types import (
    ActionId,
    Activity,
    Amount,
    Hour,
    HourSpan,
    Id,
    Ids,
    Json,
    NeedId,
    PlaceId,
    PlaceSpecs,
    SavedConditions,
    Share,
    Weekday,
)


@attrs.frozen
class RoutineEntry:
    """From `hour` until the next entry, `do` is required `at` a place."""

    hour: Hour
    do: Activity = "*"
    at: PlaceSpecs = ()
    """None for the action's own place."""
    rank: float | None = None
    together_with: str | None = None
    """Copied to the body, for the game."""


def _entry_as_table(entry: Any) -> object:
    if not isinstance(entry, (list, tuple)):
        return entry
    match entry:
        case [hour, at, do]:
            return {"hour": hour, "at": at, "do": do}
        case [hour, at, do, Mapping() as options]:
            return {**options, "hour": hour, "at": at, "do": do}
    raise expected("(hour, place, activity), with an optional table after it", entry)


def _by_hour(plan: tuple[RoutineEntry, ...]) -> tuple[RoutineEntry, ...]:
    return tuple(sorted(plan, key=lambda entry: entry.hour))


Plan = Annotated[tuple[Annotated[RoutineEntry, Accept(_entry_as_table)], ...], _by_hour]


@attrs.frozen
class RoutineVariant:
    """The plan for the weekdays in `days` on which `when` holds. The first that fits applies."""

    plan: Plan
    days: tuple[Weekday, ...] | None = None
    when: SavedConditions = ()


def _is_variant(item: object) -> bool:
    return isinstance(item, RoutineVariant) or (
        isinstance(item, Mapping) and bool(item.keys() & {"plan", "days", "when"})
    )


def _routine(value: Any) -> object:
    if value is None:
        return ()
    if isinstance(value, (list, tuple)) and any(map(_is_variant, value)):
        return hook_for(tuple[RoutineVariant, ...])(value, None)
    plan = hook_for(Plan)(value, None)
    return (RoutineVariant(plan),) if plan else ()


@attrs.frozen
class Job:
    """During a shift, `action` is required at `place`."""

    id: Id
    place: PlaceId | None = None
    action: ActionId | None = None
    shifts: tuple[HourSpan, ...] = ()
    days: tuple[Weekday, ...] | None = None
    """The weekdays on which a shift may begin; None for all."""
    wage: Amount | None = None
    """Pay for an hour."""


@attrs.frozen(kw_only=True)
class PersonDef:
    """Who someone is when they join."""

    name: str | None = None
    home: PlaceId | None = None
    place: PlaceId | None = None
    """Where they begin. Default: home, else their workplace, else nowhere."""
    job: Job | None = None
    routine: Annotated[tuple[RoutineVariant, ...], Parse(_routine)] = ()
    """Entries, or variants of them."""
    needs: dict[NeedId, Share] = attrs.Factory(dict)
    """Opening levels, where they differ from each need's `start`."""
    traits: dict[Id, float] = attrs.Factory(dict)
    values: dict[Id, Share] = attrs.Factory(dict)
    instincts: dict[ActionId, Amount] = attrs.Factory(dict)
    """A fixed factor in the weight of each action named."""
    tags: Ids = ()
    vars: dict[Id, Json] = attrs.Factory(dict)
    inventory: dict[Id, Amount] = attrs.Factory(dict)
    tune: dict[Id, dict[Id, Amount]] = attrs.Factory(dict)
    """Their own knobs, by module, which multiply the world's."""
    data: Json = None


REDEFINABLE = ("name", "home", "job", "routine", "traits", "values", "instincts", "tags", "data")
