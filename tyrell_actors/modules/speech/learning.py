"""How words gain and lose weight: by use, by hearing, by what follows, by living and by birth."""

from collections.abc import Iterable, Mapping, Sequence

from tyrell_actors.core.maths import clamp, total
from tyrell_actors.core.person import Person
from tyrell_actors.core.streams import Stream
from tyrell_actors.modules.brain.anatomy import NAME as BRAIN
from tyrell_actors.modules.brain.plasticity import gaussian
from tyrell_actors.modules.brain.state import Mind
from tyrell_actors.modules.brain.tiers import stage_of
from tyrell_actors.modules.speech import model
from tyrell_actors.modules.speech.definitions import MOST_WEIGHT, NAME, SpeechConfig
from tyrell_actors.modules.speech.lexicon import EMOTIONS, NOUNS, Lexicon
from tyrell_actors.modules.speech.state import Voice, peek, voice_of
from tyrell_regions.time import to_ms

_LEAST_WEIGHT = 0.1
_MOST_PRIMED = 16
_MOST_REWARD = 30.0
_SETTLED = 0.01
"""A weight this close to 1 is dropped."""


def config_of(person: Person) -> SpeechConfig:
    config: SpeechConfig = person.world.rules.settings_of(NAME)
    return config


def reinforce(person: Person, words: Iterable[str], by: float) -> None:
    """Only words of the vocabulary have weights, so their number is bounded."""
    weights, known = voice_of(person).weights, person.world.rules.derived(Lexicon).meanings
    by *= config_of(person).word_learning * person.knob(NAME, "word_learning")
    for word in words:
        if word in known and by:
            weight = weights.get(word, 1.0)
            room = 1 - weight / MOST_WEIGHT if by > 0 else 1.0
            weights[word] = clamp(weight + by * room, min(weight, _LEAST_WEIGHT), MOST_WEIGHT)


def take_up(person: Person, words: list[str], by: float) -> None:
    """Words said or heard gain weight, and are primed."""
    reinforce(person, words, by)
    primed = voice_of(person).primed
    primed.update(dict.fromkeys(words, person.world.now_ms))
    for word in sorted(sorted(primed), key=primed.__getitem__)[:-_MOST_PRIMED]:
        del primed[word]


def pull_of(voice: Voice, word: str, config: SpeechConfig, now_ms: int) -> float:
    """A word's weight, with what is left of its priming."""
    weight, when = voice.weights.get(word, 1.0), voice.primed.get(word)
    if when is None:
        return weight
    left = clamp(1 - (now_ms - when) / max(1, to_ms(config.priming_minutes)))
    return weight * (1 + config.priming * left)


def judge_outcome(mind: Mind) -> None:
    """Credits the words last said with the chemicals that have come since."""
    voice, config = voice_of(mind.person), config_of(mind.person)
    if voice.awaiting is not None:
        (words, reward, when), voice.awaiting = voice.awaiting, None
        if mind.now_ms - when <= to_ms(config.outcome_minutes):
            gained = clamp(mind.now.reward - reward, -_MOST_REWARD, _MOST_REWARD)
            reinforce(mind.person, words, config.outcome * gained)


def live_day(person: Person, minutes: dict[str, float], valence: float) -> None:
    weights, config, rules = voice_of(person).weights, config_of(person), person.world.rules
    lexicon = rules.derived(Lexicon)
    for word, weight in list(weights.items()):
        weights[word] = weight + (1 - weight) * config.decay
        if abs(weights[word] - 1) < _SETTLED:
            del weights[word]
    for id, spent in sorted(minutes.items()):
        action = rules.action_by_id.get(id)
        for cue in dict.fromkeys((id, *(() if action is None else action.tags))):
            reinforce(person, lexicon.by_cue.get(cue, ()), config.living * spent / 60)
    mood = lexicon.cued("emotion_good" if valence > 0 else "emotion_bad", "")
    reinforce(person, mood, 4 * config.living * abs(valence) / 100)


def favourites(person: Person) -> list[tuple[str, float]]:
    """The nouns and words of feeling that weigh more than 1, heaviest first."""
    meanings = person.world.rules.derived(Lexicon).meanings
    found = [
        (word, weight)
        for word, weight in peek(person).weights.items()
        if weight > 1 and any(kind in NOUNS + EMOTIONS for kind, _ in meanings.get(word, ()))
    ]
    return sorted(found, key=lambda pair: (-pair[1], pair[0]))


def resize_model(person: Person) -> None:
    voice, stage = voice_of(person), stage_of(person)
    is_close = person.parts[BRAIN].close and stage > 0
    voice.capacity = config_of(person).model_tokens[stage - 1] if is_close else 0
    model.fit(voice)


def inherit(child: Person, parents: Sequence[Mapping[str, float]], stream: Stream) -> None:
    """The more a parent favours a word, the likelier it is to be passed on."""
    config, weights = config_of(child), voice_of(child).weights
    words = sorted({word for parent in parents for word in parent})
    means = {w: total([parent.get(w, 1.0) for parent in parents]) / len(parents) for w in words}
    odds = {word: abs(means[word] - 1) * stream.between(0.5, 1.0) for word in words}
    for word in sorted(words, key=odds.__getitem__, reverse=True)[: config.inherited]:
        mutated = means[word] * (1 + config.mutation * gaussian(stream))
        weights.setdefault(word, clamp(mutated, _LEAST_WEIGHT, MOST_WEIGHT))
