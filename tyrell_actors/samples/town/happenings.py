"""What befalls the town, the customs that it keeps and what is said in it."""

from typing import Any

from tyrell_actors import DAY, HOUR


def _card(id: str, label: str, **fields: Any) -> dict[str, Any]:
    return {"id": id, "label": label, "mtb": "never", **fields}


STORYLETS: list[dict[str, Any]] = [
    {"id": "storm", "label": "a storm blew in off the sea", "mtb": 9 * DAY, "bump": 0.8}
    | {"phase": "build", "when": "!fact:storm", "cooldown": 3 * DAY, "then": "fact:storm=true"},
    {"id": "calm", "label": "the storm blew itself out", "mtb": 3 * HOUR, "bump": 0}
    | {"phase": ["fade", "relax", "build"], "when": "fact:storm", "then": "fact:storm=false"},
    {"id": "tide", "mtb": 2 * DAY, "when": ["hour>=6", "hour<=18"], "deck": "flotsam"},
    _card("cask", "a sealed cask washed up", unseen="water", then="fact:finds+=1"),
    _card("oar", "a stranger's oar drifted in", unseen="water", then="fact:finds+=1"),
    _card("otter", "an otter left its tracks", unseen="water", then="fact:finds+=1", bump=0),
]
DECKS = [{"id": "flotsam", "cards": ["cask", "oar", "otter"]}]


def fiddler_at(tavern: str) -> dict[str, Any]:
    return {
        "id": f"fiddler_at_{tavern}",
        "label": "a travelling fiddler struck up",
        "mtb": 12 * HOUR,
        "when": ["hour>=19", "hour<=21"],
        "cooldown": 3 * DAY,
        "subject": tavern,
        "place": tavern,
        "on_present": ["feel:danced", "need.fun-=0.3"],
    }


PRACTICES: list[dict[str, Any]] = [
    {
        "id": "tavern_evening",
        "at": "tag:bar",
        "hours": (19, 23),
        "tone": 0.1,
        "boost": 1.3,
        "roles": {"regular": {"actions": ["drink", "play_cards"], "who": "trait.talkative>0.5"}},
    }
]

ACTS: list[dict[str, Any]] = [
    {
        "id": "walk_out",
        "label": "walk out",
        "accept_if": "!married",
        "accept": {"input": "attraction", "range": (0, 0.3), "out": (0.1, 0.9)},
        "on_accept": "attraction+=0.04",
        "on_refuse": "attraction-=0.05",
        "feelings": {"accepted": "smitten", "refused": "spurned"},
        "regard": (0.08, -0.02),
    }
]


def _line(key: str, topic: str, *text: str, **fields: Any) -> dict[str, Any]:
    return {"key": key, "topic": topic, "text": text, **fields}


_ANSWER = "topic:answer"

LINES = [
    _line("greet", "chat", "Wind's backing.", "Keeping well?", "Any news?", reply=_ANSWER),
    _line("greet_friend", "chat", "There's a face I like.", to="friend", reply=_ANSWER),
    _line("greet_foe", "chat", "Oh. It's you.", to="foe", priority=1),
    _line("storm", "chat", "No boat should be out in this.", when="fact:storm", priority=1),
    _line("flotsam", "chat", "Seen what the tide left?", when=["fact:finds>0", "chance:0.1"]),
    _line("rent", "chat", "You couldn't lend me a little?", when="felt:behind_on_rent", priority=2),
    _line("theft", "chat", "Keep a hand on your basket.", when="felt:witnessed", priority=1),
    _line("merry", "chat", "Good crowd in tonight.", when=["practice:tavern_evening", "room>0.55"]),
    _line("child", "chat", "Race you to the pump!", who="tag:child", to="target.is:child"),
    _line("agree", "answer", "Can't complain.", "Same as ever."),
    _line("gloom", "answer", "Don't ask.", "I've had better weeks.", when="mood<0.4"),
    _line("cheer", "answer", "Never better.", when="mood>0.65"),
    _line("jibe", "quarrel", "You've a nerve, showing your face.", "Out of my light."),
    _line("old_score", "quarrel", "I've not forgotten, you know.", to="regard<-0.6"),
    _line("invite", "courting", "The tide's out, if you fancied a walk."),
    _line("declare", "courting", "I think of you all day.", to="attraction>0.4", once=True),
]

VOICE = (
    "You speak for one of the people of Saltby, a small fishing town without engines or "
    "telephones. Answer in one or two plain sentences."
)
