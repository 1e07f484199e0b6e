"""Threads: the beats that belong to one crime, or to what passed between two people."""

from collections.abc import Sequence

from tyrell_actors.core.rules import Rules
from tyrell_actors.tools.beats import Beat, Draft
from tyrell_actors.tools.clauses import ACTION, Clause
from tyrell_actors.tools.entries import text_in
from tyrell_actors.tools.scores import crime_of
from tyrell_actors.views import View

LEAST_SCORE = 0.4


class Thread(View, frozen=True):
    key: str
    """ "did:<actor>:<kind>" for a crime, else "between:<one>:<other>"."""
    who: tuple[str, ...]
    score: float
    """That of its best beat."""
    beats: tuple[Beat, ...]
    text: str


def find_threads(rules: Rules, drafts: Sequence[Draft]) -> list[Thread]:
    """Best first."""
    clauses = [clause for draft in drafts for clause in draft.clauses]
    crimes = set(filter(None, (_crime_key(rules, clause) for clause in clauses)))
    pairs = {_pair_key(clause) for clause in clauses if clause.kind == "did"}
    culprits = _Culprits(rules)
    groups: dict[str, list[Beat]] = {}
    for draft in drafts:
        keys = [culprits.unmask(c, _key(rules, c, crimes, pairs)) for c in draft.clauses]
        for key in dict.fromkeys(filter(None, keys)):
            groups.setdefault(key, []).append(draft.beat())
    threads = [
        Thread(
            key,
            tuple(dict.fromkeys(id for beat in beats for id in beat.who)),
            max(beat.score for beat in beats),
            tuple(beats),
            " ".join(beat.text for beat in beats),
        )
        for key, beats in groups.items()
    ]
    kept = [thread for thread in threads if len(thread.beats) > 1 and thread.score >= LEAST_SCORE]
    return sorted(kept, key=lambda thread: -thread.score)


class _Culprits:
    """Witnesses who saw no face talk of a stranger's crime. The narrator knows whose it was."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._latest: dict[str, str] = {}
        """By kind of crime: the key of the last one done."""
        self._true_keys: dict[str, str] = {}

    def unmask(self, clause: Clause, key: str | None) -> str | None:
        entry = clause.entry
        if clause.kind in (ACTION, "did", "sensed") and entry.who is not None:
            own = f"did:{entry.who}:{text_in(entry, 'kind')}" if clause.kind == "sensed" else None
            if own := own or _crime_key(self._rules, clause):
                self._latest[own.rpartition(":")[2]] = own
        elif key is not None and entry.data.get("recognized") is False:
            self._true_keys[key] = self._latest.get(key.rpartition(":")[2], key)
        return self._true_keys.get(key or "", key)


def _key(rules: Rules, clause: Clause, crimes: set[str], pairs: set[str | None]) -> str | None:
    entry = clause.entry
    # Gossip and the act itself do not say that they are about a crime: its witnesses do.
    mentioned = text_in(entry, "key") or f"did:{entry.who}:{text_in(entry, 'kind', 'verb')}"
    is_crime = mentioned in crimes or text_in(entry, "kind") in rules.table("crime")
    crime = _crime_key(rules, clause) or (mentioned if is_crime and entry.who else None)
    pair = _pair_key(clause)
    return crime or (pair if pair in pairs else None)


def _crime_key(rules: Rules, clause: Clause) -> str | None:
    entry = clause.entry
    if entry.kind in ("witnessed", "report"):
        actor, kind = text_in(entry, "actor"), text_in(entry, "kind")
    elif clause.kind in (ACTION, "did"):
        table = "action" if clause.kind == ACTION else "deed"
        actor, kind = entry.who, crime_of(rules, table, clause.topic)
    else:
        actor, _, kind = (text_in(entry, "key") or "").removeprefix("did:").rpartition(":")
        kind = kind if kind in rules.table("crime") else None
    return f"did:{actor}:{kind}" if actor and kind else None


def _pair_key(clause: Clause) -> str | None:
    who, other = clause.entry.who, clause.target or text_in(clause.entry, "cause", "with")
    return None if who is None or other is None else ":".join(["between", *sorted((who, other))])
