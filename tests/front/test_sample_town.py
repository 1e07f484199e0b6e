import pytest

import tyrell_actors as tyrell
from tyrell_actors.samples import sample


def test_with_no_modules_the_town_still_works_and_is_in_bed_at_three_each_night():
    with sample("town")(modules=[]) as world:
        assert [region.id for region in world.regions() if region.people] == [
            "fields",
            "harbour",
            "hill",
            "market",
        ]
        for day in (1, 2, 3):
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


def test_an_unknown_sample_is_answered_with_the_nearest():
    with pytest.raises(tyrell.InputError, match="Did you mean 'town'"):
        sample("twon")
