"""What people and parties carry. Counts are thousandths and money is cents.

A party's cargo and purse lie in a Ceres account of its own, so nothing is lost with a carrier.
"""

from tyrell_actors.core.maths import total
from tyrell_actors.core.person import Person
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.modules.ceres import accounts, shops, stores
from tyrell_actors.modules.ceres.amounts import LIMIT, THOUSANDTHS
from tyrell_actors.modules.parties.state import Party, at_hand, is_on, party_of, settings_of
from tyrell_mailbox.envelope import ROOT_REGION

HAND_ON = "parties.hand_on"


def weight_of(world: RegionWorld, item: str) -> float:
    declared = world.rules.table("item").get(item)
    return settings_of(world).item_weight if declared is None else float(declared.weight)


def weigh(world: RegionWorld, goods: dict[str, int]) -> float:
    return total(weight_of(world, item) * goods[item] / THOUSANDTHS for item in sorted(goods))


def belongings(person: Person) -> dict[str, int]:
    return {item: stores.count_in(person.inventory, item) for item in sorted(person.inventory)}


def capacity(person: Person) -> float:
    return settings_of(person.world).carry * max(0.0, 0.5 + person.trait("strength"))


def _fitting(world: RegionWorld, item: str, spare: float) -> int:
    """How much of an item weighs `spare`."""
    weight = weight_of(world, item)
    if weight == 0.0:
        return LIMIT
    return int(min(spare / weight * THOUSANDTHS + 1e-6, LIMIT) // 1)


def room_for(person: Person, item: str) -> int:
    """How much more of an item they can carry; negative if they must put that much down."""
    world, held = person.world, belongings(person)
    by_count = settings_of(world).most_items * THOUSANDTHS - sum(held.values())
    return min(by_count, _fitting(world, item, capacity(person) - weigh(world, held)))


def share_out(leader: Person) -> None:
    """The overloaded pass their heaviest things to companions, and leave the rest behind."""
    world, people = leader.world, at_hand(leader)
    for person in people:
        for item in sorted(person.inventory, key=lambda item: (-weight_of(world, item), item)):
            extra = stores.take_from(person.inventory, item, max(0, -room_for(person, item)))
            for other in people if extra else ():
                taken = 0 if other is person else max(0, min(extra, room_for(other, item)))
                stores.put(world, other.inventory, item, taken)
                extra -= taken
            if extra:
                world.log("left-behind", person.id, {"item": item, "count": extra / THOUSANDTHS})
                if is_on(world, "ceres"):
                    shops.add_stock(world, person.at, item, extra)


def cargo_room(leader: Person, item: str) -> int:
    """How much more of an item fits in the party's hold and on its members' backs."""
    world, party = leader.world, party_of(leader)
    backs = total(capacity(p) - weigh(world, belongings(p)) for p in at_hand(leader))
    return max(0, _fitting(world, item, party["hold"] + backs - weigh(world, party["cargo"])))


def note_cargo(party: Party, cents: int, goods: dict[str, int]) -> None:
    """Adds to the party's own record of its account."""
    party["purse"] += cents
    for item, count in goods.items():
        if held := party["cargo"].pop(item, 0) + count:
            party["cargo"][item] = held


def unload(world: RegionWorld, party: Party, to: str, cents: int, goods: dict[str, int]) -> None:
    """Moves some of a party's purse and cargo to another account."""
    if cents or goods:
        world.send_to_region(ROOT_REGION, HAND_ON, party["id"], to, cents, goods)
        note_cargo(party, -cents, {item: -count for item, count in goods.items()})


def unload_all(world: RegionWorld, party: Party, to: str) -> None:
    unload(world, party, to, party["purse"], dict(party["cargo"]))


def hand_on(world: RegionWorld, origin: str, to: str, cents: int, goods: dict[str, int]) -> None:
    """In "world", which holds both a party's account and a side's."""
    accounts.transfer(world, origin, to, cents, "cargo")
    taken = {item: stores.take_from_pantry(world, origin, item, goods[item]) for item in goods}
    accounts.deliver(world, to, 0, taken, "cargo")
