"""Turns the raw state of a brain into one thought, and decides whether it is let out."""

from tyrell_actors.core.maths import clamp
from tyrell_actors.modules.brain import bonds, memory, narrator
from tyrell_actors.modules.brain.body import threshold_of
from tyrell_actors.modules.brain.chemistry import emotion_of
from tyrell_actors.modules.brain.narrator import FEELS
from tyrell_actors.modules.brain.senses import relevance
from tyrell_actors.modules.brain.state import Mind
from tyrell_actors.modules.brain.views import Percept, Thought
from tyrell_regions.time import MINUTE_MS

QUIET = 0.2
"""With no thought more urgent than this, nothing comes out."""

_CONFUSING = 0.3
_NOTABLE = 0.25
_RECALL_CHANCE = 0.02
_STALE_MS = 180 * MINUTE_MS
"""A thought takes this long to be as interesting again."""
_HELD_MS = 10 * MINUTE_MS
_MOST_DWELT = 24
_CRAVED = {"food": "hunger", "eat": "hunger", "drink": "thirst", "talk": "social", "hug": "social"}
_MOST_CRAVING = 15.0
_GESTURES = {
    "greeting": "is here",
    "farewell": "is going",
    "praise": "was kind",
    "insult": "was unkind",
}
_LOOKS = {
    **dict.fromkeys(("excited", "euphoric", "loving"), 0.5),
    **dict.fromkeys(("sad", "anxious", "stressed", "fearful"), -0.5),
}
"""The expressions worth a thought, with the tone that each suggests."""


def _tone(mind: Mind) -> float:
    return clamp(mind.levels["valence"] / 100 + 0.1 * mind.levels["trust"], -1.0, 1.0)


def _need(mind: Mind, need: str) -> Thought:
    level = mind.levels[need]
    holds = level >= 0.8 * threshold_of(mind)
    text = f"i am {'' if holds else 'not '}{FEELS[need]}"
    return Thought("need", need, None, _tone(mind), level / 100, text, holds)


def _observation(mind: Mind, percept: Percept) -> Thought:
    urgency = clamp(0.1 + 0.004 * mind.levels["novelty"] + 0.4 * relevance(mind, percept))
    stimulus = mind.wiring.stimuli.get(percept.kind)
    liking = 0.0 if stimulus is None else stimulus.pleasure - stimulus.threat
    tone = clamp(_tone(mind) + liking, -1.0, 1.0)
    urgency = clamp(urgency + max(0.0, liking) * percept.strength)
    if percept.kind != "person":
        return Thought("observation", percept.sort, percept.label, tone, urgency, percept.label)
    look = percept.details.get("expression") if isinstance(percept.details, dict) else None
    if look not in _LOOKS:
        return Thought("observation", "character", percept.label, tone, urgency / 2, percept.label)
    text = f"{percept.label} looks {look}"
    return Thought("observation", "expression", percept.label, _LOOKS[look], urgency, text)


def _social(mind: Mind, id: str, *, present: bool) -> Thought:
    trust, name = bonds.trust(mind.person, id), bonds.name_of(mind.world, id)
    holds, urgency = trust > 0.05, 0.2 + 0.4 * abs(trust)
    text = f"i like {name}" if holds else f"i dont {'trust' if trust < -0.02 else 'know'} {name}"
    return Thought("social", "you" if present else "character", name, trust, urgency, text, holds)


def _memory(mind: Mind) -> Thought | None:
    recalled = memory.recall(mind)
    if recalled is None:
        return None
    record, found = recalled
    urgency = clamp(0.15 + record.strength * (0.3 + 0.4 * found.clarity))
    text = f"i remember {found.summary}"
    return Thought("memory", record.kind, record.subject, found.valence / 100, urgency, text)


def _feeling(mind: Mind) -> Thought:
    emotion, tone = emotion_of(mind.levels), _tone(mind)
    if tone < 0 and narrator.is_in_denial(mind, mind.levels) and mind.levels["trust"] < _NOTABLE:
        emotion, tone = "calm", 0.0
    return Thought("observation", "feeling", emotion, tone, 0.3, f"i feel {emotion}")


def _candidates(mind: Mind, news: list[Percept]) -> list[Thought]:
    now, levels, threshold = mind.now, mind.levels, threshold_of(mind)
    found = [_need(mind, need) for need in FEELS if levels[need] >= threshold]
    if now.surprise >= _CONFUSING:
        loudest = max(news, key=lambda percept: percept.strength, default=None)
        cause = None if loudest is None else loudest.label
        delight = 0.0 if loudest is None else mind.wiring.stimulus(loudest.kind).pleasure
        urgency = clamp(0.3 + now.surprise) * (1 - max(0.0, delight))
        text = "why did that happen"
        found.append(Thought("confusion", "surprise", cause, _tone(mind), urgency, text))
    focus, visitor = now.attention, now.visitor and now.visitor[0]
    if focus and focus.kind != "speech" and (focus.kind, focus.source) != ("person", visitor):
        found.append(_observation(mind, focus))
    if now.company:
        dearest = max(now.company, key=lambda id: abs(bonds.trust(mind.person, id)))
        if abs(bonds.trust(mind.person, dearest)) >= _NOTABLE:
            found.append(_social(mind, dearest, present=dearest == visitor))
    if mind.stream.chance(_RECALL_CHANCE) and (recalled := _memory(mind)):
        found.append(recalled)
    if mind.stream.chance(mind.config.drift) and mind.config.musings:
        musing = mind.stream.choice(mind.config.musings)
        found.append(Thought("drift", "musing", None, _tone(mind), 0.6, musing))
    return found


def _key(thought: Thought) -> str:
    return f"{thought.kind} {thought.target or thought.topic}"


def _interest(mind: Mind, thought: Thought) -> float:
    """Its urgency, less if they have had it lately."""
    last = mind.now.dwelt.get(_key(thought))
    if last is None or thought.kind == "confusion":
        return thought.urgency
    return thought.urgency * clamp((mind.now_ms - last) / _STALE_MS)


def form(mind: Mind, news: list[Percept]) -> Thought:
    """The most pressing thought, which may be one that the valve kept in before."""
    now = mind.now
    if now.held is not None and mind.now_ms - now.held[1] > _HELD_MS:
        now.held = None
    best = max(_candidates(mind, news), key=lambda found: _interest(mind, found), default=None)
    interest = 0.0 if best is None else _interest(mind, best)
    if now.held is not None and now.held[0].urgency >= interest:
        return now.held[0]
    if best is None or interest <= QUIET:
        return Thought("idle", "nothing", None, _tone(mind), 0.0, "hm")
    now.held = best, mind.now_ms
    return dwell(mind, best)


def dwell(mind: Mind, thought: Thought) -> Thought:
    """Has a new thought. One about food, drink or company leaks back into the need for it."""
    now = mind.now
    now.dwelt[_key(thought)] = mind.now_ms
    if len(now.dwelt) > _MOST_DWELT:
        del now.dwelt[min(sorted(now.dwelt), key=now.dwelt.__getitem__)]
    if thought.kind in ("memory", "observation") and (need := _CRAVED.get(thought.topic)):
        now.cravings[need] = min(now.cravings.get(need, 0.0) + 8 * thought.urgency, _MOST_CRAVING)
    narrator.note(mind, thought.text)
    if thought.kind == "confusion":
        narrator.confabulate(mind)
    fields = {"kind": thought.kind, "text": thought.text, "urgency": thought.urgency}
    mind.world.emit("thought", id=mind.person.id, **fields)
    return thought


def answer(mind: Mind, speaker: str, topic: str, about: str | None) -> Thought:
    """What comes to mind on being spoken to about something."""
    return dwell(mind, _prompted(mind, speaker, topic, about))


def _prompted(mind: Mind, speaker: str, topic: str, about: str | None) -> Thought:
    tone, doing = _tone(mind), mind.person.doing
    if topic in FEELS:
        return _need(mind, topic)
    if topic == "you":
        return _social(mind, speaker, present=True)
    if topic == "character" and about is not None:
        return _social(mind, about, present=about == speaker)
    if topic in _GESTURES:
        text = f"{bonds.name_of(mind.world, speaker)} {_GESTURES[topic]}"
        return Thought("social", topic, None, bonds.trust(mind.person, speaker), 0.5, text)
    if topic in ("forget", "know"):
        return Thought("memory", topic, about, tone, 0.3, f"i know nothing of {about}", False)
    if topic == "self":
        name = mind.person.name
        return Thought("observation", topic, name, tone, 0.4, f"i am {name}")
    if topic == "activity" and doing is not None and doing.kind != "wait":
        label = "walking" if doing.kind == "walk" else doing.option.what.label
        return Thought("observation", topic, label, tone, 0.4, f"i am {label}")
    if topic == "memory":
        blank = Thought("memory", "forget", None, tone, 0.3, "i dont remember", False)
        return _memory(mind) or blank
    if topic in ("unknown", "speaker"):
        return Thought("confusion", topic, about, tone, 0.4, f"what do they mean by {about}")
    if topic in ("mention", "liking"):
        return Thought("observation", topic, about, tone, 0.4, about or "what do i like")
    own = [] if topic == "feeling" else _candidates(mind, [])
    strongest = max(FEELS, key=mind.levels.__getitem__)
    if mind.levels[strongest] >= 60:
        own.append(_need(mind, strongest))
    return max([_feeling(mind), *own], key=lambda thought: _interest(mind, thought))


def impulse(mind: Mind, thought: Thought) -> float:
    """The urge to say it."""
    config = mind.config
    silence = clamp((mind.now_ms - mind.now.spoke_ms) / MINUTE_MS / config.silence)
    by_kind = {str(kind): push for kind, push in config.impulses.items()}[thought.kind]
    nature = 20 * (mind.personality["talkativeness"] - 0.5) - 5 * (mind.levels["social"] < 30)
    return config.impulse + by_kind + 20 * thought.urgency + 20 * silence + nature
