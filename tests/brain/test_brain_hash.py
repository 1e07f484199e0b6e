import json
import os
import platform
import subprocess
import sys

import pytest
from brain_scenes import with_ada
from society_scenes import hashes_every_way

from tyrell_actors import DAY, HOUR
from tyrell_actors.samples.village import build

SCRIPT = """
from tyrell_actors.samples.village import build
world = build(module_config={"brain": {"step": 10}})
world.sense("scream", place="bakehouse")
world.advance(150)
world.speech.say("wren", "Do you like bread?")
print(world.hash())
"""


def run(script, **environment):
    done = subprocess.run(
        [sys.executable, "-c", script],
        env=os.environ | environment,
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def test_the_hash_ignores_threads_and_the_blas_kernel():
    is_intel = platform.machine().lower() in ("x86_64", "amd64")
    kernels = ("Prescott", "Nehalem") if is_intel else ("ARMV8", "ARMV8")
    hashes = {run(SCRIPT, OPENBLAS_NUM_THREADS="1", PYTHONHASHSEED="0")} | {
        run(SCRIPT, OPENBLAS_NUM_THREADS=threads, OPENBLAS_CORETYPE=kernel, PYTHONHASHSEED=threads)
        for threads, kernel in zip("24", kernels, strict=True)
    }
    assert len(hashes) == 1


def test_without_numpy_only_opting_in_fails():
    script = """
import sys
sys.modules["numpy"] = None
import tyrell_actors as tyrell
world = tyrell.create()
world.person("ada")
world.sense("scream", seen_by=["ada"])
world.advance(60)
world.palantir.inspect("ada")
assert world.brain.state("ada") is None and world.speech.weights("ada") == {}
assert "tyrell_actors.modules.brain.state" not in sys.modules
for opt_in in (lambda: world.person("ben", brain=True), lambda: world.brain.give("ada")):
    try:
        opt_in()
    except tyrell.errors.TyrellError as error:
        print(error)
"""
    assert run(script).count('pip install "tyrell-actors[brain]"') == 2


@pytest.fixture
def village():
    worlds = []

    def village(workers=0, strict=False, **brain):
        settings = {"brain": {"step": 10, "circle": 1, **brain}}
        config = {"idle": 5, "strict": strict}
        worlds.append(build(workers=workers, config=config, module_config=settings))
        return worlds[-1]

    yield village
    for world in worlds:
        world.close()


def converse(world):
    world.advance(20)
    for id in ("wren", "hob"):
        world.brain.interact(id, 9)
        world.speech.say(id, "My dog is called Pepper. Are you hungry?")
    world.sense("hit", actor="player", seen_by=["hob", "tam"], data={"b": 1.0, "a": [2]})
    world.direct("hob", "stew")
    world.direct("tam", "ducks")


def test_brains_cross_regions_save_rewind_and_lie_dormant_with_one_hash(village):
    world, hashes = hashes_every_way(
        lambda **options: village(unseen=3 * HOUR, **options), converse, 100
    )
    assert len(set(hashes)) == 1
    assert world.brain.acquaintance("odo").tier == 3


def test_a_soak_saved_each_day_matches_one_that_was_not(village):
    steady, reloaded = (village(step=60, sleep_step=60, unseen=DAY) for _ in range(2))
    for day in range(4):
        for world in (steady, reloaded):
            id = ("wren", "hob")[day % 2]
            world.brain.interact(id, 1)
            world.speech.say(id, "Do you remember my dog? My dog is old.")
            world.advance(DAY - 7)
        reloaded.load(json.dumps(reloaded.save()))
    assert steady.hash() == reloaded.hash()


def test_neither_watching_nor_workers_change_a_running_brain(village):
    watched, alone = village(workers=2, strict=True), village()
    watched.focus("farm")
    watched.on("*", lambda _: None)
    for world in (watched, alone):
        converse(world)
    for _ in range(4):
        watched.advance(15)
        assert "chemicals" in watched.palantir.inspect("hob")["modules"]["brain"]
        assert "brain: close friend" in watched.describe("hob")
        watched.brain.memories("hob")
    alone.advance(60)
    assert watched.hash() == alone.hash()


def test_a_full_brain_saves_in_600_kb(create):
    world = with_ada(create, step=60, brake=101, prediction_learning=0, memorable=0)
    world.brain.interact("ada", 30)
    for number in range(1001):
        world.sense("scream", "somebody", f"a memorable event, number {number}", "room")
    for number in range(100):
        world.speech.say("ada", f"I have story {number}, " + "which goes on and on " * 11)
    world.tune("core", {"log_size": 0})
    assert world.brain.character("ada").memories == 1000
    assert world.speech.model("ada").tokens > 4900
    assert len(json.dumps(world.save())) <= 600_000
