from functools import partial

import pytest
from cradle_scenes import FAMILY, YEAR, aged, ask, smitten, village
from society_scenes import busy_village, hashes_every_way, heard, together

from tyrell_actors import DAY, DefinitionError, InputError, RegionFailed
from tyrell_actors.modules.cradle.births import chance_of_child

NIGHT = DAY + 10
"""Past midnight, and past the mail that midnight causes."""
CERTAIN = 1000


def test_a_new_stage_is_announced_at_the_next_midnight(create):
    world = village(create, modules=["cradle"])
    stages = heard(world, "stage")
    world.person("kit", home="inn", born=-372400)
    world.person("ageless", home="inn")
    assert world.cradle.age("kit") == pytest.approx(12.9306, abs=1e-4)
    world.advance(2000)
    assert (world.cradle.stage("kit"), stages) == ("teen", [])
    world.advance(3 * DAY)
    assert [(e.time, e.id, e.origin, e.to) for e in stages] == [(2880, "kit", "child", "teen")]
    assert world.lang.test(["age>13", "stage:teen", "stage=teen", "!married"], "kit")
    assert (world.cradle.age("ageless"), world.cradle.stage("ageless")) == (30, "adult")
    assert "age: 13, teen" in world.describe("kit")


@pytest.mark.parametrize(
    ("stage", "words"), [("young_adult", "became a young adult"), ("Elder", "became an Elder")]
)
def test_a_stage_with_any_name_is_told_in_english(create, stage, words):
    world = village(create, stages={"grub": 0, stage: 25.01}, pair_stages=[stage])
    world.advance(NIGHT)
    assert [world.westmarch.describe(entry) for entry in world.westmarch.find("stage")] == [words]


def test_three_parents_are_told_as_a_list(create):
    world = village(create)
    world.person("ines", home="inn")
    world.cradle.birth(["oda", "bram", "ines"])
    [entry] = world.westmarch.find("born")
    assert world.westmarch.describe(entry).lower() == "was born to oda, bram and ines"


def test_a_game_names_its_own_stages(create):
    world = village(create, stages={"grub": 1, "beetle": 28}, pair_stages="beetle")
    assert [world.cradle.stage(id) for id in ("oda", "bram")] == ["grub", "beetle"]
    with pytest.raises(DefinitionError, match="unknown stage, 'adult'"):
        village(create, stages={"grub": 0}).advance(1)
    with pytest.raises(DefinitionError, match="at least one stage"):
        village(create, stages={})


@pytest.mark.parametrize(("years", "grows"), [(20, True), (15, False)])
def test_attraction_grows_only_between_those_old_enough(create, years, grows):
    world = village(create)
    world.redefine("oda", values={"law": 1})
    other = next(id for id in "abcdefgh" if world.fellowship.compat("oda", id) > 0)
    world.person(other, home="mill", born=aged(years), values={"law": 1})
    together(world, "oda", other, 60)
    assert (world.fellowship.attraction("oda", other) > 0) == grows
    assert (world.fellowship.attraction(other, "oda") > 0) == grows


def test_a_couple_cherish_each_other_until_they_part(create):
    world = village(create, strict=True)
    world.person("cass", home="inn")
    paired = heard(world, "paired")
    world.cradle.pair("oda", "bram")
    world.cradle.pair("bram", "oda")
    assert [(event.a, event.b) for event in paired] == [("oda", "bram")]
    assert world.lang.test(["married", "partner:oda", "regard:oda=0.3"], "bram")

    world.cradle.pair("cass", "oda")
    assert world.lang.test(["!married", "regard:oda=0"], "bram")
    assert world.lang.test(["regard:bram=0", "regard:cass=0.3"], "oda")
    world.remove("cass")
    assert world.lang.test(["!married", "regard:cass=0.3"], "oda")


@pytest.mark.parametrize(
    ("settings", "regard", "attraction", "pairs"),
    [
        ({}, 0.6, 0.5, True),
        ({}, 0.59, 0.5, False),
        ({}, 0.6, 0.49, False),
        ({"courtship": 1.25}, 0.48, 0.4, True),
        ({"courtship": 1.25}, 0.47, 0.4, False),
        ({"courtship": 0}, 1, 1, False),
        ({"auto_pair": None}, 1, 1, False),
        ({"auto_pair": {"regard": 0.1}}, 0.1, 0.5, True),
        ({"pair_stages": ["elder"]}, 1, 1, False),
    ],
)
def test_two_who_feel_enough_pair_at_midnight(create, settings, regard, attraction, pairs):
    world = village(create, **settings)
    smitten(world, "oda", "bram", regard, attraction)
    world.advance(NIGHT)
    assert world.fellowship.partner("oda") == ("bram" if pairs else None)


@pytest.mark.parametrize(
    "obstacle",
    [
        lambda world: world.tune("cradle", {"courtship": 0.5}, "bram"),
        lambda world: world.fellowship.attract("bram", "oda", -0.1),
        lambda world: world.away("bram", None),
    ],
)
def test_it_takes_two_to_pair(create, obstacle):
    world = village(create)
    smitten(world, "oda", "bram")
    obstacle(world)
    world.advance(NIGHT)
    assert world.fellowship.partner("oda") is None


def test_rivals_are_matched_in_order_of_id(create):
    world = village(create, strict=True)
    world.person("cass", home="mill")
    world.person("dov", home="inn")
    for a, b, regard in (("bram", "oda", 0.8), ("bram", "cass", 0.7), ("dov", "oda", 1)):
        smitten(world, a, b, regard)
    smitten(world, "cass", "dov")
    paired = heard(world, "paired")
    world.advance(NIGHT)
    assert [(event.a, event.b) for event in paired] == [("bram", "oda"), ("cass", "dov")]


def test_kin_do_not_pair(create):
    world = village(create)
    for id in ("cass", "dov"):
        world.person(id, home="mill", parents=["oda"])
    smitten(world, "cass", "dov")
    smitten(world, "cass", "oda")
    world.advance(NIGHT)
    assert world.fellowship.partner("cass") is None
    assert world.cradle.children("oda") == ["cass", "dov"]


def test_the_daily_chance_of_a_child(create):
    def chance(world):
        return ask(world, lambda region: chance_of_child(region, "oda", "bram"))

    world = village(create, births=2)
    world.tune("cradle", {"births": 1.5}, "bram")
    assert chance(world) == pytest.approx(0.0375)
    world.tune("cradle", {"fertile": [25, 30]})
    assert chance(world) == pytest.approx(0.0375)
    world.advance(1)
    assert chance(world) == 0

    by_default = create(modules=["cradle"])
    by_default.person("oda")
    by_default.person("bram")
    assert chance(by_default) == pytest.approx(0.00068493, abs=1e-8)


def test_a_child_takes_after_their_parents(create):
    world = village(create, strict=True)
    world.fellowship.group("millers", kind="household", members=["oda"])
    world.fellowship.group("brewers", kind="household", members=["bram"])
    world.person("born1")
    world.advance(100)
    born = heard(world, "born")
    assert world.cradle.birth(["bram", "oda"]) == "born2"

    child = world.get("born2")
    assert (child.home, child.place, child.tags) == ("inn", "inn", ("born",))
    assert child.name[:-1] == "Baby "
    assert world.fellowship.groups_of("born2") == ["brewers", "millers"]
    assert (world.cradle.age("born2"), world.cradle.stage("born2")) == (0, "baby")
    assert world.cradle.parents("born2") == born[0].parents == ["bram", "oda"]
    for parent in ("oda", "bram"):
        assert world.cradle.children(parent) == ["born2"]
        assert world.fellowship.regard(parent, "born2") == 0.5


def test_traits_scatter_about_the_parents_mean(create):
    world = village(create, modules=["cradle"])
    children = [world.get(world.cradle.birth(["oda", "bram"])).traits for _ in range(60)]
    courage = sorted(traits["courage"] for traits in children)
    assert 0.48 <= courage[0] < 0.5
    assert 0.7 < courage[-1] <= 0.72
    assert all(level == round(level, 3) for level in courage)
    assert min(traits["wit"] for traits in children) >= 0.88
    assert max(traits["wit"] for traits in children) == 1


def test_a_childs_draws_depend_only_on_the_seed_and_their_id(create):
    first, second = village(create), village(create)
    second.cradle.birth(["oda"])
    second.advance(DAY)
    kits = [world.get(world.cradle.birth(["oda", "bram"], "kit")) for world in (first, second)]
    assert (kits[0].name, kits[0].traits) == (kits[1].name, kits[1].traits)


def test_the_games_fields_override_the_templates_which_override_the_defaults(create):
    world = village(create)
    for group in ("choir", "school"):
        world.fellowship.group(group)

    def template(stream, parents):
        parents[0].traits["courage"] = 9  # Only a copy.
        traits = {"wit": 0.1, "luck": 0.2}
        return {"home": "inn", "traits": traits, "tags": ["small"], "groups": ["school"], "data": 1}

    world.cradle.template(template)
    world.cradle.namer = lambda stream, parents: f"{parents[0].name}sdottir"
    world.cradle.birth(["oda"], "kit", traits={"luck": 1}, tags="loud", groups="choir", born=-YEAR)
    kit = world.get("kit")
    assert (kit.name, kit.home, kit.data) == ("odasdottir", "inn", 1)
    assert kit.traits == {"courage": pytest.approx(0.4, abs=0.12), "wit": 0.1, "luck": 1}
    assert kit.tags == ("loud", "small", "born")
    assert world.fellowship.groups_of("kit") == ["choir", "school"]
    assert world.cradle.age("kit") == 0
    assert world.get("oda").traits["courage"] == 0.4

    waif = world.get(world.cradle.birth(["oda"], name="Waif", home=None))
    assert (waif.name, waif.home, waif.place) == ("Waif", None, "mill")


def test_a_foundling_is_named_from_the_list(create):
    world = village(create, names=["Wren"])
    assert world.get(world.cradle.birth([], home="inn")).name == "Wren"


def test_another_module_passes_on_its_own_inheritance(create):
    class Eyes:
        name = "eyes"

        def genes(self, parent):
            return parent.id.upper()

        def inherit(self, child, genes, stream):
            child.vars.update(genes=genes, eyes=stream.choice(genes))

    world = village(partial(create, extra=[Eyes()]), births=CERTAIN)
    world.cradle.pair("oda", "bram")
    world.advance(NIGHT)
    inherited = world.get("born1").vars
    assert inherited["genes"] == ["BRAM", "ODA"]
    assert inherited["eyes"] in inherited["genes"]


def test_a_listener_can_name_a_newborn_at_once(create):
    world = village(create, births=CERTAIN, strict=True)
    world.on("born", lambda event: world.redefine(event.id, name="Wren"))
    world.cradle.pair("oda", "bram")
    world.advance(NIGHT)
    assert (world.get("born1").name, world.get("born1").home) == ("Wren", "inn")


def test_births_stop_at_the_most_people(create):
    world = village(create, births=CERTAIN, max_people=7)
    for id in ("cass", "dov"):
        world.person(id, home="inn")
    world.cradle.pair("oda", "bram")
    world.cradle.pair("cass", "dov")
    world.advance(4 * DAY)
    assert len(world.people()) == 7
    assert world.cradle.birth(["oda"]) == "born4"


def test_a_parent_gone_before_they_are_asked_cancels_the_birth(create):
    world = village(create, births=CERTAIN)
    world.cradle.pair("oda", "bram")
    world.advance(DAY + 0.5)
    world.remove("oda")
    world.advance(10)
    assert [person.id for person in world.people()] == ["bram"]
    assert world.cradle.birth(["bram"]) == "born2"


def test_a_birth_can_be_made_from_inside_a_region(create):
    world = village(create)
    world.action("adopt", minutes=1, then=[lambda ctx: ctx.world.cradle.birth(["oda"], name="Kit")])
    world.direct("oda", "adopt")
    world.advance(10)
    assert world.get("born1").name == "Kit"


@pytest.mark.parametrize(
    ("call", "complaint"),
    [
        (lambda cradle: cradle.pair("oda", "oda"), "themselves"),
        (lambda cradle: cradle.pair("oda", "kit"), "'kit' is at the stage 'baby'"),
        (lambda cradle: cradle.pair("oda", "bram"), "'bram' is gone"),
        (lambda cradle: cradle.pair("oda", "odda"), "Did you mean 'oda'"),
        (lambda cradle: cradle.birth(["oda"], "bram"), "'bram' is in use"),
        (lambda cradle: cradle.birth(["oda", "bram"]), "'bram' is gone"),
        (lambda cradle: cradle.birth(["odda"]), "Did you mean 'oda'"),
        (lambda cradle: cradle.birth(["oda", "oda"]), "twice"),
        (lambda cradle: cradle.birth(["oda"], home="mil"), "Did you mean 'mill'"),
        (lambda cradle: cradle.birth(["oda"], nmae="Kit"), "Did you mean 'name'"),
        (lambda cradle: cradle.birth(["oda"], data=object()), "plain data"),
        (lambda cradle: cradle.depart("odda"), "Did you mean 'oda'"),
    ],
)
def test_a_bad_input_is_refused_and_changes_nothing(create, call, complaint):
    world = village(create)
    world.cradle.birth(["oda"], "kit")
    world.remove("bram")
    before = world.hash()
    with pytest.raises(InputError, match=complaint):
        call(world.cradle)
    assert world.hash() == before


def test_a_bad_template_is_named_and_the_birth_undone(create):
    world = village(create)
    world.cradle.template(lambda stream, parents: {"home": "mil"})
    before = world.hash()
    with pytest.raises((RegionFailed, InputError), match=r"cradle\.template: home .* 'mill'"):
        world.cradle.birth(["oda", "bram"])
    assert world.hash() == before
    with pytest.raises(DefinitionError, match="must be a function"):
        world.cradle.namer("Kit")


def test_couples_need_fellowship(create):
    with pytest.raises(InputError, match="'fellowship', which is off"):
        village(create, modules=["cradle"]).cradle.pair("oda", "bram")


def test_cradle_gives_one_hash_however_it_is_run(create):
    def build(workers=0):
        settings = {"year": DAY, "fertility": 1, "lifespan": (40, 41), "past_lifespan": 1}
        world = busy_village(create, FAMILY, people=6, workers=workers, cradle=settings)
        world.person("elder", home="inn", born=-50 * DAY, vars={"money": 10})
        return world

    def play(world):
        world.cradle.pair("elder", "p0")
        smitten(world, "p1", "p2", 0.9, 0.9)
        world.advance(DAY - 198.5)  # So that the save falls in the middle of a birth.

    world, hashes = hashes_every_way(build, play, 200)
    assert len(set(hashes)) == 1
    assert world.cradle.parents("born1") == ["p1", "p2"]
    assert world.get("p0").vars == {"money": 10}
