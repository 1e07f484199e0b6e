"""Cradle's settings, and the fields that it adds to people. Ages are in years."""

from collections.abc import Sequence
from typing import Annotated, Final

import attrs

from tyrell_actors.definitions.config import knob
from tyrell_actors.definitions.schema import Between, Wrong
from tyrell_actors.definitions.types import (
    ONE_OR_MANY,
    Amount,
    Count,
    Id,
    Ids,
    Minutes,
    Moment,
    PersonId,
    Range,
    Share,
    Signed,
)

NAME: Final = "cradle"


def _not_empty(stages: dict[str, float]) -> dict[str, float]:
    if not stages:
        raise Wrong("must name at least one stage.")
    return stages


@attrs.frozen
class AutoPair:
    """What each of two must feel for the other before they pair by themselves."""

    regard: Share = 0.6
    attraction: Share = 0.5


@attrs.frozen(kw_only=True)
class CradleConfig:
    courtship: Amount = knob()
    """Divides the regard and attraction that someone needs to pair. 0 is never."""
    births: Amount = knob()
    """Multiplies a couple's chance of a child."""
    deaths: Amount = knob()
    """Multiplies the chance of dying of old age."""

    year: Annotated[Minutes, Between(1)] = 525600.0
    """Game minutes in a year."""
    age_unknown: Amount = 30.0
    """The age, for ever, of someone without `born`."""
    stages: Annotated[dict[Id, Amount], _not_empty] = attrs.Factory(
        lambda: {"baby": 0.0, "child": 3.0, "teen": 13.0, "adult": 18.0, "elder": 65.0}
    )
    """The age at which each stage of life begins."""
    lifespan: Range = (72.0, 96.0)
    """The ages between which the chance of dying climbs."""
    past_lifespan: Share = 0.2
    """Added to the daily chance of dying beyond them."""

    auto_pair: AutoPair | None = AutoPair()
    """With None, only the game makes couples."""
    pair_stages: Ids = ("adult", "elder")
    """The stages in which people pair."""
    partner_sentiment: Signed = 0.3
    """What being partners adds to regard."""

    fertility: Amount = 0.25
    """The children that a couple has in a year, on average."""
    fertile: Range = (20.0, 42.0)
    """The ages between which both must be."""
    max_people: Count | None = None
    """The population at which couples have no more children."""
    trait_spread: Share = 0.12
    """How far a child's trait may lie from the mean of the parents'."""
    child_sentiment: Signed = 0.5
    """What a child's being theirs adds to a parent's regard."""
    names: Ids = ()
    """The names that children are given when there is no `namer`."""

    grief_at: Signed = 0.35
    """The regard at which someone grieves for the departed."""
    departed_cap: Count = 1000
    """How many of the departed are remembered."""


@attrs.frozen(kw_only=True)
class PersonFields:
    born: Moment | None = None
    """The game minute of their birth, negative if before the start. Without it they never age."""
    parents: Annotated[Sequence[PersonId], ONE_OR_MANY] = ()
    """Kin do not pair by themselves, and children inherit."""
