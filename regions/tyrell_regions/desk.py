"""A worker's side of the channel, whatever carries the bytes."""

import gc
import pickle
from time import perf_counter

from tyrell_regions.channel import NO_DEADLINE, LocalChannel
from tyrell_regions.crew import Crew
from tyrell_regions.faults import Fault
from tyrell_regions.meter import Meter
from tyrell_regions.report import silence
from tyrell_regions.shipping import unship

_ALLOCATIONS_PER_COLLECTION = 50_000
"""A collection stalls one worker while the others wait at the barrier, so make them rare."""


class Desk:
    """One shard, in a process that does nothing else."""

    def __init__(self, shipped: bytes) -> None:
        Crew.in_worker = True
        self._channel: LocalChannel | None = None
        self._refusal = silence()
        """The answer to every request if there is no shard: dying would hide the reason."""
        try:
            self._channel = LocalChannel(unship(shipped)())
            self._channel.shard.meter = Meter()
        except Exception as error:
            self._refusal.faults.append(Fault(0, "", (None, None), error))
        gc.freeze()
        gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)

    def answer(self, request: bytes) -> bytes:
        if self._channel is None:
            return pickle.dumps(self._refusal)
        began = perf_counter()
        self._channel.post(*pickle.loads(request))
        report = self._channel.poll(NO_DEADLINE)
        assert report is not None
        report.seconds = perf_counter() - began
        return pickle.dumps(report, pickle.HIGHEST_PROTOCOL)
