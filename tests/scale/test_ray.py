"""Ray is started only inside a network namespace made for the purpose, with no way out."""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

import pytest
from scale_scenes import islands

import tyrell_actors as tyrell
from tyrell_actors.cli import main

HAS_RAY = find_spec("ray") is not None


def cannot_run(reason):
    (pytest.fail if os.environ.get("TYRELL_EXPECT_RAY") else pytest.skip)(reason)


def namespace_command():
    if not HAS_RAY:
        cannot_run("the extra `ray` is not installed")
    if not all(map(shutil.which, ("unshare", "ip", "ss"))):
        cannot_run("a network namespace takes Linux, util-linux and iproute2")
    for command in (["unshare", "--net"], ["unshare", "--map-root-user", "--net"]):
        if subprocess.run([*command, "true"], capture_output=True, check=False).returncode == 0:
            return command
    return cannot_run("this user may not make a network namespace")


def play(scene, **environment):
    command = [*namespace_command(), sys.executable, Path(__file__).with_name("ray_scenes.py")]
    path = os.pathsep.join([str(Path(__file__).parent), *filter(None, sys.path)])
    # A short name, since Ray's sockets go inside it.
    with tempfile.TemporaryDirectory(dir="/tmp", prefix="r") as folder:
        environment |= {"PYTHONPATH": path, "TMPDIR": folder, "RAY_USAGE_STATS_ENABLED": "0"}
        file = Path(folder, "seen.json")
        done = subprocess.run(
            [*command, scene, file],
            env=os.environ | environment,
            capture_output=True,
            text=True,
            timeout=240,
            check=False,
        )
        assert done.returncode == 0, done.stderr
        left = [entry.name for entry in Path(folder).iterdir() if entry != file]
        return json.loads(file.read_text()) | {"stdout": done.stdout, "files": left}


def assert_same_as_in_process(seen, *moments):
    assert list(seen["hashes"]) == list(moments)
    for moment, (on_ray, in_process) in seen["hashes"].items():
        assert on_ray == in_process, moment
    on_ray, in_process = seen["heard"]
    assert len(in_process) > 50
    assert on_ray == in_process


# Each scene is one test, so that a parallel run starts its cluster only once.


def test_a_private_cluster_is_exact_survives_faults_and_keeps_to_itself():
    seen = play("private_cluster")

    assert seen["workers"] == ["ray::RayActor", "ray::RayActor"]
    assert_same_as_in_process(
        seen, "calm", "actor killed", "actor hung", "driver killed", "driver hung"
    )
    assert seen["restarts"] >= 2

    assert seen["listening"]
    assert set(seen["listening"]) <= {"127.0.0.1", "[::ffff:127.0.0.1]", "[::1]"}
    assert not [line for line in seen["processes"] if "dashboard/dashboard.py" in line]
    before, after = seen["settings"]
    assert before == after
    assert not seen["imported ray"]
    assert (seen["stdout"], seen["survivors"], seen["files"]) == ("", [], [])


def test_two_nodes_give_the_same_hash_also_after_one_is_killed():
    seen = play("two_nodes", RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0")

    assert (seen["nodes before"], seen["nodes after"], seen["restarts"]) == ([0, 1], [0, 0], 1)
    assert_same_as_in_process(seen, "calm", "node killed")
    with_ray, without = seen["command line"]
    assert with_ray == without


@pytest.mark.parametrize("address", ["", "local", "head", "head:0", "head:70000", "ray://h:1", 1])
def test_a_bad_address_is_refused(address):
    with pytest.raises(tyrell.DefinitionError, match="ray: must be true, 'auto' or 'host:port'"):
        tyrell.create(ray=address, workers=0)


def test_a_world_named_after_the_option_is_not_taken_for_an_address(capsys):
    with pytest.raises(SystemExit):
        main(["run", "--workers", "0", "--ray", "town"])
    assert "Name WORLD before --ray" in capsys.readouterr().err


def test_a_cluster_that_is_not_there_is_reported_before_ray_starts():
    complaint = "no Ray cluster answers at" if HAS_RAY else r"tyrell-actors\[ray\]"
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(tyrell.TyrellError, match=complaint):
            tyrell.create(ray=f"127.0.0.1:{deaf.getsockname()[1]}", workers=1)


def test_no_workers_means_this_process_even_with_ray(create):
    assert {r.pid for r in islands(create, ray=True, workers=0).regions()} == {os.getpid()}
