import pytest
from tools_scenes import entry, listen, stage

import tyrell_actors as tyrell


def meal(time, who="oda", action="eat", minutes=30, place="canteen", **data):
    return [
        entry(time, "started", who, action=action, place=place, **data),
        entry(time + minutes, "finished", who, action=action, place=place),
    ]


def texts(beats):
    return [beat.text for beat in beats]


def test_a_slight_feeling_told_four_times_scores_0_338_and_with_focus_0_675(create):
    world = stage(create)
    world.reverie.feeling("chilly", weight=-0.05, minutes=5)
    for _ in range(4):
        world.advance(10)
        world.reverie.feel("oda", "chilly")
    felt = world.westmarch.find("felt")
    assert [beat.score for beat in world.irulan.beats(felt)] == [0.338] * 4
    assert world.irulan.beats(felt, focus={"oda": 2})[0].score == 0.675
    assert world.irulan.beats(felt, focus={"oda": 0.5})[0].score == 0.338


def test_a_jobs_action_done_alone_five_times_scores_0_054(create):
    world = stage(create)
    world.action("gut", minutes=30, job="fishwife")
    shifts = [e for hour in range(5) for e in meal(60 * hour, action="gut")]
    assert [beat.score for beat in world.irulan.beats(shifts)] == [0.054] * 5


@pytest.mark.parametrize(
    ("kind", "score"),
    [("joined", 0.1), ("sneezed", 0.6), ("did", 0.9), ("gone", 1), ("timer", None), ("day", None)],
)
def test_something_told_once_scores_twice_its_base(create, kind, score):
    beats = stage(create).irulan.beats([entry(0, kind, "oda")])
    assert [beat.score for beat in beats] == ([score] if score else [])


def test_company_and_a_refusal_raise_an_actions_score(create):
    irulan = stage(create).irulan
    asked = meal(0, action="flirt", target="bram")
    assert irulan.beats(asked)[0].score == 0.5
    (beat,) = irulan.beats([*asked, entry(30, "social", "oda", target="bram", ok=False)])
    assert beat.score == 0.8
    assert beat.text == "Oda flirted with Bram at the canteen, but was turned down."


def test_weights_replace_a_base_and_the_minimum_drops_the_rest(create):
    irulan = stage(create).irulan
    entries = [*meal(0), entry(40, "timer", name="noon"), entry(50, "sneezed", "oda")]
    beats = irulan.beats(entries, weights={"timer": 0.25, "sneezed": 0}, minimum=0.31)
    assert texts(beats) == ["The timer noon rang."]


def test_an_action_absorbs_its_walk_repeats_and_closing_feeling(create):
    world = stage(create)
    world.reverie.feeling("fed", weight=0.1, minutes=60, tell="felt the better for it")
    tell = {"did": "had soup at {place}", "doing": "eating soup"}
    world.action("eat", at="canteen", minutes=30, rank=-1, feels=["fed"], tell=tell)
    world.direct("oda", "eat", repeat=True)
    heard = listen(world)
    world.advance(105)
    (beat,) = world.irulan.beats(heard)
    assert (beat.time, beat.who, beat.place) == (480, ("oda",), "canteen")
    assert beat.text == "Oda had soup at the canteen and felt the better for it."


def test_a_walk_to_a_shut_door_is_one_beat(create):
    world = stage(create)
    world.direct("oda", "eat")
    heard = listen(world)
    world.advance(5)
    world.fact("closed:canteen", True)
    world.advance(6)
    assert world.irulan.beats(heard)[0].text == (
        "Oda set out for the canteen to eat, but it was closed."
    )


def test_bystanders_are_company_in_public_and_go_unmentioned_at_home(create):
    irulan = stage(create).irulan
    met = entry(0, "met", "oda", target="bram")
    start, end = meal(0)
    assert irulan.beats([start, met, end])[0].text in {
        f"Oda ate at the canteen {link} Bram."
        for link in ("in the company of", "alongside", "and ran into")
    }
    start, end = meal(0, action="sleep", minutes=480, place="loft")
    assert texts(irulan.beats([start, met, end])) == ["Oda spent eight hours sleeping at home."]


@pytest.mark.parametrize(
    ("action", "fields", "words"),
    [
        ("chat", {}, "chatted at the canteen"),
        ("bake_bread", {}, "baked bread at the canteen"),
        ("study", {}, "studied at the canteen"),
        ("sing", {}, "sang at the canteen"),
        ("a", {"label": "Having a drink"}, "had a drink at the canteen"),
        ("a", {"label": "Breakfast"}, "spent half an hour on breakfast at the canteen"),
        ("a", {"label": "on patrol"}, "was on patrol at the canteen"),
        (
            "a",
            {"label": "Lunch", "tell": "went to {place} for {it}"},
            "went to the canteen for {it}",
        ),
    ],
)
def test_words_come_from_the_tell_else_the_label_else_the_id(create, action, fields, words):
    world = stage(create)
    world.action(action, minutes=30, **fields)
    assert texts(world.irulan.beats(meal(0, action=action))) == [f"Oda {words}."]


def test_a_retelling_uses_the_same_variants(create):
    variants = ["dined", "supped", "feasted"]
    worlds = [stage(create), stage(create)]
    for world in worlds:
        world.action("eat", minutes=30, tell=variants)
    meals = [e for hour in range(24) for e in meal(60 * hour)]
    told = texts(worlds[0].irulan.beats(meals))
    assert set(told) == {f"Oda {variant}." for variant in variants}
    assert texts(worlds[1].irulan.beats(meals[20:])) == told[10:]


def test_a_beat_orders_happenings_feelings_and_actions_and_takes_their_best_score(create):
    world = stage(create)
    world.reverie.feeling("glum", weight=-0.2, minutes=60)
    entries = [*meal(0), entry(0, "felt", "oda", feeling="glum"), entry(0, "sneezed", "oda")]
    (beat,) = world.irulan.beats(entries)
    assert (beat.text, beat.score) == ("Oda sneezed, felt glum and ate at the canteen.", 0.9)


def test_people_who_do_the_same_at_once_share_a_beat(create):
    world = stage(create)
    for who in ("oda", "bram"):
        world.reverie.feel(who, "frustrated")
    (beat,) = world.irulan.beats(world.westmarch.find("felt"))
    assert (beat.who, beat.text) == (("oda", "bram"), "Oda and Bram were frustrated.")


def test_a_deed_is_not_told_again_as_the_action_behind_it(create):
    world = stage(create)
    world.deed("teased", tell="made fun of {to}")
    world.action("tease", minutes=5, target="person", deed="teased", rank=-1)
    deed = entry(5, "did", "oda", verb="teased", to="bram", place="canteen")
    entries = [*meal(0, action="tease", minutes=5, target="bram"), deed]
    assert texts(world.irulan.beats(entries)) == ["Oda made fun of Bram at the canteen."]


def test_a_story_has_a_paragraph_for_each_part_of_the_day(create):
    entries = [
        *meal(479, action="wash", place="loft", minutes=1),
        *meal(480),
        *meal(510, action="read"),
        *meal(600, "bram", "fish"),
        *meal(1440 + 60, "cass"),
    ]
    assert stage(create).irulan.tell(entries).split("\n\n") == [
        "On day 0, early in the morning, Oda washed at home.",
        "In the morning, Oda ate at the canteen, then read. Later Bram fished at the canteen.",
        "On day 1, in the small hours, Cass ate at the canteen.",
    ]


def test_a_limit_keeps_the_best_beats_that_are_unlike_each_other(create):
    entries = [entry(480 + n, "did", "oda", verb="waved") for n in range(9)] + meal(600, "bram")
    assert stage(create).irulan.tell(entries, limit=2) == (
        "In the morning, Oda waved. Later Bram ate at the canteen."
    )


def test_someones_day_leaves_out_the_humdrum_and_other_people(create):
    entries = [*meal(480), *meal(600), *meal(700, "bram", "fish")]
    entries.append(entry(800, "did", "cass", verb="thanked", to="oda"))
    irulan = stage(create).irulan
    assert irulan.day("oda", entries) == "In the afternoon, Cass thanked Oda."
    assert irulan.day("oda", entries, minimum=0).count("ate") == 2


def test_a_recap_is_the_best_beats_in_time_order_and_the_earlier_wins_a_tie(create):
    entries = [entry(1, "sneezed", "oda"), entry(2, "coughed", "bram"), entry(3, "gone", "cass")]
    assert texts(stage(create).irulan.recap(entries, 2)) == ["Oda sneezed.", "Cass left for good."]


def test_threads_follow_a_crime_and_a_quarrel_best_first(create):
    entries = [
        entry(1, "did", "oda", verb="snubbed", to="bram"),
        entry(2, "did", "cass", verb="waved", to="oda"),
        entry(3, "sensed", "cass", kind="theft", witnesses=1),
        entry(3, "witnessed", "bram", actor="cass", kind="theft", recognized=True),
        entry(4, "did", "bram", verb="snubbed", to="oda"),
        entry(5, "told", "bram", to="oda", key="did:cass:theft", value=True, lie=False),
    ]
    threads = stage(create).irulan.threads(entries)
    assert [(thread.key, [beat.time for beat in thread.beats]) for thread in threads] == [
        ("did:cass:theft", [3, 3, 5]),
        ("between:bram:oda", [1, 4]),
    ]
    assert threads[1].text == "Oda snubbed Bram. Bram snubbed Oda."
    assert stage(create).irulan.threads(entries[:2] + entries[4:5], weights={"did": 0.2}) == []


def test_a_game_can_replace_the_words_for_a_kind_or_silence_it(create):
    irulan = stage(create).irulan
    entries = [entry(0, "gone", "oda", why="left"), entry(1, "sneezed", "bram")]
    irulan.words("gone", lambda entry, world: f"sailed from {world.get(entry.who).home}")
    irulan.words("sneezed", lambda entry, world: "")
    assert texts(irulan.beats(entries)) == ["Oda sailed from loft."]
    irulan.words("gone", None)
    assert texts(irulan.beats(entries)) == ["Oda left for good."]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"minimun": 1}, "Did you mean 'minimum'"),
        ({"focus": {"oda": "high"}}, "focus"),
        ({"limit": 0}, "limit"),
        ({"entries": [3]}, "an entry has"),
    ],
)
def test_bad_options_are_refused(create, options, message):
    with pytest.raises(tyrell.InputError, match=message):
        stage(create).irulan.tell(**options)


def test_someones_day_has_the_whole_of_what_was_aimed_at_them(create):
    entries = meal(480, "cass", "dance", target="oda")
    assert stage(create).irulan.day("oda", entries) == (
        "In the morning, Cass danced with Oda at the canteen."
    )


@pytest.mark.parametrize("disguise", [0, 1])
def test_a_theft_and_its_witness_are_one_thread_even_if_the_thief_wore_a_mask(create, disguise):
    world = stage(create)
    world.wormtongue.crime("theft", severity=0.8)
    world.advance(1)
    world.sense("theft", "cass", place="loft", seen_by=["oda"], disguise=disguise)
    (thread,) = world.irulan.threads(481)
    assert (thread.key, thread.who) == ("did:cass:theft", ("cass", "oda"))


def test_a_criminal_action_scores_as_a_crime_and_is_told_once(create):
    world = stage(create)
    world.wormtongue.crime("theft", severity=0.8)
    world.action("steal", at="loft", minutes=5, rank=-1, crime="theft", tell="lifted a purse")
    world.direct("cass", "steal")
    heard = listen(world)
    world.advance(1)
    beats = world.irulan.beats(heard, weights={"directed": 0})
    assert [(b.text, b.score) for b in beats if "cass" in b.who] == [("Cass lifted a purse.", 1)]
