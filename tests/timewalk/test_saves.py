import json
import logging
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from timewalk_scenes import declare_valley, hear, populate, valley

from tyrell_actors import DAY, HOUR, SaveError
from tyrell_actors.api import save_format
from tyrell_actors.module import Module

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs resource limits")


@pytest.fixture
def played(create):
    world = valley(create)
    world.advance_to(550)
    world.keep("purse", {"coins": 3, "name": "Ōta's 財布"})
    world.esper.mark("paid")
    world.advance_to(612.4)
    return world


def same_future(a, b, minutes=DAY / 2):
    assert a.hash() == b.hash()
    a.advance(minutes)
    b.advance(minutes)
    return a.hash() == b.hash()


@pytest.mark.parametrize("with_history", [False, True])
def test_a_save_file_gives_the_same_hash_and_future_even_under_another_seed(
    create, played, tmp_path, with_history
):
    played.save_file(tmp_path / "slot.json", with_history)
    world = valley(create, people=2, seed="another", start=0)
    world.advance(HOUR)
    world.load_file(str(tmp_path / "slot.json"))
    assert (world.now, world.seed, len(world.people())) == (612.4, "valley", 9)
    assert same_future(world, played)
    assert os.listdir(tmp_path) == ["slot.json"]


def test_content_may_be_declared_after_loading_and_saved_people_are_untouched(create, played):
    world = create(modules=[])
    world.load(played.save(with_history=True))
    assert world.get("p0").home == "hill_house"
    populate(declare_valley(world), 9)
    assert same_future(world, played)
    assert world.esper.seek_mark("paid")


def test_a_world_saved_before_time_moves_has_the_same_future(create):
    world, fresh = valley(create), valley(create, people=0)
    fresh.load(world.save(with_history=True))
    assert same_future(fresh, world)


def test_saving_and_loading_share_nothing_with_the_caller(create, played):
    save, world = played.save(with_history=True), valley(create)
    text = json.dumps(save)
    world.load(save)
    world.advance(HOUR)
    assert json.dumps(save) == text
    save["state"]["board"]["kept"]["purse"]["coins"] = 99
    save["history"]["inputs"][0][4][1]["coins"] = 99
    for each in (world, played):
        each.seek(500)
        each.seek(600)
        assert each.kept("purse")["coins"] == 3


def test_without_history_a_load_restarts_it_and_with_history_it_reaches_back(create, played):
    bare, whole = valley(create), valley(create)
    bare.load(played.save())
    whole.load(json.dumps(played.save(with_history=True)))
    assert (bare.esper.span(), bare.esper.marks()) == ((612.4, 612.4), {})
    assert (whole.esper.span(), whole.esper.marks()) == ((480, 612.4), {"paid": 550})
    for time in (500, 550, 700):
        whole.seek(time)
        played.seek(time)
        assert whole.hash() == played.hash()


def test_inputs_made_straight_after_a_load_join_the_saved_history(create, played):
    world = valley(create)
    world.load(played.save(with_history=True))
    world.keep("loaded", True)
    world.advance_to(700)
    end = world.hash()
    world.seek(500)
    world.seek(700)
    assert (world.hash(), world.kept("loaded")) == (end, True)


class CountsLoads(Module):
    name = "loads"

    def init(self):
        return 0

    def loaded(self):
        self.region.parts["loads"] += 1


def test_what_a_module_does_on_loading_replays(create):
    world = valley(create, extra=[CountsLoads()])
    world.advance_to(600)
    world.load(world.save(with_history=True))
    world.advance_to(700)
    world.seek(500)
    world.seek(700)
    assert world.s["regions"]["hill"]["modules"] == {"loads": 1}


def test_a_save_made_in_the_past_holds_no_future(create, played):
    played.seek(520)
    world = valley(create)
    world.load(played.save(with_history=True))
    assert (world.esper.span(), world.esper.marks()) == ((480, 520), {})
    world.advance_to(600)
    assert world.kept("purse") is None


def test_history_is_dropped_with_a_warning_if_the_content_has_changed(create, played, caplog):
    world = valley(create)
    world.need("hunger", rise=0.2)
    world.load(played.save(with_history=True))
    assert world.esper.earliest() == 612.4
    assert ["history is dropped" in record.message for record in caplog.records] == [True]


def test_a_load_disembodies_everyone_and_embodies_the_near(played):
    played.focus(["quay"])
    near = [body.id for body in played.bodies()]
    heard = hear(played, "embody", "step", "disembody")
    played.load(played.save())
    assert near
    assert [(event.event, event.id) for event in heard] == [
        (name, id) for name in ("disembody", "embody") for id in near
    ]


def test_a_week_of_ten_people_with_a_days_history_is_under_a_megabyte(create, tmp_path):
    world = valley(create, people=10)
    world.advance(7 * DAY)
    world.save_file(tmp_path / "week.json", with_history=True)
    assert (tmp_path / "week.json").stat().st_size < 1_000_000
    world.load_file(tmp_path / "week.json")
    assert world.esper.earliest() <= world.now - DAY


def whole_floats_as_ints(text):
    return int(float(text)) if float(text).is_integer() else float(text)


KEPT_AS = {
    "notepad": lambda text: (
        json.dumps(json.loads(text), indent=2).replace("\n", "\r\n").encode("utf-8-sig")
    ),
    "powershell": lambda text: text.encode("utf-16"),
    "sorted keys": lambda text: json.dumps(json.loads(text), sort_keys=True).encode(),
    "javascript": lambda text: json.dumps(
        json.loads(text, parse_float=whole_floats_as_ints)
    ).encode(),
    "only floats": lambda text: json.dumps(json.loads(text, parse_int=float)).encode(),
}


@pytest.mark.parametrize("keeper", KEPT_AS)
def test_a_save_loads_however_it_was_kept(create, played, tmp_path, keeper):
    path, world = tmp_path / "slot.json", valley(create)
    played.save_file(path, with_history=True)
    path.write_bytes(KEPT_AS[keeper](path.read_text("utf-8")))
    world.load_file(path)
    assert same_future(world, played)
    world.seek(500)
    assert world.now == 500
    world.seek(played.now)
    assert world.hash() == played.hash()


def test_text_that_begins_with_a_byte_order_mark_loads(played):
    before = played.hash()
    played.load("\ufeff" + json.dumps(played.save()))
    assert played.hash() == before


def resealed(text, spoil):
    state = json.loads(text)["state"]
    spoil(state)
    return save_format.seal(state, None)


DAMAGE = {
    "truncated": (lambda text: text[: len(text) // 2], "cut short"),
    "empty": (lambda text: b"", "empty"),
    "edited": (lambda text: text.replace('"coins": 3', '"coins": 300'), "checksum"),
    "rounded": (
        lambda text: json.loads(text, parse_float=lambda n: round(float(n), 6)),
        "rounds numbers",
    ),
    "foreign": (lambda text: '{"level": 3}', "not a Tyrell Actors save"),
    "a list": (lambda text: [], "not a Tyrell Actors save"),
    "none": (lambda text: None, "not a Tyrell Actors save"),
    "binary": (lambda text: b"\x80\x04\x95\x1f\xff\xfe", "not a save"),
    "deep": (lambda text: "[" * 100_000, "save"),
    "newer": (lambda text: {**json.loads(text), "version": 99}, "version 99, newer"),
    "no version": (lambda text: {**json.loads(text), "version": "1"}, "version is damaged"),
    "no people": (
        lambda text: resealed(text, lambda s: s["regions"]["quay"].pop("people")),
        "cannot be read",
    ),
    "no regions": (lambda text: resealed(text, lambda s: s.update(regions=7)), "cannot be read"),
    "no time": (lambda text: resealed(text, lambda s: s.update(now_ms="noon")), "cannot be read"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_bad_save_names_the_cause_and_leaves_the_world_as_it_was(create, played, damage):
    spoil, cause = DAMAGE[damage]
    world, twin = valley(create, people=4), valley(create, people=4)
    world.advance(HOUR)
    twin.advance(HOUR)
    heard = hear(world, "seek")
    with pytest.raises(SaveError, match=cause):
        world.load(spoil(json.dumps(played.save())))
    assert (world.esper.span(), heard) == ((480, 540), [])
    assert same_future(world, twin, HOUR)


@pytest.mark.parametrize("name", ["missing/slot.json", ".", None, ""])
def test_a_path_that_is_no_file_is_a_save_error(played, tmp_path, name):
    for call in (played.load_file, played.save_file):
        with pytest.raises(SaveError):
            call(tmp_path / name if name else name)


@posix
def test_saving_through_a_link_keeps_the_link_and_the_permissions(played, tmp_path):
    real, link = tmp_path / "real.json", tmp_path / "link.json"
    real.touch(0o600)
    link.symlink_to(real)
    played.save_file(link)
    assert (link.is_symlink(), real.stat().st_mode & 0o777) == (True, 0o600)
    played.load_file(real)


def test_state_that_is_not_json_cannot_be_saved(played):
    played.define_input("spoil", lambda ctx, _: ctx.person.vars.update(x=float("nan")))
    played.input("spoil", person="p0")
    with pytest.raises(SaveError, match="not JSON"):
        played.save()


CRAMPED = """
import resource, signal, sys
from timewalk_scenes import valley
world = valley()
signal.signal(signal.SIGXFSZ, getattr(signal, sys.argv[2]))
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
world.save_file(sys.argv[1])
"""


@posix
@pytest.mark.parametrize("killed", [False, True], ids=["no room", "killed"])
def test_a_save_that_is_cut_off_leaves_the_previous_file_intact(played, tmp_path, killed):
    path = tmp_path / "slot.json"
    played.save_file(path)
    before = path.read_bytes()
    script = f"import sys; sys.path.insert(0, {str(Path(__file__).parent)!r})" + CRAMPED
    command = [sys.executable, "-BP", "-c", script, path, "SIG_DFL" if killed else "SIG_IGN"]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    assert path.read_bytes() == before
    if killed:
        assert run.returncode == -signal.SIGXFSZ
    else:
        assert "SaveError: cannot write the save" in run.stderr
        assert os.listdir(tmp_path) == ["slot.json"]


def test_an_older_format_is_migrated_step_by_step_and_loses_its_history(played, monkeypatch):
    def rename(old, new):
        def migrate(state):
            state["board"]["kept"][new] = state["board"]["kept"].pop(old)
            return state

        return migrate

    old = played.save(with_history=True)
    later = [*save_format.MIGRATIONS, rename("purse", "bag"), rename("bag", "wallet")]
    monkeypatch.setattr(save_format, "MIGRATIONS", later)
    played.load(old)
    assert (played.kept("wallet")["coins"], played.esper.earliest()) == (3, 612.4)
    assert played.save()["version"] == old["version"] + 2
    played.load(played.save())


def test_a_save_that_a_migration_cannot_read_is_refused(played, monkeypatch):
    old = played.save()
    monkeypatch.setattr(save_format, "MIGRATIONS", [*save_format.MIGRATIONS, lambda s: s["gone"]])
    with pytest.raises(SaveError, match="cannot be migrated"):
        played.load(old)


# Content that has changed since the save


@pytest.fixture
def bathing(create):
    """A save in which p2 is in the tub, and p0 is on the way there from another region."""
    world = valley(create)
    world.advance_to(490)
    world.relocate("p2", "baths")
    world.direct("p2", do="bathe", at="baths")
    world.relocate("p0", "hill_square")
    world.direct("p0", do="bathe", at="baths")
    world.advance(0.5)
    assert (world.get("p2").slot, world.get("p0").doing.place) == ("tub", "baths")
    return world.save(with_history=True)


def look_at_everyone(world):
    for person in world.people():
        assert world.body(person.id).id == person.id
        assert person.id in str(world.describe(person.id))
        assert str(world.why_not(person.id, "eat"))


def holders(world):
    sites = [site for region in world.s["regions"].values() for site in region["places"].items()]
    return {
        id: (place, slot)
        for place, site in sites
        for slot, seats in site.get("slots", {}).items()
        for id, _ in seats
    }


LOSSES = {"baths": "place 'baths'", "bathe": "action 'bathe'", "grime": "need 'grime'"}


@pytest.mark.parametrize("without", [["baths"], ["bathe"], ["grime"], list(LOSSES)], ids=" ".join)
def test_content_gone_from_a_save_is_warned_of_once_and_leaves_nobody_stuck(
    create, bathing, caplog, without
):
    world = valley(create, without=without)
    world.load(bathing)
    look_at_everyone(world)
    world.advance(0.1)
    look_at_everyone(world)
    assert world.esper.earliest() == 490.5
    for _ in range(2):
        world.advance(DAY)
        for person in world.people():
            assert world.now - DAY < person.doing.start <= world.now < person.doing.end
        assert holders(world) == {p.id: (p.place, p.slot) for p in world.people() if p.slot}
    warnings = [record.message for record in caplog.records if record.levelno == logging.WARNING]
    assert len(warnings) == len(without)
    assert all(any(LOSSES[lost] in warning for warning in warnings) for lost in without)


def test_those_at_a_removed_place_or_bound_for_it_are_put_at_home(create, bathing):
    world = valley(create, without=["baths"])
    world.load(bathing)
    world.prepare()
    for id, home in (("p0", "hill_house"), ("p2", "wood_house")):
        person = world.get(id)
        assert home in (person.place, person.doing.origin)


def test_a_removed_action_runs_to_its_end_with_no_relief(create, bathing):
    world = valley(create, without=["bathe"])
    world.load(bathing)
    world.advance_to(529)
    grime = world.need_of("p2", "grime")
    assert world.get("p2").slot == "tub"
    world.advance_to(531)
    assert world.get("p2").slot != "tub"
    assert world.need_of("p2", "grime") > grime


def test_a_place_that_changed_region_moves_with_its_occupants(create, bathing):
    world = valley(create)
    world.place("baths", region="spa", tags=["water"], slots={"tub": 2})
    world.load(bathing)
    arrivals = hear(world, "arrive")
    world.advance_to(513)
    assert {"p0", "p2"} <= world.s["regions"]["spa"]["people"].keys()
    assert holders(world)["p2"] == ("baths", "tub")
    assert [(e.place, e.time) for e in arrivals if e.id == "p0"] == [("baths", 513)]


def test_a_need_or_a_module_added_since_the_save_starts_fresh(create, bathing):
    world = valley(create, extra=[CountsLoads()])
    world.need("thirst", rise=0.1, start=0.3)
    world.load(bathing)
    world.advance(HOUR)
    assert world.need_of("p2", "thirst") == pytest.approx(0.4)
    assert world.s["regions"]["hill"]["modules"] == {"loads": 1}
