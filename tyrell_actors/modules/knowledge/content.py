"""Knowledge's definitions and settings as the rules see them."""

from __future__ import annotations

from typing import Any, final

from tyrell_actors.core.hooks import Hook, gather
from tyrell_actors.core.person import Person
from tyrell_actors.core.rules import Rules
from tyrell_actors.modules.knowledge.definitions import KIND, NAME, OPENING, KindDef
from tyrell_actors.modules.knowledge.settings import KnowledgeSettings


@final
class Content:
    def __init__(self, rules: Rules) -> None:
        config: KnowledgeSettings = rules.settings_of(NAME)
        self.config = config
        self.kinds: dict[str, KindDef] = rules.table(KIND)
        self.tiring = [need for need in rules.needs if need.id in config.tired_needs]
        self.has_feelings = "reverie" in rules.module_by_name
        self.learnt: list[Hook] = gather(rules.modules, "learnt", rules)
        self.appraise: list[Hook] = gather(rules.modules, "appraise", rules)
        self.openings: dict[str, dict[str, float]] = {}
        """By the place where something is said: where else it is heard, and how clearly."""
        openings: dict[str, Any] = rules.table(OPENING)
        for id in sorted(openings):
            opening = openings[id]
            self.openings.setdefault(opening.a, {})[opening.b] = opening.clarity
            if not opening.one_way:
                self.openings.setdefault(opening.b, {})[opening.a] = opening.clarity

    def kind(self, id: str) -> KindDef:
        """A save may hold items of a kind that the game no longer declares."""
        return self.kinds.get(id) or KindDef(id=id)


def content_of(person: Person) -> Content:
    return person.world.rules.derived(Content)
