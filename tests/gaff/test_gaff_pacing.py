import math

import pytest
from gaff_scenes import counted, fired, stage
from society_scenes import heard

import tyrell_actors as tyrell
from tyrell_actors import DAY, HOUR, DefinitionError, InputError
from tyrell_actors.modules.gaff.director import hourly_chance
from tyrell_actors.world_file import from_dict

ALWAYS = 1
"""With this `mtb` the hourly chance is 1 - exp(-60)."""


def test_a_storylet_comes_up_at_the_rate_that_its_spacing_gives(create):
    assert round(hourly_chance(720, 1), 6) == 0.079956
    assert round(hourly_chance(720, 2), 6) == 0.153518
    for events, expected in ((1, 192), (2, 368)):
        world = stage(create, gaff={"events": events})
        for number in range(10):
            world.gaff.storylet(f"s{number}", mtb=720, then="fact:all+=1", bump=0)
        world.advance(10 * DAY)
        assert world.fact("all") == pytest.approx(expected, rel=0.2)
        assert len(world.gaff.history()) == 100


def test_a_big_bump_runs_through_every_phase(create):
    world = stage(create)
    world.advance(30)
    world.gaff.bump("world", 0.9)
    assert world.gaff.phase() == "build"
    changes = [(30, "build", 0.9)]
    for hour in range(1, 31):
        world.advance_to(hour * HOUR)
        if world.gaff.phase() != changes[-1][1]:
            changes.append((world.now, world.gaff.phase(), world.gaff.intensity()))
    assert changes[1:] == [
        (60, "peak", 0.86),
        (300, "fade", 0.7),
        (960, "relax", 0.26),
        (1680, "build", 0),
    ]
    assert '"subjects": {}' in repr(world.s).replace("'", '"')


def test_a_bump_that_has_decayed_by_the_hour_never_peaks(create):
    world = stage(create)
    world.advance(30)
    world.gaff.bump("world", 0.72)
    world.advance(30)
    assert (world.gaff.phase(), world.gaff.intensity()) == ("build", 0.68)


def test_intensity_stays_in_range_and_only_firings_feel_the_knob(create):
    world = stage(create, gaff={"intensity": 0.5})
    counted(world, "brawl", subject="docks", bump=0.6)
    counted(world, "rain")
    world.gaff.trigger("brawl")
    world.gaff.trigger("rain")
    assert (world.gaff.intensity("docks"), world.gaff.intensity()) == (0.3, 0.1)
    for by, level in ((0.2, 0.5), (7, 1), (-7, 0)):
        world.gaff.bump("docks", by)
        assert world.gaff.intensity("docks") == level


def test_reading_changes_nothing(create):
    world = stage(create, strict=True)
    counted(world, "rain", when="chance:0.5")
    world.advance(1)
    before = world.hash()
    assert (world.gaff.intensity("nobody"), world.gaff.phase("nobody")) == (0, "build")
    assert len({world.gaff.eligible("rain") for _ in range(20)}) == 1
    assert world.hash() == before


def test_a_cooldown_bars_a_storylet_until_it_has_just_run_out(create):
    world = stage(create)
    counted(world, "bell", ALWAYS, cooldown=180)
    world.advance(7 * HOUR)
    assert fired(world) == [(60, "bell"), (240, "bell"), (420, "bell")]
    assert not world.gaff.eligible("bell")


def test_phase_and_conditions_decide_what_is_eligible(create):
    world = stage(create)
    counted(world, "storm", ALWAYS, phase=["peak", "fade"], subject="sea")
    counted(world, "fair", ALWAYS, when=["hour>=2", lambda world: world.fact("dry")], cooldown=DAY)
    world.fact("dry", True)
    world.advance(150)
    world.gaff.bump("sea", 1)
    world.advance(30)
    assert fired(world) == [(120, "fair"), (180, "storm")]


def test_with_events_at_0_only_a_trigger_fires_and_it_ignores_eligibility(create):
    world = stage(create, gaff={"events": 0})
    counted(world, "bell", ALWAYS)
    counted(world, "flood", when="fact:never", label="The flood")
    events = heard(world, "director")
    world.advance(DAY)
    world.gaff.trigger("flood", "inn")
    assert [(e.id, e.place, e.label) for e in events] == [("flood", "inn", "The flood")]
    (entry,) = world.westmarch.find(kind="director")
    assert entry.data == {"storylet": "flood", "place": "inn"}
    assert "The flood" in world.westmarch.describe(entry)


def test_a_deck_deals_each_card_once_and_never_one_twice_running(create):
    world = stage(create)
    for card in "abc":
        counted(world, card, math.inf)
    world.gaff.deck("omens", list("abc"))
    dealt = "".join(world.gaff.draw("omens") for _ in range(90))
    assert {"".join(sorted(dealt[i : i + 3])) for i in range(0, 90, 3)} == {"abc"}
    assert not any(card * 2 in dealt for card in "abc")
    assert len({dealt[i : i + 3] for i in range(0, 90, 3)}) > 2
    assert world.gaff.history() == []
    world.gaff.draw("omens")
    world.gaff.deck("omens", ["a"])
    assert [world.gaff.draw("omens") for _ in range(3)] == ["a"] * 3


def test_a_card_fires_in_its_dealers_stead_and_an_ineligible_one_is_used_up(create):
    world = stage(create, gaff={"decay": 0})
    counted(world, "crow", bump=0.01, cooldown=30)
    counted(world, "comet", when="fact:never")
    world.gaff.deck("omens", ["crow", "comet"])
    counted(world, "omen", ALWAYS, deck="omens", bump=0.5, cooldown=30)
    for _ in range(6):
        world.advance(HOUR)
        crowed = (world.now, "crow") in fired(world)
        assert world.gaff.eligible("omen") is world.gaff.eligible("crow") is (not crowed)
    assert [id for _, id in fired(world)] == ["crow"] * 3
    assert world.gaff.intensity() == 0.03
    world.gaff.trigger("omen")
    assert (world.fact("omen"), world.fact("crow")) == (1, 3)


def test_a_storylet_declared_in_play_joins_in_at_the_next_hour(create):
    world = stage(create)
    world.advance(90)
    counted(world, "bell", ALWAYS)
    world.advance(40)
    assert fired(world) == [(120, "bell")]


def test_without_content_the_director_leaves_no_trace(create):
    worlds = [stage(create, "reverie"), create(seed="shores", modules=["reverie"])]
    worlds[0].person("oda", home="mill")
    worlds[0].advance(DAY)
    assert "gaff" not in repr(worlds[0].s)
    assert worlds[1].gaff is None


def test_a_world_file_needs_no_code():
    content = {
        "places": [{"id": "inn"}, {"id": "snug", "inside": "inn"}, {"id": "mill"}],
        "people": [{"id": "oda", "home": "snug"}, {"id": "bram", "home": "mill"}],
        "gaff": {
            "storylets": [
                {"id": "night", "mtb": 1, "deck": "nights"},
                {"id": "round", "mtb": "never", "place": "inn", "on_present": "ale+=1"},
            ],
            "decks": [["nights", ["round"]]],
        },
    }
    with from_dict(content) as world:
        world.advance(2 * HOUR)
        assert [world.get(id).vars.get("ale") for id in ("oda", "bram")] == [2, None]


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"then": ()}, "does nothing"),
        ({"mtb": -1}, "mtb must be at least 0"),
        ({"mtb": math.nan}, "mtb must be a finite"),
        ({"phase": "peek"}, "peak"),
        ({"deck": "omen"}, "unknown deck"),
        ({"place": "inn", "unseen": "dark"}, "both place and unseen"),
        ({"fire": "boom"}, "fire must be a function"),
        ({"when": "metric:mod>0"}, "unknown metric, 'mod'.*mood"),
        ({"when": "metric:heat>0"}, "heat.<actor>"),
        ({"when": "phase:sea.calm"}, "a phase is one of"),
    ],
)
def test_a_bad_storylet_is_refused(create, fields, complaint):
    world = stage(create)
    world.advance(1)
    with pytest.raises(DefinitionError, match=f"storylet 'rain'.*{complaint}"):
        world.gaff.storylet("rain", **{"mtb": 60, "then": "fact:wet", **fields})
    assert not world.definitions("storylet")


def test_bad_decks_metrics_and_inputs_are_refused(create):
    world = stage(create)
    counted(world, "rain")
    world.advance(1)
    before = world.hash()
    for cards, complaint in (([], "at least one"), (["rain"] * 2, "twice"), (["rian"], "'rain'")):
        with pytest.raises(DefinitionError, match=complaint):
            world.gaff.deck("weather", cards)
    with pytest.raises(DefinitionError, match="built in"):
        world.gaff.define_metric("mood", len)
    for call, args in (
        (world.gaff.trigger, ["rian"]),
        (world.gaff.trigger, ["rain", "moon"]),
        (world.gaff.draw, ["weather"]),
        (world.gaff.bump, ["world", math.nan]),
        (world.gaff.metric, ["peple"]),
    ):
        with pytest.raises(InputError):
            call(*args)
    with pytest.raises(tyrell.InputError, match="one person"):
        world.tune("gaff", {"events": 2}, person="oda")
    assert world.hash() == before
