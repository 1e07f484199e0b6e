# Compiled by mypyc.
"""The core's terms. Each is `fn(ctx, argument)`, like a game's own."""

import math
from collections.abc import Callable
from typing import Final

from tyrell_actors.core.context import Ctx
from tyrell_actors.core.habits import habit_of
from tyrell_actors.core.hours import hour_of
from tyrell_actors.core.language import read_fact
from tyrell_actors.core.needs import level_of
from tyrell_actors.core.places import Place
from tyrell_regions.time import DAY_MS

Term = Callable[[Ctx, str], object]


def _is_or_value(value: str | None, wanted: str) -> object:
    return value == wanted if wanted else value


def need(ctx: Ctx, name: str) -> object:
    found = ctx.world.rules.need_by_id.get(name)
    if ctx.person is None or found is None or not found.declared:
        return None
    return level_of(ctx.person, found)


def variable(ctx: Ctx, name: str) -> object:
    return None if ctx.person is None else ctx.person.vars.get(name)


def money(ctx: Ctx, _: str) -> object:
    return None if ctx.person is None else ctx.person.vars.get("money", 0)


def trait(ctx: Ctx, name: str) -> object:
    return None if ctx.person is None else ctx.person.trait(name)


def value(ctx: Ctx, name: str) -> object:
    return None if ctx.person is None else ctx.person.values.get(name, 0.0)


def has(ctx: Ctx, item: str) -> object:
    if ctx.person is None:
        return None
    count = ctx.person.inventory.get(item, 0.0)
    for hook in ctx.world.rules.hooks.pantry:
        count += (hook(ctx.person) or {}).get(item, 0.0)
    return count


def is_tagged(ctx: Ctx, tag: str) -> object:
    return None if ctx.person is None else tag in ctx.person.tags


def person(ctx: Ctx, wanted: str) -> object:
    return None if ctx.person is None else _is_or_value(ctx.person.id, wanted)


def home(ctx: Ctx, wanted: str) -> object:
    return None if ctx.person is None else _is_or_value(ctx.person.home, wanted)


def job(ctx: Ctx, wanted: str) -> object:
    if ctx.person is None:
        return None
    return _is_or_value(None if ctx.person.job is None else ctx.person.job.id, wanted)


def doing(ctx: Ctx, wanted: str) -> object:
    if ctx.person is None:
        return None
    return _is_or_value(None if ctx.person.doing is None else ctx.person.doing.action, wanted)


def place(ctx: Ctx, wanted: str) -> object:
    return _is_or_value(ctx.place, wanted)


def topic(ctx: Ctx, wanted: str) -> object:
    return _is_or_value(ctx.topic, wanted)


def at(ctx: Ctx, spec: str) -> object:
    someone = ctx.person
    if someone is None:
        return None
    if spec.startswith("tag:"):
        return someone.present and someone.at.has_tag(spec[4:])
    around = _named_place(ctx, spec)
    return someone.present and around is not None and someone.at.is_within(around)


def in_region(ctx: Ctx, region: str) -> object:
    if ctx.person is None:
        return None
    return ctx.person.present and ctx.person.at.region == region


def with_person(ctx: Ctx, id: str) -> object:
    if ctx.person is None:
        return None
    other = ctx.world.people.get(id or ctx.target or "")
    return other is not None and ctx.person.is_with(other)


def habit(ctx: Ctx, name: str) -> object:
    if ctx.person is None:
        return None
    action = ctx.world.rules.action_by_id.get(name) if name else ctx.what
    return 1.0 if action is None else habit_of(ctx.person, action)


def target(ctx: Ctx, term: str) -> object:
    if not term or ctx.target is None:
        return ctx.target
    other = ctx.world.people.get(ctx.target)
    if other is not None:
        swapped = ctx.about(other, None if ctx.person is None else ctx.person.id)
        return ctx.world.rules.language.reading(term).value(swapped)
    card = ctx.world.card(ctx.target)
    name, _, wanted = term.partition(":")
    if name == "person":
        return _is_or_value(ctx.target, wanted)
    return _is_or_value(card.home, wanted) if name == "home" and card is not None else None


def hour(ctx: Ctx, _: str) -> object:
    return hour_of(ctx.world.now_ms)


def day(ctx: Ctx, _: str) -> object:
    return ctx.world.now_ms // DAY_MS


def weekday(ctx: Ctx, _: str) -> object:
    return ctx.world.now_ms // DAY_MS % ctx.world.rules.settings.week


def game(ctx: Ctx, key: str) -> object:
    return ctx.world.kept(key)


def is_open(ctx: Ctx, name: str) -> object:
    where = _named_place(ctx, name)
    return where is not None and ctx.world.is_open(where, ctx.world.now_ms)


def free(ctx: Ctx, argument: str) -> object:
    name, _, slot = argument.rpartition(".")
    where = _named_place(ctx, name)
    return math.inf if where is None else vacancies(ctx, where, slot)


def vacancies(ctx: Ctx, where: Place, slot: str) -> float:
    rule = where.rule_for(ctx.world.rules.atlas.slots.get(slot))
    if rule is None:
        return math.inf
    held = ctx.world.site(where).held(rule.slot) if can_see(ctx, where) else 0
    return float(max(0, rule.count - held))


def crowd(ctx: Ctx, name: str) -> object:
    where = _named_place(ctx, name)
    return ctx.world.site(where).crowd() if where is not None and can_see(ctx, where) else 0.0


def chance(ctx: Ctx, probability: str) -> object:
    return ctx.chance(float(probability))


def can_see(ctx: Ctx, where: Place) -> bool:
    """Whether the place's state is here. If not, a condition on going there is put off."""
    if where.region == ctx.world.id:
        return True
    if ctx.decision >= 0 and ctx.at is not None and ctx.at.root is where.root:
        ctx.unknown = True
    return False


def _named_place(ctx: Ctx, name: str) -> Place | None:
    someone = ctx.person
    if not name and ctx.at is not None:
        return ctx.at
    if someone is not None and name in ("", "here"):
        return someone.at if someone.present else None
    if someone is not None and name in ("home", "work"):
        return someone.own_place(name)
    return ctx.world.rules.atlas.declared(name)


STEADY_TERMS: Final[dict[str, Term]] = {
    "need": need,
    "var": variable,
    "money": money,
    "trait": trait,
    "value": value,
    "has": has,
    "is": is_tagged,
    "person": person,
    "home": home,
    "job": job,
    "doing": doing,
    "in": in_region,
    "hour": hour,
    "day": day,
    "weekday": weekday,
    "game": game,
}
"""Terms that do not depend on the option being weighed."""

FIXED_TERMS: Final = ("trait", "is", "job")
"""Those of them that change only with a person's definition or traits."""

OTHER_TERMS: Final[dict[str, Term]] = {
    "place": place,
    "topic": topic,
    "at": at,
    "with": with_person,
    "habit": habit,
    "target": target,
    "fact": read_fact,
    "open": is_open,
    "free": free,
    "crowd": crowd,
    "chance": chance,
}
