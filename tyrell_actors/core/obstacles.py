# Compiled by mypyc.
"""The tests that rule an option out, both when it is weighed and on arrival."""

from mypy_extensions import i64

from tyrell_actors.core.actions import Action
from tyrell_actors.core.context import Ctx
from tyrell_actors.core.language import Condition, first_failing
from tyrell_actors.core.options import Option
from tyrell_actors.core.person import Person
from tyrell_actors.core.places import Place
from tyrell_actors.core.settings import SHORTEST_MS
from tyrell_regions.time import NEVER, to_minutes


def walk_ms(person: Person, to: Place, travel: i64) -> i64:
    """How long a journey really takes: one to another region lasts at least a window."""
    if travel >= NEVER:
        return NEVER
    if to.region is not person.world.id:
        return max(travel, person.world.rules.settings.crossing_ms)
    if 0 < travel < SHORTEST_MS:
        return SHORTEST_MS
    return travel


def is_out_of_hours(action: Action, place: Place, arrival: i64) -> bool:
    """The commonest obstacle, which can be seen without making an option."""
    if place.hours is not None and not place.hours.hold(arrival):
        return True
    return action.hours is not None and not action.hours.hold(arrival)


def obstacle(
    person: Person, option: Option, ctx: Ctx, arrival: i64, vetted: bool = False
) -> str | None:
    """The first reason that they could not start it at `arrival`. `ctx` must be on the option.

    With `vetted`, its `who` and `when` are known to hold, and no bar to be on it.
    """
    action, place = option.what, option.at
    if not action.declared or not place.declared:
        return "undeclared"
    if action.is_restricted and (reason := _restriction(person, option, ctx, vetted)) is not None:
        return reason
    if not vetted and (reason := _barred(person, option)) is not None:
        return reason
    if arrival >= NEVER:
        return "unreachable"
    if action.hours is not None and not action.hours.hold(arrival):
        return "wrong_hour"
    if not person.world.is_open(place, arrival) and not _works_there(person, option):
        return "closed"
    if action.slot is not None and (reason := slot_obstacle(person, option, ctx)) is not None:
        return reason
    if not vetted and action.when and _fails(action.when, option, ctx):
        return "condition"
    is_in_doubt = option.target is not None and not (vetted and option.is_target_vetted)
    if is_in_doubt and not _target_is_there(person, option, ctx):
        return "target_absent"
    return _module_obstacle(person, option) if len(action.block) > 0 else None


def _module_obstacle(person: Person, option: Option) -> str | None:
    for hook in option.what.block:
        reason = hook.block(person, option)
        if reason:
            return reason
    return None


def _fails(conditions: list[Condition], option: Option, ctx: Ctx) -> bool:
    failing = first_failing(conditions, ctx)
    if failing is not None:
        option.detail = failing.text
    return failing is not None


def _restriction(person: Person, option: Option, ctx: Ctx, vetted: bool) -> str | None:
    action = option.what
    if action.is_task and action.definition.carried_by not in person.world.rules.module_by_name:
        return "undeclared"
    if action.job is not None and (person.job is None or person.job.id != action.job):
        return "needs_job"
    return "not_for_them" if not vetted and _fails(action.who, option, ctx) else None


def _barred(person: Person, option: Option) -> str | None:
    reason: str | None = None
    action, now = option.what, person.world.now_ms
    for bar in person.bars:
        if bar.what is action and bar.until_ms > now and (bar.at is None or bar.at is option.at):
            if option.is_explained:
                option.detail = f"{round(to_minutes(bar.until_ms - now), 1):g} minutes left"
            if bar.at is None:
                return "cooling_down"
            reason = "failed_recently"
    return reason


def _works_there(person: Person, option: Option) -> bool:
    job = person.job
    if job is None or not (option.staff or option.what.job is not None):
        return False
    return job.place is None or option.at.root is job.place.root


def slot_obstacle(person: Person, option: Option, ctx: Ctx) -> str | None:
    slot, place, world = option.what.slot, option.at, person.world
    rule = None if slot is None else place.rule_for(slot)
    if rule is None:
        return None
    if rule.who and _fails(rule.who, option, ctx):
        return "slot_not_for_them"
    # Another region's slots are never read: assume that there is room.
    held: i64 = 0
    if place.region is world.id:
        held = world.site(place).held(rule.slot)
    if held >= rule.count and not (person.at is place and person.holding is slot):
        return "no_free_slot"
    return None


def _target_is_there(person: Person, option: Option, ctx: Ctx) -> bool:
    world, id = person.world, option.target or ""
    if option.what.is_task and not option.what.aimed:
        return True  # Its steps go and find them.
    target = world.people.get(id)
    if target is None or option.at.region != world.id:
        # Whoever cannot be seen from here is taken to be there until arrival shows otherwise.
        arrived = option.tested
        return not arrived or world.card(id) is None
    if not target.present or target.at.root is not option.at.root:
        return False
    ctx.aimed_at = target
    is_fit = not _fails(option.what.target_if, option, ctx)
    ctx.aimed_at = None
    return is_fit
