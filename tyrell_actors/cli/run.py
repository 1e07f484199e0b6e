"""Run a world and tell what happened."""

import argparse
import shutil
import textwrap
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from heapq import merge
from operator import itemgetter
from pathlib import Path
from typing import Any

from tyrell_actors import COMPILED, DAY, World
from tyrell_actors.api.explain import time_and_day
from tyrell_actors.cli import DONE
from tyrell_actors.cli._options import (
    add_days,
    add_every,
    add_json,
    add_world,
    check_destination,
    print_json,
)
from tyrell_actors.cli._progress import Stop, advance_timed
from tyrell_actors.cli._terminal import complain, say
from tyrell_actors.cli._worlds import world_builder
from tyrell_actors.tools.day_story import DayStory
from tyrell_actors.tools.recording import Recorder
from tyrell_actors.tools.report import ReportPage
from tyrell_actors.tools.tally import sample_times
from tyrell_mailbox.envelope import ROOT_REGION

_ACTIONS_SHOWN = 12
_BAR_WIDTH = 24
_WIDEST_STORY = 88


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_world(parser)
    add_days(parser, default=1)
    parser.add_argument("--load", type=Path, metavar="F", help="carry on from this save")
    parser.add_argument("--save", type=Path, metavar="F", help="save the world here at the end")
    parser.add_argument(
        "--record", type=Path, metavar="F", help="write events and samples to a .csv or .jsonl file"
    )
    parser.add_argument("--report", type=Path, metavar="F", help="write an HTML page of plots")
    add_every(parser)
    add_json(parser)


def main(args: argparse.Namespace) -> int:
    for option in ("save", "record", "report"):
        if (path := getattr(args, option)) is not None:
            check_destination(f"--{option}", path)
    with world_builder(args)() as world, ExitStack() as open_files:
        if args.load is not None:
            world.load_file(args.load)
            if args.seed not in (None, world.seed):
                complain(f"the save keeps its own seed, {world.seed!r}.")
        world.prepare()
        start, minutes = world.now, args.days * DAY
        recorder = args.record and open_files.enter_context(Recorder(world, args.record))
        page = ReportPage(world) if args.report else None
        story = DayStory(world, start + minutes) if page or not args.json else None
        stops = merge(
            [(story.begins, story.listen)] if story else [],
            _sampling(recorder, page, sample_times(start, minutes, args.every)),
            key=itemgetter(0),
        )
        report = _run(world, args.days, stops)
        told = story.tell() if story else ""
        if args.save is not None:
            world.save_file(args.save)
        if page is not None:
            args.report.write_text(page.html(Path(args.world).stem, told), encoding="utf-8")
        if args.json:
            print_json(report)
        else:
            say("\n\n".join(_account(world, start, report, told)))
    return DONE


def _sampling(
    recorder: Recorder | None, page: ReportPage | None, times: Iterator[float]
) -> Iterator[Stop]:
    def sample() -> None:
        census = None if recorder is None else recorder.sample()
        if page is not None:
            page.sample(census)

    return ((time, sample) for time in (times if recorder or page else ()))


def _run(world: World, days: float, stops: Iterator[Stop]) -> dict[str, Any]:
    """The figures of this run alone, without those that a save brought."""
    before, people = world.stats(), sum(region.people for region in world.regions())
    seconds = advance_timed(world, days * DAY, stops)
    after, person_days = world.stats(), people * days

    def per_person_day(count: int) -> float:
        return round(count / person_days, 3) if person_days else 0.0

    starts = Counter(after.starts) - Counter(before.starts)
    return {
        "hash": world.hash(),
        "people": people,
        "days": days,
        "seconds": round(seconds, 6),
        "person_days_per_second": round(person_days / seconds, 1) if seconds else 0.0,
        "decisions_per_person_day": per_person_day(after.decisions - before.decisions),
        "starts_per_person_day": {id: per_person_day(count) for id, count in starts.items()},
        "compiled": COMPILED,
    }


def _account(world: World, start: float, report: dict[str, Any], story: str) -> list[str]:
    """The run in words, as paragraphs."""
    regions = [region for region in world.regions() if region.people or region.id != ROOT_REGION]
    opening = (
        f"{_count(report['people'], 'person', 'people')} in "
        f"{_count(len(regions), 'region', 'regions')}, from {time_and_day(start)} to "
        f"{time_and_day(world.now)} (seed {world.seed!r})."
    )
    closing = (
        f"It took {report['seconds']:.2f} s: {report['person_days_per_second']:,.0f} person-days "
        f"a second, {'compiled' if COMPILED else 'interpreted'}.\nHash: {report['hash']}"
    )
    starts = report["starts_per_person_day"]
    chart = _chart(starts) if any(starts.values()) else "Nobody did anything."
    width = min(_WIDEST_STORY, shutil.get_terminal_size().columns)
    paragraphs = [textwrap.fill(text, width) for text in story.split("\n\n") if text]
    return [opening, *paragraphs, chart, closing]


def _chart(starts: dict[str, float]) -> str:
    ranked = Counter(starts).most_common(_ACTIONS_SHOWN)
    lines = ["What the average person started in a day:"]
    for action, rate in ranked:
        # The name comes last, because its width on a terminal depends on its script.
        bar = "#" * round(_BAR_WIDTH * rate / ranked[0][1])
        lines.append(f"{rate:7.2f}  {bar:<{_BAR_WIDTH}}  {action}")
    if rest := len(starts) - len(ranked):
        lines.append(f"{'':9}and {_count(rest, 'rarer action', 'rarer actions')}")
    return "\n".join(lines)


def _count(number: int, one: str, many: str) -> str:
    return f"{number:,} {one if number == 1 else many}"
