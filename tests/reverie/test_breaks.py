import math

import pytest
from reverie_scenes import flat
from society_scenes import heard

from tyrell_actors import DAY, HOUR


def misery(create, mood, people=1, levels=("minor",), span=4 * HOUR, **reverie):
    """People whose mood stays put, and who decide every `span` minutes."""
    ids = [f"p{number}" for number in range(people)]
    world = flat(create, *ids, reverie={"base": mood, **reverie}, esper=False)
    world.palantir.enabled = False
    world.action("potter", minutes=span, base=1)
    world.action("sulk", at="home", minutes=span, rank=-1)
    for level in levels:
        world.reverie.breakdown(level, level=level, do="sulk", after=None)
    return world, heard(world, "broke")


def about_to_break(create, **fields):
    """Kofi breaks at minute 30, in the middle of his shift."""
    world = flat(create, "sam", reverie={"breaks": 1e6})
    world.place("mill")
    world.place("bar", tags=["drink"], hours=fields.pop("hours", None))
    world.place("far_bar", tags=["drink"])
    for place, minutes in (("mill", 1), ("bar", 9), ("far_bar", 30)):
        world.link("flat", place, minutes)
    world.action("work", minutes=30, rank=-1, fill=False)
    world.action("bender", at="tag:drink", minutes=100, rank=-1)
    job = {"id": "miller", "place": "mill", "action": "work", "shifts": [(0, 8)]}
    world.person("kofi", home="flat", place="mill", job=job)
    world.reverie.breakdown("spree", level="minor", do="bender", label="a bender", **fields)
    world.reverie.feel("kofi", "insulted")
    world.reverie.feel("kofi", "insulted")
    return world


@pytest.mark.parametrize(
    ("mood", "level", "days", "knob"),
    [
        (0.3, "minor", 4, 1),
        (0.15, "major", 0.8, 1),
        (0.05, "extreme", 0.5, 1),
        (0.3, "minor", 4, 3),
    ],
)
def test_breaks_come_at_the_stated_mean_interval(create, mood, level, days, knob):
    levels = ("minor", "major", "extreme")
    world, broke = misery(create, mood, 100, levels, span=12 * HOUR, breaks=knob)
    world.advance(20 * DAY)
    share = len(broke) / (100 * 40)
    assert -0.5 / math.log(1 - share) == pytest.approx(days / knob, rel=0.1)
    assert {event.level for event in broke} == {level}


def test_no_more_than_a_day_counts_toward_a_break(create):
    world, broke = misery(create, 0.3, 100, span=10 * DAY)
    world.advance(100 * DAY)
    assert len(broke) / 1000 == pytest.approx(1 - math.exp(-1 / 4), abs=0.04)


@pytest.mark.parametrize(
    ("mood", "levels", "knob"),
    [(0.35, ["minor"], 1e6), (0, [], 1e6), (0, ["minor"], 0), (0.3, ["major"], 1e6)],
)
def test_nobody_breaks_without_a_low_mood_a_break_that_fits_and_the_knob(
    create, mood, levels, knob
):
    world, broke = misery(create, mood, levels=levels, breaks=knob)
    world.advance(10 * DAY)
    assert broke == []


def test_a_persons_own_knob_spares_them(create):
    world, broke = misery(create, 0, 2)
    world.tune("reverie", {"breaks": 0}, person="p0")
    world.advance(5 * DAY)
    assert {event.id for event in broke} == {"p1"}


def test_the_nearest_milder_level_stands_in(create):
    world, broke = misery(create, 0, levels=("minor", "major"))
    world.advance(5 * DAY)
    assert {event.kind for event in broke} == {"major"}


def test_temperament_picks_among_the_breaks_of_a_level(create):
    world, broke = misery(create, 0, 40, breaks=1e6)
    bold = [{"input": "trait.courage", "out": [0, 3]}]
    world.reverie.breakdown("rage", level="minor", do="sulk", weight=bold, after=None)
    world.person("mouse", home="flat", traits={"courage": 0})
    world.advance(4 * DAY)
    others = [event.kind for event in broke if event.id != "mouse"]
    assert others.count("rage") / len(others) == pytest.approx(1.5 / 2.5, abs=0.05)
    assert {event.kind for event in broke if event.id == "mouse"} == {"minor"}


def test_a_break_outranks_work_and_ends_in_catharsis(create):
    world = about_to_break(create)
    broke = heard(world, "broke")
    world.advance(45)
    doing = world.get("kofi").doing
    assert (doing.action, doing.place, doing.rank, doing.layer) == ("bender", "bar", 4, "break")
    assert [(e.id, e.time, e.kind, e.level, e.label) for e in broke] == [
        ("kofi", 30, "spree", "minor", "a bender")
    ]
    assert "broke down (a bender)" in world.irulan.day("kofi")

    world.advance_to(140)
    assert world.reverie.stress_parts("kofi") == pytest.approx(
        (0, 0.0225 * 0.5 ** (140 / 10080) * 0.7)
    )
    assert world.reverie.mood("kofi") == pytest.approx(0.33 + 0.25)
    assert world.get("kofi").doing.layer == "job"


@pytest.mark.parametrize(("minutes", "relieved"), [(50, False), (51, True)])
def test_a_break_relieves_only_when_more_than_half_is_done(create, minutes, relieved):
    world = about_to_break(create, after="helped")
    world.advance(40 + minutes)
    world.interrupt("kofi")
    assert world.lang.test("felt:helped", person="kofi") is relieved
    assert (world.reverie.stress_parts("kofi")[0] == 0) is relieved


def test_a_break_can_name_its_own_place_and_words(create):
    world = about_to_break(create, at="far_bar", tell="drowned his sorrows")
    world.advance(70)
    assert world.get("kofi").place == "far_bar"
    assert "drowned his sorrows" in world.irulan.day("kofi")


def test_a_break_at_a_closed_place_fails_on_arrival(create):
    world = about_to_break(create, hours=(18, 23))
    failed = heard(world, "failed")
    world.advance(35)
    world.tune("reverie", {"breaks": 0})
    world.advance(10)
    assert [(event.time, event.why) for event in failed] == [(40, "closed")]
    assert world.get("kofi").doing.layer == "job"
    assert not world.lang.test("felt:catharsis", person="kofi")


def test_an_urgent_need_neither_ends_a_break_nor_starts_another(create):
    world = about_to_break(create)
    world.need("hunger", rise=0, start=0)
    world.action("eat", minutes=5, relieves={"hunger": 1})
    broke = heard(world, "broke")
    world.advance(60)
    world.set_need("kofi", "hunger", 1)
    world.advance(60)
    assert (world.get("kofi").doing.action, len(broke)) == ("bender", 1)


def test_a_break_with_nowhere_to_go_is_never_drawn(create):
    world, broke = misery(create, 0, breaks=1e6)
    world.person("drifter", place="flat")
    world.advance(DAY)
    assert {event.id for event in broke} == {"p0"}
