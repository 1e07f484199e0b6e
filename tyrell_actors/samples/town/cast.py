"""The townspeople, all invented, and what lies between them."""

from typing import NamedTuple


class Resident(NamedTuple):
    """The last four fields are traits, from 0 to 1."""

    name: str
    age: float
    job: str | None
    rises: float
    sociable: float
    devout: float
    temper: float
    honesty: float


class Member(NamedTuple):
    """Someone's part in the town, by which the tables below know them, and who plays it."""

    part: str
    home: str
    resident: Resident


_HOUSEHOLDS = {
    "net_loft": [
        Resident("Oda Marrick", 36, "fisher", 5, 0.7, 0.2, 0.6, 0.7),
        Resident("Bram Marrick", 39, "curer", 7, 0.4, 0.5, 0.2, 0.8),
        Resident("Pip Marrick", 8, "pupil", 7, 0.9, 0.1, 0.4, 0.5),
    ],
    "tar_cottage": [
        Resident("Abel Keel", 77, None, 6.5, 0.2, 0.7, 0.7, 0.9),
        Resident("Joss Keel", 34, "fisher", 5, 0.6, 0.1, 0.95, 0.25),
        Resident("Wren Keel", 31, "fisher", 5, 0.3, 0.3, 0.3, 0.7),
    ],
    "tavern_rooms": [
        Resident("Marta Sloe", 52, "publican", 8.5, 0.95, 0.1, 0.4, 0.6),
        Resident("Finn Sloe", 55, "publican", 8.5, 0.7, 0.2, 0.6, 0.5),
    ],
    "oven_house": [
        Resident("Hilde Crumm", 38, "baker", 4.75, 0.8, 0.6, 0.3, 0.8),
        Resident("Tomas Crumm", 40, "baker", 4.75, 0.3, 0.4, 0.1, 0.9),
        Resident("Nell Crumm", 10, "pupil", 7, 0.6, 0.3, 0.2, 0.8),
    ],
    "anvil_yard": [
        Resident("Gerda Voss", 29, "smith", 6.5, 0.4, 0.2, 0.85, 0.8),
        Resident("Ilya Voss", 30, "trader", 6.5, 0.8, 0.3, 0.3, 0.5),
    ],
    "high_house": [
        Resident("Imre Ashdown", 48, "doctor", 7, 0.4, 0.3, 0.2, 0.8),
        Resident("Sunniva Ashdown", 45, None, 7.5, 0.85, 0.8, 0.75, 0.6),
        Resident("Kit Ashdown", 11, "pupil", 7, 0.4, 0.2, 0.5, 0.6),
    ],
    "lodgings": [
        Resident("Cass Rooke", 33, "constable", 7.5, 0.5, 0.4, 0.5, 0.95),
        Resident("Dario Finch", 28, "trader", 7, 0.9, 0.05, 0.6, 0.4),
        Resident("Yusuf Tarn", 31, "smith", 6.5, 0.5, 0.6, 0.2, 0.85),
        Resident("Lark Penny", 24, None, 9, 0.8, 0.05, 0.7, 0.1),
    ],
    "bell_cottage": [
        Resident("Greta Lowe", 81, None, 6, 0.9, 0.9, 0.4, 0.8),
        Resident("Edwin Lowe", 56, "parson", 6, 0.6, 0.95, 0.1, 0.6),
        Resident("Amara Lowe", 53, "teacher", 6.5, 0.7, 0.7, 0.3, 0.9),
    ],
    "farmhouse": [
        Resident("Hob Thresher", 50, "farmer", 5.5, 0.3, 0.6, 0.8, 0.7),
        Resident("Runa Thresher", 46, "farmer", 5.5, 0.5, 0.7, 0.3, 0.8),
        Resident("Col Thresher", 23, "farmer", 5.5, 0.8, 0.1, 0.5, 0.6),
        Resident("Tilly Thresher", 9, "pupil", 6.5, 0.7, 0.4, 0.3, 0.7),
    ],
    "mill_house": [
        Resident("Anselm Reed", 58, "miller", 6.5, 0.2, 0.5, 0.6, 0.5),
        Resident("Zofia Reed", 54, "miller", 6.5, 0.6, 0.4, 0.2, 0.8),
        Resident("Mina Reed", 22, "curer", 7, 0.75, 0.2, 0.4, 0.7),
    ],
}

CAST = [
    Member(resident.name.split()[0].lower(), home, resident)
    for home, residents in _HOUSEHOLDS.items()
    for resident in residents
]
"""Whoever another's definition names comes before them, so any first few make a world."""

LODGINGS = "lodgings"
"""Those who live here keep their own money, and each pays rent to the landlady."""
LANDLADY = "sunniva"

COUPLES = [
    ("oda", "bram"),
    ("joss", "wren"),
    ("marta", "finn"),
    ("hilde", "tomas"),
    ("gerda", "ilya"),
    ("imre", "sunniva"),
    ("edwin", "amara"),
    ("hob", "runa"),
    ("anselm", "zofia"),
]
PARENTS = {
    "pip": ("oda", "bram"),
    "joss": ("abel",),
    "nell": ("hilde", "tomas"),
    "kit": ("imre", "sunniva"),
    "edwin": ("greta",),
    "col": ("hob", "runa"),
    "tilly": ("hob", "runa"),
    "mina": ("anselm", "zofia"),
}
SWEETHEARTS = [("col", "mina"), ("mina", "col"), ("dario", "cass")]
"""The first is drawn to the second."""
GRUDGES = [
    ("joss", "edwin", "an unpaid card debt"),
    ("hob", "anselm", "short weight at the mill"),
    ("anselm", "hob", "being called a cheat"),
    ("sunniva", "lark", "a slippery tenant"),
    ("dario", "lark", "a borrowed coat"),
    ("joss", "cass", "a night in the cells"),
]
SECRETS = [("edwin", "gambling", ("marta", "joss"))]
"""Whose it is, what they did, and who knows."""
