"""`world.mentat`: tasks, and questions about plans and routes."""

from collections.abc import Sequence
from typing import Any

import attrs

from tyrell_actors.api.commands import Face, query
from tyrell_actors.core.person import Person
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.definitions.content import ActionDef
from tyrell_actors.definitions.schema import Reference, show
from tyrell_actors.definitions.types import ActionId, Id, PersonId
from tyrell_actors.errors import DefinitionError
from tyrell_actors.modules.mentat.costs import cost_of
from tyrell_actors.modules.mentat.definitions import TaskDef
from tyrell_actors.modules.mentat.playbook import playbook_of
from tyrell_actors.modules.mentat.search import find_route
from tyrell_actors.modules.mentat.settings import Depth
from tyrell_actors.modules.mentat.state import NAME, Plan, agenda_of
from tyrell_actors.modules.mentat.views import Acquisition, PlanView
from tyrell_regions.time import to_minutes

_ONLY_FOR_STEPS = ("ceres", NAME)
"""The modules whose fields on an action mean nothing on a task."""


def providers(world: RegionWorld, item: Id) -> list[str]:
    """The actions that give or buy an item, in the order declared."""
    return [provider.action.id for provider in playbook_of(world.rules).providers.get(item, ())]


def acquire(
    world: RegionWorld, id: PersonId, item: Id, depth: Depth | None = None
) -> Acquisition | None:
    """The steps and the cost of the cheapest way for someone to get one more of an item."""
    route = find_route(world.people[id], item, -1 if depth is None else depth)
    return None if route is None else Acquisition([step.name for step in route.steps], route.cost)


def cost(world: RegionWorld, id: PersonId, action: ActionId) -> float:
    """What an action costs someone in minutes, less the walk; infinity if they never would."""
    return cost_of(world.people[id], world.rules.action(action), world.id)


def plans(world: RegionWorld, id: PersonId) -> list[PlanView]:
    """The plan that someone is following, then those they have set aside, newest first."""
    return views_of(world.people[id])


def views_of(person: Person) -> list[PlanView]:
    agenda = agenda_of(person)
    if agenda is None:
        return []
    held = [plan for plan in (agenda.plan, *reversed(agenda.aside)) if plan is not None]
    return [_view(plan, set_aside=plan is not agenda.plan) for plan in held]


def _view(plan: Plan, *, set_aside: bool) -> PlanView:
    top = plan.stack[-1]
    step = top.steps[top.index].text() if top.index < len(top.steps) else ""
    ahead = tuple(
        s.text() for frame in reversed(plan.stack) for s in frame.steps[frame.index + 1 :]
    )
    started = to_minutes(plan.started_ms)
    return PlanView(plan.task, step, ahead, plan.tries, plan.rank, started, set_aside)


class Mentat(Face):
    """Tasks and plans."""

    namespace = NAME

    providers = query(providers)
    acquire = query(acquire)
    cost = query(cost)
    plans = query(plans)

    def task(self, id: str, methods: Sequence[Any], **fields: Any) -> None:
        """Declares a task, with the fields of `TaskDef`. Tasks and actions share one set of ids."""
        catalog, label = self._engine.catalog, f"task {show(id)}"
        references: list[Reference] = []
        given = {"id": id, "methods": methods, **fields}
        task, extras = catalog.read("action", label, TaskDef, given, references)
        if id in ("*", "free", "@wait"):
            raise DefinitionError(f"{label}: that id is reserved; choose another.")
        for module in filter(extras.__contains__, _ONLY_FOR_STEPS):
            name = min(fields.keys() & attrs.fields_dict(type(extras[module])))
            raise DefinitionError(f"{label}: has no field {name!r}. Put it on one of its actions.")
        shared = attrs.fields_dict(TaskDef).keys() & attrs.fields_dict(ActionDef).keys()
        action = ActionDef(
            **{name: getattr(task, name) for name in shared},
            minutes=(0.0, 0.0),
            carried_by=NAME,
            extras={**extras, NAME: task},
        )
        others = [r for r in references if (r.kind, r.id) != ("action", id)]  # It may call itself.
        catalog.declare("action", id, action, others, label)
