import json

import pytest

import tyrell_actors as tyrell
from tyrell_actors.samples import sample
from tyrell_actors.samples.city import city_data
from tyrell_actors.tools import voight_kampff


def test_with_no_modules_the_town_still_works_and_is_in_bed_at_three_each_night():
    with sample("town")(modules=[]) as world:
        assert [region.id for region in world.regions() if region.people] == [
            "fields",
            "harbour",
            "hill",
            "market",
        ]
        for day in (1, 2):
            world.advance_to(day * tyrell.DAY + 3 * tyrell.HOUR)
            assert {(p.doing.action, p.place == p.home) for p in world.people()} == {
                ("sleep", True)
            }
        trades = {id for id, action in world.definitions("action").items() if "work" in action.tags}
        assert trades <= world.stats().starts.keys()


def test_the_devout_are_in_chapel_on_the_day_of_rest():
    with sample("town")(modules=[], start=6 * tyrell.DAY + 9 * tyrell.HOUR) as world:
        world.advance(100)
        assert {"greta", "runa", "sunniva"} <= set(world.ring.occupants("chapel"))


def test_the_town_passes_the_behaviour_checks():
    checks = ["nobody-starves", "capacity", "no-stuck", "conservation", "parallel", "save-load"]
    report = voight_kampff.run(
        lambda seed, **settings: sample("town")(seed=seed, **settings), days=0.5, checks=checks
    )
    assert (report.failures, report.skipped) == ([], {})


def test_a_week_in_the_town_has_something_from_every_module():
    with sample("town")(esper=False) as world:
        world.palantir.enabled = False
        kinds = set()
        world.on("log", lambda entry: kinds.add(entry.kind))
        world.advance(8 * tyrell.DAY)
        assert kinds >= {"felt", "met", "did", "rent", "done-plan", "witnessed", "report", "told"}
        assert kinds >= {"director", "said", "social"}
        assert world.cityspeak.converse("marta", "oda")
        assert "Saltby" in world.joi.voice


def test_skipping_hopeless_options_changes_nothing_in_the_town():
    with sample("town")() as recorded, sample("town")() as pruned:
        pruned.palantir.enabled = False
        for world in (recorded, pruned):
            world.advance(tyrell.DAY)
        assert recorded.hash() == pruned.hash()


def test_a_baby_takes_the_familys_name_and_lies_content_in_the_cradle():
    with sample("town")() as world:
        baby = world.cradle.birth(["gerda", "ilya"])
        world.advance(14 * tyrell.HOUR)
        view = world.get(baby)
        assert (view.name.split()[1], view.place) == ("Voss", "anvil_yard")
        assert (view.doing.action, view.needs["hunger"]) == ("be_nursed", 0.4)


@pytest.mark.parametrize(("people", "regions"), [(1, 1), (17, 1), (90, 1), (91, 2)])
def test_the_city_has_any_size_and_the_towns_content(people, regions):
    with sample(f"city:{people}")() as city, sample("town")() as town:
        assert len({person.name for person in city.people()}) > 0.9 * people
        assert len(city.people()) == people
        assert sum(1 for region in city.regions() if region.people) == regions
        for kind in ("need", "action", "deed", "feeling", "breakdown", "crime", "line", "act"):
            assert city.definitions(kind) == town.definitions(kind) != {}


def test_the_citys_data_is_a_world_file_in_which_some_work_in_another_district():
    with tyrell.from_dict(json.loads(json.dumps(city_data(93)))) as city:
        city.advance(2 * tyrell.HOUR)
        fisher = city.get("oda_0")
        assert (city.ring.region_of(fisher.home), fisher.place) == ("d0", "d1_boats")


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("twon", "Did you mean 'town'"),
        ("town:40", "has one size"),
        ("city:many", "a number of people"),
        ("city:0", "must be from 1"),
    ],
)
def test_a_wrong_name_or_size_says_what_to_write(name, message):
    with pytest.raises(tyrell.TyrellError, match=message):
        sample(name)()


def test_a_city_too_large_for_the_cache_has_the_hash_that_it_has_in_smaller_shares():
    # Compiled, one host of this many people warms their records, and a host of a third does not.
    with sample("city:270")() as whole, sample("city:270")(workers=3) as shared:
        for world in (whole, shared):
            world.palantir.enabled = False
            world.advance(4 * tyrell.HOUR)
        assert whole.hash() == shared.hash()
