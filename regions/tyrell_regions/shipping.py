"""Definitions on their way to a worker."""

import io
import marshal
import pickle
from functools import cache
from types import CodeType
from typing import Any

from tyrell_regions.errors import TyrellError


class Unshippable(TyrellError):
    """A definition holds something that cannot be copied to another process."""


@cache
def _pickler_class() -> Any:
    import cloudpickle  # noqa: PLC0415 - only worlds with workers need it

    class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
        def reducer_override(self, value: object) -> Any:
            # Left to itself cloudpickle drops the file name, which a worker's tracebacks need.
            if isinstance(value, CodeType):
                return marshal.loads, (marshal.dumps(value),)
            return super().reducer_override(value)

    return Pickler


def ship(definitions: object) -> bytes:
    shipped = io.BytesIO()
    try:
        _pickler_class()(shipped).dump(definitions)
    except Exception as error:
        raise Unshippable(str(error)) from error
    return shipped.getvalue()


def unship(shipped: bytes) -> Any:
    """Only for what `ship` made in the parent process."""
    try:
        return pickle.loads(shipped)
    except Exception as error:
        raise Unshippable(
            f"a worker cannot rebuild the definitions ({type(error).__name__}: {error}). "
            "It imports the modules that callbacks come from, so each must be importable."
        ) from error
