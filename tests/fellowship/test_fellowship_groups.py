from functools import partial

import pytest
from society_scenes import busy_village, hashes_every_way, two_shores

import tyrell_actors as tyrell
from tyrell_actors import DAY, DefinitionError


def village(create, **settings):
    world = two_shores(create, ["fellowship"], strict=True, fellowship=settings)
    world.fellowship.group("choir")
    world.fellowship.group("millers", kind="household", members=["oda", "bram"])
    world.fellowship.group("lodgers", kind="household")
    world.fellowship.group("watch", kind="authority")
    world.person("oda", home="mill", groups=["watch"])
    world.person("bram", home="inn")
    world.person("cass", home="inn")
    return world


def test_groups_come_in_order_and_any_can_be_left(create):
    fellowship = village(create).fellowship
    fellowship.join("lodgers", "oda")
    fellowship.join("watch", "oda")
    assert fellowship.groups_of("oda") == ["watch", "millers", "lodgers"]
    assert fellowship.household("oda") == "millers"

    fellowship.join("millers", "oda", on=False)
    assert (fellowship.household("oda"), fellowship.members("millers")) == ("lodgers", ["bram"])
    fellowship.join("watch", "oda", on=False)
    fellowship.join("lodgers", "oda", on=False)
    assert (fellowship.groups_of("oda"), fellowship.members("watch")) == ([], [])
    fellowship.join("millers", "oda")
    assert fellowship.members("millers") == ["bram", "oda"]
    assert fellowship.household("player") is None


def test_the_gone_are_members_of_nothing(create):
    world = village(create)
    world.remove("oda")
    assert world.fellowship.members("millers") == ["bram"]
    assert world.fellowship.members("watch") == []


def test_joining_inside_a_region_shows_at_once_there_and_to_the_game(create):
    world = village(create)

    def sign_up(ctx):
        ctx.world.fellowship.join("choir", ctx.person.id)
        ctx.person.vars["choir"] = ctx.world.fellowship.members("choir")

    world.action("sign up", minutes=1, then=[sign_up])
    world.direct("cass", "sign up")
    world.advance(1)
    assert world.get("cass").vars["choir"] == world.fellowship.members("choir") == ["cass"]
    assert world.lang.test(["member:choir", "!member:watch"], "cass")


@pytest.mark.parametrize(
    ("declare", "complaint"),
    [
        (lambda world: world.fellowship.group("choir", members=["odda"]), "Did you mean 'oda'"),
        (lambda world: world.person("dov", groups="quire"), "unknown group, 'quire'"),
        (lambda world: world.action("sing", minutes=5, who="member:chior"), "Did you mean 'choir'"),
        (lambda world: world.action("sing", minutes=5, who="fame:chior.oda"), "group, 'chior'"),
        (lambda world: world.action("sing", minutes=5, then="fame+=1"), "say which group"),
        (lambda world: world.action("sing", minutes=5, then="regard:oda"), "say by how much"),
    ],
)
def test_a_misspelt_name_is_caught_before_time_moves(create, declare, complaint):
    world = village(create)
    declare(world)
    with pytest.raises(DefinitionError, match=complaint):
        world.advance(1)


@pytest.mark.parametrize(
    ("changes", "fame", "label"), [((0.3, -0.5), 0.5, "liked"), ((-0.5, 0.3), 0.7, "beloved")]
)
def test_standing_is_clamped_one_change_at_a_time(create, changes, fame, label):
    fellowship = village(create).fellowship
    for change in (0.9, *changes):
        fellowship.change_standing("watch", "player", change, 0)
    standing = fellowship.standing("watch", "player")
    assert (standing.fame, standing.infamy, standing.label) == (pytest.approx(fame), 0, label)


@pytest.mark.parametrize(
    ("fame", "infamy", "label"),
    [(0, 0.14, "unknown"), (0, 0.15, "suspect"), (0.15, 0.7, "feared"), (1, 0.4, "wild card")],
)
def test_a_standing_has_a_word(create, fame, infamy, label):
    fellowship = village(create).fellowship
    fellowship.change_standing("watch", "player", fame, infamy)
    assert fellowship.standing("watch", "player").label == label


def test_a_deed_is_talked_of_in_each_of_the_receivers_groups(create):
    world = village(create)
    world.deed("rescued", fame=0.2, infamy=0.05)
    world.did("cass", "rescued", to="oda")
    assert world.lang.test(["fame:watch=0.2", "infamy:millers=0.05", "fame:choir=0"], "cass")
    assert world.lang.test(["fame:watch=0", "fame:watch.cass=0.2"])


def test_changes_to_standing_from_two_regions_add_up(create):
    world = village(create)
    world.action("praise", minutes=1, then=["fame:watch.a.b+=0.25", "infamy:choir=0.5"])
    world.direct("oda", "praise")
    world.direct("bram", "praise")
    world.advance(3)
    assert world.fellowship.standing("watch", "a.b").fame == 0.5
    assert world.lang.value("infamy:choir", "bram") == 0.5


def test_a_group_forgets_the_least_known_but_never_a_player(create):
    world = village(create, standing_cap=3)
    world.fellowship.change_standing("watch", "player", 0.01, 0)
    then = ["fame:watch.oda+=0.3", "infamy:watch.bram+=0.2", "fame:watch.cass+=0.1"]
    world.action("praise", minutes=1, then=then)
    world.direct("oda", "praise")
    world.advance(3)
    kept = ["fame:watch.player=0.01", "fame:watch.oda=0.3", "fame:watch.cass=0.1"]
    assert world.lang.test([*kept, "infamy:watch.bram=0"])


def partners(world):
    return [world.fellowship.partner(id) for id in ("oda", "bram", "cass")]


def test_a_new_partnership_ends_the_old(create):
    world = village(create)
    world.fellowship.set_partner("oda", "bram")
    assert partners(world) == ["bram", "oda", None]
    world.fellowship.set_partner("cass", "bram")
    assert partners(world) == [None, "cass", "bram"]
    assert world.lang.test(["partner", "partner:cass", "!partner:oda"], "bram")
    world.fellowship.set_partner("bram", None)
    assert partners(world) == [None, None, None]


def test_leaving_for_good_ends_a_partnership(create):
    world = village(create)
    world.fellowship.set_partner("oda", "bram")
    world.remove("oda")
    assert partners(world) == [None, None, None]


def propose(ctx):
    ctx.world.fellowship.set_partner(ctx.person.id, "bram")


def test_rival_claims_in_one_minute_leave_one_couple(create):
    world = village(create)
    world.action("propose", minutes=1, then=[propose])
    world.direct("oda", "propose")
    world.direct("cass", "propose")
    world.advance(3)
    assert partners(world) == [None, "cass", "bram"]


def test_a_letter_overtaken_by_the_game_is_passed_over(create):
    world = village(create)
    world.action("propose", minutes=1, then=[propose])
    world.direct("oda", "propose")
    world.advance(1.5)
    world.fellowship.set_partner("cass", "bram")
    world.advance(2)
    assert partners(world) == [None, "cass", "bram"]


def test_a_games_own_module_hears_of_groups_and_partners(create):
    class Diary:
        name = "diary"

        def regrouped(self, person, group, on):
            person.vars[group] = on

        def partnered(self, person, former, partner, departed):
            person.vars["love"] = [former, partner, departed]

    world = village(partial(create, extra=[Diary()]))
    world.fellowship.join("choir", "oda")
    world.fellowship.set_partner("oda", "bram")
    world.remove("bram")
    assert world.get("oda").vars == {"choir": True, "love": ["bram", None, True]}


def test_a_world_file_declares_groups(tmp_path):
    path = tmp_path / "world.toml"
    path.write_text(
        'people = [{id = "oda", groups = ["choir"]}, {id = "bram"}]\n'
        '[fellowship]\ngroups = [{id = "choir", members = ["bram"]}]\n'
        'partners = [["oda", "bram"]]\nties = [["oda", "bram", 0.5]]\n'
    )
    with tyrell.from_file(path) as world:
        assert world.fellowship.members("choir") == ["bram", "oda"]
        assert world.lang.test(["partner:bram", "friend:bram"], "oda")


def test_fellowship_gives_one_hash_however_it_is_run(create):
    def build(workers=0):
        world = busy_village(create, ["fellowship"], workers=workers, fellowship={"tie_cap": 4})
        world.fellowship.group("choir", members=["p1"])
        world.deed("sang", regard=0.2, sentiment="sweet voice", fame=0.1)
        world.action("sing", minutes=20, base=0.2, target="person", tags="social", deed="sang")
        return world

    def play(world):
        world.fellowship.join("choir", "p2")
        world.fellowship.join("choir", "p1", on=False)
        world.fellowship.set_partner("p0", "p1")
        world.fellowship.sentiment("p3", "player", "gift", 0.3, minutes=DAY)
        world.advance(300)
        world.remove("p1")

    world, hashes = hashes_every_way(build, play, 800)
    assert len(set(hashes)) == 1
    assert {len(world.fellowship.relations(person.id)) for person in world.people()} <= {3, 4}
