import pytest
from reverie_scenes import factors, flat

from tyrell_actors import DAY, HOUR


def with_shocks(world):
    world.define_input("shock", lambda ctx, amount: ctx.world.reverie.add_stress("kofi", amount))
    return lambda amount: world.input("shock", amount)


def test_a_bad_feeling_adds_half_its_weight_unless_it_says_otherwise(create):
    world = flat(create, "kofi", "sam")
    world.reverie.feeling("thrilled", weight=0.2, minutes=5, stress=0.1)
    world.reverie.feel("kofi", "insulted")
    world.reverie.feel("kofi", "helped")
    world.reverie.feel("sam", "thrilled")
    assert world.reverie.stress_parts("kofi") == pytest.approx((0.075, 0.01125))
    assert world.reverie.stress("kofi") == pytest.approx(0.05175)
    assert world.reverie.stress_parts("sam") == pytest.approx((0.1, 0.015))


def test_the_parts_halve_in_twelve_hours_and_in_seven_days(create):
    world = flat(create)
    with_shocks(world)(0.4)
    world.advance(12 * HOUR)
    assert world.reverie.stress_parts("kofi")[0] == pytest.approx(0.2)
    world.advance_to(7 * DAY)
    assert world.reverie.stress_parts("kofi") == pytest.approx((0.4 / 2**14, 0.03))


def test_stress_on_top_of_stress_strains(create):
    world = flat(create)
    shock = with_shocks(world)
    shock(0.5)
    shock(0.2)
    assert world.reverie.stress_parts("kofi") == pytest.approx((0.7, 0.7 * 0.15 + 0.02))
    shock(3)
    assert world.reverie.stress("kofi") == 1
    shock(-100)
    assert world.reverie.stress_parts("kofi") == (0, 0)


def test_the_stress_knob_scales_each_addition(create):
    world = flat(create, reverie={"stress": 2})
    world.tune("reverie", {"stress": 1.5}, person="kofi")
    with_shocks(world)(0.1)
    assert world.reverie.stress_parts("kofi") == pytest.approx((0.3, 0.045))


def test_a_new_half_life_applies_from_then_on(create):
    world = flat(create)
    with_shocks(world)(0.4)
    world.advance(12 * HOUR)
    world.tune("reverie", {"stress_short": HOUR})
    assert world.reverie.stress_parts("kofi")[0] == pytest.approx(0.2)
    world.advance(HOUR)
    assert world.reverie.stress_parts("kofi")[0] == pytest.approx(0.1)


@pytest.mark.parametrize(("pull", "honest"), [(0.8, 0.28), (2, 0.05)])
def test_each_value_held_weighs_against_an_action(create, pull, honest):
    world = flat(create, reverie={"against_pull": pull})
    world.person("nun", home="flat", values={"honesty": 0.9, "kin": 1})
    world.action("steal", minutes=10, base=1, against=["honesty", "law"])
    world.advance(1)
    assert factors(world, "nun", "steal") == {"against honesty": pytest.approx(honest)}
    assert factors(world, "kofi", "steal") == {}


def test_acting_against_ones_values_costs_stress_and_a_conscience(create):
    world = flat(create)
    world.place("shop")
    world.link("flat", "shop", 5)
    world.person("nun", home="flat", values={"honesty": 0.9, "law": 0.5})
    world.action("steal", at="shop", minutes=10, rank=-1, against=["honesty", "law"])
    world.direct("nun", "steal")
    world.direct("kofi", "steal")
    world.advance(4)
    assert world.reverie.stress("nun") == 0  # Still on the way.
    world.advance(1)
    assert [feeling.id for feeling in world.reverie.feelings("nun")] == ["conscience"]
    assert world.reverie.stress_parts("nun")[0] == pytest.approx(0.3 * 1.4 + 0.05)
    assert (world.reverie.stress("kofi"), world.reverie.feelings("kofi")) == (0, [])
