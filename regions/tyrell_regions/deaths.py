"""Decides whether a lost worker is replaced or ends the run."""

from tyrell_regions.errors import RegionFailed, WorkerLost
from tyrell_regions.hosts import Hosts
from tyrell_regions.logs import warn

MOST_DEATHS = 3
"""How often one host's worker may be lost with no progress between."""


def mourn(lost: WorkerLost, hosts: Hosts, deaths: list[int], minute: float) -> None:
    """Adds the host to `deaths`, and warns of it or gives up."""
    index = next(host.index for host in hosts.all[1:] if host.channel is lost.channel)
    deaths.append(index)
    if deaths.count(index) <= MOST_DEATHS:
        warn("worker lost and replaced", pid=lost.pid, fate=lost.fate, minute=minute)
        return
    deaths.clear()
    held = sorted(id for id, host in hosts.directory.regions.items() if host == index)
    named = ", ".join(held[:8]) + (f" and {len(held) - 8} more" if len(held) > 8 else "")
    raise RegionFailed(
        f"the worker running {named or 'no region yet'} was lost {MOST_DEATHS + 1} times in a row "
        f"after minute {minute:g}. The last one {lost.fate}.",
        held[0] if held else None,
        minute,
    )
