"""How battles begin and end. `rounds` has what happens between."""

from typing import Literal

from tyrell_actors.core import presence
from tyrell_actors.core.doing import interrupt
from tyrell_actors.core.maths import rounded
from tyrell_actors.core.person import ACTING, Person
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.modules.ceres import accounts, stores
from tyrell_actors.modules.ceres.amounts import to_cents, to_thousandths
from tyrell_actors.modules.ceres.state import OUTSIDE
from tyrell_actors.modules.cradle.departures import depart
from tyrell_actors.modules.parties import loads, nerves, roads
from tyrell_actors.modules.parties.definitions import NATURE, FoeDef
from tyrell_actors.modules.parties.quests import share_money
from tyrell_actors.modules.parties.rounds import Round, is_standing, standing
from tyrell_actors.modules.parties.state import (
    NAME,
    Battle,
    Fighter,
    Team,
    at_hand,
    battles_in,
    forget,
    is_on,
    member_of,
    next_id,
    party_of,
    peek,
    set_health,
    settings_of,
)

GUARD = "guard"
"""The tag of an action whose doers defend the place."""
Cause = Literal["ambush", "errand", "clash"]
Muster = tuple[Team, list[Fighter]]

_LEAST_HEALTH = 0.1
_PROMINENCE = {"fighting": 0, "berserk": 0, "fled": 1, "down": 2}
"""Whom a story names for a battle."""


def _free(people: list[Person]) -> list[Fighter]:
    return [nerves.fighter_for(person) for person in people if "battle" not in peek(person)]


def _party(leader: Person) -> Muster:
    party = party_of(leader)
    label = party["name"] or f"{leader.name}'s party"
    return Team(label=label, side=party["side"], party=party["id"], foe=None), _free(
        at_hand(leader)
    )


def _foes(foe: FoeDef, count: int) -> Muster:
    team = Team(label=foe.label or foe.id, side=foe.side, party=None, foe=foe.id)
    return team, [nerves.foe_fighter(foe) for _ in range(count)]


def _foe_of(world: RegionWorld, side: str) -> FoeDef:
    """One of the side's kinds of foe, or else ordinary fighters."""
    foes: dict[str, FoeDef] = world.rules.table("foe")
    kinds = [foes[id] for id in sorted(foes) if foes[id].side == side]
    if kinds:
        return world.world_stream(NAME).choice(kinds)
    name = roads.side_name(world.rules.table("group"), side)
    label = "wild beasts" if side == NATURE else f"a patrol of {name}"
    return FoeDef(id="", label=label, side=side)


def fight_foe(leader: Person, foe: FoeDef, cause: Cause) -> None:
    world = leader.world
    foes = _foes(foe, foe.fewest + world.world_stream(NAME).below(foe.most - foe.fewest + 1))
    _begin(
        leader, cause, *((foes, _party(leader)) if cause == "ambush" else (_party(leader), foes))
    )


def clash(leader: Person, other: Person) -> None:
    _begin(leader, "clash", _party(leader), _party(other))


def assault(leader: Person) -> None:
    """Attacks a place's garrison, and those of its holder who stand guard there."""
    world, place = leader.world, leader.at.root
    holder, settings = roads.holder_of(world, place), settings_of(world)
    count = int(rounded(settings.garrison * roads.guard_of(world, place)))
    team, garrison = _foes(_foe_of(world, holder or NATURE), count)
    team["label"] = f"the guard of {roads.place_name(world.rules.table('place'), place.id)}"
    watch = [
        person
        for person in sorted(world.site(place).occupants, key=lambda person: person.id)
        if person.doing is not None
        and person.doing.mode == ACTING
        and GUARD in person.doing.option.what.tags
        and roads.side_of(person) == holder
    ]
    _begin(leader, "errand", _party(leader), (team, garrison + _free(watch)[: settings.garrison]))


def _is_held(leader: Person) -> bool:
    errand = party_of(leader)["errand"]
    return (
        errand is not None and errand["failure"] is not None and errand["until"] > leader.world.now
    )


def rival_of(leader: Person) -> Person | None:
    """The leader of a hostile party that is at the same place and not fighting."""
    world, side = leader.world, party_of(leader)["side"]
    rivals = [
        other
        for other in world.site(leader.at.root).occupants
        if NAME in other.parts
        and "party" in peek(other)
        and "battle" not in peek(other)
        and not _is_held(other)
        and roads.stance(world, side, party_of(other)["side"]) == "hostile"
    ]
    return min(rivals, key=lambda other: other.id, default=None)


def meet(leader: Person) -> None:
    """Begins the fight that a party has walked into."""
    party = peek(leader).get("party")
    if party is None or not leader.present:
        return
    ambush, party["ambush"] = party["ambush"], None
    if "battle" in peek(leader):
        return
    if ambush is not None:
        fight_foe(leader, _foe_of(leader.world, ambush), "ambush")
    elif (rival := rival_of(leader)) is not None:
        clash(leader, rival)


def _begin(leader: Person, cause: Cause, attackers: Muster, attacked: Muster) -> None:
    world = leader.world
    for fighter in attacked[1]:
        fighter["team"] = 1
    battle = Battle(
        id=next_id(world, "battle"),
        place=leader.at.root.id,
        cause=cause,
        round=0,
        teams=[attackers[0], attacked[0]],
        fighters=attackers[1] + attacked[1],
    )
    world.parts[NAME].setdefault("battles", {})[battle["id"]] = battle
    people = [person for person, _ in _people(world, battle)]
    for person in people:
        member_of(person)["battle"] = battle["id"]
    for person in people:
        if person.doing is not None:
            interrupt(person)
    labels = [team["label"] for team in battle["teams"]]
    ids = [person.id for person in people]
    world.emit("battle-began", battle=battle["id"], place=battle["place"], teams=labels, people=ids)
    world.after(settings_of(world).round, NAME, ["round", battle["id"]])


def _people(world: RegionWorld, battle: Battle) -> list[tuple[Person, Fighter]]:
    pairs = [(world.get(fighter["id"]), fighter) for fighter in battle["fighters"]]
    return [(person, fighter) for person, fighter in pairs if person is not None]


def withdraw(person: Person) -> None:
    """Someone was taken out of a battle from outside it. They keep their wounds."""
    battle = battles_in(person.world).get(peek(person).get("battle", ""))
    for fighter in battle["fighters"] if battle is not None else ():
        if fighter["id"] == person.id:
            set_health(person, max(fighter["health"], _LEAST_HEALTH))
            fighter["id"], fighter["state"] = None, "fled"
    forget(person, "battle")


def play_round(world: RegionWorld, id: str) -> None:
    battle, settings = battles_in(world)[id], settings_of(world)
    for person, _ in _people(world, battle):
        if not person.present or person.at.root.id != battle["place"]:
            withdraw(person)
            interrupt(person)
    battle["round"] += 1
    Round(world, battle).play()
    attackers, attacked = standing(battle, 0), standing(battle, 1)
    if attackers and attacked and battle["round"] < settings.most_rounds:
        world.after(settings.round, NAME, ["round", id])
    else:
        _end(world, battle, 0 if attackers and not attacked else 1)


def _leader(world: RegionWorld, battle: Battle, team: int) -> Person | None:
    for person, _ in _people(world, battle):
        party = peek(person).get("party")
        if party is not None and party["id"] == battle["teams"][team]["party"]:
            return person
    return None


def _end(world: RegionWorld, battle: Battle, winner: int) -> None:
    del battles_in(world)[battle["id"]]
    people, stream = _people(world, battle), world.world_stream(NAME)
    settings, dead = settings_of(world), []
    for person, fighter in people:
        forget(person, "battle")
        set_health(person, max(fighter["health"], _LEAST_HEALTH))
        risk = settings.lethality * settings.deaths * person.knob(NAME, "deaths")
        if fighter["state"] == "down" and stream.chance(risk * (1 + (fighter["team"] != winner))):
            dead.append(person)
    if is_on(world, "ceres"):
        _plunder(world, battle, winner)
    for team in (0, 1):
        if (leader := _leader(world, battle, team)) is not None:
            _take_stock(leader, battle, team, won=team == winner)
    ids = [person.id for person in dead]
    world.emit("battle-ended", battle=battle["id"], place=battle["place"], winner=winner, dead=ids)
    for person, fighter in people:
        if person not in dead:
            nerves.carry_away(person, fighter, battle["place"], ids)
            interrupt(person)
        else:
            against = battle["teams"][1 - fighter["team"]]["label"]
            told = {"against": against, "place": battle["place"], "cause": battle["cause"]}
            world.log("struck-down", person.id, told)
    for person in sorted(dead, key=lambda one: "party" in peek(one)):  # No heir dies at once.
        (depart if is_on(world, "cradle") else presence.remove)(person, "died")


def _take_stock(leader: Person, battle: Battle, team: int, *, won: bool) -> None:
    """What the outcome means for a party's errand."""
    world, party = leader.world, party_of(leader)
    errand, against = party["errand"], battle["teams"][1 - team]["label"]
    told = {"against": against, "place": battle["place"], "won": won}
    own = [one for one in battle["fighters"] if one["team"] == team and one["id"] is not None]
    hero = min(own, key=lambda one: _PROMINENCE[one["state"]])["id"] if own else leader.id
    world.log("fought", hero, {**told, "cause": battle["cause"], "attacked": team == 0})
    party["tended"], party["has_fought"] = [], True
    if errand is None:
        return
    if not won:
        if errand["stage"] != "back" or "quest" not in errand:
            errand["failure"] = errand["failure"] or "beaten"
        errand["stage"] = "back"
    elif battle["cause"] == "errand" and errand.get("assault") and party["side"] is not None:
        roads.hand_to(world, leader.at.root, party["side"])


def _plunder(world: RegionWorld, battle: Battle, winner: int) -> None:
    """The beaten lose their cargo and some of their money; foes leave what they declare."""
    people, side = _people(world, battle), battle["teams"][winner]["side"]
    victors = [p for p, fighter in people if fighter["team"] == winner and is_standing(fighter)]
    taker = OUTSIDE if side in (None, NATURE) else str(side)
    for person, fighter in people:
        if fighter["team"] != winner and fighter["state"] == "down":
            cents = int(max(0, accounts.wallet(person)) * settings_of(world).plunder)
            if victors:
                share_money(victors, person.id, cents, "plunder")
            else:
                accounts.transfer(world, person.id, taker, cents, "plunder")
    if (beaten := _leader(world, battle, 1 - winner)) is not None:
        _take_cargo(beaten, _leader(world, battle, winner), taker)
    foe = world.rules.table("foe").get(battle["teams"][1 - winner]["foe"] or "")
    if foe is not None:
        share_money(victors, OUTSIDE, to_cents(foe.money), "loot")
        for item in sorted(foe.loot):
            left = to_thousandths(foe.loot[item])
            for person in victors:
                taken = max(0, min(left, loads.room_for(person, item)))
                stores.grant(person, item, taken)
                left -= taken


def _take_cargo(beaten: Person, victor: Person | None, taker: str) -> None:
    world, lost = beaten.world, party_of(beaten)
    if victor is not None:
        party = party_of(victor)
        for item in sorted(lost["cargo"]):
            goods = {item: min(lost["cargo"][item], loads.cargo_room(victor, item))}
            loads.note_cargo(party, 0, goods)
            loads.unload(world, lost, party["id"], 0, goods)
        loads.note_cargo(party, lost["purse"], {})
        loads.unload(world, lost, party["id"], lost["purse"], {})
    loads.unload_all(world, lost, taker if victor is None else OUTSIDE)
