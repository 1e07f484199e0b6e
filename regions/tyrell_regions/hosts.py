# Compiled by mypyc.
"""Requests to several hosts at once, and what their latest reports said."""

from collections.abc import Iterator
from typing import Any, final

from tyrell_mailbox.directory import Directory
from tyrell_mailbox.envelope import Envelope
from tyrell_regions.channel import NO_DEADLINE, Channel
from tyrell_regions.faults import Fault, earliest
from tyrell_regions.region import News
from tyrell_regions.report import silence
from tyrell_regions.time import NEVER


@final
class Host:
    def __init__(self, index: int, channel: Channel) -> None:
        self.index = index
        self.channel = channel
        self.latest = silence()
        self.busy = False
        self.blank = index > 0
        """Whether it has yet to be given the declarations."""
        self.restarts = 0

    def post(self, operation: str, *args: Any) -> None:
        self.busy = True
        self.channel.post(operation, args)

    def revive(self) -> None:
        """Abandons the request in hand, and replaces the worker if it was lost."""
        self.busy = False
        if self.channel.revive():
            self.latest = silence()
            self.blank = True
            self.restarts += 1


@final
class Hosts:
    """The caller's own host, first, and any workers that have been put to use."""

    def __init__(self, local: Channel) -> None:
        self.local = Host(0, local)
        self.all = [self.local]
        self.directory = Directory()
        self.deadline = NO_DEADLINE
        """When `waiting` should next pause."""
        self.may_skip_frames = False
        """Whether a pause lasts until the game's next frame, and the clock can spare that."""
        self.news: list[News] = []
        self._mail: list[Envelope] = []
        self._results: dict[str, Any] = {}
        self._faults: list[Fault] = []

    def waiting(self) -> Iterator[None]:
        """Gathers the replies, pausing whenever the deadline has passed."""
        while not self._gather(self.deadline, self.deadline):
            yield

    def waiting_long(self) -> Iterator[None]:
        """For slow requests. A frame that slept on them would wake late, with every core busy."""
        while not self._gather(self.deadline, 0.0 if self.can_pause_frame() else self.deadline):
            yield

    def can_pause_frame(self) -> bool:
        return self.may_skip_frames and self.deadline < NO_DEADLINE

    def longest_seconds(self) -> float:
        """Of the workers' latest requests."""
        return max([host.latest.seconds for host in self.all])

    def wait(self) -> None:
        self._gather(NO_DEADLINE, NO_DEADLINE)

    def finish(self, work: Iterator[None]) -> None:
        """Runs work that could pause to its end, whatever the deadline."""
        for _ in work:
            self.wait()

    def _gather(self, deadline: float, workers_deadline: float) -> bool:
        for host in self.all:
            if not host.busy:
                continue
            report = host.channel.poll(deadline if host is self.local else workers_deadline)
            if report is None:
                return False
            host.busy = False
            host.latest = report
            if report.mail:
                self._mail.extend(report.mail)
            if report.news:
                self.news.extend(report.news)
            if report.faults:
                self._faults.extend(report.faults)
            if report.results:
                self._results.update(report.results)
            if report.roll:
                self.directory.update(host.index, report.roll)
        if self._faults:
            fault = earliest(self._faults)
            self.forget()
            raise fault
        return True

    def take_mail(self) -> list[Envelope]:
        mail = self._mail
        self._mail = []
        return mail

    def take_results(self) -> dict[str, Any]:
        results = self._results
        self._results = {}
        return results

    def forget(self) -> None:
        """Drops what was gathered for an operation that will not be finished."""
        self.news, self._mail, self._results, self._faults = [], [], {}, []

    def due(self) -> int:
        due = NEVER
        for host in self.all:
            due = min(due, host.latest.due)
        return due

    def alarm(self) -> int:
        alarm = NEVER
        for host in self.all:
            alarm = min(alarm, host.latest.alarm)
        return alarm

    def has_mail(self) -> bool:
        return any(host.latest.has_mail for host in self.all)
