"""Memory as reconstruction: a record is a cue, and the third network has learnt what follows it."""

import numpy as np

from tyrell_actors.core.maths import clamp, rounded
from tyrell_actors.core.streams import mix
from tyrell_actors.modules.brain import bonds, narrator
from tyrell_actors.modules.brain.anatomy import CHEMICALS, FORGETTABLE, NEEDS
from tyrell_actors.modules.brain.chemistry import valence_of
from tyrell_actors.modules.brain.networks import ONE, Array, Network, noise, whole
from tyrell_actors.modules.brain.predicting import AROUSAL, CHEMISTRY, VALENCE, WANTS, moment
from tyrell_actors.modules.brain.senses import relevance
from tyrell_actors.modules.brain.state import SIZES, Brain, Memory, Mind
from tyrell_actors.modules.brain.views import Percept, Recollection
from tyrell_actors.modules.brain.wiring import weigh
from tyrell_regions.time import DAY_MS, MINUTE_MS, to_minutes

CANDIDATES = 5

_RATE = 0.4
_APART_MS = 30 * MINUTE_MS
"""A moment this soon after the last memory must be a stimulus to make another."""
_RECENCY = 60.0
"""What being new is worth, in points of difference between chemicals."""
_MOST_PEOPLE = 2
_MOOD_LAG = 0.15
"""A swing is measured from where valence has been over the last few steps."""


def _cue(memory: Memory) -> Array:
    """A pattern of its own, unlike any real moment."""
    return np.sign(noise(mix(memory.serial, 0), SIZES[2][0])) * (ONE // 2)


def consider_moment(mind: Mind, news: list[Percept], *, attending: bool) -> None:
    """Keeps this moment if it is strong enough."""
    now, levels, focus = mind.now, mind.levels, mind.now.attention
    terms = {
        "base": 1.0,
        "arousal": levels["arousal"],
        "mood_swing": abs(levels["valence"] - now.last_valence),
        "surprise": now.surprise,
        "relevance": 0.0 if focus is None else relevance(mind, focus),
        "attending": float(attending),
    }
    now.last_valence += (levels["valence"] - now.last_valence) * _MOOD_LAG
    strength = clamp(weigh(mind.wiring.formulas["mind"]["encoding"], terms))
    events = [percept for percept in news if percept.kind != "speech"]
    is_too_soon = not events and mind.now_ms - now.encoded_ms < _APART_MS
    if strength < mind.config.memorable or is_too_soon:
        return
    who, doing = now.company[:_MOST_PEOPLE], mind.person.doing
    if events:
        event = max(events, key=lambda percept: percept.strength)
        kind, subject = "food" if event.sort == "food" else event.kind, event.label
        who = who if event.source is None else [event.source]
    elif doing is not None and doing.kind == "action" and now.output not in FORGETTABLE:
        kind, subject = now.output, doing.option.what.label
    else:
        return
    now.encoded_ms = mind.now_ms
    encode(mind, levels, mind.now_ms, kind, subject, who, mind.person.place, strength)
    for id in now.company:
        if not any(event.source == id for event in events):
            bonds.bond(mind, id, levels["valence"] / 100 * strength)


def encode(
    mind: Mind,
    levels: dict[str, float],
    time_ms: int,
    kind: str,
    subject: str,
    who: list[str],
    place: str | None,
    strength: float,
) -> None:
    brain = mind.brain
    brain.remembered += 1
    names = [name for id in who if (name := bonds.name_of(mind.world, id)) != subject]
    fact = f"{subject}, with {' and '.join(names)}" if names else subject
    chemicals = bytes([round(levels[name]) for name in CHEMICALS])
    strength = rounded(strength, 2)
    memory = Memory(brain.remembered, time_ms, kind, who, place, strength, chemicals, subject, fact)
    narrator.deny(mind, memory, levels)
    records, week_on = brain.memories, mind.now_ms + 7 * DAY_MS
    while len(records) >= mind.config.memories:
        holds = [
            (m.strength + 0.05 * min(m.recalls, 10)) / float(week_on - m.time_ms) for m in records
        ]
        del records[holds.index(min(holds))]
    records.append(memory)
    cue, wanted = _cue(memory), moment(mind, levels, kind)
    for _ in range(3 + round(4 * strength)):
        brain.networks[2].fit(cue, wanted, _RATE)


def retrieve(brain: Brain, chemicals: list[int], now_ms: int) -> list[Memory]:
    """The few that were laid down in the most similar chemistry, with a bonus for the recent."""
    records = brain.memories
    if not records:
        return []
    stored = np.frombuffer(b"".join([m.chemicals for m in records]), np.uint8).reshape(-1, 6)
    distance = np.abs(stored.astype(np.int64) - np.array(chemicals)).sum(axis=1)
    age = now_ms - np.array([m.time_ms for m in records])
    order = np.argsort(distance - _RECENCY * DAY_MS / (age + DAY_MS), kind="stable")
    return [records[index] for index in order[:CANDIDATES]]


def reconstruct(network: Network, memory: Memory) -> Recollection:
    found: list[float] = (network.trace(_cue(memory)[None])[-1][0] / ONE).tolist()
    chemicals = [clamp(50 + 50 * level, 0.0, 100.0) for level in found[CHEMISTRY]]
    blur = 0.0
    for recalled, stored in zip(chemicals, memory.chemicals, strict=True):
        blur += abs(recalled - stored)
    return Recollection(
        to_minutes(memory.time_ms),
        memory.kind,
        list(memory.who),
        memory.place,
        memory.strength,
        memory.recalls,
        f"{memory.fact}; {memory.gloss}" if memory.gloss else memory.fact,
        clamp(100 * found[VALENCE], -100.0, 100.0),
        100 * clamp(found[AROUSAL]),
        dict(zip(CHEMICALS, chemicals, strict=True)),
        {need: 100 * clamp(level) for need, level in zip(NEEDS, found[WANTS], strict=True)},
        clamp(1 - blur / 120),
    )


def recall(mind: Mind) -> tuple[Memory, Recollection] | None:
    """Brings one of the candidates to mind, which also lays it down again."""
    chemicals = [round(mind.levels[name]) for name in CHEMICALS]
    candidates = retrieve(mind.brain, chemicals, mind.now_ms)
    if not candidates:
        return None
    memory = candidates[mind.stream.weighted([m.strength * m.strength for m in candidates])]
    recollection = reconstruct(mind.brain.networks[2], memory)
    mind.now.recalled = recollection.clarity, recollection.valence / 100
    memory.recalls += 1
    rehearse(mind, memory)
    return memory, recollection


def rehearse(mind: Mind, memory: Memory) -> None:
    """Only the chemistry is on record. The rest is learnt again as it now seems, blur and all."""
    network = mind.brain.networks[2]
    trace = network.trace(_cue(memory)[None])
    then = mind.levels | dict(zip(CHEMICALS, map(float, memory.chemicals), strict=True))
    valence, wanted = valence_of(mind, then), trace[-1].copy()
    wanted[0, CHEMISTRY] = whole([level / 50 - 1 for level in memory.chemicals])
    wanted[0, VALENCE] = round(valence * ONE / 100)
    network.learn(trace, wanted - trace[-1], _RATE)
    narrator.rewrite(mind, memory, valence)


def dream(mind: Mind) -> None:
    """Rehearses the stronger of two memories taken at random."""
    if records := mind.brain.memories:
        first, second = mind.stream.choice(records), mind.stream.choice(records)
        rehearse(mind, first if first.strength >= second.strength else second)
