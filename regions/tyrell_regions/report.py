# Compiled by mypyc.
"""What a host says after each thing it is asked to do."""

from typing import Any, final

from tyrell_mailbox.envelope import Envelope, Sack
from tyrell_regions.faults import Fault
from tyrell_regions.region import News
from tyrell_regions.time import NEVER


@final
class Report:
    def __init__(
        self,
        due: int,
        alarm: int,
        has_mail: bool,
        has_writes: bool,
        holds_mail: bool,
        mail: list[Envelope],
        news: list[News],
        roll: dict[str, bool],
        faults: list[Fault],
        results: dict[str, Any],
        seconds: float = 0.0,
    ) -> None:
        self.due = due
        """No event is due before this."""
        self.alarm = alarm
        self.has_mail = has_mail
        """Whether mail may be waiting for the barrier."""
        self.has_writes = has_writes
        self.holds_mail = holds_mail
        """Whether mail between the host's own regions is ready for the next delivery."""
        self.mail = mail
        """Mail for the sequencer to deal."""
        self.news = news
        self.roll = roll
        self.faults = faults
        self.results = results
        """What each region answered."""
        self.seconds = seconds
        """How long a worker took over the request."""

    def __reduce__(self) -> tuple[Any, ...]:
        flags = (self.due, self.alarm, self.has_mail, self.has_writes, self.holds_mail)
        contents = (Sack(self.mail), self.news, self.roll, self.faults, self.results)
        return Report, (*flags, *contents, self.seconds)


def silence() -> Report:
    """The report of a host that holds nothing."""
    return Report(NEVER, NEVER, False, False, False, [], [], {}, [], {})
