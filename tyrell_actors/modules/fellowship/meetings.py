# Compiled by mypyc.
"""What time together does to two people, and what regard does to the wish for it."""

from typing import Final, final

from mypy_extensions import i64

from tyrell_actors.core.actions import Action
from tyrell_actors.core.habits import nudge
from tyrell_actors.core.marks import NO_SLOT
from tyrell_actors.core.maths import clamp
from tyrell_actors.core.options import Option
from tyrell_actors.core.person import Person
from tyrell_actors.core.places import Place
from tyrell_actors.core.prepared import Prepared
from tyrell_actors.core.rules import Rules
from tyrell_actors.modules.fellowship.circle import Circle
from tyrell_actors.modules.fellowship.state import circle_of
from tyrell_actors.modules.fellowship.ties import (
    Manners,
    compat_between,
    compat_of,
    regard_by_mark,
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


@final
class Meetings(Prepared):
    def __init__(self, rules: Rules, action: Action) -> None:
        self._manners = rules.derived(Manners)

    def met(self, a: Person, b: Person, place: Place, minutes: float) -> None:
        manners = self._manners
        circle, theirs = circle_of(a), circle_of(b)
        tie, back = circle.slot_of(b.mark), theirs.slot_of(a.mark)
        if tie == NO_SLOT:
            tie = circle.open(b.id, b.mark, manners.tie_cap, a.world.now_ms)
        if back == NO_SLOT:
            back = theirs.open(a.id, a.mark, manners.tie_cap, a.world.now_ms)
        compat = compat_between(a, b, manners.compat_spread)
        a.world.book.note_meeting(a, b, place)
        spark = compat > _SPARK and (circle.partner is None or theirs.partner is None)
        spark = spark and self._may_pair(a, b)
        circle.count_meetings(tie, 1.0, a.world.now_ms, compat)
        theirs.count_meetings(back, 1.0, a.world.now_ms, compat)
        self._warm(a, b, circle, tie, compat, spark, minutes)
        self._warm(b, a, theirs, back, compat, spark, minutes)

    def _may_pair(self, a: Person, b: Person) -> bool:
        return all(hook.allows(a) and hook.allows(b) for hook in self._manners.may_pair)

    def _warm(
        self,
        person: Person,
        other: Person,
        circle: Circle,
        slot: i64,
        compat: float,
        spark: bool,
        minutes: float,
    ) -> None:
        now, manners = person.world.now_ms, self._manners
        mood = mood_of(person) if manners.has_moods else NO_MOOD
        warmth = manners.meet_gain * minutes / _USUAL_MINUTES * (0.5 + compat + mood)
        circle.set_base(slot, circle.base(slot) + clamp(warmth, _MOST_LOST, _MOST_GAINED))
        if spark and circle.partner is None:
            circle.set_attraction(slot, circle.attraction(slot) + warmth / 2.0)
        doing = other.doing
        if doing is not None and manners.imitation > 0.0 and circle.regard(slot, now) > _ADMIRED:
            nudge(person, doing.option.what, manners.imitation, 0.0)

    def consider(self, person: Person, option: Option) -> None:
        """People would rather be sociable with those they like."""
        target = option.target
        if target is None:
            return
        other = person.world.get(target) if option.aimed_at is None else option.aimed_at
        if other is None:
            regard, compat = regard_of(person, target), compat_of(person, target)
        else:
            regard = regard_by_mark(person, other.mark)
            compat = compat_between(person, other, self._manners.compat_spread)
        option.scale("regard", clamp(1.0 + 0.8 * regard + 0.2 * compat, 0.1, MOST_PULL))
