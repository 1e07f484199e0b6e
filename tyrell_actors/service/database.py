"""The SQLite file: a world's checkpoints, journal and position, and the idempotency keys."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import attrs
import msgspec

from tyrell_actors.api.save_files import FilePath
from tyrell_actors.errors import TyrellError

FORMAT_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"Tyrl")

_SCHEMA = f"""
BEGIN;
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
CREATE TABLE head (only INTEGER PRIMARY KEY CHECK (only = 1), json TEXT NOT NULL);
CREATE TABLE journal (number INTEGER PRIMARY KEY, entry BLOB NOT NULL);
CREATE TABLE declarations (number INTEGER PRIMARY KEY, declaration BLOB NOT NULL);
CREATE TABLE checkpoints (number INTEGER PRIMARY KEY, contents BLOB NOT NULL);
CREATE TABLE parts (digest TEXT PRIMARY KEY, state BLOB NOT NULL, notes BLOB NOT NULL);
CREATE TABLE keys (
    number INTEGER PRIMARY KEY, key TEXT NOT NULL, request TEXT NOT NULL, result BLOB NOT NULL
);
COMMIT;
"""


class DatabaseError(TyrellError):
    """The service's database cannot be opened, read or written."""


class Origin(msgspec.Struct, frozen=True):
    """What a history was made with. It replays the same only if all of these are."""

    content: str
    code: str
    save_format: int


class Head(msgspec.Struct, frozen=True):
    """Where the world stands in its history. Times are game milliseconds."""

    origin: Origin
    now: int
    latest: int
    cursor: int
    marks: dict[str, int]
    counters: dict[str, int]
    """Each region's count of events queued and mail sent, which a faithful replay reaches."""


class Contents(msgspec.Struct, frozen=True):
    """A checkpoint, with each region and each section of the board given by its part's digest."""

    time: int
    start: int
    cursor: int
    declared: int
    """How many declarations had been made in play, counting those since dropped."""
    board: dict[str, str]
    regions: dict[str, str]

    def digests(self) -> list[str]:
        return [*self.board.values(), *self.regions.values()]


KeyRow = tuple[int, str, str, bytes]


@attrs.define
class Rows:
    """What a database holds, or what is to be added to it."""

    head: Head
    journal: list[tuple[int, bytes]] = attrs.Factory(list)
    declarations: list[tuple[int, bytes]] = attrs.Factory(list)
    """Those made in play that are older than the journal, and still needed."""
    checkpoints: dict[int, Contents] = attrs.Factory(dict)
    parts: list[tuple[str, bytes, bytes]] = attrs.Factory(list)
    keys: list[KeyRow] = attrs.Factory(list)


@attrs.define
class Change:
    """Takes the database from one stop of the world to a later one."""

    added: Rows
    journal_kept: range = range(0)
    """The entries already stored that stay."""
    declarations_dropped: Iterable[int] = ()
    checkpoints_dropped: Iterable[int] = ()
    parts_dropped: Iterable[str] = ()
    first_key: int = 0


class Database:
    """It holds the file's lock until it is closed. Use it from one thread at a time."""

    def __init__(self, path: FilePath | None) -> None:
        self.name = ":memory:" if path is None else str(Path(path).absolute())
        with self._blamed("open"):
            self._sql = sqlite3.connect(
                self.name, timeout=0.5, isolation_level=None, check_same_thread=False
            )
            try:
                self._claim()
            except BaseException:
                self._sql.close()
                raise

    def _claim(self) -> None:
        sql = self._sql
        sql.execute("PRAGMA locking_mode = EXCLUSIVE")
        owner, version, tables = sql.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) "
            "FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if tables and owner != _APPLICATION_ID:
            raise DatabaseError(f"{self.name} is another program's database.")
        if tables and version != FORMAT_VERSION:
            raise DatabaseError(
                f"{self.name} has format version {version}, and this release reads "
                f"{FORMAT_VERSION}. Upgrade tyrell-actors to open it."
            )
        sql.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
            "PRAGMA journal_size_limit = 16777216; BEGIN EXCLUSIVE; COMMIT;"
        )
        if not tables:
            sql.executescript(_SCHEMA)

    def read(self) -> Rows | None:
        """Everything, or None if no world has been stored yet."""
        run = self._sql.execute
        with self._blamed("read"):
            if (head := run("SELECT json FROM head").fetchone()) is None:
                if run("SELECT count(*) FROM checkpoints").fetchone()[0]:
                    raise DatabaseError(f"{self.name} is damaged. Restore it from a copy.")
                return None
            return Rows(
                msgspec.json.decode(head[0], type=Head),
                run("SELECT * FROM journal ORDER BY number").fetchall(),
                run("SELECT * FROM declarations ORDER BY number").fetchall(),
                {
                    number: msgspec.msgpack.decode(contents, type=Contents)
                    for number, contents in run("SELECT * FROM checkpoints")
                },
                run("SELECT * FROM parts").fetchall(),
                run("SELECT * FROM keys ORDER BY number").fetchall(),
            )

    def write(self, changes: Iterable[Change]) -> None:
        """None of them counts until `commit`."""
        with self._blamed("write"):
            self._sql.execute("BEGIN")
            for change in changes:
                self._drop(change)
                self._add(change.added)

    def commit(self) -> None:
        """Returns once what was written is on the disk."""
        with self._blamed("write"):
            self._sql.commit()

    def _drop(self, change: Change) -> None:
        one, many = self._sql.execute, self._sql.executemany
        one("DELETE FROM journal WHERE number < ?", [change.journal_kept.start])
        one("DELETE FROM journal WHERE number >= ?", [change.journal_kept.stop])
        one("DELETE FROM keys WHERE number < ?", [change.first_key])
        many("DELETE FROM declarations WHERE number = ?", zip(change.declarations_dropped))
        many("DELETE FROM checkpoints WHERE number = ?", zip(change.checkpoints_dropped))
        many("DELETE FROM parts WHERE digest = ?", zip(change.parts_dropped))

    def _add(self, rows: Rows) -> None:
        many, pack = self._sql.executemany, msgspec.msgpack.encode
        self._sql.execute(
            "REPLACE INTO head VALUES (1, ?)", [msgspec.json.encode(rows.head).decode()]
        )
        many("INSERT INTO journal VALUES (?, ?)", rows.journal)
        many("INSERT INTO declarations VALUES (?, ?)", rows.declarations)
        checkpoints = [(number, pack(contents)) for number, contents in rows.checkpoints.items()]
        many("INSERT INTO checkpoints VALUES (?, ?)", checkpoints)
        many("INSERT INTO parts VALUES (?, ?, ?)", rows.parts)
        many("INSERT INTO keys VALUES (?, ?, ?, ?)", rows.keys)

    def close(self) -> None:
        self._sql.close()

    @contextmanager
    def _blamed(self, verb: str) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, msgspec.DecodeError) as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise DatabaseError(f"{self.name} is in use by another process.") from None
            raise DatabaseError(f"cannot {verb} the database {self.name}: {error}.") from error
