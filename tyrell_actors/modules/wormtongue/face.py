"""`world.wormtongue`: its declarations, inputs and queries."""

from collections.abc import Sequence
from itertools import chain
from typing import Annotated, Any, Literal

from tyrell_actors.api.commands import Face, command, query
from tyrell_actors.core.person import ACTIVE
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.definitions.schema import Between
from tyrell_actors.definitions.types import Id, Json, PersonId, Subject
from tyrell_actors.errors import Refused
from tyrell_actors.modules.ceres.amounts import to_cents
from tyrell_actors.modules.ceres.state import OUTSIDE
from tyrell_actors.modules.fellowship.face import require_not_gone
from tyrell_actors.modules.reverie.beliefs import held_beliefs
from tyrell_actors.modules.wormtongue import heat as heating
from tyrell_actors.modules.wormtongue.definitions import NAME, CrimeDef
from tyrell_actors.modules.wormtongue.favors import OWES, change_debt, favors
from tyrell_actors.modules.wormtongue.reports import listed_reports
from tyrell_actors.modules.wormtongue.rumours import grapevine_of
from tyrell_actors.modules.wormtongue.secrets import declare_secret, secrets_by_key
from tyrell_actors.modules.wormtongue.silencing import offer
from tyrell_actors.modules.wormtongue.views import Report, Secret
from tyrell_mailbox.plain import plain

Bribe = Annotated[float, Between(0, 1e12)]
Favors = Annotated[int, Between(-1_000_000, 1_000_000)]


def add_heat(world: RegionWorld, actor: Subject, by: float) -> None:
    """Adds to an actor's heat, which stops at 0."""
    heating.add_heat(world, actor, by)


def silence(
    world: RegionWorld,
    witness: PersonId,
    actor: Subject,
    how: Literal["pay", "scare"],
    amount: Bribe = 0.0,
    payer: Subject | None = None,
) -> None:
    """Bribes or threatens a witness to keep quiet about an actor. `silenced` tells how it went.

    A bribe comes from `payer`, or with None from outside the economy, and returns if refused.
    """
    if how == "scare" and amount > 0:
        raise Refused('wormtongue.silence: an amount goes with how="pay", not with "scare".')
    if witness in (actor, payer):
        raise Refused(f"wormtongue.silence: {witness!r} cannot silence themselves.")
    require_not_gone(world, "wormtongue.silence", witness, payer or witness)
    offer(world, witness, actor, how, to_cents(amount), payer or OUTSIDE)


def owe(world: RegionWorld, debtor: Subject, creditor: Subject, n: Favors = 1) -> None:
    """Adds to the favors that one owes another. A negative `n` settles some."""
    if debtor == creditor:
        raise Refused(f"wormtongue.owe: {debtor!r} cannot owe themselves.")
    require_not_gone(world, "wormtongue.owe", debtor, creditor)
    change_debt(world, debtor, creditor, n)


def secret(
    world: RegionWorld,
    id: Id,
    about: Subject,
    key: Id,
    value: Json = True,
    known_by: Sequence[PersonId] = (),
) -> None:
    """Makes a belief a secret about someone, and gives it to those in `known_by`."""
    require_not_gone(world, "wormtongue.secret", *known_by)
    declare_secret(world, id, about, key, value, list(known_by))


def heat(world: RegionWorld, actor: Subject) -> float:
    """How badly the authorities want someone; 0 for not at all."""
    return heating.heat_of(world, actor)


def reports(world: RegionWorld, actor: Subject | None = None) -> list[Report]:
    """The recent reports, on one actor or on all, oldest first."""
    return [Report(**plain(row)) for row in listed_reports(world) if actor in (None, row["actor"])]


def secrets(world: RegionWorld) -> list[Secret]:
    """Every secret, by id."""
    found = [
        Secret(**{**plain(row), "key": key, "known_by": tuple(row["known_by"])})
        for key, row in secrets_by_key(world).items()
    ]
    return sorted(found, key=lambda secret: secret.id)


def owes(world: RegionWorld, debtor: Subject, creditor: Subject) -> int:
    """How many favors one owes another."""
    return favors(world, debtor, OWES).get(creditor, 0)


def witnesses(world: RegionWorld, actor: Subject, kind: Id | None = None) -> list[str]:
    """The active people, by id, who believe in a crime of the actor's and are not silenced."""
    grapevine = grapevine_of(world)

    def tells_of_it(key: str) -> bool:
        rumour = grapevine.rumour(key)
        return rumour.is_crime and rumour.actor == actor and kind in (None, rumour.kind)

    return [
        person.id
        for person in (world.everyone() if grapevine.has_beliefs else ())
        if person.status == ACTIVE
        and any(
            tells_of_it(belief.key) and belief.value is not False and not belief.silenced
            for belief in held_beliefs(person)
        )
    ]


def _all_by_id(answers: list[list[str]]) -> list[str]:
    return sorted(chain.from_iterable(answers))


class WormtongueFace(Face):
    """Witnesses, reports and heat; gossip, secrets and favors."""

    namespace = NAME

    add_heat = command(add_heat, by=["actor"])
    silence = command(silence, by=["payer", "witness"])
    owe = command(owe, by=["debtor"])
    secret = command(secret)

    heat = query(heat)
    reports = query(reports)
    secrets = query(secrets)
    owes = query(owes, by=["debtor"])
    witnesses = query(witnesses, merge=_all_by_id)

    def crime(self, kind: str, severity: float, **fields: Any) -> None:
        """Declares a kind of crime, with the fields of `CrimeDef`."""
        self._engine.catalog.define("crime", CrimeDef, {**fields, "id": kind, "severity": severity})
