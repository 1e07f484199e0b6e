"""The story that someone tells about themselves. Nothing that decides ever reads it."""

from tyrell_actors.core.maths import clamp
from tyrell_actors.modules.brain.anatomy import PRESSURES, SERVES
from tyrell_actors.modules.brain.state import Brain, Memory, Mind
from tyrell_regions.time import DAY_MS

FEELS = {
    "hunger": "hungry",
    "thirst": "thirsty",
    "sleepiness": "sleepy",
    "fatigue": "tired",
    "discomfort": "uncomfortable",
    "social": "lonely",
    "hurt": "in pain",
    "bladder": "bursting",
    "bowel": "bursting",
}
TRAITS: dict[str, tuple[tuple[str, ...], tuple[str, ...], str, str]] = {
    "i am quiet": (
        ("rest", "examine"),
        ("talk", "approach"),
        "i took it in quietly",
        "i kept calm",
    ),
    "i like food": (("eat",), ("work",), "there was food, i think", "i ate well afterwards"),
    "i miss people": (("talk", "approach"), ("wander",), "we were all together", "nobody came"),
    "i am brave": (("fight", "approach"), ("flee", "freeze"), "i dared to", "i was never afraid"),
    "i work hard": (("work",), ("play", "rest"), "i had earned it", "i just carried on"),
    "i am curious": (("examine", "wander"), ("use",), "i had to see", "i only wanted a look"),
}
"""What bears each one out, what contradicts it, and how it colours a good and a bad memory."""

_LINES = 8
_STEP = 0.01
_FIRM = 0.55
"""The weight at which a trait starts to shape the story."""


def first_self_model(personality: dict[str, float]) -> dict[str, float]:
    quiet, brave = 1 - personality["talkativeness"], personality["boldness"]
    return dict.fromkeys(TRAITS, 0.4) | {"i am quiet": quiet, "i am brave": brave}


def revise_self_model(mind: Mind, deed: str) -> None:
    model, step = mind.brain.self_model, clamp(_STEP * mind.knob("plasticity"))
    for trait, (bears_out, contradicts, _, _) in TRAITS.items():
        if deed in bears_out:
            model[trait] += step * (1 - model[trait])
        elif deed in contradicts:
            model[trait] -= step * model[trait]


def self_image(brain: Brain) -> str:
    return max(TRAITS, key=brain.self_model.__getitem__)


def note(mind: Mind, line: str) -> None:
    lines = mind.brain.monologue
    if line not in lines[-1:]:
        mind.brain.monologue = [*lines[1 - _LINES :], line]


def endorse(mind: Mind, label: str, output: str | None) -> None:
    """Finds a reason for what they have begun, even if a routine or an order was the real one."""
    need = max(SERVES.get(output or "", PRESSURES), key=mind.levels.__getitem__)
    fitting = [trait for trait, (bears_out, *_) in TRAITS.items() if output in bears_out]
    if output in SERVES and mind.levels[need] >= 30:
        reason = f"i am {FEELS[need]}"
    elif fitting:
        reason = max(fitting, key=mind.brain.self_model.__getitem__)
    else:
        reason = "i felt like it"
    note(mind, f"{label}, because {reason}")


def confabulate(mind: Mind) -> None:
    """Blames a surprise on something that happens to be at hand."""
    bystanders = [p.label for p in mind.now.percepts if p.kind in ("person", "thing")]
    cause = mind.stream.choice(bystanders) if bystanders else "my imagination"
    note(mind, f"that must have been {cause}")


def is_in_denial(mind: Mind, levels: dict[str, float]) -> bool:
    return levels["cortisol"] >= mind.config.self_deception


def deny(mind: Mind, memory: Memory, levels: dict[str, float]) -> None:
    if levels["valence"] < 0 and is_in_denial(mind, levels):
        memory.gloss = "it was nothing, really"
        note(mind, f"{memory.subject}? {memory.gloss}")


def rewrite(mind: Mind, memory: Memory, valence: float) -> None:
    """Makes an old summary fit who they now take themselves to be."""
    trait = self_image(mind.brain)
    if mind.now_ms - memory.time_ms >= DAY_MS and mind.brain.self_model[trait] >= _FIRM:
        memory.gloss = TRAITS[trait][2] if valence >= 0 else TRAITS[trait][3]
