"""Beats: what one person, or several alike, did and felt at one moment."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

import attrs

from tyrell_actors.tools import english
from tyrell_actors.tools.clauses import ACTION, WALK, Clause
from tyrell_actors.tools.entries import text_in
from tyrell_actors.tools.wording import Wording
from tyrell_actors.views import LogEntry, View

if TYPE_CHECKING:
    from tyrell_actors.world import World

Words = Callable[[LogEntry, "World"], str]

_ORDER_IN_A_BEAT = {"felt": 1, WALK: 2, ACTION: 2}


class Beat(View, frozen=True):
    """One sentence of a story."""

    time: float
    who: tuple[str, ...]
    """Several when they did the same at the same time; none for what just happened."""
    place: str | None
    score: float
    text: str


@attrs.define
class Draft:
    """A beat, still in pieces."""

    time: float
    who: list[str]
    place: str | None
    score: float
    predicate: str
    clauses: list[Clause]
    subject: str = ""

    def beat(self) -> Beat:
        text = sentence(f"{self.subject} {self.predicate}")
        return Beat(self.time, tuple(self.who), self.place, self.score, text)


def sentence(words: str) -> str:
    words = english.capitalised(words.strip())
    return words if words.rstrip("\"'”").endswith((".", "!", "?")) else f"{words}."


def draft_beats(
    told: Sequence[tuple[Clause, float]], wording: Wording, overrides: Mapping[str, Words]
) -> list[Draft]:
    """From clauses and their scores, in time order."""
    moments: dict[tuple[float, str | int], list[tuple[Clause, float]]] = {}
    for index, (clause, score) in enumerate(told):
        moments.setdefault((clause.entry.time, clause.entry.who or index), []).append(
            (clause, score)
        )
    phrasing = _Phrasing(wording, overrides)
    drafts: dict[tuple[float, bool, str | None, str], Draft] = {}
    for (time, who), scored in moments.items():
        clauses = sorted((c for c, _ in scored), key=lambda c: _ORDER_IN_A_BEAT.get(c.kind, 0))
        predicate = _joined(list(dict.fromkeys(filter(None, map(phrasing.clause, clauses)))))
        if not predicate:
            continue
        place = next(filter(None, (clause.place for clause in clauses)), None)
        key = (time, isinstance(who, str), place, predicate)
        draft = drafts.setdefault(key, Draft(time, [], place, 0.0, predicate, []))
        draft.who += [who] if isinstance(who, str) else []
        draft.clauses += clauses
        draft.score = max(draft.score, *(score for _, score in scored))
    for draft in drafts.values():
        draft.subject = english.crowd([wording.name(id) for id in draft.who])
        if len(draft.who) > 1:
            draft.predicate = english.plural(draft.predicate)
    return list(drafts.values())


def _joined(phrases: list[str]) -> str:
    """A second "and" in a row reads badly, so the last phrase may follow a "then"."""
    if len(phrases) > 1 and any(" and " in phrase for phrase in phrases[-2:]):
        return f"{', '.join(phrases[:-1])}, then {phrases[-1]}"
    return english.listed(phrases)


@attrs.frozen
class _Phrasing:
    wording: Wording
    overrides: Mapping[str, Words]

    def entry(self, entry: LogEntry) -> str:
        override = self.overrides.get(entry.kind)
        if override is None:
            return self.wording.describe(entry)
        return str(override(entry, self.wording.world) or "")

    def clause(self, clause: Clause) -> str:
        if clause.kind == WALK and WALK not in self.overrides:
            return self._walk(clause)
        if clause.kind != ACTION:
            return self.entry(clause.entry)
        text, end = self._action(clause), clause.end
        if text and clause.refused:
            text += ", but was turned down"
        elif text and clause.start is not None and end is not None and end.kind == "failed":
            text += f", but {self.wording.obstacle(end)}"
        feeling = self.entry(clause.feeling) if clause.feeling else ""
        comma = "," if "," in text or " and " in text else ""
        return f"{text}{comma} and {feeling}" if text and feeling else text or feeling

    def _walk(self, clause: Clause) -> str:
        entry, end = clause.entry, clause.end
        if end is not None:
            why = self.wording.obstacle(end) if end.kind == "failed" else "thought better of it"
            return f"{self.entry(entry)}, but {why}"
        if clause.stage == "arrived":
            return "went" + self.wording.where("to", clause.place, entry.who)
        return self.entry(entry)

    def _action(self, clause: Clause) -> str:
        words, start, end = self.wording, clause.start, clause.end
        if start is None:
            if end is not None and clause.entry.kind == WALK:
                return f"{self.entry(clause.entry)}, but {words.obstacle(end)}"
            return self.entry(end or clause.entry)
        if "started" in self.overrides:
            return self.entry(start)
        action = clause.topic or ""
        definition = words.definition("action", action)
        if definition is not None and definition.tell.did:
            template = words.variant(action, definition.tell.did, start)
            text = words.fill(template, start.who, clause.place, target=clause.target)
            text = self._in_company(text, clause)
        else:
            text = words.located(
                self._in_company(self._spent(clause, start), clause), start, clause.place
            )
        was_stopped = end is not None and end.kind == "stopped" and not clause.refused
        return f"{text} before breaking off" if was_stopped and clause.feeling is None else text

    def _spent(self, clause: Clause, start: LogEntry) -> str:
        """Words for an action with no `tell`, in a form that needs no past tense of it."""
        doing = self.wording.doing(text_in(start, "action"), start)
        if clause.end is None:
            return f"began {doing}"
        length = english.duration(clause.end.time - start.time)
        return f"spent {length} {'' if english.is_ing_form(doing) else 'on '}{doing}"

    def _in_company(self, text: str, clause: Clause) -> str:
        names = [self.wording.name(id) for id in clause.people[1:]]
        unnamed = [name for name in names if name not in text]
        if not unnamed:
            return text
        return f"{text} {'alongside' if ' with ' in text else 'with'} {english.crowd(unnamed)}"
