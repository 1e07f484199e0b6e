# Compiled by mypyc.
"""What planners believe about places being open. It all needs Reverie."""

from typing import final

from tyrell_actors.core.person import Person
from tyrell_actors.core.places import Place
from tyrell_actors.core.prepared import Prepared
from tyrell_actors.modules.mentat.playbook import playbook_of
from tyrell_actors.modules.mentat.state import NAME
from tyrell_actors.modules.reverie.beliefs import belief_of, believe, forget, may_deny_anything


def believes_open(person: Person, place: Place) -> bool:
    if not playbook_of(person.world.rules).has_reverie:
        return False
    belief = belief_of(person, "open:" + place.id)
    return belief is not None and belief.value is True


def found_shut(person: Person, place: str) -> None:
    world, playbook = person.world, playbook_of(person.world.rules)
    if not playbook.has_reverie:
        return
    believe(person, "open:" + place, False, "saw")
    reminder = [person.id, place]
    for timer in [timer for timer in person.timers if timer.data == [NAME, reminder]]:
        world.queue.cancel(timer)
        person.timers.remove(timer)
    world.after(playbook.settings.recheck, NAME, reminder, person)


def doubt_shut(person: Person, place: str) -> None:
    """Long enough has passed since they found it shut for it to be worth another try."""
    if playbook_of(person.world.rules).has_reverie:
        belief = belief_of(person, "open:" + place)
        if belief is not None and belief.value is False and belief.source == "saw":
            forget(person, belief.key)


@final
class Openings(Prepared):
    def arrived(self, person: Person, place: Place) -> None:
        belief = belief_of(person, "open:" + place.id) if may_deny_anything(person) else None
        world = person.world
        if belief is not None and belief.value is False and world.is_open(person.at, world.now_ms):
            believe(person, belief.key, True, "saw")
