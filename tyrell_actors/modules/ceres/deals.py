# Compiled by mypyc.
"""What each action costs and earns, in cents and thousandths, worked out once."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from tyrell_actors.core.actions import Action, Need
from tyrell_actors.core.considerations import Considerations
from tyrell_actors.modules.ceres.amounts import to_cents, to_thousandths
from tyrell_actors.modules.ceres.state import NAME

if TYPE_CHECKING:
    from tyrell_actors.core.places import Place
    from tyrell_actors.core.rules import Rules


def _counts(goods: dict[str, float]) -> dict[str, int]:
    counts = {item: to_thousandths(goods[item]) for item in sorted(goods)}
    return {item: count for item, count in counts.items() if count > 0}


@final
class Deal:
    def __init__(self, action: Action, rules: Rules) -> None:
        fields = action.extra(NAME)
        self.action = action
        self.price = to_cents(fields.price)
        self.wage = -1 if fields.wage is None else to_cents(fields.wage)
        """For an hour; -1 if it names none."""
        self.buys = _counts(fields.buys)
        self.uses = _counts(fields.uses)
        self.needs_goods = len(self.buys) > 0 or len(self.uses) > 0
        self.gives = _counts(fields.gives)
        self.makes = _counts(fields.makes)
        self.yields = Considerations(fields.yields, rules.language, compensate=False)
        self.has_store: bool = fields.store is not None
        self._store = None if fields.store in (None, "here") else rules.atlas.place(fields.store)

    def has_start(self) -> bool:
        return self.price > 0 or self.needs_goods

    def store_for(self, place: Place) -> Place:
        """Whose stock it touches when it is done at `place`."""
        return place if self._store is None else self._store


@final
class Tariff:
    """Everything that depends only on definitions and settings."""

    def __init__(self, rules: Rules) -> None:
        settings = rules.settings_of(NAME)
        deals: dict[str, Deal] = {}
        for action in rules.actions:
            if action.extra(NAME) is not None:
                deals[action.id] = Deal(action, rules)
        satisfies: dict[str, list[tuple[Need, float]]] = {}
        kinds: dict[str, list[str]] = {}
        for id, good in rules.table("good").items():
            satisfies[id] = [(rules.need(n), float(drop)) for n, drop in good.satisfies.items()]
            if good.kind is not None:
                kinds.setdefault(good.kind, []).append(id)
        self.deals = deals
        self.priced = [deal for deal in deals.values() if deal.price > 0]
        self.satisfies = satisfies
        self.kinds = kinds
        self.prices: float = settings.prices
        self.price_share: float = settings.price_share
        self.price_thrift: float = settings.price_thrift
        self.price_floor: float = settings.price_floor


def tariff_of(rules: Rules) -> Tariff:
    return rules.derived(Tariff)


def deal_of(rules: Rules, action: Action) -> Deal | None:
    return tariff_of(rules).deals.get(action.id)


def price_of(rules: Rules, action: Action) -> int:
    deal = deal_of(rules, action)
    return 0 if deal is None else deal.price
