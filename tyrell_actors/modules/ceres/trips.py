# Compiled by mypyc.
"""Members of a household who leave its purse's region, and come back."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from tyrell_actors.core.actions import Action
from tyrell_actors.core.context import Ctx
from tyrell_actors.core.language import all_hold
from tyrell_actors.core.person import WALKING, Person
from tyrell_actors.core.prepared import Prepared
from tyrell_actors.core.shortlists import nearest
from tyrell_actors.core.timetable import consult_timetable
from tyrell_actors.modules.ceres.accounts import add_to_purse, add_to_wallet, deliver, purse, wallet
from tyrell_actors.modules.ceres.deals import price_of, tariff_of
from tyrell_actors.modules.ceres.state import Pocket, Store, books_of, pocket_of
from tyrell_actors.modules.ceres.stores import count_in, put_in_pantry, take_from
from tyrell_regions.time import HOUR_MS

if TYPE_CHECKING:
    from tyrell_actors.core.region import RegionWorld

TOP_UP: Final = "ceres.top_up"
TOPPED_UP: Final = "ceres.topped_up"


def _draw(world: RegionWorld, household: str, price: int) -> int:
    """Takes a member's share out of the purse, or the price if that is more."""
    held = purse(world, household)
    if held <= 0:
        return 0
    members = max(1, books_of(world).members.get(household, 0))
    cents = min(held, max(held // members, price))
    add_to_purse(world, household, -cents)
    return cents


def _pantry_copy(world: RegionWorld, household: str) -> Store:
    return dict(books_of(world).pantries.get(household, {}))


def left(person: Person) -> None:
    world, pocket, doing = person.world, pocket_of(person), person.doing
    if pocket is None or pocket.region != world.id:
        return
    price = 0
    if doing is not None and doing.mode == WALKING:
        price = price_of(world.rules, doing.option.what)
    add_to_wallet(person, _draw(world, pocket.household, price))
    pocket.noted_cents = purse(world, pocket.household)
    pocket.noted_pantry = _pantry_copy(world, pocket.household)


def deposit(person: Person) -> None:
    """If they are in the purse's region, empties their wallet and shopping into it."""
    world, pocket = person.world, pocket_of(person)
    if pocket is None or pocket.region != world.id:
        return
    cents = wallet(person)
    add_to_wallet(person, -cents)
    add_to_purse(world, pocket.household, cents)
    for item in sorted(pocket.shopping):
        count = take_from(person.inventory, item, count_in(pocket.shopping, item))
        put_in_pantry(world, pocket.household, item, count)
    clear_notes(pocket)


def clear_notes(pocket: Pocket) -> None:
    pocket.noted_cents, pocket.noted_pantry, pocket.shopping = 0, {}, {}


@final
class TopUps(Prepared):
    def deciding(self, person: Person) -> None:
        """Sends home for money, at most hourly, if a price here is beyond their wallet."""
        world, pocket = person.world, pocket_of(person)
        if pocket is None or not pocket.region or pocket.region == world.id:
            return
        if world.now_ms >= pocket.next_top_up_ms:
            price = _price_out_of_reach(person, pocket)
            if price > 0:
                pocket.next_top_up_ms = world.now_ms + HOUR_MS
                world.send_to_region(pocket.region, TOP_UP, pocket.household, person.id, price)


def _price_out_of_reach(person: Person, pocket: Pocket) -> int:
    """That of something they must do or just failed at, else the least of what is on offer."""
    rules, own = person.world.rules, wallet(person)
    least = 0
    for deal in tariff_of(rules).priced:
        action, price = deal.action, deal.price
        if price <= own:
            continue
        if _is_called_for(person, action):
            return price
        within_means = price <= own + pocket.noted_cents
        if within_means and (least == 0 or price < least) and _is_on_offer(person, action):
            least = price
    return least


def _is_called_for(person: Person, action: Action) -> bool:
    if person.directive is not None and person.directive.what is action:
        return True
    consult_timetable(person)
    for duty in person.duties:
        if duty.what is action:
            return True
    for bar in person.bars:
        if bar.what is action and bar.at is person.at and bar.until_ms > person.world.now_ms:
            return True
    return False


def _is_on_offer(person: Person, action: Action) -> bool:
    world, job = person.world, person.job
    if not action.is_free_choice() or action.job not in (None, None if job is None else job.id):
        return False
    ctx = Ctx(world, person)
    ctx.decision = person.decisions
    for way in nearest(person, action.spec, person.at, None, ctx).ways:
        if way.place.region == world.id and world.is_open(way.place, world.now_ms):
            return all_hold(action.who, ctx)
    return False


def top_up(world: RegionWorld, household: str, id: str, price: int) -> None:
    cents = _draw(world, household, price)
    note = purse(world, household), _pantry_copy(world, household)
    world.send(id, TOPPED_UP, id, cents, {}, household, note[0], note[1])


def topped_up(
    world: RegionWorld,
    id: str,
    cents: int,
    goods: dict[str, int],
    household: str,
    balance: int,
    pantry: Store,
) -> None:
    person = world.people.get(id)
    pocket = None if person is None else pocket_of(person)
    if pocket is None or pocket.household != household:
        deliver(world, household, cents, goods, "top-up")  # They are gone, or have quit.
        return
    deliver(world, id, cents, goods, "top-up")
    if pocket.region != world.id:
        pocket.noted_cents, pocket.noted_pantry = balance, pantry
