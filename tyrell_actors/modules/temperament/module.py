"""How Temperament plugs into the engine."""

from collections.abc import Callable

from tyrell_actors.core.actions import Action, Need
from tyrell_actors.core.context import Ctx
from tyrell_actors.core.language import as_number
from tyrell_actors.core.needs import strain_of
from tyrell_actors.core.person import Person
from tyrell_actors.core.rules import Rules
from tyrell_actors.core.syntax import Malformed, Phrase, split_term
from tyrell_actors.module import Module, personal
from tyrell_actors.modules.temperament import drives, offers, traits
from tyrell_actors.modules.temperament import words as wording
from tyrell_actors.modules.temperament.definitions import (
    ATTRIBUTE,
    NAME,
    THING,
    TRAIT,
    ActionFields,
    DriveFields,
    TemperamentSettings,
)
from tyrell_actors.modules.temperament.face import TemperamentFace


def _strain(person: Person, need: str) -> object:
    found = person.world.rules.need_by_id.get(need)
    return strain_of(person, found) if found is not None and found.declared else None


def _attribute(person: Person, id: str) -> object:
    return traits.attribute_of(person, id) if id in person.world.rules.table(ATTRIBUTE) else None


def _shape(ctx: Ctx, trait: str, operator: str, value: object) -> None:
    if ctx.person is not None and trait in ctx.world.rules.table(TRAIT):
        amount = (as_number(value) or 0.0) if operator else 1.0
        traits.practise(ctx.person, trait, -amount if operator == "-=" else amount)


class Temperament(Module):
    name = NAME
    settings = TemperamentSettings
    face = TemperamentFace
    fields = {"need": DriveFields, "action": ActionFields}
    tables = {"traits": "trait", "attributes": "attribute", "things": "thing"}
    terms = {"strain": personal(_strain), ATTRIBUTE: personal(_attribute)}
    steady_terms = tuple(terms)
    effects = {"shape": _shape}
    names = {"strain": "need", ATTRIBUTE: ATTRIBUTE, "shape": TRAIT}
    words = {"shaped": wording.shaped}
    newsworthiness = {"shaped": 0.3}

    candidates = staticmethod(offers.candidates)
    on_offer = staticmethod(offers.on_offer)
    deciding = staticmethod(drives.gauge_scales)
    rate = staticmethod(drives.rate)
    started = staticmethod(drives.note_walk)
    ended = staticmethod(traits.ended)
    describe = staticmethod(wording.describe)
    inspect = staticmethod(wording.inspect)

    def wants(self, hook: str, rules: Rules, action: Action | None) -> bool:
        found = drives.drives_of(rules)
        if hook in ("claims", "candidates", "on_offer"):
            return bool(found.by_id or rules.table(THING))
        if hook == "ended" and action is not None and rules.table(TRAIT):
            return found.minds_walks or action.id in rules.derived(traits.Training).by_action
        if hook in ("started", "ended", "arrived"):
            return found.minds_walks
        if hook == "deciding":
            return bool(found.scaled)
        return bool(found.by_id) or hook in ("describe", "inspect")

    def check_phrase(self, kind: str, phrase: Phrase) -> None:
        name, argument = split_term(phrase.term)
        if name in (self.terms if kind == "condition" else self.effects) and not argument:
            raise Malformed(f"say which {self.names[name]}, as in {name}.<{self.names[name]}>")

    def equilibrium(self, rules: Rules, need: Need) -> Callable[[Person], float] | None:
        drive = drives.drives_of(rules).by_id.get(need.id)
        return None if drive is None else drive.equilibrium

    def claims(self, rules: Rules, action: Action) -> bool:
        return action.id in offers.offers_of(rules).claimed

    def arrived(self, person: Person, place: str) -> None:
        person.world.refresh_rates(person)
