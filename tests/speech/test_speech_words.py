import re
from collections import Counter

import pytest
from brain_scenes import cottage, starve, terrify, with_ada
from society_scenes import heard

from tyrell_actors import DAY
from tyrell_actors.errors import DefinitionError, InputError

PLAIN = {"drift": 0, "asides": 0}
GLAD = {"good", "happy", "glad", "cheerful", "excited", "lively"}
SAD = {"sad", "low", "gloomy", "unhappy", "worried", "uneasy", "nervous"}


def ada(create, personality=True, **speech):
    return with_ada(create, personality, speech=PLAIN | speech, spoken_to=100, brake=101)


def replies(world, text, times, id="ada"):
    return [world.speech.say(id, text, minutes=0) for _ in range(times)]


def words_of(utterances):
    return Counter(word for utterance in utterances for word in utterance.words)


def test_one_thought_comes_out_in_many_short_ways(create):
    world = ada(create)
    starve(world, "ada")
    said = replies(world, "Are you hungry?", 60)
    assert len({tuple(utterance.words) for utterance in said}) > 20
    assert max(len(" ".join(utterance.words).split()) for utterance in said) <= 8
    assert all("yes" not in utterance.words[:-1] for utterance in said)
    words = words_of(said)
    assert min(words["hungry"], words["yes"], words["bread"] + words["soup"]) > 0
    assert words["not"] == words["water"] == 0


def test_a_denial_never_loses_its_not(create):
    for utterance in replies(ada(create), "Are you thirsty?", 40):
        assert "thirsty" not in utterance.words or "not" in utterance.words


def test_a_name_closes_an_utterance(create):
    assert {u.words[-1] for u in replies(ada(create), "What is your name?", 10)} == {"ada"}


def test_a_sad_persons_words_are_sadder(create):
    sad = words_of(replies(ada(create, {"serotonin": 15, "optimism": 0}), "How are you?", 30))
    glad = words_of(replies(ada(create, {"serotonin": 85, "optimism": 1}), "How are you?", 30))
    assert sum(sad[word] for word in SAD) > 20
    assert not GLAD & sad.keys()
    assert sum(glad[word] for word in GLAD) > 20
    assert not SAD & glad.keys()


def test_a_child_sounds_like_its_parents(create):
    modules = ["fellowship", "cradle", "brain", "speech"]
    world = cottage(create, modules=modules, speech=PLAIN | {"use": 0}, spoken_to=100)
    tastes = {"a": {"birds": 8, "songs": 8}, "b": {"soup": 8, "tea": 8}}
    for family, favourites in tastes.items():
        world.place(family)
        parents = [family + "1", family + "2"]
        for id in parents:
            world.person(id, home=family, brain=True, speech=favourites)
        world.cradle.birth(parents, id=family + "3")
    for family, other in ("ab", "ba"):
        weights = world.speech.weights(family + "3")
        assert weights.keys() == tastes[family].keys()
        words = words_of(replies(world, "What do you like?", 60, family + "3"))
        assert sum(words[w] for w in tastes[family]) > 3 * sum(words[w] for w in tastes[other])


def test_saying_a_word_counts_for_more_than_hearing_it_and_both_fade(create):
    world = ada(create, outcome=0)
    world.person("ben", home="room", brain={"inhibition": 2, "talkativeness": 0})
    world.advance(2)
    starve(world, "ada")
    before = world.speech.weights("ada")
    word = next(w for w in world.speech.say("ada", "Hungry?").words[::-1] if w not in before)
    assert world.speech.weights("ada")[word] > world.speech.weights("ben")[word] > 1

    world.speech.say("ada", "Pancakes! " * 3)
    world.tune("brain", {"impulse": 0, "step": 60, "impulses": {"need": -100, "social": -100}})
    gain = world.speech.weights("ada")["pancakes"] - 1
    world.advance(2 * DAY)
    assert world.speech.weights("ada")["pancakes"] - 1 == pytest.approx(gain * 0.96**2)


@pytest.mark.parametrize(("answer", "sign"), [("You are lovely.", 1), ("You are stupid.", -1)])
def test_what_follows_an_utterance_rewards_or_punishes_its_words(create, answer, sign):
    world = ada(create, use=0, hearing=0)
    assert "thirsty" in world.speech.say("ada", "Are you thirsty?").words
    regard = world.brain.relationship("ada", "player")
    world.speech.say("ada", answer)
    assert (world.speech.weights("ada")["thirsty"] - 1) * sign > 0.05
    assert (world.brain.relationship("ada", "player") - regard) * sign > 0


def test_a_word_just_heard_is_primed(create):
    def mentions(priming):
        world = ada(create, priming=priming, use=0, hearing=0)
        starve(world, "ada")
        return words_of(replies(world, "Are you hungry for cheese?", 40))["cheese"]

    assert mentions(30) > 2 * mentions(0)


def test_about_one_utterance_in_twenty_drifts(create):
    world = ada(create, drift=0.05)
    world.brain.interact("ada")
    world.advance(2)  # A newcomer's novelty would add to the chance.
    said = replies(world, "What is your name?", 300)
    assert 6 <= sum(". " in utterance.text for utterance in said) <= 27


def test_a_close_friend_remembers_what_you_told_them_and_a_stranger_does_not(create):
    friend, stranger = ada(create), ada(create)
    friend.brain.interact("ada", 9)
    for world in (friend, stranger):
        world.speech.say("ada", "My dog is called Pepper. I come from Skye and I hate boats.")
    assert friend.speech.say("ada", "Do you remember my dog?").text == "your dog is called pepper."
    assert friend.speech.say("ada", "What about boats?").text == "you hate boats."
    assert "dont" in stranger.speech.say("ada", "Do you remember my dog?").words


def test_the_model_grows_to_its_stages_size_and_no_further(create):
    world = ada(create)
    world.brain.interact("ada", 1)
    for capacity, hours in ((500, 1), (1500, 0)):
        replies(world, "I walked " + "far and wide " * 20, 30)
        model = world.speech.model("ada")
        assert capacity - 70 < model.tokens <= model.capacity == capacity
        world.brain.interact("ada", hours)


def test_a_game_can_replace_the_vocabulary(create):
    world = ada(create)
    world.speech.vocabulary("food_nouns", ["Krill"], replace=True)
    world.speech.vocabulary("emotion_bad", {"hollow": "hunger"}, replace=True)
    starve(world, "ada")
    words = words_of(replies(world, "Hollow?", 30))
    assert min(words["krill"], words["hollow"]) > 0 == words["bread"] == words["hungry"]


def test_someone_makes_do_with_the_categories_that_are_left(create):
    world = ada(create, drift=1)
    for category in ("pronouns", "be_verbs", "discourse_markers", "negation", "thing_nouns"):
        world.speech.vocabulary(category, [], replace=True)
    assert words_of(replies(world, "thirsty?", 10)).keys() == {"thirsty", "no"}


def test_the_mouth_follows_the_speakers_state(create):
    weary = ada(create)
    weary.brain.set_body("ada", {"glycogen": 0})
    slow = weary.speech.say("ada", "Are you thirsty?")
    assert ("slow" in slow.manner, "... " in slow.text, slow.volume < 0.25) == (True, True, True)

    scared = ada(create)
    terrify(scared, "ada", 95)
    panicked = scared.speech.say("ada", "How are you?")
    assert {"emphatic", "stammering", "whispering"} <= set(panicked.manner)
    assert re.match(r"(\w)-\1.*!$", panicked.text)

    assert ada(create, {"boldness": 0.1}).speech.say("ada", "Hello").manner == ["soft"]


@pytest.mark.parametrize(("boldness", "hedges"), [(0.5, True), (0.9, False)])
def test_shaken_confidence_makes_all_but_the_bold_hedge_and_then_clip(create, boldness, hedges):
    world = ada(create, {"boldness": boldness})
    world.tune("brain", {"prediction_learning": 0})
    while world.brain.state("ada").confidence > 12:
        world.sense("comet", place="room")
        world.advance(4)
    said = world.speech.say("ada", "Are you thirsty?")
    assert bool(re.search("maybe|i think", said.text)) == hedges
    assert ("clipped" in said.manner) == hedges == (" am " not in said.text)


def test_a_blocked_thought_comes_out_once_the_silence_has_grown(create):
    world = with_ada(create, speech=PLAIN, silence=10, impulse=20)
    starve(world, "ada")
    spoken = heard(world, "spoke")
    world.speech.say("ada", "Hello")
    world.brain.set_body("ada", {"bladder": 99})
    assert len(spoken) == 1
    world.advance(9)
    assert spoken[1].time > spoken[0].time + 1


def test_a_sleeper_does_not_answer(create):
    world = ada(create)
    world.action("sleep", minutes=60, tags="sleep")
    world.direct("ada", "sleep")
    assert world.speech.say("ada", "Hello") is None


@pytest.mark.parametrize(
    "text", ["", "?!.", "^ . ^", "{0} %s <b>$(ls)</b> \x1b[2J \\1 (", "犬 が 好き です", "x" * 280]
)
def test_what_a_player_types_is_only_data(create, text):
    world = ada(create, asides=1)
    world.brain.interact("ada", 30)
    for utterance in replies(world, text, 2) + replies(world, text[:200] + "?", 2):
        assert re.fullmatch(r"[\w ,.?!-]+", utterance.text)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda w: w.speech.say("ada", "x" * 281), "at most 280 characters"),
        (lambda w: w.speech.say("ben", "hello"), "has no brain"),
        (lambda w: w.speech.vocabulary("food", ["kelp"]), "food_nouns"),
        (lambda w: w.speech.vocabulary("food_nouns", [" "]), "printable"),
    ],
)
def test_bad_words_are_refused(create, call, message):
    world = ada(create)
    world.person("ben", home="room")
    before = world.hash()
    with pytest.raises((InputError, DefinitionError), match=message):
        call(world)
    assert world.hash() == before


@pytest.mark.parametrize("word", ["hot-dog", "o'clock tea", "fish 'n' chips"])
def test_a_word_with_punctuation_in_it_is_heard_and_learnt(create, word):
    world = cottage(create)
    world.speech.vocabulary("food_nouns", [word, "plain chips", "sweet tea"])
    world.person("ada", home="room", brain=True)
    world.advance(3)
    world.speech.say("ada", f"I like {word}.")
    assert world.speech.weights("ada")[word] > 1
