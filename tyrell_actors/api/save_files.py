"""Saves on disk."""

import os
import secrets
import shutil
import sys
from contextlib import suppress
from pathlib import Path

from tyrell_actors.definitions.schema import show
from tyrell_actors.errors import SaveError

FilePath = str | os.PathLike[str]

LARGEST_SAVE = 8 << 30
"""Bytes. A world of 200,000 people with its history takes a fraction of this."""


def read_save(path: FilePath) -> bytes:
    file = _as_path(path)
    try:
        if file.exists() and not file.is_file():
            raise SaveError(f"cannot read the save {str(file)!r}: it is not a file.")
        if file.stat().st_size > LARGEST_SAVE:
            raise SaveError(f"{str(file)!r} is over {LARGEST_SAVE >> 30} GB, too large for a save.")
        return file.read_bytes()
    except OSError as error:
        raise SaveError(f"cannot read the save {str(file)!r}: {error.strerror}.") from error


def write_save(path: FilePath, content: bytes) -> None:
    file = _as_path(path)
    try:
        if file.exists() and not file.is_file():
            raise SaveError(f"cannot write the save {str(file)!r}: it is not a file.")
        write_atomically(file, content)
    except OSError as error:
        raise SaveError(f"cannot write the save {str(file)!r}: {error.strerror}.") from error


def write_atomically(path: Path, content: bytes) -> None:
    """Whatever happens meanwhile, the file holds either what it held before or all of `content`."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{target.name[:48]}.{secrets.token_hex(4)}.tmp")
    try:
        with draft.open("xb") as file:
            with suppress(OSError):  # There is no previous file, or the disk has no permissions.
                shutil.copymode(target, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except BaseException:
        draft.unlink(missing_ok=True)
        raise
    if sys.platform != "win32":
        with suppress(OSError):  # Some file systems cannot sync a folder.
            folder = os.open(target.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)


def _as_path(path: object) -> Path:
    name = os.fspath(path) if isinstance(path, os.PathLike) else path
    if not isinstance(name, str) or not name or "\0" in name:
        raise SaveError(f"a save's path must name a file, got {show(path)}.")
    return Path(name)
