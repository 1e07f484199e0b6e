"""What the townspeople feel, and how they break."""

from typing import Any

from tyrell_actors import DAY, HOUR


def _feeling(
    id: str, label: str, weight: float, minutes: float, emotion: str, *tell: str, **fields: Any
) -> dict[str, Any]:
    words = {"label": label, "emotion": emotion, "tell": tell}
    return {"id": id, "weight": weight, "minutes": minutes, **words, **fields}


FEELINGS = [
    _feeling(
        "good_meal", "A good meal", 0.04, 4 * HOUR, "happy", "left well fed", "enjoyed every bite"
    ),
    _feeling("thin_fare", "Thin fare", -0.05, 8 * HOUR, "sad", "was still hungry", stack=2),
    _feeling("uplifted", "Uplifted", 0.08, DAY, "calm", "came away lighter"),
    _feeling("new_finery", "Something new", 0.06, 2 * DAY, "proud", "could not stop admiring it"),
    _feeling("treated", "Stood a drink", 0.05, 8 * HOUR, "happy", "raised a glass in thanks"),
    _feeling("danced", "A night of music", 0.12, DAY, "happy", "danced", "sang along"),
    _feeling("smitten", "Smitten", 0.15, 2 * DAY, "happy", "walked on air"),
    _feeling("spurned", "Spurned", -0.14, DAY, "sad", "took it hard", stack=2),
    _feeling(
        "stung",
        "Insulted",
        -0.12,
        DAY,
        "angry",
        "was stung",
        "smarted at it",
        stack=3,
        boost={"spiteful": 1.5},
    ),
]

BREAKDOWNS: list[dict[str, Any]] = [
    {
        "id": "withdrawal",
        "level": "minor",
        "do": "brood",
        "weight": {"input": "trait.temper", "out": (1, 0.3)},
        "tell": ["could not face anyone", "shut the door on the world"],
    },
    {
        "id": "bender",
        "level": "minor",
        "do": "bender",
        "weight": [{"input": "trait.devout", "out": (1, 0)}, {"input": "is:child", "out": (1, 0)}],
        "tell": "gave up on the day",
    },
    {"id": "outburst", "level": "major", "do": "rage", "tell": "snapped"},
]

MEMORY_KINDS: list[dict[str, Any]] = [
    {"id": "saw:theft", "importance": 6, "shifts": {"honesty": 0.05}},
    {"id": "loss", "importance": 9, "shifts": {"devout": 0.1}},
]
