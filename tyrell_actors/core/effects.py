# Compiled by mypyc.
"""The core's effects. Each is `fn(ctx, argument, operator, value)`, like a game's own."""

from collections.abc import Callable
from typing import Final

from tyrell_actors.core.clock import plan_wake
from tyrell_actors.core.context import Ctx
from tyrell_actors.core.language import as_number
from tyrell_actors.core.needs import raw_level, store_level
from tyrell_regions.board import operate

FACTS: Final = "facts"
KEPT: Final = "kept"

Change = Callable[[Ctx, str, str, object], None]


def variable(ctx: Ctx, name: str, operator: str, value: object) -> None:
    if ctx.person is not None:
        variables = ctx.person.vars
        variables[name] = operate(variables.get(name), operator, value) if operator else True


def money(ctx: Ctx, _: str, operator: str, value: object) -> None:
    if operator:
        variable(ctx, "money", operator, value)


def need(ctx: Ctx, name: str, operator: str, value: object) -> None:
    person, found = ctx.person, ctx.world.rules.need_by_id.get(name)
    if person is not None and found is not None and found.declared and operator:
        level = as_number(operate(raw_level(person, found), operator, value))
        store_level(person, found, level or 0.0)
        plan_wake(person)


def goods(argument: str) -> tuple[str, float]:
    """The item and the count in `item` or `item*n`."""
    item, star, count = argument.rpartition("*")
    return (item.strip(), float(count)) if star else (argument, 1.0)


def give(ctx: Ctx, argument: str, _operator: str, _value: object) -> None:
    item, count = goods(argument)
    if ctx.person is not None and count > 0.0:
        ctx.person.inventory[item] = ctx.person.inventory.get(item, 0.0) + count


def take(ctx: Ctx, argument: str, _operator: str, _value: object) -> None:
    if ctx.person is None:
        return
    item, count = goods(argument)
    count = _draw_down(ctx.person.inventory, item, count)
    for hook in ctx.world.rules.hooks.pantry:
        count = _draw_down(hook.pantry(ctx.person) or {}, item, count)


def _draw_down(store: dict[str, float], item: str, count: float) -> float:
    """Takes what there is, and returns what is still wanted."""
    held = store.pop(item, 0.0)
    if held > count:
        store[item] = held - count
    return max(0.0, count - held)


def fact(ctx: Ctx, key: str, operator: str, value: object) -> None:
    ctx.world.write(FACTS, key, operator or "=", value if operator else True)


def game(ctx: Ctx, key: str, operator: str, value: object) -> None:
    ctx.world.write(KEPT, key, operator or "=", value if operator else True)


def log(ctx: Ctx, kind: str, _operator: str, _value: object) -> None:
    ctx.world.log(kind, None if ctx.person is None else ctx.person.id)


def nothing(_ctx: Ctx, _argument: str, _operator: str, _value: object) -> None:
    """Stands in for the effects of a module that is off."""


EFFECTS: Final[dict[str, Change]] = {
    "var": variable,
    "money": money,
    "need": need,
    "give": give,
    "take": take,
    "fact": fact,
    "game": game,
    "log": log,
}
