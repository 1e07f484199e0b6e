import pytest
from rules_scenes import DAY, HOUR, doing, logged, starts
from society_scenes import heard


def test_a_fact_is_copied_in_and_out_and_none_unsets_it(bare):
    world = bare()
    blank, gates = world.s["board"], {"north": [1]}
    world.fact("gates", gates)
    gates["north"].append(2)
    world.fact("gates")["north"].append(3)
    assert world.fact("gates") == {"north": [1]}

    world.fact("gates", None)
    assert world.fact("gates") is None
    assert world.s["board"] == blank


def test_setting_a_fact_to_what_it_is_records_nothing(bare):
    world = bare()
    for value in (1, 1.0, 1, True, True):
        world.fact("lit", value)

    assert [repr(entry.data["value"]) for entry in logged(world, "fact")] == ["1", "True"]


def test_kept_values_rewind_with_the_world(bare):
    world = bare()
    world.keep("door", "shut")
    world.advance(10)
    world.keep("door", "open")
    world.advance(10)

    world.seek(5)

    assert (world.kept("door"), world.kept("window")) == ("shut", None)


def test_a_timer_is_heard_by_both_names_with_the_world_stopped_at_its_time(bare):
    world = bare()
    calls = []
    for name in ("timer", "timer:bell"):
        world.on(name, lambda e: calls.append((e.event, e.name, e.data, e.time, world.now)))
    world.at(30.25, "bell", {"peals": 3})
    world.at(10, "horn")

    world.advance(HOUR)

    assert calls == [
        ("timer", "horn", None, 10, 10),
        ("timer", "bell", {"peals": 3}, 30.25, 30.25),
        ("timer:bell", "bell", {"peals": 3}, 30.25, 30.25),
    ]


def test_a_timer_in_the_past_fires_once_when_time_next_moves(hamlet):
    world = hamlet()
    events = heard(world, "*")
    world.advance(200)

    world.at(150, "bell")
    assert "timer" not in [event.event for event in events]
    world.advance(100)

    assert [event.time for event in events if event.event == "timer"] == [200]
    for times in ([e.time for e in events], [e.time for e in world.westmarch.find()]):
        assert times == sorted(times)


def test_done_ends_an_action_now_with_all_its_relief_and_effects(hamlet):
    world = hamlet()
    world.set_need("ann", "thirst", 0.9)
    world.advance(10)

    world.report("ann", "done")

    assert world.need_of("ann", "thirst") == pytest.approx(0.52)
    assert world.get("ann").vars == {"sips": 1}
    assert starts(world) == [(0, "sip"), (10, "read")]


def test_failed_keeps_the_relief_so_far_and_no_effects(hamlet):
    world = hamlet()
    failures = heard(world, "failed")
    world.set_need("ann", "thirst", 0.95)
    world.advance(10)

    world.report("ann", "failed", "cup broke")

    assert world.need_of("ann", "thirst") == pytest.approx(0.87)
    assert world.get("ann").vars == {}
    assert [(event.id, event.why) for event in failures] == [("ann", "cup broke")]
    assert doing(world) == ("action", "read", "hut")


def test_done_ends_a_walk_at_its_destination(hamlet):
    world = hamlet()
    world.direct("ann", "dig", at="well")
    world.advance(2)

    world.report("ann", "done")

    assert starts(world) == [(2, "dig")]
    assert world.get("ann").place == "well"


@pytest.mark.parametrize(("minutes", "place"), [(7.4, "hut"), (7.5, "well")])
def test_a_failed_walk_ends_at_the_nearer_end(hamlet, minutes, place):
    world = hamlet()
    world.redefine("ann", routine=None)
    world.direct("ann", "dig", at="well")
    world.advance(minutes)

    world.report("ann", "failed")

    assert doing(world) == ("wait", None, place)
    assert world.why("ann").candidates[0].blocked == "failed_recently"


def test_a_report_about_a_doing_that_is_over_changes_nothing(hamlet):
    world = hamlet()
    world.direct("ann", "dig", at="forge")
    world.advance(11)
    serial = world.get("ann").doing.serial
    world.advance(30)
    before = world.hash()

    world.report("ann", "done", serial=serial)
    assert world.hash() == before

    world.report("ann", "done", serial=world.get("ann").doing.serial)
    assert world.get("ann").place == "hut"


@pytest.mark.parametrize(
    ("call", "failures"),
    [(lambda w: w.report("ann", "failed"), [20]), (lambda w: w.direct("ann", None), [])],
)
def test_what_would_cut_a_walk_between_regions_short_waits_for_the_arrival(hamlet, call, failures):
    world = hamlet()
    world.direct("ann", "dig", at="moor")
    world.advance(5)

    call(world)
    assert doing(world) == ("walk", "dig", "moor")

    world.advance(15)
    assert [entry.time for entry in logged(world, "failed")] == failures
    assert (world.get("ann").doing.origin, doing(world)) == ("moor", ("walk", "read", "hut"))


@pytest.mark.parametrize("minutes", [0.5, 5])
def test_relocating_a_walker_acts_at_once_before_or_after_the_hand_over(hamlet, minutes):
    world = hamlet(strict=True)
    world.direct("ann", "dig", at="moor")
    world.advance(minutes)

    world.relocate("ann", "forge")

    assert (world.get("ann").doing.origin, world.get("ann").doing.end) == ("forge", minutes + 30)
    assert [region.people for region in world.regions()] == [0, 1]


def test_setting_a_need_takes_effect_from_now(hamlet):
    world = hamlet()
    world.advance(30)

    world.set_need("ann", "thirst", 0.79)
    world.advance(40)
    world.set_need("ann", "thirst", 0.3)
    assert world.need_of("ann", "thirst") == pytest.approx(0.3)

    assert starts(world) == [(0, "read"), (pytest.approx(60, abs=1e-4), "sip")]


def test_a_need_set_to_urgent_is_noticed_at_once(hamlet):
    world = hamlet()
    world.advance(30)

    world.set_need("ann", "thirst", 0.9)

    assert doing(world) == ("action", "sip", "hut")


def test_deeds_and_sights_are_logged_with_their_witnesses(hamlet):
    world = hamlet()
    for name in ("cy", "bob"):
        world.person(name, home="hut")

    world.did("player", "robbed", to="ann", what={"coins": 3}, seen_by=["cy", "ann", "bob", "cy"])
    world.sense("shout", actor="ann", place="hut")
    world.log("omen", "ann", {"birds": 2})

    assert logged(world, "did")[0].data["seen_by"] == ["bob", "cy"]
    assert logged(world, "sensed")[0].data["witnesses"] == 2
    assert [(entry.who, entry.data) for entry in logged(world, "omen")] == [("ann", {"birds": 2})]


def test_the_log_tells_an_errand_in_order_and_is_heard_as_it_is_written(hamlet):
    world = hamlet()
    world.redefine("ann", routine=None)
    events = heard(world, "log")
    world.direct("ann", "dig", at="forge")

    world.advance(40)

    entries = [(entry.time, entry.kind, entry.data) for entry in world.westmarch.find(who="ann")]
    assert entries == [
        (0, "joined", {"place": "hut"}),
        (0, "directed", {"action": "dig", "label": None, "target": None, "until": None}),
        (0, "set-out", {"action": "dig", "origin": "hut", "to": "forge", "layer": "story"}),
        (10, "arrived", {"place": "forge"}),
        (10, "started", {"action": "dig", "place": "forge", "layer": "story", "target": None}),
        (40, "finished", {"action": "dig", "place": "forge"}),
        (40, "released", {"why": "done"}),
    ]
    assert [(event.time, event.kind, event.data) for event in events] == entries[1:]


def test_each_region_keeps_only_its_latest_entries(bare):
    world = bare(log_size=3)
    for number in range(8):
        world.log("note", data={"n": number})
    assert [entry.data["n"] for entry in logged(world, "note")] == [5, 6, 7]

    world.tune("core", {"log_size": 2})
    world.log("note", data={"n": 8})
    assert [entry.data["n"] for entry in logged(world, "note")] == [7, 8]


def test_whole_numbers_are_the_same_input_however_they_are_written(bare):
    def build(n):
        world = bare(n(7), start=n(60), idle=n(9), top=n(2))
        world.need("thirst", rise=n(1), start=n(0))
        world.place("hut", slots={"bed": n(2)}, quality=n(2))
        world.action(
            "sip", minutes=(n(5), n(9)), relieves={"thirst": n(1)}, rank=n(1), then=f"x+={n(1)}"
        )
        world.define_input("note", lambda ctx, args: ctx.person.vars.update(note=str(args)))
        job = {
            "id": "cook",
            "action": "sip",
            "shifts": [(n(2), n(3))],
            "days": [n(0)],
            "wage": n(3),
        }
        numbers = {
            "vars": {"x": n(3)},
            "inventory": {"egg": n(3)},
            "traits": {"wit": n(1)},
            "data": [n(3)],
        }
        world.person(
            "ann", home="hut", job=job, routine=[(n(1), None, "sip", {"rank": n(2)})], **numbers
        )
        world.fact("bells", {"count": n(3)})
        world.keep("act", n(3))
        world.at(n(500), "bell", n(3))
        world.input("note", n(3), person="ann")
        world.advance(n(30))
        world.tune("core", {"needs": n(2), "meet_max": n(1)})
        world.tune("core", {"habits": n(2)}, person="ann")
        world.reward("ann", "sip", n(1))
        world.set_need("ann", "thirst", n(1))
        world.direct("ann", "sip", until=n(400), rank=n(4), repeat=True)
        world.advance(n(200))
        return world

    whole, fractional = build(int), build(float)

    assert whole.hash() == fractional.hash()
    assert repr(whole.get("ann")) == repr(fractional.get("ann"))


def test_the_order_of_set_up_does_not_matter(bare):
    steps = [
        lambda world: world.need("thirst", rise=0.1),
        lambda world: world.need("fun", rise=0.2),
        lambda world: world.place("hut", region="hill"),
        lambda world: world.place("well", offers="sip"),
        lambda world: world.link("hut", "well", 5),
        lambda world: world.action(
            "sip", minutes=9, at="hut", relieves={"thirst": 0.3}, when="dry"
        ),
        lambda world: world.action("play", minutes=(9, 30), at="well", relieves={"fun": 0.2}),
        lambda world: world.term("dry", lambda ctx, _: True),
        lambda world: world.person("ann", home="hut", needs={"fun": 0.7}),
    ]
    forward, backward = bare(), bare()
    for first, last in zip(steps, reversed(steps), strict=True):
        first(forward)
        last(backward)

    forward.advance(DAY)
    backward.advance(DAY)

    assert forward.stats().starts.keys() == {"sip", "play"}
    assert forward.hash() == backward.hash()


def test_ids_in_any_script_work_and_survive_a_save(bare):
    def build():
        world = bare("种子")
        world.need("प्यास", rise=0.1)
        world.place("дом", region="χωριό")
        world.place("بئر", tags=["水"], slots={"🪣": 1})
        world.link("дом", "بئر", 5)
        when = ["need.प्यास>0.1", "free:بئر.🪣>0", "is:背が高い", "!सूखा"]
        world.action(
            "飲む",
            minutes=9,
            at="tag:水",
            slot="🪣",
            relieves={"प्यास": 0.5},
            when=when,
            then="घूँट+=1",
        )
        world.person("Zoë O'Neil", home="дом", tags="背が高い")
        return world

    world, copy = build(), build()
    world.advance(14)
    copy.load(world.save())

    assert copy.get("Zoë O'Neil").vars == {"घूँट": 1}
    assert copy.hash() == world.hash()
