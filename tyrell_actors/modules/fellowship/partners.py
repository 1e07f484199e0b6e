"""Couples. The region "world" keeps the ledger, so that rival claims leave none one-sided."""

from tyrell_actors.core.hooks import gather
from tyrell_actors.core.person import GONE
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.modules.fellowship.state import NAME, circle_of
from tyrell_actors.modules.fellowship.ties import status_of


def ledger(world: RegionWorld) -> dict[str, str]:
    """In "world": everyone's partner, in no set order. Change it only through this file."""
    partners: dict[str, str] = world.parts.get(NAME, {}).get("partners", {})
    return partners


def set_partners(world: RegionWorld, a: str, b: str | None) -> None:
    """In "world": ends the partnerships that either has, and with `b` makes a new one."""
    partners = ledger(world)
    if partners.get(a) == b or any(status_of(world, id) in (None, GONE) for id in (a, b or a)):
        return
    changes: dict[str, str | None] = {
        partners[id]: None for id in (a, b) if id is not None and id in partners
    }
    changes[a] = b
    if b is not None:
        changes[b] = a
    _record(world, changes, departed=False)


def widow(world: RegionWorld, gone: str) -> None:
    """In "world": ends the partnership of someone who is gone."""
    partners = ledger(world)
    if gone in partners:
        _record(world, {partners.pop(gone): None}, departed=True)


def _record(world: RegionWorld, changes: dict[str, str | None], *, departed: bool) -> None:
    part = world.parts.setdefault(NAME, {})
    partners = part.setdefault("partners", {})
    serial = part["letters"] = part.get("letters", 0) + 1
    for id, partner in changes.items():
        if partner is None:
            del partners[id]
        else:
            partners[id] = partner
    for id, partner in changes.items():
        world.send(id, "fellowship:partner", id, partner, serial, departed)


def take_copy(
    world: RegionWorld, id: str, partner: str | None, serial: int, departed: bool
) -> None:
    """Tells a person, and each module's `partnered` hook, what the ledger now says."""
    person = world.living(id)
    circle = circle_of(person)
    if serial < circle.partner_serial:
        return
    former = circle.partner
    circle.set_partner(partner, serial)
    person.forget_tastes()
    if former != partner:
        for hook in gather(world.rules.modules, "partnered", world.rules):
            hook(person, former, partner, departed)
