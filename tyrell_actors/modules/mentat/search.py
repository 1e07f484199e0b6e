# Compiled by mypyc.
"""The cheapest way to get an item. Searching changes nothing."""

from __future__ import annotations

import math
from typing import Final, final

from mypy_extensions import i64

from tyrell_actors.core.context import Ctx
from tyrell_actors.core.language import all_hold
from tyrell_actors.core.obstacles import walk_ms
from tyrell_actors.core.person import Person
from tyrell_actors.core.places import Edge, Place
from tyrell_actors.core.shortlists import nearest
from tyrell_actors.core.walks import standing_point
from tyrell_actors.modules.ceres.accounts import funds_for
from tyrell_actors.modules.ceres.stores import count_held
from tyrell_actors.modules.ceres.trade import shortfall, sold_out
from tyrell_actors.modules.mentat.costs import cost_of
from tyrell_actors.modules.mentat.openings import believes_open
from tyrell_actors.modules.mentat.playbook import Provider, playbook_of
from tyrell_actors.modules.mentat.state import DO, Step
from tyrell_regions.time import NEVER, to_minutes

MOST_PROVIDERS: Final = 256
"""A search tries this many in all, and then keeps its best so far."""
MOST_STEPS: Final = 256
"""No route is longer."""

_ONE: Final = 1000


@final
class Route:
    def __init__(self, count: int, cost: float, price: int) -> None:
        self.steps: list[Step] = []
        self.count = count
        """Thousandths of the item that it provides."""
        self.cost = cost
        """In minutes."""
        self.price = price
        """In cents."""


def has_one(person: Person, item: str) -> bool:
    """Whether they have at least one, counting their pantry."""
    return count_held(person, item) >= _ONE


def find_route(
    person: Person, item: str, depth: int = -1, avoided: list[list[str]] | None = None
) -> Route | None:
    """The cheapest route to an item, without the [action, place] pairs that are `avoided`."""
    search = Search(person, avoided or [])
    return search.route(item, search.playbook.settings.depth if depth < 0 else depth)


@final
class Search:
    def __init__(self, person: Person, avoided: list[list[str]]) -> None:
        ctx = Ctx(person.world, person)
        ctx.decision = person.decisions
        self.playbook = playbook_of(person.world.rules)
        self._person = person
        self._avoided = avoided
        self._ctx = ctx
        self._origin = standing_point(person)
        self._path: list[str] = []
        self._tried = 0

    def route(self, item: str, depth: int) -> Route | None:
        providers = self.playbook.providers.get(item)
        if providers is None or depth <= 0 or item in self._path:
            return None
        best: Route | None = None
        self._path.append(item)
        for provider in providers:
            if self._tried >= MOST_PROVIDERS:
                break
            self._tried += 1
            route = self._through(provider, depth)
            if route is not None and (best is None or route.cost < best.cost):
                best = route
        self._path.pop()
        return best

    def _through(self, provider: Provider, depth: int) -> Route | None:
        person, action, deal = self._person, provider.action, provider.deal
        way = self._nearest_way(provider) if self._is_allowed(provider) else None
        if way is None:
            return None
        place = way.place
        cost = cost_of(person, action, place.region) + to_minutes(way.ms)
        if math.isinf(cost) or not all_hold(provider.other_conditions, self._ctx):
            return None
        route = Route(provider.count, cost, 0 if deal is None else deal.price)
        for item, lacking in self._shortfalls(provider, place).items():
            part = self.route(item, depth - 1)
            if part is None:
                return None
            times = (lacking + part.count - 1) // part.count
            if len(route.steps) + times * len(part.steps) >= MOST_STEPS:
                return None
            route.steps.extend(part.steps * times)
            route.cost += part.cost * times
            route.price += part.price * times
        if route.price > 0 and route.price > funds_for(person, place.region):
            return None
        route.steps.append(Step(DO, action.id, (place.id,) if place.id else ()))
        return route

    def _is_allowed(self, provider: Provider) -> bool:
        action, job, ctx = provider.action, self._person.job, self._ctx
        if action.job is not None and (job is None or job.id != action.job):
            return False
        ctx.what, ctx.at, ctx.draws = action, None, 0
        return all_hold(action.who, ctx)

    def _nearest_way(self, provider: Provider) -> Edge | None:
        """It leaves the context on the place found."""
        person = self._person
        shortlist = nearest(person, provider.action.spec, self._origin, None, self._ctx)
        head_start = shortlist.head_start(self._origin.root)
        for way in shortlist.ways:
            travel: i64 = walk_ms(person, way.place, min(way.ms + head_start, NEVER))
            if travel < NEVER and self._serves(provider, way.place, travel):
                self._ctx.at, self._ctx.travel_ms = way.place, travel
                return Edge(way.place, travel)
        return None

    def _serves(self, provider: Provider, place: Place, travel: i64) -> bool:
        person, action, deal = self._person, provider.action, provider.deal
        now = person.world.now_ms
        if not place.declared or (self._avoided and [action.id, place.id] in self._avoided):
            return False
        for bar in person.bars:
            if bar.what is action and bar.until_ms > now and (bar.at is None or bar.at is place):
                return False
        if action.hours is not None and not action.hours.hold(now + travel):
            return False
        if not person.world.is_open(place, now + travel) and not believes_open(person, place):
            return False
        if deal is None:
            return True
        if deal.has_store and any(shortfall(person, deal, place, item) > 0 for item in deal.uses):
            return False
        return sold_out(person, deal, place) is None

    def _shortfalls(self, provider: Provider, place: Place) -> dict[str, int]:
        person, deal = self._person, provider.deal
        lacking = {item: 1 for item in provider.wanted if count_held(person, item) == 0}
        if deal is not None and not deal.has_store:
            for item in deal.uses:
                count = shortfall(person, deal, place, item)
                if count > 0:
                    lacking[item] = count
        return lacking
