"""The methods of `World` that listen and look. None of them changes the state."""

from collections.abc import Callable
from functools import partial

from tyrell_actors.api import explain, merges, queries
from tyrell_actors.api.commands import Face, checked, query
from tyrell_actors.api.listeners import Listener
from tyrell_actors.api.stage import as_of
from tyrell_actors.definitions.schema import Reference
from tyrell_actors.definitions.types import Ids, PersonId, Subject
from tyrell_actors.errors import InputError, suggest
from tyrell_actors.views import Body, Decision, RegionRow
from tyrell_mailbox.envelope import TO_REGION, TO_RESIDENT
from tyrell_regions.time import to_ms


class Watching(Face):
    get = query(queries.get, by=["id"])
    people = query(queries.people, merge=merges.by_id)
    need_of = query(queries.need_of)
    kept = query(queries.kept)
    stats = query(queries.stats, merge=queries.merge_stats)
    why_not = query(explain.why_not)
    describe = query(explain.describe)
    _why = query(explain.why)
    _body = query(queries.body, by=["id"])

    def on(self, name: str, fn: Listener) -> Callable[[], None]:
        """Calls `fn` with each such event, or with "*" all. Returns what stops it."""
        self._engine.ready()
        self._engine.listeners.add(name, fn)
        self._engine.attend()
        return partial(self.off, name, fn)

    def off(self, name: str, fn: Listener) -> None:
        """Stops a listener."""
        if self._engine.close.alive:
            self._engine.ready()
        self._engine.listeners.remove(name, fn)
        self._engine.attend()

    def focus(self, regions: Ids) -> None:
        """Replaces the set of regions in view, and brings the bodies up to date."""
        engine = self._engine
        engine.ready()
        wanted, known = checked("focus", "regions", Ids, regions), engine.cluster.region_ids()
        for region in wanted:
            if region not in known and not engine.setting_up:
                raise InputError(f"focus: there is no region {region!r}.{suggest(region, known)}")
        engine.focus = sorted(set(wanted))
        if engine.setting_up:  # The regions may be declared later, until time moves.
            engine.catalog.unchecked["focus"] = [Reference("region", r, "regions") for r in wanted]
            engine.catalog.is_checked = False
        engine.attend()
        engine.refresh_bodies()
        engine.publish()

    def body(self, id: Subject) -> Body | None:
        """Anyone's body, near or far; None if they are away, gone or unknown."""
        engine = self._engine
        if engine.timeline.flight is not None and type(id) is str and id in engine.stage.known:
            return as_of(engine.stage.known[id], engine.now)
        return self._body(id)

    def bodies(self) -> list[Body]:
        """The bodies of the near, by id, as of the last stop."""
        engine = self._engine
        engine.guard()
        stage, now = engine.stage, engine.now
        if engine.timeline.flight is None:
            engine.ready()
            if engine.timeline.now == engine.cluster.start or engine.setting_up:
                engine.refresh_bodies()  # Those just added have begun nothing to be told of.
                engine.publish()
            for region in set(engine.focus).intersection(engine.cluster.region_ids()):
                fresh = engine.ask(TO_REGION, region, "shown_bodies", [])[region]
                stage.known.update({b.id: b for b in fresh if b and b.id in stage.known})
        return [as_of(stage.known[id], now) for id in sorted(stage.embodied)]

    def why(self, id: PersonId, full: bool = False) -> Decision | None:
        """Someone's latest decision, or None before their first.

        If only its finalists were kept, `full` replays a scratch copy to list every option.
        """
        decision, engine = self._why(id), self._engine
        if decision is None or decision.full or not full:
            return decision
        audience = engine.audience(quiet=True, watching=[id])
        scratch = engine.timeline.relive(to_ms(decision.time), audience)
        relived: Decision | None = scratch.ask(TO_RESIDENT, id, "_why", [id]).popitem()[1]
        scratch.release()
        return relived or decision

    def regions(self) -> list[RegionRow]:
        """Each region, with its population and its host."""
        engine = self._engine
        engine.ready()
        engine.engage_workers()
        counts, hosts = engine.headcounts(), engine.cluster.hosts
        return [
            RegionRow(id, counts[id], hosts.all[index].channel.pid, hosts.all[index].restarts)
            for id, index in sorted(hosts.directory.regions.items())
        ]
