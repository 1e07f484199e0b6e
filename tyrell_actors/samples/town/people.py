"""Turns the cast into people, households and ties, as a world file lists them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from tyrell_actors import DAY
from tyrell_actors.samples.town import cast
from tyrell_actors.samples.town.cast import Member, Resident

YEAR = 365 * DAY
SCHOOL_DAYS = (0, 1, 2, 3, 4)
WORKING_DAYS = (*SCHOOL_DAYS, 5)
DAY_OF_REST = 6
WATCH = "watch"

_PENSION = {"amount": 6, "every_days": 1}
_PENSION_AGE = 65
_HOUSE_RENT = 40
_ROOM_RENT = 30


def _job(place: str, action: str, wage: float, *shifts: Any, **fields: Any) -> dict[str, Any]:
    job = {"place": place, "action": action, "wage": wage, "shifts": shifts, "days": WORKING_DAYS}
    return job | fields


_JOBS = {
    "fisher": _job("boats", "fish", 3.8, (6, 12)),
    "curer": _job("smokehouse", "smoke_fish", 3, (9, 12), (13, 17)),
    "publican": _job("tavern", "serve", 3, (12, 15), (18, 23)),
    "baker": _job("bakery", "bake", 3.6, (5.5, 10), (11, 14)),
    "smith": _job("forge", "hammer", 3, (8, 12), (13, 17)),
    "trader": _job("stalls", "sell", 3.2, (8, 12), (13, 16.5)),
    "constable": _job("watch_house", "keep_watch", 3, (10, 13), (17, 22)),
    "teacher": _job("school", "teach", 3.5, (8.5, 12), (13, 15), days=SCHOOL_DAYS),
    "pupil": _job("school", "study", 0, (9, 12), (13, 15), days=SCHOOL_DAYS),
    "doctor": _job("surgery", "tend", 5, (9, 12), (14, 17)),
    "parson": _job("chapel", "preach", 3.5, (8, 12), days=None),
    "farmer": _job("barley", "farm", 2.1, (6.5, 11.5), (13, 17)),
    "miller": _job("mill", "grind", 2, (8, 12), (13, 17)),
}


def routine(rises: float, hours_awake: float, devout: float) -> list[dict[str, Any]]:
    day = [(rises, None, "*"), ((rises + hours_awake) % 24, "home", "sleep")]
    if devout < 0.5:
        return [{"plan": day}]
    service = [(10, "tag:chapel", "worship"), (11, None, "*")]
    return [{"days": [DAY_OF_REST], "plan": day + service}, {"plan": day}]


def _character(resident: Resident) -> dict[str, Any]:
    """The traits and values that the modules read follow from the four in the cast."""
    is_child = resident.job == "pupil"
    return {
        "name": resident.name,
        "born": round(-resident.age * YEAR - len(resident.name) * 17 * DAY),  # Spreads birthdays.
        "routine": routine(resident.rises, 14 if is_child else 16, resident.devout),
        "traits": {
            "talkative": resident.sociable,
            "devout": resident.devout,
            "temper": resident.temper,
            "honesty": resident.honesty,
        },
        "values": {"law": resident.honesty, "faith": resident.devout},
        "tags": ["child"] if is_child else [],
    }


@dataclass
class Folk:
    """The lists of a world file that name people."""

    people: list[dict[str, Any]] = field(default_factory=list)
    households: list[dict[str, Any]] = field(default_factory=list)
    couples: list[tuple[str, str]] = field(default_factory=list)
    attractions: list[tuple[str, str, float]] = field(default_factory=list)
    sentiments: list[tuple[str, str, str, float]] = field(default_factory=list)
    secrets: list[dict[str, Any]] = field(default_factory=list)

    def add(
        self, members: Sequence[Member], suffix: str = "", workplace: Callable[[str], str] = str
    ) -> None:
        """Adds the cast, or its first few. `suffix` ends the ids of its people and homes."""
        ids = {member.part: member.part + suffix for member in members}

        def among(rows: Iterable[Sequence[str]]) -> list[Any]:
            return [(ids[a], ids[b], *rest) for a, b, *rest in rows if a in ids and b in ids]

        for member in members:
            person = _character(member.resident) | self._means(member, suffix)
            if (job := member.resident.job) is not None:
                person["job"] = _JOBS[job] | {"id": job, "place": workplace(_JOBS[job]["place"])}
            if member.part == cast.LANDLADY:
                person["tags"].append("landlady")
            person["parents"] = [ids[parent] for parent in cast.PARENTS.get(member.part, ())]
            self.people.append({"id": ids[member.part], "home": member.home + suffix, **person})
        self.couples += among(cast.COUPLES)
        self.attractions += [(a, b, 0.25) for a, b in among(cast.SWEETHEARTS)]
        self.sentiments += [(a, b, why, -0.8) for a, b, why in among(cast.GRUDGES)]
        self.sentiments += [
            (a, b, "family", 0.4)
            for child, parents in cast.PARENTS.items()
            for parent in parents
            for a, b in among([(child, parent), (parent, child)])
        ]
        self.secrets += [
            {"id": f"{ids[who]}_{deed}", "about": ids[who], "key": f"did:{ids[who]}:{deed}"}
            | {"known_by": [ids[knower] for knower in knowers if knower in ids]}
            for who, deed, knowers in cast.SECRETS
            if who in ids
        ]

    def _means(self, member: Member, suffix: str) -> dict[str, Any]:
        """A family shares a purse, and its first member pays the rent."""
        resident, household = member.resident, f"{member.home}{suffix}_household"
        means: dict[str, Any] = {
            "vars": {"money": 0 if resident.job == "pupil" else 60 if resident.job else 15},
            "inventory": {"groceries": 2},
            "groups": [WATCH] if resident.job == "constable" else [],
        }
        if resident.age >= _PENSION_AGE:
            means["income"] = _PENSION
        if member.home == cast.LODGINGS:
            return means | {"rent": {"amount": _ROOM_RENT, "to": cast.LANDLADY + suffix}}
        means["groups"].append(household)
        if not self.households or self.households[-1]["id"] != household:
            label = f"the {resident.name.split()[-1]} household"
            self.households.append(
                {"id": household, "label": label, "kind": "household", "purse": True}
            )
            means["rent"] = {"amount": _HOUSE_RENT}
        return means
