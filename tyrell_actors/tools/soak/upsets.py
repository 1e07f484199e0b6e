"""What a soak does to a world besides inputs. Most of it must leave no trace in the state."""

from collections import deque
from collections.abc import Callable
from random import Random

import msgspec

from tyrell_actors.tools.soak.arguments import NoValue
from tyrell_actors.tools.soak.player import Player
from tyrell_actors.tools.soak.population import Call
from tyrell_actors.world import World
from tyrell_regions.time import to_ms

LONGEST_BRANCH = 120
"""Minutes. The twin is kept this far behind, so that it never lives a future that is dropped."""
_LONGEST_REWIND = 600
_CLUES = 5
_DAYS_AT_FULL_RATE = 20
"""A longer soak has as many upsets as one of this length, spread thinner."""


class Upsets:
    def __init__(self, world: World, random: Random, player: Player, days: float) -> None:
        self._world, self._random, self._player = world, random, player
        self.done: list[tuple[float, str]] = []
        """The time and name of each, in order."""
        per_day: dict[Callable[[], object], float] = {
            self.focus: 6,
            self.move: 4,
            self.rewind: 2,
            self.branch: 2,
            self.load: 1,
            self.tune: 2,
            self.redeclare: 1,
            self.promote: 1,
            self.add: 2,
            self.listen: 2,
            self.explain: 2,
            self.narrate: 1,
        }
        busy_days = min(days, _DAYS_AT_FULL_RATE)
        self._agenda = [
            (random.random(), upset)
            for upset, rate in per_day.items()
            for _ in range(max(1, round(rate * busy_days)))
        ]
        self._agenda.sort(key=lambda item: -item[0])
        self._undo: list[Call] = []
        self._stop_listening: Callable[[], None] | None = None
        self._stops: deque[tuple[float, list[str]]] = deque()
        """The recent stops that a branch may go back to, with the population's holders then."""

    def visit(self, progress: float) -> None:
        """Call last at each stop, with the share of the soak that is done."""
        world, stops = self._world, self._stops
        if self._stop_listening is not None:
            self._stop_listening()
            self._stop_listening = None
        while self._undo:
            self._player.make(*self._undo.pop())
            stops.clear()
        while stops and stops[0][0] < world.now - LONGEST_BRANCH:
            stops.popleft()
        while self._agenda and self._agenda[-1][0] <= progress:
            upset = self._agenda.pop()[1]
            if upset() is not False:
                self.done.append((world.now, upset.__name__))
        stops.append((world.now, self._player.population.holders()))

    def leading_to(self, time: float) -> str:
        """The last few, as a clue to a difference."""
        last = [f"{name} at {when:.12g}" for when, name in self.done if when <= time][-_CLUES:]
        return f" The upsets before it: {', '.join(last)}." if last else ""

    def _regions(self) -> list[str]:
        return sorted(self._world._engine.cluster.region_ids())

    def focus(self) -> None:
        regions = self._regions()
        self._world.focus(
            self._random.sample(regions, min(len(regions), self._random.randrange(3)))
        )
        self._world.bodies()

    def move(self) -> bool:
        engine = self._world._engine
        region, roll = self._random.choice(self._regions()), self._random.random()
        workers = len(engine.cluster.hosts.all) - 1
        if workers:
            engine.timeline.guarded(engine.cluster.move, region, 1 + int(roll * workers))
        return workers > 0

    def rewind(self) -> bool:
        """Goes back, looks about, and comes forward again over the recorded inputs."""
        world, now = self._world, self._world.now
        world.rewind(self._random.uniform(0, _LONGEST_REWIND))
        world.palantir.census()
        world.seek(now)
        return world._engine.timeline.history.keep is not None

    def branch(self) -> bool:
        """Goes back and takes another course."""
        world, player, stops = self._world, self._player, self._stops
        keep = world._engine.timeline.history.keep
        if keep is None or not stops:
            return False
        time, holders = self._random.choice(stops)
        if time >= world.now or to_ms(world.now - time) > keep:
            return False
        world.seek(time)
        stops.clear()
        self._undo.clear()
        player.script[:] = [line for line in player.script if line[0] <= time]
        player.population.restore(holders)
        player.make("keep", {"key": "soak:branch", "value": player.inputs})
        return True

    def load(self) -> None:
        world = self._world
        world.load(msgspec.json.encode(world.save(with_history=self._random.random() < 0.5)))
        world.prepare()
        self._stops.clear()

    def tune(self) -> None:
        """Changes a setting until the next stop."""
        change, undo = self._player.repertoire.a_tuning()
        if self._player.make(*change):
            self._undo.append(undo)

    def redeclare(self) -> bool:
        ids = self._player.repertoire.arguments.vocabulary.ids
        kind = self._random.choice(self._random.choice([("need", "place", "action"), list(ids)]))
        if kind not in ids or kind == "region":
            return False
        return self._player.make("redeclare", {"kind": kind, "id": self._random.choice(ids[kind])})

    def add(self) -> bool:
        """Someone with random fields, who stays until they are surplus."""
        player = self._player
        try:
            fields = player.repertoire.a_person()
        except NoValue:
            return False
        return player.make("person", {"id": f"oddity-{player.inputs}", **fields})

    def promote(self) -> bool:
        world = self._world
        regions = world._engine.rules.region_ids()
        passing = [body.id for region in regions for body in world.strangers.at(region)]
        if not passing or world.strangers.promoted(stranger := self._random.choice(passing)):
            return False
        return self._player.make("strangers.promote", {"stranger": stranger})

    def listen(self) -> None:
        """To every event, until the next stop."""
        if self._stop_listening is None:
            self._stop_listening = self._world.on("*", lambda _: None)

    def explain(self) -> None:
        palantir, id = self._world.palantir, self._player.population.someone()
        self._player.ask("why", {"id": id, "full": True})
        for watched in palantir.watched():
            palantir.watch(watched, on=False)
        self._player.ask("palantir.watch", {"id": id})

    def narrate(self) -> None:
        since = self._world.now - LONGEST_BRANCH
        self._player.ask("irulan.tell", {"entries": since})
        self._player.ask("westmarch.chronicle", {"since": since})
