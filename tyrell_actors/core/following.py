# Compiled by mypyc.
"""Followers copy whatever their leader starts."""

from tyrell_actors.core.clock import END, set_wake, think_soon
from tyrell_actors.core.context import Ctx
from tyrell_actors.core.doing import act, arrive, cut_short, finish, put_down, walk
from tyrell_actors.core.obstacles import slot_obstacle, walk_ms
from tyrell_actors.core.options import Option
from tyrell_actors.core.person import ACTING, ACTIVE, WAITING, WALKING, Doing, Person
from tyrell_actors.core.shortlists import travel_ms
from tyrell_actors.core.sites import leave
from tyrell_actors.core.timetable import consult_timetable
from tyrell_actors.core.walks import standing_point
from tyrell_regions.time import NEVER


def set_leader(person: Person, leader: str | None) -> None:
    unlist_follower(person)
    person.leader = leader
    list_follower(person)


def list_follower(person: Person) -> None:
    if person.leader is not None:
        person.world.followers.setdefault(person.leader, {})[person.id] = person


def unlist_follower(person: Person) -> None:
    if person.leader is not None:
        followers = person.world.followers
        del followers[person.leader][person.id]
        if not followers[person.leader]:
            del followers[person.leader]


def lead(leader: Person) -> None:
    doing, followers = leader.doing, leader.world.followers.get(leader.id)
    if followers is None or doing is None or doing.mode == WAITING or doing.layer == "follow":
        return
    for follower in [followers[id] for id in sorted(followers)]:
        if _can_follow(follower, doing):
            _copy(follower, doing)


def waits_for_leader(person: Person, doing: Doing) -> bool:
    """Requeues the end of a copied doing behind the leader's, who will say what comes next."""
    world = person.world
    leader = world.people.get(person.leader or "")
    if leader is None or leader.doing is None or doing.layer != "follow":
        return False
    pending = leader.wake.queued and leader.wake.time == world.now_ms
    if not pending or leader.doing.layer == "follow":
        return False
    set_wake(person, END, world.now_ms)
    return True


def _can_follow(person: Person, led: Doing) -> bool:
    if person.status != ACTIVE or person.bound_for:
        return False
    own, now = person.doing, person.world.now_ms
    if own is not None and own.crossing and own.end_ms > now:
        return False
    if own is not None and own.layer != "follow":
        if own.rank > led.rank:
            return False
        if person.wake.time > now:
            return True
    # A copy would take the place of the decision in which they meet their own duty.
    consult_timetable(person)
    directive = person.directive
    if directive is not None and directive.until_ms > now and directive.rank > led.rank:
        return False
    return all(duty.rank <= led.rank for duty in person.duties)


def _copy(person: Person, led: Doing) -> None:
    world, place = person.world, led.option.at
    option = Option(led.option.what, place, led.rank, "follow")
    option.staff, option.decision = led.option.staff, person.decisions
    ctx = Ctx(world, person)
    own = person.doing
    arriving = own is not None and own.mode == WALKING and own.end_ms <= world.now_ms
    origin = own.option.at if own is not None and arriving else standing_point(person)
    travel = walk_ms(person, place, travel_ms(person, origin, place, ctx))
    if travel >= (NEVER if led.mode == WALKING else led.end_ms - world.now_ms):
        return
    _wind_up(person)
    if not person.is_free():
        return
    if led.mode == WALKING:
        walk(person, option, led.end_ms)
    elif travel > 0:
        # They are elsewhere: they catch up, and join in for what is left.
        option.until_ms, option.fill = led.end_ms, True
        walk(person, option, world.now_ms + travel)
    else:
        if place is not person.at:
            leave(person)
            arrive(person, place)
        ctx.weigh(option)
        slot = option.what.slot if slot_obstacle(person, option, ctx) is None else None
        if person.is_free():
            act(person, Doing(ACTING, option, led.rank, world.now_ms, led.end_ms), slot)
    think_soon(person)


def _wind_up(person: Person) -> None:
    """Ends their doing: properly if it was ending anyway, else by cutting it short."""
    doing = person.doing
    if doing is not None and doing.end_ms > person.world.now_ms:
        cut_short(person)
    elif doing is not None and doing.mode == ACTING:
        finish(person, doing, 1.0, interrupted=False)
    else:
        put_down(person)
        if doing is not None and doing.mode == WALKING:
            arrive(person, doing.option.at)
