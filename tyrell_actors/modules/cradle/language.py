# Compiled by mypyc.
"""Cradle's terms."""

from typing import Final, final

from tyrell_actors.core.context import Ctx
from tyrell_actors.core.person import Person
from tyrell_actors.core.prepared import FixedTerm
from tyrell_actors.core.rules import Rules
from tyrell_actors.definitions.types import Callback
from tyrell_actors.modules.cradle.ages import age_of, stage_of
from tyrell_actors.modules.cradle.kin import are_kin
from tyrell_actors.modules.fellowship.language import Toward
from tyrell_actors.modules.fellowship.ties import partner_of


def _age(ctx: Ctx, _: str) -> object:
    return None if ctx.person is None else age_of(ctx.world, ctx.person.id)


def _stage(ctx: Ctx, wanted: str) -> object:
    if ctx.person is None:
        return None
    stage = stage_of(ctx.world, ctx.person.id)
    return stage == wanted if wanted else stage


@final
class IsMarried(FixedTerm):
    def __init__(self, rules: Rules, argument: str) -> None:
        super().__init__(rules, argument)
        self._has_ties = "fellowship" in rules.module_by_name

    def of(self, person: Person) -> object:
        return self._has_ties and partner_of(person) is not None


@final
class IsKin(Toward):
    def between(self, person: Person, other: str) -> object:
        return are_kin(person.world, person.id, other)


STEADY_TERMS: Final[dict[str, Callback]] = {"age": _age, "stage": _stage, "married": IsMarried}
TERMS: Final[dict[str, Callback]] = {**STEADY_TERMS, "kin": IsKin}
