"""The valve, which only opens or closes, and the emergency brake that goes around it."""

from tyrell_actors.core.clock import cancel_wake, think_soon
from tyrell_actors.core.doing import cut_short, pursue
from tyrell_actors.core.following import lead
from tyrell_actors.core.maths import clamp
from tyrell_actors.core.options import Option
from tyrell_actors.core.person import ACTIVE
from tyrell_actors.core.places import Place
from tyrell_actors.core.shortlists import nearest
from tyrell_actors.modules.brain import bonds, narrator
from tyrell_actors.modules.brain.anatomy import REFLEXES, SERVES
from tyrell_actors.modules.brain.state import Mind
from tyrell_actors.modules.brain.wiring import weigh
from tyrell_regions.time import to_ms

_RANK = 1e6
"""Nothing interrupts a reflex."""
_ANGER = 60.0
_IMMOBILITY = 90.0


def inhibit(mind: Mind) -> None:
    stop = weigh(mind.wiring.formulas["mind"]["stop"], mind.levels)
    mind.levels["inhibited"] = clamp(stop * mind.personality["inhibition"], 0.0, 100.0)


def gate(mind: Mind, output: str, target: str | None) -> str | None:
    """Why the valve stays shut to an action, as things stood at the latest decision."""
    stance, risk = mind.now.stance, mind.brain.risks[output]
    served = SERVES.get(output)
    pressure = max(stance[need] for need in served) if served else mind.config.curiosity
    if target is not None:
        trust = bonds.trust(mind.person, target)
        if output in ("talk", "approach"):
            # Speaking to a stranger is approaching one.
            risk += (mind.brain.risks["approach"] - risk) * clamp(1 - 4 * trust)
        risk *= 1 - trust / 2
    is_forced = served is not None and stance["stuck"] >= 1 and mind.now.intention in served
    return None if is_forced or pressure >= risk * stance["inhibited"] else "inhibited"


def threat_of(levels: dict[str, float]) -> float:
    return (levels["cortisol"] + levels["pain"] + levels["norepinephrine"]) / 3


def brake(mind: Mind) -> None:
    """Under extreme threat, drops everything for flight, freezing or a fight."""
    person, now, config, threat = mind.person, mind.now, mind.config, threat_of(mind.levels)
    if now.reflex is not None and now.reflex[1] <= mind.now_ms:
        now.reflex = None
    if threat < config.brake or now.reflex is not None or person.bound_for:
        return
    if person.doing is not None and person.doing.crossing:
        return
    hostility = clamp(-bonds.trust(person, now.menace))
    anger = _ANGER * hostility * clamp((60 - mind.levels["oxytocin"]) / 30)
    terror = _IMMOBILITY * clamp((threat - config.immobility) / 15)
    odds = config.reflexes
    weights = [odds["flee"], odds["freeze"] + terror, odds["fight"] + anger]
    reflex = REFLEXES[mind.stream.weighted(weights)]
    now.reflex = reflex, mind.now_ms + to_ms(config.reflex_minutes)
    mind.world.log("reflex", person.id, {"reflex": reflex, "target": now.menace})
    mind.world.emit("reflex", id=person.id, reflex=reflex, threat=threat)
    narrator.revise_self_model(mind, reflex)
    cut_short(person)
    if person.status == ACTIVE and person.doing is None and not person.bound_for:
        cancel_wake(person)
        pursue(person, _way_out(mind, reflex))
        think_soon(person)
        if mind.world.followers:
            lead(person)


def _way_out(mind: Mind, reflex: str) -> Option:
    """The action that carries the reflex's tag. Without one they run off or stand their ground."""
    person, rules = mind.person, mind.world.rules
    ids = [id for id, role in mind.wiring.roles.items() if role == reflex]
    action, place = rules.action(ids[0]) if ids else rules.waiting, person.at
    if reflex == "flee":
        ctx = mind.world.ctx(person)
        havens = [way.place for way in nearest(person, action.spec, place, None, ctx).ways]
        place = _refuge(mind, havens)
    option = Option(action, place, _RANK, "reflex")
    option.tested = True
    if reflex == "fight":
        option.target = mind.now.menace
    if not ids:
        option.length_ms = to_ms(mind.config.reflex_minutes)
    return option


def _refuge(mind: Mind, havens: list[Place]) -> Place:
    here, home = mind.person.at, mind.person.home_place
    mind.world.rules.atlas.roads()  # Works out the exits, if the map has changed.
    doors = sorted([edge.place for edge in here.root.exits], key=lambda place: place.id)
    for place in (*havens, home, *doors):
        if place is not None and place.declared and place.root is not here.root:
            return place
    return here
