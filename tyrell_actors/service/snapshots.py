"""`hash` and `save` for the service, as work that leaves room for other clients."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from tyrell_actors.api import saves
from tyrell_actors.api.engine import Engine
from tyrell_actors.api.pieces import Work
from tyrell_actors.service.protocol import encode
from tyrell_regions.faults import Fault
from tyrell_regions.hosts import Hosts


def sliced_methods(engine: Engine) -> dict[str, Callable[..., Work[bytes]]]:
    """By name. Each takes the arguments of the world's method, and gives its result as JSON."""

    def hash() -> Work[bytes]:
        yield from _freezing_ahead(engine)
        return encode((yield from saves.hashing(engine)))

    def save(with_history: bool = False) -> Work[bytes]:
        yield from _freezing_ahead(engine)
        return (yield from saves.saving_text(engine, with_history=with_history))

    return {"hash": hash, "save": save}


def _freezing_ahead(engine: Engine) -> Iterator[None]:
    """A region keeps its snapshot until it changes, so the real one, all at one stop, is quick."""
    hosts = engine.cluster.hosts
    for region in list(hosts.directory.regions):
        engine.ready()
        with suppress(Fault):  # The real one reports it.
            engine.timeline.guarded(_freeze, hosts, region)
        yield


def _freeze(hosts: Hosts, region: str) -> None:
    if region in hosts.directory.regions:  # A rewind may have undone it meanwhile.
        hosts.all[hosts.directory.regions[region]].post("freeze", [region], False)
        hosts.wait()
        hosts.take_results()
