# Compiled by mypyc.
"""Which plan, if any, someone follows: the hooks between deciding and doing."""

from typing import final

from tyrell_actors.core.options import Option
from tyrell_actors.core.person import ACTING, Doing, Person
from tyrell_actors.core.prepared import Prepared
from tyrell_actors.modules.mentat.endings import drop
from tyrell_actors.modules.mentat.openings import found_shut
from tyrell_actors.modules.mentat.plans import (
    NO_METHOD,
    advance,
    begin,
    carry_on,
    goes_on,
    set_aside,
    step_done,
    usable_method,
)
from tyrell_actors.modules.mentat.playbook import playbook_of
from tyrell_actors.modules.mentat.state import (
    BROKEN_OFF,
    FAILED,
    NAME,
    READY,
    RUNNING,
    Agenda,
    Plan,
    agenda_of,
    plan_of,
)
from tyrell_regions.time import to_ms


@final
class Planning(Prepared):
    def block(self, person: Person, option: Option) -> str | None:
        """A required task is let through, so that `begin` can say that there is no plan."""
        if option.layer == "need" and usable_method(person, option.id, option.target, None) is None:
            return NO_METHOD
        return None

    def next_step(self, person: Person) -> Option | None:
        plan = plan_of(person)
        if plan is None or plan.state == BROKEN_OFF:
            return None
        if plan.state == RUNNING:
            step_done(plan)  # A walk or a wait ends without a hook.
        if not goes_on(person, plan) or _needs_review(person, plan):
            return None
        return advance(person, plan)

    def chosen(self, person: Person, option: Option) -> Option | None:
        agenda = agenda_of(person)
        plan = None if agenda is None else _plan_to_follow(person, agenda, option)
        if plan is not None:
            return carry_on(person, plan)
        if option.what.is_task and option.what.definition.carried_by == NAME:
            return begin(person, option)
        return None

    def ended(self, person: Person, doing: Doing, fraction: float, interrupted: bool) -> None:
        plan = plan_of(person)
        if plan is None or plan.state != RUNNING or plan.action != doing.option.what.id:
            return
        if interrupted:
            plan.state = BROKEN_OFF
        elif doing.mode == ACTING:
            step_done(plan)
            goes_on(person, plan)


def _needs_review(person: Person, plan: Plan) -> bool:
    """Whether something may have come up exactly between two steps, where no check would fall."""
    if plan.layer == "break":
        return False
    directive = person.directive
    ordered = directive is not None and directive.rank > plan.rank
    return ordered or plan.review_ms <= person.world.now_ms or _lapse(person, plan) is not None


def _lapse(person: Person, plan: Plan) -> str | None:
    """Why what called for a plan no longer does."""
    if plan.until_ms <= person.world.now_ms:
        return "expired"
    what = None if person.directive is None else person.directive.what
    if plan.layer == "story" and (what is None or what.id != plan.task):
        return "called_off"
    return None


def _plan_to_follow(person: Person, agenda: Agenda, pick: Option) -> Plan | None:
    plan = agenda.plan
    if plan is not None:
        why = "interrupted" if plan.layer == "break" else _lapse(person, plan)
        if why is not None:
            drop(person, plan, why)
        elif pick.rank > plan.rank and _is_same(plan, pick):
            plan.chosen_as(pick)
            return plan
        elif pick.rank <= plan.rank and plan.state == READY:
            return plan
        else:
            set_aside(person)
    _drop_lapsed(person, agenda)
    return _plan_to_resume(person, agenda, pick)


def _is_same(plan: Plan, pick: Option) -> bool:
    return plan.task == pick.what.id and plan.target == pick.target


def _drop_lapsed(person: Person, agenda: Agenda) -> None:
    world = person.world
    oldest = world.now_ms - to_ms(playbook_of(world.rules).settings.stale)
    for plan in list(agenda.aside):
        why = "stale" if plan.started_ms < oldest else _lapse(person, plan)
        if why is not None:
            agenda.aside.remove(plan)
            drop(person, plan, why)


def _plan_to_resume(person: Person, agenda: Agenda, pick: Option) -> Plan | None:
    if not agenda.aside:
        return None
    plan = agenda.aside[-1]
    if plan.task != pick.what.id and pick.rank > plan.rank:
        return None
    agenda.aside.pop()
    if plan.task == pick.what.id:
        fields = pick.what.extra(NAME) if pick.what.is_task else None
        if fields is None or not fields.resumes or not _is_same(plan, pick):
            drop(person, plan, "restarted")
            return None
        plan.chosen_as(pick)
    person.world.log("resumed", person.id, {"task": plan.task})
    return plan


def failed(person: Person, why: str) -> None:
    plan = plan_of(person)
    if plan is not None and plan.state in (RUNNING, BROKEN_OFF):
        plan.state, plan.reason = FAILED, why
        if why == "closed":
            found_shut(person, plan.place)


def went_away(person: Person) -> None:
    plan = plan_of(person)
    if plan is not None:
        drop(person, plan, "away")


def drop_undeclared(person: Person) -> None:
    """After a load: drops the plans for tasks that the game no longer declares."""
    agenda, tasks = agenda_of(person), playbook_of(person.world.rules).methods
    if agenda is None:
        return
    for plan in [plan for plan in agenda.aside if plan.task not in tasks]:
        agenda.aside.remove(plan)
        drop(person, plan, "undeclared")
    if agenda.plan is not None and agenda.plan.task not in tasks:
        drop(person, agenda.plan, "undeclared")
