# Compiled by mypyc.
"""A report's way: from the witness to the actor's region, to "world", to the authority."""

from bisect import bisect_right
from typing import Any

from tyrell_actors.core.person import ACTIVE, Person
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.definitions.types import DAY
from tyrell_actors.modules.fellowship.groups import groups_of, members_of
from tyrell_actors.modules.fellowship.standing import add_standing
from tyrell_actors.modules.reverie.beliefs import belief_of, believe
from tyrell_actors.modules.wormtongue.definitions import NAME
from tyrell_actors.modules.wormtongue.heat import add_heat
from tyrell_actors.modules.wormtongue.rumours import deed_key, grapevine_of
from tyrell_actors.modules.wormtongue.state import announce, knob, record_of, shared
from tyrell_mailbox.envelope import ROOT_REGION
from tyrell_regions.time import DAY_MS


def means_to_report(witness: Person, actor: str, kind: str) -> bool:
    return any(
        timer.data == [NAME, ["report", witness.id, actor, kind]] for timer in witness.timers
    )


def plan_report(witness: Person, actor: str, kind: str) -> None:
    delay = witness.stream.between(*witness.world.rules.settings_of(NAME).report_delay)
    witness.world.after(delay, NAME, ["report", witness.id, actor, kind], witness)


def report_if_willing(world: RegionWorld, id: str, actor: str, kind: str) -> None:
    witness = world.people[id]
    if witness.status == ACTIVE and grapevine_of(world).has_beliefs:
        belief = belief_of(witness, deed_key(actor, kind))
        if belief is not None and belief.value is not False and not belief.silenced:
            file_report(witness, actor, kind, belief.value, hearsay=False)


def file_report(witness: Person, actor: str, kind: str, value: Any, *, hearsay: bool) -> None:
    """`value` is that of the witness's belief."""
    what = None if value is True else value
    witness.world.send(actor, "wormtongue:charge", witness.id, actor, kind, what, hearsay)


def charge(
    world: RegionWorld, witness: str, actor: str, kind: str, what: Any, hearsay: bool
) -> None:
    """In the actor's region."""
    grapevine = grapevine_of(world)
    config, crime = grapevine.config, grapevine.crimes.get(kind)
    if crime is None:  # It was declared when the save was made.
        return
    docket = record_of(world, actor).setdefault("docket", {})
    if hearsay and kind in docket and world.now_ms - docket[kind] < config.docket_days * DAY_MS:
        return
    docket[kind] = world.now_ms
    by = crime.severity * config.heat_per_severity if crime.heat is None else crime.heat
    heat = add_heat(world, actor, by * knob(world, actor, "heat"))
    report = {"witness": witness, "actor": actor, "kind": kind, "what": what, "heat": heat}
    report["to"] = grapevine.authority_for(kind)
    announce(world, "report", "witness", **report)
    report["time"] = world.now
    world.send_to_region(ROOT_REGION, "wormtongue:record", report, crime.severity)


def record(world: RegionWorld, report: dict[str, Any], severity: float) -> None:
    """In "world"."""
    grapevine = grapevine_of(world)
    config, authority = grapevine.config, report["to"]
    reports = sorted([*listed_reports(world), report], key=lambda listed: listed["time"])
    shared(world)["reports"] = reports[max(0, len(reports) - config.reports_cap) :]
    if authority is not None:
        add_standing(world, authority, report["actor"], 0.0, severity * config.infamy_authority)
    for group in groups_of(world, report["witness"]):
        add_standing(world, group, report["actor"], 0.0, severity * config.infamy_groups)
    if authority is not None:
        key = deed_key(report["actor"], report["kind"])
        for id in _next_on_duty(world, authority, (report["actor"], report["witness"])):
            world.send(id, "wormtongue:brief", id, key, report["what"], report["witness"])


def listed_reports(world: RegionWorld) -> list[dict[str, Any]]:
    """In "world": oldest first."""
    since = world.now - world.rules.settings_of(NAME).reports_days * DAY
    return [row for row in world.parts.get(NAME, {}).get("reports", ()) if row["time"] >= since]


def _next_on_duty(world: RegionWorld, authority: str, involved: tuple[str, str]) -> list[str]:
    members = [id for id in members_of(world, authority) if id not in involved]
    last_told = shared(world).setdefault("last_told", {})
    first = bisect_right(members, last_told.get(authority, ""))
    chosen = (members[first:] + members[:first])[: world.rules.settings_of(NAME).authority_fanout]
    if chosen:
        last_told[authority] = chosen[-1]
    return chosen


def brief(world: RegionWorld, id: str, key: str, what: Any, witness: str) -> None:
    """A member of the authority hears of a report."""
    strength = world.rules.settings_of(NAME).told_authority
    believe(world.living(id), key, True if what is None else what, "told", witness, strength, 1)
