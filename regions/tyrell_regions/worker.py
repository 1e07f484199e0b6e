"""The program that a worker process runs: one shard, served over a socket."""

import gc
import os
import pickle
import socket
import sys
import threading
from multiprocessing.connection import Connection

from tyrell_regions.channel import NO_DEADLINE, LocalChannel
from tyrell_regions.shard import Shard


def main(handle: int) -> None:
    if sys.platform == "win32":
        handle = socket.fromshare(bytes.fromhex(sys.stdin.readline())).detach()
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    try:
        _serve(Connection(handle))
    except (EOFError, ConnectionError):
        os._exit(0)


def _exit_with_parent() -> None:
    # The parent holds the other end of stdin, which closes however the parent ends.
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


def _serve(connection: Connection) -> None:
    channel = LocalChannel(Shard(pickle.loads(connection.recv_bytes())))
    gc.freeze()
    while True:
        channel.post(*connection.recv())
        connection.send(channel.poll(NO_DEADLINE))
