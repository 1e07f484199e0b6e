"""The body's signals, and the hypothalamus that reads them."""

from tyrell_actors.core.maths import clamp
from tyrell_actors.core.person import ACTING, ACTIVE, WALKING
from tyrell_actors.modules.brain.anatomy import CHEMICALS, PRESSURES, SERVES, SIGNALS
from tyrell_actors.modules.brain.chemistry import feel, please, release, settle
from tyrell_actors.modules.brain.settings import terms_of
from tyrell_actors.modules.brain.state import Mind
from tyrell_actors.modules.brain.wiring import exertion_of, weigh
from tyrell_regions.time import DAY_MS, HOUR_MS, MINUTE_MS

_LONGEST_SLICE_MS = 10 * MINUTE_MS
_PORTIONS = {"eat": "eating", "drink": "drinking", "urinate": "urinating", "defecate": "defecating"}
"""Read as portions an hour, so that a meal is a meal however long it takes."""
_STATES = {
    "sleep": "sleeping",
    "rest": "resting",
    "use": "resting",
    "talk": "talking",
    "approach": "talking",
}
_OFF_STAGE = {"eat": 0.2, "drink": 0.17, "urinate": 0.1, "defecate": 0.05, "sleep": 0.34}
"""What the body does for itself when no action in the world carries the tag."""
_ACTIVITIES = _PORTIONS | _STATES
_EFFORTS = {"work": 0.3, "play": 0.4, "wander": 0.2, "flee": 1.0, "fight": 1.0}
_POSTURES = {
    "sleep": "lying",
    "wander": "walking",
    "flee": "running",
    **dict.fromkeys(("eat", "rest", "use", "defecate"), "sitting"),
}
_POSES = {"sit": "sitting", "sleep": "lying", "lie": "lying", "walk": "walking", "run": "running"}
_MOTIONS = {"walking": 0.25, "running": 1.0}
_AT_REST = {
    **dict.fromkeys([*terms_of("mind.stop"), "fatigue", "taste", "inhibited"], 0.0),
    **dict.fromkeys(("valence", "arousal"), 0.0),
    **{name: float(limits[0]) for name, limits in SIGNALS.items()},
    "base": 1.0,
}


def rested_levels(personality: dict[str, float], now_ms: int) -> dict[str, float]:
    """A body that got up at seven, and has been looked after since."""
    awake_hours = (now_ms / HOUR_MS - 7) % 24
    adenosine = 5 + 4 * awake_hours if awake_hours < 16 else 69 - 8 * (awake_hours - 16)
    return _AT_REST | personality | {"adenosine": adenosine}


def adopt_personality(mind: Mind) -> None:
    """Lets the formulas read it. A chemical's name means its level there, not its baseline."""
    mind.levels.update({k: v for k, v in mind.personality.items() if k not in CHEMICALS})


def keep_up(mind: Mind) -> None:
    """Lives through the time since the last call, then takes note of what they now do."""
    now = mind.now
    if mind.person.status != ACTIVE:
        now.updated_ms = mind.now_ms
    while now.updated_ms < mind.now_ms:
        length = min(mind.now_ms - now.updated_ms, _LONGEST_SLICE_MS)
        now.updated_ms += length
        _live(mind, length / MINUTE_MS)
    _note_activity(mind)
    read_needs(mind)
    feel(mind)


def _live(mind: Mind, minutes: float) -> None:
    levels, hours, wiring = mind.levels, minutes / 60, mind.wiring
    served = [(need, levels[need]) for need in SERVES.get(mind.now.output, ())]
    changes = [(name, weigh(terms, levels)) for name, terms in wiring.formulas["body"].items()]
    for name, change in changes:
        _, least, most = SIGNALS[name]
        # Implicit in the signal's own damping, so that a long step cannot overshoot.
        moved = levels[name] + change * hours / (1 - wiring.feedback[name] * hours)
        levels[name] = clamp(moved, least, most)
    is_starving = levels["glucose"] < 30
    levels["starved"] = clamp(levels["starved"] + (hours if is_starving else -4 * hours), 0.0, 8.0)
    for need in sorted(mind.now.cravings):
        mind.now.cravings[need] *= 30 / (30 + minutes)
    _savour(mind, hours)
    settle(mind, minutes)
    read_needs(mind)
    for need, before in served:
        if before > levels[need]:
            release(mind, "dopamine", mind.config.relief * (before - levels[need]) * before / 100)
    _nag(mind, minutes)


def _savour(mind: Mind, hours: float) -> None:
    """The chemicals that come of the action itself."""
    levels, output = mind.levels, mind.now.output
    if output in ("eat", "drink"):
        portions = levels[_PORTIONS[output]] * hours
        appetite = levels[SERVES[output][0]] / 100
        please(mind, portions * levels["taste"] * (appetite if levels["taste"] > 0 else 1))
    elif levels["talking"]:
        release(mind, "oxytocin", 0.7 * (100 - levels["oxytocin"]) * hours * levels["social"] / 50)
    elif output in ("play", "examine", "wander"):
        please(mind, (0.4 if output == "play" else 0.15) * hours)


def begrudge(mind: Mind) -> None:
    """Starting on something that the body has no use for is unpleasant."""
    if served := SERVES.get(mind.now.output):
        please(mind, -0.6 * clamp(0.3 - max(mind.levels[need] for need in served) / 100))


def _note_activity(mind: Mind) -> None:
    levels, now, wiring, doing = mind.levels, mind.now, mind.wiring, mind.person.doing
    for output, term in _ACTIVITIES.items():
        levels[term] = 0.0 if output in wiring.provided else _OFF_STAGE.get(output, 0.0)
    output, posture, effort, levels["taste"] = "nothing", "standing", 0.0, 0.0
    if doing is not None and doing.mode == WALKING:
        posture = "running" if doing.layer == "reflex" else "walking"
    elif doing is not None and doing.mode == ACTING:
        action = doing.option.what
        role, exertion = wiring.roles.get(action.id, ""), exertion_of(action)
        output = wiring.output_of(action.id) or "nothing"
        posture = _POSES.get(action.pose) or _POSTURES.get(role, "standing")
        effort = _EFFORTS.get(role, 0.0) if exertion.effort is None else exertion.effort
        if output in _PORTIONS:
            hours = max(doing.end_ms - doing.start_ms, 1) / HOUR_MS
            levels[_PORTIONS[output]] = exertion.portion / hours
            levels["taste"] = exertion.taste if output in ("eat", "drink") else 0.0
        elif output in _STATES:
            levels[_STATES[output]] = 1.0
    if now.held_posture is not None and now.held_posture[1] <= mind.now_ms:
        now.held_posture = None
    now.output, now.posture = output, now.held_posture[0] if now.held_posture else posture
    levels["effort"] = max(effort, _MOTIONS.get(now.posture, 0.0))


def read_needs(mind: Mind) -> None:
    """The hypothalamus: seven needs, and how far each is out of balance."""
    levels, cravings = mind.levels, mind.now.cravings
    hour = levels["circadian"] = mind.now.updated_ms % DAY_MS / HOUR_MS
    levels["night"] = clamp((abs((hour - 2) % 24 - 12) - 5) / 4)
    levels["fever"] = max(0.0, levels["temperature"] - 37)
    levels["chill"] = max(0.0, 37 - levels["temperature"])
    for need, terms in mind.wiring.formulas["needs"].items():
        levels[need] = clamp(weigh(terms, levels) + cravings.get(need, 0.0), 0.0, 100.0)
    levels["fatigue"] = 100 - levels["energy"]
    levels["hungry"] = max(0.0, levels["hunger"] - 60)
    levels["thirsty"] = max(0.0, levels["thirst"] - 60)
    levels["exhausted"] = max(0.0, 25 - levels["energy"])
    levels["bursting"] = max(0.0, levels["bladder"] - 75)
    levels["stress"] = max(0.0, levels["cortisol"] - 50)
    worst = max(levels["hunger"], levels["thirst"], levels["discomfort"], levels["hurt"])
    levels["comfort"] = (1 - worst / 100) * clamp(1 - levels["stress"] / 20)


def threshold_of(mind: Mind) -> float:
    return mind.config.threshold + mind.brain.threshold_shift


def compete(mind: Mind) -> tuple[str | None, bool]:
    """The pressure that wins, if any does, and whether two are holding each other back."""
    levels, threshold = mind.levels, threshold_of(mind)
    first, second = sorted(PRESSURES, key=levels.__getitem__, reverse=True)[:2]
    if levels["stuck"] >= 1:
        return first, False
    if levels[first] < threshold:
        return None, False
    is_close = levels[first] - levels[second] < mind.config.torn_within
    if is_close and levels[second] >= threshold and {first, second} != {"sleepiness", "fatigue"}:
        return None, True
    return first, False


def _nag(mind: Mind, minutes: float) -> None:
    """`stuck` climbs to 1 while a need waits unanswered, and six times as fast in a deadlock."""
    levels = mind.levels
    winner, is_torn = compete(mind)
    is_near = max(levels[name] for name in PRESSURES) >= 0.8 * threshold_of(mind)
    if mind.now.output in SERVES or not is_near:
        levels["stuck"] = 0.0
    elif winner is None:
        gained = minutes / mind.config.patience * (6 if is_torn else 1)
        levels["stuck"] = min(1.0, levels["stuck"] + gained)
