import pytest
from inspector_scenes import HARBOUR

import tyrell_actors as tyrell
from tyrell_actors import InputError
from tyrell_actors.samples import sample


@pytest.fixture
def world():
    with tyrell.from_dict(HARBOUR) as world:
        yield world


def ids(page):
    return [row.id for row in page.rows]


def test_spots_hold_everyone_but_the_gone(world):
    world.place("shed", name="The Shed", region="hill", hours=(20, 22))
    world.person("ghost", home="loft")
    world.remove("ghost")
    world.away("bo", until=600)
    world.direct("ann", "eat")
    world.direct("oda", "nap")
    world.advance(1)

    spots = world.palantir.spots("hill", empty=True).rows + world.palantir.spots("quay").rows
    assert {spot.id: ids(spot.people) for spot in spots} == {
        "@walking": ["ann"],
        "@away": ["bo"],
        "loft": ["oda"],
        "shed": [],
    }
    assert [(spot.name, spot.open) for spot in spots if spot.id == "shed"] == [("The Shed", False)]
    assert "shed" not in ids(world.palantir.spots("hill"))


def test_a_spot_lists_eight_people_and_its_crowd_pages_through_the_rest_by_name(world):
    for index in range(20):
        world.person(f"m{index}", name=f"Monk {19 - index:02}", home="hut")
    (hut,) = world.palantir.spots("moor").rows
    assert (hut.people.total, len(hut.people.rows)) == (21, 8)
    assert ids(world.palantir.crowd("moor", "hut", offset=19)) == ["m1", "m0"]
    assert world.palantir.crowd("moor", "loft").total == 0


@pytest.mark.parametrize("workers", [0, 2])
def test_a_search_follows_newcomers_and_rewinds(workers):
    with tyrell.from_dict(HARBOUR, workers=workers) as world:
        world.advance(7)
        world.person("x1", name="Hanna Straße", home="hut")
        assert ids(world.palantir.search("AN")) == ["ann", "x1"]
        assert ids(world.palantir.search("strasse x1")) == ["x1"]
        page = world.palantir.search("", offset=1, limit=2)
        assert (page.total, ids(page)) == (5, ["bo", "x1"])
        assert world.palantir.names(["x1", "hut", "zed"]).people == {"x1": "Hanna Straße"}
        world.rewind(5)
        assert ids(world.palantir.search("an")) == ["ann"]


def test_a_story_keeps_to_its_regions_and_leaves_out_the_set_up(world):
    world.log("wept", "hermit")
    world.advance(1)
    world.log("sang", "hermit")
    world.log("danced", "oda")
    assert [beat.text for beat in world.palantir.story("moor")] == ["Hermit sang."]
    assert [beat.text for beat in world.palantir.story(["moor", "hill"], "oda")] == ["Oda danced."]


def test_every_overview_answers_in_pages_and_changes_nothing():
    with sample("town")() as town:
        town.advance(180)
        before, overviews = town.hash(), town.palantir.outline().overviews
        assert {"parties.find", "allegiances.all"} < overviews.keys()
        assert all(len(town.palantir.overview(name, limit=2).rows) <= 2 for name in overviews)
        ledger, page = town.ceres.ledger(), town.palantir.overview("ceres.ledger", 1, 1)
        assert (page.total, page.rows[0]["amount"]) == (len(ledger), ledger[1].amount)
        assert town.hash() == before


@pytest.mark.parametrize(
    ("method", "arguments", "complaint"),
    [
        ("spots", ["hil"], "Did you mean 'hill'"),
        ("crowd", ["hill", "loft", -1], "offset"),
        ("search", ["a", 0, 501], "limit"),
        ("search", [7], "text"),
        ("story", [["mor"]], "Did you mean 'moor'"),
        ("overview", ["advance"], "there is no overview 'advance'"),
    ],
)
def test_a_bad_question_is_refused(world, method, arguments, complaint):
    with pytest.raises(InputError, match=complaint):
        getattr(world.palantir, method)(*arguments)
