import pytest
from party_scenes import TRIO, band, books_balance, borderland, enlist, fighter
from society_scenes import heard

from tyrell_actors import HOUR

ROUND = 2


def sparring(create, *, foe=None, ids=TRIO, traits=None, **settings):
    """A party about to meet one foe, who by default cannot hurt, be hurt or be scared."""
    world = borderland(create, **settings)
    world.need("energy", rise=0, start=0)
    dummy = {"fewest": 1, "most": 1, "might": 0, "toughness": 1000, "courage": 1}
    world.parties.foe("foe", **dummy | (foe or {}))
    band(world, ids, traits=traits or {})
    return world, heard(world, "battle-move")


def moves_of(moves, id):
    return [move.move for move in moves if move.id == id]


def test_emotion_and_tiredness_change_the_strength_of_a_blow(create):
    world, _ = sparring(create)
    world.knowledge.stir("ada", anger=0.5)
    world.knowledge.stir("bram", fear=0.5)
    world.set_need("cade", "energy", 0.8)
    world.parties.fight("ada", "foe")
    assert [fighter(world, id).strength for id in TRIO] == pytest.approx([1.2, 0.8, 0.6])


@pytest.mark.parametrize(("courage", "first"), [(0.1, "flee"), (0.9, "defend")])
def test_at_the_same_fear_the_timid_run_and_the_brave_defend(create, courage, first):
    world, moves = sparring(create, ids=["ada"], traits={"courage": courage})
    world.knowledge.stir("ada", fear=0.6)
    world.parties.fight("ada", "foe")
    world.advance(ROUND)
    assert moves_of(moves, "ada") == [first]


@pytest.mark.parametrize(("perceiving", "first"), [(0, "berserk"), (1, "charge")])
def test_at_the_same_anger_only_the_hot_tempered_go_berserk(create, perceiving, first):
    world, moves = sparring(create, ids=["ada"], traits={"perceiving": perceiving})
    world.knowledge.stir("ada", anger=0.75)
    world.parties.fight("ada", "foe")
    world.advance(ROUND)
    assert moves_of(moves, "ada")[0] == first
    assert (fighter(world, "ada").strength > 1.7) == (first == "berserk")


def test_the_grieving_lose_turns(create):
    world, moves = sparring(create, contagion=0)
    world.knowledge.stir("ada", grief=1)
    world.parties.fight("ada", "foe")
    world.advance(30 * ROUND)
    assert moves_of(moves, "ada").count("falter") > 8 > moves_of(moves, "bram").count("falter")


def test_a_player_is_obeyed_until_their_emotions_take_over(create):
    world, moves = sparring(create, ids=["player"], foe={"might": 1.5}, traits={"courage": 0})
    world.parties.fight("player", "foe")
    world.parties.order("player", "charge")
    world.advance(HOUR)
    assert moves_of(moves, "player")[0] == "charge"
    assert moves_of(moves, "player")[-1] == "flee"


@pytest.mark.parametrize(("move", "stirred"), [("charge", True), ("defend", False)])
def test_a_charge_angers_friends_and_frightens_foes(create, move, stirred):
    world, _ = sparring(
        create, ids=["ada", "bram"], contagion=0, pain=0, stirs_foes={"charge": {"fear": 0.1}}
    )
    world.parties.fight("ada", "foe")
    world.parties.order("ada", move)
    world.advance(ROUND)
    foe = world.parties.battle("ada").fighters[0]
    assert fighter(world, "bram").emotions["anger"] == pytest.approx(0.04 * stirred)
    assert foe.emotions["fear"] == pytest.approx(0.05 * stirred)  # Halved by its courage.


def test_emotions_spread_through_a_party(create):
    world, _ = sparring(create, ids=["ada", "bram"])
    world.knowledge.stir("ada", joy=1)
    world.parties.fight("ada", "foe")
    world.advance(ROUND)
    joys = [fighter(world, id).emotions["joy"] for id in ("ada", "bram")]
    assert joys == pytest.approx([0.9, 0.1], abs=0.001)


def test_the_wounded_call_for_help_and_allies_advise_and_cover_them(create):
    world, moves = sparring(create, foe={"might": 1}, traits={"feeling": 1}, pain=0)
    calls, advice = heard(world, "called-for-help"), heard(world, "suggested")
    world.parties.fight("ada", "foe")
    world.advance(HOUR)
    assert sorted((calls[0].id, *calls[0].to)) == TRIO
    covers = [move for move in moves if move.move == "cover"]
    assert covers[0].id != calls[0].id
    assert covers[0].time >= calls[0].time
    assert "defend" in {tip.move for tip in advice}


def test_a_battle_leaves_wounds_that_heal_and_feelings_that_last(create):
    world, _ = sparring(create, ids=["ada"], foe={"might": 1.5}, traits={"courage": 0})
    world.parties.fight("ada", "foe")
    world.advance(HOUR)
    hurt = world.parties.health("ada")
    assert hurt < 0.7
    assert f"health: {hurt:.2g}" in world.describe("ada")
    assert world.lang.test("felt:fear", person="ada")
    world.advance(10 * HOUR)
    assert world.parties.health("ada") == pytest.approx(hurt + 0.1)


@pytest.mark.parametrize("modules", [None, ["parties", "ceres"]])
def test_those_struck_down_can_die(create, modules):
    world, _ = sparring(create, ids=["ada"], foe={"might": 50}, lethality=0.5, modules=modules)
    ended = heard(world, "battle-ended")
    world.parties.fight("ada", "foe")
    world.advance(HOUR)
    assert ended[0].dead == ["ada"]
    assert world.get("ada").status == "gone"
    assert world.parties.find() == []
    assert books_balance(world)


def test_victors_plunder_the_beaten(create):
    world = borderland(create, deaths=0, blow=5)
    band(world, ["ada"])
    band(world, ["rook"], "rebels")
    world.parties.attack("ada", "rook")
    world.advance(HOUR)
    assert sorted(world.ceres.money(id) for id in ("ada", "rook")) == [5, 15]


def test_someone_taken_out_of_a_battle_counts_as_fled(create):
    world, _ = sparring(create)
    world.parties.fight("ada", "foe")
    world.relocate("bram", "barrow")
    world.relocate("cade", "ford")
    world.advance(ROUND)
    assert [one.state for one in world.parties.battle("ada").fighters[2:]] == ["fled"] * 2
    assert world.parties.battle("bram") is world.parties.battle("cade") is None


@pytest.mark.parametrize(("perceiving", "hour", "holder"), [(0, 18, "crown"), (1, 13, "rebels")])
def test_a_planner_takes_a_fort_at_the_changing_of_the_guard(create, perceiving, hour, holder):
    world = borderland(create, barrow={"held_by": "rebels", "guard": 0.9}, deaths=0)
    band(world, traits={"perceiving": perceiving})
    began = heard(world, "battle-began")
    world.parties.assault("ada", "barrow")
    world.advance(12 * HOUR)
    assert began[0].time // HOUR == hour
    assert world.parties.holder("barrow") == holder


def test_those_on_watch_defend_a_place(create):
    world = borderland(create, barrow={"held_by": "rebels"})
    world.action("watch", minutes=12 * HOUR, tags=["guard"], rank=-1)
    enlist(world, ["rook", "cook"], "rebels", home="barrow")
    world.direct("rook", "watch")
    band(world, traits={"perceiving": 1})
    began = heard(world, "battle-began")
    world.parties.assault("ada", "barrow")
    world.advance(5 * HOUR)
    assert began[0].people == [*TRIO, "rook"]


@pytest.mark.parametrize("hours", [1, 6])
def test_a_party_does_not_storm_a_fort_that_its_side_has_taken_meanwhile(create, hours):
    """It arrives after four hours, and would wait five more for the changing of the guard."""
    world = borderland(create, barrow={"held_by": "rebels", "guard": 0.9})
    band(world)
    began, ended = heard(world, "battle-began"), heard(world, "errand-ended")
    world.parties.assault("ada", "barrow")
    world.advance(hours * HOUR)
    world.parties.capture("barrow", "crown")
    world.advance(12 * HOUR)
    assert began == []
    assert [event.ok for event in ended] == [True]
