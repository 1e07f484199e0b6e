# Compiled by mypyc.
"""Routines and jobs: what they require now, and when that next changes."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, final

from librt.vecs import append, pop, vec
from mypy_extensions import i64

from tyrell_actors.core.context import Ctx
from tyrell_actors.core.hours import Hours
from tyrell_actors.core.language import all_hold
from tyrell_actors.core.options import Requirement
from tyrell_mailbox.plain import decode, encode
from tyrell_regions.time import DAY_MS, NEVER, to_ms

if TYPE_CHECKING:
    from tyrell_actors.core.person import Person
    from tyrell_actors.core.rules import Rules

_MOST_SHARED: Final = 20_000


@final
class Weekdays:
    def __init__(self, days: list[int] | None) -> None:
        self._every_day = days is None
        self._days = vec[i64](days or [])

    def include(self, weekday: i64) -> bool:
        for day in self._days:
            if day == weekday:
                return True
        return self._every_day


@final
class Entry:
    def __init__(self, row: dict[str, Any], rules: Rules) -> None:
        do, at = row.get("do", "*"), tuple(row.get("at", ()))
        self.begins = to_ms(row["hour"] * 60.0)
        self.what = None if do == "*" else rules.action(do)
        self.spec = rules.spec(at) if at else None
        self.requires_nothing = do == "*" and at in ((), ("here",))
        self.rank: float | None = row.get("rank")
        self.together_with: str | None = row.get("together_with")


@final
class Variant:
    def __init__(self, row: dict[str, Any], rules: Rules) -> None:
        self.days = Weekdays(row.get("days"))
        self.when = rules.language.conditions(row.get("when", ()))
        self.plan = [Entry(entry, rules) for entry in row["plan"]]


@final
class Routine:
    def __init__(self, packed: bytes, rules: Rules) -> None:
        row: list[Any] = decode(packed)
        variants = [Variant(variant, rules) for variant in row]
        self.row = row
        self.packed = packed
        self.variants = variants
        self.conditional = any(len(variant.when) > 0 for variant in variants)

    def plan_for(self, person: Person, day: i64) -> list[Entry]:
        weekday = day % person.world.rules.settings.week
        for variant in self.variants:
            if variant.days.include(weekday) and (
                not variant.when or all_hold(variant.when, _looking(person))
            ):
                return variant.plan
        return []

    def consult(self, person: Person) -> i64:
        """Adds what is required now, and returns when that may change."""
        now = person.world.now_ms
        day = now // DAY_MS
        midnight = day * DAY_MS
        today = self.plan_for(person, day)
        current: Entry | None = None
        until: i64 = NEVER
        for entry in today:
            if midnight + entry.begins > now:
                until = midnight + entry.begins
                break
            current = entry
        if today and current is None:
            yesterday = self.plan_for(person, day - 1)
            current = yesterday[-1] if yesterday else None
        if until == NEVER:
            tomorrow = self.plan_for(person, day + 1)
            until = midnight + DAY_MS + (tomorrow[0].begins if tomorrow else 0)
        if current is not None and not current.requires_nothing:
            rank = current.rank
            if rank is None:
                rank = person.world.rules.settings.routine_rank
            duty = Requirement(current.what, current.spec, rank, "routine", until)
            duty.together_with = current.together_with
            person.duties = append(person.duties, duty)
        return until


def _looking(person: Person) -> Ctx:
    ctx = Ctx(person.world, person, person.at)
    ctx.decision = person.decisions
    return ctx


@final
class Job:
    def __init__(self, packed: bytes, rules: Rules) -> None:
        row: dict[str, Any] = decode(packed)
        place, action = row.get("place"), row.get("action")
        self.row = row
        self.packed = packed
        self.id: str = row["id"]
        self.wage: float = row.get("wage", 0.0)
        self.place = None if place is None else rules.atlas.place(place)
        self.what = None if action is None else rules.action(action)
        if self.what is not None:
            self.what.is_named_by_a_job = True
        self.spec = None if place is None else rules.spec(("work",))
        self.days = Weekdays(row.get("days"))
        self.shifts = [Hours(first, last) for first, last in row.get("shifts", ())]

    def consult(self, person: Person) -> i64:
        """Adds the shift in hand, and returns the next edge of any shift."""
        now, settings = person.world.now_ms, person.world.rules.settings
        day = now // DAY_MS - 1
        last_day = day + settings.week + 1
        edge: i64 = NEVER
        until: i64 = 0
        while day <= last_day and day * DAY_MS < edge:
            if self.days.include(day % settings.week):
                for shift in self.shifts:
                    begins = day * DAY_MS + shift.opens
                    ends = begins + shift.length
                    if now < begins:
                        edge = min(edge, begins)
                    elif now < ends:
                        edge, until = min(edge, ends), max(until, ends)
            day += 1
        if until > 0 and (self.what is not None or self.spec is not None):
            duty = Requirement(self.what, self.spec, settings.job_rank, "job", until)
            person.duties = append(person.duties, duty)
        return edge


@final
class Timetables:
    """Shares one compiled routine or job among everyone who has the same, packed or not."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._shared: dict[bytes, Any] = {}

    def routine(self, row: list[Any] | bytes | None) -> Routine | None:
        routine: Routine | None = self._share(Routine, row)
        return routine

    def job(self, row: dict[str, Any] | bytes | None) -> Job | None:
        job: Job | None = self._share(Job, row)
        return job

    def _share(self, make: Any, row: object) -> Any:
        if not row:
            return None
        key = row if isinstance(row, bytes) else encode(row)
        if key not in self._shared:
            if len(self._shared) >= _MOST_SHARED:
                self._shared.clear()
            self._shared[key] = make(key, self._rules)
        return self._shared[key]


def consult_timetable(person: Person) -> None:
    """Brings `duties` and `duties_until_ms` up to date."""
    world, routine = person.world, person.routine
    if world.now_ms < person.duties_until_ms and person.duties_version == world.rules.version:
        return
    while len(person.duties) > 0:  # A new array each time would keep the garbage collector busy.
        person.duties, _ = pop(person.duties)
    until: i64 = NEVER
    if person.job is not None:
        until = person.job.consult(person)
    if routine is not None:
        until = min(until, routine.consult(person))
    person.duties_until_ms = until
    person.duties_version = world.rules.version
    if routine is not None and routine.conditional:
        person.duties_version = -1


def next_boundary(person: Person) -> i64:
    """The next routine entry, shift edge or expiry of their directive."""
    consult_timetable(person)
    directive = person.directive
    if directive is not None and directive.until_ms > person.world.now_ms:
        return min(person.duties_until_ms, directive.until_ms)
    return person.duties_until_ms
