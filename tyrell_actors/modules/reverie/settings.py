"""Reverie's settings."""

from typing import Annotated

import attrs

from tyrell_actors.definitions.config import knob
from tyrell_actors.definitions.schema import Between
from tyrell_actors.definitions.types import Amount, AtLeastOne, Count, Positive, Share

Threshold = tuple[Share, Positive]
"""The mood below which breaks come, and the mean days between them."""
Importance = Annotated[float, Between(1, 10)]


@attrs.frozen(kw_only=True)
class ReverieSettings:
    """Times are game minutes."""

    breaks: Amount = knob()
    """Multiplies how often breaks come."""
    forgetting: Amount = knob()
    """Multiplies how fast memories and beliefs fade."""
    feelings: Amount = knob()
    """Multiplies how much feelings move the mood."""
    stress: Amount = knob()
    """Multiplies all stress as it is added."""

    base: Share = 0.6
    """The mood with no feelings and every need met."""
    need_weight: Amount = 0.25
    """The mood drops by twice this, times the mean urgency of the needs."""
    stack_mul: Share = 0.8
    """What each further stack of a feeling weighs, as a share of the one before."""
    emotion_floor: Amount = 0.08
    """An emotion shows only above this."""
    need_emotion: Share = 0.7
    """The level above which a need feeds its emotion."""
    need_emotion_weight: Amount = 0.8
    """Multiplies the excess."""

    minor: Threshold = (0.35, 4.0)
    """The mood below which minor breaks come, and the mean days between them."""
    major: Threshold = (0.2, 0.8)
    """The same for major breaks."""
    extreme: Threshold = (0.08, 0.5)
    """The same for extreme breaks."""
    break_rank: float = 4.0
    """The rank of a break."""
    break_done: Share = 0.5
    """More than this share of a break must be done for it to bring relief."""
    catharsis_keep: Share = 0.7
    """The share of long-term stress that outlasts a break."""

    stress_short: Positive = 720.0
    """The half-life of short-term stress."""
    stress_long: Positive = 10080.0
    """The half-life of long-term stress."""
    stress_short_weight: Amount = 0.6
    """What the short-term part counts for."""
    stress_long_weight: Amount = 0.6
    """What the long-term part counts for."""
    stress_carry: Share = 0.15
    """The share of each addition that also goes to the long-term part."""
    strain_at: Amount = 0.6
    """The short-term stress above which each addition strains."""
    strain: Share = 0.02
    """What straining adds to the long-term part."""
    feeling_stress: Amount = 0.5
    """A bad feeling's stress as a share of its weight, unless it has its own."""
    against_pull: Amount = 0.8
    """How much a value held lowers the weight of an action against it."""
    against_floor: Share = 0.05
    """The lowest factor that one value gives."""
    against_stress: Amount = 0.3
    """The stress of acting against values, times their sum."""

    memory_cap: Count = 24
    """Memories kept that are not core."""
    memory_decay: Share = 0.995
    """The share of a memory's strength kept each hour."""
    memory_floor: Amount = 0.5
    """Memories weaker than this are dropped at midnight."""
    memory_importance: Importance = 5.0
    """The importance of a memory for which neither it nor its kind gives one."""
    core_cap: Count = 8
    """Core memories at most."""
    core_recalls: Count = 3
    """The recalls from which a memory can become core."""
    core_importance: Amount = 7.0
    """The importance from which a memory can become core."""
    core_chance: Share = 1 / 3
    """The chance of that at each recall."""

    belief_decay: Share = 0.97
    """The share of a belief's strength kept each midnight."""
    saw_decay: Share | None = None
    """The same for what was seen. Default: the square root of `belief_decay`."""
    belief_floor: Share = 0.05
    """Beliefs weaker than this are forgotten."""
    belief_cap: AtLeastOne = 64
    """Beliefs kept of those that the simulation gathers by itself."""
    file_cap: AtLeastOne = 32
    """Files kept of those that the simulation opens by itself."""
    file_notes: Count = 12
    """The latest deeds kept in a file."""
