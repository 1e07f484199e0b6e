"""The six chemicals, and the emotion that they add up to."""

from tyrell_actors.core.maths import clamp
from tyrell_actors.modules.brain.anatomy import CHEMICALS
from tyrell_actors.modules.brain.state import Brain, Mind
from tyrell_actors.modules.brain.wiring import weigh

_REWARDING = {"dopamine": 1.0, "oxytocin": 1.0, "endorphins": 1.0, "cortisol": -1.0}
_LN2 = 0.6931471805599453
_LOAD_MINUTES = 2 * 1440.0
"""How long cortisol takes to become chronic."""


def dopamine_sensitivity(brain: Brain, blunting: float) -> float:
    return 1 - blunting * clamp((brain.stress_load - 45) / 40)


def release(mind: Mind, chemical: str, amount: float) -> float:
    """Returns how much came out, given their nature and their state."""
    levels = mind.levels
    amount *= mind.personality[chemical + "_reactivity"]
    if chemical == "dopamine":
        amount *= dopamine_sensitivity(mind.brain, mind.config.blunting)
    elif chemical == "cortisol":
        amount *= 1.5 - levels["serotonin"] / 100
    levels[chemical] = clamp(levels[chemical] + amount, 0.0, 100.0)
    mind.now.reward += _REWARDING.get(chemical, 0.0) * amount
    return amount


def please(mind: Mind, pleasure: float) -> None:
    """Something good or, below 0, something bad."""
    for chemical in ("dopamine", "endorphins") if pleasure > 0 else ("cortisol",):
        release(mind, chemical, mind.wiring.releases[chemical] * abs(pleasure))


def settle(mind: Mind, minutes: float) -> None:
    """Each chemical moves toward its baseline, plus whatever keeps pushing it."""
    levels, sums, wiring = mind.levels, mind.now.day_sums, mind.wiring
    for chemical in CHEMICALS:
        push = weigh(wiring.formulas["chemistry"][chemical], levels)
        resting = mind.personality[chemical] + push * mind.personality[chemical + "_reactivity"]
        x = _LN2 * minutes / wiring.half_lives[chemical]
        left = 1 / (1 + x + x * x / 2 + x * x * x / 6)  # Nearly exp(-x), and portable.
        levels[chemical] = clamp(resting + (levels[chemical] - resting) * left, 0.0, 100.0)
        sums[chemical] = sums.get(chemical, 0.0) + levels[chemical] * minutes
    sums["minutes"] = sums.get("minutes", 0.0) + minutes
    bear(mind.brain, levels["cortisol"], minutes)


def bear(brain: Brain, cortisol: float, minutes: float) -> None:
    brain.stress_load += (cortisol - brain.stress_load) * minutes / (_LOAD_MINUTES + minutes)


def valence_of(mind: Mind, levels: dict[str, float]) -> float:
    return clamp(weigh(mind.wiring.formulas["mind"]["valence"], levels), -100.0, 100.0)


def feel(mind: Mind) -> None:
    levels = mind.levels
    levels["valence"] = valence_of(mind, levels)
    levels["arousal"] = clamp(weigh(mind.wiring.formulas["mind"]["arousal"], levels), 0.0, 100.0)


def emotion_of(levels: dict[str, float]) -> str:
    valence, is_roused = levels["valence"], levels["arousal"] >= 55
    if levels["cortisol"] >= 70:
        return "fearful" if levels["norepinephrine"] >= 65 else "stressed"
    if levels["dopamine"] >= 75 and levels["endorphins"] >= 70:
        return "euphoric"
    if valence > 0 and levels["oxytocin"] >= 70:
        return "loving"
    if valence >= 15:
        return "excited" if is_roused else "content"
    if valence <= -15:
        return "anxious" if is_roused else "sad"
    return "alert" if is_roused else "calm"
