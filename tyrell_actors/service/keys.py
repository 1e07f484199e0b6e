"""Idempotency keys: the calls that have been applied, so that a retry is only answered."""

from collections import OrderedDict
from collections.abc import Sequence

import msgspec

from tyrell_actors.definitions.schema import show
from tyrell_actors.errors import InputError
from tyrell_actors.service.database import Change, KeyRow
from tyrell_actors.service.protocol import Call, Code, RpcError
from tyrell_mailbox.plain import digest_of_bytes

PARAMETER = "idempotency_key"
LONGEST = 128

_canonical = msgspec.json.Encoder(order="sorted").encode


def take_key(call: Call) -> str | None:
    """Removes the key from a call's params."""
    key = call.params.pop(PARAMETER, None) if type(call.params) is dict else None
    if key is not None and (type(key) is not str or not 0 < len(key) <= LONGEST):
        raise InputError(f"{PARAMETER} must be text of 1 to {LONGEST} characters, got {show(key)}.")
    return key


def request_digest(call: Call) -> str:
    return digest_of_bytes(_canonical([call.method, call.params]))


class Keys:
    def __init__(self, stored: Sequence[KeyRow], most: int) -> None:
        self._most = most
        self._known = OrderedDict((row[1], row) for row in stored[-most:])
        self._next = stored[-1][0] + 1 if stored else 0
        self.unstored: list[KeyRow] = []

    def recall(self, key: str, request: str) -> bytes | None:
        """The result that this call had, or None if it is new."""
        if (row := self._known.get(key)) is None:
            return None
        if row[2] != request:
            raise RpcError(Code.KEY_REUSED, f"the key {show(key)} was used for a different call.")
        return row[3]

    def remember(self, key: str, request: str, result: bytes) -> None:
        row = self._known[key] = (self._next, key, request, result)
        self._next += 1
        self.unstored.append(row)
        if len(self._known) > self._most:
            self._known.popitem(last=False)

    def add_to(self, change: Change) -> None:
        change.added.keys, self.unstored = self.unstored, []
        change.first_key = self._next - self._most
