"""What a party does next. The leader takes each step, and the others follow."""

import math

from tyrell_actors.core.context import Ctx
from tyrell_actors.core.doing import drop_directive
from tyrell_actors.core.hooks import gather
from tyrell_actors.core.needs import level_of
from tyrell_actors.core.obstacles import obstacle
from tyrell_actors.core.options import Option
from tyrell_actors.core.person import WALKING, Person
from tyrell_actors.core.places import Place
from tyrell_actors.core.shortlists import travel_ms
from tyrell_actors.modules.parties import bands, battles, loads, nerves, quests, roads
from tyrell_actors.modules.parties.state import (
    NAME,
    Errand,
    Party,
    at_hand,
    health_of,
    leader_of,
    party_of,
    peek,
    settings_of,
)
from tyrell_regions.time import NEVER, to_ms

CAMP = "camp"
"""The tag of the actions that a party can do at any halt."""

_MOMENT = 1.0
_SHORT_WAIT = 10.0
_LONG_WAIT = 180.0


def next_step(person: Person) -> Option | None:
    member = person.parts.get(NAME)
    if member is None:
        return None
    if "battle" in member:
        return _wait(person, _LONG_WAIT, settings_of(person.world).battle_rank)
    if "leader" not in member:
        return None
    leader = leader_of(person)
    if leader is None:
        return None
    party = party_of(leader)
    if party["ambush"] is not None and person is leader and leader.present:
        return _wait(person, _MOMENT)
    errand = party["errand"]
    if errand is None:
        return None
    if person is leader and errand.get("deadline", math.inf) <= person.world.now:
        _stop_work(leader, errand)
    if person.directive is not None:
        return None
    return _lead(leader, party, errand) if person is leader else _keep_up(person, leader)


def _wait(person: Person, minutes: float, rank: float | None = None) -> Option:
    option = _walk(person, person.at)
    option.travel_ms, option.length_ms = 0, max(1, to_ms(minutes))
    option.rank = option.rank if rank is None else rank
    return option


def _walk(person: Person, to: Place) -> Option:
    option = Option(person.world.rules.waiting, to, settings_of(person.world).rank, "party")
    option.length_ms = 0
    return option


def _can_reach(person: Person, to: Place) -> bool:
    return to.declared and travel_ms(person, person.at, to, Ctx(person.world, person)) < NEVER


def _keep_up(person: Person, leader: Person) -> Option | None:
    doing = leader.doing
    there = doing.option.at if doing is not None and doing.mode == WALKING else leader.at
    if there.root is person.at.root:
        return _wait(person, _LONG_WAIT)
    return _walk(person, there) if _can_reach(person, there) else None


def _lead(leader: Person, party: Party, errand: Errand) -> Option | None:
    step = _gather(leader, party) or _camp(leader, party)
    while step is None and party["errand"] is errand and leader.directive is None:
        if "battle" in peek(leader):
            return next_step(leader)
        if (left := errand["until"] - leader.world.now) > 0.0:
            party["tended"] = []
            return _wait(leader, min(left, _LONG_WAIT))
        step = _STAGES[errand["stage"]](leader, errand)
    return step


def _gather(leader: Person, party: Party) -> Option | None:
    """A wait for those who are not here yet. Past its patience the party goes without them."""
    world, here = leader.world, [person.id for person in at_hand(leader)]
    missing, since = [id for id in party["members"] if id not in here], party["waiting_since"]
    if missing and since is None:
        party["waiting_since"] = world.now
        return _wait(leader, _MOMENT)
    if missing and world.now - (since or 0.0) < settings_of(world).patience:
        return _wait(leader, _SHORT_WAIT)
    for id in missing:
        bands.strike_off(world, leader.id, id)
    party["waiting_since"] = None
    return None


def _camp(leader: Person, party: Party) -> Option | None:
    """Sees to each pressing need once at a halt, and then to wounds."""
    world, people = leader.world, at_hand(leader)
    settings = settings_of(world)
    for need in world.rules.needs:
        if need.id in party["tended"] or all(level_of(p, need) < settings.camp_at for p in people):
            continue
        party["tended"].append(need.id)
        offers = [
            (-relief.middle, action.id, action)
            for action in world.rules.actions
            if CAMP in action.tags
            for relief in action.reliefs
            if relief.need is need
        ]
        for _, _, action in sorted(offers):
            option, ctx = Option(action, leader.at, settings.rank, "party"), Ctx(world, leader)
            ctx.weigh(option)
            if obstacle(leader, option, ctx, world.now_ms) is None:
                return option
    has_fought, party["has_fought"] = party["has_fought"], False
    if has_fought and any(health_of(person) < settings.fit for person in people):
        party["tended"] = []
        world.log("party-rested", leader.id, {"place": leader.at.id})
        return _wait(leader, settings.rest)
    return None


def _outfit(leader: Person, errand: Errand) -> Option | None:
    purchase = quests.next_purchase(leader, errand)
    if purchase is None:
        errand["stage"] = "out"
    return purchase


def _onward(leader: Person, to: Place) -> Option:
    """The next leg, with everyone's load within its limits."""
    loads.share_out(leader)
    stops = roads.path(leader.world.rules, leader.at, to)
    is_last = len(stops) <= 2 or not _can_reach(leader, stops[1])
    return _walk(leader, to if is_last else stops[1])


def _must_storm(leader: Person, errand: Errand) -> bool:
    """Their own side may have taken the place since they set out."""
    holder = roads.holder_of(leader.world, leader.at.root)
    return errand.get("assault", False) and (holder is None or holder != party_of(leader)["side"])


def _go_out(leader: Person, errand: Errand) -> Option | None:
    world = leader.world
    to = world.rules.atlas.place(errand["to"])
    if not _can_reach(leader, to):
        errand["stage"], errand["failure"] = "back", "unreachable"
    elif leader.at is not to:
        return _onward(leader, to)
    else:
        errand["stage"] = "fight"
        for hook in gather(world.rules.modules, "errand_reached", world.rules):
            hook(leader, party_of(leader), errand)
        if _must_storm(leader, errand) and nerves.plans_ahead(leader):
            errand["until"] = world.now + roads.until_gap(world, to.root)
    return None


def _fight(leader: Person, errand: Errand) -> Option | None:
    errand["stage"] = "work"
    quest = quests.quest_of(leader.world, errand)
    if _must_storm(leader, errand):
        battles.assault(leader)
    elif quest is not None and quest.foe is not None:
        battles.fight_foe(leader, leader.world.rules.table("foe")[quest.foe], "errand")
    return None


def _work(leader: Person, errand: Errand) -> Option | None:
    world, quest = leader.world, quests.quest_of(leader.world, errand)
    errand["stage"] = "back"
    if quest is not None and quest.do is not None:
        errand["failure"] = "unfinished"
        # A directive's own `until` would stretch the action to fill the time.
        errand["deadline"] = world.now + settings_of(world).work_minutes
        world.input("direct", leader.id, quest.do, [errand["to"]], label=quest.label)
    return None


def work_done(person: Person, action: str, *, ok: bool) -> None:
    """An action or a task has ended, which may be the one that a quest asks for."""
    party = peek(person).get("party")
    errand = None if party is None else party["errand"]
    quest = None if errand is None else quests.quest_of(person.world, errand)
    if errand is None or quest is None or (quest.do, errand["failure"]) != (action, "unfinished"):
        return
    if ok:
        errand["failure"] = None
    _stop_work(person, errand)


def _stop_work(leader: Person, errand: Errand) -> None:
    quest, directive = quests.quest_of(leader.world, errand), leader.directive
    errand.pop("deadline", None)
    if quest and directive and directive.what and directive.what.id == quest.do:
        drop_directive(leader, "expired")


def _go_back(leader: Person, errand: Errand) -> Option | None:
    home = leader.world.rules.atlas.place(errand["home"] or leader.at.id)
    if leader.at.root is home.root:
        quests.settle(leader, errand)
        bands.conclude(leader)
    elif _can_reach(leader, home):
        return _onward(leader, home)
    else:
        bands.conclude(leader, "unreachable")
    if errand["disbands"]:
        bands.disband(leader)
    return None


_STAGES = {"outfit": _outfit, "out": _go_out, "fight": _fight, "work": _work, "back": _go_back}


def arrived(person: Person, _: str) -> None:
    """At the end of a leg the leader notes who holds the place, and the party may be set upon."""
    party = peek(person).get("party")
    world, here = person.world, person.at.root
    if party is None or party["at"] == here.id:
        return
    origin, party["at"], party["tended"] = world.rules.atlas.place(party["at"]), here.id, []
    if (holder := roads.holder_of(world, here)) is not None:
        party["seen"][here.id] = [holder, world.now]
    party["ambush"] = party["ambush"] or roads.roll_encounter(person, origin, party["side"])
    if party["ambush"] is not None or battles.rival_of(person) is not None:
        # Those who walked with them arrive in this same instant.
        world.after(0, NAME, ["meet", person.id], person)
