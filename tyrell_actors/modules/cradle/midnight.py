# Compiled by mypyc.
"""Midnight, in order: stages, old age, couples, births."""

from tyrell_actors.core.region import RegionWorld
from tyrell_actors.modules.cradle.ages import lifetimes_of, note_stage
from tyrell_actors.modules.cradle.births import roll_births
from tyrell_actors.modules.cradle.couples import courted_by, match
from tyrell_actors.modules.cradle.departures import depart, forget_oldest
from tyrell_actors.modules.cradle.kin import register
from tyrell_actors.modules.cradle.settings import NAME
from tyrell_actors.modules.fellowship.partners import ledger
from tyrell_mailbox.envelope import ROOT_REGION, TO_REGION


def pass_night(world: RegionWorld) -> None:
    """In every region."""
    lifetimes, people = lifetimes_of(world), world.everyone()
    aging = [(person, lifetimes.age_of(person)) for person in people if "born" in person.profile]
    for person, age in aging:
        note_stage(person, lifetimes.stage(age).name)
    for person, age in aging:
        if age >= lifetimes.config.lifespan[0]:
            chance = lifetimes.chance_of_dying(age) * person.knob(NAME, "deaths")
            if chance > 0 and person.stream.chance(chance):
                depart(person, "died")
    if "fellowship" in world.rules.module_by_name:
        courting = {p.id: courted for p in people if (courted := courted_by(p, lifetimes.config))}
        if courting or ledger(world):
            # By mail even within "world", so that all the lists and deaths arrive together.
            world.post(TO_REGION, ROOT_REGION, "cradle:courting", [courting])
    forget_oldest(world)


def collect(world: RegionWorld, courting: dict[str, list[str]]) -> None:
    """In "world". A timer set now runs once the rest of the barrier's mail is delivered."""
    if "courting" not in register(world):
        world.after(0, NAME, None)
    register(world).setdefault("courting", {}).update(courting)


def conclude(world: RegionWorld) -> None:
    match(world, register(world).pop("courting"))
    roll_births(world)
