# Compiled by mypyc.
"""Choosing the line that best fits a speaker, and saying it."""

from collections.abc import Callable
from typing import Any, Final, final

from mypy_extensions import i64

from tyrell_actors.core.context import Ctx
from tyrell_actors.core.language import Language, all_hold, apply_all
from tyrell_actors.core.person import ACTING, GONE, Doing, Person
from tyrell_actors.core.rules import Rules
from tyrell_actors.core.streams import Stream, key_of, mix
from tyrell_actors.modules.cityspeak.definitions import NAME, TOPIC, speaker_condition
from tyrell_actors.modules.cityspeak.views import Said
from tyrell_regions.time import NEVER, to_ms

_LINE_KEY: Final[i64] = key_of("line")


@final
class Line:
    def __init__(self, definition: Any, language: Language) -> None:
        who = definition.who
        is_named = isinstance(who, str)
        shorthand = speaker_condition(who) if is_named else None
        tests: list[Any] = [shorthand] if shorthand else [] if is_named else list(who)
        count = (2 if is_named else len(tests)) + len(definition.when) + len(definition.to)
        cooldown = definition.cooldown
        self.definition = definition
        self.key: str = definition.key
        self.speaker: str | None = who if is_named and shorthand is None else None
        self.conditions = language.conditions([*tests, *definition.when, *definition.to])
        self.needs_listener = len(definition.to) > 0
        self.specificity = float(count + (definition.topic is not None) + definition.priority)
        self.weight = float(definition.weight)
        self.barred_ms: i64 = NEVER if definition.once else to_ms(cooldown or 0.0)
        self.then = language.changes(definition.then)


Filter = Callable[[Line], bool]


def _most_specific_first(line: Line) -> float:
    return -line.specificity


@final
class Script:
    """Every line, by topic and named speaker."""

    def __init__(self, rules: Rules) -> None:
        self.first_by_key: dict[str, Line] = {}
        self._shelves: dict[tuple[str, str], list[Line]] = {}
        self._named: set[str] = set()
        self._topics: set[str] = set()
        self._candidates: dict[tuple[str, str, bool], list[Line]] = {}
        self._for_anyone: dict[str, list[Line]] = {}
        for sharing_a_key in rules.table("line").values():
            for definition in sharing_a_key:
                line, topic = Line(definition, rules.language), definition.topic or ""
                self.first_by_key.setdefault(line.key, line)
                self._shelves.setdefault((topic, line.speaker or ""), []).append(line)
                self._named.add(line.speaker or "")
                self._topics.add(topic)

    def candidates(self, speaker: str, topic: str, exact: bool) -> list[Line]:
        """Most specific first. Only declared topics and speakers are remembered."""
        if topic not in self._topics:
            if exact:
                return []
            topic = ""
        if exact or speaker in self._named:
            key = (topic, speaker if speaker in self._named else "", exact)
            if key not in self._candidates:
                self._candidates[key] = self._gather(topic, key[1], exact)
            return self._candidates[key]
        found = self._for_anyone.get(topic)
        if found is None:
            found = self._for_anyone[topic] = self._gather(topic, "", False)
        return found

    def _gather(self, topic: str, speaker: str, exact: bool) -> list[Line]:
        found: list[Line] = []
        for about in [topic] if exact or not topic else [topic, ""]:
            for who in [speaker, ""] if speaker else [""]:
                found.extend(self._shelves.get((about, who), []))
        return sorted(found, key=_most_specific_first)


def stream_for(person: Person, salt: i64) -> Stream:
    """A throwaway stream, the same for one speaker, instant and salt."""
    return Stream(mix(mix(mix(person.stream.key, _LINE_KEY), person.world.now_ms), salt))


def _scene(person: Person, to: str | None, topic: str | None) -> Ctx:
    ctx = person.world.ctx(person, to)
    ctx.topic = topic
    if person.doing is not None and person.doing.mode == ACTING:
        ctx.what = person.doing.option.what
    return ctx


def pick(
    person: Person,
    to: str | None,
    topic: str | None,
    stream: Stream,
    exact: bool = False,
    skip: Filter | None = None,
    avoid: Filter | None = None,
) -> Line | None:
    """Changes nothing. An avoided line is chosen only if no other fits."""
    lines = person.world.rules.derived(Script).candidates(person.id, topic or "", exact)
    if not lines or person.status == GONE:
        return None
    ctx = _scene(person, to, topic)
    ctx.decision = stream.key >> 1  # As in weighing, `chance:` then advances no stream.
    said: dict[str, int] | None = person.parts.get(NAME)
    best: list[Line] = []
    avoided: list[Line] = []
    for line in lines:
        if best and line.specificity < best[0].specificity:
            break
        if line.needs_listener and to is None:
            continue
        if said is not None and line.barred_ms > 0:
            last = said.get(line.key)
            if last is not None and person.world.now_ms - last < line.barred_ms:
                continue
        if (skip is not None and skip(line)) or not all_hold(line.conditions, ctx):
            continue
        if avoid is None or not avoid(line):
            best.append(line)
        elif not avoided or line.specificity == avoided[0].specificity:
            avoided.append(line)
    equals = best or avoided
    if len(equals) < 2:
        return equals[0] if equals else None
    return equals[stream.weighted([line.weight for line in equals])]


def voiced(line: Line, who: str, to: str | None, topic: str | None, stream: Stream | None) -> Said:
    """The line with one of its texts: a drawn one, or without a stream the first."""
    texts = line.definition.text or (None,)
    text = texts[0] if stream is None else stream.choice(texts)
    return Said(who, line.key, text, to, topic, line.definition.reply)


def choose(
    person: Person,
    to: str | None,
    topic: str | None,
    salt: i64 = 0,
    exact: bool = False,
    skip: Filter | None = None,
    avoid: Filter | None = None,
) -> Said | None:
    stream = stream_for(person, salt)
    line = pick(person, to, topic, stream, exact, skip, avoid)
    return None if line is None else voiced(line, person.id, to, topic, stream)


def answer(
    person: Person, to: str, reply: str | None, salt: i64 = 0, skip: Filter | None = None
) -> Said | None:
    """What someone says back to a line that has this `reply`."""
    if reply is None or person.status == GONE:
        return None
    if reply.startswith(TOPIC):
        return choose(person, to, reply[len(TOPIC) :], salt, False, skip)
    line = person.world.rules.derived(Script).first_by_key.get(reply)
    return None if line is None else voiced(line, person.id, to, line.definition.topic, None)


def say(person: Person, to: str | None, topic: str | None) -> Said | None:
    """Says the line that `choose` gives."""
    world, stream = person.world, stream_for(person, 0)
    line = pick(person, to, topic, stream)
    if line is None:
        return None
    said = voiced(line, person.id, to, topic, stream)
    person.parts.setdefault(NAME, {})[line.key] = world.now_ms
    if line.then:
        apply_all(line.then, _scene(person, to, topic))
    world.book.add("said", person.id, {"key": line.key, "to": to}, None, None, None)
    if world.wants("say"):
        fields = {"key": said.key, "text": said.text, "reply": said.reply}
        world.emit("say", who=person.id, to=to, topic=topic, **fields)
    return said


def say_on_starting(person: Person, doing: Doing) -> None:
    if doing.mode == ACTING and person.doing is doing:
        say(person, doing.option.target, doing.option.what.extra(NAME).says)


def has_said(person: Person, key: str) -> bool:
    return key in person.parts.get(NAME, ())
