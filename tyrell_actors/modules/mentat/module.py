"""Mentat's hooks, and the one that it offers to other modules."""

from typing import Any, Protocol

from tyrell_actors.core.actions import Action
from tyrell_actors.core.context import Ctx
from tyrell_actors.core.person import Person
from tyrell_actors.core.rules import Rules
from tyrell_actors.module import Module
from tyrell_actors.modules.mentat import agenda, endings, openings, state
from tyrell_actors.modules.mentat import words as wording
from tyrell_actors.modules.mentat.definitions import ActionFields
from tyrell_actors.modules.mentat.face import Mentat
from tyrell_actors.modules.mentat.playbook import playbook_of
from tyrell_actors.modules.mentat.settings import MentatSettings
from tyrell_actors.modules.mentat.views import Planned


class MentatHooks(Protocol):
    """A method that any module may add."""

    def plan_ended(self, person: Person, plan: state.Plan, why: str | None) -> None:
        """A plan was completed (`why` is None), given up or dropped."""


def planning(ctx: Ctx, task: str) -> object:
    if ctx.person is None:
        return None
    plan = state.plan_of(ctx.person)
    current = None if plan is None else plan.task
    return current == task if task else current


class MentatModule(Module):
    name = state.NAME
    settings = MentatSettings
    face = Mentat
    fields = {"action": ActionFields}
    terms = {"planning": planning}
    steady_terms = ("planning",)
    names = {"planning": "action"}
    events = {"planned": Planned}
    words = wording.WORDS
    newsworthiness = {
        **dict.fromkeys(("route", "plan-started"), 0.0),
        # The steps are the story, unless something goes wrong.
        **dict.fromkeys(("done-plan", "dropped-plan", "set-aside", "resumed"), 0.05),
    }

    pack = staticmethod(state.pack)
    unpack = staticmethod(state.unpack)
    block = chosen = next_step = ended = agenda.Planning
    failed = staticmethod(agenda.failed)
    went_away = staticmethod(agenda.went_away)
    arrived = openings.Openings
    describe = staticmethod(wording.describe)
    inspect = staticmethod(wording.inspect)

    def wants(self, hook: str, rules: Rules, action: Action | None) -> bool:
        if hook in ("loaded", "describe", "inspect"):
            return True
        if not rules.derived(_has_tasks):
            return False
        playbook = playbook_of(rules)
        if hook == "block":
            methods = playbook.methods.get(action.id, ()) if action else ()
            return bool(methods) and all(method.when for method in methods)
        return hook != "arrived" or playbook.has_reverie

    def removed(self, person: Person, why: str) -> None:
        while held := state.agenda_of(person):
            endings.drop(person, held.plan or held.aside.pop(), "gone")

    def loaded(self) -> None:
        for person in self.region.everyone():
            agenda.drop_undeclared(person)

    def timer(self, item: Any) -> None:
        openings.doubt_shut(self.region.people[item[0]], item[1])


def _has_tasks(rules: Rules) -> bool:
    return any(action.definition.carried_by == state.NAME for action in rules.actions)
