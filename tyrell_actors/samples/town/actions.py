"""What the townspeople want, and what they can do about it."""

from typing import Any

NEVER_URGENT = 1.1

NEEDS: list[dict[str, Any]] = [
    {"id": "hunger", "rise": 0.06, "start": 0.4},
    {"id": "energy", "rise": 0.045, "start": 0.15},
    {"id": "fun", "rise": 0.045, "start": 0.3, "urgent": NEVER_URGENT},
    {"id": "company", "rise": 0.05, "start": 0.3, "urgent": NEVER_URGENT},
    {"id": "hygiene", "rise": 0.03, "start": 0.3, "urgent": NEVER_URGENT},
]

DEEDS: list[dict[str, Any]] = [
    {"id": "chat", "label": "chatted with"},
    {"id": "insult", "label": "insulted"},
]

_SOCIABLE = {"input": "trait.sociable", "out": (0.4, 1.5)}
_DEVOUT = {"input": "trait.devout", "curve": "smooth", "out": (0.05, 1.8)}
_HOT_TEMPERED = {"input": "trait.temper", "range": (0.5, 1), "out": (0, 1.2)}
_HUNGRY = {"input": "need.hunger", "out": (0.3, 2)}
_EVENING = {"input": "hour", "range": (12, 20), "out": (0.3, 1.3), "name": "evening"}
_GROWN_UP = "!is:child"


def _action(id: str, label: str, minutes: Any, **fields: Any) -> dict[str, Any]:
    return {"id": id, "label": label, "minutes": minutes, **fields}


def _work(id: str, label: str, job: str, **fields: Any) -> dict[str, Any]:
    return _action(id, label, 60, at="work", job=job, pose="work", tags=["work"], **fields)


_AT_HOME = [
    _action(
        "sleep",
        "sleeping",
        (400, 480),
        at="home",
        slot="bed",
        relieves={"energy": 1.0},
        rates={"hunger": 0.4, "fun": 0.2, "company": 0.2},
        rank=-1,
        tags=["sleep"],
        pose="sleep",
    ),
    _action(
        "nap",
        "napping",
        (30, 60),
        at="home",
        slot="bed",
        relieves={"energy": 0.3},
        pose="sleep",
        when="need.energy>0.6",
    ),
    _action(
        "cook",
        "cooking a meal",
        (30, 45),
        at="home",
        slot="stove",
        relieves={"hunger": 0.55},
        when="need.hunger>0.3",
    ),
    _action(
        "wash",
        "washing",
        (10, 20),
        at="home",
        slot="tub",
        relieves={"hygiene": 0.6},
        when="need.hygiene>0.25",
    ),
    _action("potter", "pottering about", (30, 70), at="home", relieves={"fun": 0.08}, base=0.01),
]

_ABOUT_TOWN = [
    _action(
        "eat_out",
        "eating",
        (25, 40),
        at="tag:food",
        slot="table",
        relieves={"hunger": 0.6, "company": 0.1},
        when="need.hunger>0.3",
        tags=["social"],
        pose="sit",
    ),
    _action(
        "browse",
        "browsing the stalls",
        (20, 40),
        at="tag:shop",
        relieves={"fun": 0.15, "company": 0.08},
        cooldown=240,
    ),
    _action(
        "bathe",
        "bathing",
        (30, 45),
        at="tag:baths",
        slot="pool",
        relieves={"hygiene": 0.9, "fun": 0.1},
        when="need.hygiene>0.4",
        tags=["social"],
    ),
    _action(
        "stroll",
        "taking the air",
        (25, 50),
        at="tag:view",
        hours=(6, 21),
        relieves={"fun": 0.15},
        pose="walk",
    ),
    _action(
        "angle",
        "angling",
        (50, 90),
        at="tag:water",
        slot="perch",
        hours=(6, 20),
        relieves={"fun": 0.3},
        considerations={"input": "trait.sociable", "out": (1.3, 0.2)},
        pose="sit",
    ),
    _action(
        "pray",
        "praying",
        (20, 35),
        at="tag:quiet",
        slot="pew",
        base=0.025,
        cooldown=600,
        considerations=_DEVOUT,
        pose="kneel",
    ),
    _action(
        "worship",
        "at the service",
        60,
        at="chapel",
        relieves={"company": 0.3},
        rank=-1,
        tags=["social"],
        pose="sit",
    ),
    _action(
        "play",
        "playing",
        (30, 60),
        at="tag:meeting",
        who="is:child",
        hours=(7, 20),
        relieves={"fun": 0.3, "company": 0.2},
        rates={"hygiene": 3},
        tags=["social"],
    ),
]

_IN_COMPANY = [
    _action(
        "linger",
        "passing the time of day",
        (20, 40),
        at="tag:meeting",
        hours=(6, 22),
        relieves={"company": 0.15},
        considerations=_SOCIABLE,
        tags=["social"],
    ),
    _action(
        "drink",
        "drinking",
        (40, 80),
        at="tag:bar",
        slot="stool",
        who=_GROWN_UP,
        relieves={"fun": 0.3, "company": 0.35},
        considerations=[_SOCIABLE, _EVENING],
        tags=["social"],
        pose="sit",
    ),
    _action(
        "play_cards",
        "playing cards",
        (45, 75),
        at="tag:games",
        slot="chair",
        who=_GROWN_UP,
        relieves={"fun": 0.45, "company": 0.2},
        considerations={"input": "trait.devout", "out": (1.3, 0.1)},
        tags=["social"],
        pose="sit",
    ),
    _action(
        "chat",
        "chatting",
        (10, 25),
        at="target",
        target="person",
        target_if="!target.doing:sleep",
        deed="chat",
        relieves={"company": 0.22},
        cooldown=60,
        considerations=_SOCIABLE,
        tags=["social"],
        pose="talk",
    ),
    _action(
        "quarrel",
        "picking a quarrel",
        (5, 10),
        at="target",
        target="person",
        target_if=["!target.doing:sleep", "!target.is:child"],
        who=_GROWN_UP,
        deed="insult",
        base=0.08,
        cooldown=1440,
        considerations=[_HOT_TEMPERED, _HUNGRY],
        pose="talk",
    ),
]

_AT_WORK = [
    _work("fish", "hauling nets", "fisher", rates={"hygiene": 2}),
    _work("smoke_fish", "smoking the catch", "curer", rates={"hygiene": 2}),
    _work("serve", "serving at the bar", "publican", rates={"company": 0.2}),
    _work("bake", "baking", "baker"),
    _work("hammer", "working iron", "smith", rates={"hygiene": 2}),
    _work("sell", "minding a stall", "trader", rates={"company": 0.3}),
    _work("keep_watch", "keeping watch", "constable"),
    _work("teach", "teaching", "teacher", rates={"company": 0.3}),
    _work("study", "at lessons", "pupil", rates={"company": 0.3}),
    _work("tend", "seeing patients", "doctor"),
    _work("preach", "keeping the chapel", "parson"),
    _work("farm", "working the field", "farmer", rates={"hygiene": 2}),
    _work("grind", "grinding barley", "miller"),
]

ACTIONS = [*_AT_HOME, *_ABOUT_TOWN, *_IN_COMPANY, *_AT_WORK]
