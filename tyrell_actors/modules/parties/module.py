"""The hooks of parties, and those that it offers to other modules."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Protocol

from tyrell_actors.core.actions import Action
from tyrell_actors.core.person import ACTING, Doing, Person
from tyrell_actors.core.places import Place
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.core.rules import Rules
from tyrell_actors.errors import DefinitionError
from tyrell_actors.module import Module, personal
from tyrell_actors.modules.mentat.state import Plan
from tyrell_actors.modules.parties import bands, battles, errands, loads, quests, roads, views
from tyrell_actors.modules.parties import words as wording
from tyrell_actors.modules.parties.definitions import PlaceFields
from tyrell_actors.modules.parties.face import Parties
from tyrell_actors.modules.parties.settings import PartySettings
from tyrell_actors.modules.parties.state import NAME, Errand, Party, health_of, peek

if TYPE_CHECKING:
    from tyrell_actors.world import World


class PartyHooks(Protocol):
    """Methods that any module may add."""

    def stance(self, world: RegionWorld, side: str | None, to: str | None) -> roads.Stance | None:
        """How one side treats another, or None to leave it to the next module."""

    def captured(self, world: RegionWorld, place: Place, former: str | None, side: str) -> None:
        """One of this region's places has changed hands."""

    def errand_reached(self, leader: Person, party: Party, errand: Errand) -> None:
        """A party is at its destination. The hook may change the errand."""

    def errand_ended(self, leader: Person, party: Party, errand: Errand, is_home: bool) -> None:
        """An errand is over, at its end or because it was called off or the party was lost."""


class PartiesModule(Module):
    name = NAME
    settings = PartySettings
    face = Parties
    fields = {"place": PlaceFields}
    tables = {"roads": "road", "foes": "foe", "quests": "quest", "items": "item"}
    terms = {
        "in_party": personal(lambda person, _: "leader" in peek(person)),
        "health": personal(lambda person, _: health_of(person)),
    }
    steady_terms = ("in_party", "health")
    messages = {
        bands.FALL_IN: bands.fall_in,
        bands.STRIKE_OFF: bands.strike_off,
        loads.HAND_ON: loads.hand_on,
    }
    events = {
        "party-formed": views.PartyChanged,
        "party-split": views.PartyChanged,
        "errand-ended": views.ErrandEnded,
        "captured": views.Captured,
        "battle-began": views.BattleBegan,
        "battle-move": views.BattleMove,
        "called-for-help": views.CalledForHelp,
        "suggested": views.Suggested,
        "battle-ended": views.BattleEnded,
    }
    words = wording.WORDS
    newsworthiness = wording.NEWSWORTHINESS

    next_step = staticmethod(errands.next_step)
    arrived = staticmethod(errands.arrived)
    left = staticmethod(battles.withdraw)
    describe = staticmethod(wording.describe)
    inspect = staticmethod(wording.inspect)

    def wants(self, hook: str, rules: Rules, action: Action | None) -> bool:
        known = rules.table("quest").values()
        if hook == "hour":
            return any(quest.every_days is not None for quest in known)
        if hook == "ended":
            return action is not None and any(quest.do == action.id for quest in known)
        return rules.is_awake(NAME) or bool(known) or bool(rules.table("allegiance"))

    def check(self, rules: Rules) -> None:
        for road in rules.table("road").values():
            a, b = rules.atlas.place(road.a).root, rules.atlas.place(road.b).root
            rules.atlas.roads()
            if not any(e.place is to for at, to in ((a, b), (b, a)) for e in at.exits):
                raise DefinitionError(
                    f"road {road.a!r} to {road.b!r}: no link joins them. Declare one with `link`."
                )

    def hour(self, time: float) -> None:
        quests.recruit(self.region)

    def timer(self, item: Any) -> None:
        kind, id = item
        if kind == "round":
            battles.play_round(self.region, id)
        else:
            battles.meet(self.region.people[id])

    def ended(self, person: Person, doing: Doing, fraction: float, interrupted: bool) -> None:
        if doing.mode == ACTING and not interrupted:
            errands.work_done(person, doing.option.what.id, ok=True)

    def plan_ended(self, person: Person, plan: Plan, why: str | None) -> None:
        errands.work_done(person, plan.task, ok=why is None)

    def went_away(self, person: Person) -> None:
        battles.withdraw(person)
        bands.leave(person)

    def removed(self, person: Person, why: str) -> None:
        self.went_away(person)

    def audit(self, world: World) -> Iterable[str]:
        face: Parties = getattr(world, NAME)
        parties = face.find()
        for party in parties:
            if party.money < 0 or any(count < 0 for count in party.cargo.values()):
                yield f"{party.id} has given away more than it carried."
        for id, count in sorted(Counter(party.id for party in parties).items()):
            if count > 1:
                yield f"{id} has {count} leaders."
