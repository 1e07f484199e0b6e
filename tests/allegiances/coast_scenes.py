"""Inland Ard lives on grain from Bel's port. Cor lies beyond it, and Dun has a dearer market."""

from tyrell_actors import DAY, HOUR

HAWK = {"courage": 0.9, "feeling": 0.2}
DOVE = {"courage": 0.2, "feeling": 0.9, "thrift": 0.2}
MISER = {"courage": 0.2, "thrift": 0.9}


def coast(create, *, farm=None, ard=None, cor=None, folk=HAWK, workers=0, **settings):
    """With `farm`, Dun sells grain at that price. Ard uses 12 a day, and has 12 days' worth."""
    world = create(
        "coast",
        workers=workers,
        config={"idle": 7 * DAY, "window": 30, "strict": True},
        module_config={
            "allegiances": {"content_at": 0.5, "withhold_at": 0.6, "forgiving": 0} | settings,
            "parties": {"deaths": 0},
        },
    )
    world.place("ardhall", region="hills", held_by="ard")
    world.place("port", region="shore", held_by="bel", guard=0.3, sells={"grain": 2})
    world.place("belhall", region="shore", held_by="bel")
    world.place("corhall", region="isles", held_by="cor")
    world.place("dunhall", region="vale", held_by="dun", sells={"grain": farm} if farm else {})
    for a, b in [("ardhall", "port"), ("port", "belhall"), ("port", "corhall")]:
        world.link(a, b, 6 * HOUR)
    world.link("ardhall", "dunhall", 8 * HOUR)
    declare = world.allegiances.allegiance
    inland = {"needs": {"grain": 1}, "stores": {"grain": 144}, "treasury": 3000}
    declare("ard", **{"label": "Ard", "seat": "ardhall", **inland, **(ard or {})})
    declare("bel", label="Bel", seat="belhall")
    declare("cor", label="Cor", seat="corhall", **{"regard": {"ard": -0.4}} | (cor or {}))
    declare("dun", label="Dun", seat="dunhall")
    settle(world, "ard", "ardhall", 12, folk)
    for id in ("bel", "cor", "dun"):
        settle(world, id, f"{id}hall", 1)
    return world


def settle(world, side, home, count, traits=None):
    for number in range(count):
        world.person(f"{home}{number}", home=home, groups=[side], traits=traits or {})


def chronicle(world, id="ard"):
    """A list that gathers what one allegiance decides and learns."""
    found = []
    world.on("allegiance", lambda event: found.append(event) if event.id == id else None)
    return found


def whats(events):
    return [event.what for event in events if event.what != "took-power"]


def when(events, what):
    return next(event.time for event in events if event.what == what)
