# Compiled by mypyc.
"""A shard for tests: slow, and intolerant of anything that relies on shared memory."""

from typing import Any, final

from mypy_extensions import i64

from tyrell_mailbox.envelope import Envelope
from tyrell_mailbox.plain import encode
from tyrell_regions.errors import Refused
from tyrell_regions.faults import Fault
from tyrell_regions.region import Region
from tyrell_regions.shard import Shard


@final
class StrictShard(Shard):
    """Encodes all mail. A region may change only itself; a query or a refusal, nothing."""

    def keeps(self, local: bool) -> bool:
        return False

    def ask(
        self, now: i64, kind: int, to: str, name: str, args: list[Any], writes: list[Envelope]
    ) -> None:
        before = self._states(None)
        super().ask(now, kind, to, name, args, writes)
        self._compare(now, before, f"the query {name!r}")

    def _run(self, region: Region, now: i64, until: i64) -> bool:
        before = self._states(region)
        done = super()._run(region, now, until)
        self._compare(region.now_ms, before, f"region {region.id!r}")
        return done

    def _release(self, now: i64, envelope: Envelope) -> None:
        before = self._states(self.regions[envelope.sender])
        super()._release(now, envelope)
        self._compare(now, before, f"region {envelope.sender!r}")

    def _receive(self, region: Region, envelope: Envelope) -> None:
        before = self._states(None)
        try:
            super()._receive(region, envelope)
        except Refused:
            self._compare(region.now_ms, before, f"{envelope.subject!r}, which was refused,")
            raise
        before.pop(region.id, None)
        self._compare(region.now_ms, before, f"region {region.id!r}")

    def _states(self, running: Region | None) -> dict[str, bytes]:
        if self.faults:
            return {}  # A region that raised may be in no state to be read.
        return {id: _state(region) for id, region in self.regions.items() if region is not running}

    def _compare(self, now: i64, before: dict[str, bytes], suspect: str) -> None:
        for id, state in before.items():
            if _state(self.regions[id]) != state:
                error = RuntimeError(f"{suspect} changed the state of region {id!r}")
                self.faults.append(Fault(now, id, (None, None), error))


def _dump(region: Region) -> object:
    return region.dump({id: region.dump_resident(id) for id in region.residents()})


def _state(region: Region) -> bytes:
    return encode([_dump(region), region.counter, [sent.row() for sent in region.waiting.mail]])
