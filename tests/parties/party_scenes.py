"""A keep, a ford and a barrow, two hours apart, in two regions."""

from tyrell_actors import DAY, HOUR

TRIO = ["ada", "bram", "cade"]


def borderland(create, *, seed="border", start=9 * HOUR, keep=None, barrow=None, **settings):
    """Three sworn to the crown wait at the keep. Settings are `create`'s, or else of parties."""
    own = {key: settings.pop(key) for key in ("workers", "modules") if key in settings}
    config = {"strict": True, "idle": DAY, "window": 5}
    world = create(seed, start=start, config=config, module_config={"parties": settings}, **own)
    if world.fellowship is not None:
        world.fellowship.group("crown", kind="allegiance")
        world.fellowship.group("rebels", kind="allegiance")
    world.place("keep", region="east", **(keep or {}))
    world.place("ford", region="east")
    world.place("barrow", region="west", **(barrow or {}))
    world.link("keep", "ford", 2 * HOUR)
    world.link("ford", "barrow", 2 * HOUR)
    return world


def enlist(world, ids=TRIO, side="crown", **fields):
    for id in ids:
        world.person(id, **{"home": "keep", "groups": [side], "vars": {"money": 10}, **fields})
    return list(ids)


def band(world, ids=TRIO, side="crown", **fields):
    leader, *others = enlist(world, ids, side, **fields)
    return world.parties.form(leader, others)


def places(world, ids=TRIO):
    return [world.get(id).place for id in ids]


def fighter(world, id):
    return next(one for one in world.parties.battle(id).fighters if one.id == id)


def books_balance(world):
    totals = world.ceres.totals()
    return all(
        round(one.held + one.in_flight - one.created + one.destroyed, 3) == 0
        for one in (totals.money, *totals.goods.values())
    )
