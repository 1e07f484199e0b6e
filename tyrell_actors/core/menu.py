# Compiled by mypyc.
"""The actions that can be chosen freely, arranged for a quick survey."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from tyrell_actors.core.actions import Action
from tyrell_actors.core.shortlists import Spec


@final
class Course:
    """Actions that are done at the same places."""

    def __init__(self, actions: list[Action], first: i64) -> None:
        self.spec = actions[0].spec
        self.actions = vec[Action](actions)
        self.first = first
        """Where they begin in the menu."""
        self.highest_rank: float = max([action.rank for action in actions])
        self.can_lift = any(action.can_lift for action in actions)
        self.keeps_hours = any(action.hours is not None for action in actions)


@final
class Menu:
    """It leaves out the actions that no place offers."""

    def __init__(self, actions: list[Action]) -> None:
        by_spec: dict[Spec, list[Action]] = {}
        for action in actions:
            if action.is_free_choice() and (action.spec.personal or action.spec.by_root()):
                by_spec.setdefault(action.spec, []).append(action)
        offered: list[Action] = []
        courses: list[Course] = []
        for alike in by_spec.values():
            courses.append(Course(alike, len(offered)))
            offered += alike
        self.actions = vec[Action](offered)
        self.courses = vec[Course](courses)
        self.lowest_rank: float = min([action.rank for action in offered], default=0.0)
        self.hopefuls = vec[i64]([0] * len(offered))
        """During a decision: the index of each action that has a chance, up to `hopeful_count`."""
        self.hopeful_count: i64 = 0
        self.appeals = vec[float]([0.0] * len(offered))
        """The ballot's notes on the `hopefuls`, as are `promises`."""
        self.promises = vec[float]([0.0] * len(offered))

    def note(self, index: i64, appeal: float, promise: float) -> None:
        at = self.hopeful_count
        self.hopefuls[at], self.appeals[at], self.promises[at] = index, appeal, promise
        self.hopeful_count = at + 1
