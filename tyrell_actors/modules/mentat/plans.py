# Compiled by mypyc.
"""Works through a plan: expands tasks and routes, and finds another way when a step fails."""

from typing import Final

from tyrell_actors.core.clock import think_soon
from tyrell_actors.core.context import Ctx
from tyrell_actors.core.language import all_hold
from tyrell_actors.core.options import Option
from tyrell_actors.core.person import Person
from tyrell_actors.core.timetable import next_boundary
from tyrell_actors.modules.mentat.endings import complete, drop, give_up, rule_out
from tyrell_actors.modules.mentat.playbook import Method, playbook_of
from tyrell_actors.modules.mentat.search import find_route, has_one
from tyrell_actors.modules.mentat.state import (
    DO,
    FAILED,
    GET,
    NAME,
    READY,
    RUNNING,
    Frame,
    Plan,
    Step,
    agenda_of,
    plan_of,
    take_up,
)
from tyrell_actors.modules.mentat.steps import option_for

MOST_FRAMES: Final = 16
MOST_EXPANSIONS: Final = 64
"""How many tasks and routes may be opened without reaching anything to do."""
NO_METHOD: Final = "no method fits"


def usable_method(
    person: Person, task: str, target: str | None, plan: Plan | None
) -> Method | None:
    """The first that has not failed in the plan and whose conditions hold."""
    world = person.world
    failed = None if plan is None else plan.failed.get(task)
    for method in playbook_of(world.rules).methods.get(task, ()):
        if failed is not None and method.index in failed:
            continue
        if not method.when:
            return method
        ctx = Ctx(world, person, None, world.rules.action(task), target)
        # Keyed, so that a `chance:` falls the same way when weighed and when begun.
        ctx.decision = person.decisions
        ctx.draws = (method.index + (0 if plan is None else plan.taken << 10)) << 10
        if all_hold(method.when, ctx):
            return method
    return None


def begin(person: Person, option: Option, steps: list[Step] | None = None) -> Option | None:
    """Starts the option's task, by its own methods or with `steps` first, and gives what to do.

    Call it from a `chosen` or `next_step` hook and return the result. With nothing to do, the
    person decides again. A plan in hand is set aside.
    """
    world, task = person.world, option.what.id
    method = usable_method(person, task, option.target, None) if steps is None else None
    if method is None and steps is None:
        world.log("no-plan", person.id, {"task": task})
        rule_out(person, task, world.rules.settings.backoff_ms)
        think_soon(person)
        return None
    set_aside(person)
    plan = Plan(task, world.now_ms)
    plan.chosen_as(option)
    if method is None:
        plan.stack.append(Frame(task, -1, steps or []))
    else:
        plan.stack.append(Frame(task, method.index, method.steps))
    way = None if method is None else method.name
    world.log("plan-started", person.id, {"task": task, "method": way})
    return carry_on(person, plan)


def carry_on(person: Person, plan: Plan) -> Option | None:
    """Takes a plan in hand and gives its next step. If it ends instead, they decide again."""
    take_up(person, plan)
    if plan.state != FAILED:
        plan.state = READY
    option = advance(person, plan)
    if option is None:
        think_soon(person)
    return option


def set_aside(person: Person) -> None:
    """Keeps the plan in hand for later, to redo the step that was broken off."""
    agenda, plan = agenda_of(person), plan_of(person)
    if agenda is None or plan is None:
        return
    person.world.log("set-aside", person.id, {"task": plan.task})
    agenda.aside.append(plan)
    agenda.plan = None
    while len(agenda.aside) > playbook_of(person.world.rules).settings.set_aside:
        drop(person, agenda.aside.pop(0), "forgotten")


def step_done(plan: Plan) -> None:
    plan.stack[-1].index += 1
    plan.state = READY


def goes_on(person: Person, plan: Plan) -> bool:
    """Deals with a failure and with finished frames. If nothing is left, the plan ends."""
    if plan.state == FAILED and not _recover(person, plan):
        give_up(person, plan)
        return False
    while plan.stack[-1].index >= len(plan.stack[-1].steps):
        if len(plan.stack) == 1:
            complete(person, plan)
            return False
        plan.stack.pop()
        step_done(plan)
    return True


def advance(person: Person, plan: Plan) -> Option | None:
    """The next thing to do, or None once the plan has ended."""
    methods, expansions = playbook_of(person.world.rules).methods, 0
    while goes_on(person, plan):
        frame = plan.stack[-1]
        step = frame.steps[frame.index]
        if step.kind == GET and has_one(person, step.name):
            step_done(plan)
        elif step.kind == GET or (step.kind == DO and step.name in methods):
            expansions += 1
            if not _expand(person, plan, step, expansions):
                plan.state, expansions = FAILED, 0
        else:
            option = option_for(person, plan, step)
            if option is not None:
                _set_about(person, plan, option)
                return option
            plan.state = FAILED
    return None


def _set_about(person: Person, plan: Plan, option: Option) -> None:
    plan.state, plan.action, plan.place, plan.reason = RUNNING, option.what.id, option.at.id, ""
    plan.review_ms = next_boundary(person)
    plan.taken += 1


def _expand(person: Person, plan: Plan, step: Step, expansions: int) -> bool:
    plan.action, plan.place, plan.reason = step.text(), "", "too_deep"
    if len(plan.stack) >= MOST_FRAMES or expansions > MOST_EXPANSIONS:
        return False
    if step.kind == GET:
        plan.reason = "no_route"
        return _push_route(person, plan, step.name, [])
    plan.reason = "no_method"
    return _push_method(person, plan, step.name) is not None


def _push_method(person: Person, plan: Plan, task: str) -> Method | None:
    method = usable_method(person, task, plan.target, plan)
    if method is not None:
        plan.stack.append(Frame(task, method.index, method.steps))
    return method


def _push_route(person: Person, plan: Plan, item: str, avoided: list[list[str]]) -> bool:
    route = find_route(person, item, -1, avoided)
    if route is None:
        return False
    frame = Frame("", -1, route.steps, item)
    frame.avoided = avoided
    plan.stack.append(frame)
    names = [step.name for step in route.steps]
    person.world.log("route", person.id, {"item": item, "steps": names, "cost": route.cost})
    return True


def _recover(person: Person, plan: Plan) -> bool:
    """Finds another way after a failed step."""
    settings = playbook_of(person.world.rules).settings
    plan.tries += 1
    if plan.tries > settings.max_tries * settings.persistence * person.knob(NAME, "persistence"):
        return False
    plan.state = READY
    while plan.stack:
        frame = plan.stack.pop()
        if frame.item:
            if _push_route(person, plan, frame.item, [*frame.avoided, [plan.action, plan.place]]):
                _log_replanned(person, plan, None)
                return True
            continue
        failed = plan.failed.setdefault(frame.task, [])
        if frame.method not in failed:
            failed.append(frame.method)
        method = _push_method(person, plan, frame.task)
        if method is not None:
            _log_replanned(person, plan, method.name)
            return True
    return False


def _log_replanned(person: Person, plan: Plan, method: str | None) -> None:
    data = {"task": plan.task, "method": method, "why": plan.reason, "place": plan.place or None}
    person.world.log("replanned", person.id, data)
