"""The six senses, and the attention that picks among what they bring."""

from typing import Any

from tyrell_actors.core.maths import clamp
from tyrell_actors.core.person import ACTING, WALKING, Person
from tyrell_actors.modules.brain import bonds
from tyrell_actors.modules.brain.anatomy import NAME
from tyrell_actors.modules.brain.chemistry import emotion_of, please, release
from tyrell_actors.modules.brain.state import Mind
from tyrell_actors.modules.brain.views import Percept
from tyrell_actors.modules.brain.wiring import exertion_of, surroundings_of, weigh

MOVEMENT, PEOPLE, SOUND, VOICE, TOUCH, TASTE, SMELL, MOTION = range(8)
"""The channels that the first predictive level is given."""
LONGEST_LABEL = 40

_CHANNELS = {
    "vision": MOVEMENT,
    "hearing": SOUND,
    "touch": TOUCH,
    "taste": TASTE,
    "smell": SMELL,
    "proprioception": MOTION,
}
_ECHO = 0.5
"""The share of a stimulus that is left at the next step."""
_MOST_SEEN = 6
_MOST_PENDING = 12
_MOST_HAUNTS = 32
_FAMILIAR_MINUTES = 120.0
_WANTED_FOR = {"food": "hunger", "furniture": "fatigue", "character": "social"}


def take_in(
    mind: Mind,
    kind: str,
    source: str | None = None,
    strength: float = 1.0,
    what: Any = None,
    details: Any = None,
    *,
    onlooker: bool = False,
) -> None:
    """A stimulus acts on the body at once, and is thought about in the next step."""
    stimulus = mind.wiring.stimulus(kind)
    label = what if isinstance(what, str) and what else stimulus.label or kind
    sense = "vision" if onlooker and stimulus.sense != "hearing" else stimulus.sense
    percept = Percept(sense, kind, label[:LONGEST_LABEL], stimulus.sort, source, strength, details)
    pending = mind.now.pending
    pending.append(percept)
    if len(pending) > _MOST_PENDING:
        pending.remove(min(pending, key=lambda other: other.strength))

    releases, levels = mind.wiring.releases, mind.levels
    threat = stimulus.threat * strength * (0.5 if onlooker else 1.0)
    cortisol, oxytocin = levels["cortisol"], 0.0
    if threat > 0:
        release(mind, "cortisol", releases["cortisol"] * threat)
        release(mind, "norepinephrine", releases["norepinephrine"] * threat)
        mind.now.menace = source
    if not onlooker:
        please(mind, stimulus.pleasure * strength - stimulus.pain * strength / 2)
        levels["pain"] = clamp(levels["pain"] + 100 * stimulus.pain * strength, 0.0, 100.0)
        trust = bonds.trust(mind.person, source)
        warmth = stimulus.affection * (1 + trust / 2) + 0.1 * stimulus.familiar * max(0.0, trust)
        room = 1.5 * (1 - levels["oxytocin"] / 100)
        oxytocin = release(mind, "oxytocin", releases["oxytocin"] * warmth * strength * room)
        release(mind, "serotonin", releases["serotonin"] * stimulus.affection * strength)
    # Fellowship has already counted a deed that carries regard.
    if source is not None and not mind.wiring.deed_regard(kind):
        bonds.bond(mind, source, mind.config.bonding * (oxytocin - levels["cortisol"] + cortisol))


def perceive(mind: Mind, minutes: float) -> list[Percept]:
    """Gathers all that reaches them in this step, and returns the part that is news."""
    now, levels = mind.now, mind.levels
    news, now.pending = now.pending, []
    steady = _surroundings(mind, minutes) + _people(mind) + _own_body(mind)
    now.percepts = news + steady
    channels = [level * _ECHO for level in now.channels]
    for percept in now.percepts:
        if percept.kind not in ("thing", "person", "posture"):
            channel = VOICE if percept.kind == "speech" else _CHANNELS[percept.sense]
            channels[channel] = max(channels[channel], percept.strength)
    channels[PEOPLE] = len(now.company) / (4 + 2 * len(now.company))
    channels[MOTION] = max(channels[MOTION], levels["effort"])
    now.channels = channels
    levels["interrupting"] = float(any(p.kind == "speech" and not p.details for p in news))
    return news


def _surroundings(mind: Mind, minutes: float) -> list[Percept]:
    levels, haunts, place = mind.levels, mind.brain.haunts, mind.person.place
    around = surroundings_of(None if place is None else mind.person.at)
    found, danger = [], 0.0
    for kind, strength in sorted(around.ambience.items()):
        stimulus = mind.wiring.stimulus(kind)
        danger = max(danger, stimulus.threat * strength)
        found.append(
            Percept(stimulus.sense, kind, stimulus.label or kind, stimulus.sort, None, strength)
        )
    if mind.now.output != "sleep":
        found += [
            Percept("vision", "thing", name, sort, details={"position": place})
            for name, sort in sorted(around.things.items())
        ]
    levels["danger"], levels["formality"] = danger, around.formality
    levels["warmth"], levels["unfamiliar"] = around.temperature - 20, 0.0
    if place is not None:
        if place not in haunts and len(haunts) >= _MOST_HAUNTS:
            del haunts[min(sorted(haunts), key=haunts.__getitem__)]
        haunts[place] = min(haunts.get(place, 0.0) + minutes, 10 * _FAMILIAR_MINUTES)
        levels["unfamiliar"] = clamp(1 - haunts[place] / _FAMILIAR_MINUTES)
    return found


def nearby(person: Person) -> list[Person]:
    """The first few others at their place."""
    if person.spot is None:
        return []
    first = person.spot.site.occupants[: _MOST_SEEN + 1]
    return [other for other in first if other is not person][:_MOST_SEEN]


def _people(mind: Mind) -> list[Percept]:
    person, now, levels = mind.person, mind.now, mind.levels
    others, partner = nearby(person), bonds.partner(mind)
    beloved = mind.world.get(partner)
    if beloved is not None and beloved not in others and person.is_with(beloved):
        others.append(beloved)
    found = [_sight_of(other) for other in others]
    now.company = [other.id for other in others]
    if now.visitor is not None and now.visitor[1] < mind.now_ms:
        now.visitor = None
    if now.visitor is not None and (visitor := now.visitor[0]) not in now.company:
        now.company.append(visitor)
        name = bonds.name_of(mind.world, visitor)
        found.append(Percept("vision", "person", name, "character", visitor))
    trusts = [bonds.trust(person, id) for id in now.company]
    levels["trust"] = max(0.0, *trusts, 0.0) + min(0.0, *trusts, 0.0)
    levels["partner"], levels["alone"] = float(partner in now.company), float(not now.company)
    if now.output == "sleep":
        return []
    scents = [
        Percept("smell", "scent", seen.label, "character", seen.source, 0.1)
        for seen, trust in zip(found, trusts, strict=True)
        if trust >= 0.5
    ]
    return found + scents


def _sight_of(other: Person) -> Percept:
    doing, brain = other.doing, other.parts.get(NAME)
    details = {
        "position": other.place,
        "state": "idle" if doing is None else doing.option.what.pose,
        "action": None if doing is None else doing.action,
        "expression": emotion_of(brain.waking.levels) if brain and brain.waking else None,
    }
    return Percept("vision", "person", other.name, "character", other.id, details=details)


def _own_body(mind: Mind) -> list[Percept]:
    now, doing = mind.now, mind.person.doing
    heading = {"toward": doing.place} if doing is not None and doing.mode == WALKING else None
    found = [Percept("proprioception", "posture", now.posture, details=heading)]
    if doing is not None and doing.mode == ACTING and now.output in ("eat", "drink"):
        exertion = exertion_of(doing.option.what)
        strength = 0.3 * abs(exertion.taste)
        found.append(Percept("taste", "flavor", exertion.flavor, "food", None, strength))
    return found


def relevance(mind: Mind, percept: Percept) -> float:
    need = _WANTED_FOR.get(percept.sort)
    return 0.0 if need is None else mind.levels[need] / 100


def attend(mind: Mind, news: list[Percept]) -> bool:
    """Turns to the most salient thing. If there is none, attention wanders and this is False."""
    now, levels, formula = mind.now, mind.levels, mind.wiring.formulas["mind"]["salience"]
    targets = [p for p in now.percepts if p.kind not in ("posture", "flavor", "scent") or p in news]
    before, now.noticed = now.noticed, {}
    best, most, newest = None, 0.0, 0.0
    alertness = 0.6 + levels["norepinephrine"] / 100
    for index, percept in enumerate(targets):
        key = f"{percept.kind} {percept.source or percept.label}"
        since = now.noticed[key] = before.get(key, mind.now_ms)
        fresh = clamp(1 - (mind.now_ms - since) / 1000 / mind.config.novelty_seconds)
        # What has only come into view is less striking than what has happened.
        novelty = 100 * fresh * percept.strength * (1.0 if index < len(news) else 0.3)
        is_person = percept.sort == "character"
        terms = {
            "base": 1.0,
            "relevance": relevance(mind, percept),
            "novelty": novelty,
            "person": 1 + abs(bonds.trust(mind.person, percept.source)) if is_person else 0.0,
            "whim": mind.stream.random(),
        }
        salience = weigh(formula, terms) * alertness
        if index < len(news):
            stimulus = mind.wiring.stimulus(percept.kind)
            salience += percept.strength * (stimulus.threat + abs(stimulus.pleasure))
        if salience > most:
            best, most = percept, salience
        if percept.kind != "speech":
            newest = max(newest, novelty)
    levels["novelty"] = newest
    is_held = most >= mind.config.attention
    now.attention = best if is_held or not targets else mind.stream.choice(targets)
    return is_held
