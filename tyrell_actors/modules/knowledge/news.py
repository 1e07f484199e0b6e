"""Passing items on: as Wormtongue's small talk, on purpose, and to whoever is in earshot."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from tyrell_actors.core.person import ACTING, Person
from tyrell_actors.core.places import Place
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.core.streams import Deal
from tyrell_actors.modules.knowledge.content import Content, content_of
from tyrell_actors.modules.knowledge.definitions import NAME
from tyrell_actors.modules.knowledge.items import Item, library_of
from tyrell_actors.modules.knowledge.learning import learn, rival_of
from tyrell_actors.modules.knowledge.reactions import Attention
from tyrell_actors.modules.knowledge.recall import holds
from tyrell_actors.modules.knowledge.state import peek
from tyrell_regions.time import MINUTE_MS


def small_talk(teller: Person, listener: Person) -> tuple[float, Callable[[float], None]] | None:
    """Of what the teller learnt last, the most interesting item that the listener lacks."""
    head, theirs = peek(teller), peek(listener)
    if head is None:
        return None
    content, known = content_of(teller), "" if theirs is None else theirs.shelves
    first = max(0, len(head.shelves) - content.config.topics)
    unknown = [at for at, code in enumerate(head.shelves[first:], first) if code not in known]
    if not unknown:
        return None
    attention, library = Attention(teller, content), library_of(teller.world)
    now, span = teller.world.now_ms, content.config.news_minutes * MINUTE_MS
    best, found = content.config.least_interest, None
    for at in reversed(unknown):
        item: Item = library.items[ord(head.shelves[at])]
        staleness = max(0.0, float(now - item.time_ms)) / span
        bound = 2.0 / (1.0 + staleness * staleness)
        if bound <= best:
            continue
        kind = content.kind(item.kind)
        interest = bound * attention.priority(head.priority(at), head.reaction(at))
        if interest <= best or not kind.spreads:
            continue
        rival = rival_of(theirs, library, item) if kind.supersedes and theirs is not None else -1
        if rival < 0 or library.items[ord(known[rival])].time_ms < item.time_ms:
            best, found = interest, item
    return None if found is None else (best, partial(_gossip, teller, listener, found))


def _gossip(teller: Person, listener: Person, item: Item, trust: float) -> None:
    """A perceiver is easier to convince."""
    gullible = 1.0 + content_of(listener).config.personality * (
        2.0 * listener.trait("perceiving") - 1.0
    )
    tell(teller, listener, item, believed=listener.stream.chance(trust * gullible))


def tell(teller: Person, listener: Person, item: Item, *, believed: bool = True) -> None:
    """One says it to the other, and those in earshot may overhear."""
    world = teller.world
    if world.wants("said"):
        said = {"kind": item.kind, "subject": item.subject, "item": item.id}
        heard_in = [] if teller.place is None else [p.id for p, _ in _earshot(world, teller.at)]
        world.emit("said", teller=teller.id, to=listener.id, heard_in=heard_in, **said)
    if believed:
        learn(listener, item, teller.id, "told")
    if teller.place is not None:
        chance = content_of(teller).config.overhear
        for place, clarity in _earshot(world, teller.at):
            _carry(world, place, item, [teller.id, listener.id], chance * clarity, loud=False)


def announce(world: RegionWorld, place: Place, item: Item, teller: str | None = None) -> None:
    """A shout or a sight: all who are awake in the place learn it, and some beyond an opening."""
    for reached, clarity in _earshot(world, place):
        _carry(world, reached, item, [teller], clarity, loud=True)


def _earshot(world: RegionWorld, place: Place) -> list[tuple[Place, float]]:
    openings = world.rules.derived(Content).openings.get(place.id, {})
    beyond = [(world.rules.atlas.place(id), openings[id]) for id in sorted(openings)]
    return [(place, 1.0), *beyond]


def _carry(
    world: RegionWorld,
    place: Place,
    item: Item,
    talkers: list[str | None],
    chance: float,
    *,
    loud: bool,
) -> None:
    if place.region == world.id:
        hear(world, place.id, item, talkers, chance, loud)
    elif place.declared:
        world.send_to_region(place.region, "knowledge:hear", place.id, item, talkers, chance, loud)


def hear(
    world: RegionWorld, id: str, row: Any, talkers: list[str | None], chance: float, loud: bool
) -> None:
    """A voice reaches a place, and if loud the rooms inside it. The teller is the first talker."""
    place, item, stream = world.rules.atlas.place(id), Item(*row), world.world_stream(NAME)
    if not place.declared or chance <= 0.0:
        return
    occupants = world.site(place).occupants
    deal, hearers = Deal(stream, len(occupants)), list[Person]()
    tries = len(occupants) if loud else world.rules.settings_of(NAME).earshot
    while deal.left > 0 and tries > 0:
        person = occupants[deal.next()]
        if (loud or person.at is place) and person.id not in talkers:
            tries -= 1
            if not _is_asleep(person) and not holds(person, item) and stream.chance(chance):
                hearers.append(person)
    for person in hearers:  # Apart from the draw, since a `learnt` hook may move people.
        learn(person, item, talkers[0], "heard" if loud else "overheard")


def _is_asleep(person: Person) -> bool:
    doing = person.doing
    return doing is not None and doing.mode == ACTING and "sleep" in doing.option.what.tags
