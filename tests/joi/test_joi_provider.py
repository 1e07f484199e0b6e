import json
import logging
import os
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import anyio
import pytest
from joi_scenes import WRITTEN, market

from tyrell_actors import InputError
from tyrell_actors.modules.joi import OpenAIChat, Spoken

KEY = "sk-open-sesame"
FALLBACK = Spoken(WRITTEN, "cry", [], False)


def completion(content, finish_reason="stop"):
    message = {"role": "assistant", "content": content}
    return json.dumps({"choices": [{"message": message, "finish_reason": finish_reason}]})


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        server.requests.append((self.path, self.headers["Authorization"], body))
        if server.reply is None:
            server.closing.wait()
            return
        self.send_response(server.status)
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        with suppress(OSError):  # The client stops reading a reply that is too long.
            self.wfile.write(server.reply.encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    """Answers every request with its `status` and `reply`, or with None never."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.status, server.closing = [], 200, threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}/v1/"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.closing.set()
        server.shutdown()


def speak(world, backend="asyncio", timeout_ms=60_000, **details):
    async def call():
        return await world.joi.speak("oda", "player", "trade", timeout_ms, **details)

    return anyio.run(call, backend=backend)


@pytest.mark.parametrize("backend", ["asyncio", "trio"])
def test_the_prompt_goes_out_as_a_chat_and_the_answer_comes_back(create, server, backend):
    world = market(create)
    options = {"max_tokens": None, "temperature": 0.5}
    world.joi.set_provider(OpenAIChat(server.url + "?v=1", "tiny", api_key=KEY, options=options))
    server.reply = completion('"Två mynt."\n')
    assert speak(world, backend, heard="How much?") == Spoken("Två mynt.", "cry", [], True)
    messages = [
        {"role": "system", "content": world.joi.voice},
        {"role": "user", "content": world.joi.prompt("oda", "player", "trade", "How much?")},
    ]
    body = {"model": "tiny", "temperature": 0.5, "messages": messages}
    assert server.requests == [("/v1/chat/completions?v=1", f"Bearer {KEY}", body)]


def test_a_reply_that_ran_out_of_tokens_keeps_its_whole_sentences(create, server):
    world = market(create)
    world.joi.set_provider(OpenAIChat(server.url, "tiny"))
    server.reply = completion('"Two coins. No less! And if you', "length")
    assert speak(world).text == "Two coins. No less!"
    server.reply = completion("Well, if you", "length")
    assert speak(world) == FALLBACK


def test_with_flags_allowed_it_asks_for_json_and_still_filters_them(create, server):
    world = market(create)
    world.joi.set_provider(OpenAIChat(server.url, "tiny"))
    world.joi.allow("haggles")
    server.reply = completion(json.dumps({"text": "No.", "flags": ["quits", "haggles"]}))
    assert speak(world) == Spoken("No.", "cry", ["haggles"], True)
    _, authorization, body = server.requests[0]
    schema = body["response_format"]["json_schema"]["schema"]
    assert (authorization, schema["properties"]["flags"]["items"]["enum"]) == (None, ["haggles"])
    server.reply = completion('{"text": "Cut sh')
    assert speak(world) == FALLBACK


@pytest.mark.parametrize(
    ("status", "reply", "logged"),
    [
        (401, f"bad key {KEY}", "answered 401"),
        (307, "", "answered 307"),
        (200, "<html>", "not a chat completion"),
        (200, '{"choices": []}', "not a chat completion"),
        (200, completion(None), "not a chat completion"),
        (200, completion(" "), "no text"),
        (200, completion("la" * 600_000), "is over"),
    ],
    ids=["refused", "moved", "not JSON", "no choice", "no content", "blank", "endless"],
)
def test_a_bad_answer_falls_back_and_the_key_is_never_logged(
    create, server, caplog, status, reply, logged
):
    caplog.set_level(logging.DEBUG)
    world = market(create)
    world.joi.set_provider(OpenAIChat(server.url, "tiny", api_key=KEY))
    server.status, server.reply = status, reply
    assert speak(world) == FALLBACK
    assert len(server.requests) == 1
    assert logged in caplog.text
    assert KEY not in caplog.text


def test_a_server_that_hangs_or_is_not_listening_falls_back(create, server, caplog):
    world = market(create)
    server.reply = None
    world.joi.set_provider(OpenAIChat(server.url, "tiny"))
    assert speak(world, "trio", timeout_ms=200) == FALLBACK
    world.joi.set_provider(OpenAIChat(server.url, "tiny", timeout=0.2))
    assert speak(world, "trio") == FALLBACK
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        world.joi.set_provider(OpenAIChat(f"http://127.0.0.1:{silent.getsockname()[1]}", "tiny"))
        assert speak(world) == FALLBACK
    assert all(sign in caplog.text for sign in ("no reply in 0.2 s", "Timeout", "ConnectError"))


@pytest.mark.parametrize(
    ("url", "key", "complaint"),
    [
        ("127.0.0.1:8080", None, "base_url must be"),
        (None, None, "base_url must be"),
        (f"https://me:{KEY}@models.invalid/v1", None, "no user or password"),
        ("https://models.invalid/v1", KEY + "\n", "no space or line break"),
        ("http://models.invalid/v1", KEY, "in clear"),
    ],
)
def test_bad_settings_are_refused_before_any_request_without_quoting_the_key(url, key, complaint):
    with pytest.raises(InputError, match=complaint) as caught:
        OpenAIChat(url, "tiny", api_key=key)
    assert KEY not in str(caught.value)


def test_httpx_is_needed_only_by_the_provider():
    script = (
        "import sys; sys.modules['httpx'] = None\n"
        "import tyrell_actors; from tyrell_actors.modules.joi import OpenAIChat\n"
        "tyrell_actors.create(seed=1); assert 'anyio' not in sys.modules\n"
        "OpenAIChat('http://localhost', 'tiny')"
    )
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, check=False)
    assert b"install 'tyrell-actors[joi]'" in ran.stderr.splitlines()[-1]


@pytest.mark.skipif(
    "TYRELL_TEST_CHAT_URL" not in os.environ, reason="TYRELL_TEST_CHAT_URL names no chat server"
)
@pytest.mark.parametrize("flags", [[], ["haggles"]])
def test_a_real_model_speaks_for_a_person(create, flags):
    world = market(create, ["reverie", "cityspeak", "joi"])
    url, model = os.environ["TYRELL_TEST_CHAT_URL"], os.environ.get("TYRELL_TEST_CHAT_MODEL", "any")
    key = os.environ.get("TYRELL_TEST_CHAT_KEY")
    world.joi.set_provider(OpenAIChat(url, model, api_key=key, options={"temperature": 0}))
    world.joi.allow(flags)
    before = world.hash()
    spoken = speak(world, timeout_ms=120_000, heard="How much is a sack of flour?")
    print(spoken)
    assert (spoken.from_model, spoken.key, world.hash()) == (True, "cry", before)
    assert any(letter.isalpha() for letter in spoken.text)
