"""Real worker processes, killed for real. Callbacks are closures, which travel by value."""

import importlib
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest
import structlog
from timewalk_scenes import hear, valley

from tyrell_actors import HOUR, DefinitionError, InputError, RegionFailed

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals")


def workers_of(world):
    return sorted({row.pid for row in world.regions()} - {os.getpid()})


def is_running(pid):
    try:
        os.kill(pid, 0)
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except ProcessLookupError:
        return False
    except FileNotFoundError:
        return sys.platform != "linux"


def wait_until_ended(pids):
    deadline = time.monotonic() + 30
    while any(map(is_running, pids)):
        assert time.monotonic() < deadline, "a worker is still running"
        time.sleep(0.02)


def with_risk(world, risk):
    """p0 sets off `risk` on the hill at 09:30.5."""
    world.effect("risk", lambda *_: risk())
    world.action("risk", minutes=90.5, then="risk:now", rank=-1)
    world.direct("p0", do="risk")
    return world


def play(world, meanwhile=lambda: None):
    """Everything heard on a morning, and the hash at its end."""
    world.focus(["quay"])
    heard = hear(world, "*")
    world.on("arrive", lambda event: world.keep("last to arrive", event.id))
    world.advance(HOUR + 0.4)
    meanwhile()
    world.set_need("p2", "hunger", 1)
    world.advance(3 * HOUR)
    return heard, world.hash()


@pytest.fixture
def undisturbed(create):
    return play(with_risk(valley(create), lambda: None))


@pytest.mark.parametrize(
    ("how", "fate"), [("SIGKILL", "killed by signal 9"), ("SIGSTOP", "silent for over 2 seconds")]
)
def test_a_killed_or_stopped_worker_is_replaced_and_each_event_is_heard_once(
    create, undisturbed, caplog, capfd, how, fate
):
    config = {"worker_timeout": 2} if how == "SIGSTOP" else {}
    world = with_risk(valley(create, workers=1, config=config), lambda: None)
    (pid,) = workers_of(world)
    assert play(world, lambda: os.kill(pid, getattr(signal, how))) == undisturbed
    assert [(record.name, fate in record.message) for record in caplog.records] == [
        ("tyrell", True)
    ]
    assert {row.id: row.restarts for row in world.regions() if row.id != "world"} == {
        "hill": 1,
        "quay": 0,
        "wood": 1,
    }
    assert not is_running(pid)
    assert capfd.readouterr().out == ""


def test_a_worker_that_crashes_in_the_middle_of_a_step_is_replaced_even_with_esper_off(
    create, undisturbed, caplog, tmp_path
):
    def crash_once():
        if not (tmp_path / "crashed").exists():
            (tmp_path / "crashed").touch()
            os._exit(7)

    world = with_risk(valley(create, workers=2, esper=False), crash_once)
    assert play(world) == undisturbed
    assert ["exited with status 7" in record.message for record in caplog.records] == [True]


def test_four_workers_dying_together_are_not_repeated_deaths(create, caplog):
    def four_regions(**settings):
        world = create(modules=[], **settings)
        for region in "abcd":
            world.place(region, region=region)
            for n in range(9):
                world.person(f"{region}{n}", home=region)
        world.advance(5)
        return world

    world, twin = four_regions(workers=4), four_regions()
    for pid in workers_of(world):
        os.kill(pid, signal.SIGKILL)
    assert world.hash() == twin.hash()
    assert len(caplog.records) == 4


def test_a_worker_that_keeps_dying_ends_the_run_at_the_last_stop(create, caplog):
    world = with_risk(valley(create, workers=1), lambda: os._exit(7))
    with pytest.raises(RegionFailed, match=r"hill.* 4 times in a row.* status 7"):
        world.advance(3 * HOUR)
    assert (world.now, len(caplog.records)) == (570, 3)
    twin = with_risk(valley(create), lambda: None)
    twin.advance_to(570)
    assert world.hash() == twin.hash()


@pytest.mark.parametrize("workers", [0, 1])
def test_a_callback_that_raises_is_reported_and_the_world_can_be_read_saved_and_mended(
    create, caplog, workers
):
    def half_done(ctx, _):
        ctx.person.vars["spoilt"] = True
        raise KeyError("half done")

    world = with_risk(valley(create, workers=workers), lambda: 1 / 0)
    twin = with_risk(valley(create), lambda: None)
    world.define_input("half_done", half_done)
    heard, expected = hear(world, "log"), hear(twin, "log")
    for _ in range(2):
        with pytest.raises(RegionFailed, match="ZeroDivisionError") as caught:
            world.advance(3 * HOUR)
    failure = caught.value
    assert (failure.region, failure.time, failure.person) == ("hill", 570.5, "p0")
    assert failure.definition == "action 'risk'"
    assert "1 / 0" in failure.traceback
    with pytest.raises(InputError, match="half done"):
        world.input("half_done", person="p1")

    twin.advance_to(570)
    assert (world.now, world.get("p0").doing.action) == (570, "risk")
    assert world.save()["checksum"] == twin.save()["checksum"]
    assert world.esper.span() == (480, 570)
    world.effect("risk", lambda *_: None)
    world.advance(HOUR)
    twin.advance(HOUR)
    assert (heard, caplog.records) == (expected, [])
    assert {row.restarts for row in world.regions()} == {0}


def test_focused_regions_run_in_the_caller_and_closing_ends_workers_and_threads(create):
    threads = set(threading.enumerate())
    with valley(create, workers=1, config={"strict": True}) as world:
        world.advance(10.5)
        (pid,) = workers_of(world)
        for focus in (["hill"], ["quay", "wood"], []):
            world.focus(focus)
            assert [row.id for row in world.regions() if row.pid != pid] == focus
        world.term("peek", lambda ctx, _: ctx.person.vars.setdefault("peeked", True))
        with pytest.raises(RegionFailed, match="changed the state"):
            world.lang.test("peek", person="p0")  # Workers are strict too.

        lock = threading.Lock()
        with pytest.raises(DefinitionError, match="effect 'locked' cannot be sent to a worker"):
            world.effect("locked", lambda *_: lock.locked())
        world.advance(10)
    assert not is_running(pid)
    assert "tyrell-supervisor" not in [t.name for t in set(threading.enumerate()) - threads]


def test_a_module_that_makes_workers_on_import_is_refused_rather_than_spawning_for_ever(
    tmp_path, monkeypatch
):
    (tmp_path / "eager_game.py").write_text(
        "import tyrell_actors\n"
        "def luck(ctx, argument): return 1\n"
        "world = tyrell_actors.create(modules=[], workers=1)\n"
        "world.term('luck', luck)\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    with importlib.import_module("eager_game").world as world:
        with pytest.raises(RegionFailed, match="importing it makes a world with workers"):
            world.advance(1)
        assert (world.now, world.people()) == (0, [])


# Whole programs, none with a main guard

PRELUDE = f"""
import logging, os, signal, sys, time
sys.path.insert(0, {str(Path(__file__).parent)!r})
signal.signal(signal.SIGINT, signal.default_int_handler)
from timewalk_scenes import valley
def pids(world):
    return {{row.pid for row in world.regions()}} - {{os.getpid()}}
def tell(*words):
    print(*words, file=sys.stderr, flush=True)
"""


@pytest.fixture
def launch(tmp_path):
    programs = []

    def launch(source, as_file=True):
        (tmp_path / "game.py").write_text(PRELUDE + source)
        programs.append(
            subprocess.Popen(
                [sys.executable, "-P", *(["game.py"] if as_file else ["-c", PRELUDE + source])],
                cwd=tmp_path,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                text=True,
                start_new_session=True,
            )
        )
        return programs[-1]

    yield launch
    for program in programs:
        with program:
            program.kill()


RECOVERS = """
import structlog
world = valley(workers=1)
world.term("luck", lambda ctx, argument: 1)
world.advance(60)
(pid,) = pids(world)
os.kill(pid, signal.SIGKILL)
world.advance(60)
loggers = [logging.root, logging.getLogger("tyrell")]
assert [(log.handlers, log.level) for log in loggers] == [([], logging.WARNING), ([], 0)]
assert not structlog.is_configured()
assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
tell(*pids(world))
"""


def test_a_one_liner_recovers_with_nothing_on_stdout_and_its_logging_untouched(launch):
    program = launch(RECOVERS, as_file=False)
    out, err = program.communicate(timeout=120)
    warning, pid = err.splitlines()
    assert (program.returncode, out) == (0, "")
    assert "worker lost and replaced" in warning
    assert not is_running(int(pid))  # The world was never closed.


def test_a_game_that_uses_structlog_gets_the_warning_there(create):
    saved = valley(create).save()
    world = valley(create, without=["grime"])
    world.load(saved)
    try:
        with structlog.testing.capture_logs() as logs:
            world.advance(1)
    finally:
        structlog.reset_defaults()
    assert [(log["log_level"], log["content"]) for log in logs] == [("warning", "need 'grime'")]


STUCK = """
def hold_the_interpreter(*_):
    tell(os.getpid())
    sum(range(10**15))
world = valley(workers=2)
world.effect("stuck", hold_the_interpreter if sys.platform == "linux" else lambda *_: (
    tell(os.getpid()), time.sleep(600)))
world.action("stick", minutes=1, then="stuck:now", rank=-1)
world.direct("p0", do="stick")
tell(*pids(world))
world.advance(5)
"""


def test_no_worker_outlives_a_killed_parent_whether_idle_or_stuck_in_a_callback(launch):
    program = launch(STUCK)
    pids = [int(pid) for pid in program.stderr.readline().split()]
    try:
        assert len(pids) == 2
        assert int(program.stderr.readline()) in pids
        program.kill()
        wait_until_ended(pids)
    finally:
        for pid in filter(is_running, pids):
            os.kill(pid, signal.SIGKILL)


INTERRUPTED = """
def dawdle(*_):
    if not os.path.exists("dawdled"):
        open("dawdled", "w").close()
        tell("now")
        time.sleep(600)
def game(**settings):
    world = valley(**settings)
    world.effect("dawdle", dawdle)
    world.action("dawdle", minutes=30.5, then="dawdle:now", rank=-1)
    world.direct("p0", do="dawdle")
    return world
with game(workers=WORKERS) as world:
    try:
        world.advance(60)
    except KeyboardInterrupt:
        stopped_at = world.now
        world.save_file("interrupted.json")
        world.advance_to(600)
        twin = game()
        twin.advance_to(600)
        tell(stopped_at, world.hash() == twin.hash(), *pids(world))
"""


@pytest.mark.parametrize("workers", [0, 1])
def test_ctrl_c_leaves_the_world_whole_at_its_last_stop(launch, workers):
    program = launch(INTERRUPTED.replace("WORKERS", str(workers)))
    assert program.stderr.readline() == "now\n"
    os.killpg(program.pid, signal.SIGINT)  # As a terminal does: to the program's whole group.
    out, err = program.communicate(timeout=120)
    stopped_at, same, *pids = err.split()
    assert (program.returncode, out, stopped_at, same) == (0, "", "510.0", "True")
    assert [is_running(int(pid)) for pid in pids] == [False] * workers
