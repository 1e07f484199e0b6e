"""The engine's warnings, which follow the host's logging set-up and never change it."""

import logging


def warn(event: str, **details: object) -> None:
    import structlog  # noqa: PLC0415 - slow to import, and most runs never warn

    if structlog.is_configured():
        structlog.get_logger("tyrell").warning(event, **details)
    else:
        # Left to itself structlog prints to stdout, which belongs to the game.
        listed = ", ".join(f"{name}={value!r}" for name, value in details.items())
        logging.getLogger("tyrell").warning(f"{event} ({listed})" if listed else event)
