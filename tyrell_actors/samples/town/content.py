"""All that the town and the city share, put together as a world file's data."""

from collections.abc import Mapping, Sequence
from typing import Any

from tyrell_actors import HOUR, World, from_dict
from tyrell_actors.core.streams import Stream
from tyrell_actors.modules.cradle.views import Parent
from tyrell_actors.samples.town import actions, happenings, moods
from tyrell_actors.samples.town.people import WATCH, Folk, routine

GIVEN_NAMES = (
    *("Ada", "Alban", "Bess", "Caspar", "Clem", "Dunya", "Edda", "Emeric", "Fay", "Gil", "Hanne"),
    *("Idris", "Ines", "Jory", "Kaja", "Leif", "Lotte", "Mab", "Milo", "Nia", "Osk", "Petra"),
    *("Quill", "Rafe", "Rosa", "Sefa", "Silas", "Tam", "Una", "Vida", "Wim", "Xan", "Yara", "Zeb"),
)

_CRIMES = [{"kind": "theft", "severity": 0.3}, {"kind": "affray", "severity": 0.2, "report": 0.3}]
_ABOVE_ANY_NEED = 3


def world_data(
    seed: str, places: Sequence[dict[str, Any]], links: Sequence[Any], folk: Folk, window: float
) -> dict[str, Any]:
    taverns = [place["id"] for place in places if "bar" in place.get("tags", ())]
    return {
        "seed": seed,
        "start": 5 * HOUR,
        "config": {"window": window},
        "module_config": {
            "reverie": {"belief_decay": 0.9},  # A scandal lasts weeks, not months.
            # These people meet many times a day, so each meeting counts for less than by default.
            "fellowship": {"meet_gain": 0.005},
            "wormtongue": {"gossip_chance": 0.15, "exposed_at": 10},
            "cradle": {
                "pair_stages": ["adult"],
                "lifespan": (66, 90),
                "fertility": 0.15,
                "max_people": len(folk.people) * 11 // 10,
            },
        },
        "needs": actions.NEEDS,
        "places": places,
        "links": links,
        "actions": actions.ACTIONS,
        "tasks": actions.TASKS,
        "deeds": actions.DEEDS,
        "people": folk.people,
        "reverie": {
            "feelings": moods.FEELINGS,
            "breakdowns": moods.BREAKDOWNS,
            "memory_kinds": moods.MEMORY_KINDS,
        },
        "fellowship": {
            "groups": [{"id": WATCH, "label": "the watch", "kind": "authority"}, *folk.households],
            "sentiments": folk.sentiments,
            "attractions": folk.attractions,
        },
        "ceres": {"goods": [{"id": "groceries", "kind": "food", "price": 1.5}]},
        "wormtongue": {"crimes": _CRIMES, "secrets": folk.secrets},
        "cradle": {"couples": folk.couples},
        "gaff": {
            "storylets": [*happenings.STORYLETS, *map(happenings.fiddler_at, taverns)],
            "decks": happenings.DECKS,
        },
        "cityspeak": {
            "lines": happenings.LINES,
            "practices": happenings.PRACTICES,
            "acts": happenings.ACTS,
        },
    }


def _newborn(stream: Stream, parents: Sequence[Parent]) -> dict[str, Any]:
    surname = parents[0].name.split()[-1:] if parents else []
    cradle = [(hour, "home", "be_nursed", {"rank": _ABOVE_ANY_NEED}) for hour in (0, 12)]
    return {
        "name": " ".join([stream.choice(GIVEN_NAMES), *surname]),
        "tags": ["child"],
        "routine": [{"when": "stage:baby", "plan": cradle}, *routine(7, 14, devout=0)],
    }


def bring_to_life(data: Mapping[str, Any], settings: Mapping[str, Any]) -> World:
    """Loads the data, and adds the two things that a file cannot hold."""
    world = from_dict(data, **settings)
    if (cradle := getattr(world, "cradle", None)) is not None:
        cradle.template(_newborn)
    if (joi := getattr(world, "joi", None)) is not None:
        joi.voice = happenings.VOICE
    return world
