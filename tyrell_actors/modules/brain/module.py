"""How brains plug into the engine, and the hooks they offer to later modules."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, Protocol

from tyrell_actors.core.actions import Action
from tyrell_actors.core.options import Option
from tyrell_actors.core.person import ACTIVE, Doing, Person
from tyrell_actors.core.region import AWAKE, RegionWorld
from tyrell_actors.core.rules import Rules
from tyrell_actors.core.streams import Stream
from tyrell_actors.module import Module
from tyrell_actors.modules.brain import lazy
from tyrell_actors.modules.brain.anatomy import NAME
from tyrell_actors.modules.brain.definitions import ActionFields, PersonFields, PlaceFields
from tyrell_actors.modules.brain.face import BrainFace
from tyrell_actors.modules.brain.settings import BrainConfig
from tyrell_actors.modules.brain.views import Braked, Retiered, Thinks, Thought
from tyrell_actors.views import LogEntry, Stimulus
from tyrell_mailbox.envelope import ROOT_REGION

if TYPE_CHECKING:
    from tyrell_actors.world import World

_ONCE_AWAKE = ("deciding", "consider", "block", "started", "ended", "body")
"""The hooks that a world does without until somebody has a brain."""
_MOST_FONDNESS = 1.5
_REFLEXES = {"flee": "fled in terror", "freeze": "froze in terror", "fight": "lashed out"}


class BrainHooks(Protocol):
    """Methods that any module may add. They run in the person's region."""

    def voice(self, person: Person, thought: Thought, to: str | None, cue: Any) -> Any:
        """The valve has let a thought out, perhaps in answer to a `thinking.Prompt`."""

    def lived(self, person: Person, minutes: dict[str, float], valence: float) -> None:
        """A day has ended, or been caught up on: the minutes by action, and its mean valence."""

    def retiered(self, person: Person) -> None:
        """Someone's stage or tier may have changed."""


def _perceive(world: RegionWorld, id: str, *stimulus: Any) -> None:
    person = world.get(id)
    if person is not None and NAME in person.parts and person.status == ACTIVE:
        lazy.thinking.stimulate(person, *stimulus)


def _reach(world: RegionWorld, ids: Iterable[str], *stimulus: Any) -> None:
    for id in ids:
        person = world.people.get(id)
        if world.read(AWAKE, NAME) and world.card(id) if person is None else NAME in person.parts:
            world.send(id, "brain:perceive", id, *stimulus)


def _close(world: RegionWorld, id: str, hours: float) -> None:
    lazy.tiers.take_into_circle(world, id, hours)


def _distant(world: RegionWorld, id: str) -> None:
    lazy.tiers.drift_down(world, id)


def _gone(world: RegionWorld, id: str) -> None:
    world.parts.get(NAME, {}).pop(id, None)


def _reflex(entry: LogEntry, world: World) -> str:
    reflex, target = entry.data["reflex"], entry.data["target"]
    at_whom = f" at {world.irulan.name(target)}" if reflex == "fight" and target else ""
    return _REFLEXES[reflex] + at_whom


class Brains(Module):
    name = NAME
    settings = BrainConfig
    face = BrainFace
    fields = {"person": PersonFields, "place": PlaceFields, "action": ActionFields}
    tables = {"stimuli": "stimulus"}
    messages = {
        "brain:close": _close,
        "brain:distant": _distant,
        "brain:gone": _gone,
        "brain:perceive": _perceive,
    }
    events = {"thought": Thinks, "reflex": Braked, "tier": Retiered}
    words = {"reflex": _reflex}
    newsworthiness = {"reflex": 0.7}

    def wants(self, hook: str, rules: Rules, action: Action | None) -> bool:
        return hook not in _ONCE_AWAKE or rules.is_awake(NAME)

    def pack(self, part: Any) -> Any:
        return lazy.state.pack(part)

    def unpack(self, row: Any) -> Any:
        return lazy.state.unpack(row)

    def added(self, person: Person) -> None:
        if NAME in person.profile:
            lazy.tiers.endow(person, person.profile[NAME])

    def removed(self, person: Person, why: str) -> None:
        if NAME in person.parts:
            person.world.send_to_region(ROOT_REGION, "brain:gone", person.id)

    def genes(self, parent: Person) -> dict[str, float] | None:
        return dict(parent.parts[NAME].personality) if NAME in parent.parts else None

    def inherit(self, child: Person, genes: list[Any], stream: Stream) -> None:
        if parents := [personality for personality in genes if personality]:
            lazy.tiers.endow(child, child.profile.get(NAME, {}), parents, stream)

    def timer(self, item: list[Any]) -> None:
        lazy.thinking.on_timer(self.region.people[item[0]], item[1])

    def sensed(self, stimulus: Stimulus) -> None:
        source = stimulus.actor if stimulus.disguise < 0.5 else None
        perceived = stimulus.kind, source, stimulus.strength, stimulus.what, stimulus.data
        _reach(self.region, stimulus.seen_by, *perceived, False)

    def did(self, actor: str, verb: str, data: dict[str, Any]) -> None:
        perceived = verb, actor, 1.0, data["what"], None
        if data["to"] not in (None, actor):
            _reach(self.region, [data["to"]], *perceived, False)
        _reach(self.region, data["seen_by"], *perceived, True)

    def deciding(self, person: Person) -> None:
        if NAME in person.parts:
            lazy.choosing.deciding(person)

    def consider(self, person: Person, option: Option) -> list[tuple[str, float]] | None:
        return lazy.choosing.consider(person, option) if NAME in person.parts else None

    def most_favoured(self, rules: Rules, action: Action) -> float:
        config: BrainConfig = rules.settings_of(NAME)
        return config.sway * (1 + config.habit) * _MOST_FONDNESS if action.tags else 1.0

    def block(self, person: Person, option: Option) -> str | None:
        return lazy.choosing.block(person, option) if NAME in person.parts else None

    def started(self, person: Person, doing: Doing) -> None:
        if NAME in person.parts:
            lazy.thinking.started(person, doing)

    def ended(self, person: Person, doing: Doing, fraction: float, interrupted: bool) -> None:
        if NAME in person.parts:
            lazy.thinking.ended(person, doing, fraction)

    def body(self, person: Person) -> dict[str, Any] | None:
        return lazy.portraits.shown(person) if NAME in person.parts else None

    def describe(self, person: Person) -> Iterator[str] | None:
        return lazy.portraits.describe(person) if NAME in person.parts else None

    def inspect(self, person: Person) -> dict[str, Any] | None:
        return lazy.portraits.inspect(person) if NAME in person.parts else None
