"""`tyrell` as a user meets it: a real process."""

import json
import os
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

import tyrell_actors as tyrell
from tyrell_actors.cli import main

TYRELL = [sys.executable, "-P", "-m", "tyrell_actors"]
HERMIT = {
    "places": [{"id": "hut"}],
    "actions": [{"id": "坐禅", "minutes": 60, "base": 1}],
    "people": [{"id": "hermit", "home": "hut"}],
}
GAME = """\
import tyrell_actors as tyrell
from neighbour import MINUTES

def build(**settings):
    world = tyrell.create(**settings)
    world.place("hut", region="woods")
    world.action("whittle", minutes=MINUTES, base=1, when=lambda ctx: MINUTES > 0)
    world.person("hermit", home="hut")
    return world

def announce(**settings):
    world = build(**settings)
    world.at(60, "running")
    world.on("timer", lambda event: print("running", flush=True))
    return world

def broken(**settings):
    return 1 / 0

def forgetful(**settings):
    tyrell.create(**settings)

def fails_later(**settings):
    world = build(**settings)
    world.action("trip", minutes=5, base=1, when=lambda ctx: {}["shoe"])
    return world

if __name__ == "__main__":
    raise SystemExit("not to be run")
"""

on_posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals, pipes or terminals")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "hermit.json").write_text(json.dumps(HERMIT))
    (tmp_path / "game.py").write_text(GAME)
    (tmp_path / "neighbour.py").write_text("MINUTES = 120\n")
    return tmp_path


def run(*words, **environment):
    env = os.environ | environment
    return subprocess.run([*TYRELL, *words], capture_output=True, text=True, env=env, check=False)


def report_of(*words):
    done = run("run", *words, "--json")
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)


def test_with_no_arguments_it_runs_the_town_and_tells_what_happened():
    done = run("run")
    assert (done.returncode, done.stderr) == (0, "")
    assert "people in 4 regions" in done.stdout
    assert "sleep" in done.stdout


def test_the_json_report_has_the_librarys_hash_and_the_runs_figures():
    report = report_of("hermit.json", "--days", "2", "--seed", "7")
    world = tyrell.from_file("hermit.json", seed=7)
    world.advance(2 * tyrell.DAY)
    assert report.pop("person_days_per_second") == pytest.approx(
        2 / report.pop("seconds"), rel=0.02
    )
    # One start on each hour, both ends included: 49 in two days.
    assert report == {
        "hash": world.hash(),
        "people": 1,
        "days": 2,
        "decisions_per_person_day": 24.5,
        "starts_per_person_day": {"坐禅": 24.5},
        "compiled": tyrell.COMPILED,
    }


def test_a_run_saved_and_resumed_on_workers_ends_as_an_unbroken_one():
    report_of("--days", "0.1", "--save", "dawn.json")
    resumed = report_of("town", "--days", "0.15", "--load", "dawn.json", "--workers", "2")
    assert resumed["hash"] == report_of("--days", "0.25")["hash"]


def test_a_resumed_run_counts_only_its_own_starts():
    report_of("hermit.json", "--save", "day1.json")
    assert report_of("hermit.json", "--load", "day1.json")["starts_per_person_day"] == {"坐禅": 24}


def test_a_scripts_world_runs_on_a_worker_with_its_callbacks():
    report = report_of("game.py:build", "--workers", "1")
    assert report["starts_per_person_day"] == {"whittle": 13}


def test_any_script_prints_on_a_terminal_that_lacks_it():
    done = run("run", "hermit.json", PYTHONIOENCODING="ascii")
    assert (done.returncode, done.stderr) == (0, "")
    assert r"\u5750\u7985" in done.stdout


def test_a_wrong_file_ends_with_one_line_and_status_2(folder):
    (folder / "bad.toml").write_text('[[needs]]\nid = "thirst"\nrize = 1\n')
    done = run("run", "bad.toml")
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr == (
        "tyrell: bad.toml: need 'thirst': has no field 'rize'. Did you mean 'rise'?\n"
    )


@pytest.fixture
def call(capsys, monkeypatch):
    """`main` in this process, where many cases cost little. Gives the status and all it printed."""
    monkeypatch.setattr(sys, "path", sys.path.copy())

    def call(line):
        try:
            status = main(line.split())
        except SystemExit as exit:
            status = exit.code
        return status, "".join(capsys.readouterr())

    return call


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("", "usage: tyrell"),
        ("rnu", "Did you mean 'run'?"),
        ("run twon", "Did you mean 'town'?"),
        ("run absent.json", "absent.json: cannot be read"),
        ("run --days -1", "--days: must be a number from 0"),
        ("run --days nan", "--days: must be a number from 0"),
        ("run --workers 1.5", "--workers: must be a whole number"),
        ("run hermit.json --load absent.json", "absent.json"),
        ("run hermit.json --load hermit.json", "save"),
        ("run --days 100000 --save nowhere/save.json", "there is no folder nowhere"),
        ("run --days 100000 --save .", "that is a folder"),
        ("run game.py", "as in game.py:build"),
        ("run absent.py:build", "absent.py: there is no such file"),
        ("run game.py:biuld", "Did you mean 'build'?"),
        ("run game.py:broken", "game.py, line 18: ZeroDivisionError"),
        ("run game.py:forgetful", "must return a World, not NoneType"),
        ("run game.py:fails_later", "'shoe'"),
    ],
)
def test_bad_usage_says_what_to_fix_with_status_2(call, line, words):
    status, output = call(line)
    assert status == 2
    assert words in output
    assert "Traceback" not in output


def test_help_lists_the_commands_and_the_version_says_how_it_runs(call):
    status, output = call("--help")
    assert status == 0
    assert "Run a world" in output
    assert ("(compiled)" if tyrell.COMPILED else "(interpreted)") in call("--version")[1]


def test_an_empty_world_and_zero_days_divide_by_nothing(call, folder):
    (folder / "empty.toml").write_text("people = []")
    for line in ("run empty.toml --json", "run hermit.json --days 0 --json"):
        status, output = call(line)
        assert (status, json.loads(output)["decisions_per_person_day"]) == (0, 0)


@on_posix
@pytest.mark.parametrize("workers", ["0", "1"])
def test_ctrl_c_ends_a_run_quietly(workers):
    command = [*TYRELL, "run", "game.py:announce", "--days", "1000000", "--workers", workers]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        # A shell's background jobs inherit an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # noqa: PLW1509
    ) as process:
        try:
            assert process.stdout.readline() == "running\n"
            process.send_signal(signal.SIGINT)
            _, errors = process.communicate(timeout=60)
        finally:
            process.kill()
    assert (process.returncode, errors) == (130, "tyrell: interrupted\n")


@on_posix
def test_a_closed_pipe_ends_a_run_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    command = [*TYRELL, "run", "hermit.json"]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@on_posix
def test_a_terminal_gets_a_progress_bar_that_changes_no_result():
    screen, terminal = os.openpty()
    command = [*TYRELL, "run", "hermit.json", "--days", "1.3", "--json"]
    env = os.environ | {"TERM": "xterm"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=terminal, env=env) as process:
        os.close(terminal)
        drawn = b""
        with open(screen, "rb", buffering=0) as shown, suppress(OSError):  # Linux ends with EIO.
            while chunk := shown.read(4096):
                drawn += chunk
        report = json.load(process.stdout)
    assert b"Day 1" in drawn
    world = tyrell.from_file("hermit.json")
    world.advance(1.3 * tyrell.DAY)
    assert report["hash"] == world.hash()


def test_talk_finds_a_mistyped_save_path_before_the_conversation(capsys):
    path = os.path.join("svaes", "hermit.json")
    assert main(["talk", "hermit.json", "hermit", "--save", path]) == 2
    assert capsys.readouterr() == ("", f"tyrell: --save {path}: there is no folder svaes.\n")
