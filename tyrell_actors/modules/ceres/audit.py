"""Counts all money and goods where they really are, to set against what came and went."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import astuple

from tyrell_actors.core.places import Place
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.core.rules import Rules
from tyrell_actors.modules.ceres import accounts, dues, shops, trips
from tyrell_actors.modules.ceres.amounts import CENTS, THOUSANDTHS
from tyrell_actors.modules.ceres.state import MONEY, NAME, books_of
from tyrell_actors.modules.ceres.stores import count_in
from tyrell_actors.modules.ceres.views import Balance, Totals

_CARRIERS = (accounts.DELIVER, accounts.ESTATE, shops.SHELVE, trips.TOPPED_UP, dues.CLAIM)
_HELD, _IN_FLIGHT, _CREATED, _DESTROYED = range(4)

Tally = defaultdict[str, list[int]]


def _tally() -> Tally:
    return defaultdict(lambda: [0, 0, 0, 0])


def _scale(key: str) -> int:
    return CENTS if key == MONEY else THOUSANDTHS


def _shops_by_region(rules: Rules) -> dict[str, list[Place]]:
    found: dict[str, list[Place]] = {}
    for place in rules.atlas.places.values():
        if place.declared and place.extra(NAME) is not None:
            found.setdefault(place.region, []).append(place)
    return found


def totals(world: RegionWorld) -> Totals:
    """All money and goods: what is held, what is in the mail, and what came and went."""
    books, tally = books_of(world), _tally()
    people = world.people.values()
    tally[MONEY][_HELD] = sum(map(accounts.wallet, people)) + sum(books.purses.values())
    stores = [person.inventory for person in people] + list(books.pantries.values())
    stores += [shops.stored_stock(world, site.place) for site in world.sites.values()]
    for store in stores:
        for item in store:
            tally[item][_HELD] += count_in(store, item)
    for place in world.rules.derived(_shops_by_region).get(world.id, ()):
        for item, count in shops.unbooked(world, place).items():
            tally[item][_HELD] += count
            tally[item][_CREATED] += count
    for letter in world.waiting.mail:
        if letter.subject in _CARRIERS and letter.body is not None:
            for key, count in {MONEY: letter.body[1], **letter.body[2]}.items():
                tally[key][_IN_FLIGHT] += count
    for column, counters in ((_CREATED, books.created), (_DESTROYED, books.destroyed)):
        for key, count in counters.items():
            tally[key][column] += count
    return _totals_of(tally)


def _totals_of(tally: Tally) -> Totals:
    balances = {
        key: Balance(*(count / _scale(key) for count in tally[key]))
        for key in sorted({MONEY, *tally})
    }
    return Totals(balances.pop(MONEY), balances)


def _exact(found: Totals) -> Iterator[tuple[str, list[int]]]:
    for key, balance in {MONEY: found.money, **found.goods}.items():
        yield key, [round(amount * _scale(key)) for amount in astuple(balance)]


def add_up(answers: list[Totals]) -> Totals:
    tally = _tally()
    for answer in answers:
        for key, counts in _exact(answer):
            tally[key] = [a + b for a, b in zip(tally[key], counts, strict=True)]
    return _totals_of(tally)


def discrepancies(found: Totals) -> Iterator[str]:
    for key, (held, in_flight, created, destroyed) in _exact(found):
        if gap := held + in_flight - created + destroyed:
            name = "money" if key == MONEY else f"the item {key!r}"
            yield (
                f"{name} does not balance: there is {abs(gap) / _scale(key):g} too "
                f"{'much' if gap > 0 else 'little'}. Code that edits vars['money'] or an "
                "inventory by hand must use Ceres's inputs or effects instead."
            )
