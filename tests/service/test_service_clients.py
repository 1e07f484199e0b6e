"""Many clients of one world: their events, bodies and sessions, and the service's own clock."""

import socket as sockets

import pytest
from service_scenes import Refusal, result_of, servers, until
from websockets.exceptions import ConnectionClosed


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with servers(tmp_path_factory.mktemp("clients"), config={"log_size": 20}) as serve:
        yield serve("--limit", "backlog_bytes=300000", "--limit", "advance_minutes=100000")


def kinds(events):
    return [(event["event"], event.get("id") or event.get("kind")) for event in events]


def test_each_client_hears_only_what_it_subscribed_to_numbered_from_one(server):
    with server.socket() as timers, server.socket() as walks:
        timers("subscribe", events=["timer:bell"])
        walks("subscribe", events="arrive")
        now = server("now")
        server("at", time=now + 5, name="bell", data={"peals": 3})
        server("at", time=now + 6, name="horn")
        server("advance", minutes=400)

        bell = {"event": "timer:bell", "time": now + 5, "name": "bell", "data": {"peals": 3}}
        assert timers.heard() == [bell | {"seq": 1}]
        arrivals = walks.heard()
        assert {event["event"] for event in arrivals} == {"arrive"}
        assert [event["seq"] for event in arrivals] == list(range(1, len(arrivals) + 1))

        walks("unsubscribe", events="*")
        server("advance", minutes=400)
        assert walks.heard() == []


def test_an_unknown_event_or_region_is_refused_and_sessions_need_a_socket(server):
    with server.socket() as socket:
        with pytest.raises(Refusal, match="Did you mean 'arrive'"):
            socket("subscribe", events=["arive"])
        with pytest.raises(Refusal, match="Did you mean 'quay'"):
            socket("focus", regions=["qay"])
    with pytest.raises(Refusal, match="only on /ws"):
        server("focus", regions=["quay"])


def follow(shown, events):
    """Keeps a set of bodies as a game would, insisting on embody, steps, disembody."""
    for event in events:
        assert (event["id"] in shown) == (event["event"] != "embody")
        (shown.remove if event["event"] == "disembody" else shown.add)(event["id"])


def test_each_client_gets_only_the_bodies_in_its_own_focus(server):
    with server.socket() as quay, server.socket() as moor:
        at_quay, on_moor, ever_at_quay = set(), set(), set()
        for socket, region in ((quay, "quay"), (moor, "moor")):
            socket("subscribe", events=["embody", "step", "disembody"])
            socket("focus", regions=[region])
        for method, minutes in [("advance", 23)] * 12 + [("rewind", 31)] * 4:
            server(method, minutes=minutes)
            follow(at_quay, quay.heard())
            follow(on_moor, moor.heard())
            # Every walk in the harbour starts or ends at the quay.
            expected = {p["id"] for p in server("people") if p["place"] in ("canteen", None)}
            assert at_quay == expected == {body["id"] for body in quay("bodies")}
            assert on_moor == {"hermit"}
            ever_at_quay |= at_quay
        assert ever_at_quay == {"ann", "bo", "oda"}

        # The moor is in the world's focus already, and the other client must notice nothing.
        quay("focus", regions=["moor"])
        follow(at_quay, quay.heard())
        assert at_quay == {"hermit"}
        quay("focus", regions=[])
        assert kinds(quay.heard()) == [("disembody", "hermit")]
        assert moor.heard() == []


def test_a_client_that_reconnects_carries_on_from_the_last_event_it_handled(server):
    with server.socket() as socket:
        session = socket("subscribe", events=["log"])["session"]
        socket("log", kind="handled")
        socket("log", kind="received but lost")
    server("log", kind="while away")

    with server.socket() as socket:
        resumed = socket("resume", session=session, after=1)
        assert (resumed["resync"], resumed["seq"], resumed["events"]) == (False, 3, ["log"])
        socket("log", kind="afterwards")
        assert [(event["seq"], event["kind"]) for event in socket.heard()] == [
            (2, "received but lost"),
            (3, "while away"),
            (4, "afterwards"),
        ]


def test_resuming_takes_the_session_from_a_connection_that_is_still_open(server):
    with server.socket() as old, server.socket() as new:
        session = old("subscribe", events=["log"])["session"]
        new("resume", session=session, after=0)
        with pytest.raises(ConnectionClosed) as closed:
            old.reply()
        assert closed.value.rcvd.code == 4009
        server("log", kind="tide")
        assert kinds(new.heard()) == [("log", "tide")]


def test_a_client_that_missed_too_much_is_told_to_resync(server):
    with server.socket() as socket:
        session = socket("subscribe", events=["log"])["session"]
        assert socket("resume", session=session, after=1)["resync"]
    for _ in range(4):
        server("log", kind="scroll", data={"text": "x" * 100_000})
    with server.socket() as socket:
        for name in (session, "never issued"):
            fresh = socket("resume", session=name, after=0)
            assert (fresh["resync"], fresh["events"], fresh["seq"]) == (True, [], 0)


def test_a_client_that_stops_reading_is_dropped_while_the_others_hear_everything(server):
    narrow = sockets.socket()
    narrow.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 4096)
    narrow.connect(("127.0.0.1", server.port))
    with (
        server.socket(sock=narrow, max_queue=1, compression=None) as slow,
        server.socket(compression=None) as quick,
    ):
        slow("subscribe", events=["log"])
        quick("subscribe", events=["log"])
        sent = 0
        while not server.metric("tyrell_clients_dropped_total"):
            quick("log", kind="scroll", data={"text": "x" * 200_000})
            sent += 1
            assert sent < 200
        assert len(quick.heard()) == sent
        with pytest.raises(ConnectionClosed) as closed:
            slow.reply()
        assert closed.value.rcvd.code == 4008
        assert len(slow.events) < sent


def test_queries_and_health_are_answered_during_a_long_advance_and_inputs_follow_it(server):
    start = server("now")
    end = start + 60_000
    with server.socket() as mover:
        mover.send("advance", minutes=60_000)
        until(lambda: server("now") > start)
        assert server.http("GET", "/health")[0] == 200
        assert server("now") < end
        server("log", kind="waited")
        assert server("westmarch.find", kind="waited")[0]["time"] == end
        assert result_of(mover.reply()) is None


def test_the_service_runs_the_clock_until_it_is_paused(server):
    with server.socket() as socket:
        socket("subscribe", events=["timer"])
        socket("at", time=socket("now") + 30, name="bell")
        assert socket("speed", value=600) == 600
        socket.receive()
        socket("speed", value=0)
        paused = socket("now")
        assert [event["name"] for event in socket.heard()] == ["bell"]
        server.http("GET", "/metrics")
        assert socket("now") == paused


def test_a_clock_that_cannot_move_shows_in_health_until_the_content_is_mended(server):
    server("place", id="baths", region="quay", offers=["bathe"])
    server("speed", value=1)
    until(lambda: server.http("GET", "/health")[0] == 503)
    assert "bathe" in server.log()
    server("action", id="bathe", minutes=5)
    until(lambda: server.http("GET", "/health")[0] == 200)
    server("speed", value=0)
