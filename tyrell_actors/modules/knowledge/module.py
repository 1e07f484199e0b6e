"""How Knowledge plugs into the engine, and the hooks it offers to later modules."""

from typing import Protocol

from tyrell_actors.core.actions import Action
from tyrell_actors.core.person import Person
from tyrell_actors.core.rules import Rules
from tyrell_actors.module import Module
from tyrell_actors.modules.knowledge import language, learning, mulling, news, state
from tyrell_actors.modules.knowledge import words as wording
from tyrell_actors.modules.knowledge.definitions import KIND, NAME
from tyrell_actors.modules.knowledge.emotions import Emotions
from tyrell_actors.modules.knowledge.face import KnowledgeFace
from tyrell_actors.modules.knowledge.items import Item
from tyrell_actors.modules.knowledge.settings import KnowledgeSettings
from tyrell_actors.modules.knowledge.views import Learnt, Said
from tyrell_actors.world import World


class KnowledgeHooks(Protocol):
    """Methods that any module may add. The person is in the running region."""

    def learnt(self, person: Person, item: Item, teller: str | None) -> None:
        """Someone has taken in an item that they did not hold."""

    def appraise(self, person: Person, item: Item, usual: Emotions) -> Emotions | None:
        """What an item means to this person, if not the `usual`. It must change nothing."""


class Knowledge(Module):
    name = NAME
    settings = KnowledgeSettings
    face = KnowledgeFace
    tables = {"kinds": "kind", "openings": "opening", "known": "learn"}
    terms = language.TERMS
    steady_terms = tuple(language.TERMS)
    effects = language.EFFECTS
    names = dict.fromkeys(("news", "minds", "discover"), f"{KIND}.")
    messages = {"knowledge:hear": news.hear}
    events = {"learnt": Learnt, "said": Said}
    words = {"learnt": wording.learnt}
    newsworthiness = {"learnt": 0.35}

    check_phrase = staticmethod(language.check_phrase)
    pack = staticmethod(state.pack)
    unpack = staticmethod(state.unpack)
    deciding = staticmethod(mulling.mull)
    left = staticmethod(learning.pack_up)
    entered = staticmethod(learning.move_in)
    small_talk = staticmethod(news.small_talk)
    describe = staticmethod(wording.describe)
    inspect = staticmethod(wording.inspect)

    def wants(self, hook: str, rules: Rules, action: Action | None) -> bool:
        # A save can hold items whose kinds are no longer declared, and they must still travel.
        return hook not in ("small_talk", "deciding") or bool(rules.table(KIND))

    def removed(self, person: Person, why: str) -> None:
        learning.pack_up(person)

    def timer(self, item: str) -> None:
        learning.settle(self.region.people[item])

    def audit(self, world: World) -> list[str]:
        knowledge: KnowledgeFace = getattr(world, NAME)
        return knowledge._problems()
