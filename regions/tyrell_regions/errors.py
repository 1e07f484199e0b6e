"""What can go wrong while regions run."""


class TyrellError(Exception):
    """The base of every error that the engine raises on purpose."""


class InputError(TyrellError, ValueError):
    """A call was wrong. It changed nothing and was not recorded."""


class Refused(InputError):
    """Raised by a handler before it has changed anything, so there is nothing to undo.

    The game sees it as an `InputError`. A letter that is refused is dropped.
    """


class RegionFailed(TyrellError):
    """Code running in a region raised, or its worker kept dying.

    The world has gone back to its last stop, and can be read and saved.
    """

    def __init__(
        self,
        message: str,
        region: str | None = None,
        time: float | None = None,
        person: str | None = None,
        definition: str | None = None,
        traceback: str = "",
    ) -> None:
        super().__init__(message)
        self.region = region
        self.time = time
        self.person = person
        self.definition = definition
        self.traceback = traceback


class Desync(TyrellError):
    """A replay did not reach the state that was recorded."""

    def __init__(self, region: str, time: float) -> None:
        super().__init__(region, time)
        self.region = region
        self.time = time

    def __str__(self) -> str:
        return (
            f"region {self.region!r} differs from its recorded state at minute {self.time:g}. "
            "A callback probably reads the wall clock, `random` or live game state."
        )


class WorkerLost(Exception):
    """A worker died or hung. The timeline recovers, so games never see this."""

    def __init__(self, channel: object, pid: int, fate: str) -> None:
        super().__init__(pid, fate)
        self.channel = channel
        """Workers on two machines can have one pid, so this says which it was."""
        self.pid = pid
        self.fate = fate
        """What became of it, in words that follow "the worker"."""
