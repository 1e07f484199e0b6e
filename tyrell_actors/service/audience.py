"""Gives each client the events that it subscribed to, and the bodies in its own focus."""

from collections.abc import Callable
from functools import partial
from time import monotonic
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tyrell_actors.api.commands import checked
from tyrell_actors.definitions.schema import show
from tyrell_actors.definitions.types import Count, Id, Ids
from tyrell_actors.errors import InputError, suggest
from tyrell_actors.events import Disembody
from tyrell_actors.service.limits import Limits
from tyrell_actors.service.logs import log
from tyrell_actors.service.methods import Method, method_of
from tyrell_actors.service.metrics import Metrics
from tyrell_actors.service.mirror import come_to_rest
from tyrell_actors.service.protocol import Code, RpcError, encode
from tyrell_actors.service.sessions import Line, Session
from tyrell_actors.views import Body
from tyrell_actors.world import World

TOO_SLOW = 4008
RESUMED_ELSEWHERE = 4009
_BODY_EVENTS = frozenset(("embody", "step", "disembody"))
_LONGEST_NAME = 256


class Standing(Struct, frozen=True):
    """A client's session."""

    session: str
    seq: int
    """The number of its newest event."""
    events: list[str]
    focus: list[str]


class Resumption(Standing, frozen=True):
    """The session that a client has after `resume`."""

    resync: bool
    """True if the old one is gone: subscribe and focus again, and read the world afresh."""


class Audience:
    """The world listens for, and focuses on, whatever any session does."""

    def __init__(self, world: World, limits: Limits, metrics: Metrics) -> None:
        self._world = world
        self._limits = limits
        self._metrics = metrics
        self._sessions: dict[str, Session] = {}
        self._subscribers: dict[str, list[Session]] = {}
        self._viewers: list[Session] = []
        self._listening: dict[str, Callable[[], None]] = {}
        self._own_focus = set(world._engine.focus)
        self._lost: list[Session] = []
        """Sessions that fell too far behind, to be forgotten once the world is at rest."""

    def methods(self) -> list[Method]:
        calls = (self.subscribe, self.unsubscribe, self.focus, self.bodies, self.resume)
        return [method_of(c.__name__, c, changes=False, needs_session=True) for c in calls]

    # What a client calls

    def subscribe(self, session: Session, events: Ids) -> Standing:
        """Adds to the events that this client is sent. "*" is every kind."""
        wanted, most = session.events | self._read_events("subscribe", events), self._limits
        if len(wanted) > most.subscriptions:
            problem = f"a client may subscribe to {most.subscriptions} events."
            raise RpcError(Code.OVER_LIMIT, problem)
        session.events = wanted
        self._attend()
        return _standing(session)

    def unsubscribe(self, session: Session, events: Ids) -> Standing:
        """Stops sending this client some events, or with "*" all."""
        names = self._read_events("unsubscribe", events)
        session.events = set() if events in ("*", ["*"]) else session.events - names
        self._attend()
        return _standing(session)

    def focus(self, session: Session, regions: Ids) -> Standing:
        """Replaces the regions in this client's view, and brings its bodies up to date."""
        wanted = set(checked("focus", "regions", Ids, regions))
        known = self._world._engine.cluster.region_ids()
        for region in sorted(wanted.difference(known)):
            raise InputError(f"focus: there is no region {show(region)}.{suggest(region, known)}")
        session.focus = wanted
        self._attend()
        near = {body.id: body for body in self.bodies(session)}
        for id in sorted(session.embodied - near.keys()):
            self._hide(session, id, self._world.now)
        for id, body in near.items():
            if id not in session.embodied:
                session.embodied.add(id)
                self._tell(session, "embody", encode(replace(body, event="embody")))
        return _standing(session)

    def bodies(self, session: Session) -> list[Body]:
        """The bodies in this client's view, by id."""
        return [b for b in self._world.bodies() if not session.focus.isdisjoint(self._regions(b))]

    def resume(self, current: Session, session: Id, after: Count) -> Resumption:
        """Takes up an earlier session, and sends its events from the one after `after`."""
        old = self._sessions.get(checked("resume", "session", Id, session))
        after, line = checked("resume", "after", Count, after), current.line
        if old is None or line is None or old in self._lost or not old.can_follow(after):
            return _resumption(current, resync=True)
        if old is not current:
            if old.line is not None:
                old.line.hang_up(RESUMED_ELSEWHERE, "the session was resumed elsewhere")
            current.line, old.line, line.session = None, line, old
            self._forget([current])
        old.sent = after
        return _resumption(old, resync=False)

    def _read_events(self, call: str, events: object) -> set[str]:
        kinds, names = (
            self._world._engine.listeners.kinds,
            set(checked(call, "events", Ids, events)),
        )
        for name in sorted(names - {"*", *kinds}):
            if not name.startswith("timer:") or len(name) > _LONGEST_NAME:
                raise InputError(f"{call}: there is no event {show(name)}.{suggest(name, kinds)}")
        return (names | set(kinds)) - {"*"} if "*" in names else names

    # Coming and going

    def join(self, line: Line) -> Session:
        session = Session(self._limits.backlog_bytes)
        self._sessions[session.id], session.line = session, line
        return session

    def leave(self, line: Line) -> None:
        if line.session.line is line:
            line.session.line, line.session.left_at = None, monotonic()

    def tidy(self) -> None:
        """Forgets the sessions that can no longer be resumed."""
        waiting = [session for session in self._sessions.values() if session.line is None]
        waiting.sort(key=lambda session: (bool(session.events or session.focus), session.left_at))
        spare = len(waiting) - self._limits.connections
        oldest = monotonic() - self._limits.resume_seconds
        over = [s for index, s in enumerate(waiting) if index < spare or s.left_at < oldest]
        if over or self._lost:
            self._forget([*over, *self._lost])
            self._lost = []

    def close(self) -> None:
        self._forget(list(self._sessions.values()))

    def _forget(self, sessions: list[Session]) -> None:
        come_to_rest(self._world._engine)
        for session in sessions:
            self._sessions.pop(session.id, None)
        self._attend()

    def _attend(self) -> None:
        world, sessions = self._world, self._sessions.values()
        self._viewers = [session for session in sessions if session.focus or session.embodied]
        self._subscribers = {}
        for session in sessions:
            for name in session.events - _BODY_EVENTS:
                self._subscribers.setdefault(name, []).append(session)
        wanted = {*self._subscribers, *(_BODY_EVENTS if self._viewers else ())}
        for name in self._listening.keys() - wanted:
            self._listening.pop(name)()
        for name in wanted - self._listening.keys():
            listener = self._hear_body if name in _BODY_EVENTS else partial(self._hear, name)
            self._listening[name] = world.on(name, listener)
        focus = self._own_focus.union(*(session.focus for session in sessions))
        # A rewind may have undone a region's declaration.
        focus.intersection_update(world._engine.cluster.region_ids())
        if focus != set(world._engine.focus):
            world.focus(sorted(focus))

    # What the world says

    def _hear(self, name: str, event: Any) -> None:
        encoded = encode(event)
        for session in self._subscribers.get(name, ()):
            self._tell(session, name, encoded)

    def _hear_body(self, body: Body | Disembody) -> None:
        regions = self._regions(body) if isinstance(body, Body) else ()
        encoded: dict[str, bytes] = {}
        for session in self._viewers:
            if not session.focus.isdisjoint(regions):
                name = "step" if body.id in session.embodied else "embody"
                session.embodied.add(body.id)
                if name not in encoded:
                    encoded[name] = encode(replace(body, event=name))
                self._tell(session, name, encoded[name])
            elif body.id in session.embodied:
                self._hide(session, body.id, body.time)

    def _regions(self, body: Body) -> list[str]:
        places = [body.place] if body.travel is None else [body.travel.origin, body.travel.to]
        return [self._world._engine.rules.atlas.place(place).region for place in places]

    def _hide(self, session: Session, id: str, time: float) -> None:
        session.embodied.remove(id)
        self._tell(session, "disembody", encode(Disembody("disembody", time, id)))

    def _tell(self, session: Session, name: str, event: bytes) -> None:
        if name in session.events and not session.add(event):
            session.events = set()
            self._lost.append(session)
            if session.line is not None:
                self._metrics.dropped.inc()
                log.warning("dropped a slow client", backlog_bytes=self._limits.backlog_bytes)
                session.line.hang_up(TOO_SLOW, "too far behind with events")


def _standing(session: Session) -> Standing:
    return Standing(session.id, session.latest, sorted(session.events), sorted(session.focus))


def _resumption(session: Session, *, resync: bool) -> Resumption:
    events, focus = sorted(session.events), sorted(session.focus)
    return Resumption(session.id, session.latest, events, focus, resync)
