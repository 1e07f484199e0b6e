# Compiled by mypyc.
"""Small talk for whoever is watching. Nothing here changes the state."""

from typing import Final, final

from tyrell_actors.core.bodies import is_near
from tyrell_actors.core.person import Person
from tyrell_actors.core.places import Place
from tyrell_actors.core.prepared import Prepared
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.core.streams import key_of
from tyrell_actors.modules.cityspeak.definitions import NAME
from tyrell_actors.modules.cityspeak.lines import Line, answer, choose
from tyrell_actors.modules.cityspeak.views import BarkLine
from tyrell_regions.time import to_ms

CHAT: Final = "chat"
MOST_REMEMBERED: Final = 4096
LONGEST: Final = 64
"""Lines that answer one another would otherwise go on for as long as `chatter` allows."""


@final
class Echoes:
    """When each speaker last barked each key. A region keeps it beside its state."""

    def __init__(self, world: RegionWorld) -> None:
        self.times: dict[tuple[str, str], int] = {}
        self.speaker = ""
        """Whom `is_fresh` is about."""
        self._world = world

    def note(self, key: str) -> None:
        self.times.pop((self.speaker, key), None)
        self.times[self.speaker, key] = self._world.now_ms
        if len(self.times) > MOST_REMEMBERED:
            del self.times[next(iter(self.times))]

    def is_fresh(self, line: Line) -> bool:
        last = self.times.get((self.speaker, line.key))
        if last is None:
            return False
        minutes = line.definition.cooldown
        if minutes is None:
            minutes = self._world.rules.settings_of(NAME).bark_cooldown
        return 0 <= self._world.now_ms - last < to_ms(minutes)


def _chatter(a: Person, b: Person) -> float:
    common: float = a.world.rules.settings_of(NAME).chatter
    return common * a.knob(NAME, "chatter") * b.knob(NAME, "chatter")


@final
class Barks(Prepared):
    def met(self, a: Person, b: Person, place: Place, minutes: float) -> None:
        if a.world.rules.audience.bodies and a.world.wants("bark"):
            _bark(a, b)


def _bark(a: Person, b: Person) -> None:
    world = a.world
    if not (world.rules.audience.all_bodies or is_near(a) or is_near(b)):
        return
    if world.keyed_stream("bark", a.id, b.id, world.now_ms).chance(_chatter(a, b)):
        lines = exchange(a, b, CHAT)
        if lines:
            world.report("bark", {"a": a.id, "b": b.id, "lines": lines})


def exchange(a: Person, b: Person, topic: str) -> list[BarkLine]:
    """`a` speaks on the topic, and the two answer each other in turn."""
    config, chatter = a.world.rules.settings_of(NAME), _chatter(a, b)
    echoes, salt = a.world.cached(Echoes), key_of(b.id)
    lines: list[BarkLine] = []
    if not chatter > 0.0:
        return lines
    most = max(1, int(min(config.bark_length * chatter + 0.5, LONGEST)))
    speaker, listener = a, b
    for turn in range(most):
        echoes.speaker = speaker.id
        if turn == 0:
            said = choose(speaker, listener.id, topic, salt, False, echoes.is_fresh)
        else:
            said = answer(speaker, listener.id, lines[-1].reply, salt ^ turn, echoes.is_fresh)
        if said is None:
            break
        echoes.note(said.key)
        after = turn * config.bark_gap
        lines.append(
            BarkLine(said.who, said.key, said.text, said.to, said.topic, said.reply, after)
        )
        speaker, listener = listener, speaker
    return lines
