"""Needs, places, links, actions and deeds."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

import attrs

from tyrell_actors.definitions.schema import Accept, Known
from tyrell_actors.definitions.types import (
    ONE_OR_MANY,
    Amount,
    Conditions,
    Considerations,
    Count,
    CurveDef,
    Effects,
    HourSpan,
    Id,
    Ids,
    Json,
    MinuteRange,
    Minutes,
    NeedId,
    PlaceId,
    PlaceSpecs,
    Range,
    Share,
    internal,
)


@attrs.frozen
class Declaration:
    """One thing declared. Declaring the same kind and id again replaces it."""

    kind: str
    id: str
    value: Any


@attrs.frozen(kw_only=True)
class Extensible:
    extras: Mapping[str, Any] = internal(attrs.Factory(dict))
    """The fields that belong to modules, as one record for each module that was given any."""


@attrs.frozen(kw_only=True)
class NeedDef(Extensible):
    """A want that climbs from 0 (calm) to 1 (desperate)."""

    id: Id
    rise: Amount
    """How much the level climbs in a game hour."""
    start: Share | None = None
    """The level a new person begins at. Default: `need_start`."""
    curve: CurveDef | None = None
    """Turns the level into urgency. Default: `need_curve`."""
    urgent: Amount | None = None
    """The level at which it can interrupt a routine; above 1, never. Default: `urgent`."""
    label: str | None = None
    emotion: str | None = None
    """The emotion it feeds when high."""


@attrs.frozen
class Slot:
    """Room for `count` people, who must pass `who`."""

    count: Count
    who: Conditions = ()


def _count_or_slot(value: object) -> object:
    return value if isinstance(value, (Mapping, Slot)) else {"count": value}


@attrs.frozen(kw_only=True)
class PlaceDef(Extensible):
    """Somewhere to be. It has no coordinates."""

    id: Id
    name: str | None = None
    tags: Ids = ()
    inside: PlaceId | None = None
    """The place that contains it, whose tags, hours and region it shares."""
    region: Id | None = None
    """Default: its parent's, else "world"."""
    hours: HourSpan | None = None
    slots: dict[Id, Annotated[Slot, Accept(_count_or_slot)]] = attrs.Factory(dict)
    offers: Annotated[tuple[Annotated[str, Known("offer")], ...], ONE_OR_MANY] = ()
    """Actions available here, whatever their own `at`."""
    quality: Amount = 1.0
    """Multiplies the relief of what is done here."""
    data: Json = None


@attrs.frozen
class LinkDef:
    """A way between the outermost places around `a` and `b`."""

    a: PlaceId
    b: PlaceId
    minutes: Minutes
    one_way: bool = False


@attrs.frozen(kw_only=True)
class ActionTell:
    """An action in the narrator's words. `{place}` and `{target}` are filled in."""

    did: Ids = ()
    """As it follows the person's name: "ate at {place}". A list is variants."""
    doing: Ids = ()
    """As it follows "started": "eating"."""


def _did_or_tell(value: object) -> object:
    return {"did": value} if isinstance(value, (str, list, tuple)) else value


@attrs.frozen(kw_only=True)
class ActionDef(Extensible):
    """Something a person can do."""

    id: Id
    minutes: MinuteRange
    """A number, or a range drawn from at the start. It lasts at least half a minute."""
    at: PlaceSpecs = ()
    """Where it can be done; None for anywhere."""
    slot: Id | None = None
    """The slot held throughout."""
    relieves: dict[NeedId, Range] = attrs.Factory(dict)
    """How far each need drops over the whole action."""
    rates: dict[NeedId, float] = attrs.Factory(dict)
    """Multiplies each need's rise meanwhile."""
    base: float = 0.0
    """Appeal that does not depend on any need."""
    considerations: Considerations = ()
    who: Conditions = ()
    when: Conditions = ()
    then: Effects = ()
    """What an uninterrupted end changes."""
    hours: HourSpan | None = None
    """When the doer must arrive."""
    cooldown: Minutes = 0.0
    job: Id | None = None
    """The job that the doer must hold."""
    rank: float | None = None
    """Its rank as a free choice; negative for only when required. Default 0, or -1 with `job`."""
    fill: bool = True
    """Whether it stretches to the end of the requirement it meets."""
    target: Literal["person"] | None = None
    target_if: Conditions = ()
    deed: Id | None = None
    """The deed done to the target at an uninterrupted end."""
    tags: Ids = ()
    label: str | None = None
    tell: Annotated[ActionTell, Accept(_did_or_tell)] = ActionTell()
    """Its words in a story. Text alone is its `did`."""
    pose: str = "idle"
    data: Json = None
    carried_by: str | None = internal(None)
    """For a task: the module whose `chosen` hook turns it into steps."""


@attrs.frozen(kw_only=True)
class DeedDef(Extensible):
    """Something done to someone. What follows from it is up to the modules' fields."""

    id: Id
    label: str | None = None
    tell: Ids = ()
    """Its words in a story: "snubbed {to}". A list is variants."""
