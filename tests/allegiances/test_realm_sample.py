from collections import Counter

import tyrell_actors as tyrell
from tyrell_actors.samples.realm import build, realm_data
from tyrell_actors.tools import voight_kampff


def test_the_realm_is_of_the_promised_size_and_all_joined_up():
    data = realm_data()
    assert len({person["id"] for person in data["people"]}) == 1500
    assert len(data["allegiances"]["allegiances"]) == 10
    kinds = Counter(place["tags"][0] for place in data["places"] if "inside" not in place)
    assert kinds == {"capital": 9, "town": 10, "open": 20, "special": 40}
    with tyrell.from_dict(data | {"people": []}) as world:
        first, *others = world.definitions("place")
        assert max(world.ring.travel(first, other) for other in others) < float("inf")


def test_another_layout_is_another_realm():
    assert realm_data(50, "one") == realm_data(50, "one")
    assert realm_data(50, "one")["links"] != realm_data(50, "two")["links"]


def test_a_small_realm_trades_and_passes_the_behaviour_checks():
    report = voight_kampff.run(lambda seed, **more: build(60, seed=seed, **more), days=4, every=120)
    assert report.passed, report.failures
    assert not report.skipped
    assert "bivouac" in report.stats.actions
