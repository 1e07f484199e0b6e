"""Makes a soak's calls, judges how each is answered, and keeps the script for the twin."""

import re
import traceback
from collections import Counter
from collections.abc import Callable
from functools import cache, partial
from random import Random
from typing import Any

from tyrell_actors.errors import DefinitionError, InputError, RegionFailed
from tyrell_actors.tools.differences import between_checkpoints
from tyrell_actors.tools.monitor import Monitor
from tyrell_actors.tools.soak.population import Population
from tyrell_actors.tools.soak.repertoire import Repertoire, method_of
from tyrell_actors.tools.soak.report import as_call
from tyrell_actors.tools.soak.staging import Staging
from tyrell_actors.tools.soak.twin import Line
from tyrell_actors.world import World

_INVALID = 0.1
_QUERIES_PER_INPUT = 0.25
_CRASHED = re.compile(r"input '\S+' raised ")
"""How the engine tells of an input that it had to undo."""
_UNTYPED = "input"
"""The arguments of a game's `define_input` have no annotation, so raising is a fair answer."""


class Player:
    """The twin is given only accepted inputs: any other call that changes the state parts them."""

    def __init__(self, world: World, random: Random, monitor: Monitor) -> None:
        self._world, self._random, self._monitor = world, random, monitor
        self.population = Population(world, random)
        self.repertoire = Repertoire(world, random, self.population)
        self._staging = Staging(world, random, self.population, self.repertoire, self.make)
        self.script: list[Line] = []
        """What the twin has not been sent yet."""
        self.accepted: Counter[str] = Counter()
        self.inputs = self.refused = self.invalid = self.queries = 0
        self.doubts = 0
        """How many more of the calls that must change nothing to check there and then."""
        self._method = cache(partial(method_of, world))
        self._blamed: set[tuple[str, str]] = set()

    def play(self) -> None:
        """One input, right or wrong, and perhaps a query."""
        random, repertoire = self._random, self.repertoire
        method, keywords = repertoire.an_input()
        if random.random() < _INVALID:
            self.inputs += 1
            self.invalid += 1
            repertoire.spoil(method, keywords)
            self._harmlessly(self._make_wrongly, method.name, keywords)
        else:
            keywords = self._staging.arrange(method.name, keywords)
            before = self._cards_of(keywords)
            self.make(method.name, keywords)
            if method.name == _UNTYPED or before != self._cards_of(keywords):
                repertoire.make_rarer(method)
        if random.random() < _QUERIES_PER_INPUT:
            self.queries += 1
            method, keywords = repertoire.a_query()
            if is_wrong := random.random() < _INVALID:
                repertoire.spoil(method, keywords)
            self._harmlessly(self._make_wrongly if is_wrong else self.ask, method.name, keywords)

    def _cards_of(self, keywords: dict[str, Any]) -> list[Any]:
        cards = self._world._engine.rules.cards.values
        return [len(cards), *(cards.get(v) for v in keywords.values() if isinstance(v, str))]

    def make(self, name: str, keywords: dict[str, Any]) -> bool:
        """An input that its annotations allow. Returns whether it was accepted."""
        self.inputs += 1
        try:
            result = self._method(name)(**keywords)
        except (InputError, DefinitionError) as error:
            self.refused += 1
            if name != _UNTYPED and _CRASHED.match(str(error)):
                self._blame("crash", name, keywords, _story_of(error))
            return False
        except Exception as error:
            error.add_note(f"In {as_call(name, keywords)}")
            raise
        self.accepted[name] += 1
        self.script.append((self._world._engine.now, name, keywords, result))
        self._learn_from(result)
        return True

    def _learn_from(self, result: object) -> None:
        """An id that one call returns may be what another needs."""
        last = result[-1] if isinstance(result, list) and result else result
        word = getattr(last, "id", last)
        if isinstance(word, str) and word and self.population.may_name(word):
            self.repertoire.arguments.recent.append(word)

    def ask(self, name: str, keywords: dict[str, Any]) -> None:
        try:
            answer = self._method(name)(**keywords)
        except InputError:
            return
        except Exception as error:
            self._blame("crash", name, keywords, _story_of(error))
        else:
            # The core's answers include records of decisions, which a recovery may thin out.
            if name.partition(".")[0] in self._world._engine.rules.module_by_name:
                self._learn_from(answer)

    def _make_wrongly(self, name: str, keywords: dict[str, Any]) -> None:
        try:
            self._method(name)(**keywords)
        except InputError as error:
            if _CRASHED.match(str(error)):
                self._blame("bad-input", name, keywords, f"got as far as a region: {error}")
        except Exception as error:
            self._blame("bad-input", name, keywords, _story_of(error))
        else:
            self._blame("bad-input", name, keywords, "was accepted")

    def _harmlessly(
        self, call: Callable[[str, dict[str, Any]], None], name: str, keywords: dict[str, Any]
    ) -> None:
        if self.doubts <= 0:
            call(name, keywords)
            return
        self.doubts -= 1
        timeline = self._world._engine.timeline
        before = timeline.snapshot()
        call(name, keywords)
        for region in self._world._engine.shard.regions.values():
            region.frozen = None  # A region trusts queries, and would reuse its last snapshot.
        if (found := between_checkpoints(before, timeline.snapshot())) is not None:
            self._blame("one-hash", name, keywords, f"changed the state, at {found}")

    def _blame(self, check: str, name: str, keywords: dict[str, Any], what: str) -> None:
        if (check, name) not in self._blamed:
            self._blamed.add((check, name))
            self._monitor.failing(check)(f"{as_call(name, keywords)} {what}")


def _story_of(error: Exception) -> str:
    if isinstance(error, RegionFailed):
        return f"raised {error}\n{error.traceback}"
    return "raised\n" + "".join(traceback.format_exception(error.__cause__ or error))
