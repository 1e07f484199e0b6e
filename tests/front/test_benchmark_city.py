import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import tyrell_actors as tyrell

BENCHMARKS = Path(__file__).resolve().parents[2] / "benchmarks"


def output_of(script, *words):
    # A script imports its neighbours, which a safe path would hide.
    env = {name: value for name, value in os.environ.items() if name != "PYTHONSAFEPATH"}
    return subprocess.check_output(
        [sys.executable, BENCHMARKS / script, *words], env=env, text=True
    )


def test_people_in_the_city_start_each_action_as_often_as_on_simpy(tmp_path):
    people, days, file = 200, 3, tmp_path / "city.json"
    file.write_text(output_of("make_city.py", str(people)))
    baseline = json.loads(output_of("simpy_city.py", file, "--days", str(days)))

    with tyrell.from_file(file) as world:
        world.advance(days * tyrell.DAY)
        stats = world.stats()

    ours = {action: count / (people * days) for action, count in stats.starts.items()}
    assert ours == pytest.approx(baseline["starts_per_person_day"], rel=0.1)
    assert stats.decisions / (people * days) == pytest.approx(
        baseline["decisions_per_person_day"], rel=0.1
    )


@pytest.mark.skipif(not shutil.which("node"), reason="the V8 baseline needs Node.js")
def test_one_command_prints_our_figures_beside_both_baselines():
    rows = [line.split() for line in output_of("compare.py", "--quick").splitlines()]
    speeds = [row[0] for row in rows if row[-1:] == ["person-days/s"]]
    assert speeds == ["Tyrell", "SimPy", "V8"]
    (work,) = (row for row in rows if row[:1] == ["work"])
    ours, *baselines = map(float, work[1:4])
    assert baselines == pytest.approx([ours, ours], rel=0.1)
