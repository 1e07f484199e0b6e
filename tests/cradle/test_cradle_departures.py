import pytest
from cradle_scenes import FAMILY, aged, ask, village
from society_scenes import heard

from tyrell_actors import DAY
from tyrell_actors.modules.cradle.ages import lifetimes_of

WITH_AND_WITHOUT_CERES = pytest.mark.parametrize("modules", [FAMILY, (*FAMILY, "ceres")])


def chances_of_dying(world, *ages):
    return ask(world, lambda region: [lifetimes_of(region).chance_of_dying(age) for age in ages])


def test_the_daily_chance_of_dying_climbs_with_age(create):
    world = create(modules=["cradle"])
    expected = [0, 0.00011416, 0.20022831]
    assert chances_of_dying(world, 72, 84, 96) == pytest.approx(expected, abs=1e-8)
    assert chances_of_dying(village(create), 84) == pytest.approx([0.00208333], abs=1e-8)

    alive = 1.0
    for chance in chances_of_dying(world, *(72 + day / 365 for day in range(24 * 365))):
        alive *= 1 - chance
    assert alive == pytest.approx(0.368, abs=0.001)


def test_the_very_old_die_at_that_chance_unless_their_knob_is_off(create):
    world = village(create, modules=["cradle"])
    for number in range(200):
        world.person(f"p{number}", home="inn", born=aged(100))
    world.person("immortal", home="inn", born=aged(100), tune={"cradle": {"deaths": 0}})
    world.person("doomed", home="inn", born=aged(100), tune={"cradle": {"deaths": 5}})
    world.advance(DAY + 1)
    departed = world.cradle.departed()
    assert len(departed) == pytest.approx(0.204 * 200, abs=12)
    assert "immortal" not in departed
    doomed = departed["doomed"]
    assert (doomed.name, doomed.born, doomed.left, doomed.why) == ("doomed", aged(100), DAY, "died")


def losses(world, id):
    return [(m.about, m.importance) for m in world.reverie.memories(id) if m.kind == "loss"]


def test_those_who_cared_grieve_by_how_much(create):
    world = village(create, strict=True)
    regards = {"a": 0.34, "b": 0.35, "c": 0.65, "d": 0.96, "away": 1}
    for number, (id, regard) in enumerate(regards.items()):
        world.person(id, home=("mill", "inn")[number % 2])
        world.fellowship.adjust(id, "oda", regard)
    world.away("away", None)
    gone = heard(world, "gone")
    world.cradle.depart("oda", "sailed")
    world.cradle.depart("oda")
    assert [(event.id, event.why) for event in gone] == [("oda", "sailed")]
    assert [losses(world, id) for id in regards] == [
        [],
        [("oda", 5)],
        [("oda", 7)],
        [("oda", 10)],
        [],
    ]
    assert [id for id in regards if world.lang.test("felt:grief", id)] == ["b", "c", "d"]


def test_a_traveller_hears_of_a_death_once(create):
    world = village(create, past_lifespan=1)
    world.person("elder", home="mill", born=aged(100))
    world.fellowship.adjust("oda", "elder", 0.8)
    world.action("drink", at="inn", minutes=30)
    world.advance(DAY - 0.5)
    world.direct("oda", "drink")
    world.advance(20)
    assert (world.get("oda").place, losses(world, "oda")) == ("inn", [("elder", 8)])


def wealthy_family(create, modules):
    world = village(create, modules=modules, strict=True)
    world.person("rich", home="mill", vars={"money": 100})
    world.cradle.pair("rich", "bram")
    for id in ("dov", "cass"):
        world.cradle.birth(["rich"], id)
    return world


def money(world, *ids):
    return [world.get(id).vars.get("money", 0) for id in ids]


@WITH_AND_WITHOUT_CERES
def test_an_estate_is_split_to_the_last_hundredth(create, modules):
    world = wealthy_family(create, modules)
    world.cradle.depart("rich")
    assert money(world, "bram", "cass", "dov", "rich") == [33.34, 33.33, 33.33, 0]
    assert world.fellowship.partner("bram") is None


@WITH_AND_WITHOUT_CERES
def test_only_the_active_inherit(create, modules):
    world = wealthy_family(create, modules)
    world.away("cass", None)
    world.remove("dov")
    assert world.cradle.children("rich") == ["cass"]
    world.cradle.depart("rich")
    assert money(world, "bram", "cass") == [100, 0]


def test_a_share_that_reaches_a_gone_heir_is_split_again(create):
    world = wealthy_family(create, FAMILY)
    world.action("sail", minutes=1, then=[lambda ctx: ctx.world.cradle.depart("rich")])
    world.direct("rich", "sail")
    world.advance(1.5)
    world.remove("bram")
    world.advance(5)
    assert money(world, "cass", "dov") == [50, 50]


def test_with_no_heir_the_household_has_the_money(create):
    world = village(create, modules=(*FAMILY, "ceres"))
    world.fellowship.group("millers", kind="household", members=["oda"], purse=True)
    world.relocate("oda", "inn")
    world.ceres.pay("world", "oda", 40)
    world.ceres.pay("world", "bram", 7)
    world.cradle.depart("oda")
    world.cradle.depart("bram")
    assert world.ceres.money("millers") == 40
    assert world.ceres.totals().money.destroyed == 7


def test_removal_alone_leaves_a_record_but_no_grief_or_estate(create):
    world = wealthy_family(create, FAMILY)
    world.fellowship.adjust("bram", "rich", 0.5)
    world.remove("rich", "cut")
    assert world.cradle.departed()["rich"].why == "cut"
    assert (losses(world, "bram"), money(world, "bram")) == ([], [0])
    assert world.cradle.parents("cass") == ["rich"]


def test_past_the_cap_the_oldest_departed_are_forgotten_after_a_day(create):
    world = village(create, departed_cap=1)
    world.fellowship.group("choir", members=["oda"])
    world.cradle.depart("oda")
    world.advance(10)
    world.cradle.depart("bram")
    world.advance(DAY)
    assert list(world.cradle.departed()) == ["bram", "oda"]
    world.advance(DAY)
    assert (list(world.cradle.departed()), world.get("oda")) == (["bram"], None)

    restarted = village(create, departed_cap=1)
    restarted.fellowship.group("choir", members=["oda"])
    restarted.load(world.save())
    restarted.advance(1)
    assert restarted.fellowship.members("choir") == []


def test_every_entry_has_words(create):
    world = village(create, stages={"baby": 0, "adult": 0.01}, pair_stages="adult")
    world.cradle.pair("oda", "bram")
    world.cradle.birth(["oda", "bram"])
    world.advance(DAY)
    entries = [world.westmarch.find(kind)[0] for kind in ("paired", "born", "stage")]
    assert [world.westmarch.describe(entry) for entry in entries] == [
        "became partners with Bram",
        "was born to Oda and Bram",
        "became an adult",
    ]


def test_a_save_runs_on_without_the_modules_that_made_it(create):
    world = wealthy_family(create, FAMILY)
    alone = village(create, modules=["cradle"])
    alone.load(world.save())
    alone.advance(DAY + 10)
    alone.cradle.birth(["rich"], "eli")
    alone.cradle.depart("rich")
    assert money(alone, "bram", "cass", "dov", "eli") == [0, 33.34, 33.33, 33.33]
