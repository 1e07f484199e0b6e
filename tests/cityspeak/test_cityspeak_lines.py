import json
from collections import Counter

import pytest
from cityspeak_scenes import key, street
from society_scenes import heard

from tyrell_actors import DAY, DefinitionError, InputError
from tyrell_actors.world_file import from_dict


def test_the_most_specific_line_that_fits_wins(create):
    world = street(create)
    talk = world.cityspeak
    talk.line("bare", topic="greet")
    talk.line("smith", topic="greet", who="job:smith")
    talk.line("rich", topic="greet", when=["hour<1", "is:old"], to="target.person:bram")
    assert key(talk.choose("oda", to="bram", topic="greet")) == "rich"
    assert key(talk.choose("oda", topic="greet")) == "smith"
    assert key(talk.choose("bram", to="oda", topic="greet")) == "bare"
    talk.line("pushy", topic="greet", priority=2.5)
    assert key(talk.choose("oda", topic="greet")) == "pushy"
    assert key(talk.choose("oda", to="bram", topic="greet")) == "rich"


def test_a_line_without_a_topic_answers_any_unless_exact(create):
    talk = street(create).cityspeak
    talk.add_lines([{"key": "hm"}, {"key": "rain", "topic": "weather"}])
    assert [key(talk.choose("oda", topic=t)) for t in ("weather", "war", None)] == [
        "rain",
        "hm",
        "hm",
    ]
    assert talk.choose("oda", topic="war", exact=True) is None
    assert key(talk.choose("oda", topic="weather", exact=True)) == "rain"


@pytest.mark.parametrize("who", ["oda", "tag:old", "job:smith", "group:guild", ["is:old"]])
def test_who_picks_out_the_speaker(create, who):
    world = street(create, "fellowship")
    world.fellowship.group("guild", members=["bram"])
    world.fellowship.join("guild", "oda")
    world.fellowship.join("guild", "bram", False)
    world.cityspeak.line("mine", who=who)
    assert [key(world.cityspeak.choose(id)) for id in ("oda", "bram")] == ["mine", None]


def test_equals_are_drawn_by_weight_and_choosing_changes_nothing(create):
    world = street(create)
    world.cityspeak.line("often", weight=3, text=["a", "b"])
    world.cityspeak.line("seldom")
    world.cityspeak.line("lucky", when="chance:0.2")
    before = world.hash()
    drawn = [world.cityspeak.choose("oda", salt=n) for n in range(500)]
    counts = Counter(said.key for said in drawn)
    assert counts == pytest.approx({"lucky": 100, "often": 300, "seldom": 100}, abs=30)
    assert {said.text for said in drawn} == {"a", "b", None}
    assert world.cityspeak.choose("oda", salt=7) == drawn[7]
    assert world.hash() == before
    for _ in range(20):
        world.advance(1)
        assert world.cityspeak.choose("oda") == world.cityspeak.say("oda")


def test_skipped_lines_are_out_and_avoided_ones_a_last_resort(create):
    world = street(create)
    talk = world.cityspeak
    talk.line("best", priority=2, text="first")
    talk.line("best", priority=1, text="second")
    talk.line("plain")
    assert key(talk.choose("oda", avoid=lambda key: key == "best")) == "plain"
    assert talk.choose("oda", avoid=lambda key: True).text == "first"
    assert talk.choose("oda", skip=lambda line: line.priority == 2).text == "second"
    assert talk.choose("oda", skip=["best", "plain"]) is None
    world.define_input("ask", lambda ctx, _: ctx.world.cityspeak.choose("oda", avoid=bool).key)
    assert world.input("ask", person="oda") == "best"


def test_saying_records_applies_logs_and_tells(create):
    world = street(create)
    world.person("ivo", home="mill", name="Ivo")
    talk, events = world.cityspeak, heard(world, "say")
    talk.line("boast", text="I made this.", once=True, then="pride+=1", priority=2)
    talk.line("sigh", cooldown=30)
    talk.choose("oda")
    assert not world.lang.test("said:boast", person="oda")
    said = talk.say("oda", to="ivo")
    assert (events[0].who, events[0].to, events[0].text) == ("oda", "ivo", said.text)
    assert world.get("oda").vars == {"pride": 1}
    (entry,) = world.westmarch.find(kind="said")
    assert entry.data == {"key": "boast", "to": "ivo"}
    assert world.westmarch.describe(entry) == 'said "I made this." to Ivo'
    assert [key(talk.say("oda")) for _ in range(2)] == ["sigh", None]
    assert "lately said: sigh, boast" in world.describe("oda")
    assert key(talk.choose("bram")) == "boast"
    world.relocate("oda", "inn")
    world.advance(29)
    assert talk.choose("oda") is None
    world.advance(1)
    assert key(talk.choose("oda")) == "sigh"
    assert world.lang.test("said:boast", person="oda")


def test_a_reply_is_a_topic_to_choose_on_or_a_line_given_outright(create):
    talk = street(create).cityspeak
    talk.line("ask", topic="hello", reply="topic:health")
    talk.line("fine", topic="health", to="target.person:oda", reply="good")
    talk.line("good", topic="end", text=["Good.", "Grand."], when="fact:never")
    fine = talk.answer(talk.choose("oda", "wren", "hello"), "wren")
    assert (fine.who, fine.to, fine.key) == ("wren", "oda", "fine")
    good = talk.answer(fine, "oda")
    assert good.text == "Good."
    assert talk.answer(good, "wren") is None
    assert key(talk.answer({"who": "player", "reply": "good"}, "wren")) == "good"


def test_an_action_says_its_line_as_it_starts_and_not_on_the_way(create):
    world = street(create)
    world.cityspeak.line("toast", topic="drink", when="place:inn")
    world.action("drink", at="inn", minutes=20, target="person", says="drink")
    events = heard(world, "say")
    world.direct("oda", "drink", target="wren")
    world.advance(60)
    assert [(e.time, e.who, e.to) for e in events] == [(10, "oda", "wren")]


def test_lines_read_mood_beliefs_and_files(create):
    world = street(create, "reverie")
    talk = world.cityspeak
    talk.line("low", when="mood<0.5")
    talk.line("news", when="believes:fire", priority=1)
    talk.line("you_again", to="file:player.snubbed>0", priority=2)
    world.deed("snubbed")
    assert talk.choose("oda", "player") is None
    world.reverie.feel("oda", "grief")
    assert key(talk.choose("oda", "player")) == "low"
    world.reverie.believe("oda", "fire", True)
    assert key(talk.choose("oda", "player")) == "news"
    world.did("player", "snubbed", to="oda")
    assert key(talk.choose("oda", "player")) == "you_again"


def test_a_line_added_in_play_is_taken_back_by_a_rewind_and_a_save_keeps_what_was_said(create):
    world, loaded = street(create), street(create)
    world.advance(10)
    world.cityspeak.add_lines(
        [{"key": "a", "reply": "b", "once": True}, {"key": "b", "topic": "x"}]
    )
    world.cityspeak.say("oda")
    loaded.cityspeak.line("a", once=True)
    loaded.load(json.dumps(world.save()))
    assert [key(loaded.cityspeak.choose(id)) for id in ("oda", "bram")] == [None, "a"]
    world.advance(10)
    world.rewind(15)
    assert world.cityspeak.choose("bram") is None


def test_a_world_file_declares_lines_practices_and_acts():
    content = {
        "places": [{"id": "inn"}],
        "actions": [{"id": "sing", "minutes": 5, "says": "song", "social": "duet"}],
        "people": [{"id": "oda", "home": "inn"}],
        "cityspeak": {
            "lines": [{"key": "la", "who": "oda"}, {"key": "la", "topic": "song"}],
            "practices": [{"id": "choir", "at": "inn", "roles": {"alto": {"actions": "sing"}}}],
            "acts": [{"id": "duet", "feelings": {"accepted": "helped"}}],
        },
    }
    with from_dict(content) as world:
        assert key(world.cityspeak.choose("oda")) == "la"
        assert world.cityspeak.role_of("oda", "alto")
        assert world.cityspeak.resolve("duet", "player", "oda")


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"who": "odda"}, "unknown person, 'odda'.*'oda'"),
        ({"who": "mood<0.3"}, "give a list"),
        ({"who": "group:gild"}, "unknown group"),
        ({"reply": "fin"}, "unknown line, 'fin'"),
        ({"reply": "topic:"}, "which topic"),
        ({"when": "said:fin"}, "unknown line"),
        ({"when": "role"}, "say which"),
        ({"weight": 0}, "weight must be more than 0"),
        ({"topik": "x"}, "no field 'topik'.*topic"),
    ],
)
def test_one_bad_line_keeps_the_whole_list_out(create, fields, complaint):
    world = street(create, "fellowship")
    world.advance(1)
    with pytest.raises(DefinitionError, match=f"line 'bad'.*{complaint}"):
        world.cityspeak.add_lines([{"key": "fine"}, {"key": "bad", **fields}])
    assert not world.definitions("line")


def test_bad_calls_are_refused_and_change_nothing(create):
    world = street(create)
    talk = world.cityspeak
    talk.act("hug")
    talk.line("oops", topic="oops", then=["pride+=1", lambda ctx: 1 / 0])
    talk.line("bye")
    world.remove("wren")
    world.advance(DAY)
    before = world.hash()
    for call, args in (
        (talk.say, ["nobody"]),
        (talk.say, ["wren"]),
        (talk.say, ["oda", None, "oops"]),
        (talk.answer, [None, "oda"]),
        (talk.converse, ["oda", "oda"]),
        (talk.resolve, ["hugg", "oda", "bram"]),
        (talk.resolve, ["hug", "oda", "oda"]),
        (talk.room, ["moon"]),
    ):
        with pytest.raises(InputError):
            call(*args)
    for lines in ("hello", ["hello"]):
        with pytest.raises(DefinitionError, match="add_lines"):
            talk.add_lines(lines)
    assert talk.choose("wren") is None
    assert world.hash() == before
