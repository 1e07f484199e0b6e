"""Five ways to lose determinism, each of which the tools must catch."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import soak_scenes as scenes

import tyrell_actors as tyrell
import tyrell_mailbox
import tyrell_regions
from tyrell_actors.tools import soak
from tyrell_actors.tools.sync_test import OutOfSync, SyncTest


def desync_in(build, **options):
    report = soak.run(build, days=0.5, workers=0, **options)
    assert not report.passed
    assert {failure.check for failure in report.failures} == {"one-hash"}
    return "\n".join(failure.text for failure in report.failures)


def test_the_soak_catches_set_order():
    assert "person 'east1': vars.chores[" in desync_in(
        scenes.hamlet_with(scenes.SetOrder), inputs=0
    )


def test_the_soak_catches_a_query_that_stores_a_level():
    assert "modules.well" in desync_in(scenes.hamlet_with(scenes.StoringQuery), inputs=800)


def test_the_soak_catches_a_field_left_out_of_saves():
    assert "modules.diary.pages" in desync_in(scenes.hamlet_with(scenes.UnsavedField), inputs=0)


def test_the_soak_catches_a_callback_that_uses_random():
    assert "vars.luck" in desync_in(scenes.hamlet_with_dice, inputs=0)


def test_the_soak_catches_mail_delivered_in_the_order_it_arrives(tmp_path):
    for package in (tyrell, tyrell_mailbox, tyrell_regions):
        source = Path(package.__file__).parent
        native = shutil.ignore_patterns("*.so", "*.pyd")
        shutil.copytree(source, tmp_path / source.name, ignore=native)
    envelope = tmp_path / "tyrell_mailbox" / "envelope.py"
    sound = envelope.read_text()
    assert sound.count("mail.sort()") == 1
    envelope.write_text(sound.replace("mail.sort()", "mail.sort(key=lambda e: min(e.kind, 2))"))

    world = f"{scenes.__file__}:hamlet_with_roll_call"
    options = ["--days=0.5", "--inputs=0", "--faults=0", "--json"]
    ran = subprocess.run(
        [sys.executable, "-P", "-m", "tyrell_actors", "soak", world, *options],
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        check=False,
    )
    assert ran.returncode == 1, ran.stderr
    assert "region 'world': modules.roll[" in json.loads(ran.stdout)["failures"][0]["text"]


def test_the_same_roll_call_passes_when_mail_is_sorted():
    assert soak.run(scenes.hamlet_with_roll_call, 0.5, inputs=0, faults=0).failures == []


@pytest.mark.parametrize(
    ("build", "field"),
    [
        (scenes.hamlet_with_dice, "vars.luck"),
        (scenes.hamlet_with(scenes.UnsavedField), "modules.diary.pages"),
    ],
)
def test_the_sync_test_names_what_did_not_repeat(build, field):
    with build() as world, SyncTest(world) as sync:
        with pytest.raises(OutOfSync, match="did not repeat") as caught:
            sync.advance(tyrell.DAY)
        difference = caught.value.difference
        assert (difference.field, difference.time) == (field, world.now)
        assert difference.region == world.ring.region_of(world.get(difference.person).place)


@pytest.mark.parametrize("esper", [True, False])
def test_the_sync_test_passes_a_pure_world_and_leaves_it_as_it_would_be(esper):
    with scenes.hamlet(esper=esper) as tested, scenes.hamlet() as plain:
        with SyncTest(tested) as sync:
            sync.advance(100)
            tested.set_need("east1", "hunger", 1)
            sync.advance(200, every=100)
        plain.advance(100)
        plain.set_need("east1", "hunger", 1)
        plain.advance(200)
        assert (sync.checks, tested.hash()) == (10 + 2, plain.hash())


def test_a_long_step_of_the_sync_test_is_replayed_from_its_very_start():
    def once(ctx):
        if "luck" not in ctx.person.vars:
            scenes.rolls_dice(ctx)

    with scenes.hamlet(then=once) as world, SyncTest(world) as sync:
        world.advance(5 * tyrell.DAY)
        with pytest.raises(OutOfSync, match=r"vars\.luck"):
            sync.check()
