"""What a database brings back, and when it refuses to."""

import gzip
import json
import runpy
import shutil
import sqlite3
from contextlib import closing
from functools import partial

import anyio
import pytest
from kept_database import DATABASE, EXPECTED, KEYED_CALL
from service_scenes import HARBOUR, harbour, mounted

import tyrell_actors as tyrell
from tyrell_actors.service import DatabaseError, ReplayWouldDiffer, Service


def run(build, file, *calls, crash=False, **options):
    """Starts a service, makes each call and stops. Returns the last result."""
    image = file.with_suffix(".image")

    async def main(world):
        async with Service(world, file, speed=0, **options).running() as service:
            results = [await service.run(call) for call in calls]
            for suffix in ("", "-wal") if crash else ():
                shutil.copy(f"{file}{suffix}", f"{image}{suffix}")
        return results[-1] if results else None

    with build() as world:
        result = anyio.run(main, world, backend="trio")
    for suffix in ("", "-wal") if crash else ():
        shutil.move(f"{image}{suffix}", f"{file}{suffix}")
    return result


def sql(file, statement):
    with closing(sqlite3.connect(file)) as database, database:
        return database.execute(statement).fetchall()


def dump(file):
    with closing(sqlite3.connect(file)) as database:
        return list(database.iterdump())


@pytest.fixture
def file(tmp_path):
    return tmp_path / "world.db"


def morning(world):
    world.advance(100)
    world.keep("tide", "high")
    world.place("pier", region="sea", hours=(6, 22))
    world.link("canteen", "pier", 3)
    world.person("eli", home="pier")
    world.esper.mark("eli came")
    world.advance(100)
    world.set_need("oda", "hunger", 1)
    world.advance(5)
    return world.hash()


def position(world):
    return world.hash(), world.esper.span(), world.esper.marks(), world.why("oda")


@pytest.mark.parametrize("crash", [True, False])
def test_a_restart_keeps_the_history_to_walk_through(file, crash):
    before = run(harbour, file, morning, position, crash=crash)
    assert run(harbour, file, position, crash=crash) == before

    run(harbour, file, lambda world: world.seek(530), crash=crash)
    with harbour() as early:
        early.advance(50)
        assert run(harbour, file, tyrell.World.hash, crash=crash) == early.hash()
    assert run(harbour, file, lambda world: world.seek(685), position) == before


def test_a_branch_replaces_the_stored_future(file):
    def branch(world):
        world.seek(600)
        world.keep("tide", "low")
        world.advance(3)
        return world.hash(), world.esper.span()

    branched = run(harbour, file, morning, branch, crash=True)
    assert run(harbour, file, lambda world: (world.hash(), world.esper.span())) == branched
    assert branched[1] == (480, 603)


def test_content_of_every_module_declared_in_play_outlasts_the_journal(file):
    build = partial(harbour, modules=None, esper=False)

    def declare(world):
        world.advance(1)
        world.ceres.good("eel", price=2)
        world.reverie.feeling("seasick", weight=-0.2, minutes=60)
        world.growth.skill("rowing")
        world.fellowship.group("crew")
        world.wormtongue.crime("smuggling", 0.5)
        world.action("row", minutes=(5, 9), when="need.rest < 0.9", relieves={"rest": 0.1})
        world.task("outing", methods=[{"do": ["row", "eat"]}])
        world.strangers.define("quay", per_hour=5, errands=[{"origin": "loft", "to": "canteen"}])

    def content(world):
        kinds = ("good", "feeling", "skill", "group", "crime", "action")
        world.advance(200)
        return world.hash(), [dict(world.definitions(kind)) for kind in kinds]

    run(build, file, declare)
    assert sql(file, "SELECT count(*) FROM journal") == [(0,)]
    with build() as unbroken:
        declare(unbroken)
        assert run(build, file, content) == content(unbroken)


def test_inputs_made_by_the_hosts_listeners_are_kept_and_not_made_again(file):
    def build():
        world = harbour()
        world.on("arrive", lambda event: world.keep("walks", (world.kept("walks") or 0) + 1))
        return world

    def walks(world):
        return world.kept("walks"), world.hash()

    before = run(build, file, lambda world: world.advance(300), walks, crash=True)
    assert before[0] > 0
    assert run(build, file, walks) == before


def test_a_save_that_the_host_loads_is_kept(file):
    with harbour() as other:
        other.advance(30)
        other.keep("from", "a save")
        save = other.save(with_history=True)
    loaded = run(harbour, file, morning, lambda world: world.load(save), position, crash=True)
    assert run(harbour, file, position) == loaded
    assert run(harbour, file, lambda world: (world.now, world.kept("from"))) == (510, "a save")


def test_a_callback_declared_in_play_is_never_acknowledged(file):
    with pytest.raises(DatabaseError, match="Declare callbacks before the service starts"):
        run(harbour, file, lambda world: world.term("luck", lambda ctx, _: 1))
    assert run(harbour, file, lambda world: world.now) == 480


hungrier = partial(harbour, needs=[{"id": "hunger", "rise": 0.9}, HARBOUR["needs"][1]])


def test_changed_content_is_refused_untouched_until_it_is_accepted(file):
    run(harbour, file, morning, crash=True)
    before = dump(file)
    with pytest.raises(ReplayWouldDiffer, match=r"(?s)content or settings.*SIGTERM.*--accept"):
        run(hungrier, file)
    assert dump(file) == before

    def inputs(world):
        return world.now, world.kept("tide"), world.get("eli").home, world.esper.span()

    expected = (685, "high", "pier", (685, 685))
    assert run(hungrier, file, inputs, accept_changes=True, crash=True) == expected
    assert run(hungrier, file, inputs) == expected


def test_an_input_that_the_new_content_cannot_take_is_never_skipped(file):
    def with_bell():
        world = harbour()
        world.define_input("ring", lambda ctx, args: ctx.world.keep("rung", True))
        return world

    run(with_bell, file, lambda world: world.input("ring"), crash=True)
    with pytest.raises(ReplayWouldDiffer, match=r"(?s)cannot be replayed.*ring"):
        run(harbour, file, accept_changes=True)
    assert run(with_bell, file, lambda world: world.kept("rung")) is True


def with_callback(script, body):
    script.write_text(f"def pay(ctx, args):\n    {body}\n")

    def build():
        world = harbour()
        world.define_input("pay", runpy.run_path(str(script))["pay"])
        return world

    return build


def test_changed_code_takes_over_only_when_there_is_nothing_to_replay(file, tmp_path):
    old, new = (
        with_callback(tmp_path / f"game_{wage}.py", f"ctx.world.keep('wage', {wage})")
        for wage in (1, 2)
    )
    hash = run(old, file, morning, lambda w: w.input("pay"), tyrell.World.hash, crash=True)
    with pytest.raises(ReplayWouldDiffer, match="code of its callbacks has changed"):
        run(new, file)

    run(old, file, lambda world: world.rewind(20))
    with pytest.raises(ReplayWouldDiffer, match="2 inputs in its future"):
        run(new, file)

    run(old, file, lambda world: world.seek(685))
    assert run(new, file, lambda world: (world.hash(), world.kept("wage"))) == (hash, 1)


def test_a_replay_that_goes_another_way_is_reported(file):
    def build(moody):
        world = harbour()
        world.define_input("pay", lambda ctx, args: moody and ctx.world.keep("paid", True))
        return world

    run(partial(build, moody=True), file, lambda world: world.input("pay"), crash=True)
    with pytest.raises(ReplayWouldDiffer, match="did not reach the recorded state"):
        run(partial(build, moody=False), file)
    run(partial(build, moody=False), file, accept_changes=True, crash=True)
    assert run(partial(build, moody=False), file, lambda world: world.kept("paid")) is None


@pytest.mark.parametrize("limits", [{"history_inputs": 80}, {"history_bytes": 40_000}])
def test_endless_inputs_to_a_paused_world_leave_the_database_bounded(file, limits):
    def flood(world):
        for _ in range(10):
            world.keep("note", [(world.kept("note") or [0])[0] + 1, "x" * 500])

    run(harbour, file, *[flood] * 30, limits=limits, crash=True)
    assert run(harbour, file, lambda world: world.kept("note")[0], limits=limits) == 300
    assert sql(file, "SELECT count(*) FROM journal")[0][0] <= 100
    assert sql(file, "SELECT count(*) FROM parts")[0][0] <= 30


@pytest.mark.parametrize("crash", [True, False])
def test_content_declared_over_and_over_leaves_the_database_bounded(file, crash):
    def revise(world):
        turn = (world.kept("turn") or 0) + 1
        world.keep("turn", turn)
        world.action("row", minutes=turn, base=0.5)
        world.place("pier", region="sea", quality=turn / 100)
        world.link("canteen", "pier", 3)
        world.link("loft", "pier", 4)
        world.advance(10)

    def back_and_on(world):
        world.rewind(15)
        then = list(world.definitions("action").items())
        world.advance(200)
        return then, world.hash(), dict(world.definitions("place"))

    limits = {"history_inputs": 24}
    for _ in range(3):
        run(harbour, file, *[revise] * 12, limits=limits, crash=crash)
        assert sql(file, "SELECT count(*) FROM declarations") == [(2 * 4,)]
    with harbour() as unbroken:
        unbroken.prepare()  # As the service does when it starts.
        for _ in range(36):
            revise(unbroken)
        assert run(harbour, file, back_and_on, limits=limits) == back_and_on(unbroken)


def test_places_that_changed_parents_long_ago_come_back_as_they_were(file):
    build = partial(harbour, esper=False)

    def rearrange(world):
        world.advance(1)
        world.place("barn")
        world.place("stall", inside="barn")
        world.place("stall")
        world.place("barn", inside="stall")
        world.place("stall", tags=["roomy"])
        return world.hash(), dict(world.definitions("place"))

    before = run(build, file, rearrange)
    assert sql(file, "SELECT count(*) FROM journal") == [(0,)]
    assert run(build, file, lambda w: (w.hash(), dict(w.definitions("place")))) == before


def test_old_history_and_old_keys_leave_the_database(file):
    with harbour(esper=False) as world, mounted(world, file, limits={"keys": 5}) as client:
        for turn in range(12):
            client("advance", minutes=60, idempotency_key=f"turn-{turn}")
    assert sql(file, "SELECT count(*) FROM checkpoints") == [(1,)]
    assert sql(file, "SELECT key FROM keys") == [(f"turn-{turn}",) for turn in range(7, 12)]


@pytest.mark.parametrize(
    ("damage", "says"),
    [
        ("PRAGMA user_version = 2", "format version 2"),
        ("PRAGMA application_id = 7", "another program's database"),
        ("DELETE FROM journal WHERE number = (SELECT min(number) FROM journal)", "damaged"),
        ("UPDATE parts SET state = x'00'", "damaged"),
        ("UPDATE head SET json = '{}'", "cannot read"),
        ("DELETE FROM head", "damaged"),
    ],
)
def test_a_database_that_cannot_be_trusted_is_refused(file, damage, says):
    run(harbour, file, morning)
    sql(file, damage)
    with pytest.raises(DatabaseError, match=says):
        run(harbour, file)


def test_a_file_that_is_no_database_is_left_alone(file):
    file.write_text("my notes, " * 100)
    with pytest.raises(DatabaseError, match="not a database"):
        run(harbour, file)
    assert file.read_text() == "my notes, " * 100


def test_the_kept_database_of_format_1_still_resumes(file):
    file.write_bytes(gzip.decompress(DATABASE.read_bytes()))
    assert sql(file, "PRAGMA user_version") == [(1,)]
    with harbour() as world, mounted(world, file) as client:
        client("advance", **KEYED_CALL)
        assert client("get", id="newcomer")["home"] == "pier"
        assert {"hash": client("hash"), "now": client("now")} == json.loads(EXPECTED.read_text())
        client("seek", time=500)
        assert (client("now"), client("kept", key="tide")) == (500, None)
