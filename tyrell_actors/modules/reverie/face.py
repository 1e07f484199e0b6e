"""`world.reverie`, for the game and for code that runs inside a region."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, Self

from tyrell_actors.api import merges
from tyrell_actors.api.commands import Face, checked, command, query
from tyrell_actors.core.inside import Inside
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.core.rules import Rules
from tyrell_actors.definitions.schema import show
from tyrell_actors.definitions.types import Id, Json, Subject
from tyrell_actors.errors import InputError
from tyrell_actors.modules.reverie import inputs, queries
from tyrell_actors.modules.reverie.definitions import BreakDef, FeelingDef, MemoryKindDef
from tyrell_actors.modules.reverie.files import note
from tyrell_actors.modules.reverie.settings import ReverieSettings
from tyrell_actors.modules.reverie.state import NAME
from tyrell_actors.modules.reverie.stress import add_stress
from tyrell_actors.modules.reverie.views import Memory


class _Reading:
    """What both sides can look up."""

    def _rules(self) -> Rules:
        raise NotImplementedError

    @property
    def config(self) -> ReverieSettings:
        """The settings in force."""
        settings: ReverieSettings = self._rules().settings_of(NAME)
        return settings

    @property
    def feeling_defs(self) -> Mapping[str, FeelingDef]:
        """The declared feelings, by id."""
        return MappingProxyType(self._rules().table("feeling"))

    @property
    def break_defs(self) -> Mapping[str, BreakDef]:
        """The declared breaks, by id."""
        return MappingProxyType(self._rules().table("breakdown"))

    @property
    def memory_kinds(self) -> Mapping[str, MemoryKindDef]:
        """The declared kinds of memory, by id."""
        return MappingProxyType(self._rules().table("memory kind"))

    def strength(self: Any, memory: Memory) -> float:
        """The strength now of a memory that `memories` or `recall` gave; 0 once forgotten."""
        if not isinstance(memory, Memory):
            raise InputError(f"reverie.strength: memory must be a Memory, got {show(memory)}.")
        return float(self.memory_strength(memory.who, memory.serial))


class Reverie(Face, _Reading):
    """Feelings, breaks, stress, memories, beliefs and files."""

    namespace = NAME

    feel = command(inputs.feel)
    remember = command(inputs.remember)
    recall = command(inputs.recall)
    believe = command(inputs.believe)
    forget = command(inputs.forget)
    silence = command(inputs.silence)

    feelings = query(queries.feelings)
    mood = query(queries.mood, by=["id"])
    emotion = query(queries.emotion)
    stress = query(queries.stress)
    stress_parts = query(queries.stress_parts)
    memories = query(queries.memories)
    memory_strength = query(queries.memory_strength)
    shifts = query(queries.shifts)
    belief = query(queries.belief)
    belief_record = query(queries.belief_record)
    beliefs = query(queries.beliefs)
    thinks = query(queries.thinks)
    accurate = query(queries.accurate)
    file = query(queries.file)
    _problems = query(queries.problems, merge=merges.joined)

    def feeling(self, id: str, **fields: Any) -> Self:
        """Declares a feeling, with the fields of `FeelingDef`."""
        self._engine.catalog.define("feeling", FeelingDef, {"id": id, **fields})
        return self

    def breakdown(self, id: str, **fields: Any) -> Self:
        """Declares a break, with the fields of `BreakDef`."""
        self._engine.catalog.define("breakdown", BreakDef, {"id": id, **fields})
        return self

    def memory_kind(self, id: str, **fields: Any) -> Self:
        """Declares a kind of memory, with the fields of `MemoryKindDef`."""
        self._engine.catalog.define("memory kind", MemoryKindDef, {"id": id, **fields})
        return self

    def _rules(self) -> Rules:
        self._engine.ready()
        self._engine.rules.refresh()
        return self._engine.rules


class ReverieInside(Inside, _Reading):
    """`ctx.world.reverie`. Its changes reach anyone: by mail if they are in another region."""

    def add_stress(self, id: str, amount: float) -> None:
        """Adds stress, or with a negative amount takes some away."""
        amount = checked("reverie.add_stress", "amount", float, amount)
        self.world.send(id, "reverie:stress", id, amount)

    def apply_note(self, id: str, subject: str, verb: str, what: Json = None) -> None:
        """Notes a deed in someone's file, and nothing more."""
        deed = checked(
            "reverie.apply_note", "deed", tuple[Subject, Id, Json], (subject, verb, what)
        )
        self.world.send(id, "reverie:note", id, *deed)

    def _rules(self) -> Rules:
        return self.world.rules


def on_stress(world: RegionWorld, id: str, amount: float) -> None:
    add_stress(world.living(id), float(amount))


def on_note(world: RegionWorld, id: str, subject: str, verb: str, what: Json) -> None:
    note(world.living(id), subject, verb, what, given=world.in_input)
