"""A small harbour, and real `tyrell serve` processes to put it in."""

import asyncio
import http.client
import json
import os
import signal
import socket
import subprocess
import sys
import threading
import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path

import hypercorn.asyncio
from starlette.applications import Starlette
from starlette.routing import Mount
from websockets.sync.client import connect

import tyrell_actors as tyrell
from tyrell_actors.service import Service

TOKEN = "a-test-token"
PATIENCE = 60
"""Seconds to wait for what must come, however busy the machine is."""

HARBOUR = {
    "seed": "harbour",
    "start": 480,
    "modules": [],
    "needs": [{"id": "hunger", "rise": 0.3}, {"id": "rest", "rise": 0.2}],
    "places": [
        {"id": "loft", "region": "hill"},
        {"id": "canteen", "region": "quay"},
        {"id": "hut", "region": "moor"},
    ],
    "links": [{"a": "loft", "b": "canteen", "minutes": 10}],
    "actions": [
        {"id": "eat", "at": "canteen", "minutes": [20, 40], "relieves": {"hunger": 0.6}},
        {"id": "nap", "at": "home", "minutes": [20, 40], "relieves": {"rest": 0.5}},
    ],
    "people": [
        *({"id": id, "home": "loft"} for id in ("ann", "bo", "oda")),
        {"id": "hermit", "home": "hut"},
    ],
}


def harbour(extra=(), **changes):
    return tyrell.from_dict(HARBOUR | changes, extra=extra)


def write_harbour(folder, **changes):
    path = Path(folder) / "harbour.json"
    path.write_text(json.dumps(HARBOUR | changes))
    return path


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def request(method, params=None, id=1):
    return {"jsonrpc": "2.0", "id": id, "method": method, "params": params or {}}


class Refusal(Exception):
    def __init__(self, error):
        super().__init__(error["message"])
        self.code = error["code"]


def result_of(reply):
    if "error" in reply:
        raise Refusal(reply["error"])
    return reply["result"]


class Client:
    """Talks to a service on this machine."""

    def __init__(self, port, prefix="", token=TOKEN):
        self.port, self.prefix, self.token = port, prefix, token

    def http(self, verb, path, body=None, **headers):
        """The status, the headers and the body. A header given as None is left out."""
        assert self.port is not None, "the server did not start"
        headers = {"authorization": f"Bearer {self.token}"} | headers
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        try:
            sent = {name: value for name, value in headers.items() if value is not None}
            connection.request(verb, self.prefix + path, body, sent)
            response = connection.getresponse()
            return response.status, response.headers, response.read()
        finally:
            connection.close()

    def post(self, message):
        body = message if isinstance(message, bytes) else json.dumps(message)
        return json.loads(self.http("POST", "/rpc", body)[2])

    def __call__(self, method, /, **params):
        return result_of(self.post(request(method, params)))

    def metric(self, name):
        lines = self.http("GET", "/metrics")[2].decode().splitlines()
        return next(float(line.split()[-1]) for line in lines if line.startswith(f"{name} "))

    @contextmanager
    def socket(self, **options):
        options.setdefault("additional_headers", {"authorization": f"Bearer {self.token}"})
        assert self.port is not None, "the server did not start"
        url = f"ws://127.0.0.1:{self.port}{self.prefix}/ws"
        with connect(url, proxy=None, max_size=None, open_timeout=PATIENCE, **options) as line:
            yield Socket(line)


class Socket:
    """A WebSocket that sets events aside while it waits for a reply."""

    def __init__(self, line):
        self.line = line
        self.events = deque()
        self._ids = count(1)

    def send(self, method, /, **params):
        self.line.send(json.dumps(request(method, params, next(self._ids))))

    def receive(self):
        """The next message, or None if it was events."""
        message = json.loads(self.line.recv(PATIENCE))
        if isinstance(message, list) or "id" in message:
            return message
        self.events += message["params"]["events"]
        return None

    def reply(self):
        while (message := self.receive()) is None:
            pass
        return message

    def __call__(self, method, /, **params):
        self.send(method, **params)
        return result_of(self.reply())

    def heard(self):
        """The events so far. They come before the reply to any later call."""
        self("now")
        events, self.events = list(self.events), deque()
        return events


class Server(Client):
    """`tyrell serve` on a free port. If it refuses to start, `port` is None."""

    def __init__(self, folder, world, *options, token=TOKEN, speed=0, **popen):
        self._log = Path(folder) / "service.log"
        arguments = [world, "--db", Path(folder) / "world.db", "--port", 0, "--speed", speed]
        command = [sys.executable, "-P", "-m", "tyrell_actors", "serve", *arguments, *options]
        with self._log.open("a") as log:
            self._log_start = log.tell()
            self.process = subprocess.Popen(
                list(map(str, command)),
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                env=os.environ | {"TYRELL_TOKEN": token},
                **popen,
            )
        self.printed = []
        for line in self.process.stdout:
            self.printed.append(line.strip())
            if line.startswith("Inspector"):
                break
        super().__init__(
            int(self.printed[0].rpartition(":")[2]) if self.printed else None, "", token
        )

    def log(self):
        return self._log.read_text()[self._log_start :]

    def stop(self, how=signal.SIGTERM):
        """Returns its exit status."""
        if self.port is not None:
            self.process.send_signal(how)
        self.process.stdout.close()
        return self.process.wait(PATIENCE)

    def kill(self):
        self.stop(signal.SIGKILL)


@contextmanager
def servers(folder, **changes):
    """Gives a function that starts a server in `folder`, by default of the harbour."""
    with ExitStack() as cleanup:

        def serve(*options, world=None, **keywords):
            server = Server(folder, world or write_harbour(folder, **changes), *options, **keywords)
            cleanup.callback(server.kill)
            return server

        yield serve


@contextmanager
def mounted(world, db, **options):
    """A client of a service mounted at /minds in a host's own server, on asyncio in a thread."""
    service = Service(world, db, token=TOKEN, speed=0, **options)
    host = Starlette(routes=[Mount("/minds", service)])
    listener, config, done = (
        socket.create_server(("127.0.0.1", 0)),
        hypercorn.Config(),
        threading.Event(),
    )
    port = listener.getsockname()[1]
    config.bind, config.errorlog = f"fd://{listener.detach()}", None

    async def main():
        async with service.running():
            await hypercorn.asyncio.serve(
                host, config, shutdown_trigger=lambda: asyncio.to_thread(done.wait)
            )

    with ThreadPoolExecutor(1) as thread:
        serving = thread.submit(asyncio.run, main())
        try:
            yield Client(port, "/minds")
        finally:
            done.set()
            serving.result()
