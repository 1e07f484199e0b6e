#!/usr/bin/env python3
"""Write the benchmark city as a world file: make_city.py PEOPLE [--seed S] > city.json

Districts of about 100 people lie on a grid, one region each. Six in ten people
have a job, a third of those in the next district. Only the core's rules are used.
"""

import argparse
import json
import math
import random
import sys
from typing import Any

NEEDS = [
    {"id": "hunger", "rise": 0.06, "start": 0.3},
    {"id": "energy", "rise": 0.045, "start": 0.2},
    {"id": "fun", "rise": 0.05, "start": 0.3, "urgent": 1.1},
    {"id": "company", "rise": 0.04, "start": 0.3, "urgent": 1.1},
    {"id": "hygiene", "rise": 0.03, "start": 0.2, "urgent": 1.1},
]

NIGHT = {
    "input": "hour",
    "range": [0, 24],
    "curve": [[0, 1], [0.25, 1], [0.35, 0.1], [0.85, 0.2], [1, 1]],
}
TALKATIVE = {"input": "trait.talkative", "out": [0.4, 1.4]}
SPORTY = {"input": "trait.sporty", "curve": "smooth", "out": [0.2, 1.5]}

ACTIONS = [
    {
        "id": "sleep",
        "at": "home",
        "slot": "bed",
        "minutes": [400, 480],
        "relieves": {"energy": 1.0},
        "rates": {"hunger": 0.4, "fun": 0.2, "company": 0.2},
        "tags": ["sleep"],
        "pose": "sleep",
        "rank": -1,
    },
    {
        "id": "nap",
        "at": "home",
        "slot": "bed",
        "minutes": [40, 70],
        "relieves": {"energy": 0.3},
        "pose": "sleep",
        "considerations": [NIGHT],
    },
    {
        "id": "cook",
        "at": "home",
        "slot": "stove",
        "minutes": [30, 50],
        "relieves": {"hunger": 0.45},
    },
    {"id": "wash", "at": "home", "slot": "tub", "minutes": [10, 20], "relieves": {"hygiene": 0.7}},
    {
        "id": "read",
        "at": "home",
        "minutes": [30, 60],
        "relieves": {"fun": 0.12},
        "base": 0.005,
        "pose": "sit",
    },
    {
        "id": "eat_out",
        "at": "tag:food",
        "slot": "seat",
        "minutes": [25, 45],
        "relieves": {"hunger": 0.6, "company": 0.1},
        "tags": ["social"],
        "pose": "sit",
    },
    {"id": "snack", "at": "tag:market", "minutes": [8, 15], "relieves": {"hunger": 0.2}},
    {
        "id": "browse",
        "at": "tag:market",
        "minutes": [20, 40],
        "relieves": {"fun": 0.12, "company": 0.05},
    },
    {
        "id": "drink",
        "at": "tag:bar",
        "slot": "stool",
        "minutes": [40, 80],
        "relieves": {"fun": 0.3, "company": 0.3},
        "tags": ["social"],
        "pose": "sit",
        "considerations": [TALKATIVE],
    },
    {
        "id": "chat",
        "at": "tag:plaza",
        "minutes": [15, 35],
        "relieves": {"company": 0.2},
        "tags": ["social"],
        "hours": [7, 23],
        "considerations": [TALKATIVE],
    },
    {
        "id": "stroll",
        "at": "tag:park",
        "minutes": [20, 45],
        "relieves": {"fun": 0.15},
        "pose": "walk",
    },
    {
        "id": "train",
        "at": "tag:park",
        "slot": "court",
        "minutes": [40, 60],
        "relieves": {"fun": 0.3},
        "rates": {"hygiene": 4, "energy": 2},
        "hours": [6, 21],
        "considerations": [SPORTY],
    },
    {"id": "work", "at": "work", "minutes": 60, "job": "maker", "rank": -1, "pose": "work"},
]

VENUES: dict[str, dict[str, Any]] = {
    "cafe_a": {"tags": ["food"], "hours": [6, 22], "slots": {"seat": 10}},
    "cafe_b": {"tags": ["food"], "hours": [11, 23], "slots": {"seat": 8}, "quality": 1.15},
    "bar": {"tags": ["bar"], "hours": [17, 2], "slots": {"stool": 14}},
    "market": {"tags": ["market"], "hours": [8, 19]},
    "park": {"tags": ["park"], "slots": {"court": 6}},
    "mill": {"hours": [6, 20]},
    "forge": {"hours": [6, 20]},
}


def make_city(people: int, seed: str) -> dict[str, Any]:
    rng = random.Random(seed)
    districts = max(1, round(people / 100))
    side = math.ceil(math.sqrt(districts))
    places: list[dict[str, Any]] = []
    links: list[list[Any]] = []
    for d in range(districts):
        plaza = f"d{d}_plaza"
        places.append({"id": plaza, "region": f"d{d}", "tags": ["plaza"]})
        for name, venue in VENUES.items():
            places.append({"id": f"d{d}_{name}", "region": f"d{d}", **venue})
            links.append([plaza, f"d{d}_{name}", rng.randint(4, 16) / 2])
        for neighbour in ([d - 1] if d % side else []) + ([d - side] if d >= side else []):
            links.append([plaza, f"d{neighbour}_plaza", rng.randint(30, 50) / 2])

    folk: list[dict[str, Any]] = []
    for n in range(people):
        d, home = n // 2 % districts, f"home{n // 2}"
        if n % 2 == 0:
            places.append(
                {"id": home, "region": f"d{d}", "slots": {"bed": 2, "stove": 1, "tub": 1}}
            )
            links.append([home, f"d{d}_plaza", rng.randint(4, 20) / 2])
        rise = 6 + rng.randint(0, 6) / 4
        person: dict[str, Any] = {
            "id": f"p{n}",
            "home": home,
            "traits": {"talkative": round(rng.random(), 2), "sporty": round(rng.random(), 2)},
            "needs": {
                "hunger": round(rng.uniform(0.2, 0.6), 2),
                "fun": round(rng.uniform(0.1, 0.5), 2),
            },
            "routine": [[rise, None, "*"], [rise + 16, "home", "sleep"]],
        }
        if rng.random() < 0.6:
            works_in = (
                (d + 1 if (d + 1) % side and d + 1 < districts else d)
                if rng.random() < 1 / 3
                else d
            )
            begin = rng.choice([8, 8.5, 9])
            person["job"] = {
                "id": "maker",
                "place": f"d{works_in}_{rng.choice(['mill', 'forge'])}",
                "action": "work",
                "shifts": [[begin, begin + 4], [begin + 5, begin + 9]],
                "days": [0, 1, 2, 3, 4],
            }
        folk.append(person)

    return {
        "seed": seed,
        "start": 7.5 * 60,
        "modules": [],
        "config": {"window": 15},
        "needs": NEEDS,
        "places": places,
        "links": links,
        "actions": ACTIONS,
        "people": folk,
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("people", type=int)
    parser.add_argument("--seed", default="city")
    args = parser.parse_args()
    json.dump(make_city(args.people, args.seed), sys.stdout)
