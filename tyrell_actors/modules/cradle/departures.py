"""Leaving for good: grief, the estate and the record. Amounts are cents."""

from typing import Any

from tyrell_actors.core import presence
from tyrell_actors.core.actions import HAIR
from tyrell_actors.core.doing import cut_short
from tyrell_actors.core.maths import clamp, rounded
from tyrell_actors.core.person import ACTIVE, GONE, Person
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.definitions.types import DAY
from tyrell_actors.modules.ceres import accounts
from tyrell_actors.modules.ceres.amounts import as_money
from tyrell_actors.modules.cradle.ages import lifetimes_of
from tyrell_actors.modules.cradle.kin import children_of, register, strike_off
from tyrell_actors.modules.cradle.settings import NAME
from tyrell_actors.modules.fellowship.ties import partner_of, regard_of, status_of, tie_to
from tyrell_actors.modules.reverie.feelings import feel
from tyrell_actors.modules.reverie.memories import remember
from tyrell_mailbox.envelope import ROOT_REGION

_LEAST_LOSS = 5.0
_GREATEST_LOSS = 10.0


def depart(person: Person, why: str) -> None:
    """Removes someone for good, with grief and an inheritance. Doing it twice does nothing."""
    if person.status == GONE:
        return
    world, modules = person.world, person.world.rules.module_by_name
    if "fellowship" in modules and "reverie" in modules:
        world.broadcast("cradle:mourn", person.id)
    cut_short(person)  # The wage for the work in hand is part of the estate.
    estate = max(0, accounts.wallet(person))
    if estate > 0:
        person.vars["money"] = 0
    presence.remove(person, why)
    if estate > 0 and "ceres" in modules:
        accounts.deliver(world, person.id, estate, {}, "estate")  # It asks for the `heirs`.
    elif estate > 0:
        world.send_to_region(ROOT_REGION, "cradle:estate", person.id, estate)


def mourn(world: RegionWorld, gone: str) -> None:
    """In every region, after the hand-overs, so that a traveller hears it once."""
    least = lifetimes_of(world).config.grief_at - HAIR
    knew = [id for id, person in world.people.items() if tie_to(person, gone) is not None]
    for person in (world.people[id] for id in sorted(knew)):
        regard = regard_of(person, gone)
        if person.status == ACTIVE and regard >= least:
            feel(person, "grief", gone)
            importance = clamp(rounded(10.0 * regard + HAIR), _LEAST_LOSS, _GREATEST_LOSS)
            remember(person, "loss", importance, gone)


def heirs_of(world: RegionWorld, gone: str) -> list[str]:
    """In "world": the active among the partner and children whom someone left, by id."""
    named = departed(world).get(gone, {}).get("heirs", ())
    return [heir for heir in named if status_of(world, heir) == ACTIVE]


def split_estate(world: RegionWorld, gone: str, cents: int) -> None:
    """In "world", without Ceres. With no heir the money leaves the economy."""
    heirs = heirs_of(world, gone)
    for index, heir in enumerate(heirs):
        share, spare = divmod(cents, len(heirs))
        world.send(heir, "cradle:inherit", heir, gone, share + (index < spare))


def take_share(world: RegionWorld, id: str, gone: str, cents: int) -> None:
    heir = world.get(id)
    if heir is None or heir.status == GONE:
        world.send_to_region(ROOT_REGION, "cradle:estate", gone, cents)
    else:
        heir.vars["money"] = as_money(accounts.wallet(heir) + cents)


def departed(world: RegionWorld) -> dict[str, dict[str, Any]]:
    """In "world": the records by id, in no set order."""
    records: dict[str, dict[str, Any]] = world.parts.get(NAME, {}).get("departed", {})
    return records


def report_gone(person: Person, why: str) -> None:
    world = person.world
    partner = partner_of(person) if "fellowship" in world.rules.module_by_name else None
    row = {"name": person.name, "born": person.profile.get("born"), "left": world.now, "why": why}
    world.send_to_region(ROOT_REGION, "cradle:record", person.id, row, partner)


def record(world: RegionWorld, id: str, row: dict[str, Any], partner: str | None) -> None:
    """In "world"."""
    heirs = sorted({*children_of(world, id), *([] if partner is None else [partner])})
    register(world).setdefault("departed", {})[id] = {**row, "heirs": heirs}
    strike_off(world, id)


def forget_oldest(world: RegionWorld) -> None:
    """In "world", once a night. A record stays a day, for the mail that is still on its way."""
    records = departed(world)
    extra = len(records) - lifetimes_of(world).config.departed_cap
    if extra <= 0:
        return
    for left, id in sorted((row["left"], id) for id, row in records.items())[:extra]:
        if world.now - left > DAY:
            del records[id]
            world.send(id, "cradle:forget", id)


def forget(world: RegionWorld, id: str) -> None:
    presence.forget(world.people[id])
