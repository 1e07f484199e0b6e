# Compiled by mypyc.
"""A world's way through time: forward in steps, and back by restoring and replaying.

Recovery from a dead worker, a raising callback or a half-applied input is the same walk.
"""

from collections.abc import Callable, Iterator
from time import perf_counter
from typing import Any, Final, TypeVar, final

from tyrell_mailbox.journal import Entry
from tyrell_regions.channel import NO_DEADLINE
from tyrell_regions.checkpoint import Checkpoint
from tyrell_regions.cluster import Cluster
from tyrell_regions.collector import collector_paused
from tyrell_regions.deaths import mourn
from tyrell_regions.echoes import Echoes
from tyrell_regions.errors import Desync, RegionFailed, WorkerLost
from tyrell_regions.faults import Fault
from tyrell_regions.history import History
from tyrell_regions.logs import warn
from tyrell_regions.region import News
from tyrell_regions.shard import Shard
from tyrell_regions.time import to_minutes

T = TypeVar("T")

BRANCH: Final = "branch"
"""The news that an input in the past has replaced the recorded future."""

_FRAME_SECONDS: Final = 0.02


@final
class Timeline:
    def __init__(self, cluster: Cluster, every: int, keep: int | None) -> None:
        self.cluster = cluster
        self.now = cluster.now
        """The last stop. Whatever goes wrong, the world comes back to it."""
        self.latest = cluster.now
        """The furthest the world has been."""
        self.news: list[News] = []
        self.audience: object = None
        self.quiet_audience: object = None
        """Who attends a silent replay."""
        self.near: list[str] = []
        self.calls_echo = True
        """Whether an input made outside a listener may be taken for a recorded one's repeat."""
        self.flight: Iterator[None] | None = None
        """A step that ran out of time."""
        self._flight_target = cluster.now
        self._torn = False
        """Whether the cluster may hold a half-done operation."""
        self._deaths: list[int] = []
        """The hosts that have lost a worker since the last progress."""
        self._echoes = Echoes()
        self._verified: Checkpoint | None = None
        self.history = History(self._freeze(0), every=every, keep=keep)
        self._replaying = False
        """Whether the way ahead may hold a checkpoint to verify."""

    # Keeping the world whole

    def guarded(self, operation: Callable[..., T], *args: Any) -> T:
        """Runs an operation that changes no state, recovering from lost workers on the way."""
        while True:
            self.mend()
            self._torn = True
            try:
                result = operation(*args)
            except WorkerLost as lost:
                self._mourn(lost)
            except Fault:
                self._torn = False
                raise
            else:
                self._settled()
                return result

    def ask(self, kind: int, to: str, name: str, args: list[Any]) -> dict[str, Any]:
        """`guarded(cluster.ask, ...)`, spelt out because a game asks many times a frame."""
        while True:
            self.mend()
            self._torn = True
            try:
                answers = self.cluster.ask(kind, to, name, args)
            except WorkerLost as lost:
                self._mourn(lost)
            except Fault:
                self._torn = False
                raise
            else:
                self._settled()
                return answers

    def _settled(self) -> None:
        self._torn = False
        if self._deaths:
            self._deaths.clear()

    def is_unsettled(self) -> bool:
        """Whether an operation is running, in flight or broken off."""
        return self._torn

    def abandon(self) -> None:
        """Leaves the world unsettled for good: it is being closed."""
        self.flight = None
        self._torn = True

    def mend(self) -> None:
        """Brings a torn cluster back to the last stop."""
        if self._torn:
            self.flight = None
            self._walk(self.now, self.history.journal.cursor)

    def engage_workers(self, sizes: dict[str, int]) -> None:
        """Hands the regions to the workers, or if that fails leaves them all in the caller."""
        self.checkpoint()
        self._torn = True
        try:
            self.cluster.engage_workers(sizes)
            self.mend()
        except BaseException:
            self.cluster.dismiss_workers()
            raise

    def _mourn(self, lost: WorkerLost) -> None:
        mourn(lost, self.cluster.hosts, self._deaths, to_minutes(self.now))

    def _walk(self, time: int, cursor: int) -> None:
        """Silently puts the world at a position in its history."""
        journal = self.history.journal
        cursor_before = journal.cursor
        while True:
            torn = self._torn
            self._torn = True
            try:
                self._replay(time, cursor, torn)
            except WorkerLost as lost:
                self._mourn(lost)
            except Fault as fault:
                # What once ran now raises. Stay at the last stop that can still be reached.
                reached = (self.cluster.now, journal.cursor)
                if fault.region and reached != (time, cursor):
                    self._walk(reached[0], reached[1])
                raise fault.as_failure() from fault.__cause__
            else:
                self.now = time
                self._torn = False
                return
            finally:
                if self._torn:
                    journal.cursor = cursor_before

    def _replay(self, time: int, cursor: int, torn: bool) -> None:
        cluster, history = self.cluster, self.history
        checkpoint = history.latest_at(time, cursor)
        with collector_paused():
            cluster.restore(checkpoint, torn=torn)
        history.journal.cursor = checkpoint.cursor
        cluster.attend(self.quiet_audience, self.near)
        # Whoever goes back once will do so again, so leave checkpoints on the way.
        gap = time - checkpoint.time
        while gap > 2 * history.every and history.keep is not None:
            gap = max(gap // 8, history.every)
            self.replay_to(time - gap, cursor)
            history.add(self._freeze(history.journal.cursor))
        self.replay_to(time, cursor)
        cluster.attend(self.audience, self.near)

    def replay_to(self, time: int, cursor: int) -> None:
        cluster, journal = self.cluster, self.history.journal
        cluster.hosts.deadline = NO_DEADLINE
        while True:
            entry = journal.upcoming() if journal.cursor < cursor else None
            if entry is not None and entry.time <= cluster.now:
                cluster.apply(entry)
                journal.cursor += 1
            elif cluster.now < time:
                target = time if entry is None else min(time, entry.time)
                cluster.skip_idle(target)
                if cluster.now < target:
                    for _ in cluster.step(target):
                        pass
            else:
                cluster.hosts.forget()
                return

    # Forward

    def glide(self, target: int) -> bool:
        """Moves straight to `target` if nothing at all lies on the way."""
        if self._torn or self._replaying:
            return False
        if not self.latest == self.now <= target < self.cluster.next_busy():
            return False
        self.now = self.latest = self.cluster.now = target
        return True

    def proceed(self, target: int, deadline: float) -> bool:
        """Goes to the next stop on the way to `target`; False if the deadline came first."""
        suspect: Fault | None = None
        if self.flight is None:
            self._flight_target = target
        while True:
            flight = self.flight
            if flight is None:
                self.mend()
                flight = self._step(self._flight_target)
            self.flight = None
            self._torn = True
            self.cluster.hosts.deadline = deadline
            try:
                for _ in flight:
                    self.flight = flight
                    return False
            except WorkerLost as lost:
                self._mourn(lost)
            except Fault as fault:
                self.mend()
                if suspect is not None:
                    raise fault.as_failure() from fault.__cause__
                suspect, deadline = fault, NO_DEADLINE
                self._checkpoint_if_readable()
            else:
                break
        if suspect is not None:
            warn("a fault vanished on replay: a callback is not pure", error=str(suspect))
        self._reach(self.cluster.now)
        self.news.extend(self.cluster.take_news(by_phase=True))
        self._settled()
        return True

    def _reach(self, time: int) -> None:
        self.latest = max(self.latest, time)
        self.now = time

    def _checkpoint_if_readable(self) -> None:
        """Spares a second long replay if the step fails again."""
        try:
            self.checkpoint()
        except RegionFailed:
            return

    def _step(self, target: int) -> Iterator[None]:
        cluster, history = self.cluster, self.history
        if self._replaying:
            yield from self._verifying()
        if self.now < self.latest:
            upcoming = history.journal.upcoming()
            target = min(target, history.time_after(self.now) or target, self.latest)
            target = target if upcoming is None else min(target, upcoming.time)
        elif history.wants_checkpoint(self.now):
            yield from self._checkpointing()
            history.forget_old()
        cluster.skip_idle(target)
        self._reach(cluster.now)
        if cluster.now < target:
            if len(cluster.workers) > 1:
                yield from cluster.balancing()
            yield from cluster.step(target)

    def _checkpointing(self) -> Iterator[None]:
        began = perf_counter()
        for _ in self.cluster.freezing():
            paused = perf_counter()
            yield
            # Between frames only workers carry on, and a paused game must not count at all.
            busy = _FRAME_SECONDS if len(self.cluster.hosts.all) > 1 else 0.0
            began += max(0.0, perf_counter() - paused - busy)
        self._verified = self.cluster.checkpoint(self.history.journal.cursor)
        self.history.add(self._verified)
        self.history.rest_after(perf_counter() - began)

    def _verifying(self) -> Iterator[None]:
        """A `Desync` leaves the cluster torn, so the world carries on from the recorded state."""
        recorded, region = self._recorded_here(), None
        if recorded is not None and recorded is not self._verified:
            yield from self.cluster.freezing()
            self._verified = recorded
            region = recorded.first_difference(self.cluster.checkpoint(recorded.cursor))
        self._replaying = self.now < self.latest
        if region is not None:
            raise Desync(region, to_minutes(self.now))

    def _recorded_here(self) -> Checkpoint | None:
        cursor = self.history.journal.cursor
        checkpoint = self.history.latest_at(self.now, cursor)
        return checkpoint if checkpoint.position == (self.now, cursor) else None

    def verify(self) -> None:
        """Raises `Desync` if a replay has reached a checkpoint in another state."""
        if self._replaying:
            self._finish(self._verifying)

    def _finish(self, work: Callable[[], Iterator[None]]) -> None:
        self.cluster.hosts.deadline = NO_DEADLINE
        try:
            self.guarded(_exhaust, work)
        except Fault as fault:
            raise fault.as_failure() from fault.__cause__

    # Checkpoints

    def _freeze(self, cursor: int) -> Checkpoint:
        self.cluster.hosts.deadline = NO_DEADLINE
        _exhaust(self.cluster.freezing)
        return self.cluster.checkpoint(cursor)

    def snapshot(self) -> Checkpoint:
        """The world as it is, without adding it to history."""
        self._finish(self.cluster.freezing)
        return self.cluster.checkpoint(self.history.journal.cursor)

    def checkpoint(self) -> Checkpoint:
        """The checkpoint of this very stop, taken now if there is none."""
        if self._recorded_here() is None:
            self._finish(self._checkpointing)
        return self.history.latest_at(self.now, self.history.journal.cursor)

    # Back

    def earliest(self) -> int:
        return self.now if self.history.keep is None else self.history.checkpoints[0].time

    def rewind(self, time: int) -> None:
        """Lands after all the inputs made at `time`, before its barrier."""
        self.verify()
        if self.now == self.latest:
            self.checkpoint()  # So that the way forward again can be verified.
        time = max(time, self.earliest())
        journal = self.history.journal
        self._replaying = True
        self._walk(time, journal.count_through(time))
        self._verified = self._recorded_here()
        self._echoes.rewound(journal)

    def reset(self, checkpoint: Checkpoint) -> None:
        """Replaces the state and restarts history, or changes nothing if that fails."""
        before = (self.history, self.now)
        self.history = History(checkpoint, every=before[0].every, keep=before[0].keep)
        self._torn = True
        try:
            self._walk(checkpoint.time, checkpoint.cursor)
        except BaseException:
            self.history, self.now = before
            raise
        self.latest = self.now
        self._verified = checkpoint
        self._echoes.branched()

    def resume(self, history: History, time: int, cursor: int, latest: int) -> None:
        """Takes up a history that another process left, at a position in it."""
        self.history = history
        self._torn = True
        self._walk(time, cursor)
        self.latest = latest
        self._verified = self._recorded_here()
        self._replaying = time < latest or cursor < history.journal.end
        if self._replaying:
            self._echoes.rewound(history.journal)

    def relive(self, time: int, audience: object) -> Cluster:
        """A scratch copy of the world, replayed to just after `time` before another audience."""
        checkpoint = self.history.latest_at(time - 1, self.history.journal.cursor)
        shard = Shard(self.cluster.shard.blueprint)
        scratch = Timeline(Cluster(shard, [], self.cluster.window, checkpoint.start), 1, None)
        scratch.cluster.declarations = self.cluster.declarations[: checkpoint.declared]
        shard.declare(scratch.cluster.declarations, False)
        scratch.audience = scratch.quiet_audience = audience
        scratch.history = History(checkpoint, every=1, keep=None)
        journal = self.history.journal
        scratch.history.journal.entries = journal.entries[checkpoint.cursor - journal.first :]
        time = max(checkpoint.time, min(time + 1, self.now))
        scratch._walk(time, min(journal.cursor, journal.count_through(time)))
        return scratch.cluster

    # Inputs

    def submit(self, entry: Entry) -> dict[str, Any]:
        """Applies and records an input; returns its results by region."""
        history, journal = self.history, self.history.journal
        entry.time = self.now
        echoed: int | None = None
        if self.calls_echo or entry.cause is not None:
            echoed = self._echoes.claim(entry, journal, self.now, self.cluster.window)
        if echoed is not None:
            while journal.cursor <= echoed and self.replay_next():
                pass
            results: dict[str, Any] = journal.get(echoed).result or {}
            return results
        first_news = len(self.news)
        results = self._apply(entry, recorded=False)
        if self.now < self.latest or journal.cursor < journal.end:
            dropped = journal.end - journal.cursor
            self.news.insert(first_news, (self.now, 0, "", BRANCH, {"dropped": dropped}))
            history.cut(self.now)
            self.latest = self.now
        self._echoes.branched()
        journal.record(entry)
        self._settled()
        return results

    def replay_next(self) -> bool:
        """Applies the next recorded input, if it was made at this time."""
        journal = self.history.journal
        entry = journal.upcoming()
        if entry is None or entry.time > self.now:
            return False
        self._apply(entry, recorded=True)
        journal.cursor += 1
        self._settled()
        return True

    def _apply(self, entry: Entry, *, recorded: bool) -> dict[str, Any]:
        """Leaves the cluster torn until the journal knows of the input, in case of Ctrl+C."""
        while True:
            self.mend()
            self._torn = True
            try:
                results = self.cluster.apply(entry)
            except WorkerLost as lost:
                self._mourn(lost)
            except Fault as fault:
                self._torn = not fault.refused
                self.mend()
                if not fault.in_mail:
                    raise fault.as_failure() from fault.__cause__
                if recorded:
                    raise Desync(fault.region, to_minutes(self.now)) from fault.as_failure()
                raise fault.as_input_error(entry.name) from fault.__cause__
            else:
                entry.result = results if any(r is not None for r in results.values()) else None
                if self.cluster.hosts.news:
                    self.news.extend(self.cluster.take_news(by_phase=False))
                return results


def _exhaust(work: Callable[[], Iterator[None]]) -> None:
    for _ in work():
        pass
