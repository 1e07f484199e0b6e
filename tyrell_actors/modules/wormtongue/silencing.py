"""Bribes and threats. A bribe leaves its payer before the witness answers. Amounts are cents."""

from tyrell_actors.core.person import ACTIVE, GONE, Person
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.modules.ceres import accounts
from tyrell_actors.modules.ceres.amounts import as_money, from_cents
from tyrell_actors.modules.ceres.state import OUTSIDE
from tyrell_actors.modules.fellowship.ties import adjust_regard
from tyrell_actors.modules.reverie.beliefs import held_beliefs, silence
from tyrell_actors.modules.reverie.feelings import feel
from tyrell_actors.modules.wormtongue.definitions import NAME
from tyrell_actors.modules.wormtongue.rumours import grapevine_of
from tyrell_actors.modules.wormtongue.state import announce

ESCROW = "@bribes"
"""The account that holds a bribe until it is answered, so that the books balance meanwhile."""


def _has_books(world: RegionWorld) -> bool:
    return "ceres" in world.rules.module_by_name


def offer(world: RegionWorld, witness: str, actor: str, how: str, cents: int, payer: str) -> None:
    """In the payer's region. Too poor a payer gets a refusal."""
    if _has_books(world) and payer not in world.people:
        region = accounts.purse_region(world, payer)
        if region != world.id and payer != OUTSIDE:
            world.send_to_region(region, "wormtongue:offer", witness, actor, how, cents, payer)
            return
    if _can_afford(world, payer, cents):
        _move(world, payer, ESCROW, cents)
        world.send(witness, "wormtongue:answer", witness, actor, how, cents, payer)
    else:
        announce(world, "silenced", "witness", witness=witness, actor=actor, how=how, ok=False)


def _can_afford(world: RegionWorld, payer: str, cents: int) -> bool:
    if cents == 0 or payer == OUTSIDE:
        return True
    if _has_books(world):
        return accounts.balance(world, payer) >= cents
    return payer not in world.people or accounts.wallet(world.people[payer]) >= cents


def _move(world: RegionWorld, origin: str, to: str, cents: int) -> None:
    for account, change in ((origin, -cents), (to, cents)) if cents > 0 else ():
        if _has_books(world):
            accounts.credit(world, account, change, "bribe")
        elif account not in (ESCROW, OUTSIDE):
            world.send(account, "wormtongue:cash", account, change)


def add_cash(world: RegionWorld, id: str, cents: int) -> None:
    """Without Ceres, money is only a person's variable, and any other id is the outside."""
    person = world.living(id)
    person.vars["money"] = as_money(accounts.wallet(person) + cents)


def answer(world: RegionWorld, witness: str, actor: str, how: str, cents: int, payer: str) -> None:
    """In the witness's region."""
    person = world.get(witness)
    ok = person is not None and person.status == ACTIVE and _persuade(person, actor, how, cents)
    _move(world, ESCROW, witness if ok else payer, cents)
    if ok and cents > 0 and _has_books(world):
        accounts.record(world, payer, witness, cents, "bribe")
    if person is not None and person.status != GONE:
        announce(world, "silenced", "witness", witness=witness, actor=actor, how=how, ok=ok)


def _persuade(witness: Person, actor: str, how: str, cents: int) -> bool:
    grapevine = grapevine_of(witness.world)
    if not grapevine.has_beliefs:
        return False
    if how == "scare":
        feel(witness, "scared", actor)
        if grapevine.has_ties:
            adjust_regard(witness, actor, grapevine.config.scare_regard)
    held = [b for b in held_beliefs(witness) if grapevine.rumour(b.key).actor == actor]
    if not held or not witness.stream.chance(chance_of_silence(witness, how, from_cents(cents))):
        return False
    for belief in held:
        silence(witness, belief.key)
    return True


def chance_of_silence(witness: Person, how: str, amount: float) -> float:
    config, honesty = witness.world.rules.settings_of(NAME), witness.trait("honesty")
    if how == "scare":
        fear = config.scare_fear * (1.0 - witness.trait("courage"))
        return float(config.scare_base + fear - config.scare_honesty * honesty)
    share = 1.0 if amount >= config.bribe_full else amount / config.bribe_full
    temptation = config.bribe_greed * witness.trait("greed") + config.bribe_money * share
    return float(config.bribe_base + temptation - config.bribe_honesty * honesty)
