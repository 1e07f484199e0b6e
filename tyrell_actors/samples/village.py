"""Thistlemere, an invented village of six people with brains. It needs the extra `brain`.

The core's needs keep them alive while their brains lie dormant. While the brains run, they choose.
"""

from typing import Any

from tyrell_actors import HOUR, World, from_dict


def _cottage(id: str, name: str, region: str, **things: str) -> dict[str, Any]:
    seen = {f"the {thing}": sort for thing, sort in things.items()}
    return {"id": id, "name": name, "region": region, "tags": "house", "brain": {"things": seen}}


def _place(id: str, region: str, tags: str, **brain: Any) -> dict[str, Any]:
    return {"id": id, "name": f"the {id}", "region": region, "tags": tags, "brain": brain}


def _action(id: str, tag: str, label: str, minutes: Any, at: Any, **fields: Any) -> dict[str, Any]:
    usual = {} if "job" in fields or "rank" in fields else {"base": 0.2}
    return {"id": id, "tags": tag, "label": label, "minutes": minutes, "at": at, **usual, **fields}


def _villager(
    id: str, home: str, job: tuple[str, str, str] | None, words: dict[str, float], **brain: float
) -> dict[str, Any]:
    person = {"id": id, "name": id.title(), "home": home, "brain": brain, "speech": words}
    routine = [(6.5, None, "*"), (22, "home", "sleep")]
    if job is not None:
        trade, place, action = job
        shifts = [(8, 11), (14, 16.5)]
        person["job"] = {"id": trade, "place": place, "action": action, "shifts": shifts}
    return person | {"routine": routine}


_HOME_OR_INN = ["home", "inn"]
_BREAD = {"taste": 0.5, "flavor": "crusty"}
_STEW = {"taste": 0.8, "flavor": "savoury", "portion": 1.2}

VILLAGE: dict[str, Any] = {
    "seed": "thistlemere",
    "start": 7 * HOUR,
    "config": {"idle": 5},
    # Six people meet so often that they would all be devoted within days.
    "module_config": {"fellowship": {"meet_gain": 0.004}},
    "needs": [
        {"id": "hunger", "rise": 0.05, "start": 0.3},
        {"id": "thirst", "rise": 0.05, "start": 0.3},
        {"id": "company", "rise": 0.04, "start": 0.3, "urgent": 1.1},
    ],
    "places": [
        _place(
            "green", "village", "open", things={"the old oak": "object", "the bench": "furniture"}
        ),
        _place("well", "village", "water", things={"the bucket": "object"}),
        _place("inn", "village", "house", things={"the stew": "food", "the fire": "object"}),
        _place("bakery", "village", "shop", things={"the loaves": "food"}, temperature=26),
        _place("chapel", "village", "quiet", things={"the candles": "object"}, formality=0.8),
        _place("field", "farm", "open", things={"the scarecrow": "object"}, ambience={"wind": 0.1}),
        _place("pond", "farm", "open", things={"the ducks": "object", "the heron": "object"}),
        _cottage("bakehouse", "the baker's cottage", "village", kettle="object", stool="furniture"),
        _cottage("vestry", "the bell-ringer's cottage", "village", cat="object"),
        _cottage("farmhouse", "the farmhouse", "farm", apples="food", settle="furniture"),
    ],
    "links": [
        *[("green", place, 2) for place in ("well", "inn", "bakery", "bakehouse")],
        *[("green", "chapel", 3), ("chapel", "vestry", 1), ("green", "farmhouse", 6)],
        *[("farmhouse", "field", 2), ("farmhouse", "pond", 3)],
    ],
    "actions": [
        _action("sleep", "sleep", "sleeping", 8 * HOUR, "home", rank=-1, pose="sleep"),
        _action("nap", "sleep", "napping", 40, "home", when="hour>12", cooldown=4 * HOUR),
        _action("bread", "eat", "eating bread", 15, "home", relieves={"hunger": 0.5}, brain=_BREAD),
        _action("stew", "eat", "eating stew", 25, "inn", relieves={"hunger": 0.6}, brain=_STEW),
        _action("water", "drink", "drinking water", 5, ["well", "home"], relieves={"thirst": 0.6}),
        _action("pee", "urinate", "stepping out", 3, "tag:house"),
        _action("privy", "defecate", "visiting the privy", 6, "tag:house"),
        _action("rest", "rest", "resting", 25, _HOME_OR_INN),
        _action("bench", "use", "sitting on the bench", 20, "green"),
        _action("gossip", "talk", "chatting", 25, ["green", "inn"], relieves={"company": 0.4}),
        _action("greet", "approach", "saying hello", 10, "here", target="person", cooldown=HOUR),
        _action("ducks", "examine", "watching the ducks", 25, "pond"),
        _action("candles", "examine", "lighting a candle", 15, "chapel"),
        _action("stroll", "wander", "strolling", 20, "tag:open"),
        _action("skittles", "play", "playing skittles", 30, "green", cooldown=3 * HOUR),
        _action("reap", "work", "bringing in the barley", HOUR, "work", job="farmer"),
        _action("bake", "work", "baking", HOUR, "work", job="baker"),
        _action("pour", "work", "pouring cider", HOUR, "work", job="innkeeper"),
        _action("ring", "work", "tending the bells", HOUR, "work", job="ringer"),
        _action("bolt", "flee", "running home", 10, "home", rank=-1),
    ],
    "people": [
        _villager(
            "wren", "bakehouse", ("baker", "bakery", "bake"), {"warm bread": 4}, optimism=0.7
        ),
        _villager("tam", "bakehouse", None, {"games": 4, "really": 3}, talkativeness=0.9),
        _villager(
            "hob", "farmhouse", ("farmer", "field", "reap"), {"the harvest": 6}, boldness=0.8
        ),
        _villager("isa", "farmhouse", ("farmer", "field", "reap"), {"the rain": 4}, boldness=0.2),
        _villager("bram", "inn", ("innkeeper", "inn", "pour"), {"cider": 5, "well": 4}),
        _villager("odo", "vestry", ("ringer", "chapel", "ring"), {}, optimism=0.1, serotonin=30),
    ],
    "fellowship": {
        "partners": [{"a": "hob", "b": "isa"}],
        "ties": [
            {"a": a, "b": b, "by": by}
            for one, other, by in (("hob", "isa", 0.6), ("wren", "tam", 0.5), ("bram", "odo", -0.3))
            for a, b in ((one, other), (other, one))
        ],
    },
    "speech": {
        "vocabulary": [
            {"id": "food_nouns", "words": {"warm bread": ["hunger", "bake"], "stew": "hunger"}},
            {"id": "drink_nouns", "words": {"cider": ["thirst", "pour"]}},
            {
                "id": "thing_nouns",
                "words": {
                    "the harvest": "reap",
                    "the barley": "reap",
                    "the oven": "bake",
                    "the bells": "ring",
                    "the ducks": "ducks",
                    "skittles": "skittles",
                },
            },
        ]
    },
}


def build(**settings: Any) -> World:
    """The village on the morning of day 0. `settings` are `create`'s keywords."""
    return from_dict(VILLAGE, **settings)
