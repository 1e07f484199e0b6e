"""One step of a brain, and the moments at which it takes one."""

from typing import Any, NamedTuple

from tyrell_actors.core.clock import check_soon
from tyrell_actors.core.hooks import Hook, gather
from tyrell_actors.core.person import ACTING, ACTIVE, Doing, Person
from tyrell_actors.core.rules import Rules
from tyrell_actors.modules.brain import (
    choosing,
    memory,
    plasticity,
    predicting,
    senses,
    tallies,
    thoughts,
    tiers,
    valve,
)
from tyrell_actors.modules.brain.anatomy import CHEMICALS, NAME
from tyrell_actors.modules.brain.body import compete, keep_up, read_needs
from tyrell_actors.modules.brain.chemistry import feel, release, valence_of
from tyrell_actors.modules.brain.state import Mind, mind_of
from tyrell_actors.modules.brain.views import Thought
from tyrell_regions.time import DAY_MS, to_ms

_IDLE_REPLAY = 0.1
"""The chance of a replay in a waking step with nothing on their mind."""
_AWAY_STEP = 60.0
_SPEAKING = 0.5
"""The oxytocin released by saying something in company."""


class Prompt(NamedTuple):
    """Being spoken to."""

    speaker: str
    topic: str
    about: str | None
    cue: Any = None
    """Passed on to the `voice` hooks."""


def on_timer(person: Person, is_extra: bool) -> None:
    mind = mind_of(person)
    if mind is None or not (is_extra or mind.now.due_ms == mind.now_ms):
        return
    if is_extra:
        mind.now.startled = False
    elif tiers.is_forgotten(mind):
        tiers.lie_dormant(mind)
        return
    else:
        awake = mind.config.sleep_step if mind.now.output == "sleep" else mind.config.step
        tiers.plan_step(mind, awake if person.status == ACTIVE else _AWAY_STEP)
    if person.status == ACTIVE:
        think(mind)
    else:
        keep_up(mind)


def startle(mind: Mind) -> None:
    """Has them think as soon as the event or input in progress is done."""
    if not mind.now.startled:
        mind.now.startled = True
        mind.world.after(0, NAME, [mind.person.id, True], mind.person)


def stimulate(
    person: Person,
    kind: str,
    source: str | None,
    strength: float,
    what: Any,
    details: Any,
    onlooker: bool,
) -> None:
    mind = mind_of(person)
    if mind is None:
        tallies.tally_event(person, kind, strength / 2 if onlooker else strength, source)
        return
    keep_up(mind)
    senses.take_in(mind, kind, source, float(strength), what, details, onlooker=onlooker)
    startle(mind)


def dose(mind: Mind, chemical: str, amount: float) -> None:
    keep_up(mind)
    release(mind, chemical, amount)
    feel(mind)
    startle(mind)


def set_signals(mind: Mind, levels: dict[str, float]) -> None:
    keep_up(mind)
    mind.levels.update({name: float(level) for name, level in levels.items()})
    read_needs(mind)
    startle(mind)


def hold_posture(mind: Mind, posture: str | None, minutes: float) -> None:
    keep_up(mind)
    mind.now.held_posture = None if posture is None else (posture, mind.now_ms + to_ms(minutes))
    keep_up(mind)


def started(person: Person, doing: Doing) -> None:
    if (mind := mind_of(person)) is not None:
        choosing.begin(mind, doing)
        is_overdue = mind.now.due_ms > mind.now_ms + to_ms(mind.config.step)
        if is_overdue and mind.now.output != "sleep":
            tiers.plan_step(mind, mind.config.step)


def ended(person: Person, doing: Doing, fraction: float) -> None:
    if (mind := mind_of(person)) is not None:
        choosing.conclude(mind, doing, fraction)
    elif doing.mode == ACTING:
        minutes = (doing.end - doing.start) * fraction
        tallies.tally_action(person, doing.option.what.id, minutes, doing.place)


def think(mind: Mind, prompt: Prompt | None = None) -> Any:
    """One step. The result is what a `voice` hook made of the thought, if it was let out."""
    now = mind.now
    keep_up(mind)
    if now.day != mind.now_ms // DAY_MS:
        _turn_day(mind)
    news = senses.perceive(mind, mind.config.step)
    attending = senses.attend(mind, news)
    valve.inhibit(mind)
    predicting.predict(mind)
    feel(mind)
    now.recalled = now.recalled[0] / 2, now.recalled[1] / 2
    is_asleep, said = now.output == "sleep", None
    if news or not is_asleep:
        memory.consider_moment(mind, news, attending=attending)
    if is_asleep:
        now.thought = now.held = None
    else:
        now.thought = thoughts.answer(mind, *prompt[:3]) if prompt else thoughts.form(mind, news)
        said = _express(mind, now.thought, prompt)
    is_idle = now.thought is not None and now.thought.kind == "idle"
    if is_asleep or (is_idle and mind.stream.chance(_IDLE_REPLAY)):
        predicting.replay(mind)
        memory.dream(mind)
    doing = mind.person.doing
    if doing is not None and doing.layer == "idle" and compete(mind) != (now.intention, now.torn):
        check_soon(mind.person)
    valve.brake(mind)
    return said


def _voices(rules: Rules) -> list[Hook]:
    return gather(rules.modules, "voice", rules)


def _express(mind: Mind, thought: Thought, prompt: Prompt | None) -> Any:
    to, cue = (None, None) if prompt is None else (prompt.speaker, prompt.cue)
    if to is None and thought.urgency <= thoughts.QUIET:
        return None
    urge = thoughts.impulse(mind, thought) + (0.0 if to is None else mind.config.spoken_to)
    if urge <= mind.levels["inhibited"]:
        return None
    mind.now.spoke_ms = mind.now_ms
    mind.now.held = None
    if mind.now.company:
        release(mind, "oxytocin", _SPEAKING)
    said = [hook(mind.person, thought, to, cue) for hook in mind.world.rules.derived(_voices)]
    return next(filter(None, said), None)


def _turn_day(mind: Mind) -> None:
    now, sums = mind.now, mind.now.day_sums
    if sums.get("minutes"):
        means = {name: sums[name] / sums["minutes"] for name in CHEMICALS}
        surprised = sums.get("surprises", 0.0) / max(1.0, sums.get("steps", 0.0))
        valence = valence_of(mind, mind.levels | means)
        plasticity.end_day(mind, means, valence, now.day_actions, surprised)
    now.day, now.day_sums, now.day_actions = mind.now_ms // DAY_MS, {}, {}
