import math

import pytest
from growth_scenes import factors, studio

from tyrell_actors import DAY, HOUR, DefinitionError, InputError


def test_an_instinct_is_a_fixed_factor(create):
    world = studio(create, instincts={"paint": 3})
    world.action("paint", minutes=30, base=1)
    world.advance(1)
    assert factors(world, "paint") == {"instinct": 3}
    assert world.lang.value("instinct.paint", person="ida") == 3


def test_an_action_trains_a_skill_that_nobody_declared(create):
    world = studio(create)
    world.action("paint", minutes=HOUR, base=1, trains={"art": 2, "patience": 0.5})
    world.advance(5 * HOUR)
    expected = {"art": 1 - math.exp(-0.2), "patience": 1 - math.exp(-0.05)}
    assert world.growth.skills("ida") == pytest.approx(expected)


def test_half_an_action_is_half_the_practice_and_the_walk_is_none(create):
    world = studio(create)
    world.place("park")
    world.link("studio", "park", 20)
    world.action("paint", at="park", minutes=2 * HOUR, base=1, trains={"art": 1})
    world.advance(10)
    world.interrupt("ida")
    assert world.growth.skills("ida") == {}
    world.relocate("ida", "park")
    world.advance(HOUR)
    world.interrupt("ida")
    assert world.growth.skill_of("ida", "art") == pytest.approx(1 - math.exp(-0.02))


@pytest.mark.parametrize(
    ("diminish", "hours", "level"),
    [(0, 5, 5), (0, 50, 10), (0.5, 10, 7.5), (1, 10, 10 - 10 / math.e), (2, 10, 5)],
)
def test_the_learning_curve_is_exact_however_it_is_sliced(create, diminish, hours, level):
    world = studio(create)
    world.person("bo", home="studio")
    world.growth.skill("art", max=10, rate=1, diminish=diminish)
    world.growth.train("ida", "art", hours)
    for _ in range(4):
        world.growth.train("bo", "art", hours / 4)
    assert [world.growth.skill_of(id, "art") for id in ("ida", "bo")] == pytest.approx(
        [level, level]
    )


def test_talent_and_both_knobs_multiply_the_rate(create):
    world = studio(create, {"learning": 2}, talents={"art": 1.5}, tune={"core": {"learning": 2}})
    world.growth.skill("art", diminish=0)
    world.growth.train("ida", "art")
    assert world.lang.test(["skill.art==0.12", "talent.art==1.5", "talent.x==1"], person="ida")


def test_a_neglected_skill_decays_after_its_grace_down_to_its_floor(create):
    world = studio(create, skills={"art": 8, "lute": 0.5})
    world.growth.skill("art", max=10, decay=0.5, floor=6)
    levels = []
    for day in (3, 5, 20):
        world.advance_to(day * DAY)
        levels.append(world.growth.skill_of("ida", "art"))
    assert levels == [8, 7, 6]
    assert world.growth.skill_of("ida", "lute") == 0.5
    world.growth.set_skill("ida", "art", 99)
    world.advance(3 * DAY)
    assert world.growth.skill_of("ida", "art") == 10


def test_effects_change_and_train_skills(create):
    world = studio(create)
    world.growth.skill("art", diminish=0)
    effects = ["skill.art=0.2", "skill.art+=0.1", "train:art", "train:art=4"]
    world.action("lesson", minutes=5, base=1, when="skill.art<0.1", then=effects)
    world.advance(HOUR)
    assert world.growth.skill_of("ida", "art") == pytest.approx(0.4)
    assert "skills: art 0.40" in world.describe("ida")


def test_a_pastime_palls_for_its_whole_kind_and_recovers(create):
    world = studio(create)
    world.action("chess", minutes=HOUR, rank=-1, palls="games")
    world.action("cards", minutes=HOUR, base=0.01, palls="games")
    world.action("doze", minutes=2 * HOUR, base=1)
    world.direct("ida", "chess")
    world.advance(HOUR)
    assert factors(world, "cards") == {"pastime": pytest.approx(1 - 0.6 * 0.35)}
    world.advance(2 * HOUR)
    assert world.lang.value("tolerance:games", person="ida") == pytest.approx(0.19)
    world.advance(2 * HOUR)  # 0.03 is too little to count.
    assert factors(world, "cards") == {}


def test_tolerance_stops_at_one(create):
    world = studio(create)
    world.action("chess", minutes=10, base=1, palls=True)
    world.advance(HOUR)
    assert world.growth.tolerance("ida", "chess") == 1


@pytest.mark.parametrize(("minutes", "tolerance"), [(20, 0), (21, 0.35)])
def test_a_brief_go_does_not_pall(create, minutes, tolerance):
    world = studio(create)
    world.action("chess", minutes=100, base=1, palls=True)
    world.advance(minutes)
    world.interrupt("ida")
    assert world.growth.tolerance("ida", "chess") == tolerance


def test_a_new_pall_decay_applies_from_then_on(create):
    world = studio(create)
    world.action("chess", minutes=HOUR, rank=-1, palls=True)
    world.direct("ida", "chess")
    world.advance(2 * HOUR)
    world.tune("core", {"pall_decay": 0.01})
    world.advance(2 * HOUR)
    assert world.growth.tolerance("ida", "chess") == pytest.approx(0.35 - 0.08 - 0.02)


def test_a_world_without_such_content_stores_nothing(create):
    world = studio(create)
    world.action("sit", minutes=HOUR, base=1)
    world.advance(DAY)
    assert "growth" not in str(world.s)


def test_bad_skills_and_pastimes_are_refused(create):
    world = studio(create)
    with pytest.raises(DefinitionError, match="max must be more than 0"):
        world.growth.skill("art", max=0)
    with pytest.raises(DefinitionError, match="palls must be true or the name"):
        world.action("chess", minutes=5, palls=3)
    with pytest.raises(InputError, match="hours must be at least 0"):
        world.growth.train("ida", "art", -1)
