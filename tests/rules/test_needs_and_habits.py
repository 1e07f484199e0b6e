import pytest
from rules_scenes import HOUR, MOMENT, doing, option, starts
from society_scenes import heard


def spring(world, *, thirst, quality=1.25, **sip):
    world.need("thirst", rise=0.12, start=thirst)
    world.place("spring", quality=quality)
    world.action("sip", **{"minutes": 40, "relieves": {"thirst": 0.4}, **sip})
    return world


def test_a_need_rises_by_the_hour_and_stops_at_one(bare):
    world = bare()
    world.need("hunger", rise=0.06)
    world.person("ann")
    world.person("bob", needs={"hunger": 0.5})

    world.advance(90)
    assert world.need_of("ann", "hunger") == pytest.approx(0.29)
    assert world.get("bob").needs == pytest.approx({"hunger": 0.59})

    world.advance(24 * HOUR)
    assert world.need_of("ann", "hunger") == 1


def test_a_need_takes_its_defaults_from_the_settings(bare):
    world = bare(need_start=0.5, need_curve="quadratic", urgent=0.4)
    world.need("thirst", rise=0)
    world.action("sip", minutes=10, relieves={"thirst": 0.4})
    world.person("ann")

    assert option(world, "sip").weight == pytest.approx(0.5**2 * 0.4)
    assert option(world, "sip").rank == 1.5


def test_relief_comes_gradually_and_the_action_slows_the_rise(bare):
    world = spring(bare(), thirst=0.5, rates={"thirst": 0.5}, cooldown=600)
    world.person("ann", home="spring")

    world.advance(20)
    assert world.need_of("ann", "thirst") == pytest.approx(0.27)
    world.advance(20)
    assert world.need_of("ann", "thirst") == pytest.approx(0.04)
    world.advance(60)
    assert world.need_of("ann", "thirst") == pytest.approx(0.16)


def test_an_action_cut_short_keeps_its_relief_so_far(bare):
    world = spring(bare(), thirst=0.5, cooldown=600)
    world.person("ann", home="spring")

    world.advance(10)
    world.interrupt("ann")

    assert doing(world)[0] == "wait"
    assert world.need_of("ann", "thirst") == pytest.approx(0.5 + 0.02 - 0.5 / 4)


def test_a_ranged_relief_shows_its_midpoint_and_is_drawn_at_the_end(bare):
    world = spring(bare(), thirst=0.7, quality=1, relieves={"thirst": (0.2, 0.6)}, cooldown=600)
    for number in range(40):
        world.person(f"p{number}", home="spring")

    world.advance(20)
    assert {round(p.needs["thirst"], 9) for p in world.people()} == {0.54}

    world.advance(20)
    drops = sorted(0.78 - person.needs["thirst"] for person in world.people())
    assert 0.2 <= drops[0] < 0.25
    assert 0.55 < drops[-1] <= 0.6


def test_a_ranged_length_is_drawn_at_the_start(bare):
    world = bare()
    world.action("stroll", minutes=(10, 30), base=1)
    for number in range(40):
        world.person(f"p{number}")

    world.advance(MOMENT)
    ends = sorted(person.doing.end for person in world.people())
    assert 10 <= ends[0] < 13
    assert 27 < ends[-1] <= 30


def test_someone_busy_checks_as_a_need_turns_urgent_desperate_and_full(bare):
    world = bare()
    world.need("thirst", rise=0.12, start=0.5)
    world.action("dig", minutes=600, base=1)
    world.person("ann")
    decisions = heard(world, "decided")

    world.advance(599)

    assert [event.time for event in decisions] == pytest.approx([0, 175, 235, 250], abs=1e-4)
    assert starts(world) == [(0, "dig")]


def test_the_urge_check_follows_the_actions_own_rate(bare):
    world = bare()
    world.need("thirst", rise=0.12, start=0.55)
    world.action("dig", minutes=100, base=1, rates={"thirst": 2})
    world.person("ann")
    decisions = heard(world, "decided")

    world.advance(99)

    assert [event.time for event in decisions] == pytest.approx([0, 75], abs=1e-4)


def test_an_urge_check_is_at_least_a_minute_ahead(bare):
    world = bare()
    world.need("thirst", rise=0.12, start=0.8499)
    world.action("dig", minutes=30, base=1)
    world.person("ann")
    decisions = heard(world, "decided")

    world.advance(29)

    assert [event.time for event in decisions] == [0, 1]


@pytest.mark.parametrize(
    ("need", "action"),
    [
        pytest.param({"urgent": 1.01}, {}, id="never urgent"),
        pytest.param({}, {"relieves": {"thirst": 0.01}}, id="being relieved"),
        pytest.param({}, {"rates": {"thirst": 0}}, id="held still"),
        pytest.param({}, {"minutes": 175.005}, id="about to end anyway"),
    ],
)
def test_no_urge_check_comes_for_a_need(bare, need, action):
    world = bare()
    world.need("thirst", rise=0.12, start=0.5, **need)
    world.action("dig", **{"minutes": 600, "base": 1, **action})
    world.person("ann")

    world.advance(action.get("minutes", 600) - MOMENT)

    assert world.stats().decisions == 1


def test_nobody_checks_their_needs_on_a_walk(village):
    world = village()
    world.need("thirst", rise=0.6, start=0.8)
    world.action("fetch", minutes=30, at="well", base=1)
    world.person("ann", home="hut")

    world.advance(14.9)

    assert world.stats().decisions == 1


def test_a_disappointing_action_weakens_its_habit(bare):
    world = spring(bare(), thirst=0.22, base=0.1)
    world.person("ann", home="spring")

    world.advance(40)  # It ends at 0.3, so only 0.3 of the expected 0.5 is felt.

    habit = world.mind.habit("ann", "sip")
    assert (habit.fast, habit.slow) == pytest.approx((0.902, 0.9951))
    assert dict(option(world, "sip").parts)["habit"] == pytest.approx(0.94855) == habit.factor


@pytest.mark.parametrize(("minutes", "learns"), [(8, False), (8.1, True)])
def test_a_habit_needs_more_than_a_fifth_of_the_action(bare, minutes, learns):
    world = spring(bare(), thirst=0.02)
    world.person("ann", home="spring")

    world.advance(minutes)
    world.interrupt("ann")

    assert (world.mind.habit("ann", "sip").fast < 1) == learns


def test_a_pleasant_surprise_counts_only_up_to_habit_best(bare):
    world = spring(bare(habit_best=1.1), thirst=0.9, quality=1, relieves={"thirst": (0, 0.8)})
    for number in range(20):
        world.person(f"p{number}", home="spring")

    world.advance(40)

    best = max(world.mind.habit(person.id, "sip").fast for person in world.people())
    assert best == pytest.approx(1.025 - 0.02 * 0.025)


def test_the_habits_knob_is_the_worlds_times_the_persons(bare):
    world = spring(bare(habits=0.5), thirst=0.22)
    world.person("ann", home="spring", tune={"core": {"habits": 2}})
    world.person("bob", home="spring")

    world.advance(40)

    assert world.mind.habit("ann", "sip").fast == pytest.approx(0.902)
    assert world.mind.habit("bob", "sip").fast == pytest.approx(0.95 + 0.01 * 0.05)


def test_a_habit_drifts_back_when_the_action_relieves_nothing(bare):
    world = bare()
    world.action("hum", minutes=10, base=1)
    world.person("ann")
    world.reward("ann", "hum", 1)

    world.advance(10)

    habit = world.mind.habit("ann", "hum")
    assert (habit.fast, habit.slow) == pytest.approx((1.98, 1.25 + 0.05 * (1.98 - 1.25)))


def test_learning_never_takes_a_habit_below_its_bound(bare):
    world = spring(bare(habit_fast=10, habit_slow=5), thirst=0)
    world.person("ann", home="spring", routine=[(0, None, "sip"), (0.5, None, "*")])

    world.advance(30)

    assert world.mind.habit("ann", "sip").factor == 0.25


@pytest.mark.parametrize(
    ("amount", "fast", "slow"), [(0.4, 1.4, 1.1), (-2, 0.25, 0.5), (100, 4, 4), (-100, 0.25, 0.25)]
)
def test_a_reward_moves_a_habit_within_its_bounds(bare, amount, fast, slow):
    world = spring(bare(), thirst=0.5)
    world.person("ann")

    world.reward("ann", "sip", amount)

    habit = world.mind.habit("ann", "sip")
    assert (habit.fast, habit.slow) == pytest.approx((fast, slow))
