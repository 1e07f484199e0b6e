# Compiled by mypyc.
"""Regard, attraction, sentiments and compatibility: reading them and changing them."""

from __future__ import annotations

from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from tyrell_actors.core.actions import HAIR
from tyrell_actors.core.hooks import prepare
from tyrell_actors.core.marks import NO_SLOT, mark_of
from tyrell_actors.core.maths import clamp
from tyrell_actors.core.person import GONE, Person
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.core.rules import Rules
from tyrell_actors.core.streams import draw, key_of, mix
from tyrell_actors.modules.fellowship.circle import Sentiment, Tie
from tyrell_actors.modules.fellowship.state import NAME, circle_if_any, circle_of
from tyrell_regions.time import NEVER, to_ms

_VALUES_WEIGHT: Final = 0.3


@final
class Manners:
    """The settings that every meeting reads, in native fields."""

    def __init__(self, rules: Rules) -> None:
        config: Any = rules.settings_of(NAME)
        self.meet_gain: float = config.meet_gain
        self.compat_spread: float = config.compat_spread
        self.decay: float = config.decay
        self.imitation: float = config.imitation
        self.sentiments: i64 = config.sentiments
        self.tie_cap: i64 = config.tie_cap
        self.has_moods = "reverie" in rules.module_by_name
        self.may_pair = prepare(rules.modules, "may_pair", rules)


def manners_of(world: RegionWorld) -> Manners:
    return world.rules.derived(Manners)


def status_of(world: RegionWorld, id: str) -> str | None:
    """Anyone's status, wherever they are; None if the id is no person's."""
    person = world.people.get(id)
    if person is not None:
        return person.status
    card = world.peek_in(world.rules.cards, id)
    return None if card is None else str(card[2])


# Reading


def tie_to(person: Person, subject: str) -> Tie | None:
    circle = circle_if_any(person)
    slot = NO_SLOT if circle is None else circle.slot_of(mark_of(subject))
    return None if circle is None or slot == NO_SLOT else Tie(circle, slot)


def ties_of(person: Person) -> list[Tie]:
    """In an order that must not reach the state."""
    circle = circle_if_any(person)
    return [] if circle is None else circle.ties()


def regard_of(person: Person, subject: str) -> float:
    return regard_by_mark(person, mark_of(subject))


def regard_by_mark(person: Person, mark: i64) -> float:
    """Quicker, when the subject's record is at hand with its `mark`."""
    circle = circle_if_any(person)
    if circle is None or (slot := circle.slot_of(mark)) == NO_SLOT:
        return 0.0
    return circle.regard(slot, person.world.now_ms)


def attraction_of(person: Person, subject: str) -> float:
    return attraction_by_mark(person, mark_of(subject))


def attraction_by_mark(person: Person, mark: i64) -> float:
    circle = circle_if_any(person)
    if circle is None or (slot := circle.slot_of(mark)) == NO_SLOT:
        return 0.0
    return circle.attraction(slot)


def partner_of(person: Person) -> str | None:
    circle = circle_if_any(person)
    return None if circle is None else circle.partner


def by_regard(person: Person, ties: list[Tie]) -> list[Tie]:
    """Highest regard first, then by id."""
    now = person.world.now_ms
    return sorted(ties, key=lambda tie: (-tie.regard(now), tie.subject))


def drawn_to(person: Person, regard: float, attraction: float) -> list[str]:
    """Those for whom both reach these levels, highest regard first."""
    now, circle = person.world.now_ms, circle_if_any(person)
    if circle is None:
        return []
    ties = [
        Tie(circle, slot)
        for slot in range(len(circle.marks))
        if circle.regard(slot, now) >= regard - HAIR
        and circle.attraction(slot) >= attraction - HAIR
    ]
    return [tie.subject for tie in by_regard(person, ties)] if ties else []


def compat_of(person: Person, subject: str) -> float:
    """Of someone in another region, the values are known only from the last meeting."""
    world = person.world
    spread = manners_of(world).compat_spread
    other = world.people.get(subject)
    if other is not None:
        return compat_between(person, other, spread)
    tie = tie_to(person, subject)
    if tie is not None and tie.met > 0:
        return tie.compat
    return _chemistry(person.stream.key, mix(world.rules.seed_key, key_of(subject))) * spread


def compat_between(a: Person, b: Person, spread: float) -> float:
    compat = _chemistry(a.stream.key, b.stream.key) * spread
    compat += _VALUES_WEIGHT * _agreement(a.value_row, b.value_row)
    return clamp(compat, -1.0, 1.0)


def _chemistry(key: i64, other: i64) -> float:
    return 2.0 * draw(min(key, other), max(key, other)) - 1.0


def _agreement(values: vec[float], others: vec[float]) -> float:
    agreement = shared = 0.0
    for own in range(len(values) >> 1):
        for other in range(len(others) >> 1):
            if values[2 * own] == others[2 * other]:
                agreement += 1.0 - 2.0 * abs(values[2 * own + 1] - others[2 * other + 1])
                shared += 1.0
    return agreement / shared if shared > 0.0 else 0.0


# Changing


def open_tie(person: Person, subject: str) -> i64:
    """The slot of the tie to write to, made if need be. There is none to oneself or to the gone."""
    world = person.world
    status = status_of(world, subject)
    if subject == person.id or GONE in (status, person.status):
        return NO_SLOT
    circle, mark = circle_of(person), mark_of(subject)
    kept = world.in_input or status is None
    slot = circle.slot_of(mark)
    if slot == NO_SLOT:
        cap = manners_of(world).tie_cap
        if kept and circle.kept >= cap // 2:
            slot = circle.add(subject, mark, world.now_ms)  # It takes no room from gathered ties.
        else:
            slot = circle.open(subject, mark, cap, world.now_ms)
    if kept:
        circle.keep(slot)
    return slot


def adjust_regard(person: Person, subject: str, by: float, why: str | None = None) -> None:
    slot = open_tie(person, subject)
    if slot != NO_SLOT:
        circle = circle_of(person)
        circle.set_base(slot, circle.base(slot) + by)
        if why is not None:
            person.world.log("regard", person.id, {"target": subject, "by": by, "why": why})


def adjust_attraction(person: Person, subject: str, by: float) -> None:
    slot = open_tie(person, subject)
    if slot != NO_SLOT:
        circle = circle_of(person)
        circle.set_attraction(slot, circle.attraction(slot) + by)


def add_sentiment(
    person: Person, subject: str, label: str, by: float, minutes: float | None = None
) -> None:
    """It replaces one with the same label. Past the limit the slightest goes, newest first."""
    world, slot = person.world, open_tie(person, subject)
    if slot == NO_SLOT:
        return
    circle = circle_of(person)
    until = NEVER if minutes is None else min(world.now_ms + to_ms(minutes), NEVER)
    held = [one for one in Tie(circle, slot).live_sentiments(world.now_ms) if one.label != label]
    held.append(Sentiment(label, float(by), until))
    while len(held) > manners_of(world).sentiments:
        held.remove(min(reversed(held), key=_size))
    circle.set_sentiments(slot, held)
    world.log("sentiment", person.id, {"target": subject, "label": label, "by": by})


def _size(sentiment: Sentiment) -> float:
    return abs(sentiment.by)


def drop_sentiment(person: Person, subject: str, label: str) -> None:
    tie = tie_to(person, subject)
    if tie is not None:
        circle = circle_of(person)
        held = [other for other in tie.sentiments or [] if other.label != label]
        circle.set_sentiments(circle.slot_of(mark_of(subject)), held)


def fade_ties(world: RegionWorld, gone: list[str]) -> None:
    """Midnight: regard moves toward 0, spent sentiments go, and so do ties to the gone."""
    decay, now = manners_of(world).decay, world.now_ms
    for person in world.people.values():
        circle = circle_if_any(person)
        if circle is None:
            continue
        for id in gone:
            if (slot := circle.slot_of(mark_of(id))) != NO_SLOT:
                circle.drop(slot)
        circle.fade(decay, now)
