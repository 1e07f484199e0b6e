"""Definitions on their way to a worker."""

import pickle
from typing import Any

from tyrell_regions.errors import TyrellError


class Unshippable(TyrellError):
    """A definition holds something that cannot be copied to another process."""


def ship(definitions: object) -> bytes:
    import cloudpickle  # noqa: PLC0415 - only worlds with workers need it

    try:
        shipped: bytes = cloudpickle.dumps(definitions)
    except Exception as error:
        raise Unshippable(str(error)) from error
    return shipped


def unship(shipped: bytes) -> Any:
    """Only for what `ship` made in the parent process."""
    try:
        return pickle.loads(shipped)
    except Exception as error:
        raise Unshippable(
            f"a worker cannot rebuild the definitions ({type(error).__name__}: {error}). "
            "It imports the modules that callbacks come from, so each must be importable."
        ) from error
