"""What the townspeople want, and what they can do about it."""

from typing import Any

from tyrell_actors import DAY, HOUR

NEVER_URGENT = 1.1

NEEDS: list[dict[str, Any]] = [
    {"id": "hunger", "rise": 0.06, "start": 0.4},
    {"id": "energy", "rise": 0.045, "start": 0.15},
    {"id": "fun", "rise": 0.045, "start": 0.3, "urgent": NEVER_URGENT},
    {"id": "company", "rise": 0.05, "start": 0.3, "urgent": NEVER_URGENT, "emotion": "lonely"},
    {"id": "hygiene", "rise": 0.03, "start": 0.3, "urgent": NEVER_URGENT},
]

DEEDS: list[dict[str, Any]] = [
    {"id": "insult", "tell": ["had harsh words for {to}", "insulted {to}", "rounded on {to}"]}
    | {"regard": -0.15, "feeling": "stung", "memory": 4},
    {"id": "treat", "tell": "stood {to} a drink", "regard": 0.08, "feeling": "treated"},
    {"id": "caution", "tell": "gave {to} a warning", "regard": -0.1, "feeling": "scared"},
]

_SOCIABLE = {"input": "trait.talkative", "out": (0.4, 1.5)}
_DEVOUT = {"input": "trait.devout", "curve": "smooth", "out": (0.05, 1.8)}
_HOT_TEMPERED = {"input": "trait.temper", "range": (0.55, 1), "out": (0, 1)}
_LIGHT_FINGERED = {"input": "trait.honesty", "range": (0, 0.35), "out": (1, 0)}
_EVENING = {"input": "hour", "range": (12, 20), "out": (0.1, 1.3), "name": "evening"}
_HARD_UP = {"input": "money", "range": (10, 45), "out": (1, 0), "name": "hard up"}
_GROWN_UP = "!is:child"
_AWAKE = "!target.doing:sleep"
_FAIR_WEATHER = "!fact:storm"


def _action(id: str, label: str, minutes: Any, **fields: Any) -> dict[str, Any]:
    return {"id": id, "label": label, "minutes": minutes, **fields}


def _aimed(id: str, label: str, minutes: Any, **fields: Any) -> dict[str, Any]:
    return _action(id, label, minutes, at="target", target="person", pose="talk", **fields)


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
        tell=["went to bed", "turned in"],
    ),
    _action(
        "nap",
        "napping",
        (30, 60),
        at="home",
        slot="bed",
        hours=(11, 19),
        relieves={"energy": 0.25},
        when="need.energy>0.6",
        tags=["sleep"],
        pose="sleep",
    ),
    _action(
        "cook",
        "cooking a meal",
        (30, 45),
        at="home",
        slot="stove",
        uses="groceries",
        relieves={"hunger": 0.65},
        when="need.hunger>0.35",
    ),
    _action(
        "scrape_by",
        "making do with gruel",
        (20, 30),
        at="home",
        relieves={"hunger": 0.35},
        when=["need.hunger>0.8", "!has:groceries"],
        feels="thin_fare",
        considerations={"input": "money", "range": (0, 10), "out": (0.6, 0.3)},
        tell="made do with gruel",
    ),
    _action(
        "wash",
        "washing",
        (10, 20),
        at="home",
        slot="tub",
        relieves={"hygiene": 0.6},
        when="need.hygiene>0.4",
    ),
    _action(
        "potter",
        "pottering about",
        (60, 120),
        at="home",
        relieves={"fun": 0.06},
        base=0.005,
        tell=["pottered about at home", "did some mending at home", "sat by the fire at home"],
    ),
    _action(
        "be_nursed",
        "in the cradle",
        4 * HOUR,
        at="home",
        rates={need["id"]: 0 for need in NEEDS},
        rank=-1,
        tags=["sleep"],
        pose="sleep",
    ),
]

_ABOUT_TOWN = [
    _action(
        "eat_out",
        "eating",
        (25, 40),
        at="tag:food",
        slot="table",
        price=4,
        relieves={"hunger": 0.6, "company": 0.1},
        when="need.hunger>0.35",
        feels="good_meal",
        tags=["social"],
        pose="sit",
    ),
    _action(
        "browse",
        "browsing the stalls",
        (20, 40),
        at="tag:shop",
        relieves={"fun": 0.15, "company": 0.08},
        cooldown=4 * HOUR,
    ),
    _action(
        "bathe",
        "bathing",
        (30, 45),
        at="tag:baths",
        slot="pool",
        price=2,
        relieves={"hygiene": 0.9, "fun": 0.1},
        when="need.hygiene>0.4",
        tags=["social"],
        tell="had a long soak at {place}",
    ),
    _action(
        "stroll",
        "taking the air",
        (25, 50),
        at="tag:view",
        hours=(6, 21),
        when=_FAIR_WEATHER,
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
        when=_FAIR_WEATHER,
        relieves={"fun": 0.3},
        considerations={"input": "trait.talkative", "out": (1.3, 0.2)},
        trains={"angling": 1},
        pose="sit",
        tell="cast a line at {place}",
    ),
    _action(
        "pray",
        "praying",
        (20, 35),
        at="tag:chapel",
        slot="pew",
        base=0.025,
        cooldown=10 * HOUR,
        considerations=_DEVOUT,
        pose="kneel",
    ),
    _action(
        "worship",
        "at the service",
        60,
        at="tag:chapel",
        relieves={"company": 0.3},
        feels="uplifted",
        rank=-1,
        tags=["social"],
        pose="sit",
        tell="went to the service at {place}",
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
        tell=["played tag at {place}", "played marbles at {place}", "skipped rope at {place}"],
    ),
]

_GETTING_BY = [
    _action(
        "buy_groceries",
        "buying groceries",
        (10, 15),
        at="tag:shop",
        price=12,
        buys={"groceries": 8},
        rank=-1,
    ),
    _action(
        "ask_alms",
        "asking for alms",
        (15, 25),
        at="tag:chapel",
        who="money<12",
        gives={"groceries": 3},
        cost=90,
        cooldown=2 * DAY,
        rank=-1,
    ),
    _action(
        "pilfer",
        "pilfering",
        (5, 10),
        at="tag:shop",
        who=_GROWN_UP,
        when="heat<2",
        gives={"groceries": 4},
        crime="theft",
        against="law",
        base=0.12,
        cooldown=4 * DAY,
        considerations=[_LIGHT_FINGERED, _HARD_UP],
        tags=["illegal"],
        tell=["slipped a ham under a coat at {place}", "made off with a cheese at {place}"],
    ),
    _action(
        "odd_jobs",
        "doing odd jobs",
        (120, 180),
        at="tag:hiring",
        who=[_GROWN_UP, "!job", "!is:landlady", "!stage:elder"],
        hours=(7, 16),
        wage=2.8,
        base=0.15,
        cooldown=2 * HOUR,
        considerations=_HARD_UP | {"range": (20, 70)},
        tags=["work"],
        pose="work",
    ),
    _action(
        "splash_out",
        "splashing out",
        (20, 30),
        at="tag:shop",
        who=_GROWN_UP,
        price=45,
        base=0.1,
        cooldown=2 * DAY,
        considerations={"input": "money", "range": (150, 400), "name": "well off"},
        feels="new_finery",
        tell=["bought a fine hat at {place}", "bought new boots at {place}"],
    ),
]

TASKS: list[dict[str, Any]] = [
    {
        "id": "shopping",
        "label": "the shopping",
        "methods": [
            {"name": "stock up", "when": "afford:12", "do": ["buy_groceries", "go:home"]},
            {"name": "by any means", "when": "!has:groceries", "do": ["get:groceries", "go:home"]},
        ],
        "at": "tag:shop",
        "hours": (8, 18.5),
        "who": _GROWN_UP,
        "base": 0.25,
        "cooldown": 6 * HOUR,
        "considerations": {"input": "has:groceries", "range": (0, 4), "out": (1, 0)},
    },
    {
        "id": "bender",
        "label": "a bender",
        "methods": [["drown_sorrows", "go:home", "brood"], ["brood"]],
        "at": "here",
        "rank": -1,
    },
]

_IN_COMPANY = [
    _action(
        "linger",
        "passing the time of day",
        (20, 40),
        at="tag:meeting",
        hours=(6, 22),
        when=_FAIR_WEATHER,
        relieves={"company": 0.15},
        considerations=_SOCIABLE,
        tags=["social"],
    ),
    _action(
        "drink",
        "drinking",
        (50, 90),
        at="tag:bar",
        slot="stool",
        who=_GROWN_UP,
        price=3,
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
        palls=True,
        tags=["social"],
        pose="sit",
        tell="played cards in {place}",
    ),
    _aimed(
        "chat",
        "chatting",
        (15, 30),
        target_if=_AWAKE,
        relieves={"company": 0.22},
        cooldown=HOUR,
        considerations=_SOCIABLE,
        tags=["social"],
    ),
    _aimed(
        "treat",
        "standing a drink",
        (10, 15),
        who=["at:tag:bar", _GROWN_UP, "money>60"],
        target_if=["friend", "target.doing:drink"],
        hours=(18, 23),
        price=3,
        deed="treat",
        base=0.03,
        cooldown=3 * DAY,
    ),
    _aimed(
        "quarrel",
        "picking a quarrel",
        (5, 10),
        who=_GROWN_UP,
        target_if=["regard<-0.05", _AWAKE, "!target.is:child"],
        deed="insult",
        says="quarrel",
        base=0.12,
        cooldown=3 * DAY,
        considerations=_HOT_TEMPERED,
        tags=["spiteful"],
    ),
    _aimed(
        "court",
        "courting",
        (20, 40),
        who=["!married", _GROWN_UP],
        target_if=["attraction>0.15", _AWAKE, "!target.married", "!kin"],
        social="walk_out",
        says="courting",
        base=0.12,
        cooldown=2 * DAY,
        tell=["asked {target} to walk out", "brought {target} sea pinks"],
    ),
    _aimed(
        "caution",
        "giving a warning",
        (5, 10),
        job="constable",
        rank=0,
        target_if=["target.heat>1.5", _AWAKE],
        deed="caution",
        base=0.3,
        cooldown=3 * DAY,
    ),
]

_AT_A_LOW_EBB = [
    _action("brood", "brooding", (90, 150), at="home", rank=-1, pose="sit"),
    _action(
        "drown_sorrows",
        "drinking hard",
        (120, 180),
        at="tag:bar",
        who=_GROWN_UP,
        price=6,
        relieves={"fun": 0.5},
        rank=-1,
        pose="sit",
    ),
    _action("rage", "raging", (10, 20), at="tag:meeting", crime="affray", rank=-1, pose="talk"),
]

_AT_WORK = [
    _work("fish", "hauling nets", "fisher", rates={"hygiene": 2}),
    _work("smoke_fish", "smoking the catch", "curer", rates={"hygiene": 2}),
    _work("serve", "serving at the bar", "publican", rates={"company": 0.2}),
    _work("bake", "baking", "baker"),
    _work("hammer", "working iron", "smith", rates={"hygiene": 2}),
    _work("sell", "calling out wares", "trader", rates={"company": 0.3}),
    _work("keep_watch", "keeping watch", "constable"),
    _work("teach", "teaching", "teacher", rates={"company": 0.3}),
    _work("study", "at lessons", "pupil", rates={"company": 0.3}),
    _work("tend", "seeing patients", "doctor"),
    _work("preach", "keeping the chapel", "parson"),
    _work("farm", "working the field", "farmer", rates={"hygiene": 2}),
    _work("grind", "grinding barley", "miller"),
]

ACTIONS = [*_AT_HOME, *_ABOUT_TOWN, *_GETTING_BY, *_IN_COMPANY, *_AT_A_LOW_EBB, *_AT_WORK]
