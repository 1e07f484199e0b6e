import pytest
from society_scenes import heard
from wormtongue_scenes import ask, village

from tyrell_actors import DAY, DefinitionError, InputError
from tyrell_actors.modules.wormtongue.silencing import chance_of_silence
from tyrell_actors.modules.wormtongue.witnesses import recognition_chance, report_chance

THEFT = "did:player:theft"
WITH_MONEY = ("reverie", "fellowship", "ceres", "wormtongue")


def test_a_stranger_is_half_as_easy_to_recognise(create):
    world = village(create, recognize_stranger=0.5)
    world.fellowship.adjust("oda", "player", 0)
    world.did("player", "waved", to="cass")
    chances = [
        ask(world, id, lambda person: recognition_chance(person, "player", 0.9, 0.2))
        for id in ("oda", "cass", "bram")
    ]
    assert chances == pytest.approx([0.72, 0.72, 0.36])


def test_character_and_loyalty_set_the_chance_of_a_report(create):
    world = village(create, reporting=1)
    world.redefine("oda", traits={"lawful": 0.7, "courage": 0.4}, values={"law": 0})
    world.fellowship.adjust("oda", "player", 0.25)
    world.redefine("bram", traits={"courage": 1}, values={"law": 1})
    world.tune("wormtongue", {"reporting": 0.5}, "bram")
    theft = world.definitions("crime")["theft"]
    chances = [
        ask(world, id, lambda person: report_chance(person, "player", theft))
        for id in ("oda", "bram")
    ]
    assert chances == pytest.approx([0.47232, 0.45])


def test_a_crowd_recognises_and_reports_at_those_chances(create):
    world = village(create, recognize_stranger=0.5, reporting=1)
    crowd = [f"p{number}" for number in range(300)]
    for id in crowd:
        world.person(id, home="mill")
    witnessed, reports = heard(world, "witnessed"), heard(world, "report")
    world.sense("theft", "player", seen_by=crowd, strength=0.9, disguise=0.2)
    world.advance(31)
    recognised = sum(event.recognized for event in witnessed)
    assert recognised / 300 == pytest.approx(0.36, abs=0.07)
    assert len(reports) / recognised == pytest.approx(0.6 * 0.85, abs=0.12)


def test_a_witness_believes_remembers_and_is_shaken(create):
    world = village(create)
    witnessed = heard(world, "witnessed")
    world.sense("theft", "bram", what="flour", place="mill")
    assert [(e.id, e.actor, e.kind, e.recognized) for e in witnessed] == [
        ("oda", "bram", "theft", True)
    ]
    belief = world.reverie.belief_record("oda", "did:bram:theft")
    assert (belief.value, belief.source, belief.strength) == ("flour", "saw", 1)
    (memory,) = world.reverie.memories("oda")
    assert (memory.kind, memory.importance, memory.about) == ("saw:theft", 7, "bram")
    assert world.lang.test(["felt:witnessed", "saw:bram.theft", "!saw:cass.theft"], "oda")
    assert world.wormtongue.witnesses("bram") == ["oda"]


def test_an_unrecognised_thief_is_someone_and_goes_unreported(create):
    world = village(create)
    world.sense("theft", "player", seen_by=["oda"], strength=0.1, disguise=1)
    world.advance(DAY)
    assert world.reverie.belief_record("oda", "did:someone:theft").strength == 0.3
    assert world.wormtongue.reports() == []


def test_what_is_no_crime_is_only_remembered(create):
    world = village(create)
    world.sense("juggling", "player", seen_by=["oda"])
    world.advance(DAY)
    assert world.reverie.memories("oda")[0].importance == 3
    assert world.reverie.feelings("oda") == world.wormtongue.reports() == []
    assert world.wormtongue.witnesses("player") == []


def test_a_crowd_is_sampled_unless_the_game_names_it(create):
    world = village(create, witness_cap=1)
    world.sense("theft", "player", place="mill")
    world.sense("theft", "ghost", seen_by=["oda", "bram", "cass"])
    assert world.wormtongue.witnesses("player") in (["oda"], ["bram"])
    assert world.wormtongue.witnesses("ghost", "theft") == ["bram", "cass", "oda"]


def test_a_criminal_action_is_seen_across_the_whole_building(create):
    world = village(create, crime_seen=1)
    world.place("till", inside="inn")
    world.action("rob", at="till", minutes=5, crime="theft")
    world.direct("oda", "rob")
    world.advance(9)
    assert world.wormtongue.witnesses("oda") == []  # She is still on her way.
    world.advance(2)
    assert world.wormtongue.witnesses("oda") == ["cass", "dov"]


def test_a_criminal_deed_is_witnessed_by_those_who_saw_it(create):
    world = village(create)
    world.deed("robbed", crime="theft")
    world.did("player", "robbed", to="oda", seen_by=["cass"])
    world.did("ghost", "robbed", to="oda", seen_by=["oda"])
    assert world.wormtongue.witnesses("player") == ["cass"]
    assert world.wormtongue.witnesses("ghost") == ["oda"]


@pytest.mark.parametrize("thief", ["player", "cass"])
def test_two_reports_bring_heat_and_infamy_and_the_heat_cools(create, thief):
    world = village(create, strict=True)
    wormtongue, reports = world.wormtongue, heard(world, "report")
    for _ in range(2):  # Seeing it twice makes for one report.
        world.sense("theft", thief, what="flour", seen_by=["oda", "bram"])
    world.advance(40)
    assert [(e.witness, e.what, e.to, e.heat) for e in reports] == [
        ("bram", "flour", "watch", 5),
        ("oda", "flour", "watch", 10),
    ]
    assert [report.heat for report in wormtongue.reports(thief)] == [5, 10]
    assert wormtongue.reports("dov") == []
    assert world.fellowship.standing("watch", thief).infamy == pytest.approx(0.2)
    assert world.fellowship.standing("choir", thief).infamy == pytest.approx(0.05)
    belief = world.reverie.belief_record("dov", f"did:{thief}:theft")
    assert (belief.source, belief.teller, belief.strength, belief.hops) == ("told", "bram", 0.8, 1)

    heats = []
    for midnight in (1, 2, 32, 33):
        world.advance_to(midnight * DAY)
        heats.append(wormtongue.heat(thief))
    assert heats == pytest.approx([8.5, 7.225, 10 * 0.85**32, 0])
    assert wormtongue.reports() == []


def test_heat_follows_an_actor_and_their_own_knobs(create):
    world = village(create, heat=2)
    world.tune("wormtongue", {"heat": 0.5, "cooling": 2}, "cass")
    world.sense("theft", "cass", seen_by=["oda"])
    world.advance(40)
    world.relocate("cass", "mill")
    assert world.lang.test(["heat=5", "heat:player=0"], "cass")
    assert "heat: 5" in world.describe("cass")
    world.advance(DAY)
    assert world.lang.value("heat:cass", "dov") == pytest.approx(5 * 0.85**2)


def test_heat_stops_at_zero_and_cools_once_a_night(create):
    world = village(create, modules=["wormtongue"])
    for by in (3, -10, 4):
        world.wormtongue.add_heat("player", by)
    assert world.lang.value("heat") == 4
    world.advance(DAY)
    assert world.wormtongue.heat("player") == pytest.approx(3.4)


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda world: world.reverie.forget("oda", "did:cass:theft"),
        lambda world: world.reverie.believe("oda", "did:cass:theft", False, "saw"),
        lambda world: world.reverie.silence("oda", "did:cass:theft"),
        lambda world: world.away("oda", DAY),
        lambda world: world.remove("oda"),
        lambda world: world.remove("cass"),
    ],
)
def test_a_report_is_dropped_if_things_change_before_it_is_due(create, meanwhile):
    world = village(create)
    world.sense("theft", "cass", seen_by=["oda"])
    meanwhile(world)
    world.advance(40)
    assert (world.wormtongue.reports(), world.wormtongue.heat("cass")) == ([], 0)


def test_the_members_of_a_large_authority_take_turns_to_hear(create):
    world = village(create, authority_fanout=2, reports_cap=1)
    world.fellowship.group("guild", members=["bram", "cass", "dov"])
    world.wormtongue.crime("fraud", 1, heat=3, report_to="guild", feeling=None)
    for thief in ("first", "second"):
        world.sense("fraud", thief, seen_by=["oda"])
        world.advance(40)
    assert world.wormtongue.witnesses("first") == ["bram", "cass", "oda"]
    assert world.wormtongue.witnesses("second") == ["bram", "dov", "oda"]
    assert [(r.actor, r.to, r.heat) for r in world.wormtongue.reports()] == [("second", "guild", 3)]


def test_without_fellowship_a_report_still_brings_heat(create):
    world = village(create, modules=["reverie", "wormtongue"])
    world.sense("theft", "player", seen_by=["oda"])
    world.advance(40)
    assert [(report.to, report.heat) for report in world.wormtongue.reports()] == [(None, 5)]


def test_without_reverie_nobody_witnesses_anything(create):
    world = village(create, modules=["wormtongue"])
    silenced = heard(world, "silenced")
    world.sense("theft", "player", place="mill")
    world.wormtongue.secret("debt", "cass", "in debt", True, ["oda"])
    world.wormtongue.silence("oda", "player", "scare")
    world.advance(DAY)
    assert (world.wormtongue.witnesses("player"), world.wormtongue.heat("player")) == ([], 0)
    assert not silenced[0].ok
    assert not world.lang.test("saw:player.theft", "oda")


def test_greed_and_fear_set_the_chance_of_silence(create):
    world = village(create)
    world.redefine("oda", traits={"greed": 0.7, "honesty": 0.4, "courage": 0.25})
    chances = [
        ask(world, "oda", lambda person, offer=offer: chance_of_silence(person, *offer))
        for offer in (("pay", 30), ("pay", 500), ("scare", 0))
    ]
    assert chances == pytest.approx([0.51, 0.86, 0.62])


@pytest.mark.parametrize("yields", [True, False])
def test_a_threat_frightens_whether_or_not_it_works(create, yields):
    world = village(create, scare_base=2 if yields else -2)
    silenced = heard(world, "silenced")
    world.sense("theft", "player", seen_by=["oda"])
    world.wormtongue.silence("oda", "player", "scare")
    world.advance(40)
    assert [(e.witness, e.actor, e.how, e.ok) for e in silenced] == [
        ("oda", "player", "scare", yields)
    ]
    assert world.lang.test(["felt:scared", "regard:player=-0.3"], "oda")
    assert world.wormtongue.heat("player") == (0 if yields else 5)


@pytest.mark.parametrize("modules", [WITH_MONEY, ("reverie", "wormtongue")])
@pytest.mark.parametrize(
    ("witness", "amount", "ok", "balances"),
    [
        ("oda", 30.5, True, [19.5, 30.5]),
        ("oda", 50.01, False, [50, 0]),  # Too poor.
        ("bram", 30, False, [50, 0]),  # He saw nothing.
    ],
)
def test_a_bribe_changes_hands_only_if_it_is_taken(create, modules, witness, amount, ok, balances):
    world = village(create, modules=modules, bribe_base=2, strict=True)
    world.person("thief", home="inn", vars={"money": 50})
    world.sense("theft", "thief", seen_by=["oda"])
    silenced = heard(world, "silenced")
    world.wormtongue.silence(witness, "thief", "pay", amount, payer="thief")
    assert [event.ok for event in silenced] == [ok]
    assert [world.lang.value("money", id) for id in ("thief", witness)] == balances
    assert world.wormtongue.witnesses("thief") == ([] if ok else ["oda"])


def test_a_bribe_can_come_from_a_purse_or_from_outside(create):
    world = village(create, modules=WITH_MONEY, bribe_base=2)
    world.fellowship.group("inn folk", kind="household", members=["cass"], purse=True)
    world.ceres.pay("world", "inn folk", 10)
    world.ceres.pay("world", "player", 10)
    world.sense("theft", "player", seen_by=["oda"])
    for amount, payer in ((1, "inn folk"), (2, "player"), (20, "player"), (400, None)):
        world.wormtongue.silence("oda", "player", "pay", amount, payer)
    assert [world.ceres.money(id) for id in ("inn folk", "player", "oda")] == [9, 8, 403]


def bribe_oda(ctx):
    ctx.world.wormtongue.silence("oda", "cass", "pay", 30, payer="cass")


def test_a_bribe_on_its_way_to_someone_who_dies_stays_on_the_books_and_returns(create):
    world = village(create, modules=WITH_MONEY, bribe_base=2)
    world.ceres.pay("world", "cass", 50)
    world.action("bribe", minutes=1, then=[bribe_oda])
    world.direct("cass", "bribe")
    world.advance(1)
    world.remove("oda")
    assert world.ceres.money("cass") == 20
    for _ in range(3):
        money = world.ceres.totals().money
        assert money.held + money.in_flight == money.created - money.destroyed == 50
        world.advance(1)
    assert world.ceres.money("cass") == 50


@pytest.mark.parametrize(
    ("call", "args", "complaint"),
    [
        ("silence", ("odda", "player", "pay"), "Did you mean 'oda'"),
        ("silence", ("oda", "player", "bribe"), "how cannot be 'bribe'"),
        ("silence", ("oda", "player", "pay", -5), "amount must be at least 0"),
        ("silence", ("oda", "player", "scare", 5), "an amount goes with"),
        ("silence", ("oda", "oda", "scare"), "themselves"),
        ("silence", ("oda", "player", "pay", 5, "dov"), "'dov' is gone"),
        ("add_heat", ("dov", 1), "'dov' is gone"),
        ("add_heat", ("oda", "hot"), "must be a number"),
        ("owe", ("oda", "oda"), "themselves"),
        ("owe", ("oda", "dov"), "'dov' is gone"),
        ("owe", ("oda", "cass", 0.5), "whole number"),
        ("secret", ("other", "oda", "in debt", True, []), "that of secret 'debt'"),
        ("secret", ("other", "oda", "key", True, ["odda"]), "Did you mean 'oda'"),
    ],
)
def test_a_bad_input_is_refused_and_changes_nothing(create, call, args, complaint):
    world = village(create)
    world.wormtongue.secret("debt", "cass", "in debt")
    world.remove("dov")
    before = world.hash()
    with pytest.raises(InputError, match=complaint):
        getattr(world.wormtongue, call)(*args)
    assert world.hash() == before


@pytest.mark.parametrize(
    ("declare", "complaint"),
    [
        (lambda w: w.wormtongue.crime("arson", 2), "severity must be from 0 to 1"),
        (lambda w: w.wormtongue.crime("arson", 1, report_to="wach"), "Did you mean 'watch'"),
        (lambda w: w.wormtongue.crime("arson", 1, feeling="scarred"), "Did you mean 'scared'"),
        (lambda w: w.action("rob", minutes=5, crime="thieft"), "Did you mean 'theft'"),
    ],
)
def test_a_bad_definition_is_caught_before_time_moves(create, declare, complaint):
    world = village(create)
    with pytest.raises(DefinitionError, match=complaint):  # noqa: PT012 - either call may raise
        declare(world)
        world.advance(1)


@pytest.mark.parametrize("home", [None, "inn"])
def test_heat_on_a_name_passes_to_whoever_later_has_it(create, home):
    world = village(create)
    world.wormtongue.add_heat("eli", 10)
    world.person("eli", home=home)
    world.advance(2 * DAY)
    assert world.wormtongue.heat("eli") == pytest.approx(7.225)
