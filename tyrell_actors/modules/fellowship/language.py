# Compiled by mypyc.
"""Fellowship's terms and effects."""

from typing import Final, final

from mypy_extensions import i64

from tyrell_actors.core.actions import HAIR
from tyrell_actors.core.context import Ctx
from tyrell_actors.core.language import as_number
from tyrell_actors.core.marks import NO_SLOT, mark_of
from tyrell_actors.core.person import Person
from tyrell_actors.core.prepared import Term
from tyrell_actors.definitions.types import Callback
from tyrell_actors.modules.fellowship.groups import belongs
from tyrell_actors.modules.fellowship.standing import send_change, standing_of
from tyrell_actors.modules.fellowship.state import circle_of
from tyrell_actors.modules.fellowship.ties import (
    adjust_attraction,
    attraction_by_mark,
    attraction_of,
    compat_of,
    open_tie,
    partner_of,
    regard_by_mark,
)
from tyrell_regions.board import operate

FRIEND: Final = 0.5
FOE: Final = -0.4

_UNCHANGED: Final = ("+=", 0.0)


class Toward(Term):
    """A term about how the person stands toward its argument, or else toward the target."""

    def value(self, ctx: Ctx) -> object:
        other = self.argument or ctx.target
        return None if ctx.person is None or other is None else self.between(ctx.person, other)

    def between(self, person: Person, other: str) -> object:
        raise NotImplementedError


@final
class Compat(Toward):
    def between(self, person: Person, other: str) -> object:
        return compat_of(person, other)


class OfTie(Toward):
    """For what a tie holds. Choosing a target asks it about everyone present, by their marks."""

    def value(self, ctx: Ctx) -> object:
        other = None if self.argument else ctx.target_here()
        if ctx.person is None or other is None:
            return super().value(ctx)
        return self.of(ctx.person, other.mark)

    def between(self, person: Person, other: str) -> object:
        return self.of(person, mark_of(other))

    def of(self, person: Person, mark: i64) -> object:
        raise NotImplementedError


@final
class Regard(OfTie):
    def of(self, person: Person, mark: i64) -> object:
        return regard_by_mark(person, mark)


@final
class Attraction(OfTie):
    def of(self, person: Person, mark: i64) -> object:
        return attraction_by_mark(person, mark)


@final
class IsFriend(OfTie):
    def of(self, person: Person, mark: i64) -> object:
        return regard_by_mark(person, mark) >= FRIEND - HAIR


@final
class IsFoe(OfTie):
    def of(self, person: Person, mark: i64) -> object:
        return regard_by_mark(person, mark) <= FOE + HAIR


def own_subject(ctx: Ctx) -> str:
    """Whom a term or an effect is about when it names nobody."""
    return "player" if ctx.person is None else ctx.person.id


def _partner(ctx: Ctx, wanted: str) -> object:
    if ctx.person is None:
        return None
    return partner_of(ctx.person) == wanted if wanted else partner_of(ctx.person)


def _member(ctx: Ctx, group: str) -> object:
    return None if ctx.person is None else belongs(ctx.person, group)


def _group_and_subject(ctx: Ctx, argument: str) -> tuple[str, str]:
    """Either id may hold a dot, so the group is the longest start that is declared."""
    group, groups = argument, ctx.world.rules.table("group")
    while group and group not in groups:
        group = group.rpartition(".")[0]
    return group, argument[len(group) + 1 :] or own_subject(ctx)


def _fame(ctx: Ctx, argument: str) -> float:
    return standing_of(ctx.world, *_group_and_subject(ctx, argument))[0]


def _infamy(ctx: Ctx, argument: str) -> float:
    return standing_of(ctx.world, *_group_and_subject(ctx, argument))[1]


def _change_regard(ctx: Ctx, subject: str, operator: str, value: object) -> None:
    other = subject or ctx.target
    if ctx.person is None or other is None or not operator:
        return
    slot = open_tie(ctx.person, other)
    if slot != NO_SLOT:
        circle = circle_of(ctx.person)
        circle.set_base(slot, as_number(operate(circle.base(slot), operator, value)) or 0.0)


def _change_attraction(ctx: Ctx, subject: str, operator: str, value: object) -> None:
    other = subject or ctx.target
    if ctx.person is not None and other is not None and operator:
        before = attraction_of(ctx.person, other)
        after = as_number(operate(before, operator, value)) or 0.0
        adjust_attraction(ctx.person, other, after - before)


def _change_fame(ctx: Ctx, argument: str, operator: str, value: object) -> None:
    group, subject = _group_and_subject(ctx, argument)
    if group and operator:
        send_change(ctx.world, group, subject, (operator, value), _UNCHANGED)


def _change_infamy(ctx: Ctx, argument: str, operator: str, value: object) -> None:
    group, subject = _group_and_subject(ctx, argument)
    if group and operator:
        send_change(ctx.world, group, subject, _UNCHANGED, (operator, value))


TERMS: dict[str, Callback] = {
    "regard": Regard,
    "attraction": Attraction,
    "compat": Compat,
    "friend": IsFriend,
    "foe": IsFoe,
    "member": _member,
    "partner": _partner,
    "fame": _fame,
    "infamy": _infamy,
}
EFFECTS: dict[str, Callback] = {
    "regard": _change_regard,
    "attraction": _change_attraction,
    "fame": _change_fame,
    "infamy": _change_infamy,
}
