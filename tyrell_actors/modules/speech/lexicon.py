"""The vocabulary as the rules read it."""

import re

from tyrell_actors.core.rules import Rules
from tyrell_actors.modules.speech.definitions import LONGEST_WORD, VOCABULARY
from tyrell_actors.modules.speech.english import ENGLISH

NOUNS = ("food_nouns", "drink_nouns", "thing_nouns")
EMOTIONS = ("emotion_good", "emotion_bad", "emotion_okay")

_TOKEN = re.compile(r"[^\W_]+")


def tokens_of(text: str) -> list[str]:
    """Letters and digits only, so that nothing typed can be anything but a word."""
    bare = text.lower().replace("'", "").replace("\N{RIGHT SINGLE QUOTATION MARK}", "")
    return [token for token in _TOKEN.findall(bare) if len(token) <= LONGEST_WORD]


class Lexicon:
    def __init__(self, rules: Rules) -> None:
        self._words = {
            category: {cue: words.split(", ") for cue, words in by_cue.items()}
            for category, by_cue in ENGLISH.items()
        }
        for category, declared in rules.table(VOCABULARY).items():
            if declared.replace:
                self._words[category] = {}
            for word, cues in sorted(declared.words.items()):
                for cue in cues or ("",):
                    listed = self._words[category].setdefault(cue, [])
                    listed += [] if word in listed else [word]

        self.meanings: dict[str, list[tuple[str, str]]] = {}
        """For each word: its (category, cue) pairs."""
        self.by_cue: dict[str, list[str]] = {}
        """The nouns and verbs that each cue calls for."""
        for category, by_cue in self._words.items():
            for cue, words in sorted(by_cue.items()):
                for word in words:
                    self.meanings.setdefault(word, []).append((category, cue))
                if category in (*NOUNS, "place_nouns", "do_verbs"):
                    self.by_cue.setdefault(cue, []).extend(words)
        self.nouns = sorted({word for category in NOUNS for word in self.every(category)})
        self._heard_as = {word.split()[-1]: word for word in self.nouns}
        """Each entry as it may be typed: "apple" for "an apple", and "hot dog" for "hot-dog"."""
        self._heard_as |= {" ".join(tokens_of(word)): word for word in self.meanings}

    def every(self, category: str) -> list[str]:
        return sorted({word for words in self._words[category].values() for word in words})

    def cued(self, category: str, cue: str) -> list[str]:
        return self._words[category].get(cue, [])

    def fitting(self, category: str, cue: str) -> list[str]:
        """The words with a cue, or failing that those that suit any occasion."""
        return self.cued(category, cue) or self.cued(category, "")

    def entries_in(self, tokens: list[str]) -> list[str]:
        """The words and phrases of the vocabulary that occur in what was heard."""
        runs = [
            " ".join(tokens[start : start + length])
            for start in range(len(tokens))
            for length in (1, 2, 3)
        ]
        found = [run if run in self.meanings else self._heard_as.get(run) for run in runs]
        return list(dict.fromkeys(filter(None, found)))
