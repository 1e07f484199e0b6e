"""What Reverie costs: the city bare, with Reverie on and unused, and with feelings and breaks."""

from functools import partial
from time import process_time
from typing import Any

from harness import argument_parser, city_data, medians, print_figure, print_machine

import tyrell_actors as tyrell

FEELINGS: dict[str, dict[str, Any]] = {
    "sleep": {"id": "rested", "weight": 0.05, "minutes": 480, "emotion": "happy"},
    "nap": {"id": "groggy", "weight": -0.04, "minutes": 90},
    "cook": {"id": "home_cooking", "weight": 0.03, "minutes": 180},
    "wash": {"id": "fresh", "weight": 0.03, "minutes": 240},
    "read": {"id": "cooped_up", "weight": -0.05, "minutes": 360, "stack": 3, "emotion": "sad"},
    "eat_out": {"id": "good_meal", "weight": 0.08, "minutes": 240, "emotion": "happy"},
    "snack": {"id": "greasy", "weight": -0.03, "minutes": 180, "stack": 3},
    "browse": {"id": "tempted", "weight": -0.02, "minutes": 120},
    "drink": {"id": "merry", "weight": 0.06, "minutes": 180, "stack": 2, "emotion": "happy"},
    "chat": {"id": "heard", "weight": 0.03, "minutes": 180, "stack": 3},
    "stroll": {"id": "aired", "weight": 0.03, "minutes": 120},
    "train": {"id": "sore", "weight": -0.04, "minutes": 360},
    "work": {"id": "worn", "weight": -0.08, "minutes": 720, "stack": 3, "emotion": "tense"},
}
"""By the action that gives each."""

BREAK_ACTIONS = [
    {"id": "sulk", "at": "home", "minutes": 120, "rank": -1},
    {"id": "bender", "at": "tag:bar", "minutes": 240, "relieves": {"fun": 0.6}, "rank": -1},
]
BREAKS = [
    {"id": "sulk", "level": "minor", "do": "sulk"},
    {"id": "bender", "level": "major", "do": "bender"},
]


def with_feelings(city: dict[str, Any], boost: float = 1.0) -> dict[str, Any]:
    """`boost` is what each feeling that sinks the mood does to the social actions."""
    actions = [{**action, "feels": FEELINGS[action["id"]]["id"]} for action in city["actions"]]
    feelings = [
        {**feeling, "boost": {"social": boost if feeling["weight"] < 0 else 1.0}}
        for feeling in FEELINGS.values()
    ]
    reverie = {"feelings": feelings, "breakdowns": BREAKS}
    return {**city, "actions": actions + BREAK_ACTIONS, "reverie": reverie}


def seconds(city: dict[str, Any], modules: list[str], days: float) -> float:
    """Of processor time: the world runs in this process."""
    with tyrell.from_dict(city, modules=modules) as world:
        world.prepare()
        began = process_time()
        world.advance(days * tyrell.DAY)
        return process_time() - began


def main() -> None:
    quick = argument_parser(__doc__).parse_args().quick
    people, days, repeats = (100, 1, 1) if quick else (1500, 7, 5)
    city = city_data(people)
    bare, unused, feeling, boosted = medians(
        repeats,
        partial(seconds, city, [], days),
        partial(seconds, city, ["reverie"], days),
        partial(seconds, with_feelings(city), ["reverie"], days),
        partial(seconds, with_feelings(city, boost=1.1), ["reverie"], days),
    )
    print_machine()
    print_figure("The bare city", people * days / bare, "person-days/s")
    print_figure("Reverie on, no content", 100 * bare / unused, "% of bare", at_least=90)
    print_figure(
        "Feelings on every action, and breaks", 100 * bare / feeling, "% of bare", at_least=70
    )
    print_figure("The same with boosts", 100 * bare / boosted, "% of bare")


if __name__ == "__main__":
    main()
