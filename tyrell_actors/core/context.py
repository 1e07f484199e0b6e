# Compiled by mypyc.
"""What a condition, an effect or any other callback is about."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, final

from mypy_extensions import i64, mypyc_attr

from tyrell_actors.core.streams import Stream, key_of, mix

if TYPE_CHECKING:
    from tyrell_actors.core.actions import Action
    from tyrell_actors.core.options import Option
    from tyrell_actors.core.person import Person
    from tyrell_actors.core.places import Place
    from tyrell_actors.core.region import RegionWorld


@final
@mypyc_attr(free_list_len=1)
class Ctx:
    """Valid only during the call it is passed to. `place`, `action` and `target` are ids."""

    def __init__(
        self,
        world: RegionWorld,
        person: Person | None = None,
        at: Place | None = None,
        what: Action | None = None,
        target: str | None = None,
    ) -> None:
        self.world = world
        self.person = person
        self.at = at
        self.what = what
        self.target = target
        self.aimed_at: Person | None = None
        """The target's record, if whoever made the context had it at hand."""
        self.topic: str | None = None
        self.data: Any = None
        self.travel_ms: i64 = 0
        self.decision: i64 = -1
        """While weighing, the number of the decision; its draws then change nothing."""
        self.draws: i64 = 0
        self.unknown = False
        """Set by a term that was asked about the state of a place in another region."""

    @property
    def place(self) -> str | None:
        return None if self.at is None else self.at.id or None

    @property
    def action(self) -> str | None:
        return None if self.what is None else self.what.id

    def target_here(self) -> Person | None:
        """The target, if this region owns them."""
        known = self.aimed_at
        return (
            known if known is not None and known.id is self.target else self.world.get(self.target)
        )

    def weigh(self, option: Option) -> None:
        """Turns to an option."""
        self.at = option.at
        self.what = option.what
        self.target, self.aimed_at = option.target, None
        self.travel_ms = option.travel_ms
        self.decision = option.decision
        self.draws = 0

    def about(self, person: Person | None, target: str | None) -> Ctx:
        """The same scene from someone else's side."""
        other = Ctx(self.world, person, self.at, self.what, target)
        other.topic, other.data, other.decision = self.topic, self.data, self.decision
        self.draws += 1
        other.draws = self.draws << 10
        return other

    def stream(self) -> Stream:
        """Where to draw from. While weighing or looking, that is a throwaway stream."""
        world, person = self.world, self.person
        if self.decision < 0 and not world.commons.asking:
            return world.world_stream("chance") if person is None else person.stream
        key = world.rules.seed_key if person is None else person.stream.key
        key = mix(key, -1 - (self.decision if self.decision >= 0 else world.now_ms))
        if self.what is not None:
            key = mix(key, self.what.key)
        if self.at is not None:
            key = mix(key, self.at.key())
        if self.target is not None:
            key = mix(key, key_of(self.target))
        self.draws += 1
        return Stream(mix(key, self.draws))

    def chance(self, probability: float) -> bool:
        return self.stream().chance(probability)
