"""The game's listeners, and the events waiting for them."""

from collections import deque
from collections.abc import Callable, Mapping
from typing import Any

from tyrell_actors.definitions.schema import show
from tyrell_actors.errors import DefinitionError, InputError, suggest
from tyrell_actors.events import CORE_EVENTS
from tyrell_actors.views import View

Listener = Callable[[Any], object]

LONGEST_CHAIN = 1000
"""How many times over, at one stop, a listener's input may cause another's."""


class Listeners:
    def __init__(self) -> None:
        self.kinds: dict[str, type[View]] = dict(CORE_EVENTS)
        self.built_in = set(CORE_EVENTS)
        self.by_name: dict[str, tuple[Listener, ...]] = {}
        self.waiting: deque[tuple[Listener, Any, int]] = deque()
        """Each call still to make, with how many listeners' inputs led to it."""
        self.hearing: Any = None
        """The event whose listener is running."""
        self._depth = 0

    def learn(self, kinds: Mapping[str, type[View]]) -> None:
        self.kinds.update(kinds)
        self.built_in.update(kinds)

    def add(self, name: str, listener: Listener) -> None:
        if not isinstance(name, str) or not (
            name in self.kinds or name == "*" or name.startswith("timer:")
        ):
            raise InputError(f"on: there is no event {show(name)}.{suggest(name, self.kinds)}")
        if not callable(listener):
            raise InputError(f"on: the listener must be a function, got {show(listener)}.")
        self.by_name[name] = (*self.by_name.get(name, ()), listener)

    def remove(self, name: str, listener: Listener) -> None:
        left = list(self.by_name.get(name, ()))
        if listener not in left:
            return
        left.remove(listener)
        self.by_name[name] = tuple(left)
        if not left:
            del self.by_name[name]

    def wanted(self) -> set[str]:
        return set(self.kinds if "*" in self.by_name else self.by_name)

    def announce(self, name: str, time: float, payload: dict[str, Any]) -> None:
        cls: Any = self.kinds[name]
        for heard_as in (name, f"timer:{payload['name']}") if name == "timer" else (name,):
            if heard_as in self.by_name or "*" in self.by_name:
                try:
                    event = cls(event=heard_as, time=time, **payload)
                except TypeError as error:
                    fields = [f for f in cls.__struct_fields__ if f not in ("event", "time")]
                    raise DefinitionError(
                        f"event {name!r} has the fields {show(fields)}, but at minute {time:g} "
                        f"it was emitted with {show(list(payload))}."
                    ) from error
                self.queue(heard_as, event)

    def queue(self, name: str, event: View) -> None:
        to_all = self.by_name.get("*", ()) if name in self.kinds else ()
        for listener in (*self.by_name.get(name, ()), *to_all):
            self.waiting.append((listener, event, self._depth))

    def deliver(self) -> None:
        """Calls the listeners. If one raises, the rest are called at the next chance."""
        if self.hearing is not None:
            return
        try:
            while self.waiting:
                listener, self.hearing, depth = self.waiting.popleft()
                self._depth = depth + 1
                if self._still_listens(listener, self.hearing.event):
                    listener(self.hearing)
        finally:
            self.hearing = None
            self._depth = 0

    def _still_listens(self, listener: Listener, name: str) -> bool:
        return listener in self.by_name.get(name, ()) or listener in self.by_name.get("*", ())

    def cause(self) -> str | None:
        """Names the event being heard, in a way that does not depend on when it is heard."""
        event = self.hearing
        if event is None:
            return None
        if self._depth > LONGEST_CHAIN:
            raise InputError(
                f"listeners for {event.event!r} keep making inputs that call them again, "
                "so time cannot pass."
            )
        about = (getattr(event, field, "") for field in ("id", "who", "name"))
        return f"{event.event} {event.time!r} {next(filter(None, about), '')}"
