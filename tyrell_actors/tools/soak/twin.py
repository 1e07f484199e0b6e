"""The calm twin: the same world and accepted inputs in one process, with nothing else done to it.

It has another `PYTHONHASHSEED`, so that set order shows as a difference.
"""

import os
import pickle
import subprocess
import sys
import traceback
import zlib
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any

import attrs

from tyrell_actors.definitions.schema import show
from tyrell_actors.errors import InputError
from tyrell_actors.tools.differences import between_checkpoints
from tyrell_actors.tools.monitor import Failure
from tyrell_actors.tools.soak.repertoire import method_of
from tyrell_actors.tools.soak.report import as_call
from tyrell_actors.tools.soak.welfare import Welfare
from tyrell_actors.world import World
from tyrell_regions.shipping import Unshippable, ship, unship
from tyrell_regions.worker_channel import python_running

Line = tuple[float, str, Any, Any]
"""Of the script: (time, method, keywords, result), or (time, `COMPARE`, checkpoint, None)."""

COMPARE = ""

_MOST_PENDING = 3


@attrs.frozen
class Brief:
    build: Callable[[], World]
    bystanders: set[str]
    person_days: float
    checks: Sequence[object]


@attrs.define
class Verdict:
    failures: list[Failure] = attrs.Factory(list)
    parted: bool = False
    """Whether the two worlds differ, so that going on would show nothing."""
    hash: str = ""


class Twin:
    """The soak's end of it. Scripts are played while the soak goes on."""

    def __init__(self, seed: str) -> None:
        hash_seed = zlib.crc32(ascii(seed).encode())
        hash_seed ^= str(hash_seed) == os.environ.get("PYTHONHASHSEED")
        command, options = python_running(__name__)
        environment = os.environ | {"PYTHONHASHSEED": str(hash_seed)}
        self._process = subprocess.Popen(
            command, stdout=subprocess.PIPE, env=environment, **options
        )
        self._courier = ThreadPoolExecutor(1, "tyrell-twin")
        self._pending: deque[Future[Verdict]] = deque()

    def begin(self, brief: Brief) -> None:
        try:
            self._send(ship(brief))
        except Unshippable as error:
            raise InputError(f"soak: build cannot be sent to the calm twin: {error}.") from error

    def play(self, script: list[Line], *, last: bool = False) -> list[Verdict]:
        """Returns the verdicts on earlier scripts, or if this is the `last`, on all of them."""
        self._send((script, last))
        # Never more than must be waited for, so that a run's course does not depend on timing.
        waiting = len(self._pending) - (0 if last else _MOST_PENDING)
        return [self._pending.popleft().result() for _ in range(waiting)]

    def _send(self, message: object) -> None:
        self._pending.append(self._courier.submit(self._exchange, pickle.dumps(message)))

    def _exchange(self, message: bytes) -> Verdict:
        requests, replies = self._process.stdin, self._process.stdout
        assert requests is not None
        assert replies is not None
        try:
            requests.write(message)
            requests.flush()
            verdict: Verdict = pickle.load(replies)
        except (EOFError, OSError, pickle.UnpicklingError):
            text = f"the calm twin ended with status {self._process.wait()}"
            return Verdict([Failure("crash", 0.0, None, text)], parted=True)
        return verdict

    def close(self) -> None:
        self._process.kill()
        self._courier.shutdown(cancel_futures=True)
        with suppress(OSError), self._process:
            pass


class _Player:
    """The twin's own end."""

    def __init__(self, brief: Brief) -> None:
        self.world = brief.build()
        # Unrecorded decisions skip what cannot win, so this checks the skipping too.
        self.world.palantir.enabled = False
        self.world.prepare()
        self._welfare = Welfare(self.world, brief.bystanders, brief.person_days, brief.checks)
        self._agreed: float | None = None

    def play(self, script: list[Line], last: bool) -> Verdict:
        world, verdict = self.world, Verdict()
        for time, name, given, result in script:
            if time > world.now:
                self._welfare.advance_to(time)
            failure = self._compare(given) if name == COMPARE else self._make(name, given, result)
            if failure is not None:
                return Verdict([failure], parted=True)
        if last:
            self._welfare.close()
            verdict.hash = world.hash()
        verdict.failures = self._welfare.take_failures()
        return verdict

    def _compare(self, checkpoint: Any) -> Failure | None:
        found = between_checkpoints(checkpoint, self.world._engine.timeline.snapshot())
        if found is None:
            self._agreed = self.world.now
            return None
        since = "" if self._agreed is None else f" They agreed at minute {self._agreed:.12g}."
        text = " ".join([f"soaked against calm, at {found}.{since}", *found.notes])
        return Failure("one-hash", found.time, found.person, text)

    def _make(self, name: str, keywords: dict[str, Any], result: object) -> Failure | None:
        try:
            ours = method_of(self.world, name)(**keywords)
        except InputError as error:
            ours = error
        if ours == result:
            return None
        text = f"{as_call(name, keywords)} gave {show(result)}, but in the calm twin {ours!r:.300}"
        return Failure("one-hash", self.world.now, None, text)


def main() -> None:
    """The twin's process. It ends when its input does."""
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # The game may print.
    player: _Player | None = None
    verdict = Verdict()
    with suppress(EOFError, BrokenPipeError):
        while True:
            message = pickle.load(sys.stdin.buffer)
            try:
                if verdict.parted:
                    verdict = Verdict(parted=True)
                elif player is None:
                    player = _Player(unship(message))
                else:
                    verdict = player.play(*message)
            except Exception:
                time = 0.0 if player is None else player.world.now
                text = f"in the calm twin: {traceback.format_exc()}"
                verdict = Verdict([Failure("crash", time, None, text)], parted=True)
            pickle.dump(verdict, replies)
            replies.flush()
