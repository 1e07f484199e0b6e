"""A run as one table: what happened, and how everyone was at each sample."""

import csv
import json
import re
from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path
from typing import Any, Self

from tyrell_actors.definitions.types import DAY
from tyrell_actors.errors import InputError
from tyrell_actors.events import Logged
from tyrell_actors.tools.census import Glimpse
from tyrell_actors.tools.entries import text_in
from tyrell_actors.tools.wording import Wording
from tyrell_actors.views import LogEntry
from tyrell_actors.world import World
from tyrell_mailbox.plain import digest

Row = dict[str, Any]

FORMATS = (".csv", ".jsonl", ".ndjson")
NEED_PREFIX = "need_"
_LEADING_COLUMNS = (
    *("time", "day", "row", "kind", "who", "name", "region", "status", "place", "slot"),
    *("action", "layer", "target", "emotion", "mood"),
)
_TRAILING_COLUMNS = ("text", "data", "digest")

_LONGEST_CELL = 2**31 - 1
_NOT_TEXT_TO_A_SPREADSHEET = re.compile(
    r"[\s]*[=+\-@'＝＋－＠]|[\t\r\n]|\s*[.(\d$][\d\s.,:/%()eE+-]*\Z|(?i:true|false)\Z"  # noqa: RUF001
)
"""Formulas, numbers, dates and truth values, and the apostrophe that marks them as text."""


def check_format(path: Path) -> None:
    if path.suffix.lower() not in FORMATS:
        raise InputError(f"{path}: a recording's name ends in .csv or .jsonl.")


class Recorder:
    """Writes each log entry as it happens, and everyone's state at each call of `sample`.

    It samples once at the start, and is a context manager. The suffix chooses CSV or JSON lines.
    """

    def __init__(self, world: World, path: str | PathLike[str]) -> None:
        path = Path(path)
        check_format(path)
        world.prepare()
        self._world = world
        self._wording = Wording(world._engine)
        needs = [NEED_PREFIX + need for need in sorted(world.definitions("need"))]
        # Polars types a column by its first rows, and JSON's null would leave it with no type.
        self._blank: Row = {
            column: None if _holds_numbers(column) else ""
            for column in (*_LEADING_COLUMNS, *needs, *_TRAILING_COLUMNS)
        }
        self._file = path.open("w", encoding="utf-8", newline="")
        self._csv = csv.writer(self._file) if path.suffix.lower() == ".csv" else None
        if self._csv is not None:
            self._csv.writerow(self._blank)
        self._write(world.now, "run", kind="seed", text=world.seed)
        self.sample()
        self._stop_listening = world.on("log", self._hear)

    def sample(self) -> list[Glimpse]:
        """Writes a row for the world, each person and each region. Returns the census it took."""
        world = self._world
        people, now = world.palantir.census(), world.now
        snapshot = world._engine.timeline.snapshot()
        self._wording = Wording(world._engine)  # Someone may have been renamed.
        records = {id: region.state()["people"] for id, region in snapshot.regions.items()}
        self._write(now, "world", kind="hash", digest=snapshot.hash())
        for person in people:
            self._write_person(now, person, records[person.region][person.id])
        for id in sorted(snapshot.regions):
            self._write(now, "region", region=id, digest=snapshot.regions[id].digest())
        for name in sorted(snapshot.board):
            self._write(now, "board", kind=name, digest=snapshot.board[name].digest())
        return people

    def close(self) -> None:
        with self._file:
            self._stop_listening()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _write_person(self, now: float, person: Glimpse, record: dict[str, Any]) -> None:
        shown = ("region", "status", "place", "slot", "action", "layer", "target", "emotion")
        self._write(
            now,
            "person",
            kind=person.doing,
            who=person.id,
            name=record["profile"].get("name", person.id),
            mood=None if person.mood is None else float(round(person.mood, 6)),
            data=_json({name: record[name] for name in ("vars", "inventory") if record[name]}),
            digest=digest(record),
            **{name: getattr(person, name) for name in shown},
            **{NEED_PREFIX + need: round(level, 6) for need, level in person.needs.items()},
        )

    def _hear(self, heard: Logged) -> None:
        entry = LogEntry(heard.time, heard.kind, heard.who, heard.data)
        card, is_walk = self._wording.card(entry.who), entry.kind == "set-out"
        self._write(
            entry.time,
            "event",
            kind=entry.kind,
            who=entry.who,
            name=None if card is None else card.name,
            place=text_in(entry, "to" if is_walk else "place"),
            action=text_in(entry, "action"),
            layer=text_in(entry, "layer"),
            target=None if is_walk else text_in(entry, "target", "to"),
            text=self._wording.describe(entry),
            data=_json(entry.data),
        )

    def _write(self, time: float, row: str, /, **cells: Any) -> None:
        whole = self._blank | {"time": time, "day": int(time // DAY), "row": row}
        # A need declared since the first row has no column.
        whole |= {name: cell for name, cell in cells.items() if cell is not None and name in whole}
        if self._csv is None:
            self._file.write(json.dumps(whole) + "\n")
        else:
            self._csv.writerow(map(_as_cell, whole.values()))


def _json(data: dict[str, Any]) -> str:
    return json.dumps(data, ensure_ascii=False, sort_keys=True) if data else ""


def _holds_numbers(column: str) -> bool:
    return column in ("time", "day", "mood") or column.startswith(NEED_PREFIX)


def _as_cell(value: object) -> object:
    is_risky = isinstance(value, str) and _NOT_TEXT_TO_A_SPREADSHEET.match(value)
    return f"'{value}" if is_risky else value


def read_recording(path: str | PathLike[str]) -> Iterator[Row]:
    """The rows as they were recorded, alike from either format."""
    path = Path(path)
    check_format(path)
    with path.open(encoding="utf-8", newline="") as file:
        is_csv = path.suffix.lower() == ".csv"
        try:
            for row in _csv_rows(file) if is_csv else map(json.loads, file):
                if not isinstance(row, dict) or not row.keys() >= {*_LEADING_COLUMNS, "digest"}:
                    raise ValueError("it lacks a recording's columns")
                yield row
        except (ValueError, csv.Error) as error:
            raise InputError(f"{path} is not a recording: {error}.") from None


def _csv_rows(file: Iterable[str]) -> Iterator[Row]:
    reader = csv.DictReader(file)
    while True:
        # The limit is the whole process's, so it is lifted only while a row is read.
        usual = csv.field_size_limit(_LONGEST_CELL)
        try:
            cells = next(reader, None)
        finally:
            csv.field_size_limit(usual)
        if cells is None:
            return
        yield _from_cells(cells)


def _from_cells(cells: dict[str, str]) -> Row:
    if None in cells or None in cells.values():
        raise ValueError("a row does not fit the header")
    return {
        column: json.loads(cell or "null") if _holds_numbers(column) else cell.removeprefix("'")
        for column, cell in cells.items()
    }
