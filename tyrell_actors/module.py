"""What a module can declare and hook into. Built-in modules use nothing else."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, Protocol

from tyrell_actors.core.inside import Inside
from tyrell_actors.core.rules import running

if TYPE_CHECKING:
    from tyrell_actors.api.commands import Face
    from tyrell_actors.core.actions import Action, Need
    from tyrell_actors.core.ballot import Ballot
    from tyrell_actors.core.context import Ctx
    from tyrell_actors.core.options import Option, Requirement
    from tyrell_actors.core.person import Doing, Person
    from tyrell_actors.core.places import Place
    from tyrell_actors.core.region import RegionWorld
    from tyrell_actors.core.rules import Rules
    from tyrell_actors.core.syntax import Phrase
    from tyrell_actors.definitions.types import Callback
    from tyrell_actors.views import LogEntry, Stimulus, View
    from tyrell_actors.world import World


def personal(read: Callable[[Person, str], object]) -> Callable[[Ctx, str], object]:
    """Makes a term of `read(person, argument)`. Without a person it gives None."""
    return partial(_about_person, read)


def _about_person(read: Callable[[Person, str], object], ctx: Ctx, argument: str) -> object:
    return None if ctx.person is None else read(ctx.person, argument)


def as_lines(inspect: Callable[[Person], Mapping[str, object]]) -> Callable[[Person], list[str]]:
    """Makes a `describe` hook of an `inspect` hook that gives no rows: a line for each heading."""
    return partial(_lines_about, inspect)


def _lines_about(inspect: Callable[[Person], Mapping[str, object]], person: Person) -> list[str]:
    return [f"{heading}: {value}" for heading, value in inspect(person).items()]


class Module:
    """A base for modules, though any object with a `name` will do.

    Add whichever methods of `Hooks` it needs. Each worker runs a copy, so the object itself must
    hold no state: that goes in `person.parts[name]`, `region.parts[name]` or `site.parts[name]`.
    """

    name: str
    always_on: ClassVar[bool] = False
    """For a built-in module: whether it stays on when `modules` leaves it out."""
    settings: ClassVar[type[Any] | None] = None
    """An attrs class, for `module_config` and `tune`."""
    face: ClassVar[type[Face] | None] = None
    """Its public methods, which the game reaches as `world.<name>`."""
    inside: ClassVar[type[Inside]] = Inside
    """What code running in a region reaches as `ctx.world.<name>`."""
    fields: ClassVar[Mapping[str, type[Any]]] = {}
    """For "need", "place", "action", "deed" or "person": an attrs class of its extra fields."""
    tables: ClassVar[Mapping[str, str]] = {}
    """The lists in its table of a world file, each with the face's method that declares an item."""
    terms: ClassVar[Mapping[str, Callback]] = {}
    steady_terms: ClassVar[Iterable[str]] = ()
    """Terms that do not depend on the option being weighed, and so can be read once."""
    effects: ClassVar[Mapping[str, Callback]] = {}
    names: ClassVar[Mapping[str, str]] = {}
    """For a term or an effect: the kind of definition that its argument must name.

    With a dot after the kind, the argument may go on after a dot.
    """
    watches: ClassVar[Iterable[str]] = ()
    """The kinds of definition that its `declared` hook is told of."""
    watches_for_people: ClassVar[bool] = False
    """Whether `declared` concerns only people, and so need not run while there are none."""
    messages: ClassVar[Mapping[str, Callback]] = {}
    """Handlers `fn(region, *args)` for `region.send`."""
    events: ClassVar[Mapping[str, type[View]]] = {}
    words: ClassVar[Mapping[str, Callable[[LogEntry, World], str]]] = {}
    """For each kind of entry that it logs: the words that follow the person's name."""
    newsworthiness: ClassVar[Mapping[str, float]] = {}
    """For a kind of entry: the narrator's base score, from 0 (untold) to 1."""

    def attach(self, world: World) -> None:
        """Makes any further declarations. It runs once, on the game's side."""

    def audit(self, world: World) -> Iterable[str]:
        """Its invariants that do not hold, in words, for the behaviour checks and soaks."""
        return ()

    @property
    def region(self) -> RegionWorld:
        """The region that is running the hook. Given a person, `person.world` is the same."""
        rules = running.get()
        if rules is None or rules.running is None:
            raise RuntimeError(f"module {self.name!r} has a region only while a hook is running")
        return rules.running


class Hooks(Protocol):
    """Every hook. They run inside a region, in module order. Times are minutes."""

    def wants(self, hook: str, rules: Rules, action: Action | None) -> bool:
        """Whether the content needs a hook; asked again when definitions or settings change.

        `consider`, `block`, `started` and `ended` are asked about each action.
        """

    def check(self, rules: Rules) -> None:
        """Raises `DefinitionError` for definitions that do not fit together, before time moves."""

    def check_phrase(self, kind: str, phrase: Phrase) -> None:
        """Raises `Malformed` for a "condition" or an "effect" that misuses one of its words."""

    def init(self) -> Any:
        """Fresh plain data for `region.parts[name]`."""

    def pack(self, part: Any) -> Any:
        """`person.parts[name]` as plain data. Without this it must already be plain."""

    def unpack(self, row: Any) -> Any:
        """The reverse of `pack`."""

    def loaded(self) -> None:
        """Time is about to move for the first time since a load."""

    def declared(self, kind: str, id: str) -> None:
        """A definition of a kind that it `watches` was declared. It runs in every region."""

    def losing(self, place: Place) -> None:
        """A place is no longer declared, and its site's `parts` are about to be dropped."""

    def tuned(self, module: str, person: Person | None) -> None:
        """A module's settings, or one person's knobs for it, have just changed."""

    def added(self, person: Person) -> None:
        """Someone joined the world."""

    def removed(self, person: Person, why: str) -> None:
        """Someone is gone for good. Their `parts` and timers are dropped afterwards."""

    def went_away(self, person: Person) -> None:
        """Someone has gone off stage, and what they were doing has ended."""

    def left(self, person: Person) -> None:
        """Someone is being handed over to the region `person.bound_for`."""

    def entered(self, person: Person) -> None:
        """Someone was handed over to this region."""

    def deciding(self, person: Person) -> None:
        """Someone is about to weigh their options. Unlike the next three, it may change state."""

    def candidates(self, person: Person, out: Ballot) -> None:
        """Adds options, with `out.add`, `out.weigh` or `out.require`."""

    def claims(self, rules: Rules, action: Action) -> bool:
        """Whether its `candidates` hook lists the action as a free choice, so the core need not."""

    def on_offer(self, person: Person, out: Ballot, duty: Requirement, place: Place) -> None:
        """Adds those of the actions it claims that meet a requirement to do "*" at a place."""

    def equilibrium(self, rules: Rules, need: Need) -> Callable[[Person], float] | None:
        """For a need that is uncomfortable on both sides: what gives the level someone likes.

        It then turns urgent and weighs on the mood by `strain_of`. Claim the actions that move it.
        """

    def block(self, person: Person, option: Option) -> str | None:
        """A reason to rule the option out, asked when weighing and again on arrival."""

    def consider(self, person: Person, option: Option) -> Iterable[tuple[str, float]] | None:
        """(name, factor) pairs that multiply the option's weight.

        Calling `option.scale(name, factor)` instead is quicker, and checks nothing.
        """

    def most_favoured(self, rules: Rules, action: Action) -> float | None:
        """The most that `consider` can multiply the action by; it lets a decision skip options.

        Too low a bound makes the watched and the unwatched choose differently.
        """

    def chosen(self, person: Person, option: Option) -> Option | None:
        """What to do instead of the pick, such as a task's first step."""

    def next_step(self, person: Person) -> Option | None:
        """What someone with nothing in hand does without deciding."""

    def rate(self, person: Person, need: str) -> float | None:
        """A multiplier on the need's rise. Call `region.refresh_rates` when it changes."""

    def started(self, person: Person, doing: Doing) -> None:
        """A walk or an action began."""

    def ended(self, person: Person, doing: Doing, fraction: float, interrupted: bool) -> None:
        """An action ended, or any doing was cut short."""

    def arrived(self, person: Person, place: str) -> None:
        """Someone reached a place."""

    def failed(self, person: Person, why: str) -> None:
        """Someone could not do what they set out to."""

    def met(self, a: Person, b: Person, place: str, minutes: float) -> None:
        """`a` started an action near `b`, and they will be together this long."""

    def sensed(self, stimulus: Stimulus) -> None:
        """Something was perceived. It runs once, in the place's region or else the actor's."""

    def did(self, actor: str, verb: str, data: dict[str, Any]) -> None:
        """A deed, once, in the actor's region. `data` has `to`, `what`, `place` and `seen_by`.

        `seen_by` holds only the onlookers; `receiver_saw` says whether `to` was listed too.
        """

    def hour(self, time: float) -> None:
        """Each whole hour, in every region."""

    def day(self, day: int) -> None:
        """Each midnight, in every region, before `hour`."""

    def timer(self, item: Any) -> None:
        """A timer set with `region.after` is due."""

    def pantry(self, person: Person) -> dict[str, float] | None:
        """Shared goods, which `has:` counts and `take:` draws on after their own."""

    def body(self, person: Person) -> dict[str, Any] | None:
        """Values for a body's `emotion` and `mood`."""

    def describe(self, person: Person) -> Iterable[str] | None:
        """Lines for `world.describe`."""

    def inspect(self, person: Person) -> dict[str, Any] | None:
        """Plain JSON for the inspector: by heading, a value or a list of flat rows."""
