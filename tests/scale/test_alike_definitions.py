"""A large world reads alike places, jobs and routines only once. Nothing may show it."""

from copy import deepcopy

import pytest

import tyrell_actors as tyrell

JOB = {"id": "miller", "place": "mill", "shifts": [[8, 12]]}
HAMLET = {
    "modules": [],
    "places": [{"id": id, "slots": {"bed": 1}} for id in ("mill", "hut", "barn")],
    "people": [{"id": id, "home": "hut", "job": JOB} for id in ("ada", "bo")],
}


def test_alike_places_keep_their_own_ids_and_the_data_is_left_whole():
    data = deepcopy(HAMLET)
    with tyrell.from_dict(data) as world:
        places = world.definitions("place")
        assert [(p.id, p.slots["bed"].count) for p in places.values()] == [
            ("mill", 1),
            ("hut", 1),
            ("barn", 1),
        ]
    assert data == HAMLET


def test_a_place_that_only_looks_like_an_earlier_one_is_still_checked(create):
    world = create(modules=[])
    world.place("hut", slots={"bed": 1})
    with pytest.raises(tyrell.DefinitionError, match=r"place 'barn': slots\.bed\.count"):
        world.place("barn", slots={"bed": True})
    with pytest.raises(tyrell.DefinitionError, match="id must not be empty"):
        world.place("", slots={"bed": 1})


def test_a_missing_name_is_still_missed_once_its_first_user_is_mended(create):
    world = create(modules=[])
    world.place("attic", inside="manor")
    world.place("cellar", inside="manor")
    world.place("attic")
    with pytest.raises(tyrell.DefinitionError, match=r"place 'cellar'.*'manor'"):
        world.prepare()
