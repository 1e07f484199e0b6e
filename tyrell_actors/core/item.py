# Compiled by mypyc.
"""A native array must name the class of its items. A common base lets one hold several kinds."""

from mypy_extensions import i64, mypyc_attr


@mypyc_attr(acyclic=True)
class Item:
    def warm(self) -> i64:
        """Reads the fields that most decisions will: see `warming`."""
        return 0
