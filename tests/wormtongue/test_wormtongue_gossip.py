from functools import partial

import pytest
from society_scenes import busy_village, hashes_every_way, heard, together
from wormtongue_scenes import SOCIETY, village

import tyrell_actors as tyrell
from tyrell_actors import DAY, HOUR

THEFT = "did:player:theft"


def chat(world, teller, listener):
    """The keys that one tells the other in a meeting at the mill."""
    told = heard(world, "told")
    for id in (teller, listener):
        world.relocate(id, "mill")
    together(world, listener, teller, 5)
    return [event.key for event in told if event.teller == teller]


def test_a_rumour_weakens_with_each_telling_and_then_stops(create):
    world = village(create)
    world.person("eli", home="inn")
    world.reverie.believe("oda", "bread is dear", True, "saw", strength=0.9)
    strengths = []
    for teller, listener in (("oda", "bram"), ("bram", "cass"), ("cass", "dov")):
        world.fellowship.adjust(listener, teller, 0.5)
        chat(world, teller, listener)
        belief = world.reverie.belief_record(listener, "bread is dear")
        assert (belief.source, belief.teller) == ("told", teller)
        strengths.append(belief.strength)
    assert strengths == pytest.approx([0.648, 0.4666, 0.336], abs=1e-4)
    assert chat(world, "dov", "eli") == []


@pytest.mark.parametrize(
    ("modules", "regard", "trust"), [(SOCIETY, -1, 0.2), (("reverie", "wormtongue"), None, 0.7)]
)
def test_trust_has_a_floor_and_a_value_without_fellowship(create, modules, regard, trust):
    world = village(create, modules=modules, trust_regard=1)
    if regard is not None:
        world.fellowship.adjust("bram", "oda", regard)
    world.reverie.believe("oda", "bread is dear", True)
    chat(world, "oda", "bram")
    assert world.reverie.belief_record("bram", "bread is dear").strength == pytest.approx(
        trust * 0.9
    )


@pytest.mark.parametrize(("hours", "first"), [(24, THEFT), (48, "bread is dear")])
def test_a_crime_is_juicier_than_plain_news_until_it_is_stale(create, hours, first):
    world = village(create)
    world.reverie.believe("oda", THEFT, True, strength=0.5)
    world.advance(hours * HOUR)
    world.reverie.believe("oda", "bread is dear", True, strength=0.95)
    assert chat(world, "oda", "bram") == [first]


class Recipes:
    """A game's own module, with something else to talk about."""

    name = "recipes"

    def __init__(self, interest):
        self.interest = interest

    def small_talk(self, teller, listener):
        if teller.id == "oda":
            return self.interest, lambda trust: listener.vars.update(recipe=trust)
        return None

    def told(self, teller, listener, key, value, lie):
        listener.vars["heard"] = key


@pytest.mark.parametrize(("hours", "interest"), [(24, 1.1785), (48, 0.9259)])
@pytest.mark.parametrize(
    ("margin", "outcome"), [(1e-4, {"recipe": 0.6}), (-1e-4, {"heard": THEFT})]
)
def test_another_modules_small_talk_competes_by_interest(create, hours, interest, margin, outcome):
    world = village(partial(create, extra=[Recipes(interest + margin)]))
    world.reverie.believe("oda", THEFT, True, strength=0.5)
    world.advance(hours * HOUR)
    chat(world, "oda", "bram")
    assert world.get("bram").vars == outcome


def test_small_talk_needs_no_beliefs(create):
    world = village(partial(create, extra=[Recipes(0.1)]), modules=["wormtongue"])
    chat(world, "oda", "bram")
    assert world.get("bram").vars == {"recipe": 0.7}


def test_people_tell_the_best_thing_that_is_fit_to_tell_one_meeting_at_a_time(create):
    world = village(create)
    fit = ["did:a:b:theft", "did:cass:sang", "apples", "disputed", "pears"]
    for key in ("pears", "@private", "did:bram:theft", "known", "hushed", *fit):
        world.reverie.believe("oda", key, True)
    world.reverie.silence("oda", "hushed")
    world.reverie.believe("bram", "known", True)
    world.reverie.believe("bram", "disputed", False, "assumed", strength=0.1)
    assert [chat(world, "oda", "bram") for _ in range(6)] == [*([key] for key in fit), []]


@pytest.mark.parametrize(("talkative", "share"), [(0, 0.225), (1, 0.675)])
def test_the_talkative_gossip_more(create, talkative, share):
    world = village(create, gossip=1)
    world.on("told", lambda told: world.reverie.forget(told.to, told.key))  # So it is always news.
    world.redefine("oda", traits={"talkative": talkative})
    world.reverie.believe("oda", "bread is dear", True)
    world.action("sit", minutes=5)
    world.action("wait on", minutes=DAY)
    told = heard(world, "told")
    world.direct("bram", "wait on")
    world.direct("oda", "sit", repeat=True)
    world.advance(1000)
    (meetings,) = [relation.met for relation in world.fellowship.relations("oda")]
    assert len(told) / meetings == pytest.approx(share, abs=0.08)


def spiteful_oda(create, honesty=0.1, spite=-0.5, scapegoat=-0.4):
    world = village(create, lies=2)
    world.redefine("oda", traits={"honesty": honesty})
    for id, by in (("player", spite), ("bram", -0.9), ("cass", scapegoat), ("dov", -0.1)):
        world.fellowship.adjust("oda", id, by)
    world.reverie.believe("oda", THEFT, "flour")
    return world


def test_a_liar_blames_whoever_they_like_least(create):
    world = spiteful_oda(create)
    told = heard(world, "told")
    chat(world, "oda", "bram")
    assert (told[0].key, told[0].value, told[0].lie) == ("did:cass:theft", "flour", True)
    assert world.reverie.belief("bram", THEFT) is None


@pytest.mark.parametrize("reason", [{"honesty": 0.3}, {"spite": -0.3}, {"scapegoat": -0.2}])
def test_a_lie_needs_dishonesty_spite_and_a_scapegoat(create, reason):
    assert chat(spiteful_oda(create, **reason), "oda", "bram") == [THEFT]


def test_telling_the_watch_is_a_report_but_only_once_in_a_season(create):
    world = village(create, docket_days=2)
    world.reverie.believe("oda", THEFT, True)

    def heat_after_retelling():
        world.reverie.forget("dov", THEFT)
        before = world.wormtongue.heat("player")
        assert chat(world, "oda", "dov") == [THEFT]
        return world.wormtongue.heat("player") - before

    assert heat_after_retelling() == 5
    assert world.wormtongue.reports()[0].witness == "oda"
    assert heat_after_retelling() == 0
    world.advance(2 * DAY)
    assert heat_after_retelling() == pytest.approx(5)


@pytest.mark.parametrize(("key", "value"), [(THEFT, False), ("did:someone:theft", True)])
def test_the_watch_takes_no_report_of_a_denial_or_of_nobody(create, key, value):
    world = village(create)
    world.reverie.believe("oda", key, value)
    assert chat(world, "oda", "dov") == [key]
    assert world.wormtongue.reports() == []


def test_a_secret_is_kept_until_spite_lets_it_out_and_is_exposed_once(create):
    world = village(create, exposed_at=3)
    world.person("eli", home="inn")
    exposed = heard(world, "exposed")
    world.wormtongue.secret("debt", "cass", "cass owes", 200, ["oda"])
    assert world.reverie.belief_record("oda", "cass owes").source == "knew"
    assert chat(world, "oda", "bram") == []

    world.fellowship.adjust("oda", "cass", -0.31)
    assert chat(world, "oda", "cass") == []
    assert (chat(world, "oda", "bram"), exposed) == (["cass owes"], [])
    chat(world, "oda", "dov")
    chat(world, "oda", "eli")
    world.wormtongue.secret("debt", "cass", "cass owes", 200, ["oda"])
    assert [(event.about, event.key) for event in exposed] == [("cass", "cass owes")]
    (secret,) = world.wormtongue.secrets()
    assert (secret.id, secret.known_by, secret.exposed) == ("debt", ("oda", "bram", "dov"), True)


def test_a_secret_declared_anew_frees_its_old_key(create):
    world = village(create)
    world.wormtongue.secret("debt", "cass", "old", True, ["oda"])
    world.wormtongue.secret("debt", "cass", "new", True, ["oda"])
    assert [secret.key for secret in world.wormtongue.secrets()] == ["new"]
    assert chat(world, "oda", "bram") == ["old"]


def test_favors_are_counted_on_both_sides_and_settled(create):
    world = village(create, modules=["wormtongue"], strict=True)
    world.wormtongue.owe("oda", "cass", 2)
    world.wormtongue.owe("oda", "cass")
    world.wormtongue.owe("player", "cass")
    assert world.wormtongue.owes("oda", "cass") == 3
    assert world.lang.test(["owes=3", "owed=0", "owes:dov=0"], "oda", target="cass")
    assert world.lang.test(["owed:oda=3", "owed:player=1"], "cass")
    assert "is owed favors by: oda (3), player (1)" in world.describe("cass")
    world.wormtongue.owe("oda", "cass", -5)
    world.wormtongue.owe("oda", "cass")
    assert (world.wormtongue.owes("oda", "cass"), world.lang.value("owed:oda", "cass")) == (1, 1)


def test_favors_end_with_either_party(create):
    world = village(create)
    world.wormtongue.owe("oda", "cass")
    world.wormtongue.owe("cass", "bram")
    world.remove("cass")
    assert (world.wormtongue.owes("oda", "cass"), world.lang.value("owed:cass", "bram")) == (0, 0)


@pytest.mark.parametrize("turn", [1, -1])
def test_past_the_cap_the_oldest_favor_not_given_by_the_game_is_cancelled(create, turn):
    world = village(create, favor_cap=2)
    others = ("player", "cass", "bram", "dov")

    def run_up_debts(ctx):
        for other in others[1:]:
            ctx.world.wormtongue.owe(*("oda", other)[::turn])

    world.wormtongue.owe(*("oda", "player")[::turn])
    world.action("borrow", minutes=1, then=[run_up_debts])
    world.direct("oda", "borrow")
    world.advance(6)
    counts = [world.wormtongue.owes(*("oda", other)[::turn]) for other in others]
    assert counts == ([1, 0, 1, 1] if turn == 1 else [1, 1, 0, 1])  # Bram's arrives first.


def test_a_world_file_declares_crimes_secrets_and_favors(tmp_path):
    path = tmp_path / "world.toml"
    path.write_text(
        'people = [{id = "oda"}, {id = "bram"}]\n[wormtongue]\n'
        'crimes = [{kind = "theft", severity = 0.5}]\nfavors = [["oda", "bram", 2]]\n'
        'secrets = [{id = "debt", about = "bram", key = "in debt", known_by = ["oda"]}]\n'
    )
    with tyrell.from_file(path) as world:
        assert world.lang.test(["owes:bram=2", "believes:in debt"], "oda")
        assert world.definitions("crime")["theft"].severity == 0.5


def test_every_entry_has_words(create):
    world = village(create, scare_base=2, exposed_at=1)
    world.redefine("oda", name="Oda")
    world.sense("theft", "oda", seen_by=["bram"])
    world.advance(40)
    chat(world, "bram", "cass")
    world.wormtongue.silence("bram", "oda", "scare")
    world.wormtongue.owe("bram", "oda")
    world.wormtongue.secret("debt", "oda", "in debt", True, ["dov"])
    kinds = ["witnessed", "report", "told", "silenced", "owes", "exposed"]
    assert [world.westmarch.describe(world.westmarch.find(kind)[0]) for kind in kinds] == [
        "witnessed Oda's theft",
        "reported Oda's theft to the watch",
        "told Cass about Oda's theft",
        "was frightened enough to keep quiet about Oda",
        "came to owe Oda a favor",
        'had a secret get out: "in debt"',
    ]


def test_wormtongue_gives_one_hash_however_it_is_run(create):
    def build(workers=0):
        world = busy_village(create, SOCIETY, workers=workers)
        world.fellowship.group("watch", kind="authority", members=["p1", "p2"])
        world.wormtongue.crime("theft", 0.5)
        world.action("pilfer", at="here", minutes=10, base=0.05, crime="theft", who="person:p0")
        return world

    def play(world):
        world.wormtongue.secret("debt", "p3", "in debt", 200, ["p4"])
        world.fellowship.adjust("p4", "p3", -1)
        world.wormtongue.owe("p5", "p6")
        world.advance(290)
        world.sense("theft", "player", seen_by=["p3", "p4", "p5", "p6"])
        world.wormtongue.silence("p3", "player", "pay", 100)

    world, hashes = hashes_every_way(build, play, 700)
    assert len(set(hashes)) == 1
    assert world.wormtongue.heat("p0") > 0
    assert len(world.wormtongue.secrets()[0].known_by) > 1


def test_news_is_told_again_once_the_listener_has_forgotten_it(create):
    world = village(create, told_keep=0.1)
    world.tune("reverie", {"forgetting": 1})
    world.reverie.believe("oda", "bread is dear", True, "saw")
    assert [chat(world, "oda", "bram") for _ in range(2)] == [["bread is dear"], []]
    world.advance(7 * DAY)  # 0.06 fades below 0.05.
    assert chat(world, "oda", "bram") == ["bread is dear"]


def test_a_witness_silenced_between_two_meetings_stops_telling(create):
    world = village(create, scare_base=2)
    world.reverie.believe("oda", THEFT, True)
    assert chat(world, "oda", "bram") == [THEFT]
    world.wormtongue.silence("oda", "player", "scare")
    assert chat(world, "oda", "cass") == []
    world.tune("wormtongue", {"max_hops": 1})
    assert chat(world, "bram", "cass") == []
