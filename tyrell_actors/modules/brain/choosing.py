"""The Q-network: it scores the free actions, and learns from the chemicals that each one brings."""

import numpy as np

from tyrell_actors.core.maths import clamp, exp
from tyrell_actors.core.options import FREE, Option
from tyrell_actors.core.person import ACTING, Doing, Person
from tyrell_actors.modules.brain import bonds, narrator, plasticity, valve
from tyrell_actors.modules.brain.anatomy import OUTPUTS, PRESSURES, SERVES
from tyrell_actors.modules.brain.body import begrudge, compete, keep_up
from tyrell_actors.modules.brain.networks import ONE, whole
from tyrell_actors.modules.brain.predicting import bodily_state, readiness
from tyrell_actors.modules.brain.settings import BrainConfig
from tyrell_actors.modules.brain.state import Q_NETWORK, Brain, Lesson, Mind, mind_of

_FULL_REWARD = 50.0
"""The chemicals that count as a reward of 1."""
_RATE = 0.35
_MOST_LESSONS = 96
_BATCH = 8
_ROUNDS = 3
_INSTINCT = 6.0
"""How much likelier they are to try an output that serves the need in hand."""
_UNCALLED_FOR = 0.05
"""The factor on serving a need while none has won."""
_IMPOSSIBLE = {
    "standing": ("sleep",),
    "walking": ("sleep", "rest", "use"),
    "running": ("sleep", "rest", "use", "eat", "drink", "urinate", "defecate"),
    "falling": OUTPUTS,
}
_INTENTIONS = [
    *[(need,) for need in ("hunger", "thirst", "sleepiness", "social", "bladder", "bowel")],
    ("fatigue", "hurt", "discomfort"),
]


def _inputs(mind: Mind, intention: str | None) -> list[int]:
    """The 37: body and chemistry, partner, attention, last action, intention and inhibition."""
    levels, now = mind.levels, mind.now
    sort = None if now.attention is None else now.attention.sort
    return whole(
        [
            *[2 * level for level in bodily_state(levels)],
            *(levels["partner"] / 2, levels["trust"] / 2),
            *(0.5 * (sort == "character"), 0.5 * (sort == "food")),
            OUTPUTS.index(now.last_output) / len(OUTPUTS) / 2,
            *[2.0 * (intention in needs) for needs in _INTENTIONS],
            levels["inhibited"] / 100,
        ]
    )


def exploration(brain: Brain, config: BrainConfig) -> float:
    first, last = config.exploration
    return last + (first - last) / (1 + sum(brain.uses.values()) / config.exploration_choices)


def deciding(person: Person) -> None:
    """Settles all that `consider` and `block` will read, since they may change nothing."""
    if (mind := mind_of(person)) is None:
        return
    now, config, choices = mind.now, mind.config, mind.wiring.choices
    keep_up(mind)
    valve.inhibit(mind)
    now.intention, now.torn = compete(mind)
    now.stance = {name: mind.levels[name] for name in (*PRESSURES, "inhibited", "stuck")}
    outputs = mind.brain.networks[Q_NETWORK].trace([_inputs(mind, now.intention)])[-1]
    now.scores = (outputs[0] / ONE).tolist()
    scores = dict(zip(OUTPUTS, now.scores, strict=True))
    called_for = [o for o in choices if now.intention is not None or o not in SERVES]
    open_to = [o for o in called_for if valve.gate(mind, o, None) is None] or choices
    best = max([scores[output] for output in open_to], default=0.0)
    now.factors = {
        output: config.sway * exp(clamp((scores[output] - best) / config.temperature, -12.0, 0.0))
        for output in choices
    }
    now.exploring = None
    if open_to and mind.stream.chance(exploration(mind.brain, config)):
        odds = [_INSTINCT if now.intention in SERVES.get(o, ()) else 1.0 for o in open_to]
        now.exploring = open_to[mind.stream.weighted(odds)]


def _is_free(option: Option) -> bool:
    """Neither required, nor lifted by one of the core's urgent needs."""
    return option.layer == FREE and option.rank <= option.what.rank


def consider(person: Person, option: Option) -> list[tuple[str, float]] | None:
    mind = mind_of(person)
    output = None if mind is None else mind.wiring.output_of(option.what.id)
    if mind is None or output is None or output not in mind.now.factors or not _is_free(option):
        return None
    now, config = mind.now, mind.config
    if now.exploring is None:
        parts = [
            (f"brain: {output} scores {now.scores[OUTPUTS.index(output)]:.2f}", now.factors[output])
        ]
    else:
        factor = config.sway if output == now.exploring else 0.001
        parts = [(f"brain: trying {now.exploring}", factor)]
    if now.intention is None and output in SERVES:
        parts.append(("brain: no pressing need", _UNCALLED_FOR))
    habit = mind.brain.habits[output]
    parts.append(("brain: habit", 1 + config.habit * (habit if habit > 0 else habit / 2)))
    if output == "approach" and option.target is not None:
        parts.append(("brain: relationship", 1 + bonds.trust(person, option.target) / 2))
    return parts


def block(person: Person, option: Option) -> str | None:
    if option.layer == "reflex" or (mind := mind_of(person)) is None:
        return None
    now, output = mind.now, mind.wiring.output_of(option.what.id)
    held = now.held_posture
    if held is not None and held[1] > mind.now_ms and output in _IMPOSSIBLE.get(held[0], ()):
        return f"is_{held[0]}"
    if not _is_free(option) or not now.stance or output == "nothing":
        return None
    if now.torn:
        return "hesitating"
    return None if output is None else valve.gate(mind, output, option.target)


def begin(mind: Mind, doing: Doing) -> None:
    keep_up(mind)
    if doing.mode != ACTING:
        return
    output = mind.wiring.output_of(doing.option.what.id)
    narrator.endorse(mind, doing.option.what.label, output)
    mind.now.trying = None
    if output is not None:
        inputs = _inputs(mind, compete(mind)[0])
        mind.now.trying = Lesson(inputs, OUTPUTS.index(output), mind.now.reward)
        begrudge(mind)


def conclude(mind: Mind, doing: Doing, fraction: float) -> None:
    """Learns from any action with an output's tag, whoever chose it."""
    keep_up(mind)
    now, action = mind.now, doing.option.what
    if doing.mode != ACTING:
        return
    minutes = (doing.end - doing.start) * fraction
    now.day_actions[action.id] = now.day_actions.get(action.id, 0.0) + minutes
    lesson, now.trying = now.trying, None
    if lesson is None:
        return
    now.last_output = OUTPUTS[lesson.output]
    lesson.reward = clamp((now.reward - lesson.reward) / _FULL_REWARD, -1.5, 1.5)
    lesson.after = _inputs(mind, compete(mind)[0])
    now.lessons = [*now.lessons[1 - _MOST_LESSONS :], lesson]
    plasticity.practise(mind, now.last_output, lesson.reward)
    for _ in range(_ROUNDS):
        _study(mind, [lesson, *[mind.stream.choice(now.lessons) for _ in range(_BATCH - 1)]])


def _study(mind: Mind, lessons: list[Lesson]) -> None:
    network = mind.brain.networks[Q_NETWORK]
    choices = [OUTPUTS.index(output) for output in mind.wiring.choices] or [len(OUTPUTS) - 1]
    prospects = network.trace([lesson.after for lesson in lessons])[-1][:, choices].max(axis=1)
    trace = network.trace([lesson.before for lesson in lessons])
    error = np.zeros_like(trace[-1])
    for row, (lesson, prospect) in enumerate(zip(lessons, prospects.tolist(), strict=True)):
        wanted = round(lesson.reward * ONE + mind.config.discount * prospect)
        error[row, lesson.output] = wanted - trace[-1][row, lesson.output]
    network.learn(trace, error, _RATE * readiness(mind) * mind.knob("action_learning"))
