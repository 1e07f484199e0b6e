"""Plans in words: for the narrator, `describe` and the inspector."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from tyrell_actors.core.person import Person
from tyrell_actors.definitions.types import Callback
from tyrell_actors.modules.mentat.face import views_of
from tyrell_actors.tools.english import ing_form, lowered, spaced
from tyrell_actors.views import LogEntry

if TYPE_CHECKING:
    from tyrell_actors.world import World


def _about_task(sentence: str) -> Callback:
    def tell(entry: LogEntry, world: World) -> str:
        id = str(entry.data.get("task"))
        task = world.definitions("action").get(id)
        return sentence.format(lowered(task.label) if task and task.label else ing_form(spaced(id)))

    return tell


def _tell_route(entry: LogEntry, _: World) -> str:
    return f"worked out how to get {entry.data.get('item')}"


WORDS = {
    "plan-started": _about_task("set about {}"),
    "no-plan": _about_task("could see no way of managing {}"),
    "replanned": _about_task("had to find another way with {}"),
    "done-plan": _about_task("was done with {}"),
    "gave-up": _about_task("gave up on {}"),
    "dropped-plan": _about_task("thought no more of {}"),
    "set-aside": _about_task("put off {}"),
    "resumed": _about_task("went back to {}"),
    "route": _tell_route,
}


def describe(person: Person) -> list[str]:
    return [
        f"{'set aside' if plan.set_aside else 'plan'}: {plan.task}"
        f" ({', then '.join((plan.step, *plan.ahead))})"
        for plan in views_of(person)
    ]


def inspect(person: Person) -> dict[str, Any] | None:
    rows = [
        {
            "task": plan.task,
            "step": plan.step,
            "ahead": ", ".join(plan.ahead),
            "tries": plan.tries,
            "set_aside": plan.set_aside,
        }
        for plan in views_of(person)
    ]
    return {"plans": rows} if rows else None
