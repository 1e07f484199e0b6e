# Compiled by mypyc.
"""Plans: plain records that travel with the person."""

from __future__ import annotations

from typing import Any, Final, cast, final

from mypy_extensions import i64

from tyrell_actors.core.item import Item
from tyrell_actors.core.options import Option
from tyrell_actors.core.parts import PartKey
from tyrell_actors.core.person import Person

NAME: Final = "mentat"
_PART: Final = PartKey(NAME)

# Kinds of step.
DO: Final = "do"
"""A task if the name is one's, and otherwise an action."""
GO: Final = "go"
WAIT: Final = "wait"
GET: Final = "get"

# What has become of a plan's current step.
READY: Final = "ready"
RUNNING: Final = "running"
BROKEN_OFF: Final = "broken off"
FAILED: Final = "failed"


@final
class Step:
    """Never changed, so plans share them. `name` is an action, a task or an item."""

    def __init__(
        self,
        kind: str,
        name: str,
        at: tuple[str, ...] = (),
        target: str | None = None,
        shortest: float = -1.0,
        longest: float = -1.0,
    ) -> None:
        self.kind = kind
        self.name = name
        self.at = at
        self.target = target
        self.shortest = float(shortest)
        """Minutes; negative for the action's own."""
        self.longest = float(longest)

    def row(self) -> object:
        if self.target is not None or self.shortest >= 0.0:
            return [self.kind, self.name, list(self.at), self.target, self.shortest, self.longest]
        if self.kind == DO and len(self.at) == 0:
            return self.name
        return [self.kind, self.name, list(self.at)]

    def text(self) -> str:
        if self.kind == DO:
            return self.name
        if self.kind == WAIT:
            return f"wait:{self.shortest:g}"
        return f"{self.kind}:{self.name or ' or '.join(self.at)}"


def _step_from(row: Any) -> Step:
    if isinstance(row, str):
        return Step(DO, row)
    return Step(row[0], row[1], tuple(row[2]), *row[3:])


@final
class Frame:
    """A method of a task being worked through, or with an `item` the route to one."""

    def __init__(self, task: str, method: int, steps: list[Step], item: str = "") -> None:
        self.task = task
        self.method = method
        """Its index among the task's; -1 for a route, or for steps made on the spot."""
        self.steps = steps
        self.index = 0
        self.item = item
        self.avoided: list[list[str]] = []
        """The [action, place] pairs that have failed on the way to the item."""

    def row(self) -> list[Any]:
        steps = [step.row() for step in self.steps]
        return [self.task, self.method, steps, self.item, self.index, self.avoided]


def _frame_from(row: list[Any]) -> Frame:
    frame = Frame(row[0], row[1], [_step_from(step) for step in row[2]], row[3])
    frame.index, frame.avoided = row[4], row[5]
    return frame


@final
class Plan:
    def __init__(self, task: str, started_ms: i64) -> None:
        self.task = task
        self.started_ms = started_ms
        self.stack: list[Frame] = []
        self.failed: dict[str, list[int]] = {}
        """By task, the methods that have failed."""
        self.tries = 0
        self.taken = 0
        """How many steps have been set about."""

        # From the option that it was chosen as.
        self.rank = 0.0
        self.layer = ""
        self.site = ""
        self.target: str | None = None
        self.until_ms: i64 = 0
        self.staff = False
        self.data: Any = None

        # The current step.
        self.state: str = READY
        self.action = ""
        self.place = ""
        self.reason = ""
        """Why it failed."""
        self.review_ms: i64 = 0
        """The timetable's next boundary when it began."""

    def chosen_as(self, option: Option) -> None:
        self.rank, self.layer, self.site = option.rank, option.layer, option.at.id
        self.target, self.until_ms, self.staff = option.target, option.until_ms, option.staff
        self.data = option.data

    def share_done(self) -> float:
        """By the steps of the task's own method."""
        if not self.stack or not self.stack[0].steps:
            return 0.0
        return self.stack[0].index / len(self.stack[0].steps)

    def row(self) -> list[Any]:
        return [
            [self.task, self.started_ms, self.failed, self.tries, self.taken],
            [self.rank, self.layer, self.site, self.target, self.until_ms, self.staff, self.data],
            [self.state, self.action, self.place, self.reason, self.review_ms],
            [frame.row() for frame in self.stack],
        ]


def _plan_from(row: list[Any]) -> Plan:
    own, chosen, step = row[0], row[1], row[2]
    plan = Plan(own[0], own[1])
    plan.failed, plan.tries, plan.taken = own[2], own[3], own[4]
    plan.rank, plan.layer, plan.site = float(chosen[0]), chosen[1], chosen[2]
    plan.target, plan.until_ms, plan.staff, plan.data = chosen[3], chosen[4], chosen[5], chosen[6]
    plan.state, plan.action, plan.place = step[0], step[1], step[2]
    plan.reason, plan.review_ms = step[3], step[4]
    plan.stack = [_frame_from(frame) for frame in row[3]]
    return plan


@final
class Agenda(Item):
    """A person's part. They have one only while it holds a plan."""

    def __init__(self) -> None:
        self.plan: Plan | None = None
        self.aside: list[Plan] = []
        """Oldest first."""


def agenda_of(person: Person) -> Agenda | None:
    return cast("Agenda | None", _PART.get(person))


def plan_of(person: Person) -> Plan | None:
    """The plan in hand."""
    agenda = agenda_of(person)
    return None if agenda is None else agenda.plan


def take_up(person: Person, plan: Plan | None) -> None:
    """Makes a plan, or none, the one in hand."""
    agenda = agenda_of(person)
    if agenda is None and plan is not None:
        agenda = Agenda()
        _PART.put(person, agenda)
    if agenda is not None:
        agenda.plan = plan
        if plan is None and not agenda.aside:
            _PART.put(person, None)


def pack(agenda: Agenda) -> list[Any]:
    plan = agenda.plan
    return [None if plan is None else plan.row(), [other.row() for other in agenda.aside]]


def unpack(row: list[Any]) -> Agenda:
    agenda = Agenda()
    agenda.plan = None if row[0] is None else _plan_from(row[0])
    agenda.aside = [_plan_from(plan) for plan in row[1]]
    return agenda
