"""Turns a world file's bytes into data, or says what is wrong with them."""

import json
import os
import re
import tomllib
from collections import Counter
from pathlib import Path
from typing import Any

from tyrell_actors.definitions.schema import show
from tyrell_actors.errors import DefinitionError
from tyrell_mailbox.plain import INPUT_DEPTH

LARGEST_FILE = 2**30
"""In bytes. A world of 200,000 people takes under a tenth of it."""

_TOO_DEEP = f"is nested too deeply: a field may hold at most {INPUT_DEPTH} levels."
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_ENDLESS_KEY = rf"(?m)(?:^[ \t]*+\[{{0,2}}|[{{,])(?:{_KEY_PART}\.){{{2 * INPUT_DEPTH}}}"
"""tomllib takes quadratic time over a dotted key, so a long one is refused before it starts."""


def read_world_text(path: str | os.PathLike[str]) -> Any:
    """The file's data. A `DefinitionError` leaves it to the caller to name the file."""
    file = Path(path)
    parse = {".json": _parse_json, ".toml": _parse_toml}.get(file.suffix.lower())
    if parse is None:
        raise DefinitionError("a world file's name must end in .json or .toml.")
    try:
        if (size := file.stat().st_size) > LARGEST_FILE:
            raise DefinitionError(f"has {size:,} bytes; the limit is {LARGEST_FILE:,}.")
        if not (content := file.read_bytes()):
            raise DefinitionError("is empty.")  # Valid TOML, but more likely a failed export.
        return parse(content)
    except DefinitionError:
        raise
    except OSError as error:
        raise DefinitionError(f"cannot be read: {error.strerror}.") from None
    except RecursionError:
        raise DefinitionError(_TOO_DEEP) from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise DefinitionError(f"line {line} is not UTF-8 text; save the file as UTF-8.") from None
    except ValueError as error:
        raise DefinitionError(f"is not valid {file.suffix[1:].upper()}: {error}.") from None


def _parse_json(content: bytes) -> Any:
    # NaN gets through here, so that the error can name the definition and the field.
    return json.loads(content, object_pairs_hook=_table)


def _table(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table = dict(pairs)
    if len(table) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        where = show(table.get("id", table))
        raise DefinitionError(f"the key {show(key)} is given twice in {where}.")
    return table


def _parse_toml(content: bytes) -> Any:
    text = content.decode("utf-8-sig")
    if re.search(_ENDLESS_KEY, text):
        raise DefinitionError(_TOO_DEEP)
    return tomllib.loads(text)
