"""Drives, traits and attributes."""

from collections import Counter

import pytest
from society_scenes import hashes_every_way, heard

import tyrell_actors as tyrell
from tyrell_actors import DAY, HOUR
from tyrell_actors.samples import menagerie

LONELINESS = {"rise": 0.05, "equilibrium": {"input": "trait.extraversion", "out": (0.8, 0.2)}}
VIGOR = {
    "rising": {"input": "trait.vigor", "out": (1.5, 0.5)},
    "falling": {"input": "trait.vigor", "out": (0.5, 1.5)},
}


@pytest.fixture
def world(create):
    return create(modules=["reverie", "temperament"], config={"idle": DAY})


def void(corners, seed="void"):
    people = [{"id": id, "traits": {"pep": pep, "vigor": vigor}} for id, pep, vigor in corners]
    return tyrell.from_dict(
        {**menagerie.VOID, "people": people}, seed=seed, esper=False, modules=["temperament"]
    )


def hours_by_day(world, ids, days):
    """For each creature and day: the hours spent on each action."""
    spent = {id: [Counter() for _ in range(days)] for id in ids}
    for sample in range(days * 48):
        world.advance(30)
        for id in ids:
            spent[id][sample // 48][world.get(id).doing.action] += 0.5
    return spent


@pytest.mark.parametrize("seed", ["void", "abyss"])
def test_in_a_void_the_four_corners_of_pep_and_vigor_spend_a_week_differently(seed):
    corners = [("lazy", 0.1, 0.1), ("easy", 0.1, 0.9), ("keen", 0.9, 0.1), ("tireless", 0.9, 0.9)]
    with void(corners, seed) as world:
        days = hours_by_day(world, [id for id, _, _ in corners], 7)
        levels = {id: world.need_of(id, "tiredness") for id in days}
    week = {id: sum(spent, Counter()) for id, spent in days.items()}
    wandered = {id: spent["wander"] / 7 for id, spent in week.items()}

    assert wandered["lazy"] < 2 < wandered["keen"] < wandered["easy"] < 12 < wandered["tireless"]
    assert all(day["wander"] >= 2 for day in days["keen"])
    assert week["tireless"]["sleep"] < 7 < min(week["lazy"]["sleep"], week["easy"]["sleep"])
    assert max(levels["lazy"], levels["easy"]) < 0.35 < min(levels["keen"], levels["tireless"])


def test_over_months_high_pep_raises_vigor_while_pep_hardly_moves():
    with void([("keen", 0.9, 0.3), ("lazy", 0.1, 0.3)]) as world:
        world.advance(90 * DAY)
        keen, lazy = world.get("keen").traits, world.get("lazy").traits
    assert keen["vigor"] > 0.5
    assert lazy["vigor"] < 0.4
    assert (keen["pep"], lazy["pep"]) == pytest.approx((0.9, 0.1), abs=0.03)


def test_company_that_suits_an_extravert_is_too_much_for_an_introvert(world):
    world.need("loneliness", start=0.3, **LONELINESS)
    world.action("chat", minutes=30, relieves={"loneliness": 0.1})
    world.action("withdraw", minutes=30, rates={"loneliness": 4})
    world.person("shy", traits={"extraversion": 0})
    world.person("loud", traits={"extraversion": 1})
    shy, loud = (world.temperament.drives(id)["loneliness"] for id in ("shy", "loud"))
    assert (shy.equilibrium, shy.strain) == pytest.approx((0.8, 0.5 / 0.8))
    assert (loud.equilibrium, loud.strain) == pytest.approx((0.2, 0.1 / 0.8))
    assert world.reverie.mood("shy") < world.reverie.mood("loud") - 0.1

    world.advance(1)
    assert [world.get(id).doing.action for id in ("shy", "loud")] == ["withdraw", "chat"]
    assert world.why("loud").picked.weight == pytest.approx(0.125**1.5 * 0.1)


def test_a_falling_drive_turns_urgent_and_breaks_into_a_routine(world):
    world.need("loneliness", rise=0.1, start=0.5, equilibrium=0.5, urgent=0.8)
    world.place("hall")
    world.action("host", minutes=HOUR, rank=-1, rates={"loneliness": -1})
    world.action("withdraw", minutes=HOUR, rates={"loneliness": 3})
    world.person("shy", home="hall", routine=[(0, "hall", "host")])
    world.advance(4 * HOUR - 1)  # At 04:00 it is down to 0.1, four fifths of the way.
    assert world.get("shy").doing.action == "host"
    world.advance(2)
    assert world.get("shy").doing.action == "withdraw"


def test_setting_a_drive_far_below_its_equilibrium_is_noticed_at_once(world):
    world.need("loneliness", rise=0.1, start=0.5, equilibrium=0.5)
    world.action("read", minutes=3 * HOUR, base=1)
    world.action("withdraw", minutes=HOUR, rates={"loneliness": 3})
    world.person("shy")
    world.advance(10)
    world.set_need("shy", "loneliness", 0)
    world.advance(1)
    assert world.get("shy").doing.action == "withdraw"


def test_free_time_in_a_routine_is_not_spent_on_what_would_make_a_drive_worse(world):
    world.need("loneliness", rise=0.01, start=0.3, equilibrium=0.8)
    world.place("inn")
    world.action("carouse", at="inn", minutes=10, relieves={"loneliness": 0.1})
    world.action("read", at="inn", minutes=10, rates={"loneliness": 2})
    world.person("shy", home="inn", routine=[(0, "inn", "*")])
    log = heard(world, "log")
    world.advance(3 * HOUR)
    started = {(e.data["action"], e.data["layer"]) for e in log if e.kind == "started"}
    assert started == {("read", "routine")}


def test_the_doing_a_trait_a_knob_and_another_drive_multiply(world):
    belly = {"input": "need.hunger", "out": (1, 3)}
    world.need("hunger", rise=0, start=0.25)
    world.need(
        "tiredness", rise=0.1, start=0.5, rising=[VIGOR["rising"], belly], falling=VIGOR["falling"]
    )
    world.action("run", minutes=HOUR, rank=-1, rates={"tiredness": 2})
    world.action("sleep", minutes=HOUR, rank=-1, rates={"tiredness": -3})
    world.person("fit", traits={"vigor": 1}, tune={"core": {"needs": 0.5}})

    world.direct("fit", "run")
    world.advance(HOUR)
    tired = 0.5 + 0.1 * 2 * 0.5 * 1.5 * 0.5
    assert world.need_of("fit", "tiredness") == pytest.approx(tired)
    world.direct("fit", "sleep")
    world.advance(HOUR)
    assert world.need_of("fit", "tiredness") == pytest.approx(tired - 0.1 * 3 * 1.5 * 0.5)


@pytest.mark.parametrize("region", ["world", "beyond"])
def test_walking_tires_and_waiting_rests(world, region):
    world.need("tiredness", rise=0.1, start=0.5, walking=2, waiting=-1)
    world.place("den")
    world.place("pond", region=region)
    world.link("den", "pond", HOUR)
    world.action("peer", minutes=HOUR, rank=-1)
    world.person("pup", home="den")
    world.direct("pup", "peer", at="pond")
    levels = []
    for _ in range(3):
        world.advance(HOUR)
        levels.append(world.need_of("pup", "tiredness"))
    assert levels == pytest.approx([0.7, 0.8, 0.7])


def test_a_walk_that_is_cut_short_stops_tiring(world):
    world.need("tiredness", rise=0.1, start=0.5, walking=2, waiting=-1)
    world.place("den")
    world.place("pond")
    world.link("den", "pond", HOUR)
    world.action("peer", minutes=HOUR, rank=-1)
    world.person("pup", home="den")
    world.direct("pup", "peer", at="pond", until=15)
    world.advance(75)
    assert world.need_of("pup", "tiredness") == pytest.approx(0.5 + 0.05 - 0.1)


def test_practice_moves_each_trait_as_far_as_it_is_malleable(world):
    world.need("tiredness", rise=0.1, start=0)
    world.temperament.trait("vigor", malleability=1, exertion={"tiredness": 1})
    world.temperament.trait("pep", malleability=0.01)
    world.temperament.trait("size", malleability=0.1, label="bulk")
    world.temperament.attribute("vitality", traits={"vigor": 2, "size": 1})
    world.action("run", minutes=4 * HOUR, rates={"tiredness": 2}, shapes={"pep": 1, "size": -2})
    world.person("pup")
    assert world.temperament.attributes("pup") == {"vitality": 1.5}

    world.direct("pup", "run", until=2 * HOUR)
    world.advance(3 * HOUR)
    kept = 2.718281828**-0.4
    expected = {"vigor": 1 - kept / 2, "pep": 1 - 2.718281828**-0.02 / 2, "size": kept / 2}
    assert world.get("pup").traits == pytest.approx(expected)
    assert "attributes: vitality 1.66" in world.describe("pup")
    story = world.irulan.day("pup")
    assert ("gained in vigor" in story, "lost some bulk" in story) == (True, True)
    assert "pep" not in story


def test_conditions_read_strain_and_attributes_and_an_effect_shapes_a_trait(world):
    world.need("loneliness", rise=0, start=0.1, equilibrium=0.5)
    world.temperament.trait("vigor", malleability=1)
    world.temperament.attribute("vitality", traits=["vigor", "size"])
    when = ["strain.loneliness>0.7", "attribute.vitality>0.9"]
    world.action("sulk", minutes=10, base=1, when=when, then="shape.vigor-=50")
    world.person("pup")
    world.advance(11)
    assert world.get("pup").traits["vigor"] == pytest.approx(0)
    assert world.get("pup").doing.action is None
    (row,) = world.palantir.inspect("pup")["modules"]["temperament"]["drives"]
    assert (row["drive"], row["strain"]) == ("loneliness", 0.8)


def test_with_temperament_off_a_drive_is_a_plain_need(create):
    world = create(modules=[])
    world.need("loneliness", rise=0.1, start=0.3, equilibrium=0.8)
    world.action("chat", minutes=30, relieves={"loneliness": 0.1})
    world.person("shy")
    world.advance(1)
    assert world.get("shy").doing.action == "chat"


def test_a_world_without_drives_or_things_runs_as_if_temperament_were_off():
    hashes = set()
    for modules in ([], ["temperament"]):
        with tyrell.samples.sample("town")(modules=modules) as world:
            world.advance(6 * HOUR)
            hashes.add(world.hash())
    assert len(hashes) == 1


def test_one_hash_on_workers_across_a_save_and_after_a_rewind(create):
    places = [
        {**place, "region": place["id"]} if "inside" not in place else place
        for place in menagerie.MENAGERIE["places"]
    ]
    data = {**menagerie.MENAGERIE, "places": places}
    worlds = []

    def build(workers=0):
        worlds.append(tyrell.from_dict(data, workers=workers))
        return worlds[-1]

    try:
        _, hashes = hashes_every_way(
            build, lambda world: world.temperament.practise("zip", "vigor", -90), 700
        )
    finally:
        for world in worlds:
            world.close()
    assert len(set(hashes)) == 1


def test_skipping_hopeless_options_never_changes_a_run_with_drives():
    plain = [
        {"id": f"doze{n}", "minutes": 20, "base": n / 2000, "relieves": {"drowsiness": n / 30}}
        for n in range(6)
    ]
    data = {**menagerie.MENAGERIE, "actions": [*menagerie.MENAGERIE["actions"], *plain]}
    hashes = set()
    for recorded in (True, False):
        with tyrell.from_dict(data) as world:
            world.palantir.enabled = recorded
            world.advance(2 * DAY)
            hashes.add(world.hash())
    assert len(hashes) == 1


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda w: w.need("n", rise=1, equilibrium=2), "'n': equilibrium"),
        (lambda w: w.need("n", rise=1, equilibrium={"input": "mood"}), "trait, attribute"),
        (lambda w: w.need("n", rise=1, equilibrium={"input": "var.a", "out": (0, 2)}), "equilib"),
        (lambda w: w.need("n", rise=1, risin=[]), "Did you mean 'rising'"),
        (lambda w: w.action("a", minutes=1, shapes={"vigour": 1}), "Did you mean 'vigor'"),
        (lambda w: w.action("a", minutes=1, when="attribute.vim>1"), "unknown attribute"),
        (lambda w: w.action("a", minutes=1, when="strain>0"), "say which need"),
        (lambda w: w.temperament.trait("pep"), "malleability"),
        (lambda w: w.temperament.trait("pep", malleability=1, exertion={"x": 1}), "unknown need"),
        (lambda w: w.temperament.attribute("vim", traits=3), "traits"),
        (lambda w: w.temperament.thing("ball", offers="kik"), "unknown action, 'kik'"),
        (lambda w: w.temperament.practise("pup", "vigour", 1), "Did you mean 'vigor'"),
        (lambda w: w.temperament.practise("pup", "vigor", float("inf")), "amount"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(world, call, message):
    world.temperament.trait("vigor", malleability=1)
    world.person("pup")
    world.advance(1)
    before = world.hash()
    with pytest.raises((tyrell.InputError, tyrell.DefinitionError), match=message):
        call(world)
    assert world.hash() == before
