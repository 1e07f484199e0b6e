"""Ceres's hooks."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from tyrell_actors.core.actions import Action
from tyrell_actors.core.person import Person
from tyrell_actors.core.places import Place
from tyrell_actors.core.rules import Rules
from tyrell_actors.core.syntax import Malformed, Phrase, split_term
from tyrell_actors.definitions.types import DAY
from tyrell_actors.module import Module
from tyrell_actors.modules.ceres import (
    accounts,
    audit,
    dues,
    language,
    lifetime,
    shops,
    state,
    stores,
    trade,
    trips,
)
from tyrell_actors.modules.ceres.deals import deal_of, price_of, tariff_of
from tyrell_actors.modules.ceres.definitions import MOST, ActionFields, PersonFields, PlaceFields
from tyrell_actors.modules.ceres.face import Ceres
from tyrell_actors.modules.ceres.settings import CeresSettings
from tyrell_actors.modules.ceres.views import RentMissed
from tyrell_actors.modules.ceres.words import describe, inspect, tell_rent

if TYPE_CHECKING:
    from tyrell_actors.world import World


def _is_amount(value: object) -> bool:
    try:
        return 0 <= float(str(value)) <= MOST
    except ValueError:
        return False


class CeresModule(Module):
    name = state.NAME
    settings = CeresSettings
    face = Ceres
    fields = {
        "place": PlaceFields,
        "action": ActionFields,
        "person": PersonFields,
    }
    tables = {"goods": "good"}
    terms = language.TERMS
    steady_terms = language.STEADY_TERMS
    effects = language.EFFECTS
    watches = ("group",)
    watches_for_people = True
    messages = {
        accounts.DELIVER: accounts.deliver,
        accounts.ESTATE: lifetime.settle_estate,
        shops.SHELVE: shops.shelve,
        trips.TOP_UP: trips.top_up,
        trips.TOPPED_UP: trips.topped_up,
        dues.CLAIM: dues.claim,
        dues.RENT_SETTLED: dues.rent_settled,
        lifetime.HEADCOUNT: lifetime.headcount,
        lifetime.FOUND: lifetime.found,
        lifetime.FOUNDED: lifetime.founded,
    }
    events = {"rent-missed": RentMissed}
    words = {"rent": tell_rent}

    pack = staticmethod(state.pack)
    unpack = staticmethod(state.unpack)
    block = consider = started = ended = trade.Trade
    deciding = trips.TopUps
    left = staticmethod(trips.left)
    entered = staticmethod(trips.deposit)
    pantry = stores.Pantries
    added = staticmethod(lifetime.added)
    describe = staticmethod(describe)
    inspect = staticmethod(inspect)

    def attach(self, world: World) -> None:
        if (reverie := getattr(world, "reverie", None)) is not None:
            reverie.feeling(
                dues.BEHIND_ON_RENT,
                label="Behind on the rent",
                tell="worried about the rent",
                weight=-0.15,
                minutes=7 * DAY,
                emotion="tense",
            )

    def wants(self, hook: str, rules: Rules, action: Action | None) -> bool:
        if action is None:
            shares = any(group.purse for group in rules.table("group").values())
            if hook == "deciding":
                return shares and bool(tariff_of(rules).priced)
            return shares or hook not in ("left", "entered", "pantry")
        if hook == "ended":
            # A job's wage is part of a person, so no definition says which actions earn one.
            return action is not rules.waiting and not action.is_task
        if hook == "consider":
            return price_of(rules, action) > 0
        deal = deal_of(rules, action)
        return deal is not None and deal.has_start()

    def check_phrase(self, kind: str, phrase: Phrase) -> None:
        name, argument = split_term(phrase.term)
        if (kind, name) == ("effect", "pay"):
            if phrase.operator != "=" or not _is_amount(phrase.literal):
                raise Malformed("write pay=<amount> or pay:<to>=<amount>, with 0 or more")
        elif (kind, name) == ("condition", "afford") and not _is_amount(argument):
            raise Malformed("write afford:<amount>, with 0 or more")

    def init(self) -> dict[str, Any]:
        return state.fresh_books(self.region.now_ms)

    def most_favoured(self, rules: Rules, action: Action) -> float:
        return 1.0

    def regrouped(self, person: Person, group: str, on: bool) -> None:
        lifetime.regrouped(person)

    def declared(self, kind: str, id: str) -> None:
        lifetime.group_declared(self.region, id)

    def loaded(self) -> None:
        for person in self.region.everyone():
            lifetime.regrouped(person)

    def losing(self, place: Place) -> None:
        shops.write_off(self.region, place)

    def removed(self, person: Person, why: str) -> None:
        lifetime.removed(person)

    def timer(self, item: Any) -> None:
        dues.fall_due(self.region, item)

    def audit(self, world: World) -> Iterable[str]:
        ceres: Ceres = getattr(world, self.name)
        return list(audit.discrepancies(ceres.totals()))
