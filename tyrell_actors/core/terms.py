# Compiled by mypyc.
"""The core's terms: `fn(ctx, argument)` like a game's own, or for the commonest a `Term`."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Final, final

from tyrell_actors.core.context import Ctx
from tyrell_actors.core.habits import habit_of
from tyrell_actors.core.hours import hour_of
from tyrell_actors.core.language import Fact
from tyrell_actors.core.needs import level_of
from tyrell_actors.core.person import NOT_WEIGHING, Person
from tyrell_actors.core.places import Place
from tyrell_actors.core.prepared import FixedTerm, PersonalTerm, Term
from tyrell_actors.core.tastes import Trait
from tyrell_regions.time import DAY_MS

if TYPE_CHECKING:
    from tyrell_actors.core.rules import Rules


def _is_or_value(value: str | None, wanted: str) -> object:
    return value == wanted if wanted else value


@final
class NeedLevel(PersonalTerm):
    def __init__(self, rules: Rules, argument: str) -> None:
        super().__init__(rules, argument)
        self._need = rules.need_by_id.get(argument)

    def of(self, person: Person) -> object:
        need = self._need
        return level_of(person, need) if need is not None and need.declared else None


@final
class Variable(PersonalTerm):
    def of(self, person: Person) -> object:
        return person.vars.get(self.argument)


def money(ctx: Ctx, _: str) -> object:
    return None if ctx.person is None else ctx.person.vars.get("money", 0)


@final
class TraitLevel(FixedTerm):
    def __init__(self, rules: Rules, argument: str) -> None:
        super().__init__(rules, argument)
        self._trait = Trait(rules, argument)

    def of(self, person: Person) -> object:
        # At other times a callback may be halfway through changing `traits`.
        is_settled = person.weighing != NOT_WEIGHING
        return self._trait.of(person) if is_settled else person.trait(self.argument)


def value(ctx: Ctx, name: str) -> object:
    return None if ctx.person is None else ctx.person.values.get(name, 0.0)


def has(ctx: Ctx, item: str) -> object:
    if ctx.person is None:
        return None
    count = ctx.person.inventory.get(item, 0.0)
    for hook in ctx.world.rules.hooks.pantry:
        count += (hook.pantry(ctx.person) or {}).get(item, 0.0)
    return count


@final
class IsTagged(FixedTerm):
    def of(self, person: Person) -> object:
        return self.argument in person.tags


def person(ctx: Ctx, wanted: str) -> object:
    return None if ctx.person is None else _is_or_value(ctx.person.id, wanted)


def home(ctx: Ctx, wanted: str) -> object:
    return None if ctx.person is None else _is_or_value(ctx.person.home, wanted)


@final
class HasJob(FixedTerm):
    def of(self, person: Person) -> object:
        return _is_or_value(None if person.job is None else person.job.id, self.argument)


@final
class IsDoing(PersonalTerm):
    def __init__(self, rules: Rules, argument: str) -> None:
        super().__init__(rules, argument)
        self._action = rules.action_by_id.get(argument)

    def of(self, person: Person) -> object:
        doing = person.doing
        if self._action is not None:
            return doing is not None and doing.option.what is self._action
        return _is_or_value(None if doing is None else doing.action, self.argument)


def place(ctx: Ctx, wanted: str) -> object:
    return _is_or_value(ctx.place, wanted)


def topic(ctx: Ctx, wanted: str) -> object:
    return _is_or_value(ctx.topic, wanted)


@final
class IsAt(Term):
    def __init__(self, rules: Rules, argument: str) -> None:
        super().__init__(rules, argument)
        self._tag = argument[4:] if argument.startswith("tag:") else None

    def value(self, ctx: Ctx) -> object:
        someone = ctx.person
        if someone is None:
            return None
        if self._tag is not None:
            return someone.present and someone.at.has_tag(self._tag)
        around = _named_place(ctx, self.argument)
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


@final
class Target(Term):
    """The target's id, or with an argument that term from the target's side."""

    def __init__(self, rules: Rules, argument: str) -> None:
        super().__init__(rules, argument)
        self._term: Term | None = None
        self._personal: PersonalTerm | None = None

    def value(self, ctx: Ctx) -> object:
        if not self.argument or ctx.target is None:
            return ctx.target
        other = ctx.target_here()
        if other is None:
            return self._from_afar(ctx, ctx.target)
        term, rules = self._term, ctx.world.rules
        if term is None:
            term = self._term = rules.language.reading(self.argument).prepare(rules)
            self._personal = term if isinstance(term, PersonalTerm) else None
        if self._personal is None:
            return term.value(ctx.about(other, None if ctx.person is None else ctx.person.id))
        ctx.draws += 1  # As `about` does.
        return self._personal.of(other)

    def _from_afar(self, ctx: Ctx, target: str) -> object:
        card = ctx.world.card(target)
        name, _, wanted = self.argument.partition(":")
        if name == "person":
            return _is_or_value(target, wanted)
        return _is_or_value(card.home, wanted) if name == "home" and card is not None else None


@final
class Hour(Term):
    def value(self, ctx: Ctx) -> object:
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


STEADY_TERMS: Final[dict[str, Callable[..., Any]]] = {
    "need": NeedLevel,
    "var": Variable,
    "money": money,
    "trait": TraitLevel,
    "value": value,
    "has": has,
    "is": IsTagged,
    "person": person,
    "home": home,
    "job": HasJob,
    "doing": IsDoing,
    "in": in_region,
    "hour": Hour,
    "day": day,
    "weekday": weekday,
    "game": game,
}
"""Terms that do not depend on the option being weighed."""

OTHER_TERMS: Final[dict[str, Callable[..., Any]]] = {
    "place": place,
    "topic": topic,
    "at": IsAt,
    "with": with_person,
    "habit": habit,
    "target": Target,
    "fact": Fact,
    "open": is_open,
    "free": free,
    "crowd": crowd,
    "chance": chance,
}
