# Compiled by mypyc.
"""When people think, and what comes of it."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from tyrell_actors.core.ballot import Ballot
from tyrell_actors.core.bodies import is_near
from tyrell_actors.core.clock import CHECK, END, RETURN, plan_wake, think_soon
from tyrell_actors.core.decisions import DecisionRecord
from tyrell_actors.core.doing import (
    arrive,
    cut_short,
    drop_bars_if_spent,
    drop_directive,
    fail,
    finish,
    is_worn_out,
    pursue,
    put_down,
    start,
)
from tyrell_actors.core.following import lead, waits_for_leader
from tyrell_actors.core.maths import power
from tyrell_actors.core.options import Option
from tyrell_actors.core.person import (
    ACTING,
    HELD_CHECK,
    HELD_FAILURE,
    HELD_INTERRUPT,
    WALKING,
    Doing,
    Person,
)
from tyrell_actors.core.presence import come_back

SMALL_WORLD: Final = 500
"""Up to this many people, everyone's decisions are recorded in full."""

_IDLE_RANK: Final = -1.0


def wake(person: Person, kind: i64) -> None:
    serial, doing = person.serial, person.doing
    if kind == END and doing is not None:
        if person.leader is not None and waits_for_leader(person, doing):
            return
        _end(person, doing)
    elif kind == CHECK and doing is not None:
        _check(person, doing)
    elif kind == RETURN:
        come_back(person)
    if person.is_free():
        _think(person)
    if person.serial != serial and person.world.followers:
        lead(person)


def _think(person: Person) -> None:
    if is_worn_out(person):
        pursue(person, _idling(person))
        return
    for hook in person.world.rules.hooks.next_step:
        step = hook.next_step(person)
        if step is not None or not person.is_free():
            _set_about(person, step)
            return
    _take(person, decide(person))


def _take(person: Person, pick: Option | None) -> None:
    option = _idling(person) if pick is None else pick
    for hook in person.world.rules.hooks.chosen:
        instead = hook.chosen(person, option)
        option = option if instead is None else instead
    _set_about(person, option)


def _set_about(person: Person, option: Option | None) -> None:
    # A hook may have failed them, sent them away or removed them meanwhile.
    if option is not None and person.is_free():
        pursue(person, option)
        if person.is_free():
            think_soon(person)


def _idling(person: Person) -> Option:
    rules = person.world.rules
    option = Option(rules.waiting, person.at, _IDLE_RANK, "idle")
    option.travel_ms, option.length_ms = 0, rules.settings.idle_ms
    return option


def _end(person: Person, doing: Doing) -> None:
    if doing.mode == ACTING:
        finish(person, doing, 1.0, interrupted=False)
        return
    put_down(person)
    if doing.mode == WALKING:
        arrive(person, doing.option.at)
        if person.is_free():
            _on_arrival(person, doing)


def _on_arrival(person: Person, walk: Doing) -> None:
    if walk.held == HELD_FAILURE:
        fail(person, walk.option, walk.held_reason)
        return
    if walk.held == HELD_INTERRUPT or _expired(person, walk):
        _call_off(person, walk)
        return
    if walk.held == HELD_CHECK:
        pick = decide(person)
        if _switches(person, walk, pick):
            _call_off(person, walk)
            _take(person, pick)
            return
    if person.is_free() and (walk.option.layer != "follow" or walk.option.fill):
        start(person, walk.option, walk.rank, test=True)


def _call_off(person: Person, walk: Doing) -> None:
    """Tells the modules that a walk which could not be cut short has come to nothing."""
    for hook in walk.option.what.ended:
        hook.ended(person, walk, 1.0, True)


def _check(person: Person, doing: Doing) -> None:
    pick = decide(person)
    if person.doing is not doing:
        return
    if _switches(person, doing, pick):
        by = None if pick is None else pick.what.id
        person.world.book.add("interrupted", person.id, doing.action, by, None, None)
        cut_short(person)
        _take(person, pick)
    else:
        plan_wake(person)


def _expired(person: Person, doing: Doing) -> bool:
    return doing.option.until_ms <= person.world.now_ms


def _switches(person: Person, doing: Doing, pick: Option | None) -> bool:
    """Whether a check's pick replaces the doing. The same thing at a higher rank just raises it."""
    expired = _expired(person, doing)
    if pick is None or not (expired or pick.rank > doing.rank):
        return expired
    option = doing.option
    if pick.what is not option.what or pick.at is not option.at or pick.target != option.target:
        return True
    if doing.mode == WALKING:
        doing.option = pick
    elif expired:
        return True
    doing.rank = pick.rank
    return False


def decide(person: Person) -> Option | None:
    """The four steps: what is required, what is on offer, what it is worth, and the pick."""
    world = person.world
    rules = world.rules
    if person.directive is not None and person.directive.until_ms <= world.now_ms:
        drop_directive(person, "expired")
    if len(person.bars) > 0:
        drop_bars_if_spent(person)
    person.decisions += 1
    world.decisions += 1
    for hook in rules.hooks.deciding:
        hook.deciding(person)
    ballot = rules.ballot
    if ballot is None:
        ballot = rules.ballot = Ballot(person)
    ballot.open(person, full=_is_recorded_in_full(person))
    ballot.list_everything()
    drawn = _draw(person, ballot.finalists, ballot.count)
    pick = None if drawn < 0 else ballot.finalists[drawn].lasting()
    if rules.audience.recording:
        _record(person, ballot, drawn)
    if rules.audience.decided:
        picked, place = (None, None) if pick is None else (pick.id, pick.place)
        world.emit("decided", who=person.id, picked=picked, place=place)
    return pick


def _draw(person: Person, finalists: vec[Option], count: i64) -> i64:
    """The position of the pick, or -1 if there is nothing to pick."""
    if count == 0:
        return -1
    exponent, best = person.world.rules.settings.power, finalists[0].weight
    whole = 0.0
    for index in range(count):
        whole += power(finalists[index].weight / best, exponent)
    left = person.stream.random() * whole
    for index in range(count):
        left -= power(finalists[index].weight / best, exponent)
        if left < 0.0:
            return index
    return 0


def _is_recorded_in_full(person: Person) -> bool:
    rules = person.world.rules
    audience = rules.audience
    if not audience.recording:
        return False
    if len(rules.cards.values) <= SMALL_WORLD:
        return True
    if audience.focus and (person.world.id in audience.focus or is_near(person)):
        return True
    return len(audience.watched) > 0 and person.id in audience.watched


def _record(person: Person, ballot: Ballot, drawn: i64) -> None:
    record = person.decision
    if ballot.full:
        record = person.decision = DecisionRecord(ballot.listed, person.world.rules, full=True)
        kept = [*person.history, record][-person.world.rules.settings.decisions :]
        person.history = tuple(kept)
    else:
        if record is None or record.full:
            record = person.decision = DecisionRecord([], person.world.rules, full=False)
            person.history = ()
        record.abridge(ballot.finalists, ballot.count)
    record.time, record.picked, record.finalists = person.world.now_ms, drawn, ballot.count
