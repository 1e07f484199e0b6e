"""Forming a party, changing its members and splitting it up."""

from collections.abc import Sequence

from tyrell_actors.core.doing import interrupt
from tyrell_actors.core.following import set_leader
from tyrell_actors.core.hooks import gather
from tyrell_actors.core.language import all_hold
from tyrell_actors.core.person import ACTIVE, Person
from tyrell_actors.core.places import Place
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.modules.ceres.state import OUTSIDE
from tyrell_actors.modules.parties import loads
from tyrell_actors.modules.parties.roads import side_of
from tyrell_actors.modules.parties.state import (
    NAME,
    Errand,
    Party,
    company,
    forget,
    health_of,
    member_of,
    next_id,
    party_of,
    peek,
    settings_of,
)

FALL_IN = "parties.fall_in"
STRIKE_OFF = "parties.strike_off"


def volunteers(world: RegionWorld, place: Place, who: Sequence[object]) -> list[Person]:
    """Those at a place who are free and fit to go, in an order drawn by lot."""
    conditions, fit = world.rules.language.conditions(who), settings_of(world).fit
    present = sorted(world.site(place.root).occupants, key=lambda person: person.id)
    free = [
        person
        for person in present
        if not peek(person).keys() & {"leader", "battle"}
        and person.directive is None
        and person.leader is None
        and health_of(person) >= fit
        and all_hold(conditions, world.ctx(person))
    ]
    return world.world_stream(NAME).shuffled(free)


def form(people: Sequence[Person], name: str | None = None, id: str | None = None) -> Party:
    """Makes a party of people who are in none. The first leads it."""
    leader = people[0]
    world = leader.world
    world.awaken(NAME)
    party = member_of(leader)["party"] = Party(
        id=id or next_id(world, "party"),
        name=name,
        side=side_of(leader),
        members=[person.id for person in people],
        at=leader.at.root.id,
        errand=None,
        ambush=None,
        waiting_since=None,
        tended=[],
        has_fought=False,
        hold=0.0,
        purse=0,
        cargo={},
        seen={},
    )
    for person in people:
        _follow(person, leader.id)
    loads.share_out(leader)
    world.emit("party-formed", party=party["id"], members=party["members"])
    return party


def _follow(person: Person, leader: str | None) -> None:
    set_leader(person, None if leader == person.id else leader)
    if leader is not None:
        member_of(person)["leader"] = leader
        return
    forget(person, "leader", "party", *(["wounds"] if health_of(person) == 1.0 else []))
    if person.doing is not None and person.doing.layer == "party":
        interrupt(person)


def fall_in(world: RegionWorld, id: str, former: str, leader: str | None) -> None:
    """Has a member of `former`'s party follow its new leader, or with None go their own way."""
    person = world.living(id)
    if peek(person).get("leader") == former:
        _follow(person, leader)


def join(person: Person, leader: Person) -> None:
    party_of(leader)["members"].append(person.id)
    _follow(person, leader.id)
    loads.share_out(leader)
    if party_of(leader)["errand"] is not None:
        interrupt(person)


def strike_off(world: RegionWorld, leader: str, id: str) -> None:
    party = peek(world.living(leader)).get("party")
    if party is not None and id in party["members"]:
        party["members"].remove(id)
        world.send(id, FALL_IN, id, leader, None)


def leave(person: Person) -> None:
    """Takes someone out of any party. If they led it, the next member in this region takes over."""
    world, leader = person.world, peek(person).get("leader")
    if leader is None:
        return
    if leader != person.id:
        _follow(person, None)
        world.send(leader, STRIKE_OFF, leader, person.id)
        return
    heir = next((other for other in company(person)[1:] if other.status == ACTIVE), None)
    if heir is None:
        disband(person, "lost")
        return
    party = member_of(heir)["party"] = party_of(person)
    party["members"] = [heir.id, *(id for id in party["members"][1:] if id != heir.id)]
    _follow(person, None)
    for id in party["members"]:
        world.send(id, FALL_IN, id, person.id, heir.id)
    world.log("took-the-lead", heir.id, {"former": person.id})
    if party["errand"] is not None:
        interrupt(heir)


def begin(leader: Person, errand: Errand) -> None:
    """Gives a party an errand, calling off any that it has."""
    conclude(leader, "called off")
    party = party_of(leader)
    party["errand"], party["seen"], party["tended"] = errand, {}, []
    for person in company(leader):
        interrupt(person)


def new_errand(label: str, to: str, home: str | None, *, disbands: bool) -> Errand:
    return Errand(
        label=label, to=to, home=home, stage="outfit", failure=None, until=0.0, disbands=disbands
    )


def conclude(leader: Person, failure: str | None = None) -> None:
    """Ends the errand, if there is one, and tells each `errand_ended` hook."""
    world, party = leader.world, party_of(leader)
    errand = party["errand"]
    if errand is None:
        return
    why = errand["failure"] = failure or errand["failure"]
    for hook in gather(world.rules.modules, "errand_ended", world.rules):
        hook(leader, party, errand, failure is None)
    party["errand"], party["waiting_since"] = None, None
    world.emit("errand-ended", party=party["id"], quest=errand.get("quest"), ok=not why, why=why)
    for person in company(leader):
        if person.doing is not None and person.doing.layer == "party":
            interrupt(person)


def disband(leader: Person, why: str = "called off") -> None:
    """Splits a party up. What is left in its account goes to its side, or else outside."""
    conclude(leader, why)
    world, party = leader.world, party_of(leader)
    is_lost = why == "lost" or party["side"] is None
    loads.unload_all(world, party, OUTSIDE if is_lost else str(party["side"]))
    for id in party["members"][1:]:
        world.send(id, FALL_IN, id, leader.id, None)
    _follow(leader, None)
    world.emit("party-split", party=party["id"], members=party["members"])
