"""Applies behaviour checks to a world that somebody else is running."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self

import attrs

from tyrell_actors.api.commands import checked
from tyrell_actors.definitions.schema import show
from tyrell_actors.definitions.types import Ids
from tyrell_actors.errors import InputError, suggest
from tyrell_actors.events import Logged
from tyrell_actors.tools.census import Glimpse
from tyrell_actors.tools.checks import Check, Fail, Scratch, sampled_checks, sleeps_in
from tyrell_actors.views import View
from tyrell_actors.world import World

MOST_FAILURES = 200


class Failure(View, frozen=True):
    check: str
    time: float
    who: str | None
    text: str


class Monitor:
    """Call `sample` as the world advances, and `close` at the end. It is a context manager.

    `checks` are names and the game's own checks, by default every one that samples. `vital` names
    more needs that must not stay at their worst. The world may seek and load meanwhile.
    """

    def __init__(
        self, world: World, checks: Iterable[object] | None = None, vital: Sequence[str] = ()
    ) -> None:
        self.world = world
        self.failures: list[Failure] = []
        """At most `MOST_FAILURES`, shared out so that no check's are crowded out by another's."""
        self.skipped: dict[str, str] = {}
        """Why, by check."""
        vital, needs = checked("checks", "vital", Ids, vital), world.definitions("need")
        for need in vital:
            if need not in needs:
                raise InputError(f"vital: there is no need {need!r}.{suggest(need, needs)}")
        known = sampled_checks(vital)
        chosen = [read_check(check, known) for check in (known if checks is None else checks)]
        if known["everyone-sleeps"] in chosen and not sleeps_in(world):
            chosen.remove(known["everyone-sleeps"])
            self.skipped["everyone-sleeps"] = 'no action has the tag "sleep"'
        self._counts: dict[str, int] = {}
        self._running: list[tuple[Check, Scratch, Fail]] = [
            (check, {}, self.failing(check.name)) for check in chosen
        ]
        self._hearing = [running for running in self._running if running[0].heard is not None]
        self._restart()
        self._stops = [world.on("seek", self._restart)]
        if self._hearing:
            self._stops.append(world.on("log", self._hear))

    def failing(self, check: str) -> Fail:
        """The function with which a check records its failures."""

        def fail(text: str, who: str | None = None) -> None:
            counts = self._counts
            if len(self.failures) == MOST_FAILURES:
                noisiest = max(counts, key=counts.__getitem__)
                if counts[noisiest] <= counts.get(check, 0) + 1:
                    return
                counts[noisiest] -= 1
                self.failures.pop(
                    max(i for i, f in enumerate(self.failures) if f.check == noisiest)
                )
            counts[check] = counts.get(check, 0) + 1
            self.failures.append(Failure(check, self.world.now, who, str(text)))

        return fail

    def take_failures(self) -> list[Failure]:
        """Hands over the failures so far, which makes room for more."""
        failures, self.failures, self._counts = self.failures, [], {}
        return failures

    def sample(self) -> list[Glimpse]:
        """Applies every check to the world as it is now, and returns the census they saw."""
        return self._step("sample")

    def close(self) -> None:
        """Stops listening and ends every check."""
        if self._stops:
            self._stop_listening()
            self._step("end")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        if kind is None:
            self.close()
        else:
            self._stop_listening()

    def _stop_listening(self) -> None:
        while self._stops:
            self._stops.pop()()

    def _restart(self, _: object = None) -> None:
        for _, scratch, _ in self._running:
            scratch.clear()
        self._step("start")

    def _step(self, name: str) -> list[Glimpse]:
        people = self.world.palantir.census()
        for check, scratch, fail in self._running:
            scratch["people"] = people
            if (step := getattr(check, name)) is not None:
                step(self.world, scratch, fail)
        return people

    def _hear(self, entry: Logged) -> None:
        for check, scratch, fail in self._hearing:
            assert check.heard is not None
            check.heard(entry, scratch, fail)


def read_check(check: Any, known: Mapping[str, Check]) -> Check:
    """From a name, a dict, or an object with a `name` and steps."""
    if isinstance(check, str):
        if check not in known:
            raise InputError(f"checks: there is no check {check!r}.{suggest(check, known)}")
        return known[check]
    fields = attrs.fields_dict(Check)
    given = check if isinstance(check, Mapping) else {f: getattr(check, f, None) for f in fields}
    for field in given:
        if field not in fields:
            raise InputError(f"checks: a check has no step {show(field)}.{suggest(field, fields)}")
    steps = [step for field, step in given.items() if field != "name" and step is not None]
    if not isinstance(given.get("name"), str) or not steps or not all(map(callable, steps)):
        raise InputError(
            "checks: a check has a name and at least one of the functions start, sample, end "
            f"and heard, got {show(check)}."
        )
    return Check(**given)
