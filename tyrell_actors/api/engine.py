"""What every public call goes through: it keeps the regions, listeners and bodies in step."""

from __future__ import annotations

import weakref
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from functools import partial
from typing import TYPE_CHECKING, Any, cast

from tyrell_actors.api.catalog import Catalog, unshippable
from tyrell_actors.api.clock import Clock
from tyrell_actors.api.listeners import Listeners
from tyrell_actors.api.stage import Stage
from tyrell_actors.core.audience import Audience
from tyrell_actors.core.bodies import BODY
from tyrell_actors.core.rules import IDENTITY, Rules
from tyrell_actors.definitions.references import first_problem
from tyrell_actors.definitions.schema import Reference
from tyrell_actors.errors import DefinitionError, InputError, TyrellError
from tyrell_mailbox.envelope import TO_ALL
from tyrell_mailbox.journal import Entry
from tyrell_regions.channel import NO_DEADLINE
from tyrell_regions.cluster import Cluster
from tyrell_regions.collector import collector_paused
from tyrell_regions.crew import Crew
from tyrell_regions.faults import Fault
from tyrell_regions.logs import warn
from tyrell_regions.shard import Shard
from tyrell_regions.shipping import Unshippable
from tyrell_regions.strict import StrictShard
from tyrell_regions.time import to_minutes, to_ms
from tyrell_regions.timeline import Timeline

if TYPE_CHECKING:
    from tyrell_actors.api.commands import Command
    from tyrell_actors.api.saves import SavedPast
    from tyrell_actors.api.setup import Setup
    from tyrell_actors.definitions.config import EsperConfig
    from tyrell_actors.world import World

INSIDE_A_REGION = (
    "the World was used by code running inside a region. Use ctx.world or person.world there: "
    "it is the same whichever process runs the region."
)


class Engine:
    world: World
    """The world that it serves, for faces that hand it to a module or to the game."""

    def __init__(
        self,
        setup: Setup,
        dormant: Sequence[Any],
        seed: str,
        start: float,
        esper: EsperConfig,
        workers: int,
        ray: bool | str,
    ) -> None:
        config = setup.settings["core"]
        make_shard = partial(StrictShard if config.strict else Shard, setup)
        self.shard: Shard = make_shard()
        self.shard.commons.board.commit(IDENTITY, "seed", "=", seed)
        crew = Crew(make_shard, workers, config.worker_timeout, ray)
        self.close = weakref.finalize(self, crew.close)
        self.cluster = Cluster(self.shard, crew.channels, to_ms(config.window), to_ms(start))
        keep = to_ms(esper.keep) if esper.on else None
        self.timeline = Timeline(self.cluster, to_ms(esper.every), keep)
        self.catalog = Catalog(self, setup, dormant)
        self.listeners = Listeners()
        self.stage = Stage(self.listeners)
        self.clock = Clock(self, config.minutes_per_second, config.budget_ms)
        self.focus: list[str] = []
        self.watched: set[str] = set()
        self.recording = True
        self.setting_up = True
        """True until time first moves, and again after a load."""
        self.loaded = False
        """Whether this set-up began with a load."""
        self.saved_past: SavedPast | None = None
        """The history that came with the save, which waits until the content is known."""
        self.pause: Callable[[], object] = lambda: None
        """Called between the pieces of a hash, a save or a load."""

    @property
    def rules(self) -> Rules:
        """The caller's own copy of everything declared."""
        return cast("Rules", self.shard.definitions)

    @property
    def now(self) -> float:
        return to_minutes(self.timeline.now)

    def guard(self) -> None:
        if self.rules.running is not None:
            raise TyrellError(INSIDE_A_REGION)

    def ready(self) -> None:
        """Finishes any step that `tick` left in flight, so that the world is at a stop."""
        timeline = self.timeline
        if timeline.is_unsettled():
            self.guard()
            if not self.close.alive:
                raise TyrellError("this world is closed.")
            if timeline.flight is not None:
                timeline.proceed(timeline.now, NO_DEADLINE)
                self.settle()
            timeline.mend()

    # Inputs and queries

    def perform(
        self, command: Command[..., Any], args: tuple[Any, ...], keywords: dict[str, Any]
    ) -> Any:
        if self.timeline.is_unsettled():
            self.ready()
        rules: Any = self.shard.definitions
        held = self.catalog.held
        if held and any(a in held for a in (*args, *keywords.values()) if isinstance(a, str)):
            self.catalog.check()  # Says which place they are waiting for.
        values = command.bind(args, keywords, rules)
        kind, to = command.address(values, rules)
        if command.changes:
            for result in self.submit(Entry(kind, to, command.name, values)).values():
                # The journal keeps the original, to answer an echo with.
                return None if result is None else deepcopy(result)
            return None
        if command.merge is None:
            return self.ask(kind, to, command.name, values).popitem()[1]
        with collector_paused():
            answers = self.ask(kind, to, command.name, values)
            return command.merge([answers[region] for region in sorted(answers)])

    def person_fields(self, call: str, fields: Mapping[str, Any]) -> dict[str, Any]:
        """Fields of `PersonDef` given to an input, as plain data, or `InputError`."""
        references: list[Reference] = []
        try:
            definition = self.catalog.read_person(call, fields, references)
        except DefinitionError as error:
            raise InputError(str(error)) from None
        if problem := first_problem(references, self.rules):
            raise InputError(f"{call}: {problem}")
        return definition

    def submit(self, entry: Entry) -> dict[str, Any]:
        """Applies an input that is already checked; returns its results by region."""
        if self.listeners.hearing is not None:
            entry.cause = self.listeners.cause()
        results = self.timeline.submit(entry)
        if self.timeline.news or self.listeners.waiting:
            self.publish()
        return results

    def ask(self, kind: int, to: str, name: str, args: list[Any]) -> dict[str, Any]:
        """Runs a query that is already checked; returns its answers by region."""
        try:
            return self.timeline.ask(kind, to, name, args)
        except Fault as fault:
            if fault.complaint is not None:
                raise InputError(fault.complaint) from None
            raise fault.as_failure() from fault.__cause__

    def read(self, section: str, key: str) -> Any:
        """A value on the board, with every region's waiting writes applied."""
        self.ready()
        return self.timeline.guarded(self.cluster.read, section, key)

    # Listeners and bodies

    def publish(self) -> None:
        """Turns the regions' news into events, and calls the listeners."""
        news, self.timeline.news = self.timeline.news, []
        misfit: DefinitionError | None = None
        for time, _, _, name, payload in news:
            if name == BODY:
                self.stage.update(payload[0], payload[1], to_minutes(time))
            elif self.stage.judge is None or self._is_in_view(name, payload):
                try:
                    self.listeners.announce(name, to_minutes(time), payload)
                except DefinitionError as error:
                    misfit = misfit or error
        self.listeners.deliver()
        if misfit is not None:
            raise misfit
        self.clock.catch_up()

    def _is_in_view(self, name: str, payload: dict[str, Any]) -> bool:
        """An event's `needs_body` names its fields of which one must be someone with a body."""
        fields = getattr(self.listeners.kinds[name], "needs_body", ())
        return not fields or any(payload[field] in self.stage.embodied for field in fields)

    def settle(self) -> None:
        """At a stop: the listeners hear what happened, then the recorded inputs apply again."""
        self.publish()
        while self.timeline.replay_next():
            self.publish()

    def audience(self, *, quiet: bool, watching: Sequence[str] = ()) -> Audience:
        judged = self.stage.judge is not None and not quiet
        events = set() if quiet else self.listeners.wanted()
        bodies = judged or (bool(self.focus) and not quiet)
        watched = {*self.watched, *watching}
        recording = self.recording or bool(watching)
        return Audience(events, set(self.focus), watched, judged, bodies, recording)

    def attend(self) -> None:
        """Call after changing the listeners, the focus or who is watched."""
        timeline = self.timeline
        timeline.audience = self.audience(quiet=False)
        timeline.quiet_audience = self.audience(quiet=True)
        timeline.near = self.focus
        if self.close.alive:
            timeline.guarded(self.cluster.attend, timeline.audience, self.focus)

    def refresh_bodies(self) -> None:
        answers = {}
        if self.focus or self.stage.judge is not None:
            answers = self.ask(TO_ALL, "", "shown_bodies", [])
        self.stage.reset([body for found in answers.values() for body in found if body], self.now)

    # Before time moves

    def prepare(self) -> None:
        if not self.catalog.is_checked:
            self.catalog.check()
        if self.setting_up:
            self._end_set_up()
        self.engage_workers()

    def _end_set_up(self) -> None:
        timeline, past = self.timeline, self.saved_past
        before = None if past is None else timeline.snapshot()
        results = timeline.submit(Entry(TO_ALL, "", "reconcile", [True, self.loaded]))
        losses = sorted({loss for found in results.values() for loss in found})
        for loss in losses:
            warn("the save names content that is no longer declared", content=loss)
        self.setting_up, self.loaded, self.saved_past = False, False, None
        if past is None or before is None or losses or not past.join(self, before):
            timeline.history.begin_at(timeline.checkpoint())
        self.publish()

    def history_in_place(self) -> Timeline:
        """The timeline, once any history that came with a save has been joined to it."""
        self.ready()
        if self.saved_past is not None:
            self.prepare()
        return self.timeline

    def engage_workers(self) -> None:
        if self.cluster.has_idle_workers():
            try:
                self.timeline.engage_workers(self.headcounts())
            except Unshippable as error:
                raise unshippable(self.cluster.declarations, error) from error

    def headcounts(self) -> dict[str, int]:
        return self.ask(TO_ALL, "", "headcount", [])
