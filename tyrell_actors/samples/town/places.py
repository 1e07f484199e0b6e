"""The town's map: four regions, each a hub with everything else a short walk from it."""

from typing import Any

HUBS = {"harbour": "quay", "market": "square", "hill": "green", "fields": "crossroads"}

PLACES: list[dict[str, Any]] = []
LINKS: list[tuple[str, str, float]] = [
    ("quay", "square", 8),
    ("square", "green", 9),
    ("square", "crossroads", 12),
    ("green", "crossroads", 10),
]


def _place(id: str, name: str, region: str, walk: float = 0, **fields: Any) -> None:
    """A place `walk` minutes from its region's hub."""
    PLACES.append({"id": id, "name": name, "region": region, **fields})
    if id != HUBS[region]:
        LINKS.append((HUBS[region], id, walk))


def _home(id: str, name: str, region: str, walk: float, beds: int) -> None:
    """It has two beds to spare, for children to come."""
    _place(id, name, region, walk, tags=["home"], slots={"bed": beds + 2, "stove": 2, "tub": 1})


_place("quay", "the quay", "harbour", tags=["outdoors", "meeting", "hiring"])
_place("boats", "the boats", "harbour", 3, hours=(4, 15))
_place("smokehouse", "the smokehouse", "harbour", 2, hours=(7, 18))
_place("pier", "the pier", "harbour", 4, tags=["outdoors", "water", "view"], slots={"perch": 4})
_place(
    "tavern",
    "the Wet Dog",
    "harbour",
    2,
    tags=["food", "bar"],
    hours=(11, 0.5),
    slots={"table": 8, "stool": 10},
)
PLACES.append(
    {"id": "back_room", "name": "the back room", "inside": "tavern", "tags": ["games"]}
    | {"hours": (18, 0), "slots": {"chair": 4}}
)
_home("net_loft", "the net loft", "harbour", 2, beds=3)
_home("tar_cottage", "Tar Cottage", "harbour", 3, beds=3)
_home("tavern_rooms", "the rooms over the tavern", "harbour", 2, beds=2)

_place("square", "the square", "market", tags=["outdoors", "meeting"])
_place(
    "stalls",
    "the stalls",
    "market",
    1,
    tags=["shop"],
    hours=(8, 19),
    stock={"groceries": 120},
    restock={"groceries": (40, 8)},
)
_place(
    "bakery",
    "the bakery",
    "market",
    2,
    tags=["food"],
    hours=(5, 16),
    slots={"table": 5},
    quality=1.1,
)
_place("forge", "the forge", "market", 3, hours=(7, 19))
_place("watch_house", "the watch house", "market", 2)
_place("baths", "the baths", "market", 4, tags=["baths"], hours=(9, 21), slots={"pool": 5})
_home("oven_house", "the oven house", "market", 2, beds=3)
_home("anvil_yard", "Anvil Yard", "market", 3, beds=2)
_home("lodgings", "the lodgings", "market", 4, beds=4)

_place("green", "the green", "hill", tags=["outdoors", "meeting", "view"])
_place("school", "the school", "hill", 2, hours=(8, 16))
_place("chapel", "the chapel", "hill", 3, tags=["chapel"], hours=(6, 21), slots={"pew": 12})
_place("surgery", "the surgery", "hill", 2, hours=(8, 18))
_home("high_house", "High House", "hill", 4, beds=3)
_home("bell_cottage", "Bell Cottage", "hill", 3, beds=3)

_place("crossroads", "the crossroads", "fields", tags=["outdoors", "meeting"])
_place("barley", "the barley field", "fields", 5, hours=(5, 20))
_place("mill", "the mill", "fields", 4, hours=(6, 19))
_place("pond", "the mill pond", "fields", 5, tags=["outdoors", "water", "view"], slots={"perch": 3})
_home("farmhouse", "the farmhouse", "fields", 3, beds=4)
_home("mill_house", "the mill house", "fields", 4, beds=3)
