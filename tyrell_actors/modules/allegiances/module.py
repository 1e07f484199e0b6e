"""The hooks of allegiances."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from tyrell_actors.core.actions import Action
from tyrell_actors.core.context import Ctx
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.core.rules import Rules
from tyrell_actors.errors import DefinitionError
from tyrell_actors.module import Module
from tyrell_actors.modules.allegiances import census, council, couriers, founding, missions, tidings
from tyrell_actors.modules.allegiances import words as wording
from tyrell_actors.modules.allegiances.definitions import KIND, NAME, PlaceFields
from tyrell_actors.modules.allegiances.face import Allegiances
from tyrell_actors.modules.allegiances.settings import AllegianceSettings
from tyrell_actors.modules.allegiances.state import orders_of, settings_of
from tyrell_actors.modules.allegiances.views import AllegianceDecided
from tyrell_actors.modules.parties.roads import Stance, fields_of, side_of
from tyrell_mailbox.envelope import ROOT_REGION

if TYPE_CHECKING:
    from tyrell_actors.world import World


def _allegiance(ctx: Ctx, id: str) -> object:
    side = None if ctx.person is None else side_of(ctx.person)
    return side == id if id else side


def _at_war(ctx: Ctx, other: str) -> object:
    orders = None if ctx.person is None else orders_of(ctx.world, side_of(ctx.person))
    return orders is not None and (other in orders["wars"] if other else bool(orders["wars"]))


class AllegiancesModule(Module):
    name = NAME
    settings = AllegianceSettings
    face = Allegiances
    fields = {"place": PlaceFields}
    tables = {"allegiances": "allegiance"}
    terms = {"allegiance": _allegiance, "at_war": _at_war}
    steady_terms = ("allegiance", "at_war")
    names = {"allegiance": "group", "at_war": "group"}
    watches = (KIND,)
    messages = {
        census.COUNT: census.count,
        census.COUNTED: census.counted,
        couriers.DISPATCH: couriers.dispatch,
        missions.MUSTER: missions.muster,
        missions.REPORT: tidings.report,
    }
    events = {"allegiance": AllegianceDecided}
    words = wording.WORDS
    newsworthiness = wording.NEWSWORTHINESS

    captured = staticmethod(tidings.captured)
    learnt = staticmethod(tidings.learnt)
    errand_reached = staticmethod(missions.errand_reached)
    errand_ended = staticmethod(missions.errand_ended)
    describe = staticmethod(wording.describe)
    inspect = staticmethod(wording.inspect)

    def wants(self, hook: str, rules: Rules, action: Action | None) -> bool:
        return bool(rules.table(KIND))

    def check(self, rules: Rules) -> None:
        for id, declared in rules.table(KIND).items():
            seat = rules.atlas.place(declared.seat).root
            if (holder := fields_of(seat).held_by) != id:
                raise DefinitionError(
                    f"{KIND} {id!r}: seat is {declared.seat!r}, but place {seat.id!r} has "
                    f"held_by={holder!r}. Give it held_by={id!r}."
                )
            if declared.splinter_id in rules.table(KIND):
                raise DefinitionError(
                    f"{KIND} {declared.splinter_id!r}: that id is kept for those who leave {id!r}."
                )

    def declared(self, kind: str, id: str) -> None:
        self.loaded()

    def loaded(self) -> None:
        if self.region.id == ROOT_REGION:
            founding.found_declared(self.region)

    def hour(self, time: float) -> None:
        if self.region.id == ROOT_REGION:
            council.on_the_hour(self.region)

    def timer(self, item: Any) -> None:
        tidings.open_letter(self.region, *item)

    def stance(self, world: RegionWorld, side: str | None, to: str | None) -> Stance | None:
        orders = orders_of(world, side)
        if orders is None:
            return "neutral" if side in world.rules.table(KIND) else None
        if to in orders["wars"]:
            return "hostile"
        regard = orders["regard"].get(to or "", 0.0)
        return "friendly" if regard >= settings_of(world).friendly_at else "neutral"

    def audit(self, world: World) -> Iterable[str]:
        face: Allegiances = getattr(world, NAME)
        standing = {one.id: one for one in face.all()}
        for id, one in standing.items():
            if id in one.wars or not standing.keys() >= {*one.wars, *one.agreements}:
                yield f"{id} has a war or an agreement with no other allegiance."
            if set(one.wars) & set(one.agreements):
                yield f"{id} has a trade agreement with an enemy."
