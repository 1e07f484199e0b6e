"""Each check passes a sound world, and fails one that is built to fail it."""

import itertools
import json
import os
from types import SimpleNamespace

import pytest
from tools_scenes import harbour

import tyrell_actors as tyrell
from tyrell_actors.core import presence
from tyrell_actors.tools import voight_kampff
from tyrell_actors.tools.voight_kampff import CHECKS, Check, Monitor, compare


def changed(change, **own_settings):
    def build(seed, **settings):
        world = harbour(seed, **own_settings, **settings)
        change(world)
        return world

    return build


def failures(build, check, days=1, **options):
    report = voight_kampff.run(build, days, checks=[check], **options)
    assert report.passed == (not report.failures)
    return [(failure.time, failure.who) for failure in report.failures]


def hermit(seed, **need):
    """Someone with nothing at all to do, first sampled at minute 600."""
    world = tyrell.create(seed, start=570)
    world.need("thirst", rise=0.1, start=1, **need)
    world.place("cave")
    world.person("anchorite", home="cave")
    return world


def test_a_sound_world_passes_every_check():
    report = voight_kampff.run(harbour)
    assert (report.failures, report.skipped, report.checks) == ([], {}, list(CHECKS))
    with harbour("voight-kampff") as world:
        world.advance(3 * tyrell.DAY)
        assert (report.hash, report.stats.decisions) == (world.hash(), world.stats().decisions)


def test_someone_first_seen_starving_at_600_fails_at_1350():
    assert failures(hermit, "nobody-starves") == [(1350, "anchorite")]


def test_a_need_that_is_never_urgent_starves_only_if_it_is_named_vital():
    def build(seed):
        return hermit(seed, urgent=1.1)

    assert failures(build, "nobody-starves") == []
    assert failures(build, "nobody-starves", vital=["thirst"]) == [(1350, "anchorite")]


def test_someone_first_seen_idle_at_600_fails_at_870():
    assert failures(hermit, "no-stuck") == [(870, "anchorite")]


def test_someone_whose_doing_a_module_drops_is_stuck():
    class Butterfingers(tyrell.Module):
        name = "butterfingers"

        def started(self, person, doing):
            if person.id == "oda" and doing.action == "sleep" and doing.kind == "action":
                person.doing = None

    build = changed(lambda world: None, extra=[Butterfingers()])
    assert {who for _, who in failures(build, "no-stuck")} == {"oda"}


def test_a_bed_taken_from_under_a_sleeper_is_over_capacity():
    def shrink_at_midnight(world):
        world.at(1440, "bailiffs")
        world.on("timer", lambda _: world.place("loft", region="hill", slots={"bed": 1}))

    assert failures(changed(shrink_at_midnight), "capacity")[0] == (1440, None)


def test_someone_with_no_bedtime_fails_each_day_after_the_first():
    build = changed(lambda world: world.redefine("oda", routine=None))
    assert failures(build, "everyone-sleeps", days=3) == [(2880, "oda"), (4320, "oda")]


def test_a_doze_between_two_samples_counts_and_so_does_being_away():
    def build(world):
        world.action("sleep", at="home", minutes=5, rank=-1, tags=["sleep"], fill=False)
        world.redefine("oda", routine=[(3.1, "home", "sleep"), (3.2, "home", "whittle")])
        world.redefine("bram", routine=None)
        world.away("bram", until=1500)

    assert failures(changed(build), "everyone-sleeps", days=2) == []
    assert failures(changed(build), "everyone-sleeps", days=3.7) == [(5760, "bram")]


def test_a_modules_audit_fails_conservation():
    class Mint(tyrell.Module):
        name = "mint"

        def audit(self, world):
            return ["a coin is missing"] if world.now == 600 else []

    report = voight_kampff.run(changed(lambda _: None, extra=[Mint()]), 1, checks="conservation")
    assert [(f.time, f.text) for f in report.failures] == [(600, "mint: a coin is missing")]


def test_money_conjured_by_a_callback_fails_conservation():
    def forge(world):
        world.ceres.pay("world", "oda", 5)
        world.action("whittle", minutes=60, base=0.05, then=lambda c: c.person.vars.update(money=9))

    report = voight_kampff.run(changed(forge), 0.25, checks=["conservation"])
    assert report.failures[0].text.startswith("ceres: money does not balance")


def test_someone_in_two_regions_or_in_none_fails_conservation():
    with harbour() as world:
        world.define_input("twin", lambda ctx, _: presence.join(ctx.world, "oda", {}) and None)
        world.define_input("lose", lambda ctx, _: ctx.world.people.pop("bram") and None)
        world.input("twin")
        world.input("lose", person="bram")
        with Monitor(world, ["conservation"]) as monitor:
            monitor.sample()
        assert {f.who: f.text for f in monitor.failures} == {
            "oda": "is owned by hill and world",
            "bram": "is owned by no region",
        }


def with_effect(effect):
    return changed(lambda world: world.action("whittle", minutes=60, base=0.05, then=effect))


def counting(counter):
    return with_effect(lambda ctx: ctx.person.vars.update(count=next(counter)))


def test_a_callback_that_counts_outside_the_state_is_not_deterministic():
    assert failures(counting(itertools.count()), "deterministic") == [(1920, None)]


def test_a_callback_that_counts_outside_the_state_cannot_be_replayed():
    assert len(failures(counting(itertools.count()), "esper", days=0.5)) == 1


def test_a_count_that_each_build_starts_afresh_is_deterministic_but_is_not_saved():
    def build(seed):
        return counting(itertools.count())(seed)

    assert failures(build, "deterministic", days=0.25) == []
    assert len(failures(build, "save-load", days=0.25)) == 1


def test_a_callback_that_reads_its_process_differs_in_parallel():
    build = with_effect(lambda ctx: ctx.person.vars.update(pid=os.getpid()))
    assert failures(build, "deterministic", days=0.25) == []
    assert len(failures(build, "parallel", days=0.25)) == 1


def test_checks_that_cannot_apply_are_skipped_with_the_reason():
    def build(seed):
        return tyrell.create(seed, esper=False)

    report = voight_kampff.run(build, 1)
    assert report.passed
    assert set(report.skipped) == {"everyone-sleeps", "esper", "parallel"}
    assert set(report.checks) == set(CHECKS) - set(report.skipped)
    assert voight_kampff.run(harbour, 1, checks=["everyone-sleeps"]).checks == []


def test_a_games_own_check_keeps_notes_from_start_to_end():
    def count(world, scratch, fail):
        scratch["samples"] += 1

    own = SimpleNamespace(
        name="counted",
        start=lambda world, scratch, fail: scratch.update(samples=0),
        sample=count,
        end=lambda world, scratch, fail: fail(f"{scratch['samples']} samples", "oda"),
    )
    (failure,) = voight_kampff.run(harbour, 0.5, every=100, checks=[own]).failures
    assert (failure.check, failure.time, failure.text) == ("counted", 1200, "8 samples")


def test_at_most_200_failures_are_kept_and_a_noisy_check_hides_no_other():
    noisy = Check("noisy", sample=lambda world, scratch, fail: [fail("no") for _ in range(99)])
    late = {"name": "late", "end": lambda world, scratch, fail: fail("no")}
    report = voight_kampff.run(harbour, 0.25, checks=[noisy, late])
    assert [failure.check for failure in report.failures] == ["noisy"] * 199 + ["late"]


def test_a_monitor_forgets_a_future_that_was_rewound():
    with hermit("rewound") as world, Monitor(world) as monitor:
        for time in (600, 830, 700, 900):
            world.seek(time)
            monitor.sample()
        assert monitor.failures == []
        world.seek(941)
        monitor.sample()
        assert [failure.check for failure in monitor.failures] == ["no-stuck"]


def test_the_statistics_can_be_worked_by_hand():
    def build(seed):
        world = tyrell.create(seed)
        world.place("yard")
        world.action("rake", minutes=60, rank=-1)
        world.action("rest", minutes=60, rank=-1)
        world.reverie.feeling("proud", weight=0.2, minutes=9999)
        world.person("oda", home="yard", routine=[(0, "yard", "rake"), (12, "yard", "rest")])
        world.person("bram", home="yard")
        world.reverie.feel("oda", "proud")
        return world

    stats = voight_kampff.run(build, 2, checks=[]).stats
    assert stats.actions == {"rake": 0.6, "rest": 0.4}
    assert [(day.day, day.mean, day.sd) for day in stats.mood] == [(0, 0.7, 0.1), (1, 0.7, 0.1)]
    assert stats.places == {"yard": [2] * 24}
    assert voight_kampff.run(hermit, 0.1, checks=[]).stats.needs == {"thirst": 1}


def test_compare_lists_what_drifted_beyond_the_tolerance():
    def report(actions, *moods):
        return {"stats": {"actions": actions, "mood": [{"mean": mean} for mean in moods]}}

    before = report({"eat": 0.5, "nap": 0.4, "pray": 0.1}, 0.5, 0.7)
    after = report({"eat": 0.55, "nap": 0.39, "sing": 0.06}, 0.5)
    assert [(d.what, d.baseline, d.now) for d in compare(after, before)] == [
        ("action:pray", 0.1, 0),
        ("action:sing", 0, 0.06),
        ("mood", 0.6, 0.5),
    ]
    assert compare(after, before, tolerance=0.1) == []


def test_a_report_kept_as_json_is_its_own_baseline():
    report = voight_kampff.run(harbour, 1, checks=[])
    assert compare(report, json.loads(json.dumps(report.to_dict())), tolerance=0) == []
    with pytest.raises(tyrell.InputError, match="baseline is not a report"):
        compare(report, {"hash": "0"})


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"checks": ["no-stock"]}, "Did you mean 'no-stuck'"),
        ({"checks": [{"name": "own", "sampel": print}]}, "Did you mean 'sample'"),
        ({"checks": [{"name": "own"}]}, "at least one of the functions"),
        ({"vital": ["hungre"]}, "Did you mean 'hunger'"),
        ({"every": 0}, "every"),
        ({"days": -1}, "days"),
        ({"build": lambda seed: None}, "must return a World"),
    ],
)
def test_bad_arguments_are_refused(options, message):
    with pytest.raises(tyrell.InputError, match=message):
        voight_kampff.run(**{"build": harbour, **options})
