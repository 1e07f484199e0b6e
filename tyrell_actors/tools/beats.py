"""Beats: what one person, or several alike, did and felt at one moment."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

import attrs

from tyrell_actors.tools import english
from tyrell_actors.tools.clauses import ACTION, WALK, Clause
from tyrell_actors.tools.entries import text_in
from tyrell_actors.tools.scores import crime_of
from tyrell_actors.tools.wording import Wording
from tyrell_actors.views import LogEntry, View

if TYPE_CHECKING:
    from tyrell_actors.world import World

Words = Callable[[LogEntry, "World"], str]

_ORDER_IN_A_BEAT = {"felt": 1, WALK: 2, ACTION: 2}
_IN_COMPANY = ("in the company of", "alongside", "and ran into")
_LONG_MINUTES = 100
"""From here on, how long an action took is worth saying."""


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
    where: str = ""
    """Its place as the predicate would end with it, such as " at home"."""

    def beat(self) -> Beat:
        text = sentence(f"{self.subject} {self.predicate}")
        return Beat(self.time, tuple(self.who), self.place, self.score, text)


def sentence(words: str) -> str:
    words = english.capitalised(words.strip())
    return words if words.rstrip("\"'”").endswith((".", "!", "?")) else f"{words}."


def without_place(text: str, where: str, keep: int = 0) -> str:
    """Drops each " at the mill" but the first `keep`."""
    if not where:
        return text
    pieces = re.split(f"{re.escape(where)}(?=$|,| and | alongside | in the | in front )", text)
    return where.join(pieces[: keep + 1]) + "".join(pieces[keep + 1 :])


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
        draft.where = wording.where("at", draft.place, next(iter(draft.who), None))
        draft.predicate = without_place(draft.predicate, draft.where, keep=1)
        if len(draft.who) > 1:
            draft.predicate = english.plural(draft.predicate)
    return list(drafts.values())


def _joined(phrases: list[str]) -> str:
    """A second "and" in a row reads badly, so the last phrase may follow a "then"."""
    if len(phrases) == 2 and all(phrase.startswith("felt ") for phrase in phrases):
        return f"{phrases[0]} and {phrases[1].removeprefix('felt ')}"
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
        if clause.kind == "did" and "did" not in self.overrides:
            return self.wording.located(self.entry(clause.entry), clause.entry, clause.place)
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
            text = words.aimed(text, clause.target)
        else:
            text = words.aimed(self._spent(clause, start), clause.target)
            text = words.located(text, start, clause.place)
        if company := self._company(clause, start):
            return text + company
        if definition is None or end is None or end.kind != "stopped" or clause.refused:
            return text
        was_brief = end.time - start.time < definition.minutes[0] / 2
        return f"{text}, though not for long" if was_brief else text

    def _spent(self, clause: Clause, start: LogEntry) -> str:
        """Words for an action that has no `tell` for having done it."""
        doing = self.wording.doing(text_in(start, "action"), start)
        if clause.end is None:
            return re.sub("^began being ", "was ", f"began {doing}")
        minutes = clause.end.time - start.time
        if minutes < _LONG_MINUTES and (past := english.past_form(doing)):
            return past
        length = english.duration(minutes)
        on = "" if english.is_ing_form(doing) else "on "
        return f"spent {length} {on}{doing.removeprefix('being ')}"

    def _company(self, clause: Clause, start: LogEntry) -> str:
        """Who happened to be there. Never "with", which would have them sharing a bath or a bed."""
        words = self.wording
        if not clause.company or words.where("at", clause.place, start.who) == " at home":
            return ""
        is_crime = crime_of(words.rules, "action", clause.topic) is not None
        link = "in front of" if is_crime else words.variant("company", _IN_COMPANY, start)
        return f" {link} {english.crowd([words.name(id) for id in clause.company])}"
