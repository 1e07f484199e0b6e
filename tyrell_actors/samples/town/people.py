"""The townspeople, all invented, by household."""

from typing import Any

SCHOOL_DAYS = (0, 1, 2, 3, 4)
WORKING_DAYS = (*SCHOOL_DAYS, 5)
DAY_OF_REST = 6

_JOBS: dict[str, dict[str, Any]] = {
    "fisher": {"place": "boats", "action": "fish", "shifts": [(6, 12)]},
    "curer": {"place": "smokehouse", "action": "smoke_fish", "shifts": [(9, 12), (13, 17)]},
    "publican": {"place": "tavern", "action": "serve", "shifts": [(12, 15), (18, 23)]},
    "baker": {"place": "bakery", "action": "bake", "shifts": [(5.5, 10), (11, 14)]},
    "smith": {"place": "forge", "action": "hammer", "shifts": [(8, 12), (13, 17)]},
    "trader": {"place": "stalls", "action": "sell", "shifts": [(8, 12), (13, 16.5)]},
    "constable": {"place": "watch_house", "action": "keep_watch", "shifts": [(10, 13), (17, 22)]},
    "teacher": {
        "place": "school",
        "action": "teach",
        "shifts": [(8.5, 12), (13, 15)],
        "days": SCHOOL_DAYS,
    },
    "pupil": {
        "place": "school",
        "action": "study",
        "shifts": [(9, 12), (13, 15)],
        "days": SCHOOL_DAYS,
    },
    "doctor": {"place": "surgery", "action": "tend", "shifts": [(9, 12), (14, 17)]},
    "parson": {"place": "chapel", "action": "preach", "shifts": [(8, 12)], "days": None},
    "farmer": {"place": "barley", "action": "farm", "shifts": [(6.5, 11.5), (13, 17)]},
    "miller": {"place": "mill", "action": "grind", "shifts": [(8, 12), (13, 17)]},
}

# Name, job, the hour they rise, and how sociable, devout and hot-tempered they are.
_HOUSEHOLDS: dict[str, list[tuple[str, str | None, float, float, float, float]]] = {
    "net_loft": [
        ("Oda Marrick", "fisher", 5, 0.7, 0.2, 0.6),
        ("Bram Marrick", "curer", 7, 0.4, 0.5, 0.2),
        ("Pip Marrick", "pupil", 7, 0.9, 0.1, 0.4),
    ],
    "tar_cottage": [
        ("Joss Keel", "fisher", 5, 0.6, 0.1, 0.95),
        ("Wren Keel", "fisher", 5, 0.3, 0.3, 0.3),
        ("Abel Keel", None, 6.5, 0.2, 0.7, 0.7),
    ],
    "tavern_rooms": [
        ("Marta Sloe", "publican", 8.5, 0.95, 0.1, 0.4),
        ("Finn Sloe", "publican", 8.5, 0.7, 0.2, 0.6),
    ],
    "oven_house": [
        ("Hilde Crumm", "baker", 4.75, 0.8, 0.6, 0.3),
        ("Tomas Crumm", "baker", 4.75, 0.3, 0.4, 0.1),
        ("Nell Crumm", "pupil", 7, 0.6, 0.3, 0.2),
    ],
    "anvil_yard": [
        ("Gerda Voss", "smith", 6.5, 0.4, 0.2, 0.85),
        ("Ilya Voss", "trader", 6.5, 0.8, 0.3, 0.3),
    ],
    "lodgings": [
        ("Cass Rooke", "constable", 7.5, 0.5, 0.4, 0.5),
        ("Dario Finch", "trader", 7, 0.9, 0.05, 0.6),
        ("Yusuf Tarn", "smith", 6.5, 0.5, 0.6, 0.2),
        ("Lark Penny", None, 9, 0.8, 0.05, 0.7),
    ],
    "high_house": [
        ("Imre Ashdown", "doctor", 7, 0.4, 0.3, 0.2),
        ("Sunniva Ashdown", None, 7.5, 0.85, 0.8, 0.75),
        ("Kit Ashdown", "pupil", 7, 0.4, 0.2, 0.5),
    ],
    "bell_cottage": [
        ("Edwin Lowe", "parson", 6, 0.6, 0.95, 0.1),
        ("Amara Lowe", "teacher", 6.5, 0.7, 0.7, 0.3),
        ("Greta Lowe", None, 6, 0.9, 0.9, 0.4),
    ],
    "farmhouse": [
        ("Hob Thresher", "farmer", 5.5, 0.3, 0.6, 0.8),
        ("Runa Thresher", "farmer", 5.5, 0.5, 0.7, 0.3),
        ("Col Thresher", "farmer", 5.5, 0.8, 0.1, 0.5),
        ("Tilly Thresher", "pupil", 6.5, 0.7, 0.4, 0.3),
    ],
    "mill_house": [
        ("Anselm Reed", "miller", 6.5, 0.2, 0.5, 0.6),
        ("Zofia Reed", "miller", 6.5, 0.6, 0.4, 0.2),
        ("Mina Reed", "curer", 7, 0.75, 0.2, 0.4),
    ],
}


def _routine(rises: float, hours_awake: float, devout: float) -> list[dict[str, Any]]:
    day = [(rises, None, "*"), ((rises + hours_awake) % 24, "home", "sleep")]
    if devout < 0.5:
        return [{"plan": day}]
    service = [(10, "chapel", "worship"), (11, None, "*")]
    return [{"days": [DAY_OF_REST], "plan": day + service}, {"plan": day}]


def _person(
    home: str,
    name: str,
    job: str | None,
    rises: float,
    sociable: float,
    devout: float,
    temper: float,
) -> dict[str, Any]:
    is_child = job == "pupil"
    return {
        "id": name.split(maxsplit=1)[0].lower(),
        "name": name,
        "home": home,
        "job": job and {"id": job, "days": WORKING_DAYS, **_JOBS[job]},
        "routine": _routine(rises, 14 if is_child else 16, devout),
        "traits": {"sociable": sociable, "devout": devout, "temper": temper},
        "tags": ["child"] if is_child else [],
    }


PEOPLE = [_person(home, *row) for home, rows in _HOUSEHOLDS.items() for row in rows]
