# Compiled by mypyc.
"""Lists and weighs one person's options, keeping the finalists.

Unless the decision is recorded in full, whatever cannot reach the finalists is skipped. Weighing
changes nothing, so skipping cannot change the run.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from tyrell_actors.core.actions import HAIR, UNBOUNDED, Action, Menu, Need
from tyrell_actors.core.context import Ctx
from tyrell_actors.core.curves import not_nan
from tyrell_actors.core.habits import habit_of
from tyrell_actors.core.maths import rounded
from tyrell_actors.core.needs import HOURS_PER_MS, read_levels
from tyrell_actors.core.obstacles import SHORTEST_MS, obstacle, walk_ms
from tyrell_actors.core.offers import offered_at, targets_at
from tyrell_actors.core.options import Option, Requirement
from tyrell_actors.core.person import ACTING, NOTHING, Person
from tyrell_actors.core.shortlists import Shortlist, Spec, nearest
from tyrell_actors.core.timetable import consult_timetable
from tyrell_actors.core.walks import standing_point
from tyrell_regions.time import NEVER

if TYPE_CHECKING:
    from tyrell_actors.core.places import Place

NO_RANK: Final = -1e300
_MARGIN: Final = 1.000001
"""Keeps a bound above the weight it bounds, whatever the rounding."""
_PROMISING: Final = 0.7
"""Each round weighs the actions that promise at least this share of the best one left."""


@final
class Ballot:
    """A module's `candidates` hook is given one as `out`: see `add` and `require`."""

    def __init__(self, person: Person) -> None:
        self.person = person
        self.settings = person.world.rules.settings
        self.ctx = Ctx(person.world, person)
        self.origin = person.at
        self.levels = vec[float]()
        self.full = False
        self.listed: list[Option] = []
        """Every option, when the decision is recorded in full."""
        self.finalists: list[Option] = []
        """Best first. Only the first `count` are this decision's."""
        self.count: i64 = 0
        self.top_rank = NO_RANK
        self.bar = 0.0
        """The least weight that could still make the finalists at the top rank."""
        self._required: list[Option] = []
        self._root = person.at
        self._number: i64 = 0
        self._appeals = vec[float]()
        self._promises = vec[float]()
        self._lift = NO_RANK
        self._considered = -1.0

    def open(self, person: Person, *, full: bool) -> None:
        rules = person.world.rules
        self.person = self.ctx.person = person
        self.settings = rules.settings
        self.origin = standing_point(person)
        self._root = self.origin.root
        self._number = rules.ballots = rules.ballots + 1
        if len(self.levels) < rules.need_slots:
            self.levels = vec[float]([0.0] * rules.need_slots)
        read_levels(person, self.levels)
        self.full = full
        self.count = 0
        self.top_rank, self.bar = NO_RANK, 0.0
        if full:
            self.listed = []
        if self._required:
            self._required = []

    def list_everything(self) -> None:
        person = self.person
        directive = person.directive
        if directive is not None and directive.until_ms > person.world.now_ms:
            self.require(directive)
        consult_timetable(person)
        for duty in person.duties:
            self.require(duty)
        menu = person.world.rules.menu()
        if self.full:
            for action in menu.actions:
                if _may(person, action):
                    self.offer(action, action.spec, None)
        else:
            self._offer_menu(menu)
        person.world.action_in_hand = None
        for hook in person.world.rules.hooks.candidates:
            hook(person, self)
        while self.count > 1 and self.finalists[self.count - 1].weight < self.bar:
            self.count -= 1

    def require(self, duty: Requirement) -> None:
        """Tests and weighs a required action at its nearest places."""
        person, action, spec = self.person, duty.what, duty.spec
        if action is not None:
            self.offer(action, action.spec if spec is None else spec, duty)
        elif spec is not None:
            ways = self._shortlist(spec, duty.target).seen_from(self._root)
            for offered in offered_at(person, ways[0].place) if ways else []:
                self._visit(offered, ways[0].place, ways[0].ms, duty, self._consider(offered))

    def add(self, option: Option) -> None:
        """Takes an option as it is, with its own rank and weight. It is tested on arrival."""
        option.decision = self.person.decisions
        if option.blocked is None and not option.weight > 0.0:
            option.blocked = "weighed_nothing"
        if self.full:
            option.parts = option.parts or [("base", option.weight)]
            self.listed.append(option)
        if option.blocked is None:
            self._admit(option)

    def offer(self, action: Action, spec: Spec, duty: Requirement | None) -> None:
        """Tests and weighs an action at its nearest places."""
        self.person.world.action_in_hand = action
        shortlist = self._shortlist(spec, None if duty is None else duty.target)
        self._tour(action, shortlist, duty, UNBOUNDED, UNBOUNDED)

    def _offer_menu(self, menu: Menu) -> None:
        """Takes the most promising actions first, so that the bar soon rules out the rest."""
        person, actions, usual = self.person, menu.actions, menu.lowest_rank
        if len(self._appeals) < len(actions):
            self._appeals = vec[float]([0.0] * len(actions))
            self._promises = vec[float]([0.0] * len(actions))
        appeals, promises, best = self._appeals, self._promises, 0.0
        for index in range(len(actions)):
            action = actions[index]
            promises[index] = 0.0
            if (action.rank < self.top_rank and not action.can_lift) or not _may(person, action):
                continue
            person.world.action_in_hand = action
            shortlist = self._shortlist(action.spec, None)
            appeal = appeals[index] = self._most_appeal(action, shortlist)
            rank = max(action.rank, self._lift)
            if rank > usual or action.most_favoured == UNBOUNDED:
                self._tour(action, shortlist, None, rank, appeal)
            elif self.top_rank <= usual:
                nearness = self._nearness(shortlist.nearest_ms + shortlist.head_start(self._root))
                promise = promises[index] = appeal * self._ceiling(action) * nearness
                best = max(best, promise)
        while best > 0.0 and not self._hopeless(usual, best):
            least, best = best * _PROMISING, 0.0
            for index in range(len(actions)):
                promise = promises[index]
                if promise < least:
                    best = max(best, promise)
                    continue
                promises[index] = 0.0
                if not self._hopeless(usual, promise):
                    action = person.world.action_in_hand = actions[index]
                    self._tour(
                        action, self._shortlist(action.spec, None), None, usual, appeals[index]
                    )

    def _shortlist(self, spec: Spec, target: str | None) -> Shortlist:
        """Found once in a decision, however many actions share the spec."""
        if spec.ballot != self._number or target is not None:
            spec.latest = nearest(self.person, spec, self.origin, target, self.ctx, reuse=True)
            spec.ballot = self._number if target is None else -1
        return spec.latest

    def _most_appeal(self, action: Action, shortlist: Shortlist) -> float:
        """A bound on the base weight at any of the places, with one on the rank in `_lift`."""
        if not action.grows_with_travel:
            self._lift = UNBOUNDED
            return UNBOUNDED
        farthest = shortlist.farthest_ms + shortlist.head_start(self._root)
        if shortlist.region != self.person.world.id:
            farthest = max(farthest, self.settings.window_ms)
        return self._appeal(action, max(farthest, SHORTEST_MS), shortlist.best_quality)

    def _tour(
        self,
        action: Action,
        shortlist: Shortlist,
        duty: Requirement | None,
        rank: float,
        appeal: float,
    ) -> None:
        """Visits places outward while the bounds `rank` and `appeal` leave them a chance."""
        if rank < self.top_rank and not self.full:
            return
        extra, ceiling = shortlist.head_start(self._root), self._consider(action)
        for way in shortlist.ways:
            travel = min(way.ms + extra, NEVER)
            if self._hopeless(rank, appeal * ceiling * self._nearness(travel)):
                return
            self._visit(action, way.place, travel, duty, ceiling)

    def _hopeless(self, rank: float, bound: float) -> bool:
        if self.full or rank > self.top_rank:
            return False
        return rank < self.top_rank or bound * _MARGIN < self.bar

    def _ceiling(self, action: Action) -> float:
        """The most that the factors other than travel can multiply this action's base by."""
        return action.considerations.ceiling * self._leaning(action)

    def _consider(self, action: Action) -> float:
        """Like `_ceiling`, but reads the considerations now if they are the same everywhere."""
        factors = action.considerations
        if factors.empty or not factors.steady or self.full:
            self._considered = -1.0
            return self._ceiling(action)
        self._considered = factors.product(self.ctx)
        return self._considered * self._leaning(action)

    def _leaning(self, action: Action) -> float:
        person = self.person
        leaning = action.most_favoured * habit_of(person, action)
        if person.instincts is not NOTHING:
            leaning *= person.instincts.get(action.id, 1.0)
        if action is person.last:
            leaning *= max(1.0, self.settings.repeat)
        return leaning if person.doing is None else leaning * max(1.0, self.settings.inertia)

    def _nearness(self, travel: i64) -> float:
        return 1.0 / (1.0 + float(travel) / self.settings.travel_scale_ms)

    def _appeal(self, action: Action, travel: i64, quality: float) -> float:
        """The base weight on arriving after `travel`. It leaves any lifted rank in `_lift`."""
        settings = self.settings
        hours = float(travel) * HOURS_PER_MS
        base, lift = action.base, NO_RANK
        for relief in action.reliefs:
            need = relief.need
            level = min(1.0, self.levels[need.index] + need.rise * hours)
            amount = relief.middle * quality
            base += need.curve.at(level) * min(amount, max(level, settings.relief_floor))
            if level >= need.urgent - HAIR and amount >= settings.lift_relief - HAIR:
                lift = max(lift, self._lifted(need, level))
        self._lift = lift
        return base

    def _lifted(self, need: Need, level: float) -> float:
        settings = self.settings
        if level < need.desperate - HAIR:
            return settings.urgent_rank
        excess = (level - settings.desperate) * settings.desperate_slope
        return max(settings.urgent_rank, rounded(settings.desperate_rank + excess, 3))

    def _visit(
        self, action: Action, place: Place, travel: i64, duty: Requirement | None, ceiling: float
    ) -> None:
        """Weighs an action at one place."""
        person = self.person
        travel = walk_ms(person, place, travel)
        base = self._appeal(action, travel, place.quality)
        rank = max(action.rank, self._lift)
        if duty is not None:
            base, rank = max(base, 0.0) + 1.0, duty.rank
        if self._hopeless(rank, base * ceiling * self._nearness(travel)):
            return
        if duty is None and self._required and self._is_twin(action, place, rank):
            return
        if action.aimed and (duty is None or duty.target is None):
            for target in targets_at(person, action, place):
                self._weigh(self._option(action, place, travel, rank, duty, target), base, duty)
        else:
            self._weigh(self._option(action, place, travel, rank, duty, None), base, duty)

    def _is_twin(self, action: Action, place: Place, rank: float) -> bool:
        for required in self._required:
            if required.what is action and required.at is place and required.rank >= rank:
                return True
        return False

    def _option(
        self,
        action: Action,
        place: Place,
        travel: i64,
        rank: float,
        duty: Requirement | None,
        target: str | None,
    ) -> Option:
        option = Option(action, place, rank, "need")
        option.travel_ms = travel
        option.decision = self.person.decisions
        option.target = target
        if duty is not None:
            option.layer = duty.layer
            option.until_ms = duty.until_ms
            option.fill = action.fill and duty.what is not None
            option.staff = duty.layer == "job"
            option.target = target or duty.target
            option.together_with = duty.together_with
        return option

    def _weigh(self, option: Option, base: float, duty: Requirement | None) -> None:
        person = self.person
        if self.full:
            option.parts = []
        self.ctx.weigh(option)
        blocked = obstacle(person, option, self.ctx, person.world.now_ms + option.travel_ms)
        if blocked is None and base <= 0.0:
            blocked = "nothing_in_it"
        option.weight = 0.0
        if blocked is None:
            self._multiply(option, base, free=duty is None)
            blocked = None if option.weight > 0.0 else "weighed_nothing"
        if self.full:
            option.blocked = blocked
            self.listed.append(option)
        if blocked is None:
            option.tested = option.target is None
            if duty is not None:
                self._required.append(option)
            self._admit(option)

    def _multiply(self, option: Option, base: float, *, free: bool) -> None:
        person, action, settings = self.person, option.what, self.settings
        option.weight = base
        if self.full:
            option.parts = [("base", base)]
        if self._considered >= 0.0:
            option.weight *= self._considered
        elif not action.considerations.empty:
            option.weight *= action.considerations.product(self.ctx, option.parts)
        _scale(option, "habit", habit_of(person, action))
        if person.instincts is not NOTHING:
            _scale(option, "instinct", person.instincts.get(action.id, 1.0))
        _scale(option, "travel", self._nearness(option.travel_ms))
        recent = person.world.now_ms - person.last_end_ms < settings.repeat_window_ms
        if free and action is person.last and action.palls_on_repeat and recent:
            _scale(option, "did it last", settings.repeat)
        doing = person.doing
        if doing is not None and doing.mode == ACTING:
            same = doing.option.what is action and doing.option.at is option.at
            _scale(option, "carrying on", settings.inertia if same else 1.0)
        for hook in action.consider:
            for name, factor in hook(person, option) or ():
                _scale(option, name, max(0.0, not_nan(factor, name)))

    def _admit(self, option: Option) -> None:
        if option.rank < self.top_rank:
            return
        if option.rank > self.top_rank:
            self.top_rank = option.rank
            self.count = 0
        finalists, top, index = self.finalists, self.settings.top, self.count
        if index < top:
            self.count += 1
            if index == len(finalists):
                finalists.append(option)
        while index > 0 and option.beats(finalists[index - 1]):
            if index < top:
                finalists[index] = finalists[index - 1]
            index -= 1
        if index < top:
            finalists[index] = option
        last = finalists[top - 1].weight if self.count == top else 0.0
        self.bar = max(last, self.settings.cut * finalists[0].weight)


def _scale(option: Option, name: str, factor: float) -> None:
    option.weight *= factor
    if option.parts is not None and factor != 1.0:
        option.parts.append((name, factor))


def _may(person: Person, action: Action) -> bool:
    return action.job is None or (person.job is not None and person.job.id == action.job)
