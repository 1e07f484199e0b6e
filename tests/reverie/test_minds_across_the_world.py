import json

import pytest
from reverie_scenes import flat, three_districts
from society_scenes import heard

import tyrell_actors as tyrell
from tyrell_actors import DAY, HOUR

QUERIES = ("feelings", "stress_parts", "memories", "shifts", "beliefs", "mood", "emotion")


def fill_adas_mind(world):
    world.tune("reverie", {"core_chance": 1, "breaks": 6})
    for _ in range(3):
        world.did("ben", "snubbed", to="ada", what={"at": [1, 2.5]}, seen_by=["cy"])
        world.reverie.recall("ada", n=1)
    world.reverie.recall("ada", n=1)
    world.reverie.recall("ada", n=1)
    world.reverie.believe("ada", "rats", {"count": 3}, "told", "cy", 0.5, hops=1)
    world.reverie.silence("ada", "rats")


def mind(world):
    answers = {name: getattr(world.reverie, name)("ada") for name in QUERIES}
    return answers | {"file": world.reverie.file("ada", "ben")}


@pytest.mark.parametrize("settings", [{"workers": 2}, {"config": {"strict": True}}])
def test_a_whole_mind_moves_between_regions(create, settings):
    world = three_districts(create, **settings)
    world.advance(1)
    fill_adas_mind(world)
    before = mind(world)
    assert all(before.values())
    for place, region in (("canteen", "quay"), ("cy_home", "marsh")):
        world.relocate("ada", place)
        assert {row.id: row.people for row in world.regions()}[region] == 2
        assert mind(world) == before


def test_one_hash_whatever_the_workers_saves_and_rewinds(create):
    def play(**settings):
        world = three_districts(create, esper={"keep": 3 * DAY}, **settings)
        world.advance(HOUR)
        fill_adas_mind(world)
        world.advance_to(20 * HOUR)
        world.tune("reverie", {"forgetting": 2})
        return world

    alone, shared, loaded = play(), play(workers=2), three_districts(create)
    midway = mind(alone)
    loaded.load(json.dumps(alone.save(with_history=True)))
    assert mind(loaded) == mind(shared) == midway

    broke, arrivals = heard(alone, "broke"), heard(alone, "arrive")
    for world in (alone, shared, loaded):
        world.advance_to(2 * DAY)
    assert broke
    assert ("ada", "canteen") in {(event.id, event.place) for event in arrivals}
    assert alone.hash() == shared.hash() == loaded.hash()

    for world in (shared, loaded):
        world.seek(20 * HOUR)
        assert mind(world) == midway
        world.seek(2 * DAY)
        assert world.hash() == alone.hash()


def test_pulls_choose_the_same_whether_or_not_decisions_are_recorded(create):
    def play(recorded):
        world = flat(create)
        world.palantir.enabled = recorded
        world.reverie.feeling("restless", weight=0, minutes=DAY, boost={"outdoors": 30})
        world.action("sit", minutes=10, base=1)
        world.action("roam", minutes=10, base=0.04, tags=["outdoors"])
        world.reverie.feel("kofi", "restless")
        world.advance(5 * HOUR)
        return world

    unwatched = play(False)
    assert "roam" in {entry.data["action"] for entry in unwatched.westmarch.find(kind="started")}
    assert unwatched.hash() == play(True).hash()


def test_looking_into_a_mind_changes_nothing(create):
    world = three_districts(create, config={"strict": True})
    world.advance(1)
    fill_adas_mind(world)
    before = world.hash()
    shown = world.palantir.inspect("ada")["modules"]["reverie"]
    assert shown["files"] == [{"subject": "ben", "met": 0, "tally": '{"snubbed": 3}'}]
    assert 'rats = {"count": 3} (told, 0.50)' in world.describe("ada")
    assert mind(world)["emotion"] == "angry"
    assert world.hash() == before


def test_a_game_with_other_settings_takes_a_save_without_a_jump(create):
    first, second = flat(create), flat(create, reverie={"forgetting": 0})
    first.reverie.remember("kofi", "picnic")
    first.advance(DAY)
    second.load(first.save())
    second.advance(DAY)
    assert second.reverie.memories("kofi")[0].strength == pytest.approx(5 * 0.995**24)


def test_a_feeling_that_the_game_no_longer_has_counts_for_nothing(create):
    first, second = flat(create), flat(create)
    first.reverie.feeling("smitten", weight=0.3, minutes=DAY).feel("kofi", "smitten")
    second.load(first.save())
    second.advance(HOUR)
    assert (second.reverie.mood("kofi"), second.reverie.feelings("kofi")) == (0.6, [])


def test_an_effect_reaches_someone_in_another_region(create):
    def haunt(ctx):
        ctx.world.reverie.apply_feel("cy", "scared", "ada")
        ctx.world.reverie.apply_remember("cy", "ghost", importance=7)
        ctx.world.reverie.apply_believe("cy", "ghosts", True, "saw")
        ctx.world.reverie.apply_silence("cy", "ghosts")
        ctx.world.reverie.apply_recall("cy")
        ctx.world.reverie.apply_note("cy", "ada", "haunted")
        ctx.world.reverie.add_stress("cy", 0.2)

    world = three_districts(create, config={"strict": True})
    world.action("haunt", minutes=4.5, rank=-1, then=haunt)
    world.direct("ada", "haunt")
    world.advance(5.001)
    assert world.reverie.emotion("cy") == "scared"
    assert world.reverie.memories("cy")[0].recalls == 1
    assert world.reverie.belief_record("cy", "ghosts").silenced
    assert world.reverie.file("cy", "ada").tally == {"haunted": 1}
    assert world.reverie.stress_parts("cy")[0] == pytest.approx(0.275, abs=1e-4)


def test_switched_off_or_unused_it_leaves_no_trace(create):
    def play(modules, **reverie_fields):
        world = create(seed=2, modules=modules)
        world.place("flat")
        world.action("sit", minutes=(10, 50), base=1, **reverie_fields)
        world.person("kofi", home="flat")
        world.person("sam", home="flat")
        world.advance(DAY)
        return world

    off = play([], feels="helped", against="law", then="feel:grief")
    assert off.reverie is None
    assert off.body("kofi").mood is None
    assert "reverie" not in json.dumps(off.s)
    assert off.hash() == play([]).hash() == play(["reverie"]).hash()


def test_a_world_file_declares_all_of_it():
    content = {
        "places": [{"id": "flat"}],
        "actions": [{"id": "sulk", "minutes": 10, "base": 1, "feels": ["low"]}],
        "people": [{"id": "kofi", "home": "flat"}],
        "reverie": {
            "feelings": [{"id": "low", "weight": -0.2, "minutes": 60}],
            "breakdowns": [{"id": "mope", "level": "major", "do": "sulk"}],
            "memory_kinds": [{"id": "loss", "importance": 8}],
        },
    }
    with tyrell.from_dict(content) as world:
        world.advance(10)
        assert world.reverie.mood("kofi") == pytest.approx(0.4)
        assert [*world.reverie.break_defs, *world.reverie.memory_kinds] == ["mope", "loss"]
