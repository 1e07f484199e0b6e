# Compiled by mypyc.
"""A birth's way: "world" asks after the parents, builds the child and sends them home."""

from typing import Any

from tyrell_actors.core.actions import HAIR
from tyrell_actors.core.person import ACTIVE, GONE
from tyrell_actors.core.presence import first_place, join
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.modules.cradle.ages import age_of, lifetimes_of, vitals_of
from tyrell_actors.modules.cradle.children import define_child, portrait
from tyrell_actors.modules.cradle.kin import register
from tyrell_actors.modules.cradle.settings import NAME
from tyrell_actors.modules.fellowship.partners import ledger
from tyrell_actors.modules.fellowship.ties import add_sentiment, status_of
from tyrell_mailbox.envelope import ROOT_REGION, TO_REGION

MY_CHILD = "my child"


def expected(world: RegionWorld) -> dict[str, dict[str, Any]]:
    """In "world": the births in progress, by the child's id."""
    births: dict[str, dict[str, Any]] = world.parts.get(NAME, {}).get("expected", {})
    return births


def is_taken(world: RegionWorld, id: str) -> bool:
    return id in expected(world) or status_of(world, id) is not None


def chance_of_child(world: RegionWorld, a: str, b: str) -> float:
    """In one day."""
    lifetimes = lifetimes_of(world)
    config = lifetimes.config
    youngest, oldest = config.fertile
    chance = config.fertility * config.births / lifetimes.days_in_year
    for id in (a, b):
        if status_of(world, id) != ACTIVE or not youngest - HAIR <= age_of(world, id) <= oldest:
            return 0.0
        chance *= vitals_of(world, id)[1]
    return chance


def roll_births(world: RegionWorld) -> None:
    """In "world", once a night."""
    most, people = lifetimes_of(world).config.max_people, None
    for a, b in sorted(ledger(world).items()):
        chance = chance_of_child(world, a, b) if a < b else 0.0
        if chance <= 0 or not world.world_stream("births").chance(chance):
            continue
        if most is not None:
            people = _population(world) if people is None else people + 1
            if people >= most:
                return
        begin(world, [a, b], None, {})


def _population(world: RegionWorld) -> int:
    return sum(status_of(world, id) != GONE for id in world.rules.cards.values)


def begin(world: RegionWorld, parents: list[str], id: str | None, fields: dict[str, Any]) -> str:
    """In "world". Within an input the child exists by the time that input returns."""
    part = register(world)
    while id is None:
        part["count"] = part.get("count", 0) + 1
        id = None if is_taken(world, f"born{part['count']}") else f"born{part['count']}"
    part.setdefault("expected", {})[id] = {"parents": parents, "fields": fields, "replies": {}}
    for parent in parents:
        world.send(parent, "cradle:ask", parent, id)
    if not parents:
        _build(world, id)
    return id


def ask(world: RegionWorld, id: str, child: str) -> None:
    """In a parent's region."""
    parent, answer = world.get(id), None
    if parent is not None and parent.status != GONE:
        modules = [module for module in world.rules.modules if hasattr(module, "genes")]
        answer = [portrait(parent), {module.name: module.genes(parent) for module in modules}]
    world.send_to_region(ROOT_REGION, "cradle:reply", child, id, answer)


def reply(world: RegionWorld, child: str, parent: str, answer: list[Any] | None) -> None:
    """In "world". A parent who is gone cancels the birth."""
    birth = expected(world).get(child)
    if birth is None:
        return
    if answer is None:
        del expected(world)[child]
        return
    birth["replies"][parent] = answer
    if len(birth["replies"]) == len(birth["parents"]):
        _build(world, child)


def _build(world: RegionWorld, id: str) -> None:
    birth = expected(world)[id]
    answers = [birth["replies"][parent] for parent in birth["parents"]]
    definition = define_child(world, id, [answer[0] for answer in answers], birth["fields"])
    region = world.rules.atlas.place(first_place(definition)).region
    genes = [answer[1] for answer in answers]
    world.send_to_region(region, "cradle:deliver", id, definition, genes)


def deliver(
    world: RegionWorld, id: str, definition: dict[str, Any], genes: list[dict[str, Any]]
) -> None:
    """In the child's region. The game may have given the id to someone else meanwhile."""
    is_born = status_of(world, id) is None
    if is_born:
        child = join(world, id, {**definition, "born": world.now})
        for module in world.rules.modules:
            if hasattr(module, "inherit"):
                theirs = [parent.get(module.name) for parent in genes]
                module.inherit(child, theirs, world.keyed_stream("inherit", module.name, id))
        world.refresh_rates(child)
    # By mail even within "world": the child's card must be out before a listener hears of them.
    world.post(TO_REGION, ROOT_REGION, "cradle:announce", [id, is_born])


def announce(world: RegionWorld, id: str, is_born: bool) -> None:
    parents = expected(world).pop(id)["parents"]
    if is_born:
        world.log("born", id, {"parents": parents})
        world.emit("born", id=id, parents=parents)
        for parent in parents if "fellowship" in world.rules.module_by_name else ():
            world.send(parent, "cradle:dote", parent, id)


def dote(world: RegionWorld, id: str, child: str) -> None:
    add_sentiment(world.living(id), child, MY_CHILD, lifetimes_of(world).config.child_sentiment)
