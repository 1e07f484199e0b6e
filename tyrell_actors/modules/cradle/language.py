# Compiled by mypyc.
"""Cradle's terms."""

from typing import Final

from tyrell_actors.core.context import Ctx
from tyrell_actors.core.person import Person
from tyrell_actors.definitions.types import Callback
from tyrell_actors.modules.cradle.ages import age_of, stage_of
from tyrell_actors.modules.cradle.kin import are_kin
from tyrell_actors.modules.fellowship.language import toward
from tyrell_actors.modules.fellowship.ties import partner_of


def _age(ctx: Ctx, _: str) -> object:
    return None if ctx.person is None else age_of(ctx.world, ctx.person.id)


def _stage(ctx: Ctx, wanted: str) -> object:
    if ctx.person is None:
        return None
    stage = stage_of(ctx.world, ctx.person.id)
    return stage == wanted if wanted else stage


def _married(ctx: Ctx, _: str) -> object:
    if ctx.person is None:
        return None
    return "fellowship" in ctx.world.rules.module_by_name and partner_of(ctx.person) is not None


def _is_kin(person: Person, other: str) -> object:
    return are_kin(person.world, person.id, other)


STEADY_TERMS: Final[dict[str, Callback]] = {"age": _age, "stage": _stage, "married": _married}
TERMS: Final[dict[str, Callback]] = {**STEADY_TERMS, "kin": toward(_is_kin)}
