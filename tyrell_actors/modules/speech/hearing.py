"""What a listener makes of typed words. They are looked up in the vocabulary, and nothing more."""

import re
from typing import NamedTuple

from tyrell_actors.modules.brain.bonds import name_of
from tyrell_actors.modules.brain.narrator import FEELS
from tyrell_actors.modules.brain.state import Mind
from tyrell_actors.modules.fellowship.ties import ties_of
from tyrell_actors.modules.speech.lexicon import EMOTIONS, NOUNS, Lexicon, tokens_of

_SENTENCE = re.compile(r"[^.!?;\n]+[.!?;]*")


class Gist(NamedTuple):
    topic: str
    about: str | None
    feeling: str | None
    """"praise" or "insult"."""
    is_yes_or_no: bool
    keywords: list[str]
    """The words that carry the matter, by which the language model is searched."""


def sentences_of(text: str, lexicon: Lexicon) -> list[tuple[list[str], bool]]:
    """Each one's tokens, and whether it asks something."""
    found = []
    for sentence in _SENTENCE.findall(text):
        if tokens := tokens_of(sentence):
            first = lexicon.meanings.get(tokens[0], ())
            opens = any(
                category in ("question_words", "be_verbs") or cue in ("asks", "who")
                for category, cue in first
            )
            found.append((tokens, "?" in sentence or opens))
    return found


def clauses_of(tokens: list[str], lexicon: Lexicon) -> list[list[str]]:
    """Splits at each connector that has a pronoun after it."""
    connectors, pronouns = lexicon.every("connectors"), lexicon.every("pronouns")
    clauses: list[list[str]] = [[]]
    for token, following in zip(tokens, [*tokens[1:], ""], strict=True):
        if token in connectors and following in pronouns:
            clauses.append([])
        else:
            clauses[-1].append(token)
    return [clause for clause in clauses if clause]


def _person_named(mind: Mind, tokens: list[str]) -> str | None:
    known = sorted({*mind.now.company, *(tie.subject for tie in ties_of(mind.person))})
    for id in known:
        if mind.world.card(id) and set(tokens_of(name_of(mind.world, id))[:1]) & set(tokens):
            return id
    return None


def understand(mind: Mind, text: str) -> Gist:
    lexicon = mind.world.rules.derived(Lexicon)
    sentences = sentences_of(text, lexicon)
    tokens = [token for sentence, _ in sentences for token in sentence]
    asks = any(is_question for _, is_question in sentences)
    entries = lexicon.entries_in(tokens)
    meanings = [(word, *meaning) for word in entries for meaning in lexicon.meanings[word]]
    cues = {cue for _, category, cue in meanings if category not in ("pronouns", "be_verbs")}
    persons = {cue for _, category, cue in meanings if category == "pronouns"}
    categories = {category for _, category, _ in meanings}
    covered = {token for entry in entries for token in tokens_of(entry)}
    own_name = tokens_of(mind.person.name)
    unknown = [token for token in tokens if token not in covered and token not in own_name]
    nouns = [word for word, category, _ in meanings if category in NOUNS]
    moods = [word for word, category, _ in meanings if category in EMOTIONS]
    is_denied = "negation" in categories or "denial" in cues
    is_fond = bool(cues & {"like", "love", "miss", "thanks"})

    feeling = None
    if not asks and ("you" in persons or "youre" in tokens or not persons) and not nouns:
        is_aimed = "you" in persons or "youre" in tokens
        is_kind = "praise" in cues or (is_aimed and (is_fond or "emotion_good" in categories))
        is_harsh = "insult" in cues or (is_aimed and "emotion_bad" in categories)
        if is_kind != is_harsh and not cues & FEELS.keys():
            feeling = "praise" if is_kind != is_denied else "insult"

    is_about_speaker = not asks and ("i" in persons or "im" in tokens)
    someone = _person_named(mind, tokens)
    need = next((need for need in FEELS if need in cues), None)
    topics: list[tuple[object, str, str | None]] = [
        (feeling and not (feeling == "praise" and "farewell" in cues), feeling or "", None),
        (is_about_speaker and moods and not is_denied, "speaker", moods[0] if moods else None),
        (someone, "character", someone),
        (asks and "self" in cues and "my" in tokens, "know", "that"),
        (asks and ("self" in cues or ("who" in cues and "you" in persons)), "self", None),
        (asks and "me" in persons and (is_fond or "know" in cues), "you", None),
        (asks and "memory" in cues and unknown, "forget", unknown[-1] if unknown else None),
        (asks and "memory" in cues, "memory", None),
        (nouns and (is_fond or not need or not asks), "mention", nouns[0] if nouns else None),
        (need and not is_about_speaker, need or "", None),
        (asks and ("feeling" in cues or moods or "feel_verbs" in categories), "feeling", None),
        (asks and "how" in cues and "you" in persons and not unknown, "feeling", None),
        (asks and "activity" in cues, "activity", None),
        ("farewell" in cues, "farewell", None),
        ("greeting" in cues, "greeting", None),
        (unknown, "know" if asks else "unknown", unknown[-1] if unknown else None),
        (asks and ("liking" in cues or is_fond), "liking", None),
    ]
    topic, about = next(((t, a) for holds, t, a in topics if holds), ("anything", None))
    is_open = "question_words" in categories or "who" in cues
    keywords = [*unknown, *(token for noun in nouns for token in tokens_of(noun)[-1:])]
    if asks and "my" in tokens and "self" in cues:
        keywords.append("name")
    return Gist(topic, about, feeling, asks and not is_open, keywords if asks else [])
