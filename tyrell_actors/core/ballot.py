# Compiled by mypyc.
"""Lists and weighs one person's options, keeping the finalists.

Unless the decision is recorded in full, whatever cannot reach the finalists is skipped. Weighing
changes nothing, so skipping cannot change the run.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from tyrell_actors.core.actions import UNBOUNDED, Action
from tyrell_actors.core.context import Ctx
from tyrell_actors.core.hours import ALL_DAY, half_hours
from tyrell_actors.core.language import all_hold
from tyrell_actors.core.menu import Course, Menu
from tyrell_actors.core.needs import read_levels
from tyrell_actors.core.obstacles import is_out_of_hours, obstacle, walk_ms
from tyrell_actors.core.offers import offered_at, people_to_aim_at
from tyrell_actors.core.options import FREE, Option, Requirement
from tyrell_actors.core.person import NOT_WEIGHING, Person
from tyrell_actors.core.settings import SHORTEST_MS
from tyrell_actors.core.shortlists import Shortlist, Spec, nearest
from tyrell_actors.core.tastes import most_considered, refresh_tastes, steady_product, taste_for
from tyrell_actors.core.timetable import consult_timetable
from tyrell_actors.core.walks import standing_point
from tyrell_actors.core.weights import appeal, apply_factors, most_leaning, remoteness

if TYPE_CHECKING:
    from tyrell_actors.core.places import Place

NO_RANK: Final = -1e300
_MARGIN: Final = 1.000001
"""Keeps a bound above the weight it bounds, whatever the rounding."""
_SHORTEST_SPAN: Final = SHORTEST_MS * 1.0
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
        self.finalists = vec[Option]()
        """Best first. Only the first `count` are this decision's."""
        self.count: i64 = 0
        self.top_rank = NO_RANK
        self.bar = 0.0
        """The least weight that could still make the finalists at the top rank."""
        self._required: list[Option] = []
        self._root = person.at
        self._number: i64 = 0
        self._by_links = True
        self._drafts = vec[Option]()
        self._drafted: i64 = 0
        self._considered = -1.0

    def open(self, person: Person, *, full: bool) -> None:
        rules = person.world.rules
        self.person = self.ctx.person = person
        self.ctx.world, self.ctx.decision = person.world, person.decisions
        self.settings = rules.settings
        self._by_links = rules.shell_travel is None
        rules.atlas.roads()  # Drops the shortlists if the map has changed.
        self.origin = standing_point(person)
        self._root = self.origin.root
        self._number = rules.ballots = rules.ballots + 1
        if len(self.levels) < rules.need_slots:
            self.levels = vec[float]([0.0] * rules.need_slots)
        read_levels(person, self.levels)
        if person.tastes_version != rules.version:
            refresh_tastes(person)
        self.full = full
        self.count = self._drafted = 0
        self.top_rank, self.bar = NO_RANK, 0.0
        if full:
            self.listed = []
        else:  # A callback may open a full ballot inside this one, which must leave the marks.
            self._mark_barred_actions(person)
        if self._required:
            self._required = []

    def _mark_barred_actions(self, person: Person) -> None:
        for bar in person.bars:
            if bar.until_ms <= person.world.now_ms:
                continue
            if bar.at is None:
                bar.what.cooling_in = self._number
            else:
                bar.what.barred_in = self._number

    def list_everything(self) -> None:
        person = self.person
        person.weighing = self._number
        try:
            self._list(person)
        finally:
            person.weighing = NOT_WEIGHING

    def _list(self, person: Person) -> None:
        directive = person.directive
        if directive is not None and directive.until_ms > person.world.now_ms:
            self.require(directive)
        consult_timetable(person)
        for duty in person.duties:
            self.require(duty)
        menu = person.world.rules.menu()
        if self.full:
            for action in menu.actions:
                if _is_qualified(person, action):
                    self.offer(action, action.spec, None)
        else:
            self._offer_menu(menu)
        person.world.action_in_hand = None
        for hook in person.world.rules.hooks.candidates:
            hook.candidates(person, self)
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
                if not offered.is_claimed:
                    travel = walk_ms(person, ways[0].place, ways[0].ms)
                    self._visit(offered, ways[0].place, travel, duty, self._consider(offered, duty))
            for hook in person.world.rules.hooks.on_offer:
                if ways:
                    hook(person, self, duty, ways[0].place)

    def add(self, option: Option) -> None:
        """Takes an option as it is, with its own rank and weight. It is tested on arrival."""
        option.decision = self.person.decisions
        if option.blocked is None and not option.weight > 0.0:
            option.blocked = "weighed_nothing"
        if self.full:
            if not option.parts:
                option.note("base", option.weight)
            self.listed.append(option)
        if option.blocked is None:
            self._admit(option)

    def offer(self, action: Action, spec: Spec, duty: Requirement | None) -> None:
        """Tests and weighs an action at its nearest places."""
        if not self.full and self._is_plainly_out(action):
            return
        self.person.world.action_in_hand = action
        shortlist = self._shortlist(spec, None if duty is None else duty.target)
        self._tour(action, shortlist, duty, UNBOUNDED, UNBOUNDED)

    def weigh(
        self,
        action: Action,
        place: Place,
        travel: i64,
        base: float,
        rank: float,
        duty: Requirement | None = None,
        target: str | None = None,
    ) -> Option:
        """Tests an action whose base a module has worked out, and applies the usual factors."""
        self.person.world.action_in_hand = action
        self._considered = -1.0
        option = self._option(action, place, travel, rank, duty, target)
        if duty is not None or not self._is_twin(action, place, rank):
            self._weigh(option, base, duty)
        return option

    def _offer_menu(self, menu: Menu) -> None:
        """Takes the most promising actions first, so that the bar soon rules out the rest."""
        usual, best, promises = menu.lowest_rank, 0.0, menu.promises
        menu.hopeful_count = 0
        for course in menu.courses:
            if course.can_lift or course.highest_rank >= self.top_rank:
                promise = self._survey(menu, course)
                best = promise if promise > best else best
        while best > 0.0 and self._has_a_chance(usual, best):
            least, best = best * _PROMISING, 0.0
            for index in range(menu.hopeful_count):
                promise = promises[index]
                if promise < least:
                    best = promise if promise > best else best
                    continue
                promises[index] = 0.0
                if self._has_a_chance(usual, promise):
                    action = self.person.world.action_in_hand = menu.actions[menu.hopefuls[index]]
                    shortlist = self._shortlist(action.spec, None)
                    self._tour(action, shortlist, None, usual, menu.appeals[index])

    def _has_a_chance(self, rank: float, promise: float) -> bool:
        """The bar is that of the top rank, and says nothing of a higher one."""
        return promise * _MARGIN >= self.bar if rank == self.top_rank else rank > self.top_rank

    def _survey(self, menu: Menu, course: Course) -> float:
        """Notes the most that each action could weigh, and returns the best of those promises.

        An action that could outrank the usual choices is weighed there and then instead.
        """
        person, settings, levels = self.person, self.settings, self.levels
        shortlist = self._shortlist(course.spec, None)
        extra = shortlist.head_span(self._root)
        farthest, nearby = shortlist.farthest + extra, shortlist.nearest + extra
        shortest = _SHORTEST_SPAN if shortlist.region is person.world.id else settings.crossing_span
        farthest = farthest if farthest > shortest else shortest
        near, best, index = 1.0 / remoteness(nearby, settings), 0.0, course.first - 1
        is_open = shortlist.half_hours
        if is_open != ALL_DAY or course.keeps_hours:
            now = person.world.now_ms
            is_open &= half_hours(now + int(nearby), now + int(farthest))
        for action in course.actions:
            index += 1
            if action.job is None:
                if is_open & action.half_hours == 0:
                    continue
            elif not _is_qualified(person, action):
                continue
            considered = most_considered(person, action)
            if considered == 0.0 or self._is_plainly_out(action):
                continue
            base = rank = UNBOUNDED
            if action.grows_with_travel:
                base, rank = appeal(action, levels, farthest, shortlist.best_quality, settings)
            if rank > menu.lowest_rank or action.most_favoured == UNBOUNDED:
                person.world.action_in_hand = action
                self._tour(action, shortlist, None, rank, base)
            elif self.top_rank <= rank:
                promise = base * near * considered * most_leaning(person, action)
                menu.note(index, base, promise)
                best = promise if promise > best else best
        return best

    def _is_plainly_out(self, action: Action) -> bool:
        """Whether a cooldown or the level of a need rules it out."""
        if len(action.need_gate) > 0:
            for gate in action.need_gate:
                if not gate.condition.holds_at(self.levels[gate.index]):
                    return True
        return action.cooling_in == self._number

    def _shortlist(self, spec: Spec, target: str | None) -> Shortlist:
        """Found once in a decision, however many actions share the spec."""
        if spec.ballot != self._number or target is not None:
            spec.ballot = self._number
            if self._by_links and not spec.personal:
                spec.latest = spec.nearest_fixed(self._root, self.settings.places_per_action)
            else:
                spec.latest = nearest(self.person, spec, self.origin, target, self.ctx, reuse=True)
                if target is not None:
                    spec.ballot = -1
        return spec.latest

    def _tour(
        self,
        action: Action,
        shortlist: Shortlist,
        duty: Requirement | None,
        rank: float,
        most: float,
    ) -> None:
        """Visits places outward while the bounds on rank and appeal leave them a chance."""
        if rank < self.top_rank and not self.full:
            return
        person = self.person
        extra, head = shortlist.head_start(self._root), shortlist.head_span(self._root)
        keeps_hours = duty is None and action.job is None and not self.full
        ceiling = -1.0
        for way in shortlist.ways:
            if ceiling >= 0.0 and self._hopeless(rank, most * ceiling, way.span + head):
                return
            travel = walk_ms(person, way.place, way.ms + extra)
            if keeps_hours and is_out_of_hours(action, way.place, person.world.now_ms + travel):
                continue
            if ceiling < 0.0:
                if not self.full:
                    if taste_for(person, action, self.ctx) == 0.0:
                        return
                    if len(action.gate) > 0 and not all_hold(action.gate, self.ctx):
                        return
                    if action.is_gate_whole and action.barred_in != self._number:
                        action.vetted_in = self._number
                ceiling = self._consider(action, duty)
                if self._considered == 0.0:
                    return
            self._visit(action, way.place, travel, duty, ceiling)

    def _hopeless(self, rank: float, bound: float, travel_ms: float) -> bool:
        """Whether a weight of at most `bound`, before the walk counts, must miss the finalists."""
        if self.full or rank > self.top_rank:
            return False
        if rank < self.top_rank:
            return True
        return bound * _MARGIN < self.bar * remoteness(travel_ms, self.settings)

    def _consider(self, action: Action, duty: Requirement | None) -> float:
        """The most that the factors other than travel can multiply an action's base by.

        Considerations that are the same everywhere are read now, once.
        """
        factors, ceiling = action.considerations, action.considerations.ceiling
        self._considered = -1.0
        if factors.steady and not factors.empty and not self.full:
            ceiling = self._considered = steady_product(self.person, action, self.ctx)
        return ceiling * most_leaning(self.person, action) if duty is None else UNBOUNDED

    def _visit(
        self, action: Action, place: Place, travel: i64, duty: Requirement | None, ceiling: float
    ) -> None:
        """Weighs an action at one place."""
        span = float(travel)
        base, rank = appeal(action, self.levels, span, place.quality, self.settings)
        if duty is not None:
            base, rank = max(base, 0.0) + 1.0, duty.rank
        if self._hopeless(rank, base * ceiling, span):
            return
        if duty is None and self._required and self._is_twin(action, place, rank):
            return
        if action.aimed and (duty is None or duty.target is None):
            for target in people_to_aim_at(self.person, action, place):
                option = self._draft(action, place, travel, rank, duty, target)
                try:
                    option.aimed_at = target
                    self._weigh(option, base, duty)
                finally:
                    option.aimed_at = None  # The collector cannot see a cycle through an option.
        else:
            self._weigh(self._draft(action, place, travel, rank, duty, None), base, duty)

    def _draft(
        self,
        action: Action,
        place: Place,
        travel: i64,
        rank: float,
        duty: Requirement | None,
        target: Person | None,
    ) -> Option:
        """A free choice that nothing will keep is written over one from an earlier decision."""
        if self.full or duty is not None or action.shows_options:
            aim = None if target is None else target.id
            return self._option(action, place, travel, rank, duty, aim)
        if self._drafted == len(self._drafts):
            self._drafts = append(self._drafts, Option(action, place, rank, FREE))
        option = self._drafts[self._drafted]
        self._drafted += 1
        option.is_draft = True
        option.what, option.at, option.rank = action, place, rank
        option.travel_ms, option.decision = travel, self.person.decisions
        if target is not None:
            option.target, option.target_number = target.id, target.number
            option.is_target_vetted = travel == 0 and action.has_plain_targets
        elif option.target is not None:
            option.target, option.target_number = None, -1
        return option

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
        option = Option(action, place, rank, FREE)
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
        option.is_explained = self.full
        if option.what.reads_option or person.world.rules.atlas.has_slot_conditions:
            self.ctx.weigh(option)
        arrival = person.world.now_ms + option.travel_ms
        blocked = obstacle(person, option, self.ctx, arrival, option.what.vetted_in == self._number)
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
        option.weight = base
        if self.full:
            option.note("base", base)
        if self._considered >= 0.0:
            option.weight *= self._considered
        elif not option.what.considerations.empty:
            option.weight *= option.what.considerations.product(
                self.ctx, option if self.full else None
            )
        apply_factors(self.person, option, self.settings, free=free)

    def _admit(self, option: Option) -> None:
        if option.rank < self.top_rank:
            return
        if option.rank > self.top_rank:
            self.top_rank = option.rank
            self.count = 0
        top, index = self.settings.top, self.count
        if index < top:
            self.count += 1
            if index == len(self.finalists):
                self.finalists = append(self.finalists, option)
        finalists = self.finalists
        while index > 0 and option.beats(finalists[index - 1]):
            if index < top:
                finalists[index] = finalists[index - 1]
            index -= 1
        if index < top:
            finalists[index] = option
        last = finalists[top - 1].weight if self.count == top else 0.0
        self.bar = max(last, self.settings.cut * finalists[0].weight)


def _is_qualified(person: Person, action: Action) -> bool:
    return action.job is None or (person.job is not None and person.job.id == action.job)
