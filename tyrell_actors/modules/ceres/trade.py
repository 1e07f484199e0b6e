# Compiled by mypyc.
"""How prices, goods and wages bear on weighing, starting and ending an action."""

from __future__ import annotations

import math
from typing import Final, final

from tyrell_actors.core.actions import Action
from tyrell_actors.core.clock import plan_wake
from tyrell_actors.core.context import Ctx
from tyrell_actors.core.maths import clamp, rounded
from tyrell_actors.core.needs import raw_level, store_level
from tyrell_actors.core.options import Option
from tyrell_actors.core.person import ACTING, Doing, Person
from tyrell_actors.core.places import Place
from tyrell_actors.core.prepared import Prepared
from tyrell_actors.core.rules import Rules
from tyrell_actors.core.tastes import Trait
from tyrell_actors.modules.ceres.accounts import funds_for, transfer
from tyrell_actors.modules.ceres.amounts import from_thousandths, to_cents
from tyrell_actors.modules.ceres.deals import Deal, deal_of, tariff_of
from tyrell_actors.modules.ceres.shops import add_stock, shop_at, stock_of, take_stock
from tyrell_actors.modules.ceres.state import NAME, count_outside, own_pocket, pocket_of
from tyrell_actors.modules.ceres.stores import bring_home, consume, goods_for, grant
from tyrell_regions.time import HOUR_MS

UNAFFORDABLE: Final = "unaffordable"
SOLD_OUT: Final = "sold_out"
ITEM_MISSING: Final = "item_missing"


@final
class Trade(Prepared):
    """One action's. Only `ended` is wanted for an action without a deal."""

    def __init__(self, rules: Rules, action: Action) -> None:
        self._tariff = tariff_of(rules)
        self._deal = deal_of(rules, action)
        self._thrift = Trait(rules, "thrift")

    def block(self, person: Person, option: Option) -> str | None:
        deal = self._deal
        assert deal is not None
        if deal.price > 0 and funds_for(person, option.at.region) < deal.price:
            return UNAFFORDABLE
        if not deal.needs_goods:
            return None
        item = sold_out(person, deal, option.at)
        if item is not None:
            option.detail = item
            return SOLD_OUT
        for item in deal.uses:
            if shortfall(person, deal, option.at, item) > 0:
                option.detail = item
                return ITEM_MISSING
        return None

    def consider(self, person: Person, option: Option) -> None:
        tariff, deal = self._tariff, self._deal
        assert deal is not None
        share = min(1.0, float(deal.price) / float(max(funds_for(person, option.at.region), 1)))
        sting = tariff.price_share + self._thrift.of(person) * tariff.price_thrift
        factor = 1.0 - share * sting * tariff.prices * person.knob(NAME, "prices")
        option.scale("price", rounded(clamp(factor, tariff.price_floor, 1.0), 4))

    def started(self, person: Person, doing: Doing) -> None:
        world, option, deal = person.world, doing.option, self._deal
        if deal is None or doing.mode != ACTING or person.doing is not doing:
            return
        # A follower joins in untested, and another module's hook may have spent the money.
        if self.block(person, option) is not None:
            own_pocket(person).unpaid = True
            return
        if deal.price > 0:
            owner = shop_at(world.rules, option.at).owner
            transfer(world, person.id, owner, deal.price, option.what.id)
        if deal.needs_goods:
            _buy(person, deal, option.at)
            _use(person, deal, option.at)

    def ended(self, person: Person, doing: Doing, fraction: float, interrupted: bool) -> None:
        if doing.mode != ACTING:
            return
        world, option, pocket, deal = person.world, doing.option, pocket_of(person), self._deal
        if pocket is not None and pocket.unpaid:
            pocket.unpaid = False
            return
        wage = deal.wage if deal is not None and deal.wage >= 0 else _job_wage(person, option)
        if wage > 0:
            worked = int(world.now_ms - doing.start_ms)
            earned = (wage * worked + HOUR_MS // 2) // HOUR_MS
            transfer(world, shop_at(world.rules, option.at).owner, person.id, earned, "wage")
        if deal is not None and deal.makes:
            _make(person, deal, option, fraction)
        if deal is not None and deal.gives and not interrupted:
            for item, count in deal.gives.items():
                grant(person, item, count)


def sold_out(person: Person, deal: Deal, place: Place) -> str | None:
    """The first item that the place lacks. One in another region is taken to have enough."""
    world = person.world
    if deal.buys and place.region == world.id and not shop_at(world.rules, place).unlimited:
        for item, count in deal.buys.items():
            if stock_of(world, place, item) < count:
                return item
    return None


def shortfall(person: Person, deal: Deal, place: Place, item: str) -> int:
    """How much more of an item that a deal uses is needed to do it at a place."""
    world, needed, bought = person.world, deal.uses[item], deal.buys.get(item, 0)
    if not deal.has_store:
        return max(0, needed - bought - goods_for(person, item, place.region))
    store = deal.store_for(place)
    if store.region != place.region:
        return needed
    if store.region != world.id:
        return 0
    if store is place and not shop_at(world.rules, place).unlimited:
        needed += bought
    return max(0, needed - stock_of(world, store, item))


def _buy(person: Person, deal: Deal, place: Place) -> None:
    world = person.world
    for item, count in deal.buys.items():
        if shop_at(world.rules, place).unlimited:
            count_outside(world, item, count)
        else:
            take_stock(world, place, item, count)
        bring_home(person, item, count)


def _use(person: Person, deal: Deal, place: Place) -> None:
    world = person.world
    for item, count in deal.uses.items():
        if deal.has_store:
            count_outside(world, item, -take_stock(world, deal.store_for(place), item, count))
            continue
        units = from_thousandths(consume(person, item, count))
        satisfies = tariff_of(world.rules).satisfies.get(item)
        if satisfies:
            for need, drop in satisfies:
                store_level(person, need, clamp(raw_level(person, need) - drop * units))
            plan_wake(person)


def _job_wage(person: Person, option: Option) -> int:
    action = option.what
    job = person.job if option.staff or action.is_named_by_a_job or action.job is not None else None
    if job is None or job.wage <= 0.0:
        return 0
    on_shift = option.staff and option.layer != "follow"
    at_work = job.place is None or option.at.root is job.place.root
    is_theirs = action.job == job.id or (action is job.what and at_work)
    return to_cents(job.wage) if on_shift or is_theirs else 0


def _make(person: Person, deal: Deal, option: Option, fraction: float) -> None:
    world = person.world
    share = fraction
    if not deal.yields.empty:
        share *= deal.yields.product(Ctx(world, person, option.at, option.what, option.target))
    for item, count in deal.makes.items():
        made = math.floor(min(float(count) * share, 1e15) + 0.5)
        count_outside(world, item, made)
        add_stock(world, deal.store_for(option.at), item, made)
