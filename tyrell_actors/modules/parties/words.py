"""Parties in words: for the narrator, `describe` and the inspector."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from tyrell_actors.core.person import Person
from tyrell_actors.modules.parties import loads, roads
from tyrell_actors.modules.parties.state import battles_in, health_of, leader_of, party_of, peek
from tyrell_actors.tools.english import listed
from tyrell_actors.views import LogEntry

if TYPE_CHECKING:
    from tyrell_actors.world import World

_FAILURES = {
    "beaten": "beaten",
    "unfinished": "with the work undone",
    "unreachable": "for want of a road",
}


def _place(world: World, id: str) -> str:
    return roads.place_name(world.definitions("place"), id)


def _took_quest(entry: LogEntry, world: World) -> str:
    names = listed([world.irulan.name(id) for id in entry.data["company"]])
    return f"set out {f'with {names}' if names else 'alone'} to {entry.data['label']}"


def _quest_ended(entry: LogEntry, world: World) -> str:
    data = entry.data
    home = f"led the party back to {_place(world, data['place'])}"
    if data["why"] is not None:
        how = _FAILURES.get(data["why"], f"({data['why']})")  # A hook may give its own reason.
        return f"{home} {how}, having failed to {data['label']}"
    paid = f" and shared out a reward of {data['reward']:g}" if data["reward"] else ""
    return f"{home} from the quest to {data['label']}{paid}"


def _enemy(entry: LogEntry, world: World) -> str:
    enemy, place = str(entry.data["against"]), _place(world, entry.data["place"])
    link = "near" if entry.data["cause"] == "ambush" else "at"
    return enemy if place in enemy else f"{enemy} {link} {place}"


def _fought(entry: LogEntry, world: World) -> str:
    data, enemy = entry.data, _enemy(entry, world)
    if not data["attacked"]:
        return f"{'beat off' if data['won'] else 'was routed by'} {enemy}"
    return f"led {'a victory over' if data['won'] else 'a failed attack on'} {enemy}"


WORDS = {
    "took-quest": _took_quest,
    "quest-ended": _quest_ended,
    "fought": _fought,
    "struck-down": lambda entry, world: f"was struck down by {_enemy(entry, world)}",
    "went-berserk": lambda entry, _: f"went berserk against {entry.data['against']}",
    "fled": lambda entry, _: f"lost their nerve and ran from {entry.data['against']}",
    "took-the-lead": lambda entry, world: (
        f"took the lead in place of {world.irulan.name(entry.data['former'])}"
    ),
    "party-rested": lambda entry, world: (
        f"called a halt at {_place(world, entry.data['place'])} to tend the wounded"
    ),
    "left-behind": lambda entry, _: (
        f"could not carry it all, and left {entry.data['count']:g} {entry.data['item']} behind"
    ),
}
NEWSWORTHINESS = {
    "took-quest": 0.4,
    "quest-ended": 0.4,
    "fought": 0.5,
    "struck-down": 0.85,
    "went-berserk": 0.5,
    "fled": 0.4,
    "took-the-lead": 0.5,
    "party-rested": 0.25,
    "left-behind": 0.2,
}


def inspect(person: Person) -> dict[str, Any] | None:
    member, found = peek(person), dict[str, Any]()
    if (health := health_of(person)) < 1.0:
        found["health"] = round(health, 2)
    if "leader" in member:
        leader = leader_of(person)
        party = None if leader is None else party_of(leader)
        errand = None if party is None else party["errand"]
        found["party"] = [
            {
                "leader": member["leader"],
                "members": None if party is None else ", ".join(party["members"]),
                "errand": None if errand is None else errand["label"],
                "load": round(loads.weigh(person.world, loads.belongings(person)), 1),
                "capacity": round(loads.capacity(person), 1),
            }
        ]
    battle = battles_in(person.world).get(member.get("battle", ""))
    for fighter in battle["fighters"] if battle is not None else ():
        if battle is not None and fighter["id"] == person.id:
            against = battle["teams"][1 - fighter["team"]]["label"]
            emotions = {name: round(float(n), 2) for name, n in sorted(fighter["emotions"].items())}
            found["battle"] = [{"against": against, "state": fighter["state"], **emotions}]
    return found or None


def describe(person: Person) -> list[str]:
    found, lines = inspect(person) or {}, []
    for row in found.get("party", ()):
        errand = f", out to {row['errand']}" if row["errand"] else ""
        load = f"carrying {row['load']:g} of {row['capacity']:g}"
        lines.append(f"party: led by {row['leader']}{errand}; {load}")
    lines += [f"battle: {row['state']} against {row['against']}" for row in found.get("battle", ())]
    return [*lines, f"health: {found['health']:g}"] if "health" in found else lines
