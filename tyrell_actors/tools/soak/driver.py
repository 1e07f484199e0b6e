"""One soak from start to end."""

import math
import traceback
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random
from time import perf_counter

import attrs
import psutil
from msgspec.structs import replace

from tyrell_actors import COMPILED, DAY
from tyrell_actors.core.person import GONE
from tyrell_actors.errors import Desync, TyrellError
from tyrell_actors.tools.monitor import Failure, Monitor
from tyrell_actors.tools.soak.faults import Faults, own_workers
from tyrell_actors.tools.soak.player import Player
from tyrell_actors.tools.soak.report import MOST_GROWTH, Day, Report, growth_of, percentiles
from tyrell_actors.tools.soak.twin import COMPARE, Brief, Twin
from tyrell_actors.tools.soak.upsets import LONGEST_BRANCH, Upsets
from tyrell_actors.tools.sync_test import OutOfSync, SyncTest, replay_difference
from tyrell_actors.tools.tally import sample_times
from tyrell_actors.world import World
from tyrell_regions.time import to_minutes, to_ms

_LONGEST_LEG = 60
_TEND_EVERY = 240
"""Minutes. A world of fewer people than this dies out sooner, and is tended more often."""
_FRAME = 1 / 60
_FRAMES = 120
_TICKED_LEGS = 400
"""About how many legs of a long soak begin with frames."""
_DOUBTED_PEOPLE = 100
"""Over the number of people: the calls checked on the spot between two comparisons."""
_MOST_FAILURES = 50


@attrs.frozen
class Plan:
    days: float
    inputs: int
    faults: int
    every: float
    settle_days: float
    sync_test: bool
    checks: Sequence[object]
    skip: Sequence[str]


class Driver:
    def __init__(self, world: World, twin: Twin, plan: Plan) -> None:
        self._world, self._twin, self._plan = world, twin, plan
        self._seed, self._start = world.seed, world.now
        self._end = to_minutes(to_ms(world.now + plan.days * DAY))
        self._random = Random(ascii(self._seed))
        self._monitor = Monitor(world, ["conservation"])
        self._player = Player(world, self._random, self._monitor)
        self._player.repertoire.leave_out(plan.skip)
        self._upsets = Upsets(world, self._random, self._player, plan.days)
        self._faults = Faults(world, ascii(self._seed))
        self._sync = SyncTest(world) if plan.sync_test else None
        self._people = len(self._player.population.holders())
        self._comparisons_due = [*sample_times(world.now, plan.days * DAY, plan.every)][-2::-1]
        self._comparisons = self._struck = self._state_bytes = 0
        self._tended = self._reached = world.now
        self._ticks: list[float] = []
        self._memory: list[Day] = []
        self._failures: list[Failure] = []
        self._parted = False
        self._twins_hash = ""
        self._began = perf_counter()

    def run(self, build_twin: Callable[[], World], progress: Callable[[float], object]) -> Report:
        plan, bystanders = self._plan, self._player.population.bystanders
        self._twin.begin(Brief(build_twin, bystanders, self._people * plan.days, plan.checks))
        hash = None
        try:
            self._compare()
            while self._world.now < self._end and not self._should_stop():
                self._travel(self._next_stop())
                self._stop()
                progress((self._reached - self._start) / DAY)
            self._faults.heal()
            self._compare()
            hash = self._world.hash() if self._world.now >= self._end else None
        except Desync as desync:
            self._fail(self._explained(desync))
        except Exception:
            self._fail(Failure("crash", self._world.now, None, traceback.format_exc()))
        finally:
            self._faults.close()
        self._hand_over(math.inf)
        if hash is not None and not self._parted and hash != self._twins_hash:
            self._monitor.failing("one-hash")(f"it ends as {hash}, its twin as {self._twins_hash}")
        return self._report(hash)

    def _explained(self, desync: Desync) -> Failure:
        if isinstance(desync, OutOfSync):
            return Failure("one-hash", desync.time, desync.difference.person, str(desync))
        found = None
        with suppress(TyrellError):
            found = replay_difference(self._world)
        if found is None:
            return Failure("one-hash", desync.time, None, str(desync))
        return Failure("one-hash", found.time, found.person, f"lived against replayed, at {found}.")

    def _should_stop(self) -> bool:
        return self._parted or len(self._failures) + len(self._monitor.failures) >= _MOST_FAILURES

    def _fail(self, failure: Failure) -> None:
        clues = self._upsets.leading_to(failure.time) if failure.check == "one-hash" else ""
        self._failures.append(replace(failure, text=failure.text + clues))

    def _next_stop(self) -> float:
        """Often inside a window or at its very end, where mail and walkers are in between."""
        random, engine = self._random, self._world._engine
        now, window = engine.timeline.now, engine.cluster.window
        roll = random.random()
        time = now + 1 + random.randrange(window if roll < 0.3 else to_ms(_LONGEST_LEG))
        if random.random() < 0.4:
            time += -time % window
        return min(to_minutes(time), self._end)

    def _travel(self, stop: float) -> None:
        world, due = self._world, self._comparisons_due
        is_ticked = self._random.random() < min(0.25, _TICKED_LEGS / (60 * self._plan.days))
        while due and due[-1] <= stop:
            world.advance_to(max(world.now, due.pop()))
            self._compare()
        if is_ticked:
            self._play_frames(stop)
        world.advance_to(stop)
        if self._sync is not None:
            self._sync.check()

    def _play_frames(self, stop: float) -> None:
        world = self._world
        frame = world.minutes_per_second * world.speed * _FRAME
        for _ in range(min(_FRAMES, int((stop - world.now) / frame) - 1) if frame > 0 else 0):
            began = perf_counter()
            world.tick(_FRAME)
            self._ticks.append(perf_counter() - began)

    def _stop(self) -> None:
        world, player, plan = self._world, self._player, self._plan
        self._reached = max(self._reached, world.now)
        done = (self._reached - self._start) / (self._end - self._start)
        while len(self._memory) + 1 <= (self._reached - self._start) / DAY:
            self._memory.append(self._measure())
        while self._struck < int(done * plan.faults + 0.5):
            self._struck += 1
            self._faults.strike()
        if plan.inputs and world.now >= self._tended + min(self._people, _TEND_EVERY):
            self._tended = world.now
            for call in player.population.tend():
                player.make(*call)
        while player.inputs < done * plan.inputs:
            player.play()
        if self._sync is not None:
            self._sync.check()
        self._upsets.visit(done)
        if self._sync is not None:
            self._sync = SyncTest(world)

    def _compare(self) -> None:
        """Audits the world, and leaves its state in the script for the twin to check."""
        world = self._world
        world._engine.ready()
        # Kept as a checkpoint, it also shortens the next recovery.
        timeline = world._engine.timeline
        checkpoint = timeline.snapshot() if self._sync is not None else timeline.checkpoint()
        self._player.script.append((world.now, COMPARE, checkpoint, None))
        self._state_bytes = sum(len(part.packed_state) for part in checkpoint.parts().values())
        self._player.doubts = _DOUBTED_PEOPLE // max(self._people, 20)
        self._monitor.sample()
        self._hand_over(world.now - LONGEST_BRANCH)

    def _hand_over(self, before: float) -> None:
        script = self._player.script
        settled = [line for line in script if line[0] < before]
        del script[: len(settled)]
        self._comparisons += sum(line[1] == COMPARE for line in settled)
        for verdict in self._twin.play(settled, last=before == math.inf):
            for failure in verdict.failures:
                self._fail(failure)
            self._parted |= verdict.parted
            self._twins_hash = verdict.hash

    def _measure(self) -> Day:
        statuses = self._player.population.statuses().values()
        self._faults.heal()
        in_workers = 0
        for process in own_workers(self._world).values():
            with suppress(psutil.Error):
                in_workers += process.memory_info().rss
        return Day(
            len(self._memory) + 1,
            sum(status != GONE for status in statuses),
            round(perf_counter() - self._began, 1),
            round((psutil.Process().memory_info().rss + in_workers) / 1e6, 1),
            round(in_workers / 1e6, 1),
            round(self._state_bytes / 1e3, 3),
        )

    def _report(self, hash: str | None) -> Report:
        player, plan, hosts = self._player, self._plan, self._world._engine.cluster.hosts.all
        seconds, days = perf_counter() - self._began, (self._reached - self._start) / DAY
        growth = growth_of([day for day in self._memory if day.day > plan.settle_days])
        for name, times in growth.items():
            if times > MOST_GROWTH:
                text = f"{name} grew {times:g} times over after day {plan.settle_days:g}"
                self._fail(Failure("bounded-memory", self._reached, None, text))
        failures = sorted(self._failures + self._monitor.failures, key=lambda failure: failure.time)
        return Report(
            passed=not failures,
            failures=failures,
            seed=self._seed,
            days=round(days, 6),
            people=self._people,
            workers=len(hosts) - 1,
            compiled=COMPILED,
            hash=hash,
            inputs=player.inputs,
            accepted=player.accepted.total(),
            refused=player.refused,
            invalid=player.invalid,
            queries=player.queries,
            accepted_by_name={m.name: 0 for m in player.repertoire.inputs} | player.accepted,
            unusable=player.repertoire.unusable,
            faults=self._faults.counts.total(),
            faults_by_kind=dict(sorted(self._faults.counts.items())),
            restarts=sum(host.restarts for host in hosts),
            upsets=dict(sorted(Counter(name for _, name in self._upsets.done).items())),
            comparisons=self._comparisons,
            seconds=round(seconds, 3),
            person_days_per_second=round(self._people * days / seconds, 1),
            inputs_per_second=round(player.inputs / seconds, 1),
            tick_ms=percentiles(self._ticks),
            memory=self._memory,
            growth=growth,
        )
