"""`world.palantir`: the inspector."""

from typing import Any

import msgspec

from tyrell_actors.api import explain, merges
from tyrell_actors.api.commands import checked, query
from tyrell_actors.core.bodies import body_of
from tyrell_actors.core.hooks import gather
from tyrell_actors.core.portraits import view_of
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.definitions.types import PersonId
from tyrell_actors.tools.census import census, glimpse
from tyrell_actors.tools.survey import Survey
from tyrell_actors.views import Candidate, Decision


def inspect(world: RegionWorld, id: PersonId) -> dict[str, Any]:
    """All about someone as plain JSON: person, needs, mood, emotion, decision, body, modules."""
    person, rules = world.people[id], world.rules
    now = glimpse(person)
    modules = {
        module.name: data
        for module in (rules.modules if person.status != "gone" else ())
        for hook in gather([module], "inspect", rules)
        if (data := hook(person))
    }
    found = {
        "person": view_of(person),
        "needs": now.needs,
        "mood": now.mood,
        "emotion": now.emotion,
        "decision": explain.why(world, id),
        "body": body_of(person),
        "modules": modules,
    }
    return msgspec.json.decode(msgspec.json.encode(found), type=dict[str, Any])


def history(world: RegionWorld, id: PersonId) -> list[Decision]:
    """Someone's kept decisions, oldest first: only the latest unless they are recorded in full."""
    person = world.people[id]
    kept = person.history or filter(None, [person.decision])
    return [explain.decision_of(id, record) for record in kept]


class Palantir(Survey):
    """The inspector. Nothing it records is state."""

    inspect = query(inspect)
    history = query(history)
    census = query(census, merge=merges.by_id)

    def parts(self, candidate: Candidate) -> str:
        """What a candidate's weight is the product of, as text."""
        return explain.parts_of(candidate)

    def watch(self, id: PersonId, on: bool = True) -> None:
        """Records every option of someone's decisions from now on, however large the world."""
        engine = self._engine
        if checked("palantir.watch", "on", bool, on):
            engine.watched.add(engine.world._person("palantir.watch", "id", id))
        else:
            engine.ready()
            engine.watched.discard(checked("palantir.watch", "id", str, id))
        engine.attend()

    def watched(self) -> list[str]:
        """Who is watched, by id."""
        return sorted(self._engine.watched)

    @property
    def enabled(self) -> bool:
        """Whether decisions are recorded. The `decided` event is sent either way."""
        return self._engine.recording

    @enabled.setter
    def enabled(self, enabled: bool) -> None:
        self._engine.ready()
        self._engine.recording = checked("palantir", "enabled", bool, enabled)
        self._engine.attend()
