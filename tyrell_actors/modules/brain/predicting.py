"""The narrator's three networks. Each predicts how its inputs will change by the next step."""

from math import isqrt

import numpy as np

from tyrell_actors.core.maths import clamp
from tyrell_actors.modules.brain.anatomy import CHEMICALS, NEEDS, OUTPUTS, SIGNALS
from tyrell_actors.modules.brain.chemistry import release
from tyrell_actors.modules.brain.networks import ONE, whole
from tyrell_actors.modules.brain.senses import MOTION, VOICE
from tyrell_actors.modules.brain.state import Mind

_RATE = 0.15
_LOUDNESS = 9
_EXTRA_LESSONS = 2
_MOST_EPISODES = 12
_SORTS = ("character", "food", "furniture", "object")
_GIVEN = (slice(MOTION, 8), slice(24, 30), slice(15, 29))
"""At each level, the inputs that say what they are doing. Nobody is surprised by that."""
_CLOCK = list(SIGNALS).index("circadian")
_SCALES = [(name, least, most - least) for name, (_, least, most) in SIGNALS.items()]

VALENCE, AROUSAL, CHEMISTRY, WANTS = 0, 1, slice(2, 8), slice(8, 15)
"""Where these lie in a moment."""


def bodily_state(levels: dict[str, float]) -> list[float]:
    """The 18 signals and 6 chemicals, each from -0.5 to 0.5."""
    state = [(levels[name] - least) / span - 0.5 for name, least, span in _SCALES]
    state[_CLOCK] = abs(state[_CLOCK]) * 2 - 0.5  # Midnight must not be a jump.
    return state + [levels[name] / 100 - 0.5 for name in CHEMICALS]


def _body(mind: Mind, unresolved: float) -> list[int]:
    levels, output = mind.levels, mind.now.output
    doing = [float(output == name) for name in ("eat", "drink", "sleep")]
    doing += [float(output in ("urinate", "defecate")), levels["talking"], levels["effort"]]
    return whole([*bodily_state(levels), *doing, unresolved])


def moment(mind: Mind, levels: dict[str, float], output: str, unresolved: float = 0.0) -> list[int]:
    """The third level's 41 inputs: how they feel, what they do, with whom, and what they recall."""
    now = mind.now
    sort = None if now.attention is None else now.attention.sort
    social = [1 - levels["alone"], levels["partner"], levels["trust"], now.channels[VOICE]]
    return whole(
        [
            *(levels["valence"] / 100, levels["arousal"] / 100),
            *[levels[name] / 50 - 1 for name in CHEMICALS],
            *[levels[name] / 100 for name in NEEDS],
            *[0.5 * (name == output) for name in OUTPUTS],
            *[0.3 * level for level in social],
            *[0.1 * (name == sort) for name in _SORTS],
            *[0.1 * level for level in now.recalled],
            *(levels["inhibited"] / 200, unresolved),
        ]
    )


def readiness(mind: Mind) -> float:
    """Dopamine gates learning, and norepinephrine quickens it."""
    levels = mind.levels
    chemistry = (0.5 + levels["dopamine"] / 100) * (0.6 + levels["norepinephrine"] / 100)
    return chemistry * mind.personality["learning_rate"]


def _rate(mind: Mind) -> float:
    return _RATE * readiness(mind) * mind.knob("prediction_learning")


def predict(mind: Mind) -> None:
    """Tests each level against what happened, trains it, and passes up what it missed."""
    now, tolerance, rate = mind.now, mind.config.tolerance, _rate(mind)
    seen = [whole(now.channels)]
    now.errors[0] = _test(mind, 0, seen[0], rate)
    unresolved = max(0.0, now.errors[0] - tolerance)
    now.level = 2 if unresolved else 1

    seen.append(_body(mind, unresolved))
    now.errors[1] = _test(mind, 1, seen[1], rate)
    now.surprise = clamp(now.errors[1] - tolerance)
    now.level = 3 if now.surprise else now.level

    seen.append(moment(mind, mind.levels, now.output, now.surprise))
    now.errors[2] = _test(mind, 2, seen[2], rate / 8)  # Slowly: the memories live there too.
    now.seen = seen
    release(mind, "norepinephrine", 0.4 * mind.wiring.releases["norepinephrine"] * now.surprise)
    _judge(mind)


def _test(mind: Mind, level: int, actual: list[int], rate: float) -> float:
    """The largest miss on any one input."""
    now, network = mind.now, mind.brain.networks[level]
    if not now.seen:
        return 0.0
    before = now.seen[level]
    before[_GIVEN[level]] = actual[_GIVEN[level]]
    if level:
        before[-1] = 0  # An error from below is news each time, unless this level foresaw it.
    change = [after - earlier for after, earlier in zip(actual, before, strict=True)]
    if not level:
        # Faint echoes are what tell the time, so the senses hear them louder.
        before = [isqrt(_LOUDNESS * ONE * channel) for channel in before]
    trace = network.trace([before])
    error = np.array([change]) - trace[-1]
    miss = float(np.abs(error).max()) / ONE
    network.learn(trace, error, rate)
    if miss > 2 * mind.config.tolerance and level < 2:
        for _ in range(_EXTRA_LESSONS if mind.levels["arousal"] >= 55 else 0):
            network.fit(before, change, rate / 2)
        now.episodes = [*now.episodes[1 - _MOST_EPISODES :], (level, before, change)]
    return miss


def _judge(mind: Mind) -> None:
    """Confidence climbs with each step foreseen and drops with each surprise."""
    brain, surprise = mind.brain, mind.now.surprise
    swing = 1.5 - mind.personality["confidence_stability"]
    change = -30 * surprise * brain.confidence / 100 if surprise else (80 - brain.confidence) / 800
    brain.confidence = clamp(brain.confidence + change * swing, 0.0, 100.0)
    sums = mind.now.day_sums
    sums["steps"] = sums.get("steps", 0.0) + 1
    sums["surprises"] = sums.get("surprises", 0.0) + (surprise > 0)


def replay(mind: Mind) -> None:
    """Goes over something that it failed to predict."""
    if mind.now.episodes:
        level, before, change = mind.stream.choice(mind.now.episodes)
        mind.brain.networks[level].fit(before, change, _rate(mind) / 4)
