"""`world.irulan`: the narrator."""

from collections.abc import Mapping
from typing import TypedDict, Unpack

import attrs

from tyrell_actors.api.commands import Face, checked
from tyrell_actors.api.engine import Engine
from tyrell_actors.definitions.types import Amount, AtLeastOne, Count, Function, Id, Ids, Subject
from tyrell_actors.tools import prose
from tyrell_actors.tools.beats import Beat, Draft, Words, draft_beats
from tyrell_actors.tools.clauses import fold
from tyrell_actors.tools.entries import Entries, Entry, read_entries, read_entry
from tyrell_actors.tools.scores import score_all, without_echoes
from tyrell_actors.tools.threads import Thread, find_threads
from tyrell_actors.tools.wording import Wording


class Telling(TypedDict, total=False):
    """The keywords that every way of telling takes."""

    minimum: float
    """Clauses that score less are left out."""
    focus: Mapping[str, float]
    """By person: multiplies the score of whatever they are in."""
    weights: Mapping[str, float]
    """By kind of entry, or "action": replaces its base score."""


@attrs.frozen(kw_only=True)
class _Telling:
    minimum: Amount = 0.0
    focus: dict[Id, Amount] = attrs.Factory(dict)
    weights: dict[Id, Amount] = attrs.Factory(dict)


class Irulan(Face):
    """The narrator. `entries` is a list of log entries, or the time to read the log from."""

    namespace = "irulan"

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self._overrides: dict[str, Words] = {}

    def words(self, kind: Id, fn: Words | None) -> None:
        """Tells one kind of entry with `fn(entry, world)`. None restores the usual words."""
        kind = checked("irulan.words", "kind", Id, kind)
        self._overrides.pop(kind, None)
        if fn is not None:
            self._overrides[kind] = checked("irulan.words", "fn", Function, fn)

    def variant(self, id: Id, variants: Ids, entry: Entry) -> str:
        """One of a definition's ways to tell an entry: always the same one. "" if it has none."""
        variants = checked("irulan.variant", "variants", Ids, variants) or [""]
        return Wording(self._engine).variant(id, variants, read_entry("irulan.variant", entry))

    def name(self, id: Subject | None) -> str:
        """What a story calls someone, who need not be a person."""
        return Wording(self._engine).name(checked("irulan.name", "id", Subject | None, id))

    def place(self, id: Id | None) -> str:
        """What a story calls a place."""
        return Wording(self._engine).place(checked("irulan.place", "id", Id | None, id))

    def beats(self, entries: Entries = None, **telling: Unpack[Telling]) -> list[Beat]:
        """A scored sentence for each moment of each person, in time order."""
        return [draft.beat() for draft in self._drafts("beats", entries, telling)]

    def tell(
        self, entries: Entries = None, limit: int | None = None, **telling: Unpack[Telling]
    ) -> str:
        """A paragraph for each part of the day, of at most `limit` beats."""
        limit = checked("irulan.tell", "limit", AtLeastOne | None, limit)
        return "\n\n".join(prose.paragraphs(self._drafts("tell", entries, telling), limit))

    def day(self, id: Subject, entries: Entries = None, **telling: Unpack[Telling]) -> str:
        """What one person did and what was done to them. Here `minimum` is 0.3 by default."""
        id = checked("irulan.day", "id", Subject, id)
        drafts = self._drafts("day", entries, {"minimum": 0.3, **telling}, about=id)
        return "\n\n".join(prose.paragraphs(drafts, None))

    def recap(
        self, entries: Entries = None, limit: int = 5, **telling: Unpack[Telling]
    ) -> list[Beat]:
        """The best beats, in time order. Of two that score the same, the earlier wins."""
        limit = checked("irulan.recap", "limit", Count, limit)
        drafts = self._drafts("recap", entries, telling)
        best = sorted(range(len(drafts)), key=lambda index: -drafts[index].score)[:limit]
        return [drafts[index].beat() for index in sorted(best)]

    def threads(self, entries: Entries = None, **telling: Unpack[Telling]) -> list[Thread]:
        """The beats about each crime, and about each pair with a deed between them. Best first."""
        return find_threads(self._engine.rules, self._drafts("threads", entries, telling))

    def _drafts(
        self, method: str, entries: Entries, telling: Telling, about: str | None = None
    ) -> list[Draft]:
        call, engine = f"irulan.{method}", self._engine
        options: _Telling = checked(call, "options", _Telling, telling)
        wording = Wording(engine)
        clauses = fold(read_entries(engine, call, entries))
        if about is not None:
            clauses = [clause for clause in clauses if about in (clause.entry.who, clause.target)]
        scores = score_all(engine.rules, clauses, options.focus, options.weights)
        told = [(c, s) for c, s in zip(clauses, scores, strict=True) if s and s >= options.minimum]
        return draft_beats(without_echoes(engine.rules, told), wording, self._overrides)
