"""Say where two saves, or two recordings, first differ."""

import argparse
from pathlib import Path

import msgspec

from tyrell_actors.api.save_files import read_save
from tyrell_actors.api.save_format import unseal
from tyrell_actors.cli import CHECK_FAILED, DONE, UsageError
from tyrell_actors.cli._options import add_json, print_json
from tyrell_actors.cli._terminal import say
from tyrell_actors.cli._worlds import resolve_world
from tyrell_actors.errors import SaveError
from tyrell_actors.tools.diff import Difference, between_recordings, between_saves
from tyrell_actors.tools.recording import FORMATS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("a", type=Path, metavar="A", help="a save, or a .csv or .jsonl recording")
    parser.add_argument("b", type=Path, metavar="B", help="another of the same kind")
    parser.add_argument(
        "world",
        nargs="?",
        metavar="WORLD",
        help="the world that made two saves with history, to replay them and find the first moment",
    )
    add_json(parser)


def main(args: argparse.Namespace) -> int:
    difference = _compare(args.a, args.b, args.world)
    if args.json:
        print_json({"same": difference is None, "difference": msgspec.to_builtins(difference)})
    elif difference is None:
        say("They are the same.")
    else:
        say("\n".join([f"At {difference}.", *difference.notes]))
    return DONE if difference is None else CHECK_FAILED


def _compare(a: Path, b: Path, world: str | None) -> Difference | None:
    recordings = [path.suffix.lower() in FORMATS for path in (a, b)]
    if not any(recordings):
        build = None if world is None else resolve_world(world)
        return between_saves(_read(a), _read(b), build)
    if not all(recordings):
        raise UsageError(f"one of {a} and {b} is a recording and the other is not.")
    if world is not None:
        raise UsageError("WORLD is for saves: recordings cannot be replayed.")
    return between_recordings(a, b)


def _read(path: Path) -> bytes:
    save = read_save(path)
    try:
        unseal(save)
    except SaveError as error:
        raise UsageError(f"{path}: {error}") from None
    return save
