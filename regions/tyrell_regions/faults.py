"""An exception raised inside a region, in a form that can cross between processes."""

import traceback
from typing import Any, TypeVar

from tyrell_regions.errors import InputError, Refused, RegionFailed, TyrellError
from tyrell_regions.time import to_minutes

E = TypeVar("E", bound=Exception)


class Fault(Exception):
    """Where and when a region raised. The timeline decides what the game is told."""

    def __init__(
        self, time: int, region: str, culprit: tuple[str | None, str | None], error: Exception
    ) -> None:
        super().__init__(f"{type(error).__name__}: {error}")
        self.time = time
        self.region = region
        self.resident, self.definition = culprit
        self.text = "".join(traceback.format_exception(error))
        self.complaint = str(error) if isinstance(error, TyrellError) else None
        """The message, when the engine itself objected."""
        self.refused = isinstance(error, Refused)
        self.in_mail = False
        """Whether a letter's handler raised, as opposed to a queued event."""
        self.__cause__ = error

    def __reduce__(self) -> tuple[Any, ...]:
        # The original exception stays behind: it may not survive pickling.
        return Exception.__new__, (Fault, *self.args), self.__dict__

    def as_failure(self) -> RegionFailed:
        if not self.region:
            message = self.complaint or f"a host failed in {self.definition}: {self}"
            return self._explain(RegionFailed(message, traceback=self.text))
        minute = to_minutes(self.time)
        about = f", for {self.resident!r}" if self.resident else ""
        about += f", in {self.definition}" if self.definition else ""
        message = f"region {self.region!r} failed at minute {minute:g}{about}: {self}"
        return self._explain(
            RegionFailed(message, self.region, minute, self.resident, self.definition, self.text)
        )

    def as_input_error(self, name: str) -> TyrellError:
        if self.complaint is not None:
            return InputError(self.complaint)
        return self._explain(InputError(f"input {name!r} raised {self}, and was undone"))

    def _explain(self, error: E) -> E:
        error.__cause__ = self.__cause__
        if self.__cause__ is None:
            error.add_note(f"In a worker:\n{self.text}")
        return error


def earliest(faults: list[Fault]) -> Fault:
    """The one to report: the same whichever hosts the regions are on."""
    return min(faults, key=lambda fault: (fault.time, fault.region))
