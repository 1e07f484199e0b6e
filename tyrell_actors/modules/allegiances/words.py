"""Allegiances in words: for the narrator, `describe` and the inspector."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

from tyrell_actors.core.person import Person
from tyrell_actors.modules.allegiances.census import solution_of
from tyrell_actors.modules.allegiances.state import orders_of
from tyrell_actors.modules.parties.roads import place_name, side_name, side_of
from tyrell_actors.views import LogEntry

if TYPE_CHECKING:
    from tyrell_actors.world import World

_TELLINGS = {
    # Kind: its score, and the words that follow the name of the ruler or the party's leader.
    "took-power": (0.45, "became the head of {allegiance}, a {government}"),
    "began-to-grow": (0.4, "saw {allegiance} thrive, and its needs grow"),
    "held-back": (0.55, "held back {good}, which only {allegiance} sells, to raise its price"),
    "went-trading": (0.15, "set out for {place} to buy {good} for {allegiance}"),
    "went-scouting": (0.3, "set out to learn what had happened at {place}"),
    "brought-goods": (0.15, "brought {count:.0f} {good} home from {place}"),
    "found-none": (0.3, "came home from {place}, which had no {good} to spare"),
    "was-robbed": (0.4, "came home empty-handed, having been waylaid fetching {good} from {place}"),
    "was-refused": (0.55, "came to {place} for {good}, and was turned away by {other}"),
    "was-seized": (0.7, "came to {place} for {good}, and was taken captive by {other}"),
    "refused-shipment": (0.2, "approved the turning away of traders from {other}"),
    "seized-shipment": (0.2, "approved the seizure of a shipment from {other}"),
    "sent-scouts": (0.6, "sent scouts to {place}, since the {good} for {allegiance} was overdue"),
    "broke-off-trade": (
        0.65,
        "learnt that {other} had {why} a shipment at {place}, and ended trade",
    ),
    "agreed-to-trade": (0.3, "signed a trade agreement between {allegiance} and {other}"),
    "appealed": (0.6, "appealed to all for {good}, for want of which {allegiance} was crumbling"),
    "stepped-in": (0.6, "offered {other} the {good} of {allegiance}"),
    "rationed": (0.5, "ordered {good} rationed throughout {allegiance}"),
    "paid-tribute": (0.7, "paid {other} a tribute of {amount:.0f} to have {good} again"),
    "declared-war": (0.9, "led {allegiance} to war against {other}{aim}"),
    "took-up-arms": (0.5, "called {allegiance} to arms against {other}"),
    "joined-war": (0.7, "brought {allegiance} into the war against {other}, beside {friend}"),
    "stayed-out": (0.25, "declined to help {other} against {enemy}"),
    "marched": (0.6, "marched on {place} at the head of a war band of {allegiance}"),
    "gained-place": (0.8, "had word that {place} now belonged to {allegiance}"),
    "lost-place": (0.75, "had word that {allegiance} had lost {place} to {other}"),
    "heard-of-conquest": (0.3, "had word that {holder} now held {place}"),
    "made-peace": (0.7, "made peace between {allegiance} and {other}"),
    "accepted-peace": (0.2, "accepted peace with {other}"),
    "broke-away": (
        0.95,
        "led {places} out of {other} to found {allegiance}, which wanted {wanted}",
    ),
    "moved-seat": (0.7, "moved the seat of {allegiance} to {place}"),
    "surrendered": (0.95, "surrendered the last of {allegiance} to {other}"),
}
_SIDES = ("allegiance", "other", "friend", "enemy", "holder")
_WISHES = {"war": "war", "tribute": "to pay for peace", "ration": "to be left in peace"}


def _tell(template: str, entry: LogEntry, world: World) -> str:
    data, groups, places = dict(entry.data), world.definitions("group"), world.definitions("place")
    data |= {key: side_name(groups, data[key]) for key in _SIDES if data.get(key)}
    data["place"] = data.get("place") and place_name(places, data["place"])
    data["places"] = " and ".join(place_name(places, id) for id in data.get("places", ()))
    data["wanted"] = _WISHES.get(data.get("wanted", ""))
    data["aim"] = f", to take {data['place']}" if data["place"] else ""
    data["aim"] += f" and its {data['good']}" if data["aim"] and data.get("good") else ""
    words = template.format_map(data)
    return words if entry.who is not None else f"the council {words}"


WORDS = {kind: partial(_tell, template) for kind, (_, template) in _TELLINGS.items()}
NEWSWORTHINESS = {kind: score for kind, (score, _) in _TELLINGS.items()}


def inspect(person: Person) -> dict[str, Any] | None:
    world, side = person.world, side_of(person)
    orders, groups = orders_of(world, side), world.rules.table("group")
    if orders is None:
        return None
    row = {
        "name": side_name(groups, side),
        "role": "ruler" if orders["ruler"] == person.id else "member",
        "favours": solution_of(person),
        "at_war_with": ", ".join(side_name(groups, id) for id in orders["wars"]),
    }
    return {"allegiance": [row]}


def describe(person: Person) -> list[str]:
    lines = []
    for row in (inspect(person) or {}).get("allegiance", ()):
        war = f", at war with {row['at_war_with']}" if row["at_war_with"] else ""
        lines.append(f"allegiance: {row['role']} of {row['name']}{war}; favours {row['favours']}")
    return lines
