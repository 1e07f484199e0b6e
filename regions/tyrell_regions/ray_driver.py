"""The process that talks to Ray for one world: it relays each connection to an actor.

Ray takes over the signal handlers, exception hook, limits and logging of a process that joins
it, and allows each only one cluster. So it is kept out of the game's.
"""

import json
import os
import shutil
import sys
import threading
from collections import Counter
from concurrent.futures import Future
from contextlib import suppress
from multiprocessing import AuthenticationError
from multiprocessing.connection import Connection, Listener
from typing import Any

import ray
from ray._private.node import Node
from ray.exceptions import GetTimeoutError, RayError
from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

from tyrell_regions.ray_actor import RayActor, release
from tyrell_regions.worker_channel import START_UP_SECONDS

_OBJECT_STORE_BYTES = 256 * 2**20
"""Only messages in flight are kept there. Left to itself Ray claims a third of all memory."""


class Relay:
    """One actor, from its start to its fate."""

    def __init__(self, node: str, timeout: float) -> None:
        self.node = node
        self.timeout = timeout
        self.pid: Future[int] = Future()
        self.fate = ""
        # It reserves no processor, so that it can still be placed after a node is lost.
        # Ray puts such an actor anywhere at all, unless it is bound to one node.
        actor_class: Any = ray.remote(RayActor)
        there = NodeAffinitySchedulingStrategy(node, soft=False)
        self._actor = actor_class.options(num_cpus=0, scheduling_strategy=there).remote()

    def serve(self, connection: Connection, folder: str) -> None:
        actor, patience = self._actor, max(self.timeout, START_UP_SECONDS)
        try:
            pid, theirs = ray.get(actor.settle.remote(folder), timeout=patience)
            self.pid.set_result(pid)
            if theirs is not None and release() not in (None, theirs):
                self.fate = f"runs tyrell-actors {theirs}, where the game runs {release()}"
                return
            ray.get(actor.brief.remote(connection.recv_bytes()), timeout=patience)
            request = connection.recv_bytes()
            while True:
                connection.send_bytes(ray.get(actor.answer.remote(request), timeout=patience))
                request = connection.recv_bytes()
                patience = self.timeout
        except GetTimeoutError:
            self.fate = f"was silent for over {patience:g} seconds"
        except RayError as error:
            self.fate = f"was lost by Ray ({str(error).strip().splitlines()[-1]})"
        except (EOFError, OSError):
            self.fate = "lost its connection"
        finally:
            if not self.pid.done():
                self.pid.set_result(0)
            self.stop()

    def stop(self) -> str:
        ray.kill(self._actor)
        return self.fate or "was stopped"


def main() -> None:
    settings = json.loads(sys.stdin.readline())
    # Whatever Ray and the actors print goes to stderr: stdout belongs to the game.
    answer = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    threading.Thread(target=_end_with_parent, args=(settings["folder"],), daemon=True).start()
    # Ray puts this process's folder first on its actors' import path, so it must hold no code.
    games_folder = os.getcwd()
    os.chdir(settings["folder"])
    try:
        _join(settings["address"], settings["workers"], settings["folder"])
    except Exception as error:
        print(json.dumps({"error": str(error)}), file=answer, flush=True)
        return
    address = None if sys.platform == "win32" else os.path.join(settings["folder"], "driver")
    listener = Listener(address, backlog=64, authkey=bytes.fromhex(settings["key"]))
    print(json.dumps({"address": listener.address}), file=answer, flush=True)
    relays: dict[int, Relay] = {}
    while True:
        with suppress(AuthenticationError, EOFError, ConnectionError):
            args = (listener.accept(), relays, settings["timeout"], games_folder)
            threading.Thread(target=_attend, args=args, daemon=True).start()


def _join(address: str | None, workers: int, folder: str) -> None:
    if address is not None:
        ray.init(address, logging_level="ERROR")
        return
    forgo_dashboard()
    ray.init(
        "local",
        num_cpus=workers,
        num_gpus=0,
        object_store_memory=_OBJECT_STORE_BYTES,
        include_dashboard=False,
        logging_level="ERROR",
        _temp_dir=folder,
    )


def forgo_dashboard() -> None:
    """Keeps nodes made by this process from starting the dashboard's process at all.

    With the dashboard and usage statistics both off, Ray still starts it, and it still calls
    the metadata addresses of three clouds. No setting prevents that.
    """
    setattr(Node, Node.start_api_server.__name__, lambda *_, **__: None)


def _attend(connection: Connection, relays: dict[int, Relay], timeout: float, folder: str) -> None:
    with connection, suppress(EOFError, OSError):
        request, number = connection.recv()
        if request == "start":
            relay = relays[number] = Relay(_roomiest_node(list(relays.values())), timeout)
            connection.send(None)
            relay.serve(connection, folder)
        elif request == "pid":
            connection.send(relays[number].pid.result())
        elif request == "lose patience":
            relays[number].timeout = 0.0
            connection.send(None)
        else:
            connection.send(relays.pop(number).stop())


def _roomiest_node(relays: list[Relay]) -> str:
    """The one with most processors for each of our actors."""
    held = Counter(relay.node for relay in relays)
    cpus: dict[str, float] = {
        node["NodeID"]: node["Resources"].get("CPU", 0) for node in ray.nodes() if node["Alive"]
    }
    return max(cpus, key=lambda node: cpus[node] / (held[node] + 1))


def _end_with_parent(folder: str) -> None:
    # The parent holds the other end of stdin, which closes however the parent ends.
    os.read(sys.stdin.fileno(), 1)
    try:
        ray.shutdown(wait_for_processes=True)
    finally:
        shutil.rmtree(folder, ignore_errors=True)
        os._exit(0)
