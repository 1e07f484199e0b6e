"""The database of format version 1 that the tests keep, as a crash left it.

Run this file to write it again: `python tests/service/kept_database.py`. Do so only when the rules
are meant to have changed, since its purpose is to show that old files still open.
"""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from service_scenes import servers

DATABASE = Path(__file__).with_name("data") / "format_1.db.gz"
EXPECTED = DATABASE.with_name("format_1.json")
KEYED_CALL = {"minutes": 7, "idempotency_key": "last-turn"}


def main():
    with TemporaryDirectory() as folder, servers(folder) as serve:
        server = serve()
        server("place", id="pier", region="quay", hours=[6, 22])
        server("link", a="canteen", b="pier", minutes=3)
        server("advance", minutes=200)
        server("keep", key="tide", value="high")
        server("person", id="newcomer", home="pier")
        server("advance", **KEYED_CALL)
        expected = {"hash": server("hash"), "now": server("now")}
        server.kill()
        file = Path(folder) / "world.db"
        with closing(sqlite3.connect(file)) as database:
            database.execute("VACUUM")  # Closing then folds the write-ahead log into the file.
        DATABASE.write_bytes(gzip.compress(file.read_bytes(), mtime=0))
        EXPECTED.write_text(json.dumps(expected, indent=2) + "\n")


if __name__ == "__main__":
    main()
