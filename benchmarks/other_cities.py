"""Variations on the benchmark city, to show that the speed is not special to its content."""

from copy import deepcopy
from typing import Any

from make_city import make_city

MORNING = {"input": "hour", "range": [0, 24], "curve": [[0, 0.2], [0.35, 1], [0.6, 0.5], [1, 0.2]]}
SPORTY = {"input": "trait.sporty", "out": [0.5, 1.3]}

MORE_ACTIONS = [
    {"id": "pray", "at": "tag:plaza", "minutes": [15, 30], "relieves": {"calm": 0.3},
     "considerations": [MORNING]},
    {"id": "garden", "at": "home", "minutes": [30, 70], "relieves": {"calm": 0.25, "fun": 0.1},
     "hours": [7, 20]},
    {"id": "swim", "at": "tag:park", "minutes": [25, 45], "hours": [8, 20],
     "relieves": {"hygiene": 0.3, "fun": 0.15}, "considerations": [SPORTY]},
    {"id": "dine", "at": "tag:bar", "slot": "stool", "minutes": [45, 75],
     "relieves": {"hunger": 0.5, "calm": 0.1}},
]  # fmt: skip

CURVES = {"hunger": "logistic", "fun": "quadratic", "company": [[0, 0], [0.5, 0.3], [1, 1]]}
CONDITIONS = {
    "drink": {"when": ["need.energy < 0.9"]},
    "dine": {"when": ["hour >= 18"]},
    "browse": {"when": ["need.hunger < 0.8"]},
    "train": {"who": ["trait.sporty > 0.2"]},
}


def other_city(people: int) -> dict[str, Any]:
    """Another map, one more need, other rates and four more actions. The baselines can run it."""
    city = deepcopy(make_city(people, "another"))
    for need, rise in zip(city["needs"], (0.07, 0.04, 0.035, 0.05, 0.04), strict=True):
        need["rise"] = rise
    city["needs"].append({"id": "calm", "rise": 0.03, "start": 0.4, "urgent": 1.1})
    city["actions"] += deepcopy(MORE_ACTIONS)
    return city


def with_conditions_and_curves(city: dict[str, Any]) -> dict[str, Any]:
    city = deepcopy(city)
    for need in city["needs"]:
        need["curve"] = CURVES.get(need["id"], "pow1.5")
    for action in city["actions"]:
        action.update(CONDITIONS.get(action["id"], {}))
    return city
