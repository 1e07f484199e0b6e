# Compiled by mypyc.
"""What a place offers someone: its actions, and people to aim an action at."""

from librt.vecs import append, vec

from tyrell_actors.core.actions import Action
from tyrell_actors.core.context import Ctx
from tyrell_actors.core.language import all_hold
from tyrell_actors.core.person import Person
from tyrell_actors.core.places import Place
from tyrell_actors.core.streams import Deal


def offered_at(person: Person, place: Place) -> list[Action]:
    """The actions that meet a requirement to do "*" at a place."""
    job = None if person.job is None else person.job.id
    return [
        action
        for action in person.world.rules.actions
        if action.rank >= 0.0
        and not action.aimed
        and not action.is_task
        and (action.job is None or action.job == job)
        and _offers(place, action, person)
    ]


def _offers(place: Place, action: Action, person: Person) -> bool:
    spec = action.spec
    for item in spec.personal:
        own = person.own_place(item) if item in ("home", "work") else None
        if item == "here" or (own is not None and place.is_within(own)):
            return True
    return (
        place in spec.named
        or any(place.has_tag(tag) for tag in spec.tags)
        or place.id in person.world.rules.atlas.offering.get(action.id, ())
    )


def targets_at(person: Person, action: Action, place: Place) -> list[str]:
    """The ids of the `people_to_aim_at`, in order."""
    return sorted([other.id for other in people_to_aim_at(person, action, place)])


def people_to_aim_at(person: Person, action: Action, place: Place) -> vec[Person]:
    """Those in the outermost place who pass `target_if`; a keyed sample if they are many."""
    world, found = person.world, vec[Person]()
    if place.region is not world.id or not place.id:
        return found
    occupants, wanted = world.site(place.root).occupants, world.rules.settings.targets
    if len(occupants) == 0 or (len(occupants) == 1 and occupants[0] is person):
        return found
    ctx = Ctx(world, person, place, action)
    ctx.decision = person.decisions
    # The order of the draws matters only if some may be left out.
    deal = Deal(ctx.stream(), len(occupants)) if len(occupants) > wanted else None
    for turn in range(len(occupants)):
        other = occupants[turn if deal is None else deal.next()]
        ctx.target, ctx.aimed_at, ctx.draws = other.id, other, 0
        if other is not person and all_hold(action.target_if, ctx):
            if len(found) == 0:
                found = vec[Person](capacity=min(wanted, len(occupants)))
            found = append(found, other)
            if len(found) == wanted:
                break
    return found
