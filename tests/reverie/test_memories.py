import pytest
from reverie_scenes import flat
from society_scenes import heard

from tyrell_actors import DAY, HOUR


def kinds(world, id="kofi"):
    return [memory.kind for memory in world.reverie.memories(id)]


def test_an_ordinary_memory_is_half_as_strong_after_six_days(create):
    world = flat(create)
    world.reverie.remember("kofi", "picnic", about="sam", place="flat", text="It rained")
    (memory,) = world.reverie.memories("kofi")
    assert (memory.importance, memory.strength, memory.recalls, memory.core) == (5, 5, 0, False)
    assert (memory.about, memory.place, memory.text, memory.time) == ("sam", "flat", "It rained", 0)
    world.advance(6 * DAY)
    assert round(world.reverie.strength(memory), 2) == 2.43
    assert world.reverie.memories("kofi")[0].strength == pytest.approx(5 * 0.995**144)


def test_importance_is_the_memorys_else_its_kinds(create):
    world = flat(create)
    world.reverie.memory_kind("betrayed", importance=9)
    world.reverie.remember("kofi", "betrayed", importance=2)
    world.reverie.remember("kofi", "betrayed")
    assert [memory.importance for memory in world.reverie.memories("kofi")] == [9, 2]


@pytest.mark.parametrize(("world_knob", "own", "hours"), [(2, 1, 48), (2, 1.5, 72), (0, 5, 0)])
def test_forgetting_multiplies_the_exponent(create, world_knob, own, hours):
    world = flat(create, reverie={"forgetting": world_knob})
    world.person("sam", home="flat", tune={"reverie": {"forgetting": own}})
    world.reverie.remember("sam", "picnic")
    world.advance(DAY)
    assert world.reverie.memories("sam")[0].strength == pytest.approx(5 * 0.995**hours)


@pytest.mark.parametrize("person", [None, "kofi"])
def test_turning_the_knob_changes_the_pace_and_nothing_jumps(create, person):
    world = flat(create)
    world.reverie.remember("kofi", "picnic")
    world.advance(10 * HOUR)
    world.tune("reverie", {"forgetting": 3}, person=person)
    assert world.reverie.memories("kofi")[0].strength == pytest.approx(5 * 0.995**10)
    world.advance(10 * HOUR)
    assert world.reverie.memories("kofi")[0].strength == pytest.approx(5 * 0.995**40)


def test_a_faint_memory_goes_at_the_next_midnight_and_stays_gone(create):
    world = flat(create)
    world.reverie.remember("kofi", "drizzle", importance=1)  # Under 0.5 after 138.3 hours.
    (memory,) = world.reverie.memories("kofi")
    world.advance(6 * DAY - 1)
    assert 0 < world.reverie.strength(memory) < 0.5
    world.advance(1)
    world.tune("reverie", {"memory_floor": 0, "forgetting": 0})
    assert (kinds(world), world.reverie.strength(memory)) == ([], 0)


def test_over_the_cap_the_weakest_goes(create):
    world = flat(create)
    world.reverie.remember("kofi", "old", importance=6)
    world.advance(6 * DAY)  # Now 2.9.
    for _ in range(24):
        world.reverie.remember("kofi", "new", importance=3)
    world.reverie.remember("kofi", "slight", importance=1)
    assert kinds(world) == ["new"] * 24


def test_recall_returns_the_strongest_matches_and_counts_them(create):
    world = flat(create)
    for importance in (2, 5, 3, 4):
        world.reverie.remember("kofi", "row", importance=importance, about="sam")
    world.reverie.remember("kofi", "feast", importance=6, about="ada", place="flat")

    recalled = world.reverie.recall("kofi", about="sam")
    assert [(m.importance, m.recalls) for m in recalled] == [(5, 1), (4, 1), (3, 1)]
    assert [m.importance for m in world.reverie.recall("kofi", kind="row", n=1)] == [5]
    assert [m.kind for m in world.reverie.recall("kofi", place="flat")] == ["feast"]
    assert [m.recalls for m in world.reverie.memories("kofi")] == [1, 2, 1, 1, 0]
    assert world.lang.test(["memories==5", "memories:row==4", "!memories:x"], person="kofi")


def test_recall_answers_at_once_in_a_listener_and_replays(create):
    world = flat(create)
    world.reverie.remember("kofi", "row")
    answers = []
    world.on("timer", lambda _: answers.extend(world.reverie.recall("kofi")))
    world.at(30, "chat")
    world.advance(60)
    assert [memory.recalls for memory in answers] == [1]
    before = world.hash()
    world.seek(10)
    assert world.reverie.memories("kofi")[0].recalls == 0
    world.seek(60)
    assert world.hash() == before


def test_a_third_of_eligible_recalls_make_a_core_memory(create):
    ids = [f"p{number}" for number in range(150)]
    world = flat(create, *ids, esper=False)
    cores = [0, 0, 0]
    for id in ids:
        for importance in (7, 7, 7, 7, 6.9):
            world.reverie.remember(id, "loss", importance=importance)
        for attempt in range(3):
            made = [m for m in world.reverie.recall(id, n=5) if m.core]
            assert all(memory.importance == 7 for memory in made)
            cores[attempt] += len(made)
    assert cores[:2] == [0, 0]
    assert cores[2] / 600 == pytest.approx(1 / 3, abs=0.05)


def test_a_core_memory_stops_fading_and_changes_the_person_once(create):
    world = flat(create, reverie={"core_chance": 1, "memory_cap": 1})
    world.redefine("kofi", traits={"courage": 0.25})
    world.reverie.memory_kind("betrayed", importance=9, shifts={"trust": -0.2, "courage": -0.5})
    world.reverie.remember("kofi", "betrayed", about="sam")
    changed = heard(world, "changed")
    world.advance(DAY)
    for _ in range(5):
        world.reverie.recall("kofi")
    world.advance(40 * DAY)
    world.reverie.remember("kofi", "wedding", importance=10)

    assert [(m.strength, m.core) for m in world.reverie.memories("kofi")] == [
        (10, False),
        (9, True),
    ]
    assert world.get("kofi").traits == pytest.approx({"courage": 0, "trust": 0.3})
    assert [(s.trait, s.by, s.cause, s.time) for s in world.reverie.shifts("kofi")] == [
        ("courage", -0.25, "betrayed", DAY),
        ("trust", -0.2, "betrayed", DAY),
    ]
    assert [(e.id, e.memory, e.shifts) for e in changed] == [
        ("kofi", "betrayed", {"courage": -0.25, "trust": -0.2})
    ]
    assert "changed by a memory" in world.westmarch.describe(
        world.westmarch.find(kind="changed")[0]
    )


def test_there_are_at_most_eight_core_memories(create):
    world = flat(create, reverie={"core_chance": 1, "core_recalls": 1})
    for _ in range(10):
        world.reverie.remember("kofi", "loss", importance=8)
    assert sum(memory.core for memory in world.reverie.recall("kofi", n=10)) == 8


def test_an_effect_leaves_a_memory_of_the_place(create):
    world = flat(create)
    world.action("trip", minutes=10, base=1, when="!memories", then="remember:fall")
    world.advance(HOUR)
    assert [(m.kind, m.time, m.place) for m in world.reverie.memories("kofi")] == [
        ("fall", 10, "flat")
    ]
