import pytest
from rules_scenes import HOUR, starts


@pytest.fixture
def world(bare):
    world = bare(idle=25)
    world.need("thirst", rise=0.1, start=0)
    world.place("hut")
    world.place("moor", region="north")
    world.person("ann", home="hut")
    world.person("bob", home="moor")
    return world


def thirsts(world):
    return pytest.approx([person.needs["thirst"] for person in world.people()])


def test_a_knob_changes_the_rate_from_now_on_in_every_region(world):
    world.advance(HOUR + 0.5)
    before = thirsts(world)

    world.tune("core", {"needs": 3})
    assert [person.needs["thirst"] for person in world.people()] == before

    world.advance(HOUR - 0.5)
    assert thirsts(world) == [0.1 * 60.5 / 60 + 0.3 * 59.5 / 60] * 2


def test_a_persons_knob_multiplies_the_worlds_and_travels_with_them(world):
    world.tune("core", {"needs": 2})
    world.tune("core", {"needs": 1.5}, person="ann")
    world.relocate("ann", "moor")

    world.advance(HOUR)

    assert thirsts(world) == [0.3, 0.2]
    assert [world.tuning("core", who)["needs"] for who in (None, "ann", "bob")] == [2, 3, 2]


def test_none_resets_a_setting_or_the_whole_module_to_what_the_world_was_made_with(world):
    def tuned():
        return [world.tuning("core", "ann")[name] for name in ("idle", "top", "habits")]

    world.tune("core", {"idle": 5, "top": 1})
    world.tune("core", {"habits": 4}, person="ann")
    assert tuned() == [5, 1, 4]
    world.tune("core", {"idle": None})
    assert tuned() == [25, 1, 4]
    world.tune("core", None)
    assert tuned() == [25, 3, 4]
    world.tune("core", None, person="ann")
    assert tuned() == [25, 3, 1]


@pytest.mark.parametrize("person", [None, "ann"])
def test_tuning_moves_the_moment_at_which_a_need_interrupts(world, person):
    world.action("dig", minutes=900, base=9)
    world.action("sip", minutes=10, relieves={"thirst": 0.5})
    world.advance(HOUR)

    world.tune("core", {"needs": 5}, person=person)
    world.advance(95)

    assert starts(world) == [(0, "dig"), (pytest.approx(150, abs=1e-4), "sip")]


def test_a_need_that_took_the_default_threshold_follows_it(world):
    world.action("dig", minutes=900, base=9)
    world.action("sip", minutes=10, relieves={"thirst": 0.5})
    world.advance(HOUR)

    world.tune("core", {"urgent": 0.2})
    world.advance(65)

    assert starts(world)[1] == (pytest.approx(120, abs=1e-4), "sip")


def test_tuning_rewinds_and_saves(world, bare):
    world.advance(HOUR)
    world.tune("core", {"needs": 0, "need_curve": [(0, 0), (1, 2)]})
    world.advance(HOUR)
    copy = bare()
    copy.load(world.save())

    world.seek(30)
    assert world.tuning()["needs"] == 1
    world.seek(2 * HOUR)
    assert thirsts(world) == [0.1, 0.1]
    assert copy.tuning()["needs"] == 0
