"""Six invented pets in a garden, whose days differ by their temperaments.

It is a world file's data written in Python. `VOID` is the part that needs no surroundings.
"""

from typing import Any

from tyrell_actors import HOUR, World, from_dict

TIREDNESS: dict[str, Any] = {
    "id": "tiredness",
    "rise": 0.05,
    "start": 0.3,
    "emotion": "grumpy",
    "equilibrium": {"input": "trait.pep", "out": [0.1, 0.7]},
    "rising": [{"input": "trait.vigor", "out": [1.6, 0.4]}],
    # The last of one's energy comes back slowest, so a well-rested ideal is hard to keep up.
    "falling": [
        {"input": "trait.vigor", "out": [0.5, 1.5]},
        {"input": "need.tiredness", "curve": "quadratic", "out": [0.05, 4]},
    ],
    "walking": 2,
    "waiting": -0.5,
}

VOID: dict[str, Any] = {
    "needs": [TIREDNESS],
    "actions": [
        {
            "id": "sleep",
            "minutes": [60, 120],
            "rates": {"tiredness": -3},
            "tags": ["sleep"],
            "pose": "lie",
            "tell": {"did": "slept", "doing": "sleeping"},
        },
        {
            "id": "wander",
            "minutes": [30, 60],
            "base": 0.001,
            "rates": {"tiredness": 1.5},
            "shapes": {"pep": 1},
            "pose": "walk",
            "tell": {"did": "wandered about", "doing": "wandering"},
        },
        {
            "id": "idle",
            "minutes": [30, 60],
            "base": 0.0005,
            "rates": {"tiredness": -0.5},
            "shapes": {"pep": -1, "vigor": -0.01},
            "tell": {"did": "gazed at nothing", "doing": "gazing at nothing"},
        },
    ],
    "temperament": {
        "traits": [
            {"id": "vigor", "malleability": 0.01, "exertion": {"tiredness": 1}},
            {"id": "pep", "malleability": 0.00002},
        ],
    },
}

_NEEDS = [
    {
        **TIREDNESS,
        "rising": [*TIREDNESS["rising"], {"input": "need.hunger", "out": [0.8, 1.5]}],
    },
    {"id": "drowsiness", "rise": 0.035},
    {"id": "hunger", "rise": 0.04, "equilibrium": 0.15, "emotion": "peevish"},
    {
        "id": "loneliness",
        "rise": 0.03,
        "start": 0.4,
        "emotion": "sad",
        "equilibrium": {"input": "trait.extraversion", "out": [0.7, 0.1]},
        "rising": [{"input": "trait.extraversion", "out": [0.4, 1.6]}],
        "falling": [{"input": "trait.extraversion", "out": [1.5, 0.6]}],
    },
]

_ACTIONS = [
    {
        "id": "eat",
        "minutes": [10, 20],
        "slot": "dish",
        "relieves": {"hunger": 0.4},
        "shapes": {"size": 1},
        "tell": {"did": "ate at {place}", "doing": "eating"},
    },
    {
        "id": "nap",
        "minutes": [60, 120],
        "slot": "cushion",
        "relieves": {"drowsiness": 0.6},
        "rates": {"tiredness": -5},
        "tags": ["sleep"],
        "pose": "lie",
        "tell": {"did": "napped in {place}", "doing": "napping"},
    },
    {
        "id": "climb",
        "minutes": [15, 30],
        "base": 0.004,
        "cooldown": 120,
        "rates": {"tiredness": 4},
        "shapes": {"strength": 1},
        "tell": {"did": "climbed {place}", "doing": "climbing"},
    },
    {
        "id": "bat_ball",
        "minutes": [15, 30],
        "base": 0.004,
        "cooldown": 60,
        "rates": {"tiredness": 3},
        "tell": {"did": "batted a ball about", "doing": "batting a ball"},
    },
    {
        "id": "snuggle",
        "minutes": [20, 40],
        "target": "person",
        "rates": {"loneliness": -8, "tiredness": -1},
        "tell": {"did": "snuggled up to {target}", "doing": "snuggling"},
    },
    {
        "id": "chase",
        "minutes": [8, 12],
        "rank": -1,
        "target": "person",
        "rates": {"tiredness": 3, "loneliness": -6},
        "pose": "run",
        "tell": {"did": "chased {target}", "doing": "giving chase"},
    },
    {
        "id": "dodge",
        "minutes": [8, 12],
        "rank": -1,
        "rates": {"tiredness": 3, "loneliness": -6},
        "pose": "run",
        "tell": {"did": "dodged about", "doing": "dodging"},
    },
]

_TAG = {
    "id": "play_tag",
    "methods": [["chase", "dodge", "chase"], ["dodge"]],
    "target": "person",
    "target_if": ["!target.doing:sleep", "!target.doing:nap"],
    "resumes": True,
    "base": 0.004,
    "cooldown": 180,
    "label": "play tag",
}

_THINGS = [
    {"id": "bowl", "offers": "eat"},
    {"id": "basket", "offers": "nap"},
    {"id": "tree", "offers": "climb"},
    {"id": "ball", "offers": "bat_ball"},
    {"id": "furry", "offers": "snuggle"},
    {"id": "playful", "offers": {"play_tag": {"loneliness": 0.08, "tiredness": -0.06}}},
]

_PLACES = [
    {"id": "garden", "name": "the garden"},
    {"id": "pear_tree", "name": "the pear tree", "inside": "garden", "tags": "tree"},
    {"id": "porch", "name": "the porch"},
    {"id": "trough", "name": "the trough", "inside": "porch", "tags": "bowl", "slots": {"dish": 3}},
    {
        "id": "hamper",
        "name": "the hamper",
        "inside": "porch",
        "tags": "basket",
        "slots": {"cushion": 2},
    },
]

_PETS: tuple[tuple[str, float, float, float, list[str]], ...] = (
    # Name, pep, vigor, extraversion, tags.
    ("Zip", 0.9, 0.9, 0.8, ["playful"]),
    ("Fidget", 0.9, 0.1, 0.4, ["playful", "furry"]),
    ("Barrow", 0.1, 0.9, 0.6, ["furry"]),
    ("Dumpling", 0.1, 0.1, 0.7, ["furry"]),
    ("Thimble", 0.5, 0.5, 0.05, []),
    ("Clatter", 0.6, 0.5, 0.95, ["playful", "furry"]),
)

MENAGERIE: dict[str, Any] = {
    "seed": "menagerie",
    "start": 7 * HOUR,
    "needs": _NEEDS,
    "places": _PLACES,
    "links": [["garden", "porch", 2]],
    "actions": [*VOID["actions"], *_ACTIONS],
    "tasks": [_TAG],
    "people": [
        {
            "id": name.lower(),
            "name": name,
            "home": "porch",
            "tags": tags,
            "traits": {"pep": pep, "vigor": vigor, "extraversion": extraversion},
            "inventory": {"ball": 1} if name == "Thimble" else {},
        }
        for name, pep, vigor, extraversion, tags in _PETS
    ],
    "temperament": {
        "traits": [
            *VOID["temperament"]["traits"],
            {"id": "strength", "malleability": 0.004},
            {"id": "size", "malleability": 0.002},
        ],
        "attributes": [{"id": "vitality", "traits": {"vigor": 2, "strength": 1, "size": 1}}],
        "things": _THINGS,
    },
}


def build(**settings: Any) -> World:
    """The garden on the morning of day 0. `settings` are `create`'s keywords."""
    return from_dict(MENAGERIE, **settings)
