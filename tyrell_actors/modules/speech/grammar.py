"""Picks words from the active pools, in a soft order, for as long as they hang together."""

from collections.abc import Callable
from typing import NamedTuple

from tyrell_actors.core.maths import total
from tyrell_actors.core.streams import Stream
from tyrell_actors.modules.speech.activation import Pool
from tyrell_actors.modules.speech.definitions import SpeechConfig
from tyrell_actors.modules.speech.lexicon import EMOTIONS, NOUNS, Lexicon
from tyrell_actors.modules.speech.model import START


class Said(NamedTuple):
    word: str
    role: str


_ROLES = {
    **dict.fromkeys(NOUNS, "noun"),
    **dict.fromkeys(EMOTIONS, "emotion"),
    **dict.fromkeys(("think_verbs", "social_verbs"), "verb"),
    **dict.fromkeys(("agreement", "disagreement"), "answer"),
    "discourse_markers": "marker",
    "question_words": "question",
    "pronouns": "subject",
    "be_verbs": "be",
    "modal_verbs": "modal",
    "feel_verbs": "feel",
    "want_verbs": "inner",
    "do_verbs": "act",
    "move_verbs": "move",
    "qualifiers": "qualifier",
    "negation": "negation",
    "name": "name",
    "place_nouns": "place",
    "time_words": "time",
    "connectors": "connector",
}
_ORDER = (
    *("marker", "question", "inverted", "subject asked", "be modal refusal"),
    *("feel verb inner act move", "qualifier", "negation", "noun emotion place object name echo"),
    *("time deadline", "connector", "answer"),
)
_SLOTS = {role: slot for slot, roles in enumerate(_ORDER) for role in roles.split()}
_OPENERS = "question subject refusal verb qualifier negation noun emotion name echo"
_CLOSERS = "connector answer"
_FOLLOWS = {
    role: frozenset(roles.split())
    for role, roles in {
        START: f"marker {_OPENERS}",
        "marker": _OPENERS,
        "connector": "subject",
        "question": "inverted",
        "inverted": "asked",
        "asked": "emotion",
        "subject": "be modal refusal feel verb inner",
        "be": "qualifier negation emotion name",
        "modal": "act move",
        "refusal": "verb act",
        "feel": "qualifier emotion",
        "verb": "noun object",
        "inner": "noun object",
        "move": "place",
        "qualifier": "emotion",
        "negation": "emotion",
        "emotion": f"time {_CLOSERS}",
        **dict.fromkeys(("act", "noun", "place"), f"deadline {_CLOSERS}"),
        **dict.fromkeys(("object", "time", "deadline"), _CLOSERS),
        **dict.fromkeys(("echo", "name", "answer"), ""),
    }.items()
}
"""Coherence: what may come next. "inner" is a verb that needs its subject."""
_COMPLETE = (
    *("act", "noun", "emotion", "place", "object", "name"),
    *("echo", "asked", "time", "deadline", "answer"),
)
"""The roles that an utterance may end on."""
_CLOSING = ("name", "answer")
_MATTER = ("noun", "emotion", "place", "act")
_LEAST_LEANING = 0.1
_INCOHERENT = 0.02
_OUT_OF_ORDER = 0.1
_ATTEMPTS = 3


class _Open(NamedTuple):
    role: str
    activation: float
    words: list[str]
    is_essential: bool


class Speaker:
    """`pull(previous, word)` is how much they are drawn to a word after another."""

    def __init__(
        self,
        lexicon: Lexicon,
        config: SpeechConfig,
        stream: Stream,
        pull: Callable[[str, str], float],
    ) -> None:
        self._lexicon, self._config, self._stream, self._pull = lexicon, config, stream, pull

    def compose(self, pools: list[Pool], connector: Pool, beyond: list[Pool]) -> list[Said]:
        """A start that leads nowhere is thought better of, a few times."""
        said: list[Said] = []
        for _ in range(_ATTEMPTS):
            said = self._string(self._activate([*pools, connector]), beyond)
            while said and said[-1].role not in _COMPLETE and said[-1].role != "marker":
                said.pop()
            if said and said[-1].role != "marker":
                break
        return said

    def _activate(self, pools: list[Pool]) -> list[_Open]:
        found = []
        for pool in pools:
            role = pool.role or _ROLES[pool.category]
            if pool.word is not None:
                words = [pool.word]
            elif pool.category == "thing_nouns" and not pool.cue:
                words = self._lexicon.nouns
            else:
                words = self._lexicon.fitting(pool.category, pool.cue)
            activation = pool.activation
            if activation < 0.6:
                activation *= self._stream.between(0.6, 1.25)
            if words and activation > self._config.active:
                found.append(_Open(role, min(activation, 1.0), words, pool.activation >= 1))
        return found

    def _string(self, pools: list[_Open], beyond: list[Pool]) -> list[Said]:
        said: list[Said] = []
        failures = length = 0
        while pools and failures < self._config.failures:
            last = said[-1] if said else Said(START, START)
            previous = START if last.role == "marker" else last.word.rpartition(" ")[2]
            pool = pools[self._stream.weighted(self._odds(pools, last.role))]
            if not self._fits(pool, pools, last.role):
                failures += 1
                continue
            word = pool.words[self._stream.weighted([self._pull(previous, w) for w in pool.words])]
            length += len(word.split())
            if length > self._config.most_words and said:
                break
            said.append(Said(word, pool.role))
            if pool.role in _CLOSING:
                break
            failures = 0
            pools = self._activate(beyond) if pool.role == "connector" else self._left(pools, pool)
        return said

    def _left(self, pools: list[_Open], used: _Open) -> list[_Open]:
        """Its rivals are spent, and what it has passed over fades."""
        slot, left = _SLOTS[used.role], []
        for pool in pools:
            if _SLOTS[pool.role] > slot:
                left.append(pool)
            elif _SLOTS[pool.role] < slot and pool.activation / 2 > self._config.active:
                left.append(pool._replace(activation=pool.activation / 2, is_essential=False))
        return left

    def _fits(self, pool: _Open, pools: list[_Open], after: str) -> bool:
        """Leaving out a "not" would say the opposite."""
        slot = _SLOTS[pool.role]
        skips = any(other.is_essential and _SLOTS[other.role] < slot for other in pools)
        return pool.role in _FOLLOWS[after] and not skips

    def _odds(self, pools: list[_Open], after: str) -> list[float]:
        fitting = [pool for pool in pools if self._fits(pool, pools, after)]
        # Of the categories that carry the matter, they prefer those whose words they favour.
        leanings = {
            index: _LEAST_LEANING + total([self._pull("", w) for w in pool.words]) / len(pool.words)
            for index, pool in enumerate(pools)
            if pool.role in _MATTER
        }
        odds, usual = [], total(leanings.values()) / max(1, len(leanings))
        for index, pool in enumerate(pools):
            slot = _SLOTS[pool.role]
            leaning = leanings[index] / usual if index in leanings else 1.0
            chance = pool.activation * leaning * (1.0 if pool in fitting else _INCOHERENT)
            for earlier in fitting:
                if _SLOTS[earlier.role] < slot:
                    chance *= 1 - 0.95 * earlier.activation
            odds.append(chance * (_OUT_OF_ORDER if slot < _SLOTS.get(after, 0) else 1.0))
        return odds
