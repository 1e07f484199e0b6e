"""`world.fellowship`: its declarations, inputs and queries."""

from typing import Any

from tyrell_actors.api.commands import Face, command, query
from tyrell_actors.core.person import GONE, Person
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.definitions.types import Count, Id, Minutes, PersonId, Subject
from tyrell_actors.errors import Refused
from tyrell_actors.modules.fellowship import groups, ties
from tyrell_actors.modules.fellowship.definitions import GroupDef, GroupId
from tyrell_actors.modules.fellowship.standing import add_standing, label_of, standing_of
from tyrell_actors.modules.fellowship.state import NAME
from tyrell_actors.modules.fellowship.views import Relation, SentimentView, Standing
from tyrell_mailbox.envelope import ROOT_REGION
from tyrell_regions.time import NEVER, to_minutes

_LIKED = 0.2


def require_not_gone(world: RegionWorld, call: str, *ids: str) -> None:
    for id in ids:
        if ties.status_of(world, id) == GONE:
            raise Refused(f"{call}: {id!r} is gone.")


def _holder(world: RegionWorld, call: str, a: str, b: str) -> Person:
    if a == b:
        raise Refused(f"{call}: {a!r} can have no tie to themselves.")
    require_not_gone(world, call, a, b)
    return world.living(a)


def adjust(world: RegionWorld, a: PersonId, b: Subject, by: float, why: str | None = None) -> None:
    """Moves the lasting part of `a`'s regard for `b`. With a `why`, it is logged."""
    ties.adjust_regard(_holder(world, "fellowship.adjust", a, b), b, by, why)


def attract(world: RegionWorld, a: PersonId, b: Subject, by: float) -> None:
    """Moves `a`'s attraction to `b`."""
    ties.adjust_attraction(_holder(world, "fellowship.attract", a, b), b, by)


def sentiment(
    world: RegionWorld,
    a: PersonId,
    b: Subject,
    label: Id,
    by: float,
    minutes: Minutes | None = None,
) -> None:
    """Adds a named part to `a`'s regard for `b`, for a time or for good. A label is held once."""
    ties.add_sentiment(_holder(world, "fellowship.sentiment", a, b), b, label, by, minutes)


def join(world: RegionWorld, group: GroupId, id: PersonId, on: bool = True) -> None:
    """Puts someone in a group, or with `on=False` takes them out."""
    groups.set_membership(world.living(id), group, on)


def change_standing(
    world: RegionWorld, group: GroupId, subject: Subject, fame: float = 0.0, infamy: float = 0.0
) -> None:
    """Adds to a subject's fame and infamy with a group. Each stays from 0 to 1."""
    add_standing(world, group, subject, fame, infamy)


def set_partner(world: RegionWorld, a: PersonId, b: PersonId | None) -> None:
    """Makes two people partners, ending any partnership either had. `b=None` only ends `a`'s."""
    if a == b:
        raise Refused(f"fellowship.set_partner: {a!r} cannot be their own partner.")
    require_not_gone(world, "fellowship.set_partner", a, b or a)
    world.send_to_region(ROOT_REGION, "fellowship:couple", a, b)


def regard(world: RegionWorld, a: PersonId, b: Subject) -> float:
    """How much `a` likes `b`, from -1 to 1."""
    return ties.regard_of(world.people[a], b)


def attraction(world: RegionWorld, a: PersonId, b: Subject) -> float:
    """How much `a` is drawn to `b`, from -1 to 1."""
    return ties.attraction_of(world.people[a], b)


def compat(world: RegionWorld, a: PersonId, b: Subject) -> float:
    """How well two suit each other, from -1 to 1. Across regions it is as of their last meeting."""
    return ties.compat_of(world.people[a], b)


def sentiments(world: RegionWorld, a: PersonId, b: Subject) -> list[SentimentView]:
    """The named parts of `a`'s regard for `b` that still hold, oldest first."""
    tie = ties.tie_to(world.people[a], b)
    return [
        SentimentView(s.label, s.by, None if s.until_ms == NEVER else to_minutes(s.until_ms))
        for s in ([] if tie is None else tie.live_sentiments(world.now_ms))
    ]


def knows(world: RegionWorld, a: PersonId, b: Subject) -> bool:
    """Whether `a` has a tie to `b`."""
    return ties.tie_to(world.people[a], b) is not None


def relations(world: RegionWorld, a: PersonId) -> list[Relation]:
    """All of someone's ties: highest regard first, then by id."""
    person = world.people[a]
    return [
        Relation(tie.subject, tie.regard(world.now_ms), tie.attraction, tie.met)
        for tie in ties.by_regard(person, ties.ties_of(person))
    ]


def friends(world: RegionWorld, a: PersonId, n: Count = 3) -> list[str]:
    """The `n` whom someone likes best, of those whose regard is above 0.2."""
    return [relation.id for relation in relations(world, a) if relation.regard > _LIKED][:n]


def partner(world: RegionWorld, a: PersonId) -> str | None:
    """Someone's partner, or None."""
    return ties.partner_of(world.people[a])


def members(world: RegionWorld, group: GroupId) -> list[str]:
    """Who is in a group, by id. The gone are left out."""
    return groups.members_of(world, group)


def groups_of(world: RegionWorld, id: Subject) -> list[str]:
    """Someone's groups, in order: their definition's, those that list them, those they joined."""
    return groups.groups_of(world, id)


def household(world: RegionWorld, id: Subject) -> str | None:
    """The first of someone's groups that is a household, or None."""
    group = groups.household_of(world, id)
    return None if group is None else group.id


def standing(world: RegionWorld, group: GroupId, subject: Subject) -> Standing:
    """A subject's fame and infamy with a group, and the word for the two together."""
    fame, infamy = standing_of(world, group, subject)
    return Standing(fame, infamy, label_of(world, fame, infamy))


class FellowshipFace(Face):
    """Who likes whom, who belongs to which group, and each group's view of a person."""

    namespace = NAME

    adjust = command(adjust)
    attract = command(attract)
    sentiment = command(sentiment)
    join = command(join, by=["id"])
    change_standing = command(change_standing)
    set_partner = command(set_partner)

    regard = query(regard)
    attraction = query(attraction)
    compat = query(compat)
    sentiments = query(sentiments)
    knows = query(knows)
    relations = query(relations)
    friends = query(friends)
    partner = query(partner)
    members = query(members)
    groups_of = query(groups_of)
    household = query(household)
    standing = query(standing)

    def group(self, id: str, **fields: Any) -> None:
        """Declares a group, with the fields of `GroupDef`."""
        self._engine.catalog.define("group", GroupDef, {"id": id, **fields})
