# Compiled by mypyc.
"""A native array must name the class of its items. A common base lets one hold several kinds."""

from mypy_extensions import mypyc_attr


@mypyc_attr(acyclic=True)
class Item:
    pass
