import json
import os
import subprocess
from pathlib import Path

import pytest
from inspector_scenes import PATIENCE, TOKEN, program, servers

CLIENTS = Path(__file__).parents[2] / "examples" / "clients"
SEED = "18446744073709551557"
"""A float would round it."""


def node(*arguments):
    path = program("node")
    probe = [path, "--experimental-websocket", "-e", "WebSocket"]
    if subprocess.run(probe, capture_output=True, check=False).returncode:
        pytest.skip("needs Node 20.10 or later")
    return [path, "--experimental-websocket", "--no-warnings", *arguments]


COMMANDS = {
    "node": lambda: node(CLIENTS / "node" / "main.mjs"),
    "godot": lambda: [program("godot3-server"), "--path", CLIENTS / "godot", "-s", "main.gd"],
}


@pytest.fixture
def serve(tmp_path):
    with servers(tmp_path) as serve:
        yield serve


@pytest.fixture
def launch(tmp_path):
    started = []

    def launch(command, server, token=TOKEN):
        settings = {"TYRELL_URL": f"http://127.0.0.1:{server.port}", "TYRELL_TOKEN": token}
        settings["LANG"] = "en_US.UTF-8"  # Godot complains of the C locale.
        homes = dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(tmp_path))
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        started.append(
            subprocess.Popen(command, env=os.environ | settings | homes, text=True, **pipes)
        )
        return started[-1]

    yield launch
    for process in started:
        with process:
            process.kill()


@pytest.mark.parametrize("client", COMMANDS)
def test_a_client_plays_a_morning_and_ends_with_the_services_bodies(client, serve, launch):
    command, town = COMMANDS[client](), serve("--seed", SEED, world="town")
    start, untouched = town("now"), town("hash")

    refused = launch(command, town, token="another")
    assert "token" in refused.communicate(timeout=PATIENCE)[1]
    assert refused.returncode == 1
    assert town("hash") == untouched

    played = launch(command, town)
    printed, errors = played.communicate(timeout=PATIENCE)
    assert (played.returncode, errors) == (0, "")
    assert town("now") == start + 120
    with town.socket() as line:
        line("focus", regions=["harbour"])
        bodies = [f"{body['id']}: {body['action']}" for body in line("bodies")]
    assert len(bodies) > 5
    lines = printed[printed.index("seed ") :].splitlines()
    assert lines == [f"seed {SEED}", *bodies, f"hash {town('hash')}"]


OBEDIENT = """
import { createInterface } from "node:readline";
const { Tyrell } = await import(%s);
const world = new Tyrell(process.env.TYRELL_URL, process.env.TYRELL_TOKEN);
const listener = world.listen(["log"]);
listener.on("ready", () => console.log("ready"));
listener.on("log", ({ kind, data }) => kind === "fact" && console.log(data.value));
for await (const order of createInterface({ input: process.stdin })) {
  if (order === "hang up") listener.socket.close();
  else await world.call("advance", { minutes: 5 });
  console.log("done");
}
"""


def test_the_node_client_resumes_its_events_and_outlasts_a_restart(serve, launch):
    script = OBEDIENT % json.dumps((CLIENTS / "node" / "tyrell.mjs").as_uri())
    command, harbour = node("--input-type=module", "-e", script), serve()
    client = launch(command, harbour)

    def order(text):
        print(text, file=client.stdin, flush=True)

    def heard(count=1):
        return [client.stdout.readline().strip() for _ in range(count)]

    assert heard() == ["ready"]
    harbour("set_fact", key="tide", value="low")
    assert heard() == ["low"]

    order("hang up")
    assert heard() == ["done"]
    harbour("set_fact", key="tide", value="high")
    assert heard() == ["high"]  # Nothing repeated, and no new session.

    harbour.kill()
    order("advance")
    harbour = serve("--port", harbour.port)
    assert sorted(heard(2)) == ["done", "ready"]
    assert harbour("now") == 485
