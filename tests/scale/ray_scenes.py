"""Scenes that start Ray. `python ray_scenes.py SCENE FILE` writes what one saw, as JSON.

They refuse to run unless the only network is a loopback of their own.
"""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

from scale_scenes import islands

from tyrell_actors import HOUR


def neighbours():
    """The command line of every other process in this network namespace, by pid."""
    own, found = os.readlink("/proc/self/ns/net"), {}
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if os.readlink(folder / "ns/net") == own and int(folder.name) != os.getpid():
                found[int(folder.name)] = (folder / "cmdline").read_text().replace("\0", " ")
    return found


def survivors():
    deadline = time.monotonic() + 20
    while neighbours() and time.monotonic() < deadline:
        time.sleep(0.1)
    return list(neighbours().values())


def parent_of(pid):
    return int(Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[1])


def workers_of(world):
    return sorted({region.pid for region in world.regions()})


def restarts_in(world):
    return sum({region.pid: region.restarts for region in world.regions()}.values())


def process_settings():
    caught = [
        line for line in Path("/proc/self/status").read_text().split("\n") if "SigCgt" in line
    ]
    return repr([caught, signal.getsignal(signal.SIGTERM), sys.excepthook, dict(os.environ)])


class Twins:
    """A world on Ray beside the same one in this process."""

    def __init__(self, world):
        self.worlds, self.heard, self.hashes = [world, islands()], [[], []], {}
        for twin, heard in zip(self.worlds, self.heard, strict=True):
            twin.on("*", heard.append)

    def advance(self, label):
        for world in self.worlds:
            world.advance(2 * HOUR)
        self.hashes[label] = [world.hash() for world in self.worlds]

    def report(self):
        return {"hashes": self.hashes, "heard": [list(map(repr, heard)) for heard in self.heard]}


def private_cluster():
    threading.Thread().start()  # At a process's first thread, glibc takes a signal for itself.
    before = process_settings()
    with islands(ray=True, workers=2, config={"worker_timeout": 5}) as world:
        twins = Twins(world)
        twins.advance("calm")
        processes = neighbours()
        sockets = subprocess.check_output(["ss", "-Hltun"], text=True).splitlines()
        seen = {
            "workers": [processes[pid].split()[0] for pid in workers_of(world)],
            "processes": list(processes.values()),
            "listening": [line.split()[4].rpartition(":")[0] for line in sockets],
            "settings": [before, process_settings()],
            "imported ray": "ray" in sys.modules,
        }
        killed, stopped = workers_of(world)
        os.kill(killed, signal.SIGKILL)
        twins.advance("actor killed")
        os.kill(stopped, signal.SIGSTOP)
        twins.advance("actor hung")
        seen["restarts"] = restarts_in(world)
        for moment, how in (("driver killed", signal.SIGKILL), ("driver hung", signal.SIGSTOP)):
            (driver,) = (pid for pid in neighbours() if parent_of(pid) == os.getpid())
            os.kill(driver, how)
            twins.advance(moment)
    return seen | twins.report() | {"survivors": survivors()}


def two_nodes():
    from ray.cluster_utils import Cluster  # noqa: PLC0415 - the other scene must not import it

    from tyrell_regions.ray_driver import forgo_dashboard  # noqa: PLC0415

    forgo_dashboard()
    quick = {"health_check_initial_delay_ms": 0, "health_check_period_ms": 200}
    cluster = Cluster(enable_token_auth=False)
    try:
        nodes = [
            cluster.add_node(_system_config=quick, include_dashboard=False),
            cluster.add_node(),
        ]
        raylets = [node.all_processes["raylet"][0].process.pid for node in nodes]

        def nodes_of(world):
            return sorted(raylets.index(parent_of(pid)) for pid in workers_of(world))

        with islands(ray=cluster.address, workers=2) as world:
            twins = Twins(world)
            twins.advance("calm")
            seen = {"nodes before": nodes_of(world)}
            doomed = [pid for pid in workers_of(world) if parent_of(pid) == raylets[1]]
            cluster.remove_node(nodes[1], allow_graceful=False)
            for pid in doomed:  # Ray leaves them running for a moment, as a dead machine would not.
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)
            twins.advance("node killed")
            seen |= {"nodes after": nodes_of(world), "restarts": restarts_in(world)}
        run = [sys.executable, "-P", "-m", "tyrell_actors", "run", "--json", "--days", "0.1"]
        seen["command line"] = [
            json.loads(subprocess.check_output([*run, *options]))["hash"]
            for options in (["--ray", cluster.address, "--workers", "1"], [])
        ]
        return seen | twins.report()
    finally:
        cluster.shutdown()


if __name__ == "__main__":
    links = json.loads(subprocess.check_output(["ip", "-json", "link", "show", "up"]))
    if any(links):
        sys.exit("this must run in a new network namespace")
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    Path(sys.argv[2]).write_text(json.dumps(globals()[sys.argv[1]]()))
