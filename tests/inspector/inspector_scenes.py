"""The service's own test servers, and the programs that are run against them."""

import shutil
from contextlib import contextmanager

import pytest
from service import service_scenes
from service.service_scenes import HARBOUR, PATIENCE, TOKEN, write_harbour

__all__ = ["HARBOUR", "PATIENCE", "TOKEN", "program", "servers", "write_harbour"]


@contextmanager
def servers(folder):
    """Gives a function that starts a server, or fails with its log."""
    with service_scenes.servers(folder) as start:

        def serve(*options, **keywords):
            server = start(*options, **keywords)
            assert server.port is not None, server.log()
            return server

        yield serve


def program(*names):
    """The path of the first of these that is installed. With none, the test is skipped."""
    found = next(filter(None, map(shutil.which, names)), None)
    return found or pytest.skip(f"needs {' or '.join(names)} on PATH")
