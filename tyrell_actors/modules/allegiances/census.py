"""Counting an allegiance's members: its culture, its leaders, and what each would vote for."""

from collections import Counter
from collections.abc import Sequence

from tyrell_actors import DAY
from tyrell_actors.core.maths import clamp, total
from tyrell_actors.core.person import Person
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.modules.allegiances.definitions import Government
from tyrell_actors.modules.allegiances.state import (
    SOLUTIONS,
    Faction,
    Solution,
    Ward,
    decide,
    factions_of,
    orders_of,
    people_of,
    realm_of,
    settings_of,
)
from tyrell_actors.modules.fellowship.groups import set_membership
from tyrell_actors.modules.knowledge.emotions import emotions_of
from tyrell_actors.modules.parties.roads import HOLDERS, side_of
from tyrell_actors.modules.parties.state import peek
from tyrell_actors.modules.reverie.feelings import feel
from tyrell_mailbox.envelope import ROOT_REGION

COUNT = "allegiances.count"
COUNTED = "allegiances.counted"
HARDSHIP = "hardship"
"""The Reverie feeling of those whose allegiance is crippled."""
TRAITS = ("ambition", "courage", "thrift", "extraversion", "intuition", "feeling", "perceiving")

_LEANING = 0.05


def solution_of(person: Person) -> Solution:
    """What they would do about an enemy who cuts off trade."""
    courage, feeling, thrift = (clamp(person.trait(t)) for t in ("courage", "feeling", "thrift"))
    anger = emotions_of(person).anger if "knowledge" in person.parts else 0.0
    appeal = {
        "war": courage + 1.0 - feeling + anger,
        "tribute": feeling + 1.0 - thrift,
        "ration": thrift + 1.0 - courage,
    }
    return max(SOLUTIONS, key=appeal.__getitem__)


def _sworn_side(person: Person) -> str | None:
    """Those whose home has changed hands go over to its holder, unless they rule or are away."""
    world, side, home = person.world, side_of(person), person.home_place
    holder = None if side is None or home is None else world.read(HOLDERS, home.root.id)
    if side is None or holder in (None, side) or orders_of(world, holder) is None:
        return side
    orders = orders_of(world, side)
    if "leader" in peek(person) or (orders is not None and orders["ruler"] == person.id):
        return side
    set_membership(person, side, on=False)
    set_membership(person, holder, on=True)
    return str(holder)


def count(world: RegionWorld, rulers: list[str], crippled: list[str]) -> None:
    """In every region, after the hand-overs, so that a traveller is counted once."""
    found: dict[str, dict[str, Ward]] = {}
    for person in world.everyone():
        side = _sworn_side(person)
        if side is None:
            continue
        solution = solution_of(person)
        ward = Ward(
            people=1,
            traits={trait: clamp(person.trait(trait)) for trait in TRAITS},
            votes={solution: 1},
            head=[person.trait("ambition") + person.trait("extraversion"), person.id, solution],
            ruler_vote=solution if person.id in rulers else None,
        )
        _add(found.setdefault(side, {}), (person.home_place or person.at).root.id, ward)
        if side in crippled and "reverie" in world.rules.module_by_name:
            feel(person, HARDSHIP, side)
    if found:
        world.send_to_region(ROOT_REGION, COUNTED, found)


def _add(wards: dict[str, Ward], place: str, more: Ward) -> None:
    ward = wards.setdefault(place, more)
    if ward is not more:
        ward["people"] += more["people"]
        for trait in TRAITS:
            ward["traits"][trait] += more["traits"][trait]
        for solution, votes in more["votes"].items():
            ward["votes"][solution] = ward["votes"].get(solution, 0) + votes
        ward["head"] = max(ward["head"], more["head"])
        ward["ruler_vote"] = ward["ruler_vote"] or more["ruler_vote"]


def counted(world: RegionWorld, found: dict[str, dict[str, Ward]]) -> None:
    answers = realm_of(world)["census"]
    if answers is not None:
        for side, wards in found.items():
            for place, ward in wards.items():
                _add(answers.setdefault(side, {}), place, ward)


def keep_count(world: RegionWorld, crippled: list[str]) -> None:
    """On the hour, in "world": begins a census that is due, or adopts one that is complete."""
    realm, factions = realm_of(world), factions_of(world)
    answers = realm["census"]
    if answers is None and world.now >= realm["next_census"]:
        realm["census"], realm["census_began"] = {}, world.now
        realm["next_census"] = world.now + settings_of(world).census_days * DAY
        rulers = sorted(filter(None, (faction["ruler"] for faction in factions.values())))
        world.broadcast(COUNT, rulers, crippled)
    elif answers is not None and world.now > realm["census_began"] + 2 * world.rules.config.window:
        realm["census"] = None
        for id, faction in sorted(factions.items()):
            if faction["founded"] <= realm["census_began"]:
                faction["wards"] = answers.get(id, {})
                choose_leaders(world, faction)


def recount(world: RegionWorld) -> None:
    realm_of(world)["next_census"] = world.now


def culture_of(faction: Faction) -> dict[str, float]:
    """The mean of each trait among its members."""
    wards, people = [ward for _, ward in sorted(faction["wards"].items())], people_of(faction)
    return {t: total(w["traits"][t] for w in wards) / people if people else 0.5 for t in TRAITS}


def government_for(faction: Faction) -> Government:
    culture = culture_of(faction)
    if culture["perceiving"] < 0.5 - _LEANING:
        return "monarchy"
    return "republic" if culture["extraversion"] > 0.5 + _LEANING else "council"


def choose_leaders(world: RegionWorld, faction: Faction) -> None:
    """Fills an empty throne, and settles the form of a new government."""
    wards = faction["wards"]
    if not wards:
        return
    faction["government"] = faction["government"] or government_for(faction)
    if not any(ward["ruler_vote"] for ward in wards.values()):
        ward = wards.get(faction["seat"]) or max(wards.values(), key=lambda ward: ward["head"])
        _, faction["ruler"], ward["ruler_vote"] = ward["head"]
        decide(world, faction, "took-power", government=faction["government"])


def favourite(votes: dict[Solution, int], options: Sequence[Solution] = SOLUTIONS) -> Solution:
    return max(options, key=lambda solution: votes.get(solution, 0))


def vote(faction: Faction, options: Sequence[Solution] = SOLUTIONS) -> Solution:
    """A monarch decides alone, a council is the ruler and the governors, and a republic is all."""
    wards = faction["wards"].values()
    votes = Counter(ward["ruler_vote"] for ward in wards if ward["ruler_vote"] is not None)
    if faction["government"] == "council":
        votes.update(ward["head"][2] for ward in wards if ward["head"][1] != faction["ruler"])
    elif faction["government"] == "republic":
        votes = sum((Counter(ward["votes"]) for ward in wards), Counter())
    return favourite(votes, options)
