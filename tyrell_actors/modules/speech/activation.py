"""Which categories of word a thought and its situation call up, and how strongly."""

from typing import NamedTuple

from tyrell_actors.core.maths import clamp
from tyrell_actors.modules.brain.chemistry import emotion_of
from tyrell_actors.modules.brain.state import Mind
from tyrell_actors.modules.brain.views import Thought


class Pool(NamedTuple):
    category: str
    activation: float
    cue: str = ""
    role: str = ""
    """The part it plays, if not its category's usual one."""
    word: str | None = None
    """What the thought is about, in place of the category's words."""


_NEEDED = {"hunger": "food_nouns", "thirst": "drink_nouns"}
_SURE = 0.97


def _subject(cue: str = "i", activation: float = 0.9) -> list[Pool]:
    return [Pool("pronouns", activation, cue), Pool("be_verbs", 0.6, cue)]


def _thing(word: str | None) -> Pool:
    return Pool("thing_nouns", _SURE, word=word)


def _qualifier(strength: float) -> Pool:
    return Pool("qualifiers", 0.2 + 0.4 * strength, "much" if strength > 0.55 else "little")


def _emotions(tone: float, cue: str) -> list[Pool]:
    return [
        Pool("emotion_good", clamp(0.22 + 1.5 * tone), cue),
        Pool("emotion_bad", clamp(0.22 - 1.5 * tone), cue),
        Pool("emotion_okay", clamp(0.8 - 2.5 * abs(tone)), cue),
    ]


def _feeling(tone: float, emotion: str) -> list[Pool]:
    found = [*_subject(), Pool("feel_verbs", 0.6), Pool("time_words", 0.28, "state")]
    return found + _emotions(tone, emotion) + [_qualifier(abs(tone))] * (abs(tone) > 0.2)


def _need(mind: Mind, need: str, urgency: float, *, holds: bool = True) -> list[Pool]:
    found = [*_subject(), Pool("emotion_bad", 0.9, need)]
    if not holds:
        return [*found, Pool("negation", 1.0, "be"), Pool("time_words", 0.3, "state")]
    focus = mind.now.attention
    in_sight = need in _NEEDED and focus is not None and focus.sort == "food"
    noun = Pool(_NEEDED.get(need, "thing_nouns"), 0.4 + 0.4 * urgency + 0.2 * in_sight, need)
    if need not in ("bladder", "bowel"):
        found += [noun, Pool("want_verbs", 0.4 + 0.5 * urgency), Pool("feel_verbs", 0.35)]
    return [
        *found,
        _qualifier(urgency),
        Pool("modal_verbs", 0.45),
        Pool("do_verbs", 0.7, need),
        Pool("move_verbs", 0.4 * (need not in (*_NEEDED, "social"))),
        Pool("place_nouns", 0.7 * (need not in (*_NEEDED, "social")), need),
        Pool("time_words", 0.5 * urgency, "now", "deadline"),
    ]


def _confusion(thought: Thought) -> list[Pool]:
    found = [Pool("discourse_markers", 0.5, "surprise")]
    if thought.topic == "speaker":
        asked = [Pool("question_words", 1.0, "why"), Pool("be_verbs", 0.9, "you", "inverted")]
        how = Pool("emotion_okay", _SURE, word=thought.target)
        return [*found, *asked, Pool("pronouns", _SURE, "you", "asked"), how]
    if thought.topic == "unknown":
        return [*found, Pool("thing_nouns", _SURE, role="echo", word=thought.target)]
    return [
        *found,
        Pool("question_words", 0.5 + thought.urgency / 2, "what"),
        Pool("be_verbs", 0.9, "past", "inverted"),
        Pool("pronouns", 0.9, "it", "asked"),
    ]


def _social(mind: Mind, thought: Thought) -> list[Pool]:
    topic, tone, drive = thought.topic, thought.tone, mind.levels["social"] / 100
    you = Pool("pronouns", _SURE, "you", "object")
    if topic in ("greeting", "farewell"):
        found = [Pool("discourse_markers", 1.0, topic)]
        if topic == "greeting":
            fondness = tone * (0.5 + drive)
            found += [Pool("pronouns", fondness, "i"), Pool("social_verbs", 0.9, "miss", "inner")]
            found += [you, Pool("question_words", 0.2 + 0.4 * drive, "how")]
            found += [Pool("be_verbs", 0.9, "you", "inverted"), you._replace(role="asked")]
        return found
    if topic in ("praise", "insult"):
        category = "emotion_good" if topic == "praise" else "emotion_bad"
        whom = _subject(mind.stream.choice(("you", "it")), 1.0)
        marker = Pool("discourse_markers", 0.6, topic)
        return [marker, *whom, _qualifier(abs(tone)), Pool(category, _SURE, topic)]
    other = you if topic == "you" else _thing(thought.target)
    if thought.holds:
        verb = Pool("social_verbs", 0.9 + drive / 10, "love" if tone > 0.6 else "like", "inner")
        return [Pool("pronouns", 1.0, "i"), verb, other]
    is_wary = tone < -0.02
    verb = Pool("social_verbs", 1.0, "distrust") if is_wary else Pool("think_verbs", 1.0, "know")
    return [Pool("pronouns", 0.9, "i"), Pool("negation", 1.0, "verb", "refusal"), verb, other]


def _observation(mind: Mind, thought: Thought) -> list[Pool]:
    topic, target, tone = thought.topic, thought.target, thought.tone
    me = Pool("pronouns", 0.9, "i")
    if topic == "feeling":
        return _feeling(tone, target or "")
    if topic == "self":
        return [*_subject(activation=0.8), Pool("name", _SURE, word=target)]
    if topic == "activity":
        return [*_subject(), Pool("do_verbs", _SURE, role="emotion", word=target)]
    if topic == "expression":
        whom = Pool("thing_nouns", 1.0, role="subject", word=target)
        return [whom, Pool("be_verbs", 0.9, "seems"), _qualifier(0.3), *_emotions(tone, "")]
    if topic in ("liking", "mention"):
        liking = Pool("social_verbs", 0.7 + tone, "enjoy", "inner")
        pondering = Pool("think_verbs", 0.6, "ponder", "inner")
        return [me._replace(activation=1.0), liking, pondering, _thing(target)]
    hunger = mind.levels["hunger"] / 100 if topic == "food" else 0.0
    is_there = any(p.label == target and p.kind in ("thing", "person") for p in mind.now.percepts)
    return [
        Pool(
            "discourse_markers",
            0.35 + mind.levels["novelty"] / 200,
            "praise" if tone > 0.4 else "surprise",
        ),
        me._replace(activation=0.6),
        Pool("think_verbs", 0.5, "see" if is_there else "notice", "inner"),
        Pool("want_verbs", hunger * 1.2),
        Pool("social_verbs", 0.2 + tone if topic != "character" else 0.0, "enjoy", "inner"),
        _thing(target),
    ]


def _memory(thought: Thought) -> list[Pool]:
    me = Pool("pronouns", 0.9, "i")
    if not thought.holds:
        verb = Pool("think_verbs", 1.0, thought.topic, "act")
        return [me, Pool("negation", 1.0, "verb", "refusal"), verb]
    return [me, Pool("think_verbs", 1.0, "memory"), _thing(thought.target)]


def pools_for(mind: Mind, thought: Thought, *, yes_or_no: bool) -> list[Pool]:
    if thought.kind == "need":
        found = _need(mind, thought.topic, thought.urgency, holds=thought.holds)
    elif thought.kind == "confusion":
        found = _confusion(thought)
    elif thought.kind == "social":
        found = _social(mind, thought)
    elif thought.kind == "observation":
        found = _observation(mind, thought)
    else:
        found = _memory(thought) if thought.kind == "memory" else []
    if all(pool.category != "discourse_markers" for pool in found):
        found.append(Pool("discourse_markers", 0.55 - mind.brain.confidence / 400))
    if yes_or_no and (thought.kind in ("need", "social") or thought.topic == "mention"):
        found.append(Pool("agreement" if thought.holds else "disagreement", 0.9))
    return found


def background(mind: Mind, thought: Thought) -> tuple[Pool, list[Pool]]:
    """A connector, and what it would lead to: the strongest thing that the thought leaves out."""
    levels, tone = mind.levels, mind.levels["valence"] / 100
    pulls = {need: levels[need] / 100 - 0.25 for need in ("hunger", "thirst", "social")}
    pulls["feeling"] = abs(tone)
    pulls.pop(thought.topic, None)
    topic = max(pulls, key=pulls.__getitem__)
    if topic == "feeling":
        pools = _feeling(tone, emotion_of(levels))
    else:
        pools, tone = _need(mind, topic, levels[topic] / 100), -1.0
    was_glad = thought.holds != (thought.kind == "need") and thought.tone >= 0
    has_room = thought.kind in ("need", "observation", "memory")
    cue = "and" if was_glad == (tone >= 0) else "but"
    return Pool("connectors", 0.7 * pulls[topic] * has_room, cue), pools
