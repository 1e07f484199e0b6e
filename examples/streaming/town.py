"""Lantern Wharf: three districts along one street. Tyrell gets the ids; the game keeps the map."""

import random
from dataclasses import dataclass
from itertools import pairwise

import tyrell_actors as tyrell

DISTRICT_WIDTH = 900
DISTRICTS = {"orchard": "Orchard Rise", "market": "Lantern Market", "wharf": "The Wharf"}
STREET_LENGTH = DISTRICT_WIDTH * len(DISTRICTS)
PIXELS_PER_MINUTE = 70


@dataclass(frozen=True)
class Building:
    """A place, and where the game puts it."""

    id: str
    name: str
    x: int
    style: str
    colour: str
    seats: int = 0

    @property
    def district(self) -> str:
        return district_at(self.x)


def district_at(x: float) -> str:
    return list(DISTRICTS)[min(max(int(x // DISTRICT_WIDTH), 0), len(DISTRICTS) - 1)]


BUILDINGS = {
    building.id: building
    for building in (
        Building("cottages", "Pear Cottages", 130, "house", "#d9a679"),
        Building("grove", "The Grove", 440, "trees", "#5f9160", seats=6),
        Building("tea_house", "Tea House", 740, "cafe", "#8fb3a2", seats=4),
        Building("terrace", "Candle Terrace", 1030, "house", "#c98f8a"),
        Building("noodle_bar", "Noodle Bar", 1350, "cafe", "#d5714f", seats=6),
        Building("stalls", "Stalls", 1660, "stalls", "#e0b054", seats=6),
        Building("tavern", "The Low Tide", 1950, "cafe", "#7691b8", seats=6),
        Building("lofts", "Net Lofts", 2250, "house", "#a594b8"),
        Building("pier", "The Pier", 2540, "pier", "#8a6a4f", seats=6),
    )
}
NAMES = (
    "Ansa", "Bram", "Cleo", "Dov", "Edda", "Finn", "Greta", "Hale", "Isa", "Jory", "Kit", "Lune",
    "Mabel", "Nico", "Orla", "Pell", "Quill", "Rune", "Sabe", "Tove", "Ulla", "Vik", "Wren", "Yara",
)  # fmt: skip
COATS = ("#e4572e", "#2e86ab", "#f2c14e", "#6a994e", "#b5569b", "#f4f1de", "#3fb8af")
JOBS = {"grove": "pick", "stalls": "sell", "pier": "fish"}


def make_world(seed: str = "lantern", workers: int = 0) -> tyrell.World:
    world = tyrell.create(seed, start=11 * tyrell.HOUR, modules=[], workers=workers)
    _declare_places(world)
    _declare_actions(world)
    _add_people(world, random.Random(seed))
    _add_crowds(world)
    return world


def _declare_places(world: tyrell.World) -> None:
    for place in BUILDINGS.values():
        slots = {"seat": place.seats} if place.seats else {}
        world.place(place.id, region=place.district, tags=[place.style], slots=slots)
    # Minutes in proportion to pixels, so that everyone walks at one pace.
    for a, b in pairwise(BUILDINGS.values()):
        world.link(a.id, b.id, (b.x - a.x) / PIXELS_PER_MINUTE)


def _declare_actions(world: tyrell.World) -> None:
    world.need("hunger", rise=0.3, urgent=0.7)
    world.need("company", rise=0.2, urgent=2)
    at_a_table = {"at": "tag:cafe", "slot": "seat", "minutes": (20, 40)}
    world.action("eat", **at_a_table, relieves={"hunger": 0.6}, pose="eat")
    world.action("chat", **at_a_table, relieves={"company": 0.4}, pose="talk")
    world.action("browse", at="stalls", slot="seat", minutes=(8, 16), base=0.015)
    world.action("rest", at="home", minutes=(15, 30), base=0.01, pose="indoors")
    world.action("sleep", at="home", minutes=480, rank=-1, rates={"hunger": 0.1}, pose="indoors")
    for place, work in JOBS.items():
        world.action(work, at=place, slot="seat", minutes=30, rank=-1, pose="work")


def _add_people(world: tyrell.World, dice: random.Random) -> None:
    homes = [place.id for place in BUILDINGS.values() if place.style == "house"]
    for number, name in enumerate(NAMES):
        routine = [(dice.uniform(6, 8), None, "*"), (dice.uniform(21.5, 23.5), "home", "sleep")]
        if number % 2:
            place, begins = list(JOBS)[number // 2 % len(JOBS)], dice.uniform(9, 14)
            routine += [(begins, place, JOBS[place]), (begins + 3, None, "*")]
        world.person(
            name.lower(),
            name=name,
            home=dice.choice(homes),
            routine=routine,
            needs={"hunger": dice.uniform(0.1, 0.7), "company": dice.uniform(0.1, 0.6)},
            data={"coat": COATS[number % len(COATS)]},
        )


def _add_crowds(world: tyrell.World) -> None:
    by_day = [0] * 7 + [12] * 14 + [3] * 3
    for district in DISTRICTS:
        first, *_, last = (place.id for place in BUILDINGS.values() if place.district == district)
        errands = [{"origin": first, "to": last}, {"origin": last, "to": first}]
        world.strangers.define(district, per_hour=by_day, errands=errands, data={"coat": "#7d8597"})
