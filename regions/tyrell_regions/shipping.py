"""Definitions on their way to a worker."""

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
