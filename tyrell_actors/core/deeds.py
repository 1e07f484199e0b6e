# Compiled by mypyc.
"""Things done to people and things perceived. The core logs them; modules give them meaning."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from tyrell_actors.views import Stimulus

if TYPE_CHECKING:
    from tyrell_actors.core.region import RegionWorld


def report_deed(
    world: RegionWorld,
    actor: str,
    verb: str,
    to: str | None,
    what: Any,
    place: str | None,
    seen_by: list[str],
) -> None:
    onlookers = sorted(set(seen_by) - {actor, to or ""})
    data = {"to": to, "what": what, "place": place, "seen_by": onlookers}
    world.log("did", actor, {"verb": verb, **data})
    data["receiver_saw"] = to in seen_by
    for hook in world.rules.hooks.did:
        hook(actor, verb, data)


def report_stimulus(world: RegionWorld, stimulus: Stimulus) -> None:
    data = {"kind": stimulus.kind, "what": stimulus.what, "place": stimulus.place}
    world.log("sensed", stimulus.actor, {**data, "witnesses": len(stimulus.seen_by)})
    for hook in world.rules.hooks.sensed:
        hook(stimulus)
