# Compiled by mypyc.
"""The ways in which a plan ends."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from tyrell_actors.core.doing import bar, complete_directive
from tyrell_actors.core.hooks import Hook, gather
from tyrell_actors.core.person import Person
from tyrell_actors.modules.mentat.playbook import playbook_of
from tyrell_actors.modules.mentat.state import Plan, plan_of, take_up
from tyrell_actors.modules.reverie.breaks import wind_up
from tyrell_actors.modules.reverie.feelings import feel
from tyrell_regions.time import to_ms

if TYPE_CHECKING:
    from tyrell_actors.core.rules import Rules


def rule_out(person: Person, task: str, length: i64) -> None:
    """Bars a task, at least for this instant, or it could be picked for ever in no time."""
    bar(person, person.world.rules.action(task), None, max(length, 1))


def complete(person: Person, plan: Plan) -> None:
    world = person.world
    task = world.rules.action(plan.task)
    if plan.started_ms == world.now_ms:
        rule_out(person, plan.task, max(task.cooldown_ms, world.rules.settings.backoff_ms))
    elif task.cooldown_ms > 0:
        rule_out(person, plan.task, task.cooldown_ms)
    world.log("done-plan", person.id, {"task": plan.task})
    if person.directive is not None and person.directive.what is task:
        complete_directive(person)
    _announce(person, plan, None)
    _close(person, plan, None)


def give_up(person: Person, plan: Plan) -> None:
    world, playbook = person.world, playbook_of(person.world.rules)
    pause = max(to_ms(playbook.settings.give_up), world.rules.action(plan.task).cooldown_ms)
    rule_out(person, plan.task, pause)
    world.log("gave-up", person.id, {"task": plan.task, "why": plan.reason})
    _announce(person, plan, plan.reason)
    if playbook.has_reverie:
        feel(person, "frustrated", plan.task)
    _close(person, plan, plan.reason)


def drop(person: Person, plan: Plan, why: str) -> None:
    """Ends a plan through no fault of its own. One set aside must be off the list already."""
    person.world.log("dropped-plan", person.id, {"task": plan.task, "why": why})
    _close(person, plan, why)


def _announce(person: Person, plan: Plan, why: str | None) -> None:
    if person.world.wants("planned"):
        person.world.emit("planned", id=person.id, task=plan.task, ok=why is None, why=why)


def _listeners(rules: Rules) -> list[Hook]:
    return gather(rules.modules, "plan_ended", rules)


def _close(person: Person, plan: Plan, why: str | None) -> None:
    rules, in_hand = person.world.rules, plan_of(person)
    take_up(person, None if in_hand is plan else in_hand)
    if in_hand is plan and playbook_of(rules).has_reverie and rules.action(plan.task).declared:
        wind_up(person, plan.task, 1.0 if why is None else plan.share_done(), why is not None)
    for hook in rules.derived(_listeners):
        hook(person, plan, why)
