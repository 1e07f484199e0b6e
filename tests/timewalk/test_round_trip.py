"""Compares live records field by field, so that a new field cannot be left out of a save unseen."""

from timewalk_scenes import valley

from tyrell_actors.core.options import Option, Requirement
from tyrell_actors.core.person import Bar, Doing, Person
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.core.streams import Stream
from tyrell_mailbox.envelope import Envelope
from tyrell_mailbox.outbox import Outbox
from tyrell_regions.queue import Event, EventQueue

RECORDS = (RegionWorld, Person, Doing, Option, Requirement, Bar, Stream, Event, Outbox, Envelope)

NOT_STATE = {
    # How an option was weighed, and the notes kept for `why`.
    *(
        "Option._last_part",
        "Option.is_explained",
        "Option.parts",
        "Option.tested",
        "Option.travel_ms",
        "Option.weight",
    ),
    *("Person.decision", "Person.history"),
    # For monitoring.
    *("RegionWorld.events_handled", "RegionWorld.mail_sent"),
    # Worked out again when needed.
    *("Person.duties", "Person.duties_until_ms", "Person.duties_version"),
    *("Person.last_spot", "Person.number", "Person.tastes", "Person.tastes_version"),
    *("Person.parts_at_hand", "Person.value_row", "Person.mark", "Person.roster"),
    *("Person.urgency", "Person.urgency_ms", "Person.urgency_version", "RegionWorld.roster"),
    # Set by whoever enters the region.
    "RegionWorld.now",
    *("RegionWorld._in_hand", "RegionWorld.action_in_hand", "RegionWorld.now_ms"),
    # Their layout depends on what was met first, so `laid_out` compares their meaning.
    *("Person.claim", "Person.habits", "Person.seat", "RegionWorld.sites"),
}
"""Any other field must survive a save."""


def fields_of(record):
    """Interpreted, fields are in the instance; compiled, they are descriptors of its class."""
    if hasattr(record, "__dict__") and vars(record):
        return list(vars(record))
    return [
        name
        for name in dir(type(record))
        if not name.startswith("__")
        and type(getattr(type(record), name)).__name__ == "getset_descriptor"
    ]


def flatten(value, path, field, into):
    """Fills `into` with every value under a record, by path."""
    if isinstance(value, Event) and not value.queued:
        into[path] = (field, None)
    elif isinstance(value, EventQueue):
        flatten(value.in_order(), path, field, into)
    elif isinstance(value, (Person, RegionWorld)) and field not in ("", "RegionWorld.people"):
        into[path] = (field, value.id)
    elif isinstance(value, RECORDS):
        for name in fields_of(value):
            inner = f"{type(value).__name__}.{name}"
            if inner not in NOT_STATE:
                flatten(getattr(value, name), f"{path}.{name}", inner, into)
    elif isinstance(value, dict):
        for key, item in value.items():
            flatten(item, f"{path}[{key}]", field, into)
    elif isinstance(value, (str, int, float, type(None))):
        into[path] = (field, value)
    elif hasattr(value, "__len__"):
        flatten(dict(enumerate(value)), path, field, into)
    else:  # A definition.
        names = (getattr(value, name, None) for name in ("id", "name", "row", "items"))
        into[path] = (field, next((name for name in names if name is not None), type(value)))


def laid_out(region):
    """Who is at each place and in which seat, in order, and everyone's habits by action."""
    state = {}
    for id, site in region.sites.items():
        seats = {slot: [(p.id, p.seat) for p in held] for slot, held in site.holders().items()}
        state[f"place {id}"] = [[person.id for person in site.occupants], seats, site.parts]
    for id, person in region.people.items():
        actions = region.rules.habit_actions
        learnt = [(n, level) for n, level in enumerate(person.habits) if level != 1]
        state[f"habits {id}"] = {f"{actions[n // 2].id} {n % 2}": level for n, level in learnt}
    return state


def live_state(world):
    state = {}
    for id, region in world._engine.shard.regions.items():
        flatten(region, id, "", state)
        flatten(laid_out(region), id, "places and habits", state)
    return state


def eventful(create):
    world = valley(create, people=12)
    world.action("haggle", minutes=9, base=0.05, cooldown=60, target="person", then="give:fish")
    return world


def test_every_field_of_the_state_survives_a_save(create):
    world, missed = eventful(create), set()
    world.advance(30)
    world.redefine("p0", name="Oda", tags=["old"], traits={"bold": 1}, data={"hat": 1})
    world.redefine(
        "p1", job={"id": "cook", "place": "canteen", "action": "eat", "shifts": [(9, 12)]}
    )
    world.redefine("p2", values={"thrift": 0.5}, instincts={"loaf": 2})
    world.tune("core", {"needs": 2}, person="p3")
    world.direct("p4", do="eat", at="canteen", target="p1", until=900, repeat=True, label="feast")
    world.follow("p5", "p2")
    world.away("p6", 700, "at sea")
    world.remove("p7")
    world.reward("p8", "loaf", 0.5)
    world.at(800, "bell", {"peals": 3})
    for n in range(14):
        world.advance(17.3)
        world.report(f"p{n % 6}", "failed", "stuck")
        world.direct("p9", do="bathe", at=["baths", "hill_square", "canteen"][n % 3])
        copy = eventful(create)
        copy.load(world.save())
        ours, theirs = live_state(world), live_state(copy)
        for path in ours.keys() | theirs.keys():
            if ours.get(path) != theirs.get(path):
                missed.add((ours.get(path) or theirs[path])[0])
    assert not missed, " ".join(sorted(missed))
