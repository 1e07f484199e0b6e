# Compiled by mypyc.
"""Couples. Each region finds who is courting whom, and "world" matches them."""

from tyrell_actors.core.person import ACTIVE, GONE, Person
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.modules.cradle.ages import lifetimes_of, may_pair
from tyrell_actors.modules.cradle.kin import are_kin
from tyrell_actors.modules.cradle.settings import NAME, CradleConfig
from tyrell_actors.modules.fellowship.partners import ledger, set_partners
from tyrell_actors.modules.fellowship.ties import add_sentiment, drawn_to, partner_of, status_of

MY_PARTNER = "my partner"


def courted_by(person: Person, config: CradleConfig) -> list[str]:
    """Those whom someone would pair with, best first."""
    if config.auto_pair is None or person.status != ACTIVE or partner_of(person) is not None:
        return []
    ardour = config.courtship * person.knob(NAME, "courtship")
    if ardour <= 0:
        return []
    courted = drawn_to(
        person, config.auto_pair.regard / ardour, config.auto_pair.attraction / ardour
    )
    return courted if courted and may_pair(person.world, person.id) else []


def match(world: RegionWorld, courting: dict[str, list[str]]) -> None:
    """In "world", with everyone's lists."""

    def is_free(id: str) -> bool:
        return id not in ledger(world) and status_of(world, id) == ACTIVE

    for a in filter(is_free, sorted(courting)):
        for b in courting[a]:
            if a in courting.get(b, ()) and is_free(b) and not are_kin(world, a, b):
                pair(world, a, b)
                break


def pair(world: RegionWorld, a: str, b: str) -> None:
    """In "world"."""
    if any(status_of(world, id) in (None, GONE) for id in (a, b)):
        return
    is_news = ledger(world).get(a) != b
    set_partners(world, a, b)
    world.send(a, "cradle:cherish", a, b)
    world.send(b, "cradle:cherish", b, a)
    if is_news:
        world.log("paired", a, {"target": b})
        world.emit("paired", a=a, b=b)


def cherish(world: RegionWorld, id: str, partner: str) -> None:
    person = world.living(id)
    if partner_of(person) == partner:  # The game may have parted them while the letter waited.
        add_sentiment(person, partner, MY_PARTNER, lifetimes_of(world).config.partner_sentiment)
