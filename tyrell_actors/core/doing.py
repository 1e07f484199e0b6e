# Compiled by mypyc.
"""Starting and ending walks, actions and waits."""

from typing import Final

from librt.vecs import append, pop
from mypy_extensions import i64

from tyrell_actors.core.actions import Action
from tyrell_actors.core.bodies import note_shown, show
from tyrell_actors.core.clock import TOO_LATE_MS, cancel_wake, plan_wake, think_soon
from tyrell_actors.core.context import Ctx
from tyrell_actors.core.deeds import report_deed
from tyrell_actors.core.habits import learn
from tyrell_actors.core.language import apply_all
from tyrell_actors.core.logbook import ARRIVED, FINISHED, SET_OUT, STARTED
from tyrell_actors.core.maths import clamp
from tyrell_actors.core.meetings import meet
from tyrell_actors.core.needs import raw_level, refresh_rates, store_level
from tyrell_actors.core.obstacles import obstacle, walk_ms
from tyrell_actors.core.options import Option
from tyrell_actors.core.person import (
    ACTING,
    HELD_CHECK,
    HELD_FAILURE,
    HELD_INTERRUPT,
    WAITING,
    WALKING,
    Bar,
    Doing,
    Person,
)
from tyrell_actors.core.places import Place, Slot
from tyrell_actors.core.settings import SHORTEST_MS
from tyrell_actors.core.shortlists import travel_ms
from tyrell_actors.core.sites import claim, enter, leave, release
from tyrell_actors.core.timetable import next_boundary
from tyrell_actors.core.walks import standing_point
from tyrell_regions.time import NEVER, to_ms

MOST_FAILURES: Final = 10
"""At this many failures in one instant a person waits instead of choosing again."""

_LEAST_FILL_MS: Final = 300_000


def pursue(person: Person, option: Option) -> None:
    """Sets out for an option, or starts it if no walk is needed."""
    world, place = person.world, option.at
    if option.travel_ms < 0:
        travel = travel_ms(person, person.at, place, Ctx(world, person))
        option.travel_ms = walk_ms(person, place, travel)
    if option.travel_ms >= NEVER or not place.declared:
        fail(person, option, "unreachable" if place.declared else "undeclared")
    elif option.travel_ms > 0:
        walk(person, option, world.now_ms + option.travel_ms)
    else:
        if place is not person.at:
            leave(person)
            arrive(person, place)
        if person.is_free():
            start(person, option, option.rank, test=not option.tested)


def walk(person: Person, option: Option, end: i64) -> None:
    world = person.world
    doing = Doing(WALKING, option, option.rank, world.now_ms, end)
    leave(person)
    world.book.note(SET_OUT, person, option)
    if option.at.region is not world.id:
        doing.crossing = True
        if next_boundary(person) <= end - TOO_LATE_MS:
            doing.held = HELD_CHECK
        person.bound_for = option.at.region
        world.hand_over(person.id, option.at.region, at_once=False)
    _take_up(person, doing)


def arrive(person: Person, place: Place) -> None:
    world = person.world
    enter(person, place)
    world.book.note(ARRIVED, person, None)
    if world.rules.audience.arrive:
        world.emit("arrive", id=person.id, place=place.id)
    for hook in world.rules.hooks.arrived:
        hook.arrived(person, place)


def start(person: Person, option: Option, rank: float, *, test: bool) -> None:
    """Begins an option at the place where they now are."""
    world, action = person.world, option.what
    now = world.now_ms
    world.action_in_hand = action
    if action is world.rules.waiting:
        if option.length_ms != 0:  # With no length it was only a walk.
            end = now + max(option.length_ms, SHORTEST_MS)
            _take_up(person, Doing(WAITING, option, rank, now, end))
        return
    if test:
        ctx = Ctx(world, person)
        ctx.weigh(option)
        option.tested = True
        reason = "undeclared" if action.is_task else obstacle(person, option, ctx, now)
        if reason is not None:
            fail(person, option, reason)
            return
    length = option.length_ms
    if length < 0:
        length = to_ms(person.stream.between(action.shortest, action.longest))
    if option.fill and option.until_ms < NEVER:
        length = max(option.until_ms - now, min(length, _LEAST_FILL_MS))
    act(person, Doing(ACTING, option, rank, now, now + max(length, SHORTEST_MS)), action.slot)


def act(person: Person, doing: Doing, slot: Slot | None) -> None:
    world, option = person.world, doing.option
    if slot is not None and option.at.id:
        claim(person, slot)
    world.count_starts(option.what, 1)
    if option.target is None:
        world.book.note(STARTED, person, option)
    else:
        action, place = option.what.id, option.at.id
        world.book.add("started", person.id, action, place, option.layer, option.target)
    _take_up(person, doing)
    if len(world.rules.hooks.met) > 0 and person.doing is doing:
        meet(person, doing)


def _take_up(person: Person, doing: Doing) -> None:
    action = doing.option.what
    person.doing = doing
    person.serial += 1
    if doing.mode == ACTING and _alters_rates(person, action):
        refresh_rates(person)
    plan_wake(person)
    if doing.mode != WAITING:
        for hook in action.started:
            hook.started(person, doing)
    if person.world.rules.audience.bodies and person.doing is doing:
        show(person)


def _alters_rates(person: Person, action: Action) -> bool:
    return len(action.rates) > 0 or len(person.world.rules.hooks.rate) > 0


def put_down(person: Person) -> None:
    if person.world.rules.audience.bodies:
        note_shown(person)
    cancel_wake(person)
    person.doing = None


def finish(person: Person, doing: Doing, done: float, *, interrupted: bool) -> None:
    """Ends an action with `done` of it done."""
    world, option = person.world, doing.option
    action = world.action_in_hand = option.what
    put_down(person)
    _relieve(person, option, done)
    if _alters_rates(person, action):
        refresh_rates(person)
    person.last, person.last_end_ms = action, world.now_ms
    if action.cooldown_ms > 0:
        bar(person, action, None, action.cooldown_ms)
    release(person)
    if interrupted:
        world.book.add("stopped", person.id, action.id, option.at.id, None, None)
    else:
        world.book.note(FINISHED, person, option)
        if option.layer == "story":
            complete_directive(person)
        if action.then:
            apply_all(action.then, Ctx(world, person, option.at, action, option.target))
        if action.deed is not None and option.target is not None:
            report_deed(world, person.id, action.deed, option.target, None, option.place, [])
    for hook in action.ended:
        hook.ended(person, doing, done, interrupted)


def _relieve(person: Person, option: Option, done: float) -> None:
    share = option.at.quality * done
    got = expected = 0.0
    for relief in option.what.reliefs:
        before = raw_level(person, relief.need)
        after = clamp(before - person.stream.between(relief.low, relief.high) * share)
        store_level(person, relief.need, after)
        urgency = relief.need.curve.at(before)
        got += urgency * (before - after)
        expected += urgency * relief.middle * share
    if done > person.world.rules.settings.habit_done:
        learn(person, option.what, got, expected)


def complete_directive(person: Person) -> None:
    """Drops a directive that has been carried out, unless it repeats."""
    if person.directive is not None and not person.directive.repeat:
        drop_directive(person, "done")


def drop_directive(person: Person, why: str) -> None:
    person.directive = None
    person.world.log("released", person.id, {"why": why})


def cut_short(person: Person) -> None:
    """Ends whatever is in hand. After a walk between regions the caller must place them."""
    doing = person.doing
    if doing is None:
        return
    done = doing.share_done(person.world.now_ms)
    if doing.mode == ACTING:
        finish(person, doing, done, interrupted=True)
        return
    place = standing_point(person)
    put_down(person)
    if doing.mode == WALKING and not doing.crossing:
        if place is person.at:
            enter(person, place)
        else:
            arrive(person, place)
    for hook in doing.option.what.ended:
        hook.ended(person, doing, done, True)


def interrupt(person: Person) -> None:
    """Has someone stop and think. A walk between regions ends first."""
    doing = person.doing
    if doing is not None and doing.crossing:
        doing.held = max(doing.held, HELD_INTERRUPT)
        return
    if doing is not None:
        person.world.book.add("interrupted", person.id, doing.action, None, None, None)
        cut_short(person)
    think_soon(person)


def abandon(person: Person, reason: str) -> None:
    """Fails what is in hand, as when the game reports that a body is stuck."""
    doing = person.doing
    if doing is None or is_worn_out(person):
        return
    if doing.crossing:
        doing.held, doing.held_reason = HELD_FAILURE, reason
    else:
        cut_short(person)
        fail(person, doing.option, reason)


def fail(person: Person, option: Option, reason: str) -> None:
    """Bars an option for a while and has the person think again."""
    world = person.world
    person.failures = person.failures + 1 if person.failed_at_ms == world.now_ms else 1
    person.failed_at_ms = world.now_ms
    if option.what is not world.rules.waiting:
        bar(person, option.what, option.at, world.rules.settings.backoff_ms)
    world.book.add("failed", person.id, option.what.id, option.at.id, reason, None)
    if world.wants("failed"):
        world.emit("failed", id=person.id, why=reason)
    think_soon(person)
    for hook in world.rules.hooks.failed:
        hook(person, reason)


def is_worn_out(person: Person) -> bool:
    return person.failures >= MOST_FAILURES and person.failed_at_ms == person.world.now_ms


def bar(person: Person, action: Action, place: Place | None, length: i64) -> None:
    """Rules an action out for a while: at one place, or with None as a cooldown."""
    now = person.world.now_ms
    kept: i64 = 0
    for old in person.bars:
        if old.until_ms > now and not (old.what is action and old.at is place):
            person.bars[kept] = old
            kept += 1
    _keep_bars(person, kept)
    person.bars = append(person.bars, Bar(action, place, now + length))


def drop_bars_if_spent(person: Person) -> None:
    for held in person.bars:
        if held.until_ms > person.world.now_ms:
            return
    _keep_bars(person, 0)


def _keep_bars(person: Person, count: i64) -> None:
    while len(person.bars) > count:
        person.bars, _ = pop(person.bars)
