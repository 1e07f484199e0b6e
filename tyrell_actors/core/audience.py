# Compiled by mypyc.
"""What the game is listening to and looking at. It decides what is reported, never what happens."""

from typing import Any, final


@final
class Audience:
    def __init__(
        self,
        events: set[str],
        focus: set[str],
        watched: set[str],
        all_bodies: bool,
        bodies: bool,
        recording: bool,
    ) -> None:
        self.events = events
        self.focus = focus
        self.watched = watched
        """People whose decisions are recorded in full wherever they are."""
        self.all_bodies = all_bodies
        """Whether the game judges nearness itself, and so needs everyone's body."""
        self.bodies = bodies
        """Whether any body is to be reported."""
        self.recording = recording
        self.log = "log" in events
        self.arrive = "arrive" in events
        self.decided = "decided" in events

    def __reduce__(self) -> tuple[Any, ...]:
        sets = (self.events, self.focus, self.watched)
        return Audience, (*sets, self.all_bodies, self.bodies, self.recording)
