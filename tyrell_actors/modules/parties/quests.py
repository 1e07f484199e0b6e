"""Quests: recruiting for them, buying supplies, and the reward."""

from tyrell_actors.core.options import Option
from tyrell_actors.core.person import Person
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.core.rules import Rules
from tyrell_actors.modules.ceres import accounts, stores
from tyrell_actors.modules.ceres.amounts import to_cents, to_thousandths
from tyrell_actors.modules.mentat.search import find_route
from tyrell_actors.modules.mentat.state import Plan
from tyrell_actors.modules.mentat.steps import option_for
from tyrell_actors.modules.parties import bands, loads
from tyrell_actors.modules.parties.definitions import QuestDef
from tyrell_actors.modules.parties.roads import side_of
from tyrell_actors.modules.parties.state import Errand, at_hand, is_on, party_of, settings_of
from tyrell_regions.time import DAY_MS, HOUR_MS, NEVER, to_ms

_MOST_PURCHASES = 32


def _notice_boards(rules: Rules) -> dict[tuple[str, int], list[QuestDef]]:
    """By region and hour."""
    boards: dict[tuple[str, int], list[QuestDef]] = {}
    for _, quest in sorted(rules.table("quest").items()):
        if quest.every_days is not None:
            boards.setdefault((rules.atlas.place(quest.at).region, quest.hour), []).append(quest)
    return boards


def recruit(world: RegionWorld) -> None:
    """On the hour: forms a party, all of one side, for each quest that falls due."""
    day, hour = divmod(world.now_ms // HOUR_MS, DAY_MS // HOUR_MS)
    for quest in world.rules.derived(_notice_boards).get((world.id, hour), ()):
        if day < quest.first_day or (day - quest.first_day) % (quest.every_days or 1):
            continue
        willing = bands.volunteers(world, world.rules.atlas.place(quest.at), quest.who)
        side = side_of(willing[0]) if willing else None
        people = [person for person in willing if side_of(person) == side]
        del people[min(quest.most, settings_of(world).most_members) :]
        if len(people) >= quest.fewest:
            people.sort(key=lambda person: -person.trait("courage"))
            bands.form(people)
            take(people[0], quest, disbands=True)


def take(leader: Person, quest: QuestDef, *, disbands: bool) -> None:
    errand = bands.new_errand(quest.label or quest.id, quest.to, quest.at, disbands=disbands)
    errand["quest"] = quest.id
    bands.begin(leader, errand)
    others = party_of(leader)["members"][1:]
    leader.world.log("took-quest", leader.id, {"label": errand["label"], "company": others})


def quest_of(world: RegionWorld, errand: Errand) -> QuestDef | None:
    return world.rules.table("quest").get(errand.get("quest", ""))


def next_purchase(leader: Person, errand: Errand) -> Option | None:
    """The first step of Mentat's route to a missing supply. The others copy it, and buy theirs."""
    world, quest = leader.world, quest_of(leader.world, errand)
    if quest is None or not is_on(world, "mentat") or errand.get("bought", 0) >= _MOST_PURCHASES:
        return None
    settings, plan = settings_of(world), Plan("", world.now_ms)
    plan.rank, plan.until_ms = settings.rank, NEVER
    for item, count in sorted(quest.supplies.items()):
        if stores.count_in(leader.inventory, item) >= to_thousandths(count):
            continue
        route = find_route(leader, item)
        if route is None or loads.room_for(leader, item) < route.count:
            continue
        option = option_for(leader, plan, route.steps[0])
        if option is not None and option.travel_ms <= to_ms(settings.shop_walk):
            errand["bought"] = errand.get("bought", 0) + 1
            option.layer = "party"
            return option
    return None


def share_money(people: list[Person], origin: str, cents: int, why: str) -> None:
    """In equal parts; the odd cents go to the first."""
    for index, person in enumerate(people):
        share, spare = divmod(cents, len(people))
        accounts.transfer(person.world, origin, person.id, share + (index < spare), why)


def settle(leader: Person, errand: Errand) -> None:
    """The party is home."""
    world, quest = leader.world, quest_of(leader.world, errand)
    if quest is None:
        return
    is_paid = errand["failure"] is None and is_on(world, "ceres")
    if is_paid:
        share_money(at_hand(leader), quest.patron, to_cents(quest.reward), "reward")
    told = {"label": errand["label"], "why": errand["failure"], "place": quest.at}
    world.log("quest-ended", leader.id, {**told, "reward": quest.reward if is_paid else 0})
