"""Everything that the commands print goes through here, so that a world's text stays text."""

import argparse
import re
import sys
from typing import NoReturn, TextIO

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
"""What a terminal would obey, but for tab and newline, and the marks that reorder a line."""


def inert(text: str) -> str:
    """With each control character spelt out, as in `\\x1b`."""
    return _CONTROLS.sub(lambda control: ascii(control[0])[1:-1], text)


def say(text: str, file: TextIO | None = None) -> None:
    print(inert(text), file=file, flush=True)


def complain(problem: object) -> None:
    say(f"tyrell: {problem}", sys.stderr)


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(inert(message))  # It quotes unknown arguments as they came.
