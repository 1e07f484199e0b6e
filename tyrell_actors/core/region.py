# Compiled by mypyc.
"""A region of people: the actor, and the `ctx.world` that code running inside it is given."""

from __future__ import annotations

from collections.abc import Callable
from sys import intern
from typing import TYPE_CHECKING, Any, Final, TypeVar, cast, final

from librt.vecs import append, vec
from mypy_extensions import i64

from tyrell_actors.core import clock, records
from tyrell_actors.core.context import Ctx
from tyrell_actors.core.deciding import wake
from tyrell_actors.core.effects import FACTS, KEPT
from tyrell_actors.core.inside import reach, reword_if_unreached
from tyrell_actors.core.logbook import Logbook
from tyrell_actors.core.memo import Memo
from tyrell_actors.core.needs import level_of, refresh_rates
from tyrell_actors.core.person import ACTIVE, GONE, Person
from tyrell_actors.core.presence import let_go, take_in
from tyrell_actors.core.roster import Roster
from tyrell_actors.core.sites import Site
from tyrell_actors.core.streams import Stream, key_of
from tyrell_actors.core.upkeep import ring_alarms, run_timer, run_upkeep
from tyrell_actors.core.warming import warm_to_wake
from tyrell_actors.views import Card
from tyrell_mailbox.envelope import ROOT_REGION, TO_ALL, TO_REGION, TO_RESIDENT
from tyrell_mailbox.plain import plain
from tyrell_regions.errors import InputError, Refused
from tyrell_regions.faults import Fault
from tyrell_regions.queue import Event
from tyrell_regions.region import Region
from tyrell_regions.time import to_minutes, to_ms

if TYPE_CHECKING:
    from tyrell_actors.core.actions import Action
    from tyrell_actors.core.places import Place
    from tyrell_actors.core.rules import Rules

T = TypeVar("T")

AWAKE: Final = "awake"
"""The section of the board that `awaken` writes."""

_UNSET: Final = object()


@final
class RegionWorld(Region):
    """It sees its own people and places, the definitions and the board. All else is mail."""

    def __init__(self, id: str, rules: Rules) -> None:
        super().__init__(intern(id), rules.commons)
        self.rules = rules
        self.people: dict[str, Person] = {}
        """Everyone it owns. The order is not state: loop over `everyone()` instead."""
        self.roster = Roster(self.people)
        self.sites: dict[str, Site] = {}
        self.parts: dict[str, Any] = {}
        """Each module's plain data for this region, as its `init` made it."""
        self.streams: dict[str, Stream] = {}
        self.alarms: list[list[Any]] = []
        self.upkeep = Event(clock.UPKEEP)
        self.decisions: i64 = 0
        self._starts = vec[i64]()
        self.followers: dict[str, dict[str, Person]] = {}
        self.action_in_hand: Action | None = None
        """Named in the report if a callback raises."""
        self._cached = Memo()
        self._in_hand: Person | None = None
        self.book = Logbook(self)

    # Reading

    @property
    def now(self) -> float:
        return to_minutes(self.now_ms)

    def get(self, id: str | None) -> Person | None:
        """Someone this region owns."""
        return None if id is None else self.people.get(id)

    def living(self, id: str) -> Person:
        """Someone here who is not gone. A handler that calls this first refuses cleanly."""
        person = self.people.get(id)
        if person is None or person.status == GONE:
            raise Refused(f"{id!r} is {'not in this region' if person is None else 'gone'}.")
        return person

    def active(self, id: str) -> Person:
        """Like `living`, and not away either."""
        person = self.living(id)
        if person.status != ACTIVE:
            raise Refused(f"{id!r} is away.")
        return person

    def everyone(self, *, gone: bool = False) -> list[Person]:
        """Its people, by id."""
        return [person for person in self.roster.in_order() if gone or person.status != GONE]

    def card(self, id: str) -> Card | None:
        """What is known of anyone, anywhere; None if the id is no person's."""
        row = self.peek_in(self.rules.cards, id)
        return None if row is None else Card(*row)

    def has_card(self, id: str) -> bool:
        """Whether an id is a person's."""
        return self.peek_in(self.rules.cards, id) is not None

    def need_of(self, person: Person, need: str) -> float:
        return level_of(person, self.rules.need_by_id[need])

    def site(self, place: Place) -> Site:
        """The state of one of this region's places."""
        shortcuts = self.rules.sites
        site = shortcuts[place.index] if place.index < len(shortcuts) else None
        return site if site is not None and site.world is self else self._find_site(place)

    def _find_site(self, place: Place) -> Site:
        site = self.sites.get(place.id)
        if site is None:
            site = self.sites[place.id] = Site(self, place)
        shortcuts = self.rules.sites
        shortcuts.extend([None] * (place.index + 1 - len(shortcuts)))
        shortcuts[place.index] = site
        return site

    def is_open(self, place: Place, time: i64) -> bool:
        if place.hours is not None and not place.hours.hold(time):
            return False
        if self.sees_writes_to(self.rules.facts):
            shut = bool(self.peek_in(self.rules.facts, place.closed_key))
        else:
            shut = place.is_shut(self.rules.facts)
        return not shut and (place.parent is None or self.is_open(place.parent, time))

    def kept(self, key: str) -> Any:
        return self.read(KEPT, key)

    def fact(self, key: str, value: Any = _UNSET) -> Any:
        """Reads a fact, or with a value sets it."""
        if value is _UNSET:
            return self.read(FACTS, key)
        self.write(FACTS, key, "=", value)
        return None

    def keep(self, key: str, value: Any) -> None:
        self.write(KEPT, key, "=", value)

    def awaken(self, name: str) -> None:
        """Says that the state now needs a hook. `wants` is asked again after the barrier."""
        if self.read(AWAKE, name) is None:
            self.write(AWAKE, name, "=", True)

    def ctx(self, person: Person | None = None, target: str | None = None) -> Ctx:
        """A context about someone where they are, for conditions and effects."""
        at = person.at if person is not None and person.present else None
        return Ctx(self, person, at, None, target)

    def cached(self, build: Callable[[RegionWorld], T]) -> T:
        """`build(world)`, kept unsaved: an index that must be a pure function of the state."""
        return self._cached.of(build, self)

    # Drawing

    def world_stream(self, name: str) -> Stream:
        """One of this region's own streams. Its draws are state."""
        stream = self.streams.get(name)
        if stream is None:
            stream = self.streams[name] = self.keyed_stream("region", self.id, name)
        return stream

    def keyed_stream(self, *key: object) -> Stream:
        """A throwaway stream: the same seed and key always give the same draws."""
        return Stream(key_of(self.rules.seed, *key))

    # Telling

    def log(self, kind: str, who: str | None = None, data: dict[str, Any] | None = None) -> None:
        self.book.add(kind, who, {} if data is None else plain(data), None, None, None)

    def wants(self, event: str) -> bool:
        """Whether anyone listens for an event. It must never affect the state."""
        return event in self.rules.audience.events

    def emit(self, event: str, /, **payload: Any) -> None:
        if event in self.rules.audience.events:
            self.report(event, plain(payload))

    def send(self, to: str, name: str, *args: Any) -> None:
        """Runs a message's handler in the region that owns `to`: at once if that is this one."""
        self._route(TO_RESIDENT, to, name, list(args))

    def send_to_region(self, region: str, name: str, *args: Any) -> None:
        self._route(TO_REGION, region, name, list(args))

    def broadcast(self, name: str, *args: Any) -> None:
        """Mails every region, this one too."""
        self.post(TO_ALL, "", name, args)

    def input(self, name: str, /, *args: Any, **keywords: Any) -> Any:
        """Makes any of the game's inputs, unrecorded. If it has to travel, the result is None.

        A query works too, and answers from this region alone.
        """
        command = self.rules.commands[name]
        values = command.bind(args, keywords, self.rules, self)
        kind, to = command.address(values, self.rules)
        if command.changes:
            return self._route(kind, to, name, values)
        if command.names_owner(values) and not self._owns(kind, to):
            raise InputError(f"{name}: {to!r} is outside region {self.id!r}, which cannot see it.")
        return command.handler(self, *values)

    def __getattr__(self, name: str) -> Any:
        return reach(self, name)

    def _owns(self, kind: int, to: str) -> bool:
        if kind == TO_RESIDENT:
            return to in self.people or (self.id == ROOT_REGION and not self.has_card(to))
        return kind == TO_REGION and to == self.id

    def _route(self, kind: int, to: str, name: str, args: list[Any]) -> Any:
        if not self._owns(kind, to):
            self.post(kind, to, name, args)
            return None
        try:
            return self.rules.handlers[name](self, *plain(args))
        except Refused:
            return None  # Just as if it had gone by mail.

    # Timing

    def after(self, minutes: float, module: str, item: Any, person: Person | None = None) -> None:
        """Calls a module's `timer(item)` later. A person's timer travels with them."""
        timer = Event(clock.TIMER, person, [module, plain(item)])
        self.schedule(timer, self.now_ms + to_ms(minutes))
        if person is not None:
            person.timers.append(timer)

    def refresh_rates(self, person: Person) -> None:
        """Call after changing anything that a `rate` hook reads."""
        if refresh_rates(person):
            clock.plan_wake(person)

    def count_starts(self, action: Action, count: i64) -> None:
        while len(self._starts) <= action.index:
            self._starts = append(self._starts, 0)
        self._starts[action.index] += count

    @property
    def starts(self) -> dict[str, int]:
        """How often each action has been started here."""
        counts = zip(self.rules.known_actions, list(self._starts), strict=False)
        return dict(sorted([(action.id, count) for action, count in counts if count > 0]))

    # The actor

    def handle(self, event: Event) -> None:
        subject = event.subject
        person = self._in_hand = subject if isinstance(subject, Person) else None
        self.action_in_hand = None
        if event.kind == clock.TIMER:
            run_timer(self, event)
        elif person is None:
            run_upkeep(self)
        else:
            if self.rules.is_cold:
                warm_to_wake(person)
            wake(person, event.kind)

    def ring(self) -> None:
        ring_alarms(self)

    def call(self, name: str, args: list[Any]) -> Any:
        self._in_hand = None
        handler = self.rules.handlers.get(name)
        if handler is None:
            raise Refused(f"nothing handles {name!r}: its module is off.")
        return handler(self, *args)

    def release(self, resident: str) -> object:
        person = self._in_hand = self.people[resident]
        let_go(person)
        return person

    def admit(self, record: object) -> None:
        person = self._in_hand = cast("Person", record)
        take_in(self, person)

    def pack(self, record: object) -> object:
        return records.pack_traveller(cast("Person", record))

    def unpack(self, row: Any) -> object:
        return records.unpack_traveller(row, self)

    def residents(self) -> list[str]:
        return list(self.people)

    def dump_resident(self, resident: str) -> object:
        return records.dump_person(self.people[resident])

    def dump(self, residents: dict[str, object]) -> dict[str, Any]:
        return records.dump_region(self, residents)

    def dump_notes(self, resident: str, everything: bool) -> object:
        person = self.people[resident]
        return None if person.status == GONE else records.dump_decisions(person, everything)

    def load(self, state: dict[str, Any], notes: Any) -> None:
        records.load_region(self, state, notes or {})

    def retire(self) -> None:
        for site in self.sites.values():
            if self.rules.sites[site.place.index] is site:
                self.rules.sites[site.place.index] = None

    def fault(self, time: int, error: Exception) -> Fault:
        reword_if_unreached(self, error)
        person, action = self._in_hand, self.action_in_hand
        if person is None:
            return Fault(time, self.id, (None, None), error)
        definition = None if action is None else f"action {action.id!r}"
        return Fault(time, self.id, (person.id, definition), error)
