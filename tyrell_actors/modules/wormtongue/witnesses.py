"""Who sees something, what they make of it, and whether they will report it."""

from typing import Any

from tyrell_actors.api.inputs import sense
from tyrell_actors.core.person import ACTING, Doing, Person
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.core.streams import Deal
from tyrell_actors.modules.fellowship.ties import tie_to
from tyrell_actors.modules.reverie.beliefs import believe
from tyrell_actors.modules.reverie.feelings import feel
from tyrell_actors.modules.reverie.files import file_on
from tyrell_actors.modules.reverie.memories import remember
from tyrell_actors.modules.wormtongue.definitions import NAME, SOMEONE, CrimeDef
from tyrell_actors.modules.wormtongue.gossip import felt_regard
from tyrell_actors.modules.wormtongue.reports import means_to_report, plan_report
from tyrell_actors.modules.wormtongue.rumours import deed_key, grapevine_of
from tyrell_actors.modules.wormtongue.settings import WormtongueConfig
from tyrell_actors.modules.wormtongue.state import announce, knob
from tyrell_actors.views import Stimulus


def sense_action(person: Person, doing: Doing) -> None:
    """Starting an action that is a crime is seen across the outermost place."""
    world, option = person.world, doing.option
    if doing.mode == ACTING and option.place is not None:
        kind, strength = option.what.extra(NAME).crime, world.rules.settings_of(NAME).crime_seen
        sense(world, kind, person.id, place=option.at.root.id, strength=strength)


def sense_deed(world: RegionWorld, actor: str, verb: str, data: dict[str, Any]) -> None:
    deed = world.rules.table("deed").get(verb)
    fields = None if deed is None else deed.extras.get(NAME)
    if fields is not None and fields.crime is not None:
        seen_by = [*data["seen_by"], *([data["to"]] if data["receiver_saw"] else [])]
        sense(world, fields.crime, actor, data["what"], data["place"], seen_by)


def tell_witnesses(world: RegionWorld, stimulus: Stimulus) -> None:
    ids, cap = stimulus.seen_by, world.rules.settings_of(NAME).witness_cap
    if not stimulus.named and len(ids) > cap:
        deal = Deal(world.world_stream("witnesses"), len(ids))
        ids = tuple(sorted(ids[deal.next()] for _ in range(cap)))
    scene = (stimulus.kind, stimulus.actor, stimulus.what, stimulus.place)
    for id in ids:
        world.send(id, "wormtongue:witness", id, *scene, stimulus.strength, stimulus.disguise)


def witness(
    world: RegionWorld,
    id: str,
    kind: str,
    actor: str | None,
    what: Any,
    place: str | None,
    strength: float,
    disguise: float,
) -> None:
    person, grapevine = world.active(id), grapevine_of(world)
    config, crime = grapevine.config, grapevine.crimes.get(kind)
    recognized = actor is not None and person.stream.chance(
        recognition_chance(person, actor, strength, disguise)
    )
    seen = actor if actor is not None and recognized else SOMEONE
    value, firmness = True if what is None else what, max(strength, config.saw_strength)
    believe(person, deed_key(seen, kind), value, "saw", None, firmness, given=world.in_input)
    announce(world, "witnessed", "id", id=id, actor=seen, kind=kind, recognized=recognized)
    if crime is None:
        remember(person, f"saw:{kind}", config.plain_memory, seen, place)
        return
    importance = config.crime_memory + config.severity_memory * crime.severity
    remember(person, f"saw:{kind}", importance, seen, place)
    if crime.feeling is not None:
        feel(person, crime.feeling, seen)
    undecided = recognized and not means_to_report(person, seen, kind)
    if undecided and person.stream.chance(report_chance(person, seen, crime)):
        plan_report(person, seen, kind)


def recognition_chance(person: Person, actor: str, strength: float, disguise: float) -> float:
    grapevine = grapevine_of(person.world)
    tied = grapevine.has_ties and tie_to(person, actor) is not None
    known = tied or file_on(person, actor) is not None
    return strength * (1.0 - disguise) * (1.0 if known else grapevine.config.recognize_stranger)


def report_chance(person: Person, actor: str, crime: CrimeDef) -> float:
    config: WormtongueConfig = grapevine_of(person.world).config
    chance = float(config.report_chance if crime.report is None else crime.report)
    by_values = person.values.get("law", person.trait("lawful"))
    chance *= 0.5 + person.trait_levels().get("lawful", by_values)
    chance *= 1.0 - config.fear_weight * (1.0 - person.trait("courage"))
    chance *= 1.0 - config.loyalty * max(0.0, felt_regard(person, actor))
    return float(chance * knob(person.world, person.id, "reporting"))
