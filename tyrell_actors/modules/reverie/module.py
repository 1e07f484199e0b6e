"""Reverie's hooks."""

import math
from typing import Any

from tyrell_actors.core.actions import Action
from tyrell_actors.core.person import Person
from tyrell_actors.core.rules import Rules
from tyrell_actors.module import Module
from tyrell_actors.modules.reverie import breaks, feelings, files, language, state
from tyrell_actors.modules.reverie import words as wording
from tyrell_actors.modules.reverie.beliefs import repace_beliefs
from tyrell_actors.modules.reverie.content import Content
from tyrell_actors.modules.reverie.definitions import BUILT_IN_FEELINGS, ActionFields, DeedFields
from tyrell_actors.modules.reverie.face import Reverie, ReverieInside, on_note, on_stress
from tyrell_actors.modules.reverie.memories import repace_memories
from tyrell_actors.modules.reverie.settings import ReverieSettings
from tyrell_actors.modules.reverie.stress import repace_stress
from tyrell_actors.modules.reverie.views import Broke, Changed, Felt
from tyrell_actors.world import World


class ReverieModule(Module):
    name = state.NAME
    settings = ReverieSettings
    face = Reverie
    inside = ReverieInside
    fields = {"action": ActionFields, "deed": DeedFields}
    tables = {"feelings": "feeling", "breakdowns": "breakdown", "memory_kinds": "memory_kind"}
    terms = language.TERMS
    steady_terms = tuple(language.STEADY_TERMS)
    effects = language.EFFECTS
    names = {"felt": "feeling", "feel": "feeling"}
    messages = {
        "reverie:deed": files.take_in_deed,
        "reverie:stress": on_stress,
        "reverie:note": on_note,
    }
    events = {"felt": Felt, "broke": Broke, "changed": Changed}
    words = {"felt": wording.felt, "broke": wording.broke, "changed": wording.changed}
    newsworthiness = {"changed": 0.7}

    # The compiled rules are the hooks themselves, so that no interpreted call comes between.
    pack = staticmethod(state.pack)
    unpack = staticmethod(state.unpack)
    deciding = candidates = ended = breaks.Breaks
    consider = staticmethod(feelings.pulls_on)
    started = staticmethod(feelings.prick_conscience)
    met = files.MeetingCounter
    describe = staticmethod(wording.describe)
    inspect = staticmethod(wording.inspect)

    def attach(self, world: World) -> None:
        for feeling in BUILT_IN_FEELINGS:
            world._engine.catalog.declare("feeling", feeling.id, feeling)

    def wants(self, hook: str, rules: Rules, action: Action | None) -> bool:
        if hook in ("deciding", "candidates"):
            return bool(rules.table("breakdown"))
        if hook == "met":
            return rules.is_awake(files.ON_PEOPLE)
        if action is None:
            return True
        content = rules.derived(Content)
        colouring = content.actions.get(action.id)
        if colouring is None:
            return False
        if hook == "ended":
            return bool(colouring.feels) or any(b.action is action for b in content.breaks.values())
        return bool(colouring.against or (hook == "consider" and colouring.boosts))

    def most_favoured(self, rules: Rules, action: Action) -> float:
        boosts = rules.derived(Content).actions[action.id].boosts
        return math.prod((max(1.0, boost.factor) for boost in boosts), start=1.0)

    def did(self, actor: str, verb: str, data: dict[str, Any]) -> None:
        files.spread_deed(self.region, actor, verb, data)

    def body(self, person: Person) -> dict[str, Any]:
        return {"mood": feelings.mood_of(person), "emotion": feelings.emotion_of(person)}

    def tuned(self, module: str, person: Person | None) -> None:
        if module == self.name:
            for someone in self.region.everyone() if person is None else [person]:
                repace_stress(someone)
                repace_memories(someone)
                repace_beliefs(someone)

    def loaded(self) -> None:
        """The game that loads a save may have other settings than the one that made it."""
        self.tuned(self.name, None)

    def audit(self, world: World) -> list[str]:
        reverie: Reverie = getattr(world, self.name)
        return reverie._problems()
