"""What a dormant brain keeps of its days, and how it catches up on them."""

from tyrell_actors.core.maths import clamp
from tyrell_actors.core.person import Person
from tyrell_actors.modules.brain import memory, plasticity
from tyrell_actors.modules.brain.anatomy import CHEMICALS, FORGETTABLE, NAME
from tyrell_actors.modules.brain.chemistry import bear, valence_of
from tyrell_actors.modules.brain.state import Brain, Mind, Tally
from tyrell_regions.time import DAY_MS

Counts = dict[str, tuple[int, float, str | None]]

_MOST_KINDS = 16
_MOST_USES = 24
"""How many uses of one action a tally is taken to stand for."""
_JOYS = {"eat": "dopamine", "play": "endorphins", "talk": "oxytocin", "approach": "oxytocin"}


def _today(person: Person) -> Tally:
    brain: Brain = person.parts[NAME]
    tallies, day = brain.tallies, person.world.now_ms // DAY_MS
    if not tallies or tallies[-1].day != day:
        tallies.append(Tally(day))
        while len(tallies) > person.world.rules.settings_of(NAME).tally_days:
            oldest = tallies.pop(0)
            for id, (count, minutes, place) in sorted(oldest.actions.items()):
                _add_action(tallies[0].actions, id, count, minutes, place)
            for kind, (count, strength, source) in sorted(oldest.events.items()):
                _add_event(tallies[0].events, kind, count, strength, source)
    return tallies[-1]


def _add_action(actions: Counts, id: str, count: int, minutes: float, place: str | None) -> None:
    if id in actions or len(actions) < _MOST_KINDS:
        before = actions.get(id, (0, 0.0, None))
        actions[id] = before[0] + count, before[1] + minutes, place


def _add_event(events: Counts, kind: str, count: int, strength: float, source: str | None) -> None:
    if kind in events or len(events) < _MOST_KINDS:
        times, greatest, culprit = events.get(kind, (0, 0.0, None))
        culprit = source if strength >= greatest else culprit
        events[kind] = times + count, max(float(strength), greatest), culprit


def tally_action(person: Person, id: str, minutes: float, place: str | None) -> None:
    _add_action(_today(person).actions, id, 1, minutes, place)


def tally_event(person: Person, kind: str, strength: float, source: str | None) -> None:
    _add_event(_today(person).events, kind, 1, strength, source)


def catch_up(mind: Mind) -> None:
    tallies, mind.brain.tallies = mind.brain.tallies, []
    for tally in tallies:
        _relive(mind, tally)


def _stirring(mind: Mind, kind: str, strength: float) -> dict[str, float]:
    """The chemicals that a stimulus would have released."""
    stimulus, releases = mind.wiring.stimulus(kind), mind.wiring.releases
    joy, harm = max(0.0, stimulus.pleasure), stimulus.threat + max(0.0, -stimulus.pleasure)
    shares = (joy, stimulus.affection, harm, stimulus.affection, stimulus.threat, joy)
    return {
        name: releases[name] * share * strength * mind.personality[name + "_reactivity"]
        for name, share in zip(CHEMICALS, shares, strict=True)
    }


def _with(mind: Mind, levels: dict[str, float], more: dict[str, float]) -> dict[str, float]:
    found = levels | {name: clamp(levels[name] + by, 0.0, 100.0) for name, by in more.items()}
    found["valence"] = valence_of(mind, found)
    return found


def _relive(mind: Mind, tally: Tally) -> None:
    wiring, actions = mind.wiring, sorted(tally.actions.items())
    baselines = mind.levels | {name: mind.personality[name] for name in CHEMICALS}
    extra = dict.fromkeys(CHEMICALS, 0.0)
    for id, (_, minutes, _) in actions:
        if joy := _JOYS.get(wiring.output_of(id) or ""):
            extra[joy] += min(minutes, 240.0) / 20
    for kind, (count, strength, _) in sorted(tally.events.items()):
        for name, amount in _stirring(mind, kind, strength).items():
            # A release adds its half-life over ln 2 to the day's integral.
            extra[name] += amount * count * wiring.half_lives[name] / 1000
    day = _with(mind, baselines, extra)
    noon = min(tally.day * DAY_MS + DAY_MS // 2, mind.now_ms)

    for id, (count, _, _) in actions:
        if output := wiring.output_of(id):
            for _ in range(min(count, _MOST_USES)):
                plasticity.practise(mind, output, day["valence"] / 100)
    notable = [(id, row) for id, row in actions if wiring.output_of(id) not in FORGETTABLE]
    if notable:
        id, (_, _, place) = notable[mind.stream.weighted([row[1] for _, row in notable])]
        action = mind.world.rules.action_by_id.get(id)
        label, kind = id if action is None else action.label, wiring.output_of(id) or "nothing"
        memory.encode(mind, day, noon, kind, label, [], place, mind.config.memorable)
    if tally.events:
        kind, (_, strength, source) = max(sorted(tally.events.items()), key=lambda row: row[1][1])
        then = _with(mind, baselines, _stirring(mind, kind, strength))
        label, who = wiring.stimulus(kind).label or kind, [] if source is None else [source]
        memory.encode(mind, then, noon, kind, label, who, None, 0.4 + strength / 2)

    bear(mind.brain, day["cortisol"], 1440.0)
    means = {name: day[name] for name in CHEMICALS}
    minutes_by_action = {id: row[1] for id, row in actions}
    surprised = sum(row[0] for row in tally.events.values()) / 1000
    plasticity.end_day(mind, means, day["valence"], minutes_by_action, surprised)
