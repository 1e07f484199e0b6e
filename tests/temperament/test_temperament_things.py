"""Things that advertise, and the sample."""

import pytest
from society_scenes import heard

from tyrell_actors import DAY, HOUR
from tyrell_actors.samples import menagerie
from tyrell_actors.tools import voight_kampff


@pytest.fixture
def world(create):
    world = create(modules=["mentat", "temperament"], config={"idle": DAY, "top": 1})
    world.need("boredom", rise=0, start=0.64, curve="linear")
    world.place("den")
    world.place("yard")
    world.link("den", "yard", 5)
    world.action("play", minutes=30, relieves={"boredom": 0.2})
    return world


def test_an_action_that_things_offer_is_open_only_to_those_who_have_one(world):
    world.temperament.thing("ball", offers="play")
    world.person("rich", home="den", inventory={"ball": 1})
    world.person("poor", home="den")
    world.advance(1)
    assert [world.get(id).doing.action for id in ("rich", "poor")] == ["play", None]
    assert world.why("rich").picked.detail == "offered by ball"
    assert "nothing within reach offers it" in world.why_not("poor", "play").text


def test_a_promise_draws_someone_to_an_object_but_the_action_decides_what_they_get(world):
    world.temperament.thing("ball", offers="play")
    world.temperament.thing("mirror", offers={"play": {"boredom": 0.6}})
    world.place("glass", inside="yard", tags="mirror")
    world.person("pup", home="den", inventory={"ball": 1})
    world.advance(6)
    assert world.get("pup").place == "glass"
    assert world.why("pup").picked.parts[0] == ("base", pytest.approx(0.64 * 0.6))
    world.advance(29)
    assert world.need_of("pup", "boredom") == pytest.approx(0.44)


def test_one_promise_tempts_the_lively_and_repels_the_spent(world):
    world.need("tiredness", rise=0, start=0.2, equilibrium=0.5)
    world.temperament.thing("wheel", offers={"play": {"boredom": 0.1, "tiredness": -0.3}})
    world.place("den", tags="wheel")
    world.person("fresh", home="den")
    world.person("spent", home="den", needs={"tiredness": 0.7})
    world.advance(1)
    assert [world.get(id).doing.action for id in ("fresh", "spent")] == ["play", None]


def test_free_time_in_a_routine_uses_the_objects_of_that_place_alone(world):
    world.temperament.thing("swing", offers="play")
    world.place("rope", inside="yard", tags="swing")
    for id in ("den", "yard"):
        world.person(id, home=id, needs={"boredom": 0}, routine=[(0, id, "*")])
    world.advance(10)
    assert (world.get("yard").place, world.get("yard").doing.layer) == ("rope", "routine")
    assert world.get("den").doing.action is None


def test_a_game_of_tag_with_a_playful_creature_resumes_after_an_urgent_drink(world):
    world.need("thirst", rise=0, start=0)
    world.action("drink", minutes=5, relieves={"thirst": 1})
    world.action("chase", minutes=10, target="person", rank=-1)
    world.action("hide", minutes=10, rank=-1)
    world.task("tag", [["chase", "hide", "chase"]], target="person", resumes=True, cooldown=DAY)
    world.temperament.thing("playful", offers={"tag": {"boredom": 0.6}})
    world.person("pup", home="den")
    world.person("kit", home="den", tags="playful", needs={"boredom": 0})
    world.person("grump", home="den", needs={"boredom": 0})
    log, ended = heard(world, "log"), heard(world, "planned")

    world.advance(15)
    assert world.why("pup").picked.target == "kit"
    world.set_need("pup", "thirst", 0.9)
    world.advance(26)
    started = [e.data["action"] for e in log if (e.kind, e.who) == ("started", "pup")]
    assert started[:5] == ["chase", "hide", "drink", "hide", "chase"]
    assert [(event.id, event.time, event.ok) for event in ended] == [("pup", 40, True)]


def test_the_menageries_pets_use_every_action_and_pass_the_behaviour_checks():
    with menagerie.build() as world:
        log = heard(world, "log")
        world.advance(48 * HOUR)
        actions = {id for id, a in world.definitions("action").items() if a.carried_by is None}
    assert {entry.data["action"] for entry in log if entry.kind == "started"} == actions
    checks = ["nobody-starves", "capacity", "everyone-sleeps", "no-stuck", "conservation"]
    assert voight_kampff.run(lambda seed: menagerie.build(seed=seed), days=3, checks=checks).passed
