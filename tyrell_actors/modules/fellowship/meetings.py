# Compiled by mypyc.
"""What time together does to two people, and what regard does to the wish for it."""

from typing import Final

from tyrell_actors.core.habits import nudge
from tyrell_actors.core.maths import clamp
from tyrell_actors.core.options import Option
from tyrell_actors.core.person import Person
from tyrell_actors.core.warming import warm_floats
from tyrell_actors.modules.fellowship.state import Circle, Tie, circle_of
from tyrell_actors.modules.fellowship.ties import (
    Manners,
    compat_between,
    compat_of,
    manners_of,
    regard_of,
)
from tyrell_actors.modules.reverie.feelings import NO_MOOD, mood_of

MOST_PULL: Final = 2.0

_USUAL_MINUTES: Final = 30.0
_MOST_LOST: Final = -0.05
_MOST_GAINED: Final = 0.08
_SPARK: Final = 0.3
"""The compatibility above which attraction grows."""
_ADMIRED: Final = 0.3
"""The regard above which someone's habits rub off."""


def met(a: Person, b: Person, place: str, minutes: float) -> None:
    manners = manners_of(a.world)
    circle, theirs = circle_of(a), circle_of(b)
    if a.world.rules.is_cold:
        warm_floats(circle.grips)
        warm_floats(theirs.grips)
    tie, back = _tie_to(b, circle, manners), _tie_to(a, theirs, manners)
    compat = compat_between(a, b, manners.compat_spread)
    a.world.book.note_meeting(a, b, a.world.rules.atlas.place(place))
    spark = compat > _SPARK and (circle.partner is None or theirs.partner is None)
    for hook in manners.may_pair:
        spark = spark and bool(hook(a) and hook(b))
    _warm(a, b, circle, tie, compat, spark, minutes, manners)
    _warm(b, a, theirs, back, compat, spark, minutes, manners)


def _tie_to(other: Person, circle: Circle, manners: Manners) -> Tie:
    tie = circle.by_subject.get(other.id)
    return circle.open(other.id, manners.tie_cap, other.world.now_ms) if tie is None else tie


def _warm(
    person: Person,
    other: Person,
    circle: Circle,
    tie: Tie,
    compat: float,
    spark: bool,
    minutes: float,
    manners: Manners,
) -> None:
    now = person.world.now_ms
    mood = mood_of(person) if manners.has_moods else NO_MOOD
    warmth = manners.meet_gain * minutes / _USUAL_MINUTES * (0.5 + compat + mood)
    tie.last_ms = now
    circle.set_base(tie, tie.base + clamp(warmth, _MOST_LOST, _MOST_GAINED))
    if spark and circle.partner is None:
        tie.attraction = clamp(tie.attraction + warmth / 2.0, -1.0, 1.0)
    tie.met += 1
    tie.compat = compat
    doing = other.doing
    if doing is not None and manners.imitation > 0.0 and tie.regard(now) > _ADMIRED:
        nudge(person, doing.option.what, manners.imitation, 0.0)


def consider(person: Person, option: Option) -> None:
    """People would rather be sociable with those they like."""
    target = option.target
    if target is not None:
        pull = 1.0 + 0.8 * regard_of(person, target) + 0.2 * compat_of(person, target)
        option.scale("regard", clamp(pull, 0.1, MOST_PULL))
