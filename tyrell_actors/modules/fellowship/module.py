"""How Fellowship plugs into the engine, and the hooks it offers to later modules."""

from __future__ import annotations

from typing import Any, Protocol

from tyrell_actors.core.actions import Action
from tyrell_actors.core.person import Person
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.core.rules import Rules
from tyrell_actors.core.syntax import Malformed, Phrase, split_term
from tyrell_actors.module import Module
from tyrell_actors.modules.fellowship import language, meetings, partners, standing, state
from tyrell_actors.modules.fellowship.deeds import spread_deed, take_deed
from tyrell_actors.modules.fellowship.definitions import DeedFields, PersonFields
from tyrell_actors.modules.fellowship.face import FellowshipFace
from tyrell_actors.modules.fellowship.groups import publish_memberships
from tyrell_actors.modules.fellowship.settings import FellowshipConfig
from tyrell_actors.modules.fellowship.state import NAME
from tyrell_actors.modules.fellowship.ties import fade_ties
from tyrell_actors.modules.fellowship.words import WORDS, describe, inspect


class FellowshipHooks(Protocol):
    """Methods that any module may add. They run in the person's region."""

    def regrouped(self, person: Person, group: str, on: bool) -> None:
        """Someone has joined a group, or left it."""

    def partnered(
        self, person: Person, former: str | None, partner: str | None, departed: bool
    ) -> None:
        """Someone's partner has changed; with `departed`, because the former one is gone."""

    def may_pair(self, person: Person) -> bool:
        """Whether attraction can grow, in them or toward them."""


def _note_gone(world: RegionWorld, id: str) -> None:
    """Every region hears it, so whichever holds a traveller at midnight drops their tie."""
    world.parts.setdefault(NAME, {}).setdefault("gone", []).append(id)
    partners.widow(world, id)


class Fellowship(Module):
    name = NAME
    settings = FellowshipConfig
    face = FellowshipFace
    fields = {"person": PersonFields, "deed": DeedFields}
    tables = {
        "groups": "group",
        "ties": "adjust",
        "attractions": "attract",
        "sentiments": "sentiment",
        "partners": "set_partner",
        "standings": "change_standing",
    }
    terms = language.TERMS
    steady_terms = ("member", "partner", "fame", "infamy")
    effects = language.EFFECTS
    names = {"member": "group", "fame": "group.", "infamy": "group."}
    messages = {
        "fellowship:couple": partners.set_partners,
        "fellowship:deed": take_deed,
        "fellowship:gone": _note_gone,
        "fellowship:partner": partners.take_copy,
        "fellowship:standing": standing.apply_change,
    }
    words = WORDS
    newsworthiness = {"sentiment": 0.1}  # Whatever caused it is the story.

    pack = staticmethod(state.pack)
    unpack = staticmethod(state.unpack)
    met = consider = meetings.Meetings
    added = staticmethod(publish_memberships)
    describe = staticmethod(describe)
    inspect = staticmethod(inspect)

    def wants(self, hook: str, rules: Rules, action: Action | None) -> bool:
        return action is None or (action.aimed and "social" in action.tags)

    def check_phrase(self, kind: str, phrase: Phrase) -> None:
        name, argument = split_term(phrase.term)
        if name in self.names and not argument:
            raise Malformed(f"say which group, as in {name}:<group>")
        if kind == "effect" and name in self.effects and not phrase.operator:
            raise Malformed(f"say by how much, as in {phrase.term}+=0.1")

    def most_favoured(self, rules: Rules, action: Action) -> float:
        return meetings.MOST_PULL

    def removed(self, person: Person, why: str) -> None:
        publish_memberships(person)
        person.world.broadcast("fellowship:gone", person.id)

    def did(self, actor: str, verb: str, data: dict[str, Any]) -> None:
        spread_deed(self.region, actor, verb, data)

    def day(self, day: int) -> None:
        fade_ties(self.region, self.region.parts.get(NAME, {}).pop("gone", []))
