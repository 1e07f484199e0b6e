"""What the realm's people do with their days, what they fight, and the quests that they take."""

from typing import Any

from tyrell_actors.core.streams import Stream
from tyrell_actors.samples.realm.land import Site, minutes

NEEDS: list[dict[str, Any]] = [
    {"id": "hunger", "rise": 0.04, "start": 0.5},
    {"id": "energy", "rise": 0.04, "start": 0.1},
]
GOODS = [{"id": "rations", "satisfies": {"hunger": 0.3}}]
ITEMS = [("rations", 1), ("pelt", 3), ("relic", 0.5), ("iron", 4), ("timber", 3)]


def _action(id: str, label: str, minutes: Any, **fields: Any) -> dict[str, Any]:
    return {"id": id, "label": label, "minutes": minutes, **fields}


def _work(id: str, label: str, *tags: str) -> dict[str, Any]:
    return _action(id, label, 120, at="work", rank=-1, pose="work", tags=["work", *tags])


def _pastime(id: str, label: str, trait: str) -> dict[str, Any]:
    taste = {"input": f"trait.{trait}", "out": (0.2, 1)}
    return _action(id, label, (150, 240), base=0.12, considerations=taste)


def _in_camp(id: str, label: str, minutes: int, *tags: str, **fields: Any) -> dict[str, Any]:
    return _action(id, label, minutes, rank=-1, tags=["camp", *tags], **fields)


_ASLEEP = {"relieves": {"energy": 1.0}, "rates": {"hunger": 0.4}, "pose": "sleep"}
ACTIONS = [
    _action("sleep", "sleeping", 480, at="home", rank=-1, tags=["sleep"], **_ASLEEP),
    _action("eat", "eating a hot meal", (45, 75), price=1.5, relieves={"hunger": 0.8}),
    _action("scrounge", "scrounging a meal", 90, relieves={"hunger": 0.5}, when="!afford:1.5"),
    _pastime("yarn", "swapping tales by the fire", "extraversion"),
    _pastime("dice", "playing dice", "perceiving"),
    _pastime("pray", "praying", "intuition"),
    _pastime("mend", "mending gear", "thrift"),
    _work("labour", "labouring"),
    _work("porter", "hauling loads"),
    _work("herd", "minding the flocks"),
    _work("forage", "gathering herbs"),
    _work("drill", "drilling with the sword"),
    _work("keep_watch", "keeping watch", "guard"),
    _action(
        "buy_rations",
        "buying rations",
        15,
        at=["tag:capital", "tag:town"],
        rank=-1,
        price=2,
        buys={"rations": 2},
    ),
    _action("search", "searching the ruins", 120, rank=-1),
    _in_camp("bivouac", "sleeping in camp", 420, "sleep", **_ASLEEP),
    _in_camp("eat_rations", "eating rations", 20, uses="rations", relieves={"hunger": 0.61}),
    _in_camp("cook", "cooking over a campfire", 90, relieves={"hunger": 0.6}),
]

FOES: list[dict[str, Any]] = [
    {"id": "wolves", "fewest": 2, "most": 4, "might": 0.6, "toughness": 0.6, "courage": 0.2},
    {
        "id": "boars",
        "label": "wild boars",
        "fewest": 1,
        "most": 2,
        "might": 0.6,
        "temper": 1,
        "loot": "pelt",
    },
    {"id": "brigands", "fewest": 2, "most": 3, "might": 0.7, "courage": 0.3, "money": 15},
    {
        "id": "wights",
        "side": None,
        "most": 3,
        "might": 0.7,
        "courage": 1,
        "temper": 0,
        "loot": "relic",
    },
    {"id": "troll", "label": "a troll", "side": None, "fewest": 1, "most": 1}
    | {"might": 2.2, "toughness": 3, "temper": 0.8, "money": 40},
]
_QUESTS = [
    ("drive the wolves from {}", "wolves", 20),
    ("burn the brigands out of {}", "brigands", 40),
    ("lay the dead of {} to rest", "wights", 60),
    ("hunt the troll of {}", "troll", 80),
    ("search {} for lost charters", None, 15),
]


def quests(stream: Stream, sites: list[Site]) -> list[dict[str, Any]]:
    """One for each special place, posted at the nearest capital or town."""
    posts, found = [site for site in sites if site.kind in ("capital", "town")], []
    for site in (site for site in sites if site.kind == "special"):
        label, foe, reward = stream.choice(_QUESTS)
        post, days = min(posts, key=lambda post: minutes(site, post)), 25 + stream.below(30)
        found.append(
            {
                "id": f"quest_{site.id}",
                "label": label.format(site.name.replace("The ", "the ")),
                "at": post.id,
                "to": site.id,
                "foe": foe,
                "do": None if foe else "search",
                "supplies": {"rations": 2},
                "reward": reward,
                "patron": post.holder,
                "who": "is:sellsword",
                "fewest": 2,
                "most": 5,
                "every_days": days,
                "first_day": stream.below(days),
                "hour": 9 + stream.below(3),
            }
        )
    return found
