"""What `tyrell serve` answers, to good requests and bad. The tests share one process."""

import json
import socket as sockets
import time
from contextlib import ExitStack

import pytest
from service_scenes import PATIENCE, TOKEN, Refusal, request, servers
from websockets.exceptions import ConnectionClosed, InvalidStatus

LIMITS = {
    "message_bytes": 20_000,
    "batch": 50,
    "reply_bytes": 60_000,
    "connections": 8,
    "advance_minutes": 500,
    "subscriptions": 40,
}


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with servers(tmp_path_factory.mktemp("wire")) as serve:
        options = [f"--limit={name}={number}" for name, number in LIMITS.items()]
        yield serve(*options, "--allow-host", "game.example")


@pytest.fixture
def server(shared):
    """After each test the world must carry on, and the log must be JSON without the token."""
    yield shared
    before = shared("now")
    shared("advance", minutes=1)
    assert shared("now") == before + 1
    assert TOKEN not in shared.log()
    assert all(json.loads(line)["level"] != "error" for line in shared.log().splitlines())


def code_of(call, *args, **params):
    with pytest.raises(Refusal) as refusal:
        call(*args, **params)
    return refusal.value.code


def test_params_are_named_or_in_order(server):
    server("keep", key="tide", value={"high": [6, 18.5]})
    assert server.post(request("kept", ["tide"], id="a")) == {
        "jsonrpc": "2.0",
        "id": "a",
        "result": {"high": [6, 18.5]},
    }
    assert server("ring.travel", origin="loft", to="canteen") == 10
    assert server("ring.travel", origin="loft", to="hut") is None


def test_a_batch_runs_in_order_and_each_call_fails_alone(server):
    notification = {"jsonrpc": "2.0", "method": "fact", "params": ["storm", True]}
    batch = [notification, request("nope", id=1), 7, request("fact", ["storm"], id=2)]
    replies = server.post(batch)
    assert [reply["id"] for reply in replies] == [1, None, 2]
    assert [reply["error"]["code"] for reply in replies[:2]] == [-32601, -32600]
    assert replies[2]["result"] is True


def test_notifications_get_no_reply_even_when_they_fail(server):
    body = json.dumps([{"jsonrpc": "2.0", "method": name} for name in ("now", "nope")])
    assert server.http("POST", "/rpc", body)[::2] == (204, b"")


MALFORMED = [
    (b"", -32700),
    (b'{"jsonrpc": "2.0", "method"', -32700),
    (b'{"jsonrpc": "2.0", "id": 1, "method": "\xff"}', -32700),
    (b'{"jsonrpc": "2.0", "id": 1, "method": "advance", "params": [NaN]}', -32700),
    (b'{"jsonrpc": "2.0", "id": 1, "method": "keep", "params": ["k", "\\ud800"]}', -32700),
    (b"[]", -32600),
    (b"null", -32600),
    (b'{"id": 1, "method": "now"}', -32600),
    (b'{"jsonrpc": "2.0", "method": 5}', -32600),
    (b'{"jsonrpc": "2.0", "id": 1, "method": "now", "params": "x"}', -32600),
    (b'{"jsonrpc": "2.0", "id": {}, "method": "now"}', -32600),
    (b"[" * 41 + b"]" * 41, -32003),
    (b"[" * 9000 + b"]" * 9000, -32003),
    (json.dumps([request("now")] * 51).encode(), -32003),
]


def test_a_malformed_message_gets_the_protocols_error_on_either_transport(server):
    with server.socket() as socket:
        for message, code in MALFORMED:
            socket.line.send(message)
            assert server.post(message)["error"]["code"] == code, message
            assert socket.reply()["error"]["code"] == code, message
        assert socket("seed") == "harbour"


@pytest.mark.parametrize(
    ("method", "params", "says"),
    [
        ("advance", {"minutes": "ten"}, "minutes must be a number, got 'ten'"),
        ("advance", {"minuts": 1}, "Did you mean 'minutes'?"),
        ("advance", {}, "missing a required argument: 'minutes'"),
        ("need_of", {"id": "odo", "need": "hunger"}, "Did you mean 'oda'?"),
        ("set_need", {"id": "oda", "need": "hunger", "level": 7}, "level must be from 0 to 1"),
        ("place", {"id": "pier", "hours": "late"}, "hours must be a list"),
        ("place", {"id": "pier", "self": 1}, "has no field 'self'"),
        ("speed", {"value": "fast"}, "speed must be a number"),
        ("palantir.parts", {"candidate": 3}, "Expected `object`"),
        ("keep", {"key": "k", "value": 1, "idempotency_key": 5}, "idempotency_key must be text"),
    ],
)
def test_wrong_params_are_explained_and_change_nothing(server, method, params, says):
    before = server("hash")
    error = server.post(request(method, params))["error"]
    assert error["code"] == -32602
    assert says in error["message"]
    assert server("hash") == before


def test_nothing_that_takes_code_or_a_path_is_a_method(server):
    withheld = ["save_file", "load_file", "load", "term", "effect", "define_input", "on", "close"]
    for method in [*withheld, "irulan.words", "_why", "__init__", "esper._engine", "commands"]:
        assert code_of(server, method) == -32601, method


def test_one_call_may_advance_only_so_far(server):
    now = server("now")
    assert code_of(server, "advance", minutes=501) == -32003
    assert code_of(server, "seek", time=now + 501) == -32003
    assert code_of(server, "advance_to", time=now + 501) == -32003
    assert code_of(server, "tick", seconds=501) == -32003
    server("tick", seconds=2)
    assert server("now") == now + 2


def test_a_batch_stops_once_its_replies_are_too_large(server):
    server("keep", key="scroll", value="x" * 19_000)
    replies = server.post([request("kept", ["scroll"])] * 6)
    assert ["result" in reply for reply in replies] == [True] * 4 + [False] * 2


def test_an_oversize_message_is_refused(server):
    for size in (20_001, 3_000_000):
        status, _, body = server.http("POST", "/rpc", b" " * size)
        assert (status, json.loads(body)["error"]["code"]) == (413, -32003)
    for text in ("x" * 20_001, "é" * 15_000):
        with server.socket() as socket:
            socket.line.send(text)
            with pytest.raises(ConnectionClosed) as closed:
                socket.reply()
        assert closed.value.rcvd.code == 1009


@pytest.mark.parametrize("given", [None, "Bearer wrong", "Bearer ", f"Basic {TOKEN}", "Bearer é"])
def test_without_the_token_nothing_is_done_or_told(server, given):
    body = json.dumps(request("keep", ["intruder", 1]))
    status, headers, reply = server.http("POST", "/rpc", body, authorization=given)
    assert (status, headers["www-authenticate"]) == (401, "Bearer")
    assert json.loads(reply)["error"]["code"] == -32001
    assert server.http("GET", "/metrics", authorization=given)[0] == 401
    assert server.http("GET", "/health", authorization=given)[::2] == (200, b'{"status":"ok"}')
    assert server("kept", key="intruder") is None


def handshake_status(server, **options):
    with pytest.raises(InvalidStatus) as refusal, server.socket(**options):
        pass
    return refusal.value.response.status_code


def test_a_browser_offers_the_token_as_a_subprotocol(server):
    browser = {"additional_headers": {}, "origin": f"http://127.0.0.1:{server.port}"}
    with server.socket(subprotocols=["tyrell", f"bearer.{TOKEN}"], **browser) as socket:
        assert socket.line.subprotocol == "tyrell"
        assert socket("seed") == "harbour"
    assert handshake_status(server, subprotocols=["tyrell", "bearer.wrong"], **browser) == 401
    assert handshake_status(server, **browser) == 401


def test_a_page_from_elsewhere_cannot_drive_it_even_with_the_token(server):
    body = json.dumps(request("now"))
    for origin in ("https://elsewhere.example", "null", "http://127.0.0.1:1"):
        assert server.http("POST", "/rpc", body, origin=origin)[0] == 403
        assert handshake_status(server, origin=origin) == 403
    for host in ("rebound.example", "localhost.rebound.example", "localhost@rebound.example"):
        assert server.http("POST", "/rpc", body, host=host)[0] == 403
        assert server.http("GET", "/", host=host)[0] == 403
    for host in ("localhost:9", "[::1]:9", "Game.Example"):
        assert server.http("POST", "/rpc", body, host=host)[0] == 200


def test_pages_come_only_from_the_inspectors_folder_under_a_strict_policy(server):
    for path in ("/../app.py", "/%2e%2e/app.py", "/..%2f..%2ftools/report.html", "/app.py"):
        assert server.http("GET", path)[0] == 404
    policy = server.http("GET", "/", authorization=None)[1]["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
    assert server.http("GET", "/rpc")[0] == 405


def test_connections_beyond_the_limit_are_turned_away(server):
    with ExitStack() as open_sockets:
        first, *_ = [open_sockets.enter_context(server.socket()) for _ in range(8)]
        assert handshake_status(server) == 503
        assert server.post(request("now"))["error"]["code"] == -32006
        assert server.http("GET", "/health")[0] == 200
        assert code_of(first, "subscribe", events=[f"timer:{n}" for n in range(41)]) == -32003


UPGRADE = (
    b"GET /ws HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\nSec-WebSocket-Version: 13\r\n"
)


def test_garbage_ends_only_its_own_connection(server):
    for garbage, answer in [
        (b"\x00\xff not HTTP\r\n\r\n", b"HTTP/1.1 400"),
        (UPGRADE + b"Sec-WebSocket-Protocol: \xff, bearer." + TOKEN.encode() + b"\r\n\r\n", b""),
    ]:
        with sockets.create_connection(("127.0.0.1", server.port), PATIENCE) as raw:
            raw.sendall(garbage)
            assert raw.recv(12) == answer
    for _ in range(100):  # The frame races with the end of the handshake.
        with server.socket() as socket:
            socket.line.socket.sendall(b"\x8f\x80\x00\x00\x00\x00")  # No frame has opcode 15.
            with pytest.raises(ConnectionClosed) as closed:
                socket.reply()
        assert closed.value.rcvd.code == 1002


def test_a_client_that_goes_on_with_an_oversize_message_is_dropped(server):
    # A masked binary frame that says it is a terabyte long.
    header = b"\x82\xff" + (1 << 40).to_bytes(8) + bytes(4)

    def keep_sending(raw):
        for _ in range(PATIENCE * 20):
            raw.sendall(bytes(1000))
            time.sleep(0.05)

    with sockets.create_connection(("127.0.0.1", server.port), PATIENCE) as raw:
        raw.sendall(UPGRADE + f"Authorization: Bearer {TOKEN}\r\n\r\n".encode())
        assert raw.recv(1000).startswith(b"HTTP/1.1 101")
        raw.sendall(header + bytes(30_000))
        with raw.makefile("rb") as frames:
            assert frames.read().endswith(b"\x88\x02" + (1009).to_bytes(2))
        with pytest.raises(ConnectionError):
            keep_sending(raw)


def test_a_retry_with_a_key_is_answered_and_not_applied(server):
    now = server("now")
    for _ in range(2):
        server("advance", minutes=5, idempotency_key="turn-1")
    assert server("now") == now + 5
    assert code_of(server, "advance", minutes=6, idempotency_key="turn-1") == -32004

    assert code_of(server, "advance", minutes=-1, idempotency_key="turn-2") == -32602
    server("advance", minutes=1, idempotency_key="turn-2")
    assert server("now") == now + 6


def test_a_call_is_not_taken_for_a_repeat_because_another_client_rewound(server):
    server("advance", minutes=10)
    server("log", kind="toll")
    server("rewind", minutes=5)
    server("advance", minutes=5)
    server("log", kind="toll")
    assert len(server("westmarch.find", kind="toll")) == 2


def test_metrics_count_each_regions_events_and_mail(server):
    server("advance", minutes=300)
    assert server.metric('tyrell_region_events_total{region="quay"}') > 0
    assert server.metric('tyrell_region_mail_total{region="hill"}') > 0
    assert server.metric('tyrell_region_people{region="moor"}') == 1
    assert server.metric("tyrell_game_minutes") == server("now")
    assert server.metric("tyrell_step_seconds_count") > 0
    assert server.metric("tyrell_clock_lag_seconds") == 0
    assert server.metric("tyrell_worker_restarts_total") == 0
