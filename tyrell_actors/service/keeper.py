"""Keeps a world on disk. Whatever changed while one commit ran goes into the next."""

from time import perf_counter

import anyio
import anyio.to_thread

from tyrell_actors.api.engine import Engine
from tyrell_actors.api.save_files import FilePath
from tyrell_actors.service.database import Change, Database
from tyrell_actors.service.keys import Keys
from tyrell_actors.service.limits import Limits
from tyrell_actors.service.metrics import Metrics
from tyrell_actors.service.mirror import Mirror, Stored, come_to_rest
from tyrell_actors.service.origins import origin_of
from tyrell_actors.service.protocol import Code, RpcError
from tyrell_actors.service.recovery import Recovery


class Commit:
    """Changes that go to the disk together."""

    def __init__(self) -> None:
        self.changes: list[Change] = []
        self.ended = anyio.Event()
        self.succeeded = False

    async def wait(self) -> None:
        await self.ended.wait()
        if not self.succeeded:
            raise RpcError(Code.UNAVAILABLE, "the database could not be written; try again later.")


class Keeper:
    """Opening it brings the world to where the database left off."""

    def __init__(
        self,
        engine: Engine,
        path: FilePath | None,
        limits: Limits,
        metrics: Metrics,
        *,
        accept_changes: bool,
    ) -> None:
        self._engine = engine
        self._metrics = metrics
        self._next = Commit()
        self._writing: Commit | None = None
        self._wanted = anyio.Event()
        self._failure: Exception | None = None
        self._thread = anyio.CapacityLimiter(1)  # Never queued behind a host's own threads.
        self.mid_move = False
        """While a call is moving the clock, the world is not stored: the move is all or nothing."""
        self.is_open = True
        self._database = Database(path)
        try:
            origin, rows = origin_of(engine), self._database.read()
            if rows is None:
                stored = Stored(offset=len(engine.cluster.declarations))
                engine.timeline.history.begin_at(engine.timeline.checkpoint())
            else:
                recovery = Recovery(engine, rows, self._database.name)
                recovery.resume(origin, accept_changes=accept_changes)
                stored = recovery.stored
            self.keys = Keys([] if rows is None else rows.keys, limits.keys)
            self._mirror = Mirror(engine, origin, stored, limits)
            self._database.write([self._mirror.catch_up()])
            self._database.commit()
        except BaseException:
            self._database.close()
            raise

    def _is_behind(self) -> bool:
        return not self.mid_move and (bool(self.keys.unstored) or self._mirror.is_behind())

    def commit(self) -> Commit | None:
        """The commit after which all that has been applied is on disk; None if it is already."""
        if not self.is_open:
            return self._next
        if self._next.changes or self._is_behind():
            self._wanted.set()
            return self._next
        return self._writing

    def stage(self) -> None:
        """Puts the world as it is now in the next commit."""
        if self._failure is not None:
            raise self._failure
        if self._is_behind():
            try:
                change = self._mirror.catch_up()
            except Exception as error:
                self._failure = error
                self._wanted.set()
                raise
            self.keys.add_to(change)
            self._next.changes.append(change)

    async def run(self) -> None:
        """Commits until cancelled. If one fails it raises, since the disk is behind for good."""
        try:
            while True:
                await self._wanted.wait()
                self._wanted = anyio.Event()
                with anyio.CancelScope(shield=True):
                    await self._write()
        except Exception:
            self._shut()
            raise

    async def _write(self) -> None:
        self.stage()
        commit, self._next = self._next, Commit()
        self._writing, began = commit, perf_counter()
        try:
            # Only the wait for the disk is in a thread, where each row would queue for the GIL.
            self._database.write(commit.changes)
            await anyio.to_thread.run_sync(self._database.commit, limiter=self._thread)
            commit.succeeded = True
        finally:
            self._writing = None
            commit.ended.set()
        self._metrics.commit_seconds.observe(perf_counter() - began)

    def close(self) -> None:
        """Checkpoints, so that the next start has nothing to replay."""
        try:
            if self.is_open:
                if not self.mid_move:
                    come_to_rest(self._engine)
                    self._engine.timeline.checkpoint()
                    self.stage()
                self._database.write(self._next.changes)
                self._database.commit()
                self._next.succeeded = True
        finally:
            self._shut()
            self._database.close()

    def _shut(self) -> None:
        self.is_open = False
        self._next.ended.set()
        self._next = Commit()
        self._next.ended.set()
