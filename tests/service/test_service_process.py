"""Starting and stopping `tyrell serve`."""

import json
import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from service_scenes import Client, Refusal, harbour, servers, until
from websockets.exceptions import ConnectionClosed


@pytest.fixture
def serve(tmp_path):
    with servers(tmp_path) as serve:
        yield serve


def test_it_prints_a_new_token_once_holds_its_file_and_checkpoints_on_sigterm(serve, tmp_path):
    server = serve(token="", speed=60)
    token, url = server.printed[1].removeprefix("Token: "), f"http://127.0.0.1:{server.port}"
    assert server.printed[::2] == [f"Serving on {url}", f"Inspector: {url}/#token={token}"]
    client = Client(server.port, token=token)
    until(lambda: client("now") > 480)
    client("keep", key="tide", value="high")

    second = serve()
    assert second.stop() == 2
    assert "is in use by another process" in second.log()

    with client.socket() as socket:
        assert server.stop() == 0
        with pytest.raises(ConnectionClosed) as closed:
            socket.reply()
    assert closed.value.rcvd.code == 1001
    assert token not in server.log()
    assert not (tmp_path / "world.db-wal").exists()

    again = serve()
    assert again("kept", key="tide") == "high"
    resumed = json.loads(again.log().splitlines()[0])
    assert (resumed["event"], resumed["inputs_replayed"]) == ("resumed", 0)
    assert resumed["now"] == json.loads(server.log().splitlines()[-2])["now"]


def test_sigterm_lets_a_move_finish_and_does_not_wait_for_a_client_that_is_stuck(serve):
    server = serve()
    server("keep", key="scroll", value="x" * 900_000)
    with server.socket(max_queue=1, compression=None, close_timeout=0) as stuck:
        for _ in range(12):
            stuck.send("kept", key="scroll")
        with server.socket() as mover:
            mover.send("advance", minutes=10_000, idempotency_key="week")
            until(lambda: server("now") > 480)
            assert server.stop() == 0

    again = serve()
    assert again("now") == 10_480
    again("advance", minutes=10_000, idempotency_key="week")
    assert again("now") == 10_480


def test_a_killed_worker_is_replaced_and_counted(serve):
    server = serve("--workers", 1)
    server("advance", minutes=60)
    (worker,) = {row["pid"] for row in server("regions")} - {server.process.pid}
    os.kill(worker, signal.SIGKILL)
    server("advance", minutes=60)
    assert server.metric("tyrell_worker_restarts_total") == 1
    server.kill()

    with harbour() as world:
        world.advance(120)
        assert serve()("hash") == world.hash()


def test_a_change_that_cannot_be_written_is_not_acknowledged(serve, tmp_path):
    resource = pytest.importorskip("resource")
    server = serve(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (400_000,) * 2))
    server("keep", key="small", value=1)
    with pytest.raises(Refusal, match="could not be written"):
        server("keep", key="large", value="x" * 900_000)
    assert server.process.wait() == 2
    assert "cannot write the database" in server.log()
    with closing(sqlite3.connect(tmp_path / "world.db")) as database:
        assert database.execute("SELECT count(*) FROM journal").fetchone() == (1,)


def test_without_the_extra_it_says_what_to_install():
    hide = "import sys; sys.modules['hypercorn'] = None"
    run = "from tyrell_actors.cli import main; sys.exit(main(['serve']))"
    done = subprocess.run(
        [sys.executable, "-P", "-c", f"{hide}; {run}"], capture_output=True, text=True, check=False
    )
    assert done.returncode == 2
    assert "pip install 'tyrell-actors[serve]'" in done.stderr
