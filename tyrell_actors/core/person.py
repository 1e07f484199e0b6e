# Compiled by mypyc.
"""A person's whole state: one record, which moves with them between regions."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from tyrell_actors.core.decisions import DecisionRecord
from tyrell_actors.core.item import Item
from tyrell_actors.core.marks import mark_of
from tyrell_actors.core.options import Option, Requirement
from tyrell_actors.core.streams import Stream, mix
from tyrell_regions.queue import Event
from tyrell_regions.time import to_minutes

if TYPE_CHECKING:
    from tyrell_actors.core.actions import Action
    from tyrell_actors.core.places import Place, Slot
    from tyrell_actors.core.region import RegionWorld
    from tyrell_actors.core.roster import Roster
    from tyrell_actors.core.sites import Spot
    from tyrell_actors.core.timetable import Job, Routine

ACTIVE: Final = "active"
AWAY: Final = "away"
GONE: Final = "gone"

NOTHING: Final[dict[str, Any]] = {}
"""Shared by everyone who lacks a table that is only ever replaced: one line of cache for all."""

NOT_WEIGHING: Final = -1

ACTING: Final = 0
WALKING: Final = 1
WAITING: Final = 2
DOING_KINDS: Final = ("action", "walk", "wait")

# What waits for the end of a walk between regions, weakest first.
HELD_NOTHING: Final = 0
HELD_CHECK: Final = 1
HELD_INTERRUPT: Final = 2
HELD_FAILURE: Final = 3


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Doing:
    """An action, a walk toward one, or a wait."""

    def __init__(self, mode: i64, option: Option, rank: float, start_ms: i64, end_ms: i64) -> None:
        self.mode = mode
        self.option = option
        self.rank = rank
        self.start_ms = start_ms
        self.end_ms = end_ms
        self.crossing = False
        """Whether it is a walk to another region, which nothing can cut short."""
        self.held: i64 = HELD_NOTHING
        self.held_reason = ""

    def share_done(self, now_ms: i64) -> float:
        if now_ms >= self.end_ms:
            return 1.0
        return float(now_ms - self.start_ms) / float(self.end_ms - self.start_ms)

    @property
    def kind(self) -> str:
        return DOING_KINDS[self.mode]

    @property
    def action(self) -> str | None:
        """The action's id; on a walk, that of the one ahead."""
        what = self.option.what
        return None if what.id == "@wait" else what.id

    @property
    def place(self) -> str | None:
        return self.option.place

    @property
    def target(self) -> str | None:
        return self.option.target

    @property
    def layer(self) -> str:
        return self.option.layer

    @property
    def start(self) -> float:
        return to_minutes(self.start_ms)

    @property
    def end(self) -> float:
        return to_minutes(self.end_ms)


@final
@mypyc_attr(acyclic=True)
class Bar:
    """An action ruled out for a while: at one place after failing, or anywhere to cool down."""

    def __init__(self, what: Action, at: Place | None, until_ms: i64) -> None:
        self.what = what
        self.at = at
        self.until_ms = until_ms


@final
class Person:
    """Callbacks and modules may read all of it, and change `vars`, `inventory` and `traits`."""

    def __init__(self, id: str, world: RegionWorld) -> None:
        # What others read on meeting them comes first, so that it shares a few lines of the cache.
        self.id = id
        self.world = world
        self.status = ACTIVE
        self.roster: Roster | None = None
        """That of the region which owns them; None during a hand-over."""
        self.doing: Doing | None = None
        self.number = world.rules.names.number(id)
        """Not state, like `mark`: it differs between hosts."""
        self.mark = mark_of(id)
        self.stream = Stream(mix(world.rules.seed_key, world.rules.names.key(self.number)))
        self.gauges = vec[float]()
        """For each need: the stored level, when it was stored, and its rise per hour."""
        self.urgency = 0.0
        """Not state: `whole_urgency` as of `urgency_ms`, under the rules of `urgency_version`."""
        self.urgency_ms: i64 = -1
        self.urgency_version: i64 = -1
        self._tune: dict[str, dict[str, float]] | None = None
        self.parts_at_hand = vec[Item | None]()
        """Derived, like the next three: see `PartKey`."""
        self.value_row = vec[float]()
        """Their `values` in order: each name's number, and then its level."""
        self.tastes = vec[float]()
        """See `taste_for` and `Taste`; NaN until worked out."""
        self.tastes_version: i64 = -1

        self.profile: dict[str, Any] = {}
        """Their definition, less the fields that have attributes of their own below."""
        self.home_place: Place | None = None
        self.job: Job | None = None
        self.routine: Routine | None = None
        self.tags: tuple[str, ...] = ()
        self.values: dict[str, float] = NOTHING
        self.instincts: dict[str, float] = NOTHING
        self._traits: dict[str, float] = {}
        self.vars: dict[str, Any] = {}
        self.inventory: dict[str, float] = {}
        self.parts: dict[str, Any] = {}
        """Each module's data about them, under the module's name."""

        self.at: Place = world.rules.atlas.nowhere
        """Where they are; on a walk, where it began; while away, where they will return."""
        self.present = False
        """Whether they are really there."""
        self.spot: Spot | None = None
        self.last_spot: Spot | None = None
        """Used again on arrival: a rush hour's new ones would set off the garbage collector."""
        self.holding: Slot | None = None
        self.seat = 0
        self.claim: i64 = 0
        """Orders the holders of a slot."""
        self.bound_for = ""
        """The region that they are waiting to be handed over to."""

        self.habits = vec[float]()
        """For each action with a habit index: the fast habit and the slow one."""

        self.serial: i64 = 0
        self.decisions: i64 = 0
        self.directive: Requirement | None = None
        self.leader: str | None = None
        self.bars = vec[Bar]()
        self.last: Action | None = None
        self.last_end_ms: i64 = 0
        self.failures: i64 = 0
        self.failed_at_ms: i64 = -1
        self.away_until_ms: i64 = 0
        self.away_summary = ""
        self.wake = Event(0)
        """Their one pending think, check, end or return."""
        self.timers: list[Event] = []

        # Derived or noted, and so not state.
        self.weighing: i64 = NOT_WEIGHING
        """The number of their ballot while it is open. Nothing changes meanwhile."""
        self.duties = vec[Requirement]()
        self.duties_until_ms: i64 = 0
        self.duties_version: i64 = -1
        self.decision: DecisionRecord | None = None
        self.history: tuple[DecisionRecord, ...] = ()
        self.shown = False
        """Whether the game may hold a body for the doing that has just ended."""

    @property
    def name(self) -> str:
        name: str = self.profile.get("name", self.id)
        return name

    @property
    def data(self) -> Any:
        return self.profile.get("data")

    @property
    def home(self) -> str | None:
        return None if self.home_place is None else self.home_place.id

    @property
    def place(self) -> str | None:
        """None on a walk, or when away or gone."""
        return (self.at.id or None) if self.present else None

    @property
    def slot(self) -> str | None:
        return None if self.holding is None else self.holding.name

    @property
    def traits(self) -> dict[str, float]:
        """To change now, not to keep. `trait` is the quicker way to read one."""
        self.forget_tastes()
        return self._traits

    def trait_levels(self) -> dict[str, float]:
        """Only for reading, which spares working their tastes out again."""
        return self._traits

    def forget_tastes(self) -> None:
        """Call after changing what a `Taste` or a fixed term reads."""
        self.tastes_version = -1

    @property
    def tune(self) -> dict[str, dict[str, float]]:
        """Their own knobs, by module. Replace it; never change it."""
        return self._tune or NOTHING

    @tune.setter
    def tune(self, knobs: dict[str, dict[str, float]]) -> None:
        self._tune = knobs or None

    def trait(self, name: str) -> float:
        found = self._traits.get(name)
        return self.world.rules.settings.trait_default if found is None else found

    def knob(self, module: str, name: str) -> float:
        """Their own multiplier on one of a module's knobs."""
        if self._tune is None:
            return 1.0
        return self._tune.get(module, {}).get(name, 1.0)

    def own_place(self, name: str) -> Place | None:
        """Their "home" or "work"; failing that, a place that happens to have that id."""
        job = self.job
        own = self.home_place if name == "home" else None if job is None else job.place
        return self.world.rules.atlas.declared(name) if own is None else own

    def is_with(self, other: Person) -> bool:
        return self.spot is not None and other.present and self.at.root is other.at.root

    def is_free(self) -> bool:
        """Whether nothing at all is in hand or queued, so that they must think."""
        return (
            self.doing is None
            and not self.wake.queued
            and not self.bound_for
            and self.status == ACTIVE
        )
