"""After a deliberate change to the rules or the state, run `golden.py --write`."""

import gzip
import json
import os
import subprocess
import sys

import golden
import pytest
from timewalk_scenes import valley

from tyrell_actors import DAY
from tyrell_actors.api.save_format import current_version

RECORDED = json.loads(golden.HASHES.read_text())


@pytest.mark.parametrize(("hash_seed", "workers"), [("0", 0), ("1", 0), ("4242", 2)])
def test_the_golden_runs_have_their_hashes_under_any_hash_seed(hash_seed, workers):
    printed = subprocess.check_output(
        [sys.executable, "-P", golden.__file__, f"--workers={workers}"],
        env={**os.environ, "PYTHONHASHSEED": hash_seed},
    )
    assert json.loads(printed) == RECORDED["runs"]


@pytest.mark.parametrize("version", range(1, current_version() + 1))
def test_a_kept_save_of_each_format_loads_and_plays_on(version):
    with valley(people=0) as world:
        world.load(gzip.decompress(golden.kept_save(version).read_bytes()))
        assert (world.now, world.kept("player")) == (612.4, {"name": "Ōta", "coins": 3})
        assert [world.get(id).status for id in ("p0", "p3", "p5")] == ["active", "away", "gone"]
        world.advance(DAY)
        assert world.get("p3").status == "active"
        if version == current_version():
            assert world.hash() == RECORDED["a day after the save"]
