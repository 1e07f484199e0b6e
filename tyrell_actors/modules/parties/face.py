"""`world.parties`: roads, foes and quests, the game's orders, and questions about them."""

from collections.abc import Sequence
from typing import Any

from tyrell_actors.api import merges
from tyrell_actors.api.commands import Face, command, query
from tyrell_actors.core.person import Person
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.definitions.schema import Reference
from tyrell_actors.definitions.types import PersonId, PlaceId
from tyrell_actors.errors import DefinitionError, Refused
from tyrell_actors.modules.ceres.amounts import from_cents, from_thousandths
from tyrell_actors.modules.knowledge.definitions import KIND
from tyrell_actors.modules.parties import bands, battles, loads, quests, roads
from tyrell_actors.modules.parties.definitions import (
    FoeDef,
    FoeId,
    ItemDef,
    QuestDef,
    QuestId,
    RoadDef,
    Side,
)
from tyrell_actors.modules.parties.nerves import BLOODSHED
from tyrell_actors.modules.parties.rounds import strength_of
from tyrell_actors.modules.parties.settings import Move
from tyrell_actors.modules.parties.state import (
    NAME,
    Party,
    battles_in,
    health_of,
    party_of,
    peek,
    settings_of,
)
from tyrell_actors.modules.parties.views import BattleView, FighterView, Load, PartyView


def _unattached(world: RegionWorld, id: str) -> Person:
    person = world.active(id)
    if "leader" in peek(person):
        raise Refused(f"{id!r} is in a party already: they must leave it first.")
    return person


def _leading(world: RegionWorld, id: str) -> Person:
    person = world.active(id)
    if "party" not in peek(person):
        leader = peek(person).get("leader")
        raise Refused(f"{id!r} leads no party" + (f": {leader!r} leads theirs." if leader else "."))
    return person


def _ready_to_fight(world: RegionWorld, id: str) -> Person:
    leader = _leading(world, id)
    if not leader.present or not leader.at.id or "battle" in peek(leader):
        raise Refused(f"{id!r} must be at a place and in no battle.")
    return leader


def _check_size(world: RegionWorld, size: int) -> None:
    if size > (most := settings_of(world).most_members):
        raise Refused(f"a party has at most {most} members (most_members), got {size}.")


def form(
    world: RegionWorld, leader: PersonId, members: Sequence[PersonId] = (), name: str | None = None
) -> str:
    """Forms a party of people in one region, and returns its id. The members follow the leader."""
    people = [_unattached(world, id) for id in dict.fromkeys((leader, *members))]
    _check_size(world, len(people))
    return bands.form(people, name)["id"]


def join(world: RegionWorld, id: PersonId, leader: PersonId) -> None:
    """Adds someone to the party of a leader in their region."""
    person, head = _unattached(world, id), _leading(world, leader)
    _check_size(world, len(party_of(head)["members"]) + 1)
    bands.join(person, head)


def leave(world: RegionWorld, id: PersonId) -> None:
    """Takes someone out of their party, if they are in one. The next member may take the lead."""
    bands.leave(world.living(id))


def disband(world: RegionWorld, leader: PersonId) -> None:
    """Splits a party up, calling off its errand."""
    bands.disband(_leading(world, leader))


def travel(world: RegionWorld, leader: PersonId, to: PlaceId) -> None:
    """Sends a party to a place, road by road, camping as it must."""
    name = roads.place_name(world.rules.table("place"), to)
    bands.begin(
        _leading(world, leader), bands.new_errand(f"reach {name}", to, None, disbands=False)
    )


def take_quest(world: RegionWorld, leader: PersonId, quest: QuestId) -> None:
    """Sends a party on a quest. It stays together afterwards."""
    quests.take(_leading(world, leader), world.rules.table("quest")[quest], disbands=False)


def assault(world: RegionWorld, leader: PersonId, place: PlaceId) -> None:
    """Sends a party to take a place for its side."""
    head, root = _leading(world, leader), world.rules.atlas.place(place).root
    if party_of(head)["side"] in (None, roads.holder_of(world, root)):
        raise Refused(f"the party of {leader!r} needs a side, other than the holder of {place!r}.")
    label = f"take {roads.place_name(world.rules.table('place'), root.id)}"
    errand = bands.new_errand(label, root.id, None, disbands=False)
    errand["assault"] = True
    bands.begin(head, errand)


def fight(world: RegionWorld, leader: PersonId, foe: FoeId) -> None:
    """Has foes set upon a party where it stands."""
    battles.fight_foe(_ready_to_fight(world, leader), world.rules.table("foe")[foe], "ambush")


def attack(world: RegionWorld, leader: PersonId, other: PersonId) -> None:
    """Has a party attack the one that `other` leads, at the same place."""
    head, rival = _ready_to_fight(world, leader), _ready_to_fight(world, other)
    if head is rival or not head.is_with(rival):
        raise Refused(f"{other!r} must lead another party at the same place as {leader!r}.")
    battles.clash(head, rival)


def order(world: RegionWorld, id: PersonId, move: Move | None) -> None:
    """Sets a fighter's move for the rest of the battle, as far as their emotions allow."""
    battle = battles_in(world).get(peek(world.active(id)).get("battle", ""))
    if battle is None:
        raise Refused(f"{id!r} is in no battle.")
    next(fighter for fighter in battle["fighters"] if fighter["id"] == id)["order"] = move


def capture(world: RegionWorld, place: PlaceId, side: Side) -> None:
    """Gives the outermost place around `place` to a side, without a fight."""
    roads.hand_to(world, world.rules.atlas.place(place).root, side)


def view_of(party: Party) -> PartyView:
    errand = party["errand"]
    return PartyView(
        party["id"],
        party["name"],
        party["side"],
        tuple(party["members"]),
        party["at"],
        None if errand is None else errand["label"],
        None if errand is None else errand["to"],
        None if errand is None else errand["stage"],
        from_cents(party["purse"]),
        {item: from_thousandths(count) for item, count in sorted(party["cargo"].items())},
    )


def find(world: RegionWorld, member: PersonId | None = None) -> list[PartyView]:
    """Every party, by id; with `member`, the one that they are in, if any."""
    found = [party_of(person) for person in world.people.values() if "party" in peek(person)]
    return [view_of(party) for party in found if member is None or member in party["members"]]


def health(world: RegionWorld, id: PersonId) -> float:
    """From 0 to 1. Wounds are counted when a battle ends."""
    return health_of(world.people[id])


def load(world: RegionWorld, id: PersonId) -> Load:
    """What someone carries, and the weight that they can."""
    held = loads.belongings(world.people[id])
    items = from_thousandths(sum(held.values()))
    return Load(loads.weigh(world, held), loads.capacity(world.people[id]), items)


def battle(world: RegionWorld, id: PersonId) -> BattleView | None:
    """The battle that someone is in."""
    found = battles_in(world).get(peek(world.people[id]).get("battle", ""))
    if found is None:
        return None
    fighters = [
        FighterView(
            one["id"],
            one["team"],
            one["state"],
            float(one["health"]),
            strength_of(settings_of(world), one),
            float(one["tired"]),
            {emotion: float(level) for emotion, level in sorted(one["emotions"].items())},
        )
        for one in found["fighters"]
    ]
    teams = tuple(team["label"] for team in found["teams"])
    return BattleView(found["id"], found["place"], found["round"], teams, tuple(fighters))


def holder(world: RegionWorld, place: PlaceId) -> str | None:
    """The side that holds the outermost place around `place`."""
    return roads.holder_of(world, world.rules.atlas.place(place).root)


def encounter_rates(
    world: RegionWorld, a: PlaceId, b: PlaceId, side: Side | None = None
) -> dict[str, float]:
    """How often in an hour each hostile side would now set upon a party of `side` on a road."""
    atlas = world.rules.atlas
    return roads.encounter_rates(world, atlas.place(a), atlas.place(b), side)


class Parties(Face):
    """Groups that travel and fight together."""

    namespace = NAME

    form = command(form)
    join = command(join)
    leave = command(leave)
    disband = command(disband)
    travel = command(travel)
    take_quest = command(take_quest)
    assault = command(assault)
    fight = command(fight)
    attack = command(attack)
    order = command(order)
    capture = command(capture, by=["place"])

    find = query(find, merge=merges.by_id)
    health = query(health)
    load = query(load)
    battle = query(battle)
    holder = query(holder)
    encounter_rates = query(encounter_rates)

    def road(self, a: str, b: str, encounters: dict[str, float]) -> None:
        """Declares how many of each side are met in an hour on the link between two places."""
        catalog, label = self._engine.catalog, f"road {a!r} to {b!r}"
        references: list[Reference] = []
        fields = {"a": a, "b": b, "encounters": encounters}
        road, _ = catalog.read("road", label, RoadDef, fields, references)
        catalog.declare("road", repr(sorted((a, b))), road, references, label)
        self._expect_battles()

    def foe(self, id: str, **fields: Any) -> None:
        """Declares a kind of foe, with the fields of `FoeDef`."""
        self._define_sized("foe", FoeDef, {"id": id, **fields})
        self._expect_battles()

    def quest(self, id: str, **fields: Any) -> None:
        """Declares a quest, with the fields of `QuestDef`."""
        self._define_sized("quest", QuestDef, {"id": id, **fields})

    def item(self, id: str, weight: float) -> None:
        """Declares what one of an item weighs."""
        self._engine.catalog.define("item", ItemDef, {"id": id, "weight": weight})

    def _expect_battles(self) -> None:
        """Declares the news of a death in battle, and with it Knowledge's named feelings."""
        knowledge = getattr(self._engine.world, "knowledge", None)
        if knowledge is not None and BLOODSHED not in self._engine.rules.table(KIND):
            knowledge.kind(BLOODSHED, label="a death in battle", grief=0.3, fear=0.2)

    def _define_sized(self, kind: str, cls: type[Any], fields: dict[str, Any]) -> None:
        catalog, label = self._engine.catalog, f"{kind} {fields['id']!r}"
        sized, _ = catalog.read(kind, label, cls, fields, [])
        if sized.fewest > sized.most:
            raise DefinitionError(
                f"{label}: fewest must be at most {sized.most} (most), got {sized.fewest}."
            )
        catalog.define(kind, cls, fields)
