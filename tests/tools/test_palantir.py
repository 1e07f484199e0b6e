import json

import pytest
from tools_scenes import harbour

import tyrell_actors as tyrell


def test_inspect_is_plain_json_with_each_modules_data():
    class Pockets(tyrell.Module):
        name = "pockets"

        def inspect(self, person):
            return {"lint": len(person.name)}

    with harbour(extra=[Pockets()]) as world:
        world.advance(5)
        found = world.palantir.inspect("oda")
        assert json.loads(json.dumps(found)) == found
        assert found["person"]["name"] == "Oda"
        assert found["needs"] == {"hunger": pytest.approx(0.505)}
        assert found["mood"] == world.reverie.mood("oda")
        assert found["decision"]["picked"]["id"] == "eat"
        assert found["body"]["travel"]["fraction"] == 0.5
        assert found["modules"]["pockets"] == {"lint": 3}
        assert found["modules"]["reverie"]["feelings"] == []


def test_the_gone_and_the_moodless_can_be_inspected():
    with harbour(modules=[]) as world:
        assert world.palantir.inspect("oda")["mood"] is None
    with harbour() as world:
        world.remove("oda")
        found = world.palantir.inspect("oda")
        assert (found["person"]["status"], found["body"], found["modules"]) == ("gone", None, {})


@pytest.mark.parametrize("workers", [0, 1])
def test_history_keeps_the_latest_decisions_across_regions(workers):
    with harbour(config={"decisions": 4}, workers=workers) as world:
        times = []
        world.on("decided", lambda event: event.who == "oda" and times.append(event.time))
        world.advance(600)
        history = world.palantir.history("oda")
        assert [decision.time for decision in history] == times[-4:]
        assert history[-1] == world.why("oda")


def test_parts_multiply_to_the_weight():
    with harbour(modules=[]) as world:
        world.advance(1)
        picked = world.why("oda").picked
        # A ten-minute walk scales by 1 / (1 + 10 / 30).
        assert world.palantir.parts(picked) == f"base {picked.weight / 0.75:.3g} x travel 0.75"


def test_in_a_city_only_the_watched_are_recorded_in_full(create):
    world = create(modules=[])
    world.place("square")
    world.action("stand", minutes=10, base=1)
    for number in range(501):
        world.person(f"p{number}", home="square")
    world.palantir.watch("p7")
    world.advance(15)
    assert [d.full for d in world.palantir.history("p7")] == [True, True]
    assert [d.full for d in world.palantir.history("p8")] == [False]
    world.palantir.watch("p7", False)
    world.advance(10)
    assert not world.why("p7").full
    assert world.palantir.watched() == []


def test_switched_off_it_records_nothing_and_changes_nothing():
    with harbour() as seen, harbour() as unseen:
        unseen.palantir.enabled = False
        decided = []
        unseen.on("decided", decided.append)
        seen.palantir.watch("oda")
        for _ in range(10):
            seen.advance(30)
            seen.palantir.inspect("oda"), seen.palantir.census(), seen.irulan.tell()
        unseen.advance(300)
        assert decided
        assert (unseen.why("oda"), unseen.palantir.history("oda")) == (None, [])
        assert seen.hash() == unseen.hash()


def test_the_census_counts_a_walker_between_regions_once():
    with harbour() as world:
        for _ in range(24):
            world.advance(0.5)
            assert [person.id for person in world.palantir.census()] == ["bram", "oda"]


def test_an_unknown_person_is_refused_with_the_nearest_name():
    with harbour() as world:
        for method in (world.palantir.inspect, world.palantir.history, world.palantir.watch):
            with pytest.raises(tyrell.InputError, match="Did you mean 'oda'"):
                method("odda")
