"""How much the service takes from its clients, and how much it keeps."""

import attrs

from tyrell_actors.definitions.types import Amount, AtLeastOne, Positive

_MIB = 1 << 20


@attrs.frozen(kw_only=True)
class Limits:
    """The bounds of one service."""

    message_bytes: AtLeastOne = _MIB
    """The largest request body or WebSocket message."""
    nesting: AtLeastOne = 40
    """How deeply a message's arrays and objects may nest."""
    batch: AtLeastOne = 1000
    """Calls in one batch."""
    reply_bytes: AtLeastOne = 32 * _MIB
    """Once a batch's replies exceed this, its remaining calls are refused."""
    connections: AtLeastOne = 256
    """Open WebSockets and HTTP calls in progress, together."""
    advance_minutes: Positive = 10_080.0
    """How far forward one call may move the clock."""
    subscriptions: AtLeastOne = 256
    """Event names that one client may subscribe to."""
    backlog_bytes: AtLeastOne = 16 * _MIB
    """Events held for one client. A client further behind than this is dropped."""
    resume_seconds: Amount = 60.0
    """How long a client that lost its connection has to resume."""
    keys: AtLeastOne = 100_000
    """How many of the latest idempotency keys are remembered."""
    history_inputs: AtLeastOne = 100_000
    """Inputs kept in history. Beyond this the oldest are folded into a checkpoint."""
    history_bytes: AtLeastOne = 128 * _MIB
    """The same, for the size of those inputs."""
