"""The engine's warnings, which follow the host's logging set-up and never change it."""

import logging


def warn(event: str, **details: object) -> None:
    import structlog  # noqa: PLC0415 - slow to import, and most runs never warn

    if structlog.is_configured():
        logger = structlog.get_logger("tyrell")
    else:
        # Left to itself structlog prints to stdout, which belongs to the game.
        renderer = structlog.processors.KeyValueRenderer(key_order=["event"])
        logger = structlog.wrap_logger(logging.getLogger("tyrell"), processors=[renderer])
    logger.warning(event, **details)
