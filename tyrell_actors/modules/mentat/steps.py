# Compiled by mypyc.
"""Turns one step of a plan into something to do. Where there is nothing, the plan notes why."""

from tyrell_actors.core.actions import Action
from tyrell_actors.core.context import Ctx
from tyrell_actors.core.obstacles import obstacle, walk_ms
from tyrell_actors.core.offers import targets_at
from tyrell_actors.core.options import Option
from tyrell_actors.core.person import Person
from tyrell_actors.core.places import Place
from tyrell_actors.core.shortlists import Spec, nearest
from tyrell_actors.modules.mentat.openings import believes_open
from tyrell_actors.modules.mentat.state import GO, WAIT, Plan, Step
from tyrell_regions.time import NEVER, to_ms


def option_for(person: Person, plan: Plan, step: Step) -> Option | None:
    rules = person.world.rules
    if step.kind == WAIT:
        option = _option(person, plan, rules.waiting, person.at)
        option.travel_ms, option.length_ms = 0, max(1, to_ms(step.shortest))
        return option
    if step.kind == GO:
        return _nearest_option(person, plan, rules.waiting, rules.spec(step.at), plan.target)
    action = rules.action(step.name)
    target = step.target
    if target == "target" or (target is None and (action.aimed or "target" in step.at)):
        target = plan.target
    spec = rules.spec(step.at) if step.at else action.spec
    if target is not None and not spec.items and person.world.card(target) is not None:
        spec = rules.spec(("target",))
    found = _nearest_option(person, plan, action, spec, target)
    if found is not None and step.shortest >= 0.0:
        found.length_ms = to_ms(person.stream.between(step.shortest, step.longest))
    return found


def _option(person: Person, plan: Plan, action: Action, place: Place) -> Option:
    option = Option(action, place, plan.rank, "plan")
    option.until_ms, option.staff, option.decision = plan.until_ms, plan.staff, person.decisions
    return option


def _nearest_option(
    person: Person, plan: Plan, action: Action, spec: Spec, target: str | None
) -> Option | None:
    world = person.world
    ctx = Ctx(world, person)
    shortlist = nearest(person, spec, person.at, target or plan.target, ctx)
    head_start = shortlist.head_start(person.at.root)
    plan.action, plan.place, plan.reason = action.id, "", "no_place"
    for way in shortlist.ways:
        option = _option(person, plan, action, way.place)
        option.travel_ms = walk_ms(person, way.place, min(way.ms + head_start, NEVER))
        if action is world.rules.waiting:
            option.length_ms = 0
            reason = None if option.travel_ms < NEVER else "unreachable"
        else:
            option.target = target
            reason = _obstacle(person, option, ctx)
        if reason is None:
            return option
        if not plan.place:
            plan.place, plan.reason = way.place.id, reason
    return None


def _obstacle(person: Person, option: Option, ctx: Ctx) -> str | None:
    if option.what.aimed and option.target is None:
        targets = targets_at(person, option.what, option.at)
        if not targets:
            return "target_absent"
        option.target = targets[0]
    ctx.weigh(option)
    reason = obstacle(person, option, ctx, person.world.now_ms + option.travel_ms)
    option.tested = reason is None and option.target is None
    return None if reason == "closed" and believes_open(person, option.at) else reason
