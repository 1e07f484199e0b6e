"""Who someone is born as, and the slow ways in which life changes that."""

from collections.abc import Mapping, Sequence

from tyrell_actors.core.hooks import gather
from tyrell_actors.core.maths import clamp, total
from tyrell_actors.core.streams import Stream
from tyrell_actors.modules.brain import narrator
from tyrell_actors.modules.brain.anatomy import CHEMICALS, OUTPUTS, PERSONALITY
from tyrell_actors.modules.brain.body import adopt_personality
from tyrell_actors.modules.brain.state import Mind

_USES_PER_DRIFT = 100
_DRIFTS: dict[str, dict[str, int]] = {
    "eat": {"hunger_rate": 1},
    "drink": {"thirst_rate": 1},
    "sleep": {"sleep_rate": 1},
    "rest": {"norepinephrine": -1},
    "talk": {"talkativeness": 1, "social_rate": 1},
    "approach": {"boldness": 1, "inhibition": -1},
    "examine": {"learning_rate": 1},
    "wander": {"boldness": 1},
    "use": {"serotonin": 1},
    "work": {"confidence_stability": 1},
    "play": {"optimism": 1},
    "nothing": {"talkativeness": -1},
}
_WEEK = 7
_HIGH, _LOW = 70.0, 20.0
_SAFE, _DANGEROUS = 35.0, 50.0
"""A day's mean cortisol."""
_MOST_SHIFT = 20.0


def gaussian(stream: Stream) -> float:
    """With a standard deviation of 1, from additions alone."""
    return total([stream.random() for _ in range(12)]) - 6


def draw_personality(
    stream: Stream, parents: Sequence[Mapping[str, float]], spread: float
) -> dict[str, float]:
    drawn = {}
    for name, (usual, least, most) in PERSONALITY.items():
        mean = total([parent[name] for parent in parents]) / len(parents) if parents else usual
        drawn[name] = clamp(mean + gaussian(stream) * spread * (most - least), least, most) * 1.0
    return drawn


def _shift(mind: Mind, name: str, by: float) -> None:
    _, least, most = PERSONALITY[name]
    moved = mind.personality[name] + by * mind.knob("plasticity")
    mind.personality[name] = float(clamp(moved, least, most))
    adopt_personality(mind)


def practise(mind: Mind, output: str, reward: float) -> None:
    """One use of an action: it bears on risk, the self-model and in the end the personality."""
    brain, config = mind.brain, mind.config
    brain.uses[output] += 1
    brain.uses_today[output] = brain.uses_today.get(output, 0) + 1
    narrator.revise_self_model(mind, output)
    born = mind.personality[output + "_risk"]
    risk = brain.risks[output] - config.risk_drift * reward * mind.knob("plasticity")
    brain.risks[output] = clamp(clamp(risk, born - config.risk_range, born + config.risk_range))
    if brain.uses[output] % _USES_PER_DRIFT == 0:
        for name, direction in _DRIFTS.get(output, {}).items():
            _shift(mind, name, direction * config.personality_drift * mind.personality[name])


def end_day(
    mind: Mind, means: dict[str, float], valence: float, minutes: dict[str, float], surprised: float
) -> None:
    """`means` are the day's chemicals, `minutes` its actions, `surprised` a share of its steps."""
    brain, config, pace = mind.brain, mind.config, mind.knob("plasticity")
    for output in OUTPUTS:
        uses, habit = brain.uses_today.get(output, 0), brain.habits[output]
        toward = min(1.0, uses / 3) if uses else -1.0
        brain.habits[output] = habit + (toward - habit) * clamp(0.1 * pace)
    brain.uses_today = {}

    brain.week = [*brain.week[1 - _WEEK :], means]
    for chemical in CHEMICALS if len(brain.week) == _WEEK else ():
        mean = total([day[chemical] for day in brain.week]) / _WEEK
        # A baseline follows the level, and so cannot run away on its own.
        if mean > _HIGH > mind.personality[chemical]:
            _shift(mind, chemical, config.baseline_creep)
        elif mean < _LOW < mind.personality[chemical]:
            _shift(mind, chemical, -config.baseline_creep)

    danger = (means["cortisol"] > _DANGEROUS) - (means["cortisol"] < _SAFE)
    shift = brain.threshold_shift + danger * config.threshold_drift * pace
    brain.threshold_shift = clamp(shift, -_MOST_SHIFT / 2, _MOST_SHIFT)
    _shift(mind, "confidence_stability", 0.005 * clamp(1 - surprised / 0.05, -2.0, 1.0))
    for hook in gather(mind.world.rules.modules, "lived", mind.world.rules):
        hook(mind.person, minutes, valence)
