import json
import shlex

import psutil
import pytest
import soak_scenes as scenes

import tyrell_actors as tyrell
from tyrell_actors.cli import main
from tyrell_actors.samples import sample
from tyrell_actors.tools import soak


def soaked(module, days=0.25, **options):
    return soak.run(scenes.hamlet_with(module), days, workers=0, **options).failures


def test_the_town_survives_inputs_upsets_and_every_kind_of_fault():
    before = psutil.Process().children()
    report = soak.run(sample("town"), 0.5, "rain", inputs=1000, faults=4, every=360)
    assert report.failures == []
    assert report.faults_by_kind == {"broken pipe": 1, "killed": 1, "slow": 1, "stopped": 1}
    assert report.restarts == 3
    assert report.inputs == report.accepted + report.refused + report.invalid >= 1000
    assert min(report.refused, report.invalid, report.queries) > 0
    assert report.upsets.keys() >= {"focus", "load", "move", "rewind"}
    reached = {name.partition(".")[0] for name, n in report.accepted_by_name.items() if n}
    assert reached >= {"direct", "reverie", "fellowship", "ceres", "wormtongue", "cradle"}
    assert report.tick_ms["p50"] <= report.tick_ms["p99"] <= report.tick_ms["max"]
    assert set(psutil.Process().children()) <= set(before)


def test_a_seed_gives_one_soak_whatever_the_workers_faults_and_comparisons():
    calm = soak.run(scenes.hamlet, 1, "a", workers=0, sync_test=True)
    rough = soak.run(scenes.hamlet, 1, "a", workers=1, faults=1, every=100)
    assert calm.failures == rough.failures == []
    assert (calm.hash, calm.accepted_by_name) == (rough.hash, rough.accepted_by_name)
    assert calm.upsets["branch"] > 0
    assert 6 <= calm.memory[0].people <= 12
    assert rough.memory[0].memory_mb > rough.memory[0].workers_mb > calm.memory[0].workers_mb == 0


def test_inputs_that_need_a_scene_get_one():
    def build(**settings):
        world = scenes.hamlet(modules=["reverie", "ceres", "knowledge", "parties"], **settings)
        world.knowledge.kind("fire", fear=0.2)
        return world

    report = soak.run(build, 0.25, workers=0, inputs=1000, skip=["reverie", "ceres"])
    assert report.failures == []
    for name in ("parties.attack", "parties.order", "knowledge.tell"):
        assert report.accepted_by_name[name] > 0, name


def test_only_a_few_are_given_brains():
    def build(**settings):
        world = scenes.hamlet(modules=["brain"], **settings)
        for number in range(30):
            world.person(f"lodger{number}", home="east farm")
        return world

    report = soak.run(build, 0.02, workers=0, inputs=1500, skip=["remove"])
    assert report.failures == []
    assert report.accepted_by_name["brain.give"] == 4


def test_a_games_own_input_is_found_and_its_crash_reported():
    (failure,) = soaked(scenes.Crashing, inputs=300)
    assert failure.check == "crash"
    assert failure.text.startswith("bar.pour(id=")
    assert "ZeroDivisionError" in failure.text


def test_an_input_can_be_skipped():
    assert soaked(scenes.Crashing, inputs=300, skip="bar") == []


def test_a_refusal_that_changed_something_is_caught():
    assert "vars.tipped" in soaked(scenes.HalfRefusing, inputs=300)[0].text


def test_a_modules_audit_is_applied():
    failure = soaked(scenes.Unbalanced, inputs=0)[0]
    assert (failure.check, failure.text) == ("conservation", "books: a penny is missing")


def test_state_that_keeps_growing_fails():
    (failure,) = soaked(scenes.Hoarding, 10, inputs=0, settle_days=1, every=1440)
    assert (failure.check, failure.text[:13]) == ("bounded-memory", "state_kb grew")


def test_only_those_whom_no_input_names_count_as_starving():
    def famine(**settings):
        world = scenes.hamlet(**settings)
        world.need("thirst", rise=1)
        return world

    failures = soak.run(famine, 0.75, workers=0, inputs=50).failures
    assert [failure.check for failure in failures] == ["nobody-starves"] * (8 // 3)


def test_a_failure_prints_the_command_that_repeats_it(capsys):
    world = f"{scenes.__file__}:hamlet_with_dice"
    assert main(["soak", world, "--days", "0.3", "--workers", "0", "--sync-test"]) == 1
    told = capsys.readouterr().out
    assert "FAIL  one-hash" in told
    command = told.splitlines()[-1].removeprefix("Failed. Again: ")

    assert main([*shlex.split(command)[1:], "--json"]) == 1
    record = json.loads(capsys.readouterr().out)
    assert (record["passed"], record["seed"], record["command"]) == (False, "hamlet", command)
    assert f"Inputs       {record['inputs']}: {record['accepted']} accepted" in told


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"days": 0}, "days must be at least"),
        ({"workers": 0, "skip": "direkt"}, "Did you mean 'direct'"),
        ({"inputs": -1}, "inputs must be at least 0"),
        ({"workers": 0, "faults": 1}, "there are none"),
        ({"checks": ["capacty"]}, "Did you mean 'capacity'"),
    ],
)
def test_bad_options_are_refused(options, complaint):
    with pytest.raises(tyrell.InputError, match=complaint):
        soak.run(scenes.hamlet, **options)


def test_no_input_brings_a_guest_to_take_a_bystanders_bed():
    def lodgings(**settings):
        world = tyrell.create("lodgings", modules=(), **settings)
        world.need("energy", rise=0.3)
        world.action("doze", at="home", slot="bed", minutes=200, relieves={"energy": 1}, base=1)
        world.action("pace", at="home", minutes=5, base=0.001)
        for house in range(6):
            world.place(f"house {house}", slots={"bed": 2})
            world.link(f"house {house}", f"house {(house + 1) % 6}", 5)
            for number in (1, 2):
                world.person(f"{number} of {house}", home=f"house {house}")
        return world

    def no_guests(world, scratch, fail):
        people = [world.get(person.id) for person in scratch["people"]]
        visited = {person.place for person in people if person and person.place != person.home}
        scratch["quiet"] = scratch.get("quiet", set(world.definitions("place"))) - visited
        if len(scratch["quiet"]) < 2:
            fail("there has been a guest in a bystander's house")

    check = {"name": "no-guests", "sample": no_guests}
    assert soak.run(lodgings, 2, workers=0, inputs=2000, checks=[check]).failures == []
