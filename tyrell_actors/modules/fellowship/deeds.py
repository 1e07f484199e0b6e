# Compiled by mypyc.
"""What a deed does to regard and standing."""

from typing import Any

from tyrell_actors.core.region import RegionWorld
from tyrell_actors.modules.fellowship.groups import groups_of
from tyrell_actors.modules.fellowship.standing import add_standing
from tyrell_actors.modules.fellowship.state import NAME
from tyrell_actors.modules.fellowship.ties import add_sentiment, adjust_regard


def spread_deed(world: RegionWorld, actor: str, verb: str, data: dict[str, Any]) -> None:
    deed = world.rules.table("deed").get(verb)
    fields = None if deed is None else deed.extras.get(NAME)
    if fields is None:
        return
    receiver = data["to"]
    if receiver is not None and receiver != actor:
        if fields.regard or fields.sentiment:
            world.send(
                receiver, "fellowship:deed", receiver, actor, fields.regard, fields.sentiment
            )
        for group in groups_of(world, receiver) if fields.fame or fields.infamy else ():
            add_standing(world, group, actor, fields.fame, fields.infamy)
    if fields.regard:
        share = fields.regard * world.rules.settings_of(NAME).onlooker_regard
        for onlooker in data["seen_by"]:
            world.send(onlooker, "fellowship:deed", onlooker, actor, share, None)


def take_deed(
    world: RegionWorld, id: str, actor: str, regard: float | None, sentiment: str | None
) -> None:
    person = world.living(id)
    if regard:
        adjust_regard(person, actor, regard)
    if sentiment is not None:
        by = world.rules.settings_of(NAME).deed_sentiment if regard is None else regard
        add_sentiment(person, actor, sentiment, by)
