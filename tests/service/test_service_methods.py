"""The methods that a world gives a service, which here is mounted in a host's asyncio server."""

import asyncio
import threading
from pathlib import Path

import jsonschema
import pytest
from service_scenes import PATIENCE, Refusal, harbour, mounted, request

import tyrell_actors as tyrell
from tyrell_actors.api.commands import Face, command
from tyrell_actors.definitions.types import PersonId, Share
from tyrell_actors.module import Module
from tyrell_actors.service import Service


def bless(world: "RegionWorld", id: PersonId, luck: Share = 1.0) -> float:  # noqa: F821
    """Gives someone luck."""
    world.people[id].vars["luck"] = luck
    return luck


class Chapel(Face):
    namespace = "chapel"

    bless = command(bless)

    def hymn(self, number: int) -> str:
        return f"hymn {100 // number}"

    def export(self, to: Path) -> None:
        to.touch()

    def dump(self, path: str) -> None:
        Path(path).touch()

    def unannotated(self, anything):
        return anything


class Religion(Module):
    name = "chapel"
    face = Chapel


def build():
    return harbour(modules=None, extra=[Religion()])


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with (
        build() as world,
        mounted(world, tmp_path_factory.mktemp("methods") / "world.db") as client,
    ):
        yield client


@pytest.fixture(scope="module")
def document(client):
    return client("rpc.discover")


def by_name(items):
    return {item["name"]: item for item in items}


def test_every_command_of_every_face_is_a_method(document):
    with build() as world:
        faces = [world, *(face for face in vars(world).values() if isinstance(face, Face))]
    commands = {name: found for face in faces for name, found in face.commands().items()}
    methods = by_name(document["methods"])
    assert "reverie.feel" in commands
    for name, found in commands.items():
        if not found.attribute.startswith("_"):
            assert methods[name]["x-changes"] == found.changes
    assert {"person", "fact", "tune", "strangers.promote", "esper.seek_mark"} < methods.keys()


def test_a_games_own_module_appears_without_its_paths(client, document):
    own = [name for name in by_name(document["methods"]) if name.startswith("chapel.")]
    assert own == ["chapel.bless", "chapel.hymn"]
    assert client("chapel.bless", id="oda", luck=0.5) == 0.5
    assert client("get", id="oda")["vars"] == {"luck": 0.5}

    described = by_name(document["methods"])["chapel.bless"]
    params = by_name(described["params"])
    assert described["description"] == "Gives someone luck."
    assert list(params) == ["id", "luck", "idempotency_key"]
    assert params["id"]["required"]
    assert params["luck"]["schema"] == {"type": "number", "minimum": 0, "maximum": 1}


def test_an_unexpected_error_goes_to_the_log_and_not_to_the_client(client, caplog):
    with pytest.raises(Refusal, match="the service's log says why") as refusal:
        client("chapel.hymn", number=0)
    assert refusal.value.code == -32603
    assert "ZeroDivisionError" in caplog.text


def test_the_document_describes_what_the_methods_take_and_return(client, document):
    methods = by_name(document["methods"])
    for schema in document["components"]["schemas"].values():
        jsonschema.Draft7Validator.check_schema(schema)
    assert {"id", "hours", "slots"} < by_name(methods["place"]["params"]).keys()

    client("advance", minutes=120)
    client("reverie.remember", id="oda", kind="wreck")
    for name in ("get", "why", "body", "reverie.memories", "palantir.history"):
        schema = methods[name]["result"]["schema"] | {"components": document["components"]}
        validator = jsonschema.Draft7Validator(schema)
        validator.validate(client(name, id="oda"))
        assert not validator.is_valid({"id": 5})


def test_no_method_meets_wrong_types_with_an_internal_error(client, document):
    hash, calls = client("hash"), []
    for method in document["methods"]:
        needed = [param["name"] for param in method["params"] if param.get("required")]
        for wrong in ([[7]], {"a": {}}, True) if needed else ():
            if not method["name"].startswith("chapel."):
                calls.append(request(method["name"], dict.fromkeys(needed, wrong), method["name"]))
    replies = client.post(calls[:1000]) + client.post([request("now"), *calls[1000:]])
    assert {r["id"] for r in replies if r.get("error", {}).get("code") == -32603} == set()
    assert client("hash") == hash


def test_every_method_that_needs_no_params_has_a_json_answer(client, document):
    plain = [
        request(method["name"], id=method["name"])
        for method in document["methods"]
        if not any(param.get("required") for param in method["params"])
    ]
    with client.socket() as socket:
        answers = {call["id"]: socket(call["method"]) for call in plain}
    assert answers["seed"] == "harbour"
    assert client("definitions", kind="need")["hunger"]["rise"] == 0.3


def test_a_models_line_is_awaited_while_other_calls_are_served():
    asked, may_answer = threading.Event(), threading.Event()

    async def model(request):
        asked.set()
        await asyncio.to_thread(may_answer.wait, PATIENCE)
        return "The tide is turning."

    with harbour(modules=None) as world:
        world.joi.set_provider(model)
        with mounted(world, None) as client, client.socket() as socket:
            socket.send("joi.speak", who="oda", timeout_ms=PATIENCE * 1000)
            assert asked.wait(PATIENCE)
            client("advance", minutes=1)
            may_answer.set()
            assert socket.reply()["result"]["text"] == "The tide is turning."


def test_calls_over_the_wire_give_the_hash_of_the_same_calls_in_python(tmp_path):
    with harbour(modules=None) as served, mounted(served, None) as client, client.socket() as call:
        call("subscribe", events="*")
        call("focus", regions=["hill"])
        call("reverie.feeling", id="seasick", weight=-0.2, minutes=60)
        call("person", id="eli", home="loft", traits={"bold": 0.9})
        call("advance", minutes=90.5)
        call("reverie.feel", id="eli", feeling="seasick")
        call("esper.mark", name="sick")
        call("advance_to", time=700)
        assert call("esper.seek_mark", name="sick") is True
        call("tune", module="core", values={"needs": 2})
        call("advance", minutes=60)
        assert "branch" in {event["event"] for event in call.heard()}
        hash = call("hash")

    with harbour(modules=None) as world:
        world.prepare()
        world.reverie.feeling("seasick", weight=-0.2, minutes=60)
        world.person("eli", home="loft", traits={"bold": 0.9})
        world.advance(90.5)
        world.reverie.feel("eli", "seasick")
        world.tune("core", {"needs": 2})
        world.advance(60)
        assert world.hash() == hash


@pytest.mark.parametrize("token", ["", "two words", "tökén"])
def test_there_is_always_a_usable_token(create, token):
    with pytest.raises(tyrell.InputError, match="token must be"):
        Service(create(modules=[]), None, token=token)
