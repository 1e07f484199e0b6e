import pytest
from society_scenes import together, two_shores

from tyrell_actors import DAY, DefinitionError, InputError


def mill(create, *people, modules=("fellowship",), **settings):
    world = two_shores(create, modules, fellowship={"compat_spread": 0, **settings})
    for id in people:
        world.person(id, home="mill")
    return world


def known(world, id):
    return [relation.id for relation in world.fellowship.relations(id)]


def test_shared_values_make_people_compatible(create):
    world = mill(create)
    world.person("oda", home="mill", values={"law": 0.9, "kin": 0.2, "art": 1})
    world.person("bram", home="mill", values={"law": 0.8, "kin": 0.5})
    assert world.fellowship.compat("oda", "bram") == pytest.approx(0.18)
    assert world.fellowship.compat("bram", "oda") == pytest.approx(0.18)

    together(world, "oda", "bram", 20)
    (relation,) = world.fellowship.relations("oda")
    assert (relation.id, relation.attraction, relation.met) == ("bram", 0, 1)
    assert relation.regard == pytest.approx(0.03 * 20 / 30 * (0.5 + 0.18 + 0.5))
    assert world.westmarch.find("met", who="oda")[0].data == {"target": "oda", "place": "mill"}


def test_chemistry_is_mutual_spread_out_and_the_same_from_afar(create):
    world = mill(create, "oda", compat_spread=0.6)
    others = [f"p{number}" for number in range(40)]
    before = [world.fellowship.compat("oda", id) for id in others]
    for number, id in enumerate(others):
        world.person(id, home=("mill", "inn")[number % 2])
    assert before == [world.fellowship.compat(id, "oda") for id in others]
    assert -0.6 <= min(before) < -0.4
    assert 0.4 < max(before) < 0.6


def test_compatibility_with_someone_far_off_is_as_of_the_last_meeting(create):
    world = mill(create)
    for id, home in (("oda", "mill"), ("bram", "mill"), ("cass", "inn")):
        world.person(id, home=home, values={"law": 1})
    together(world, "oda", "bram", 20)
    world.relocate("bram", "inn")
    assert world.fellowship.compat("oda", "bram") == pytest.approx(0.3)
    assert world.fellowship.compat("oda", "cass") == 0


def test_a_meeting_too_brief_makes_no_tie(create):
    world = mill(create, "oda", "bram")
    together(world, "oda", "bram", 2)
    assert not world.fellowship.knows("oda", "bram")


def test_a_friends_habits_rub_off(create):
    world = mill(create, "oda", "bram")
    world.fellowship.adjust("oda", "bram", 0.5)
    world.action("whittle", minutes=30)
    world.action("darn", minutes=30)
    world.direct("bram", "whittle")
    world.direct("oda", "darn")
    world.advance(1)
    assert world.mind.habit("oda", "whittle").fast == pytest.approx(1.03)
    assert world.mind.habit("bram", "darn").fast == 1


def test_a_kindness_warms_receiver_and_onlooker_and_then_fades(create):
    world = mill(create, "oda")
    world.person("bram", home="inn")
    world.deed("mended", regard=0.25, sentiment="mended my roof")
    world.did("player", "mended", to="oda", seen_by=["bram", "oda"])

    def regards():
        return [world.fellowship.regard(id, "player") for id in ("oda", "bram")]

    assert regards() == pytest.approx([0.5, 0.1])
    world.advance(10 * DAY)
    assert regards() == pytest.approx([0.46, 0.06])
    world.advance(14 * DAY)
    assert regards()[1] == pytest.approx(0.004)
    world.advance(DAY)
    assert regards()[1] == 0


def test_a_grudge_fades_too_but_attraction_stays(create):
    world = mill(create, "oda", "bram")
    world.fellowship.adjust("oda", "bram", -3)
    world.fellowship.attract("oda", "bram", 0.4)
    world.advance(DAY)
    assert world.fellowship.regard("oda", "bram") == pytest.approx(-0.996)
    assert world.fellowship.attraction("oda", "bram") == 0.4


def test_a_deed_with_only_a_sentiment_is_worth_a_tenth(create):
    world = mill(create, "oda", "bram")
    world.deed("waved", sentiment="friendly")
    world.action("wave", minutes=1, deed="waved")
    world.direct("bram", "wave", target="oda")
    world.advance(2)
    assert world.fellowship.regard("oda", "bram") == pytest.approx(0.1)


def test_the_slightest_sentiment_gives_way(create):
    world = mill(create, "oda")
    fellowship = world.fellowship
    fellowship.adjust("oda", "player", 0.3)
    for label, by in zip("abcde", (0.2, -0.3, 0.05, 0.1, 0.15), strict=True):
        fellowship.sentiment("oda", "player", label, by)
    assert fellowship.regard("oda", "player") == pytest.approx(0.45)
    fellowship.sentiment("oda", "player", "as slight as d", -0.1)
    assert [held.label for held in fellowship.sentiments("oda", "player")] == list("abde")


def test_a_repeated_sentiment_replaces_and_a_timed_one_runs_out(create):
    world = mill(create, "oda")
    world.fellowship.sentiment("oda", "player", "gift", 0.2)
    world.fellowship.sentiment("oda", "player", "gift", 0.4, minutes=60)
    world.advance(59)
    assert world.fellowship.regard("oda", "player") == 0.4
    assert world.fellowship.sentiments("oda", "player")[0].until == 60
    world.advance(1)
    assert world.fellowship.regard("oda", "player") == 0
    assert world.fellowship.sentiments("oda", "player") == []


def test_friends_are_the_best_liked(create):
    world = mill(create, "oda")
    for id, by in (("e", 0.2), ("d", 0.3), ("c", 0.6), ("b", 0.6), ("a", -0.5), ("f", 0.25)):
        world.fellowship.adjust("oda", id, by)
    assert known(world, "oda") == list("bcdfea")
    assert world.fellowship.friends("oda") == list("bcd")
    assert world.fellowship.friends("oda", 9) == list("bcdf")
    assert "likes: b +0.60, c +0.60, d +0.30" in world.describe("oda")
    assert "dislikes: a -0.50" in world.describe("oda")


def test_people_would_rather_chat_with_those_they_like(create):
    world = mill(create, "oda", "bram", "cass", "dov")
    world.action("chat", minutes=9, base=1, target="person", tags=["social"], who="person:oda")
    world.fellowship.adjust("oda", "bram", 0.5)
    world.fellowship.adjust("oda", "cass", -1)
    world.advance(1)
    weights = {option.target: option.weight for option in world.why("oda").candidates}
    assert weights == pytest.approx({"bram": 1.4, "cass": 0.2, "dov": 1})


def test_the_faintest_acquaintance_is_forgotten_first(create):
    world = mill(create, "oda", *"abcde", tie_cap=3)
    for id, minutes in (("b", 20), ("a", 20), ("c", 40), ("d", 10)):
        together(world, "oda", id, minutes)
    assert known(world, "oda") == ["c", "a", "d"]  # Of two as faint, b was met longer ago.
    world.fellowship.set_partner("oda", "d")
    together(world, "oda", "e", 5)
    assert known(world, "oda") == ["c", "d", "e"]


def test_a_sentiment_keeps_a_faint_tie_from_being_forgotten(create):
    world = mill(create, "oda", *"abc", tie_cap=2)
    world.deed("waved", sentiment="friendly")
    world.action("wave", minutes=1, deed="waved")
    world.direct("a", "wave", target="oda")
    world.advance(2)
    together(world, "oda", "b", 60)
    together(world, "oda", "c", 10)
    assert known(world, "oda") == ["a", "c"]


def test_the_cap_spares_what_the_game_gave_and_ties_to_players(create):
    world = mill(create, "oda", *"abcde", tie_cap=2)
    world.action("scowl", minutes=1, then=["regard:player1-=0.001", "regard:player2-=0.001"])
    world.direct("oda", "scowl")
    world.advance(2)
    for id in "ab":
        world.fellowship.adjust("oda", id, 0.001)
    for id in "cde":
        together(world, "oda", id, 30)
    assert known(world, "oda") == ["e", "a", "b", "player1", "player2"]


def test_midnight_drops_ties_to_the_gone_wherever_their_holders_are(create):
    world = mill(create, "oda", "bram")
    world.fellowship.adjust("oda", "bram", 0.5)
    world.remove("bram")
    world.relocate("oda", "inn")
    assert world.fellowship.knows("oda", "bram")
    world.advance(DAY)
    assert not world.fellowship.knows("oda", "bram")


def test_conditions_read_ties(create):
    world = mill(create, "oda", "bram", "cass")
    world.fellowship.adjust("oda", "bram", 0.5)
    world.fellowship.attract("oda", "bram", 0.25)
    world.fellowship.adjust("oda", "cass", -0.4)
    holds = ["regard=0.5", "attraction=0.25", "compat=0", "friend", "!foe", "foe:cass"]
    assert world.lang.test([*holds, "!friend:cass", "regard:player=0"], "oda", target="bram")
    assert world.lang.value("regard", "oda") is None


def test_effects_change_the_lasting_part_of_regard(create):
    world = mill(create, "oda", "bram")
    world.fellowship.sentiment("oda", "player", "gift", 0.1)
    world.action("muse", minutes=1, then=["regard+=0.5", "regard-=0.2", "regard:player=0.6"])
    world.direct("oda", "muse", target="bram")
    world.advance(2)
    assert world.fellowship.regard("oda", "bram") == pytest.approx(0.3)
    assert world.fellowship.regard("oda", "player") == pytest.approx(0.7)


def test_only_a_change_with_a_reason_is_logged(create):
    world = mill(create, "oda")
    world.fellowship.adjust("oda", "player", 0.1)
    world.fellowship.adjust("oda", "player", -0.3, why="lied")
    (entry,) = world.westmarch.find("regard")
    assert entry.data == {"target": "player", "by": -0.3, "why": "lied"}


@pytest.mark.parametrize(
    ("call", "args", "complaint"),
    [
        ("adjust", ("odda", "bram", 0.1), "Did you mean 'oda'"),
        ("adjust", ("oda", "oda", 0.1), "themselves"),
        ("adjust", ("oda", "bram", float("nan")), "finite"),
        ("adjust", ("oda", "late", 0.1), "'late' is gone"),
        ("sentiment", ("late", "oda", "gift", 0.1), "'late' is gone"),
        ("sentiment", ("oda", "bram", "gift", 0.1, -5), "minutes"),
        ("join", ("wach", "oda"), "Did you mean 'watch'"),
        ("change_standing", ("wach", "oda", 0.1, 0), "unknown group"),
        ("set_partner", ("oda", "oda"), "their own partner"),
        ("set_partner", ("oda", "late"), "'late' is gone"),
    ],
)
def test_a_bad_input_is_refused_and_changes_nothing(create, call, args, complaint):
    world = mill(create, "oda", "bram", "late")
    world.fellowship.group("watch")
    world.remove("late")
    before = world.hash()
    with pytest.raises(InputError, match=complaint):
        getattr(world.fellowship, call)(*args)
    assert world.hash() == before


def test_a_deed_with_too_much_regard_is_refused(create):
    with pytest.raises(DefinitionError, match="regard must be from -1 to 1"):
        mill(create).deed("mended", regard=25)


def test_with_fellowship_off_its_fields_and_effects_do_nothing(create):
    world = two_shores(create, [])
    world.person("oda", home="mill", groups=["watch"])
    world.action("muse", minutes=1, then=["regard:player+=1"])
    world.direct("oda", "muse")
    world.advance(2)
    assert world.fellowship is None
    assert world.get("oda").vars == {}


def test_each_warms_by_their_own_mood(create):
    def regards_after(minutes):
        world = mill(create, modules=["reverie", "fellowship"])
        world.person("oda", home="mill", values={"law": 0.9, "kin": 0.2})
        world.person("bram", home="mill", values={"law": 0.8, "kin": 0.5})
        for id, weight in (("oda", 0.1), ("bram", -0.2)):
            world.reverie.feeling(id, weight=weight, minutes=DAY)
            world.reverie.feel(id, id)
        together(world, "oda", "bram", minutes)
        return [world.fellowship.regard("oda", "bram"), world.fellowship.regard("bram", "oda")]

    assert regards_after(20) == pytest.approx([0.0276, 0.0216])
    assert regards_after(120) == [0.08, 0.08]


def test_the_single_and_compatible_grow_attracted(create):
    world = mill(create, "cass", modules=["reverie", "fellowship"], compat_spread=1)
    other = next(id for id in "abcdefgh" if world.fellowship.compat("cass", id) > 0.4)
    chemistry = world.fellowship.compat("cass", other)
    world.tune("fellowship", {"compat_spread": 0.4 / chemistry})
    world.person(other, home="mill")
    world.person("dov", home="inn")
    world.fellowship.set_partner(other, "dov")
    together(world, "cass", other, 120)
    assert world.lang.test(["compat=0.4", "regard=0.08", "attraction=0.09"], "cass", target=other)
    assert world.lang.test(["regard=0.08", "attraction=0"], other, target="cass")


def test_the_incompatible_and_gloomy_grate_on_each_other(create):
    world = mill(create, modules=["reverie", "fellowship"], compat_spread=1, meet_gain=1)
    world.person("cass", home="mill", values={"law": 1})
    other = next(id for id in "abcdefgh" if world.fellowship.compat("cass", id) < -0.3)
    world.person(other, home="mill", values={"law": 0})
    world.tune("reverie", {"base": 0})
    together(world, "cass", other, 120)
    assert world.fellowship.regard("cass", other) == -0.05


def test_a_meeting_counts_in_a_file_but_opens_none(create):
    world = mill(create, "oda", "bram", modules=["reverie", "fellowship"])
    world.did("bram", "waved", to="oda")
    assert not world.fellowship.knows("oda", "bram")
    together(world, "oda", "bram", 20)
    assert world.reverie.file("oda", "bram").met == 1
    assert world.reverie.file("bram", "oda") is None
