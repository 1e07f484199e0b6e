import pytest
from tools_scenes import entry, harbour, listen, stage

import tyrell_actors as tyrell


def test_a_chronicle_tells_an_errand_line_by_line(create):
    world = stage(create, modules=[])
    world.direct("oda", "eat")
    world.advance(45)
    assert world.westmarch.chronicle("oda") == [
        "08:00 appeared at home",
        "08:00 was sent to eat",
        "08:00 set out for the canteen to eat",
        "08:10 arrived at the canteen",
        "08:10 started eating at the canteen",
        "08:40 finished eating",
        "08:40 was done with the errand",
    ]
    assert len(world.westmarch.chronicle("oda", 490)) == 4


def test_a_deed_is_found_under_both_people(create):
    world = stage(create)
    world.did("oda", "thanked", to="bram")
    world.did("oda", "sang")
    assert [e.data["verb"] for e in world.westmarch.find("did", who="bram")] == ["thanked"]
    assert world.westmarch.chronicle("bram")[-1] == "08:00 Oda thanked Bram"
    assert world.westmarch.chronicle("oda")[-1] == "08:00 sang"


def test_find_takes_kinds_and_both_ends_of_a_span(create):
    world = stage(create)
    for kind in ("bell", "horn", "bell", "bell"):
        world.log(kind)
        world.advance(10)
    assert [e.time for e in world.westmarch.find("bell", since=480, until=500)] == [480, 500]
    assert len(world.westmarch.find(["bell", "horn"], since=490)) == 3


def test_the_logs_of_regions_merge_alike_on_any_number_of_workers():
    logs = []
    for workers in (0, 2):
        with harbour(workers=workers) as world:
            world.advance(300)
            logs.append(world.westmarch.chronicle())
    assert logs[0] == logs[1] == sorted(logs[0], key=lambda line: line[:5])
    assert "08:10 Oda arrived at the canteen" in logs[0]


def test_a_game_that_keeps_log_events_can_chronicle_what_the_log_has_dropped():
    with harbour(config={"log_size": 3}) as world:
        heard = listen(world)
        world.advance(300)
        assert len(world.westmarch.find()) <= 6 + 3
        assert world.westmarch.chronicle("oda", heard)[0] == "08:00 set out for the canteen to eat"


@pytest.mark.parametrize(
    ("logged", "words"),
    [
        (entry(0, "sneezed", "oda"), "sneezed"),
        (entry(0, "sneezed", "oda", times=3), 'sneezed {"times": 3}'),
        (entry(0, "fact", key="rain", value=True), "the fact rain became true"),
        (
            entry(0, "away", "oda", until=1500, summary="at sea"),
            "went away (at sea) until 01:00 on day 1",
        ),
        (entry(0, "gone", "oda", why="died"), "died"),
        (entry(0, "set-out", "oda", to="loft"), "headed home"),
        (entry(0, "interrupted", "oda", action="nap", by="eat"), "broke off to eat"),
        (
            entry(0, "failed", "oda", action="eat", place="canteen", why="no_free_slot"),
            "gave up on eating at the canteen: there was no room",
        ),
        (
            {"time": 0, "kind": "did", "who": "oda", "data": {"verb": "paid", "to": "player"}},
            "paid the player",
        ),
    ],
)
def test_an_entry_is_put_in_words_that_follow_a_name(create, logged, words):
    assert stage(create).westmarch.describe(logged) == words


def test_a_known_kind_logged_with_strange_data_can_still_be_told(create):
    world = stage(create)
    kinds = ["started", "set-out", "failed", "did", "sensed", "away", "directed", "finished"]
    kinds += [kind for module in world._engine.rules.modules for kind in module.words]
    odd = {key: [1] for key in ["action", "place", "target", "to", "until", "key", "by", "kind"]}
    for kind in kinds:
        world.log(kind, "oda")
        world.log(kind, None, odd)
    assert len(world.westmarch.chronicle()) == 3 + 2 * len(kinds)
    assert world.irulan.tell()
    assert world.irulan.threads() == []


def test_a_games_own_module_supplies_its_words(create):
    class Tides(tyrell.Module):
        name = "tides"
        words = {"soaked": lambda entry, world: f"got wet to the {entry.data['depth']}"}
        newsworthiness = {"soaked": 0.4}

    world = stage(create, extra=[Tides()])
    world.advance(1)
    world.log("soaked", "oda", {"depth": "knee"})
    (best,) = world.irulan.recap(limit=1)
    assert (best.text, best.score) == ("Oda got wet to the knee.", 0.8)


def test_what_is_not_an_entry_is_refused(create):
    world = stage(create)
    with pytest.raises(tyrell.InputError, match="time, kind, who and data"):
        world.westmarch.describe({"kind": "bell"})
    with pytest.raises(tyrell.InputError, match="since"):
        world.westmarch.chronicle("oda", "noon")
