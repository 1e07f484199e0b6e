# Compiled by mypyc.
"""Which host to give an envelope to."""

from typing import final

from tyrell_mailbox.envelope import ROOT_REGION, TO_RESIDENT


@final
class Directory:
    """The host of each region and resident.

    Only a host knows which of its regions owns a resident, so a hand-over between two regions
    of one host costs the directory nothing.
    """

    def __init__(self) -> None:
        self.regions: dict[str, int] = {}
        self.residents: dict[str, int] = {}

    def host_of(self, kind: int, to: str) -> int:
        if kind != TO_RESIDENT:
            return self.regions[to]
        host = self.residents.get(to)
        return self.regions[ROOT_REGION] if host is None else host

    def update(self, host: int, roll: dict[str, bool]) -> None:
        """Takes a host's word on who has joined it (True) and who has left it (False)."""
        for resident, present in roll.items():
            if present:
                self.residents[resident] = host
            elif self.residents.get(resident) == host:
                del self.residents[resident]
