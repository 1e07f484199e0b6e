"""Plain records. The region "world" holds every allegiance; the board has its standing orders.

Money is in cents and goods in thousandths, as in Ceres. Times are minutes.
"""

from typing import Any, Literal, NotRequired, TypedDict

from tyrell_actors.core.maths import clamp, rounded
from tyrell_actors.core.places import Place
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.core.rules import Rules
from tyrell_actors.modules.allegiances.definitions import KIND, NAME, AllegianceDef, Government
from tyrell_actors.modules.allegiances.settings import AllegianceSettings
from tyrell_actors.modules.parties.roads import fields_of
from tyrell_regions.time import NEVER, to_minutes

ORDERS = "allegiance orders"
"""The section of the board that tells patrols and harbour masters what to do."""

Solution = Literal["war", "tribute", "ration"]
SOLUTIONS: tuple[Solution, ...] = ("ration", "tribute", "war")
"""A tie goes to the first."""


class Orders(TypedDict):
    ruler: str | None
    regard: dict[str, float]
    wars: list[str]
    agreements: list[str]
    withheld: list[str]


class Mission(TypedDict):
    """A party that was sent out. A copy goes with it, and comes back with what it found."""

    id: str
    side: str
    kind: Literal["shipment", "scouts", "war band"]
    to: str
    holder: str | None
    """Who was believed to hold the place."""
    sent: float
    due: float
    good: NotRequired[str]
    count: NotRequired[int]
    outcome: NotRequired[Literal["traded", "refused", "seized", "all well"]]
    met: NotRequired[str | None]
    """Who really held it."""
    price: NotRequired[float]
    bought: NotRequired[int]
    withheld: NotRequired[bool]


class Ward(TypedDict):
    """The members who live at one place, as the census found them."""

    people: int
    traits: dict[str, float]
    """Sums."""
    votes: dict[Solution, int]
    head: list[Any]
    """[fitness to lead, id, their own solution] of the fittest."""
    ruler_vote: Solution | None


class War(TypedDict):
    since: float
    aim: str | None
    """The place that it means to take."""
    next_band: float


class Closure(TypedDict):
    until: float
    by: str | None
    """Whom it blames."""


class Faction(TypedDict):
    id: str
    origin: str
    """The declared allegiance that it is, or broke away from."""
    founded: float
    seat: str
    ruler: str | None
    government: Government | None
    wards: dict[str, Ward]
    growth: float
    hardship: dict[str, float]
    rationing_until: float
    appealed: float | None
    next_vote: float
    withheld: list[str]

    regard: dict[str, float]
    agreements: list[str]
    wars: dict[str, War]
    decisions: dict[str, list[list[Any]]]
    """Toward each other allegiance: [when, what], oldest first."""

    holders: dict[str, list[Any]]
    """[holder, as of when], for the places that it has had news of."""
    prices: dict[str, dict[str, float]]
    closed: dict[str, Closure]
    missions: dict[str, Mission]


class Realm(TypedDict):
    factions: dict[str, Faction]
    founded: list[str]
    """The declared allegiances that have had their opening treasury."""
    census: dict[str, dict[str, Ward]] | None
    """The answers so far, by allegiance and place."""
    census_began: float
    next_census: float
    missions: int


def settings_of(world: RegionWorld) -> AllegianceSettings:
    settings: AllegianceSettings = world.rules.settings_of(NAME)
    return settings


def realm_of(world: RegionWorld) -> Realm:
    if NAME not in world.parts:
        world.parts[NAME] = Realm(
            factions={}, founded=[], census=None, census_began=0.0, next_census=0.0, missions=0
        )
    realm: Realm = world.parts[NAME]
    return realm


def factions_of(world: RegionWorld) -> dict[str, Faction]:
    factions: dict[str, Faction] = world.parts.get(NAME, {}).get("factions", {})
    return factions


def definition_of(world: RegionWorld, faction: Faction) -> AllegianceDef:
    """A save may hold an allegiance that the game no longer declares."""
    declared: AllegianceDef | None = world.rules.table(KIND).get(faction["origin"])
    return declared or AllegianceDef(id=faction["origin"], seat=faction["seat"])


def orders_of(world: RegionWorld, side: str | None) -> Orders | None:
    orders: Orders | None = None if side is None else world.read(ORDERS, side)
    return orders


def publish(world: RegionWorld, faction: Faction) -> None:
    orders = Orders(
        ruler=faction["ruler"],
        regard={id: rounded(level, 2) for id, level in faction["regard"].items()},
        wars=sorted(faction["wars"]),
        agreements=faction["agreements"],
        withheld=faction["withheld"],
    )
    if orders != orders_of(world, faction["id"]):
        world.write(ORDERS, faction["id"], "=", orders)


def regard_for(faction: Faction, other: str | None) -> float:
    return 1.0 if other == faction["id"] else faction["regard"].get(other or "", 0.0)


def shift_regard(world: RegionWorld, faction: Faction, other: str | None, by: float) -> None:
    if other is not None and other != faction["id"] and other in factions_of(world):
        faction["regard"][other] = clamp(regard_for(faction, other) + by, -1.0)


def set_agreement(faction: Faction, other: str, on: bool) -> None:
    others = {id for id in faction["agreements"] if id != other}
    faction["agreements"] = sorted({*others, other} if on else others)


def decide(
    world: RegionWorld, faction: Faction, what: str, other: str | None = None, **details: Any
) -> None:
    """Notes a decision: in the record toward `other`, in the log, and to listeners."""
    if other is not None and other in factions_of(world):
        record = faction["decisions"].setdefault(other, [])
        record.append([world.now, what])
        del record[: -settings_of(world).record]
    told = {"allegiance": faction["id"], "other": other, **details}
    world.log(what, faction["ruler"], told)
    world.emit("allegiance", id=faction["id"], what=what, other=other, details=details)


def people_of(faction: Faction) -> int:
    return sum(ward["people"] for ward in faction["wards"].values())


def hardship_of(faction: Faction) -> float:
    return float(max(faction["hardship"].values(), default=0.0))


def believed_holder(faction: Faction, place: Place) -> str | None:
    """Everyone knows the map as it was declared; the rest is news."""
    news = faction["holders"].get(place.root.id)
    return fields_of(place.root).held_by if news is None else str(news[0])


def _held_places(rules: Rules) -> list[str]:
    places = map(rules.atlas.place, rules.table("place"))
    return [place.id for place in places if fields_of(place).held_by is not None]


def territory_of(world: RegionWorld, faction: Faction) -> list[str]:
    """The places that it believes it holds."""
    known = sorted({*world.rules.derived(_held_places), *faction["holders"]})
    places = map(world.rules.atlas.place, known)
    return [p.id for p in places if p.root is p and believed_holder(faction, p) == faction["id"]]


def distance(world: RegionWorld, origin: str, to: str) -> float | None:
    """Minutes by road; None with no way."""
    atlas = world.rules.atlas
    ms = atlas.roads().travel(atlas.place(origin), atlas.place(to))
    return None if ms >= NEVER else to_minutes(ms)
