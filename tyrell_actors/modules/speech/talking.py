"""Speaking a thought, being overheard, and being spoken to."""

from tyrell_actors.core.person import Person
from tyrell_actors.modules.brain import senses, thinking, tiers
from tyrell_actors.modules.brain.state import Mind, mind_of
from tyrell_actors.modules.brain.views import Thought
from tyrell_actors.modules.speech import hearing, learning, model, mouth
from tyrell_actors.modules.speech.activation import background, pools_for
from tyrell_actors.modules.speech.grammar import Said, Speaker
from tyrell_actors.modules.speech.hearing import Gist
from tyrell_actors.modules.speech.learning import config_of
from tyrell_actors.modules.speech.lexicon import Lexicon, tokens_of
from tyrell_actors.modules.speech.state import voice_of
from tyrell_actors.modules.speech.views import Utterance

_HEARD = 0.12
"""An ordinary voice as a stimulus: within what the first predictive level absorbs."""
_FEELING_STRENGTH = 0.45
_AUDIBLE = 0.25
_MOST_COUNTED = 3
_LATELY = 40
"""An aside is not repeated within this many sentences."""


class _Turn:
    """One utterance in the making."""

    def __init__(self, mind: Mind) -> None:
        self.mind, self.stream = mind, mind.stream
        self.voice, self.config = voice_of(mind.person), config_of(mind.person)
        self.lexicon = mind.world.rules.derived(Lexicon)
        self.model = model.Model(self.voice)

    def weight(self, word: str) -> float:
        return learning.pull_of(self.voice, word, self.config, self.mind.now_ms)

    def pull(self, previous: str, word: str) -> float:
        seen = self.model.count(previous, word) if previous else 0
        return self.weight(word) * (1 + min(seen, _MOST_COUNTED) / _MOST_COUNTED)

    def retell(self, opening: list[str]) -> list[str]:
        return self.model.go_on(opening, self.config.most_words, self.stream, self.weight)

    def words(self, thought: Thought, gist: Gist | None) -> list[Said]:
        keywords = [] if gist is None else gist.keywords
        if opening := model.opening_about(self.voice, keywords, self.config.most_words):
            return [Said(token, "retold") for token in self.retell(opening)]
        if thought.kind == "drift":
            return [Said(thought.text, "retold")]
        pools = pools_for(self.mind, thought, yes_or_no=gist is not None and gist.is_yes_or_no)
        speaker = Speaker(self.lexicon, self.config, self.stream, self.pull)
        said = speaker.compose(pools, *background(self.mind, thought))
        fillers = self.lexicon.fitting("discourse_markers", "") or ["..."]
        return said or [Said(self.stream.choice(fillers), "marker")]

    def extra(self, *, is_reply: bool) -> str:
        """A stray word, musing or memory; or in a close friend's reply, something you told them."""
        mind, stream = self.mind, self.stream
        nature = mind.levels["novelty"] / 100 + mind.personality["talkativeness"] - 0.5
        if stream.chance(self.config.drift * (1 + nature)):
            nouns, memories = self.lexicon.nouns, mind.brain.memories
            strays = [nouns[stream.weighted(list(map(self.weight, nouns)))]] if nouns else []
            strays += [stream.choice(mind.config.musings)] if mind.config.musings else []
            if memories and (verbs := self.lexicon.cued("think_verbs", "forget")):
                strays.append(f"{verbs[0]} {stream.choice(memories).subject}?")
            return stream.choice(strays).lower() if strays else ""
        is_chatty = is_reply and mind.levels["stress"] == 0 and bool(self.voice.told)
        if not is_chatty or not stream.chance(self.config.asides * self.voice.capacity / 5000):
            return ""
        aside = " ".join(self.retell(stream.choice(self.voice.told).split()[:2]))
        return "" if aside in self.voice.chatter[-_LATELY:] else aside


def speak(person: Person, thought: Thought, to: str | None, gist: Gist | None) -> Utterance | None:
    if (mind := mind_of(person)) is None:
        return None
    learning.judge_outcome(mind)
    turn = _Turn(mind)
    said = [Said(word.lower(), role) for word, role in turn.words(thought, gist)]
    is_reply = to is not None and thought.topic not in ("insult", "farewell")
    extra = turn.extra(is_reply=is_reply and said[0].role != "retold")
    spoken = mouth.deliver(mind, said, extra, thought.kind)
    _absorb(person, spoken.words, turn.config.use)
    _absorb(person, tokens_of(extra), 0.0)
    turn.voice.awaiting = list(spoken.words), mind.now.reward, mind.now_ms

    if to is not None:
        mind.world.log("spoke", person.id, {"target": to, "text": spoken.text})
    delivery = {"manner": spoken.manner, "volume": spoken.volume, "pace": spoken.pace}
    mind.world.emit("spoke", id=person.id, to=to, text=spoken.text, **delivery)
    for other in senses.nearby(person) if spoken.volume >= _AUDIBLE else ():
        listener = mind_of(other)
        if listener is not None and listener.now.output != "sleep":
            senses.take_in(listener, "speech", person.id, _HEARD * spoken.volume / 0.6)
            _absorb(other, spoken.words, turn.config.hearing)
    return spoken


def _absorb(person: Person, words: list[str], gain: float) -> None:
    learning.take_up(person, words, gain)
    voice = voice_of(person)
    if tokens := tokens_of(" ".join(words)):
        voice.chatter.append(" ".join(tokens))
        model.fit(voice)


def be_addressed(person: Person, text: str, by: str, minutes: float) -> Utterance | None:
    mind = tiers.interact(person, minutes / 60, by)
    senses.take_in(mind, "speech", by, _HEARD, details={"to": person.id})
    if mind.now.output == "sleep":
        return None
    gist = hearing.understand(mind, text)
    if gist.feeling is not None:
        senses.take_in(mind, gist.feeling, by, _FEELING_STRENGTH)
    learning.judge_outcome(mind)
    config, lexicon = config_of(person), mind.world.rules.derived(Lexicon)
    learning.take_up(person, lexicon.entries_in(tokens_of(text)), config.hearing)
    reply: Utterance | None = thinking.think(
        mind, thinking.Prompt(by, gist.topic, gist.about, gist)
    )

    voice = voice_of(person)
    for tokens, is_question in hearing.sentences_of(text, lexicon):
        is_news = not is_question and len(tokens) > 2 and gist.feeling is None
        if is_news and gist.topic not in ("greeting", "farewell", "speaker"):
            clauses = hearing.clauses_of(tokens, lexicon)
            voice.told += [" ".join(model.mirrored(clause, config.mirror)) for clause in clauses]
        else:
            voice.chatter.append(" ".join(tokens))
    model.fit(voice)
    return reply
