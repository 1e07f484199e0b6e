import pytest
from rules_scenes import DAY, HOUR, MOMENT, doing, heard, logged, starts

import tyrell_actors as tyrell


@pytest.fixture
def hamlet(village):
    """Ann reads at the hut all day. The moor, in another region, is 20 minutes away."""

    def hamlet(**settings):
        world = village(**settings)
        world.place("moor", region="north")
        world.link("hut", "moor", 20)
        world.need("thirst", rise=0.12, start=0.5)
        world.action("read", minutes=60)
        world.action(
            "sip", minutes=40, relieves={"thirst": 0.4}, then="sips+=1", when="need.thirst>0.8"
        )
        world.action("dig", minutes=30, slot="spade", then="holes+=1")
        world.person("ann", home="hut", routine=[(0, "home", "read")])
        return world

    return hamlet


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


def test_nobody_starves_off_stage(bare):
    world = bare()
    world.need("hunger", rise=0.08)
    world.place("hut")
    returns = heard(world, "back")
    for name, hunger in {"carter": 0.7, "miller": 0.1}.items():
        world.person(name, home="hut", needs={"hunger": hunger})
        world.away(name, 10 * DAY, "at the fair")

    world.advance(10 * DAY)
    assert [p.needs["hunger"] for p in world.people()] == pytest.approx([0.4, 0.1])
    world.advance(HOUR)

    assert [p.needs["hunger"] for p in world.people()] == pytest.approx([0.48, 0.18])
    assert [(e.time, e.id, e.summary) for e in returns] == [
        (10 * DAY, "carter", "at the fair"),
        (10 * DAY, "miller", "at the fair"),
    ]


@pytest.mark.parametrize(("place", "returns_to"), [(None, "hut"), ("moor", "moor")])
def test_someone_away_is_nowhere_until_they_return_on_the_dot(hamlet, place, returns_to):
    world = hamlet()
    world.redefine("ann", routine=None)
    world.relocate("ann", "well")
    world.advance(1)

    world.away("ann", 100.5, place=place)
    world.advance(99)
    ann = world.get("ann")
    assert (ann.status, ann.place, ann.doing, world.body("ann")) == ("away", None, None, None)
    assert (world.people(), world.ring.occupants(returns_to)) == ([], [])

    world.advance(0.5)
    assert (world.get("ann").status, doing(world)) == ("active", ("wait", None, returns_to))


def test_someone_away_for_good_can_be_brought_back_and_finds_their_orders(hamlet):
    world = hamlet()
    world.away("ann", None)
    world.advance(3 * DAY)
    world.direct("ann", "dig")

    world.bring_back("ann")

    assert doing(world) == ("action", "dig", "hut")


def test_going_away_again_moves_the_return(hamlet):
    world = hamlet()
    returns = heard(world, "back")
    world.away("ann", 50)
    world.advance(10)
    world.away("ann", 80)
    world.advance(100)

    assert [event.time for event in returns] == [80]


@pytest.mark.parametrize(("place", "walk"), [("well", 15), ("moor", 20)])
@pytest.mark.parametrize("follower", ["al", "bob"])
def test_a_follower_copies_each_walk_and_action(hamlet, place, walk, follower):
    world = hamlet(strict=True)
    world.place(place, slots={"spade": 2}, region=world.ring.region_of(place))
    world.person(follower, home="hut")
    world.follow(follower, "ann")
    world.advance(5)
    world.direct("ann", "dig", at=place)

    world.advance(walk + 1)
    copy = world.get(follower)
    assert (copy.leader, copy.slot, copy.doing.layer) == ("ann", "spade", "follow")
    assert (copy.doing.rank, copy.doing.end) == (3, world.get("ann").doing.end)

    world.advance(80)
    assert starts(world, follower) == starts(world, "ann")
    assert world.get(follower).vars == {"holes": 1}


def test_a_follower_goes_without_a_slot_when_none_is_free(hamlet):
    world = hamlet()
    world.place("hut", slots={"spade": 1})
    world.person("bob", home="hut")
    world.follow("bob", "ann")
    world.direct("ann", "dig")

    world.advance(1)

    assert (doing(world, "bob"), world.ring.holders("hut", "spade")) == (doing(world), ["ann"])


def test_a_follower_keeps_to_their_own_higher_duty_and_copies_are_not_passed_on(hamlet):
    world = hamlet()
    for name, leader in {"bob": "ann", "cy": "bob", "dot": "ann"}.items():
        world.person(name, home="hut")
        world.follow(name, leader)
    world.direct("dot", "dig", repeat=True)
    world.advance(1)

    world.interrupt("ann")

    assert [person.doing.action for person in world.people()] == ["read", "read", None, "dig"]


@pytest.mark.parametrize("follower", ["al", "bob"])
def test_a_follower_starts_a_shift_that_begins_as_the_leader_moves_on(hamlet, follower):
    world = hamlet()
    world.redefine("ann", routine=[(0, None, "read"), (1, "well", "read")])
    world.person(follower, home="hut", job={"id": "digger", "action": "dig", "shifts": [(1, 2)]})
    world.follow(follower, "ann")

    world.advance(90)

    assert starts(world, follower) == [(0, "read"), (60, "dig")]


def test_a_follower_who_is_elsewhere_catches_up_unless_in_another_region(hamlet):
    world = hamlet()
    for name, home in {"bob": "well", "cy": "moor"}.items():
        world.person(name, home=home)
        world.follow(name, "ann")

    world.advance(30)

    assert (starts(world, "bob"), starts(world, "cy")) == ([(15, "read")], [])


def test_people_who_follow_each_other_never_hang_the_clock(hamlet):
    world = hamlet()
    world.person("bob", home="hut", routine=[(0, "well", "dig")])
    world.follow("bob", "ann")
    world.follow("ann", "bob")

    world.advance(DAY)

    assert doing(world, "ann") == doing(world, "bob")


def test_following_none_ends_it(hamlet):
    world = hamlet()
    world.person("bob", home="hut")
    world.follow("bob", "ann")
    world.advance(1)

    world.follow("bob", None)
    world.direct("ann", "dig")

    assert (world.get("bob").leader, doing(world, "bob")[1]) == (None, "read")


def test_someone_removed_is_gone_for_good_and_their_followers_are_released(hamlet):
    world = hamlet()
    departures = heard(world, "gone")
    for name, home in {"bob": "hut", "cy": "moor"}.items():
        world.person(name, home=home)
        world.follow(name, "ann")
    world.advance(5)

    world.remove("ann", "drowned")
    world.remove("ann")
    world.advance(DAY)

    assert [(event.id, event.why) for event in departures] == [("ann", "drowned")]
    assert [(p.id, p.leader) for p in world.people()] == [("bob", None), ("cy", None)]
    assert world.person("ann", home="hut").status == "gone"
    assert starts(world) == [(0, "read")]


def test_someone_added_in_play_thinks_at_once_and_adding_them_again_does_nothing(hamlet):
    world = hamlet()
    world.advance(100)

    bob = world.person("bob", name="Bob", home="moor", routine=[(0, None, "read")])

    assert (bob.name, bob.doing.start, bob.needs) == ("Bob", 100, {"thirst": 0.5})
    assert world.person("bob", name="Robert") == bob
    assert world.get("nobody") is None


def test_a_need_declared_in_play_begins_at_its_start_and_rewinds_away(hamlet):
    world = hamlet()
    world.advance(60)

    world.need("fun", rise=0.1, start=0.3)
    world.advance(60)
    assert world.get("ann").needs == pytest.approx({"fun": 0.4, "thirst": 0.74})

    world.seek(30)
    assert world.get("ann").needs == pytest.approx({"thirst": 0.56})


def test_redefining_changes_only_the_fields_named(hamlet):
    world = hamlet()
    world.redefine("ann", name="Ann", traits={"wit": 0.9, "calm": 0.1}, tags=["tall"], data=[1])
    world.redefine("ann", traits={"wit": 0.2}, tags="short", data=None)

    ann = world.get("ann")
    assert (ann.name, ann.traits, ann.tags, ann.data, ann.home) == (
        "Ann",
        {"calm": 0.1, "wit": 0.2},
        ("short",),
        None,
        "hut",
    )


@pytest.mark.parametrize(
    ("fields", "now_doing"),
    [
        ({"home": "well"}, ("walk", "read", "well")),
        ({"routine": [(0, None, "dig")]}, ("action", "dig", "hut")),
        ({"routine": None}, ("wait", None, "hut")),
        ({"job": {"id": "digger", "action": "dig", "shifts": [(0, 8)]}}, ("action", "dig", "hut")),
    ],
)
def test_a_new_home_routine_or_job_applies_at_once(hamlet, fields, now_doing):
    world = hamlet()
    world.advance(10)

    world.redefine("ann", **fields)

    assert doing(world) == now_doing


def test_a_routine_at_work_follows_a_change_of_workplace(hamlet):
    world = hamlet()
    world.redefine("ann", job={"id": "clerk", "place": "hut"}, routine=[(0, "work", "read")])
    world.advance(10)

    world.redefine("ann", job={"id": "clerk", "place": "well"})

    assert doing(world) == ("walk", "read", "well")


@pytest.mark.parametrize("layer", ["story", "routine"])
def test_moving_house_does_not_disturb_what_is_done_elsewhere(hamlet, layer):
    world = hamlet()
    world.redefine("ann", routine=[(0, "forge", "dig"), (1, None, "*")])
    if layer == "story":
        world.direct("ann", "dig", at="forge", until=60)
    world.advance(20)

    world.redefine("ann", home="well")
    world.advance(50)

    assert starts(world) == [(10, "dig")]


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


def test_a_custom_input_runs_where_its_person_or_place_is_and_replays(hamlet):
    def pay(ctx, args):
        if ctx.person is not None:
            ctx.person.vars["coins"] = ctx.person.vars.get("coins", 0) + args["coins"]
        return [ctx.world.id, ctx.place]

    world = hamlet()
    world.define_input("pay", pay)
    world.person("bob", home="moor", vars={"coins": 1})
    world.advance(5)

    assert world.input("pay", {"coins": 2}, person="bob") == ["north", "moor"]
    assert world.input("pay", place="moor") == ["north", "moor"]
    assert world.input("pay") == ["world", None]
    world.advance(5)
    ahead = world.hash()
    world.seek(1)
    assert world.get("bob").vars == {"coins": 1}
    world.seek(10)
    assert (world.get("bob").vars, world.hash()) == ({"coins": 3}, ahead)


def test_a_custom_input_that_raises_part_way_is_undone(hamlet):
    def clumsy(ctx, args):
        ctx.person.vars["coins"] = 9
        ctx.world.fact("spilt", True)
        raise KeyError("purse")

    world = hamlet()
    world.define_input("clumsy", clumsy)
    world.advance(5)
    before = world.hash()

    with pytest.raises(tyrell.InputError, match=r"KeyError: 'purse'.*undone"):
        world.input("clumsy", person="ann")

    assert world.hash() == before


def test_a_need_made_urgent_by_an_effect_is_noticed_at_once(hamlet):
    world = hamlet()
    world.person("bob", home="hut")
    world.action("salt", minutes=5, then=lambda ctx: ctx.world.set_need("ann", "thirst", 0.9))
    world.direct("bob", "salt")

    world.advance(5)

    assert doing(world) == ("action", "sip", "hut")


@pytest.mark.parametrize("workers", [0, 2])
def test_a_message_reaches_someone_here_at_once_and_elsewhere_at_the_barrier(hamlet, workers):
    def hear(region, id, words):
        region.emit("heard", id=id, words=words)

    def shout(ctx):
        for id in ("bob", "ann"):
            ctx.world.send(id, "hear", id, ["ahoy"])

    world = hamlet(workers=workers, strict=True)
    world.define_message("hear", hear)
    world.define_event("heard", "id", "words")
    world.action("shout", minutes=2.25, then=shout)
    world.person("bob", home="moor")
    world.direct("ann", "shout")
    events = heard(world, "heard")

    world.advance(5)

    assert [(e.time, e.id, e.words) for e in events] == [
        (2.25, "ann", ["ahoy"]),
        (3, "bob", ["ahoy"]),
    ]


@pytest.mark.parametrize(
    "effect",
    [
        lambda ctx: ctx.world.remove(ctx.person.id),
        lambda ctx: ctx.world.away(ctx.person.id, 5000),
        lambda ctx: ctx.world.relocate(ctx.person.id, "moor"),
        lambda ctx: ctx.world.direct(ctx.person.id, "read", at="moor", repeat=True),
    ],
)
def test_an_effect_may_take_its_own_doer_away(hamlet, effect):
    world = hamlet(strict=True)
    world.place("hut", slots={"spade": 1})
    world.action("vanish", minutes=5, slot="spade", then=effect)
    world.redefine("ann", routine=None)
    world.direct("ann", "vanish")

    world.advance(60)

    ann = world.get("ann")
    assert (world.ring.occupants("hut"), world.ring.free("hut", "spade")) == ([], 1)
    assert ann.status != "active" or (ann.place == "moor" and ann.doing.end > 60)


def test_a_callback_that_raises_names_the_person_and_the_action(hamlet):
    world = hamlet()
    world.action("juggle", minutes=5.5, then=lambda ctx: 1 / 0)
    world.direct("ann", "juggle")

    with pytest.raises(tyrell.RegionFailed, match=r"5\.5, for 'ann', in action 'juggle': Zero"):
        world.advance(60)

    assert (world.now, doing(world)[1]) == (5, "juggle")


def test_a_callback_may_not_use_the_games_world(hamlet):
    world = hamlet()
    world.action("peek", minutes=5, base=1, when=lambda ctx: world.fact("lit"))

    with pytest.raises(tyrell.RegionFailed, match=r"Use ctx\.world"):
        world.advance(MOMENT)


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
