"""The parts of a brain by name, and the ranges they keep to."""

from typing import Literal, get_args

NAME = "brain"

Sense = Literal["vision", "hearing", "touch", "taste", "smell", "proprioception"]
Sort = Literal["character", "food", "furniture", "object"]
Posture = Literal["standing", "sitting", "lying", "walking", "running", "falling"]
Chemical = Literal["dopamine", "serotonin", "cortisol", "oxytocin", "norepinephrine", "endorphins"]
Output = Literal[
    "eat", "drink", "sleep", "rest", "talk", "approach", "examine",
    "wander", "use", "urinate", "defecate", "work", "play", "nothing",
]  # fmt: skip
Reflex = Literal["flee", "freeze", "fight"]
ThoughtKind = Literal["need", "confusion", "observation", "memory", "social", "idle", "drift"]

CHEMICALS: tuple[str, ...] = get_args(Chemical)
OUTPUTS: tuple[str, ...] = get_args(Output)
REFLEXES: tuple[str, ...] = get_args(Reflex)
NEEDS = ("hunger", "thirst", "sleepiness", "energy", "discomfort", "social", "hurt")
STAGES = ("stranger", "acquaintance", "friend", "close friend", "confidant")

SIGNALS: dict[str, tuple[float, float, float]] = {
    "glucose": (50, 0, 100),
    "stomach": (20, 0, 100),
    "ghrelin": (30, 0, 100),
    "leptin": (30, 0, 100),
    "insulin": (30, 0, 100),
    "osmolarity": (35, 0, 100),
    "blood_volume": (70, 0, 100),
    "dry_mouth": (20, 0, 100),
    "glycogen": (75, 0, 100),
    "adenosine": (10, 0, 100),
    "circadian": (0, 0, 24),
    "temperature": (37, 36, 42),
    "sweat": (0, 0, 100),
    "pain": (0, 0, 100),
    "inflammation": (0, 0, 100),
    "bladder": (15, 0, 100),
    "bowel": (15, 0, 100),
    "heart_rate": (70, 40, 180),
}
"""(at the start, least, most)."""

SERVES: dict[str, tuple[str, ...]] = {
    "eat": ("hunger",),
    "drink": ("thirst",),
    "sleep": ("sleepiness",),
    "rest": ("fatigue", "hurt"),
    "talk": ("social",),
    "approach": ("social",),
    "use": ("discomfort", "fatigue"),
    "urinate": ("bladder",),
    "defecate": ("bowel",),
}
"""The pressures behind each output. The other outputs are pastimes."""
FORGETTABLE = ("sleep", "urinate", "defecate", "nothing")
"""The outputs that make no memory by themselves."""
PRESSURES = (
    *("hunger", "thirst", "sleepiness", "fatigue", "discomfort", "social", "hurt"),
    *("bladder", "bowel"),
)

_BASELINES = (50, 50, 30, 40, 40, 40)
_RISKS = (0.2, 0.15, 0.3, 0.2, 0.45, 0.7, 0.4, 0.35, 0.25, 0.15, 0.15, 0.25, 0.35, 0.0)
PERSONALITY: dict[str, tuple[float, float, float]] = {
    **{name: (level, 0, 100) for name, level in zip(CHEMICALS, _BASELINES, strict=True)},
    **{f"{name}_reactivity": (1, 0, 2) for name in CHEMICALS},
    **{f"{name}_rate": (1, 0, 2) for name in ("hunger", "thirst", "sleep", "social")},
    **{f"{name}_risk": (risk, 0, 1) for name, risk in zip(OUTPUTS, _RISKS, strict=True)},
    "talkativeness": (0.5, 0, 1),
    "optimism": (0.5, 0, 1),
    "confidence_stability": (0.5, 0, 1),
    "boldness": (0.5, 0, 1),
    "inhibition": (1, 0, 2),
    "learning_rate": (1, 0, 2),
}
"""(usual, least, most)."""
