"""The arguments that the subcommands share."""

import argparse
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from tyrell_actors import DAY
from tyrell_actors.cli import UsageError
from tyrell_actors.cli._terminal import say
from tyrell_actors.creation import MOST_WORKERS, read_ray
from tyrell_actors.errors import DefinitionError
from tyrell_actors.samples import DEFAULT_SAMPLE, sample_names
from tyrell_regions.time import LAST_MINUTE

N = TypeVar("N", int, float)


def number_between(kind: type[N], low: N, high: N) -> Callable[[str], N]:
    """An argparse `type` for an int or a float within limits."""
    noun = "a whole number" if kind is int else "a number"

    def parse(text: str) -> N:
        try:
            if low <= (number := kind(text)) <= high:
                return number
        except ValueError:
            pass
        raise argparse.ArgumentTypeError(f"must be {noun} from {low:,} to {high:,}, got {text!r}")

    return parse


def add_world(parser: argparse.ArgumentParser, default: str = DEFAULT_SAMPLE) -> None:
    """WORLD, --seed, --workers and --ray, which `world_builder` reads."""
    parser.add_argument(
        "world",
        nargs="?",
        default=default,
        metavar="WORLD",
        # Not %(default)s: argparse hides a positional's default while it reads intermixed options.
        help=f"a .json or .toml world file, a sample ({', '.join(sample_names())}) or "
        f"file.py:function (default: {default})",
    )
    parser.add_argument("--seed", metavar="S", help="replaces the world's own seed")
    parser.add_argument(
        "--workers",
        type=number_between(int, 0, MOST_WORKERS),
        metavar="N",
        help="worker processes to run regions in; 0 runs them all in this one",
    )
    parser.add_argument(
        "--ray",
        nargs="?",
        const=True,
        type=_ray_address,
        metavar="ADDRESS",
        help="make the workers Ray actors: on a private cluster, or on the one at host:port",
    )


def _ray_address(text: str) -> bool | str:
    try:
        return read_ray(text)
    except DefinitionError:
        raise argparse.ArgumentTypeError(
            f"must be host:port or auto, got {text!r}. Name WORLD before --ray"
        ) from None


def add_days(parser: argparse.ArgumentParser, default: float) -> None:
    parser.add_argument(
        "--days",
        type=number_between(float, 0, LAST_MINUTE // DAY),
        default=default,
        metavar="N",
        help="game days to run; fractions work (default: %(default)s)",
    )


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object instead of text")


def print_json(report: Any) -> None:
    """Only ASCII is written, so the result is valid whatever the terminal's encoding."""
    say(json.dumps(report, allow_nan=False))


def add_every(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--every",
        type=number_between(float, 0.5, 365 * DAY),
        default=30,
        metavar="MINUTES",
        help="game time between samples of everyone (default: %(default)s)",
    )


def check_destination(option: str, path: Path) -> None:
    """Finds a mistyped path before a long run, and not after it."""
    if path.is_dir():
        raise UsageError(f"{option} {path}: that is a folder; name a file in it.")
    if not path.parent.is_dir():
        raise UsageError(f"{option} {path}: there is no folder {path.parent}.")
