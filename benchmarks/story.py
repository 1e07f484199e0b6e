"""What Gaff, Cityspeak and Joi add to a decision, and whether their state stays flat."""

from functools import partial
from typing import Any

from harness import argument_parser, city_data, medians, print_figure, print_machine
from society import microseconds_a_decision, print_state_growth

import tyrell_actors as tyrell

STORY = ["reverie", "gaff", "cityspeak", "joi"]
MOODS = ("mood<0.3", "mood>0.7", "hour<9", "hour>20", "stress>0.5")
INVITE = {"id": "invite", "at": "tag:bar", "minutes": 10, "base": 0.3, "cooldown": tyrell.DAY} | {
    "target": "person",
    "social": "join_in",
}


def with_story(city: dict[str, Any]) -> dict[str, Any]:
    """Twelve storylets and 120 lines. Each social action has a line and a practice."""
    social = [action["id"] for action in city["actions"] if "social" in action.get("tags", ())]
    actions = [
        action | ({"says": "greeting"} if action["id"] in social else {})
        for action in city["actions"]
    ]
    lines = [
        {"key": f"{topic}{number}", "topic": topic, "when": MOODS[number % 5], "cooldown": 120}
        for topic in ("greeting", *(f"topic{n}_" for n in range(11)))
        for number in range(10)
    ]
    evening = {"id": "evening", "at": "tag:bar", "hours": (18, 24)}
    storylets = [
        {"id": f"s{number}", "mtb": 720, "when": "metric:mood>0.1", "unseen": "market"}
        | {"then": "fact:happenings+=1"}
        for number in range(12)
    ]
    return city | {
        "actions": [*actions, INVITE],
        "gaff": {"storylets": storylets},
        "cityspeak": {
            "lines": lines,
            "practices": [evening | {"roles": {"guest": {"actions": social}}}],
            "acts": [{"id": "join_in", "accept": {"input": "mood"}}],
        },
    }


def main() -> None:
    quick = argument_parser(__doc__).parse_args().quick
    people, repeats = (100, 1) if quick else (1500, 9)
    city = with_story(city_data(people))
    # Lines make people meet, which the society's other modules have already paid for.
    with (
        tyrell.from_dict(city, modules=["reverie", "fellowship"]) as without,
        tyrell.from_dict(city, modules=[*STORY, "fellowship"]) as story,
    ):
        for world in (without, story):
            world.advance(tyrell.DAY)
        measures = [partial(microseconds_a_decision, world, 1) for world in (without, story)]
        before, after = medians(repeats, *measures)
    print_machine()
    print_figure("With Reverie and Fellowship", before, "µs a decision")
    print_figure("The three modules add", after - before, "µs a decision", at_most=1.5)

    people, days = (50, 2) if quick else (200, 90)
    print_state_growth(with_story(city_data(people)), STORY, days)


if __name__ == "__main__":
    main()
