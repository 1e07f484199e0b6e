"""The public names, called as a game first writes them."""

import inspect
import json
import os

import pytest

import tyrell_actors as tyrell
from tyrell_actors.api.commands import Command
from tyrell_actors.events import Event
from tyrell_actors.module import Hooks
from tyrell_actors.modules import built_in_modules
from tyrell_actors.world import CORE_FACES


@pytest.fixture
def harbour(create):
    world = create(seed="harbour", start=8 * tyrell.HOUR)
    world.need("hunger", rise=0.06)
    world.place("loft", region="hill", slots={"bed": 1})
    world.place("canteen", region="quay", tags=["food"], hours=(7, 22), slots={"seat": 6})
    world.link("loft", "canteen", 10)
    world.action("eat", at="tag:food", slot="seat", minutes=30, relieves={"hunger": 0.6})
    world.person("oda", home="loft")
    return world


def test_someone_walking_into_view_gets_a_body_and_then_a_seat(harbour):
    seen = []
    harbour.on("embody", lambda body: seen.append((body.event, body.id, body.action, body.next)))
    harbour.focus(["quay"])
    harbour.advance(15)

    assert seen == [("embody", "oda", "travel", "eat")]
    body = harbour.body("oda")
    assert (body.slot, body.seat, body.progress) == ("seat", 0, pytest.approx(5 / 30))
    assert harbour.why("oda").picked.id == "eat"


def test_a_person_a_region_and_the_state_are_read_only_copies(harbour):
    harbour.advance(15)
    (oda,) = harbour.people()
    assert (oda.id, oda.name, oda.status) == ("oda", "oda", "active")
    assert (oda.place, oda.slot, oda.doing.action) == ("canteen", "seat", "eat")
    assert (oda.traits, oda.tags, oda.vars, oda.inventory) == ({}, (), {}, {})
    assert harbour.get("nobody") is None
    rows = {row.id: (row.people, row.pid, row.restarts) for row in harbour.regions()}
    assert rows["quay"] == (1, os.getpid(), 0)

    before = harbour.hash()
    with pytest.raises(AttributeError):
        oda.place = "loft"
    oda.vars["money"] = 100
    state = harbour.s
    assert json.loads(json.dumps(state)) == state
    state.clear()
    assert harbour.hash() == before
    assert int(before, 16) > 0


def test_the_game_can_move_feed_rename_and_recall_someone(harbour):
    harbour.set_need(id="oda", need="hunger", level=0.5)
    assert harbour.need_of(id="oda", need="hunger") == 0.5
    harbour.relocate(id="oda", place="canteen")
    harbour.redefine("oda", name="Oda", home="canteen", traits={"courage": 0.9})
    harbour.advance(5)
    serial = harbour.get("oda").doing.serial
    harbour.interrupt(id="oda")
    assert harbour.get("oda").doing.serial > serial
    assert harbour.lang.test("trait.courage>0.8", person="oda")

    harbour.away(id="oda", until=tyrell.DAY, summary="at sea", place="loft")
    assert harbour.people() == []
    harbour.bring_back(id="oda")
    assert [person.name for person in harbour.people()] == ["Oda"]


def test_memories_and_beliefs_take_whole_words(harbour):
    reverie = harbour.reverie
    reverie.remember("oda", "cheated", importance=8, about="player", place="loft", text="Twice")
    (memory,) = reverie.recall("oda", about="player", kind="cheated", place="loft", n=3)
    assert (memory.kind, memory.time, memory.importance, memory.text) == (
        "cheated",
        480,
        8,
        "Twice",
    )

    reverie.believe("oda", "open:canteen", False, source="told", teller="player", strength=0.6)
    belief = reverie.belief_record("oda", "open:canteen")
    assert (belief.value, belief.source, belief.teller) == (False, "told", "player")
    assert (belief.time, belief.strength, belief.hops) == (480, 0.6, 0)


def test_definitions_are_listed_by_id(harbour):
    assert harbour.needs["hunger"].rise == 0.06
    assert list(harbour.actions) == ["eat"]
    assert harbour.ring.defs["canteen"].region == "quay"
    assert harbour.definitions("deed") == {}


def test_a_listener_can_be_given_by_keyword(harbour):
    heard = []
    harbour.on(name="arrive", fn=heard.append)
    harbour.advance(15)
    harbour.off(name="arrive", fn=heard.append)
    harbour.relocate("oda", "loft")
    harbour.advance(tyrell.DAY)
    assert [(event.event, event.time, event.place) for event in heard] == [
        ("arrive", 490, "canteen")
    ]


class Tides(tyrell.Module):
    name = "tides"
    events = {"arrive": Event}


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (lambda w: w.why("odda"), "why: id names an unknown person, 'odda'. Did you mean 'oda'?"),
        (
            lambda w: w.definitions("needs"),
            "definitions: there is no kind 'needs'. Did you mean 'need'?",
        ),
        (
            lambda w: w.tune("core", {"window": 5}),
            "tune: core has no setting 'window' that can be tuned during play.",
        ),
        (lambda _: tyrell.create(extra=[Tides]), "extra: give a module, not its class: Tides()."),
        (
            lambda _: tyrell.create(extra=[Tides()]),
            "module 'tides': the event name 'arrive' is taken; choose another.",
        ),
    ],
)
def test_a_slip_is_answered_with_its_cause(harbour, slip, message):
    with pytest.raises(tyrell.TyrellError) as refusal:
        slip(harbour)
    assert str(refusal.value) == message


def test_a_set_in_the_state_is_refused(create):
    world = create()
    world.action("stroll", minutes=5, base=1, then=lambda ctx: ctx.person.vars.update(seen={"elm"}))
    world.person("oda")

    def play_and_save():  # A checkpoint on the way may meet it first.
        world.advance(10)
        world.save()

    with pytest.raises(tyrell.RegionFailed, match="a set has no JSON form"):
        play_and_save()


def test_every_error_is_a_tyrell_error():
    for name in ("DefinitionError", "InputError", "SaveError", "RegionFailed", "Desync"):
        assert issubclass(getattr(tyrell, name), tyrell.TyrellError)


def test_a_name_that_only_looks_right_is_spelt_out(create):
    world = create()
    world.place("caf\u00e9")
    world.person("oda", home="caf\u00e9")
    with pytest.raises(tyrell.InputError) as refusal:
        world.relocate("oda", "cafe\u0301")
    assert str(refusal.value).endswith(
        r"Did you mean 'caf\xe9'? It looks the same as 'cafe\u0301'."
    )


def test_every_public_call_has_a_docstring():
    faces = [*CORE_FACES, *(module.face for module in built_in_modules() if module.face)]
    bare = []
    for owner in (tyrell.World, tyrell.AsyncWorld, tyrell.Module, Hooks, *faces):
        for name, member in inspect.getmembers(owner):
            call = member.handler if isinstance(member, Command) else member
            is_call = inspect.isfunction(call) or isinstance(call, property)
            if is_call and name[0] != "_" and not inspect.getdoc(call):
                bare.append(f"{owner.__name__}.{name}")
    assert bare == []
