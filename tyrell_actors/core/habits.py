# Compiled by mypyc.
"""Habits: how much more or less someone expects of an action, from how it has gone."""

from librt.vecs import append

from tyrell_actors.core.actions import Action
from tyrell_actors.core.maths import clamp
from tyrell_actors.core.person import Person


def habit_of(person: Person, action: Action) -> float:
    at = action.habit_index * 2
    return (
        (person.habits[at] + person.habits[at + 1]) * 0.5 if 0 <= at < len(person.habits) else 1.0
    )


def habit_parts(person: Person, action: Action) -> tuple[float, float]:
    at = action.habit_index * 2
    if 0 <= at < len(person.habits):
        return person.habits[at], person.habits[at + 1]
    return 1.0, 1.0


def make_room(person: Person, action: Action) -> None:
    if action.habit_index < 0:
        known = person.world.rules.habit_actions
        action.habit_index = len(known)
        known.append(action)
    while len(person.habits) < action.habit_index * 2 + 2:
        person.habits = append(person.habits, 1.0)


def learn(person: Person, action: Action, got: float, expected: float) -> None:
    """Moves the habit by how the relief compared with what was expected."""
    settings = person.world.rules.settings
    make_room(person, action)
    habits, at = person.habits, action.habit_index * 2
    pace = settings.habits * person.knob("core", "habits")
    ratio = min(got / expected, settings.habit_best) if expected > 1e-6 else 1.0
    fast, slow = habits[at], habits[at + 1]
    fast += settings.habit_fast * pace * (ratio - 1.0)
    fast += settings.habit_drift * pace * (1.0 - fast)
    fast = clamp(fast, settings.habit_min, settings.habit_max)
    slow += settings.habit_slow * pace * (fast - slow)
    habits[at] = fast
    habits[at + 1] = clamp(slow, settings.habit_min, settings.habit_max)


def nudge(person: Person, action: Action, fast: float, slow: float) -> None:
    """Adds to the two habits, within their bounds."""
    settings = person.world.rules.settings
    make_room(person, action)
    habits, at = person.habits, action.habit_index * 2
    habits[at] = clamp(habits[at] + fast, settings.habit_min, settings.habit_max)
    habits[at + 1] = clamp(habits[at + 1] + slow, settings.habit_min, settings.habit_max)
