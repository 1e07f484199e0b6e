# Compiled by mypyc.
"""Ceres's terms and effects. It replaces the core's effects on money and goods, to count them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final, final

from tyrell_actors.core import effects
from tyrell_actors.core.context import Ctx
from tyrell_actors.core.language import as_number
from tyrell_actors.core.person import GONE, Person
from tyrell_actors.core.prepared import PersonalTerm
from tyrell_actors.core.rules import Rules
from tyrell_actors.core.terms import can_see
from tyrell_actors.modules.ceres.accounts import add_to_funds, spendable, transfer, wallet
from tyrell_actors.modules.ceres.amounts import (
    as_money,
    from_cents,
    from_thousandths,
    to_cents,
    to_thousandths,
)
from tyrell_actors.modules.ceres.deals import price_of, tariff_of
from tyrell_actors.modules.ceres.shops import stock_of
from tyrell_actors.modules.ceres.state import MONEY, OUTSIDE, count_outside
from tyrell_actors.modules.ceres.stores import (
    consume,
    count_held,
    count_in,
    grant,
    known_pantry,
    take_from,
)
from tyrell_regions.board import operate


@final
class Purse(PersonalTerm):
    def of(self, person: Person) -> object:
        return as_money(spendable(person))


@final
class CanAfford(PersonalTerm):
    def __init__(self, rules: Rules, argument: str) -> None:
        super().__init__(rules, argument)
        self._cents = to_cents(float(argument))

    def of(self, person: Person) -> object:
        return spendable(person) >= self._cents


def price(ctx: Ctx, good: str) -> object:
    rules = ctx.world.rules
    if good:
        definition = rules.table("good").get(good)
        return 0.0 if definition is None else definition.price
    return 0.0 if ctx.what is None else from_cents(price_of(rules, ctx.what))


def stock(ctx: Ctx, argument: str) -> object:
    name, _, item = argument.rpartition(".")
    place = ctx.world.rules.atlas.declared(name) if name else None
    if place is None and name in ("home", "work") and ctx.person is not None:
        place = ctx.person.own_place(name)
    elif place is None:
        place, item = ctx.at, item if name == "here" else argument
    if place is None:
        return 0.0
    can_see(ctx, place)
    return from_thousandths(stock_of(ctx.world, place, item))


def count_of_kind(person: Person, kind: str) -> float:
    pantry, total = known_pantry(person), 0
    for item in tariff_of(person.world.rules).kinds.get(kind, ()):
        total += count_in(person.inventory, item) + count_in(pantry, item)
    return from_thousandths(total)


def goods(ctx: Ctx, kind: str) -> object:
    return None if ctx.person is None else count_of_kind(ctx.person, kind)


@final
class Has(PersonalTerm):
    def of(self, person: Person) -> object:
        return from_thousandths(count_held(person, self.argument))


def pay(ctx: Ctx, to: str, _operator: str, value: object) -> None:
    if ctx.person is not None:
        payee = ctx.target if to == "target" else to
        transfer(ctx.world, ctx.person.id, payee or OUTSIDE, to_cents(value), ctx.action or "paid")


def change_money(ctx: Ctx, _: str, operator: str, value: object) -> None:
    person = _owner(ctx)
    if person is not None and operator:
        before = spendable(person)
        gain = to_cents(operate(as_money(before), operator, value)) - before
        count_outside(ctx.world, MONEY, gain)
        add_to_funds(person, gain)


def change_variable(ctx: Ctx, name: str, operator: str, value: object) -> None:
    if name != "money":
        effects.variable(ctx, name, operator, value)
        return
    person = _owner(ctx)
    if person is not None:
        before = wallet(person)
        effects.variable(ctx, name, operator, value)
        count_outside(ctx.world, MONEY, wallet(person) - before)
        if as_number(person.vars["money"]) is not None:
            person.vars["money"] = as_money(wallet(person))


def give(ctx: Ctx, argument: str, _operator: str, _value: object) -> None:
    if ctx.person is not None:
        item, count = effects.goods(argument)
        grant(ctx.person, item, to_thousandths(count))


def take(ctx: Ctx, argument: str, _operator: str, _value: object) -> None:
    if ctx.person is None:
        return
    item, count = effects.goods(argument)
    wanted = to_thousandths(count) - consume(ctx.person, item, to_thousandths(count))
    for hook in ctx.world.rules.hooks.pantry:
        store = hook.pantry(ctx.person)
        # Other modules' pantries are outside the books.
        if store and store is not known_pantry(ctx.person):
            wanted -= take_from(store, item, wanted)


def _owner(ctx: Ctx) -> Person | None:
    """A tombstone can own nothing: it may be forgotten."""
    return None if ctx.person is None or ctx.person.status == GONE else ctx.person


TERMS: Final[dict[str, Callable[..., Any]]] = {
    "purse": Purse,
    "money": Purse,
    "afford": CanAfford,
    "price": price,
    "stock": stock,
    "goods": goods,
    "has": Has,
}
STEADY_TERMS: Final = ("purse", "money", "afford", "goods", "has")
EFFECTS: Final[dict[str, Callable[..., Any]]] = {
    "pay": pay,
    "money": change_money,
    "var": change_variable,
    "give": give,
    "take": take,
}
