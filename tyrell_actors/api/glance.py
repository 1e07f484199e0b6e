# Compiled by mypyc.
"""The short way for a query about someone in the caller's own process."""

from typing import Any, Final, cast, final

from tyrell_actors.core.rules import Rules
from tyrell_mailbox.envelope import TO_RESIDENT
from tyrell_regions.report import Report
from tyrell_regions.shard import Shard
from tyrell_regions.timeline import Timeline

_MOST_REMEMBERED: Final = 1024


@final
class Glance:
    """Serves one query. It checks each set of arguments once, and asks the shard directly.

    Whatever is out of the ordinary, errors included, goes the long way.
    """

    def __init__(self, engine: Any) -> None:
        self._engine = engine
        self._timeline: Timeline = engine.timeline
        self._shard: Shard = engine.shard
        self._look: Any = self._ask_shard
        self._checked: dict[tuple[Any, ...], list[Any]] = {}
        """For the arguments after the person's id: their values, defaults included."""
        self._rules: Rules | None = None
        self._version = -1

    def perform(self, command: Any, args: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        if not keywords and self._is_at_hand(args):
            values = [args[0], *self._rest_of(command, args)]
            report: Report = self._timeline.guarded(self._look, command.name, values)
            if not report.faults:
                for answer in report.results.values():
                    return answer
        return self._engine.perform(command, args, keywords)

    def _is_at_hand(self, args: tuple[Any, ...]) -> bool:
        if not args or self._timeline.is_unsettled():
            return False
        for argument in args:
            if type(argument) is not str:
                return False
        for host in self._timeline.cluster.hosts.all:
            if host.latest.has_writes:
                return False  # The game reads the board through every region's waiting writes.
        return args[0] in self._shard.commons.owners and not self._engine.catalog.held

    def _rest_of(self, command: Any, args: tuple[Any, ...]) -> list[Any]:
        rules = cast("Rules", self._shard.definitions)
        version = rules.version + rules.cards.version
        is_stale = rules is not self._rules or version != self._version
        if is_stale or len(self._checked) > _MOST_REMEMBERED:
            self._rules, self._version, self._checked = rules, version, {}
        key = args[1:]
        rest = self._checked.get(key)
        if rest is None:
            rest = self._checked[key] = command.bind(args, {}, rules)[1:]
        return rest

    def _ask_shard(self, name: str, values: list[Any]) -> Report:
        self._shard.ask(self._timeline.now, TO_RESIDENT, values[0], name, values, [])
        return self._shard.report()
