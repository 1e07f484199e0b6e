"""Sets beats as paragraphs, one for each part of a day."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import cycle, groupby, pairwise

from tyrell_actors.definitions.types import DAY, HOUR
from tyrell_actors.tools.beats import Draft, sentence, without_place

PARTS_OF_DAY = {
    0: "in the small hours",
    5: "early in the morning",
    8: "in the morning",
    12: "in the afternoon",
    17: "in the evening",
    21: "late in the evening",
}
"""By the hour at which each starts."""

_BEATS_IN_A_SENTENCE = 3
_SIMULTANEOUS_MINUTES = 10
_LATER_MINUTES = 60


def paragraphs(drafts: Sequence[Draft], limit: int | None) -> list[str]:
    """With a `limit`, each keeps only that many beats: the best that are unlike those told."""
    parts = [(key, list(group)) for key, group in groupby(drafts, _part_of)]
    spans_days = len({day for (day, _), _ in parts}) > 1
    told: Counter[object] = Counter()
    texts: list[str] = []
    last_day = None
    for (day, part), group in parts:
        opening = f"on day {day}, {part}," if spans_days and day != last_day else f"{part},"
        texts.append(_paragraph(opening, group if limit is None else _varied(group, limit, told)))
        last_day = day
    return texts


def _part_of(draft: Draft) -> tuple[int, str]:
    day, minute = divmod(draft.time, DAY)
    hours = list(PARTS_OF_DAY)
    return int(day), PARTS_OF_DAY[hours[bisect_right(hours, minute / HOUR) - 1]]


def _varied(drafts: list[Draft], limit: int, told: Counter[object]) -> list[Draft]:
    def topics(draft: Draft) -> list[object]:
        return [(clause.kind, clause.topic) for clause in draft.clauses]

    def worth(index: int) -> float:
        draft = drafts[index]
        return draft.score / (1 + max(told[topic] for topic in topics(draft)))

    left = list(range(len(drafts)))
    chosen: list[int] = []
    while left and len(chosen) < limit:
        chosen.append(max(left, key=worth))
        left.remove(chosen[-1])
        told.update(topics(drafts[chosen[-1]]))
    return [drafts[index] for index in sorted(chosen)]


def _paragraph(opening: str, drafts: Sequence[Draft]) -> str:
    meanwhile = cycle(("meanwhile", "", "elsewhere,", ""))
    later = cycle(("later", "", "after a while,", ""))
    sentences: list[str] = []
    before: Draft | None = None
    for run in _runs(drafts):
        first, link = run[0], opening
        if before is not None:
            gap = first.time - before.time
            apart = first.place and before.place and first.place != before.place
            if gap >= _LATER_MINUTES:
                link = next(later)
            elif first.who == before.who:
                link = "then"
            else:
                link = next(meanwhile) if apart and gap <= _SIMULTANEOUS_MINUTES else ""
        sentences.append(sentence(" ".join(filter(None, (link, first.subject, _in_turn(run))))))
        before = run[-1]
    return " ".join(sentences)


def _runs(drafts: Iterable[Draft]) -> list[list[Draft]]:
    """Beats in a row about the same people share a sentence, while they stay simple."""
    runs: list[list[Draft]] = []
    for draft in drafts:
        run = runs[-1] if runs else []
        goes_on = bool(run) and bool(draft.who) and run[0].who == draft.who
        if goes_on and len(run) < _BEATS_IN_A_SENTENCE and all(map(_is_simple, (*run, draft))):
            run.append(draft)
        else:
            runs.append([draft])
    return runs


def _is_simple(draft: Draft) -> bool:
    return not any(mark in draft.predicate for mark in ',.:!?"')


def _in_turn(run: Sequence[Draft]) -> str:
    phrases = [run[0].predicate]
    for before, draft in pairwise(run):
        has_stayed = before.clauses[-1].place == draft.place
        phrases.append(without_place(draft.predicate, draft.where if has_stayed else ""))
    *first, last = phrases
    return f"{', '.join(first)}, then {last}" if first else last
