"""Explain one of someone's decisions."""

import argparse
import re
from pathlib import Path

import msgspec

from tyrell_actors import DAY, HOUR, World
from tyrell_actors.api.explain import clock_time, name_of, time_and_day
from tyrell_actors.cli import DONE, UsageError
from tyrell_actors.cli._options import add_json, add_world, print_json
from tyrell_actors.cli._progress import advance_timed
from tyrell_actors.cli._terminal import say
from tyrell_actors.cli._worlds import identify, no_such_person, world_builder
from tyrell_actors.tools.english import spaced
from tyrell_actors.views import Candidate, Decision

_TIME = re.compile(r"(?:(?:day *)?(\d{1,7})[ :]+)?([01]?\d|2[0-3]):([0-5]\d)|(\d{1,10}(?:\.\d+)?)")
_FORMS = 'HH:MM, "DAY HH:MM" or a number of minutes'


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_world(parser)
    parser.add_argument("person", metavar="PERSON", help="an id or a name")
    parser.add_argument("--at", metavar="TIME", help=f"{_FORMS} (default: the first decision)")
    parser.add_argument("--not", dest="instead", metavar="ACTION", help="say why not this, too")
    parser.add_argument("--load", type=Path, metavar="F", help="start from this save")
    add_json(parser)


def main(args: argparse.Namespace) -> int:
    with world_builder(args)() as world:
        if args.load is not None:
            world.load_file(args.load)
        world.prepare()
        time = _read_time(args.at, world.now)
        if (id := identify(world, args.person)) is not None:
            world.palantir.watch(id)
        # Nobody decides until time moves.
        advance_timed(world, max(time - world.now, 0.001))
        # They may have been born on the way.
        id = id or identify(world, args.person)
        if id is None:
            raise no_such_person(world, args.person)
        decision = world.why(id, full=True)
        why_not = None if args.instead is None else world.why_not(id, args.instead)
        if why_not is not None and why_not.verdict == "undeclared":
            raise UsageError(f"--not: {why_not}")
        if args.json:
            explained = msgspec.to_builtins({"decision": decision, "why_not": why_not})
            print_json(world.palantir.inspect(id) | explained | {"time": time})
        else:
            say(f"At {time_and_day(time)}: {world.describe(id)}\n")
            say("They have made no decision." if decision is None else _table(world, decision))
            if why_not is not None:
                say(f"\nWhy not {args.instead}? {why_not}")
    return DONE


def _read_time(text: str | None, start: float) -> float:
    """A time of day alone means the next time that the clock shows it."""
    if text is None:
        return start
    match = _TIME.fullmatch(text.strip().lower())
    if match is None:
        raise UsageError(f"--at must be {_FORMS}, got {text!r}.")
    day, hour, minute, minutes = match.groups()
    time = float(minutes or int(day or 0) * DAY + int(hour) * HOUR + int(minute))
    if minutes is None and day is None:
        return start + (time - start) % DAY
    if time < start:
        raise UsageError(f"--at {text} is before the world begins, at {time_and_day(start)}.")
    return time


def _table(world: World, decision: Decision) -> str:
    possible = [candidate for candidate in decision.candidates if candidate.blocked is None]
    lines = [f"The options at {clock_time(decision.time)}, best first (> marks the pick):"]
    if possible:
        lines.append("   rank   weight  option")
    for candidate in possible:
        mark = ">" if candidate == decision.picked else " "
        layer = "" if candidate.layer == "need" else f" ({candidate.layer})"
        figures = f"{mark} {candidate.rank:5.3g} {candidate.weight:8.3g}"
        lines.append(f"{figures}  {name_of(candidate)}{layer}: {world.palantir.parts(candidate)}")
    ruled_out: dict[str, list[str]] = {}
    for candidate in decision.candidates:
        if candidate.blocked is not None:
            ruled_out.setdefault(_obstacle(candidate), []).append(name_of(candidate))
    if ruled_out:
        lines.append("\nRuled out:")
        lines.extend(f"  {reason}: {', '.join(names)}" for reason, names in ruled_out.items())
    return "\n".join(lines)


def _obstacle(candidate: Candidate) -> str:
    detail = f" ({candidate.detail})" if candidate.detail else ""
    return spaced(candidate.blocked or "") + detail
