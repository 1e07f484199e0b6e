"""A worker as a Ray actor. Ray makes the actor class; nothing here imports it."""

import os
import pickle
import sys
from contextlib import suppress
from importlib import metadata

from tyrell_regions.desk import Desk


def release() -> str | None:
    """The installed version; None when running from a source tree."""
    try:
        return metadata.version("tyrell-actors")
    except metadata.PackageNotFoundError:
        return None


class RayActor:
    def settle(self, folder: str) -> tuple[int, str | None]:
        """Moves to the game's working folder, if this machine has it, and says who it is."""
        with suppress(OSError):
            os.chdir(folder)
        return os.getpid(), release()

    def brief(self, message: bytes) -> None:
        path, shipped = pickle.loads(message)
        # Another machine has its own installation, so the caller's folders come last.
        sys.path.extend([folder for folder in path if folder not in sys.path])
        self._desk = Desk(shipped)

    def answer(self, request: bytes) -> bytes:
        return self._desk.answer(request)
