"""How much each clause is worth telling."""

from collections import Counter
from collections.abc import Mapping, Sequence

from tyrell_actors.core.rules import Rules
from tyrell_actors.tools.clauses import ACTION, Clause
from tyrell_actors.tools.entries import number_in, text_in

BASES = {
    ACTION: 0.15,
    **dict.fromkeys(("day", "timer", "route", "plan-started", "director"), 0.0),
    **dict.fromkeys(("set-out", "arrived", "met", "joined"), 0.05),
    "did": 0.45,
    "report": 0.6,
    "witnessed": 0.65,
    "broke": 0.75,
    "exposed": 0.75,
    "paired": 0.8,
    "gone": 0.85,
    "born": 1.0,
}
USUAL_BASE = 0.3

Scored = tuple[Clause, float]


def bases_in(rules: Rules) -> dict[str, float]:
    """By kind of entry, with what the modules say of theirs."""
    bases = dict(BASES)
    for module in rules.modules:
        bases |= getattr(module, "newsworthiness", {})
    return bases


def crime_of(rules: Rules, kind: str, id: str | None) -> str | None:
    """The crime that an action or a deed counts as, by whichever module has that field."""
    extras = getattr(rules.table(kind).get(id or ""), "extras", {}).values()
    return next(filter(None, (getattr(extra, "crime", None) for extra in extras)), None)


def score_all(
    rules: Rules,
    clauses: Sequence[Clause],
    focus: Mapping[str, float],
    weights: Mapping[str, float],
) -> list[float]:
    """From 0 to 1, to three places. The rarer a thing is among these, the more it scores."""
    bases = bases_in(rules) | dict(weights)
    counts = Counter((clause.kind, clause.topic) for clause in clauses)
    scores = []
    for clause in clauses:
        base = bases.get(clause.kind, USUAL_BASE)
        if clause.kind == ACTION and base > 0:
            base = _action_base(rules, clause, base)
        elif clause.kind == "felt" and "felt" not in weights:
            base *= 0.5 + min(1.0, 8 * abs(_weight_of_feeling(rules, clause)))
        attention = max([1.0, *(focus.get(id, 1.0) for id in clause.people)])
        exact = min(1.0, base * (1 + 1 / counts[clause.kind, clause.topic]) * attention)
        scores.append(round(exact + 1e-9, 3))  # Halves round up, whatever the float's last bit.
    return scores


def _action_base(rules: Rules, clause: Clause, base: float) -> float:
    if clause.company or clause.target is not None:
        base += 0.1
    has_job = getattr(rules.table("action").get(clause.topic or ""), "job", None) is not None
    if has_job or (clause.start or clause.entry).data.get("layer") == "job":
        base *= 0.3
    if crime_of(rules, "action", clause.topic) is not None:
        base = max(base, 0.65)
    return base + 0.15 if clause.refused else base


def _weight_of_feeling(rules: Rules, clause: Clause) -> float:
    declared: float = getattr(rules.table("feeling").get(clause.topic or ""), "weight", 0.0)
    logged = number_in(clause.entry, "weight")
    return declared if logged is None else logged


def without_echoes(rules: Rules, told: Sequence[Scored]) -> list[Scored]:
    """Leaves out an action that says no more than its deed, and the noticing of a crime told."""
    actions = rules.table("action")
    deeds = {(c.entry.time, c.entry.who, c.topic, c.target): s for c, s in told if c.kind == "did"}
    crimes = {
        (clause.start.time, clause.start.who, crime)
        for clause, _ in told
        if clause.start is not None and (crime := crime_of(rules, "action", clause.topic))
    }

    def is_echo(clause: Clause, score: float) -> bool:
        entry, end, action = clause.entry, clause.end, actions.get(clause.topic or "")
        if clause.kind == "sensed":
            return (entry.time, entry.who, text_in(entry, "kind")) in crimes
        if clause.kind != ACTION or action is None or end is None:
            return False
        if action.tell.did or clause.refused or clause.feeling:
            return False
        return deeds.get((end.time, end.who, action.deed, clause.target), 0) >= score

    return [scored for scored in told if not is_echo(*scored)]
