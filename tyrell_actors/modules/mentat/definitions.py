"""Tasks, their methods and their steps."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

import attrs

from tyrell_actors.definitions.schema import Accept, Parse, expected, hook_for
from tyrell_actors.definitions.types import (
    ActionId,
    Amount,
    Conditions,
    Considerations,
    HourSpan,
    Id,
    Ids,
    Json,
    MinuteRange,
    Minutes,
    NeedId,
    PlaceSpecs,
    Range,
    Subject,
)


@attrs.frozen
class StepDef:
    """An action, with what this step does differently."""

    action: ActionId
    at: PlaceSpecs = ()
    target: Subject | None = None
    """Default: the task's own target, if the action is aimed at someone."""
    minutes: MinuteRange | None = None


def _step(value: object) -> object:
    if not isinstance(value, str):
        if not isinstance(value, (Mapping, StepDef)):
            raise expected("a step: text, or a table with an action", value)
        return hook_for(StepDef)(value, None)
    verb, colon, argument = value.partition(":")
    if colon and verb == "go":
        hook_for(PlaceSpecs)(argument, None)
    elif colon and verb == "get":
        hook_for(Id)(argument, None)
    elif colon and verb == "wait":
        try:
            minutes = float(argument)
        except ValueError:
            raise expected("wait:<minutes>", value) from None
        hook_for(Minutes)(minutes, None)
    else:
        hook_for(ActionId)(value, None)
    return value


@attrs.frozen
class MethodDef:
    """One way to do a task."""

    do: tuple[Annotated[str | StepDef, Parse(_step)], ...]
    when: Conditions = ()
    """What must hold for the person at the moment it is picked."""
    name: Id | None = None
    """Default: "way 1", "way 2" and so on."""


def _method_as_table(method: Any) -> object:
    if not isinstance(method, (list, tuple)):
        return method
    if not method or not isinstance(method[0], (list, tuple)):
        return {"do": method}
    if len(method) > 3:
        raise expected("(do, when, name)", method)
    return dict(zip(("do", "when", "name"), method, strict=False))


def _not_none(methods: tuple[MethodDef, ...]) -> tuple[MethodDef, ...]:
    if not methods:
        raise expected("a list of at least one method", [])
    return methods


@attrs.frozen(kw_only=True)
class TaskDef:
    """Something done in steps. Fields without a description mean what they do on an action."""

    id: Id
    methods: Annotated[tuple[Annotated[MethodDef, Accept(_method_as_table)], ...], _not_none]
    """In order of preference. A list of steps alone is a method."""
    resumes: bool = False
    """Whether picking it again carries on a plan that was set aside, rather than starting anew."""
    at: PlaceSpecs = ()
    """Used only to weigh the choice. Steps find their own places."""
    relieves: dict[NeedId, Range] = attrs.Factory(dict)
    """Used only to weigh the choice. Steps give the real relief."""
    base: float = 0.0
    rank: float | None = None
    cooldown: Minutes = 0.0
    considerations: Considerations = ()
    who: Conditions = ()
    when: Conditions = ()
    hours: HourSpan | None = None
    job: Id | None = None
    target: Literal["person"] | None = None
    target_if: Conditions = ()
    tags: Ids = ()
    label: str | None = None
    data: Json = None


@attrs.frozen(kw_only=True)
class ActionFields:
    cost: Amount = 0.0
    """Minutes added to its effort when a route is chosen."""
