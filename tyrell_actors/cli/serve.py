"""Serve a world over JSON-RPC, with its inspector.

The token is TYRELL_TOKEN if that is set, and is otherwise made at start and printed.
"""

import argparse
import os
from functools import partial
from pathlib import Path

from tyrell_actors.cli import DONE, UsageError
from tyrell_actors.cli._options import add_world, number_between
from tyrell_actors.cli._terminal import say
from tyrell_actors.cli._worlds import world_builder

_EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}
"""Addresses that mean every interface, each with one that a browser on this machine can open."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_world(parser)
    add = parser.add_argument
    add("--db", type=Path, metavar="F", help="the SQLite file; without it nothing is kept")
    add("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
    add(
        "--port",
        type=number_between(int, 0, 65535),
        default=2019,
        metavar="N",
        help="0 takes any free one (default: %(default)s)",
    )
    add(
        "--speed",
        type=number_between(float, 0, 1_000_000),
        default=1.0,
        metavar="X",
        help="the pace of the clock; 0 leaves it to the client (default: %(default)s)",
    )
    add(
        "--allow-host",
        action="append",
        default=[],
        metavar="NAME",
        help="another name or address that clients reach the service by; may be repeated",
    )
    add(
        "--limit",
        type=_read_limit,
        action="append",
        default=[],
        metavar="NAME=N",
        help="changes one of the service's limits, such as batch=5000; may be repeated",
    )
    add(
        "--accept-changes",
        action="store_true",
        help="resume although the content or the code has changed since the database was written",
    )


def _read_limit(text: str) -> tuple[str, float]:
    name, _, number = text.partition("=")
    try:
        return name, float(number)
    except ValueError:
        raise argparse.ArgumentTypeError(f"must be NAME=NUMBER, got {text!r}") from None


def main(args: argparse.Namespace) -> int:
    try:
        # They are slow to import, and may not be installed.
        from tyrell_actors.service import Service, logs, server  # noqa: PLC0415
    except ModuleNotFoundError as missing:
        raise UsageError(
            f"serve needs {missing.name}. Install it with: pip install 'tyrell-actors[serve]'"
        ) from None
    if not args.host:
        raise UsageError("--host must not be empty. For every interface, give 0.0.0.0.")
    logs.log_as_json()
    given = os.environ.get("TYRELL_TOKEN") or None
    with server.listen(args.host, args.port) as listener, world_builder(args)() as world:
        host = _EVERY_ADDRESS.get(args.host, args.host)
        service = Service(
            world,
            args.db,
            token=given,
            speed=args.speed,
            hosts=[host, *args.allow_host],
            limits=dict(args.limit),
            accept_changes=args.accept_changes,
        )
        if args.db is None:
            logs.log.warning("there is no --db, so the world is lost when the service stops")
        url = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
        server.serve(service, listener, partial(_announce, url, None if given else service.token))
    return DONE


def _announce(url: str, token: str | None) -> None:
    say(f"Serving on {url}")
    if token is not None:
        say(f"Token: {token}")
    say(f"Inspector: {url}/#token={token or '$TYRELL_TOKEN'}")
