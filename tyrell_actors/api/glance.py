# Compiled by mypyc.
"""The short way for a query about one person, which a game may ask many times a frame."""

from typing import Any, Final, cast, final

from tyrell_actors.core.rules import Rules
from tyrell_mailbox.envelope import TO_RESIDENT
from tyrell_regions.faults import Fault
from tyrell_regions.timeline import Timeline

_MOST_REMEMBERED: Final = 1024


@final
class Glance:
    """Serves one query, and checks each set of arguments only once.

    Whatever is out of the ordinary, errors included, goes the long way.
    """

    def __init__(self, engine: Any) -> None:
        self._engine = engine
        self._timeline: Timeline = engine.timeline
        self._checked: dict[tuple[Any, ...], list[Any]] = {}
        """For the arguments after the person's id: their values, defaults included."""
        self._rules: Rules | None = None
        self._version = -1

    def perform(self, command: Any, args: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        timeline = self._timeline
        rules = cast("Rules", timeline.cluster.shard.definitions)
        if not keywords and not timeline.is_unsettled() and self._is_ordinary(args, rules):
            values = [args[0], *self._rest_of(command, args, rules)]
            try:
                for answer in timeline.ask(TO_RESIDENT, args[0], command.name, values).values():
                    return answer
            except Fault:
                pass
        return self._engine.perform(command, args, keywords)

    def _is_ordinary(self, args: tuple[Any, ...], rules: Rules) -> bool:
        for argument in args:
            if type(argument) is not str:
                return False
        return len(args) > 0 and args[0] in rules.cards.values and not self._engine.catalog.held

    def _rest_of(self, command: Any, args: tuple[Any, ...], rules: Rules) -> list[Any]:
        version = rules.version + rules.cards.version
        is_stale = rules is not self._rules or version != self._version
        if is_stale or len(self._checked) > _MOST_REMEMBERED:
            self._rules, self._version, self._checked = rules, version, {}
        key = args[1:]
        rest = self._checked.get(key)
        if rest is None:
            rest = self._checked[key] = command.bind(args, {}, rules)[1:]
        return rest
