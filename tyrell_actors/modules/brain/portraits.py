"""A brain as queries, `describe` and the inspector show it. Nothing here changes it."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from tyrell_actors.core.person import Person
from tyrell_actors.modules.brain import bonds, memory, narrator
from tyrell_actors.modules.brain.anatomy import CHEMICALS, NAME, NEEDS, OUTPUTS, SIGNALS
from tyrell_actors.modules.brain.chemistry import dopamine_sensitivity, emotion_of
from tyrell_actors.modules.brain.choosing import exploration
from tyrell_actors.modules.brain.networks import Network
from tyrell_actors.modules.brain.state import Brain, mind_of
from tyrell_actors.modules.brain.tiers import acquaintance
from tyrell_actors.modules.brain.views import BrainState, Character, Recollection

relationship = bonds.relationship


def state_of(person: Person) -> BrainState | None:
    if (mind := mind_of(person)) is None:
        return None
    now, levels = mind.now, mind.levels
    return BrainState(
        body={name: float(levels[name]) for name in SIGNALS},
        chemicals={name: levels[name] for name in CHEMICALS},
        needs={name: levels[name] for name in NEEDS},
        valence=levels["valence"],
        arousal=levels["arousal"],
        emotion=emotion_of(levels),
        posture=now.posture,
        percepts=deepcopy(now.percepts),
        attention=None if now.attention is None else now.attention.label,
        intention=now.intention,
        torn=now.torn,
        inhibition=levels["inhibited"],
        scores=dict(zip(OUTPUTS, now.scores, strict=False)),
        errors=list(now.errors),
        level=now.level,
        confidence=mind.brain.confidence,
        thought=now.thought,
        monologue=list(mind.brain.monologue),
    )


def character_of(person: Person) -> Character:
    brain: Brain = person.parts[NAME]
    config = person.world.rules.settings_of(NAME)
    tables = (brain.personality, brain.self_model, brain.habits, brain.risks)
    personality, self_model, habits, risks = (dict(sorted(table.items())) for table in tables)
    return Character(
        personality,
        self_model,
        habits,
        risks,
        config.threshold + brain.threshold_shift,
        dopamine_sensitivity(brain, config.blunting),
        exploration(brain, config),
        len(brain.memories),
    )


def recollections(person: Person, *, everything: bool) -> list[Recollection]:
    brain: Brain = person.parts[NAME]
    if not brain.memories:
        return []
    network = brain.networks[2] if brain.networks else Network.unpack(brain.stored[2])
    levels = brain.personality if brain.waking is None else brain.waking.levels
    chemicals = [round(levels[name]) for name in CHEMICALS]
    records = (
        brain.memories if everything else memory.retrieve(brain, chemicals, person.world.now_ms)
    )
    return [memory.reconstruct(network, record) for record in records]


def shown(person: Person) -> dict[str, Any] | None:
    waking = person.parts[NAME].waking
    if waking is None:
        return None
    return {"emotion": emotion_of(waking.levels), "mood": 0.5 + waking.levels["valence"] / 200}


def describe(person: Person) -> Iterator[str]:
    known, brain, state = acquaintance(person), person.parts[NAME], state_of(person)
    yield f"brain: {known.stage}, {'dormant' if state is None else state.emotion}"
    yield f"believes: {narrator.self_image(brain)}"
    if state is None:
        return
    if brain.waking.reflex is not None:
        yield f"reflex: {brain.waking.reflex[0]}"
    elif state.torn:
        yield "torn between two needs"
    elif state.intention is not None:
        yield f"driven by: {state.intention}"
    if state.monologue:
        yield f"thinking: {state.monologue[-1]}"


def _rows(table: dict[str, float]) -> list[dict[str, Any]]:
    return [{"name": name, "level": round(level, 2)} for name, level in table.items()]


def inspect(person: Person) -> dict[str, Any]:
    known, character, state = acquaintance(person), character_of(person), state_of(person)
    found: dict[str, Any] = {"stage": known.stage, "tier": known.tier, "hours": known.hours}
    if state is not None:
        found |= {
            "emotion": state.emotion,
            "attention": state.attention,
            "intention": state.intention,
            "inhibition": round(state.inhibition, 1),
            "confidence": round(state.confidence, 1),
            "monologue": [{"line": line} for line in state.monologue],
            "needs": _rows(state.needs),
            "chemicals": _rows(state.chemicals),
            "body": _rows(state.body),
            "scores": _rows(state.scores),
        }
    found["self-model"] = _rows(character.self_model)
    found["memories"] = [
        {"time": m.time, "summary": m.summary, "clarity": round(m.clarity, 2)}
        for m in recollections(person, everything=False)
    ]
    return {heading: value for heading, value in found.items() if value not in (None, [])}
