"""The `tyrell` command.

Each file here whose name does not begin with an underscore is a subcommand, imported only when it
is used. It has a docstring (whose first line is its summary in `tyrell --help`),
`add_arguments(parser)` and `main(args) -> int`. To end with a message and status 2, it raises any
`TyrellError`, such as `UsageError`. It prints with `say`.
"""

import io
import os
import pkgutil
import sys
from collections.abc import Sequence
from importlib import import_module
from types import ModuleType

from tyrell_actors import COMPILED
from tyrell_actors.cli._terminal import Parser, complain
from tyrell_actors.errors import TyrellError, suggest

DONE = 0
CHECK_FAILED = 1
BAD_INPUT = 2
INTERRUPTED = 130
PIPE_CLOSED = 141
"""The last two are what a shell reports for SIGINT and SIGPIPE."""


class UsageError(TyrellError):
    """The command line asks for something that cannot be done."""


def main(argv: Sequence[str] | None = None) -> int:
    """Runs one command and returns its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # Names may be in any script.
    try:
        try:
            return _dispatch(list(sys.argv[1:] if argv is None else argv))
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        complain("interrupted")
        return INTERRUPTED
    except BrokenPipeError:
        # Python flushes stdout once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except (TyrellError, OSError) as error:
        complain(error)
        return BAD_INPUT


def _dispatch(words: list[str]) -> int:
    names = [found.name for found in pkgutil.iter_modules(__path__) if found.name[0] != "_"]
    if not words or words[0].startswith("-"):
        overview = _overview(names)
        overview.parse_args(words)
        overview.print_help(sys.stderr)
        return BAD_INPUT
    name = words[0]
    if name not in names:
        raise UsageError(f"there is no command {name!r}.{suggest(name, names)}")
    command = _command(name)
    parser = Parser(prog=f"tyrell {name}", description=command.__doc__)
    command.add_arguments(parser)
    status: int = command.main(parser.parse_intermixed_args(words[1:]))
    return status


def _command(name: str) -> ModuleType:
    return import_module(f"{__name__}.{name}")


def _overview(names: Sequence[str]) -> Parser:
    from importlib.metadata import PackageNotFoundError, version  # noqa: PLC0415 - slow to import

    try:
        number = version("tyrell-actors")
    except PackageNotFoundError:
        number = "from source"
    parser = Parser(
        prog="tyrell",
        description="Runs, explains and checks worlds of people.",
        epilog="Exit status: 0 done, 1 a check failed, 2 bad usage or input.",
    )
    mode = "compiled" if COMPILED else "interpreted"
    parser.add_argument("--version", action="version", version=f"tyrell {number} ({mode})")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name in names:
        commands.add_parser(name, help=(_command(name).__doc__ or "").partition("\n")[0])
    return parser
