import pytest
from gaff_scenes import counted, fired, stage
from society_scenes import busy_village, hashes_every_way, heard

from tyrell_actors import DAY, HOUR, InputError, RegionFailed


def test_people_and_mood_are_weighted_by_each_regions_count(create):
    world = stage(create, "reverie", reverie={"base": 0.5})
    world.reverie.feeling("glad", weight=0.2, minutes=DAY)
    counted(world, "feast", 1, when="metric:mood>0.54")
    for number in range(400):
        world.person(f"p{number}", home="mill" if number < 300 else "inn")
    for number in range(300, 400):
        world.reverie.feel(f"p{number}", "glad")
    assert (world.gaff.metric("people"), world.gaff.metric("mood")) == (400, 0.5)
    world.advance(HOUR)
    assert (world.gaff.metric("people"), world.gaff.metric("mood")) == (400, pytest.approx(0.55))
    assert fired(world) == [(60, "feast")]
    world.remove("p0")
    world.away("p1", DAY)
    assert world.lang.value("metric:people", person="p399") == 398


def test_the_mood_follows_people_into_a_region_that_was_empty(create):
    world = stage(create, "reverie")
    world.reverie.feeling("glad", weight=0.2, minutes=DAY)
    counted(world, "feast")
    world.person("oda", home="mill")
    world.advance(HOUR)
    world.relocate("oda", "inn")
    world.reverie.feel("oda", "glad")
    world.advance(HOUR)
    assert world.gaff.metric("mood") == pytest.approx(0.8)


def test_metrics_have_plain_values_with_the_other_modules_off(create):
    world = stage(create)
    counted(world, "feast")
    world.person("oda", home="mill")
    world.advance(2 * HOUR)
    assert [world.gaff.metric(name) for name in ("people", "mood", "heat.oda")] == [1, 0.5, 0]


def test_terms_read_the_director_from_any_region(create):
    world = stage(create, "wormtongue")
    world.person("oda", home="inn")
    world.gaff.define_metric("unrest", lambda w: w.fact("riots") + w.gaff.intensity("old.town"))
    world.gaff.define_metric("broken", lambda w: "high")
    world.fact("riots", 2)
    world.gaff.bump("old.town", 0.9)
    world.wormtongue.add_heat("player", 3)
    world.advance(HOUR + 1)
    holding = ["intensity:old.town==0.86", "intensity==0", "phase:old.town.peak", "phase:build"]
    assert world.lang.test([*holding, "metric:unrest==2.86", "metric:heat.player==3"], person="oda")
    assert not world.lang.test("phase:peak", person="oda")
    with pytest.raises(InputError, match="metric 'broken': its value must be a number"):
        world.gaff.metric("broken")


def test_fire_runs_in_its_places_region_and_may_use_any_module(create):
    world = stage(create, "reverie", strict=True)
    world.person("oda", home="mill")

    def fire(region, ctx):
        region.fact("where", [region.id, ctx.id, ctx.subject, ctx.place])
        region.reverie.feel("oda", "scared")
        region.gaff.apply_bump("sea", 0.5)

    world.gaff.storylet("howl", mtb="never", fire=fire)
    world.gaff.trigger("howl", "inn")
    assert world.fact("where") == ["west", "howl", "world", "inn"]
    assert (world.reverie.emotion("oda"), world.gaff.intensity("sea")) == ("scared", 0.5)
    world.gaff.trigger("howl")
    assert world.fact("where") == ["world", "howl", "world", None]


def lanes(create, **settings):
    world = stage(create, **settings)
    world.place("east_lane", region="east", tags="dark")
    world.place("cellar", inside="east_lane")
    world.place("west_lane", region="west", tags="dark")
    return world


def test_an_unseen_storylet_finds_an_empty_place_or_none(create):
    world = lanes(create, strict=True)
    counted(world, "theft", unseen="dark")

    def places():
        for _ in range(12):
            world.gaff.trigger("theft")
        return {entry.place for entry in world.gaff.history()[-12:]}

    assert places() == {"east_lane", "west_lane"}
    world.person("oda", home="cellar")
    assert places() == {"west_lane"}
    world.person("bram", home="west_lane")
    assert places() == {None}
    world.gaff.trigger("theft", "inn")
    assert (world.gaff.history()[-1].place, world.fact("theft")) == ("inn", 37)


def test_a_firing_on_its_way_has_already_started_its_cooldown(create):
    world = lanes(create)
    counted(world, "theft", 1, unseen="dark", cooldown=DAY)
    world.advance(HOUR)
    assert (world.gaff.eligible("theft"), world.gaff.intensity(), fired(world)) == (False, 0.2, [])
    world.advance(3 * HOUR)
    assert fired(world) == [(60, "theft")]


def test_only_the_games_own_question_minds_the_focus(create):
    world = lanes(create)
    world.focus(["east"])
    assert world.gaff.unseen_place("dark") == "west_lane"
    world.focus(["east", "west"])
    assert world.gaff.unseen_place("dark") is world.gaff.unseen_place("no such tag") is None
    world.gaff.storylet(
        "peek", mtb="never", fire=lambda w, _: w.fact("found", w.gaff.unseen_place("dark"))
    )
    world.gaff.trigger("peek", "inn")
    assert world.fact("found") == "west_lane"


def _half_then_raise(region, ctx):
    region.fact("half", True)
    raise ValueError("no stage")


def _half_then_refused(region, ctx):
    region.fact("half", True)
    region.living("nobody")


@pytest.mark.parametrize("fire", [_half_then_raise, _half_then_refused])
@pytest.mark.parametrize("place", [None, "inn"])
def test_a_storylet_that_raises_is_named_and_leaves_nothing_half_done(create, fire, place):
    world = stage(create)
    world.gaff.storylet("play", mtb=1, fire=fire, place=place)
    world.advance(30)
    before = world.hash()
    with pytest.raises(InputError, match=r"storylet 'play' raised .* undone"):
        world.gaff.trigger("play")
    assert world.hash() == before
    with pytest.raises(RegionFailed, match="storylet 'play' raised"):
        world.advance(HOUR)
    assert (world.fact("half"), fired(world)) == (None, [])
    counted(world, "play", 1, place=place)
    world.advance_to(70)
    assert world.fact("play") == 1


def test_a_condition_that_raises_names_its_storylet(create):
    world = stage(create)
    counted(world, "play", 1, when=lambda world: 1 / 0)
    with pytest.raises(RegionFailed, match="storylet 'play' raised ZeroDivisionError"):
        world.advance(HOUR)


def test_storylets_that_trigger_themselves_are_stopped(create):
    world = stage(create)
    world.gaff.storylet("echo", mtb="never", fire=lambda w, _: w.gaff.trigger("echo"))
    with pytest.raises(InputError, match="storylet 'echo' raised RecursionError"):
        world.gaff.trigger("echo")

    def swarm(region, ctx):
        for _ in range(80):
            region.gaff.trigger("swarm")

    world.gaff.storylet("swarm", mtb="never", fire=swarm, place="inn")
    with pytest.raises(InputError, match="keep triggering one another"):
        world.gaff.trigger("swarm")
    assert world.gaff.history() == []


def test_the_director_gives_one_hash_however_the_world_is_run_or_watched(create):
    def build(**settings):
        world = busy_village(create, ["gaff", "reverie"], **settings)
        world.place("east_lane", region="east", tags="dark")
        world.place("tap", inside="inn", tags="dark")
        counted(world, "theft", 90, unseen="dark", when="metric:mood<0.9")
        world.gaff.storylet("brawl", mtb="never", place="inn", on_present="feel:scared")
        counted(world, "calm", phase="build")
        world.gaff.deck("nights", ["brawl", "calm"])
        world.gaff.storylet("night", mtb=60, deck="nights", when="chance:0.8")
        return world

    world, hashes = hashes_every_way(build, lambda world: world.gaff.draw("nights"), 8 * HOUR)
    watched = build()
    watched.gaff.draw("nights")
    events = heard(watched, "director")
    for turn in range(16):
        watched.focus(["east", "west"][turn % 2])
        watched.gaff.unseen_place("dark")
        watched.advance(HOUR)
    assert len({*hashes, watched.hash()}) == 1
    assert {"theft", "brawl"} <= {event.id for event in events} & {id for _, id in fired(world)}
