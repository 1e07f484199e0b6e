# Compiled by mypyc.
"""Wormtongue's terms."""

from typing import final

from tyrell_actors.core.context import Ctx
from tyrell_actors.core.person import Person
from tyrell_actors.core.prepared import Term
from tyrell_actors.definitions.types import Callback
from tyrell_actors.modules.fellowship.language import Toward, own_subject
from tyrell_actors.modules.reverie.beliefs import belief_of
from tyrell_actors.modules.wormtongue.favors import OWED, OWES, favors
from tyrell_actors.modules.wormtongue.heat import heat_of
from tyrell_actors.modules.wormtongue.rumours import deed_key, grapevine_of


@final
class Heat(Term):
    def value(self, ctx: Ctx) -> object:
        return heat_of(ctx.world, self.argument or own_subject(ctx))


def _saw(ctx: Ctx, argument: str) -> bool | None:
    if ctx.person is None:
        return None
    if not grapevine_of(ctx.world).has_beliefs:
        return False
    # The actor's id and the kind may both hold dots.
    keys = [deed_key(argument[:i], argument[i + 1 :]) for i, c in enumerate(argument) if c == "."]
    beliefs = [belief_of(ctx.person, key) for key in keys]
    return any(belief is not None and belief.value is not False for belief in beliefs)


@final
class Owes(Toward):
    def between(self, person: Person, other: str) -> object:
        return favors(person.world, person.id, OWES).get(other, 0)


@final
class IsOwed(Toward):
    def between(self, person: Person, other: str) -> object:
        return favors(person.world, person.id, OWED).get(other, 0)


TERMS: dict[str, Callback] = {
    "heat": Heat,
    "owes": Owes,
    "owed": IsOwed,
    "saw": _saw,
}
