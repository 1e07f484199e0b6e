"""`world.mind`: questions about how someone decides."""

from tyrell_actors.api import explain
from tyrell_actors.api.commands import Face, query
from tyrell_actors.core.habits import habit_parts
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.definitions.types import ActionId, PersonId
from tyrell_actors.views import Habit


def habit(world: RegionWorld, id: PersonId, action: ActionId) -> Habit:
    """Someone's habit for an action."""
    fast, slow = habit_parts(world.people[id], world.rules.action(action))
    return Habit(fast, slow, (fast + slow) / 2)


class Mind(Face):
    """Questions about how someone decides."""

    namespace = "mind"

    habit = query(habit)
    why_not = query(explain.why_not)
