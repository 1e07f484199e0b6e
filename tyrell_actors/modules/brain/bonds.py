"""Relationships: Fellowship's regard, seen on a scale from -100 to 200."""

from tyrell_actors.core.maths import clamp
from tyrell_actors.core.person import Person
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.modules.brain.state import Mind
from tyrell_actors.modules.fellowship.ties import adjust_regard, partner_of, regard_of


def relationship(person: Person, subject: str | None) -> float:
    if subject is None or "fellowship" not in person.world.rules.module_by_name:
        return 0.0
    regard = regard_of(person, subject)
    return regard * (200.0 if regard > 0 else 100.0)


def trust(person: Person, subject: str | None) -> float:
    """From -1 to 1."""
    return clamp(relationship(person, subject) / 100, -1.0, 1.0)


def partner(mind: Mind) -> str | None:
    return partner_of(mind.person) if mind.wiring.has_ties else None


def bond(mind: Mind, subject: str, points: float) -> None:
    if points and mind.wiring.has_ties:
        scale = 200.0 if relationship(mind.person, subject) + points > 0 else 100.0
        adjust_regard(mind.person, subject, points / scale)


def name_of(world: RegionWorld, subject: str) -> str:
    person = world.people.get(subject) or world.card(subject)
    return subject if person is None else person.name
