# Compiled by mypyc.
"""Where a walker counts as being."""

from tyrell_actors.core.person import WALKING, Person
from tyrell_actors.core.places import Place


def standing_point(person: Person) -> Place:
    """Where they are, or where a walk cut short now would leave them."""
    doing = person.doing
    if doing is None or doing.mode != WALKING or doing.crossing:
        return person.at
    return doing.option.at if doing.share_done(person.world.now_ms) >= 0.5 else person.at
