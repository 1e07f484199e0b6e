"""Why someone did what they did, why not something else, and how they are."""

from collections.abc import Sequence
from typing import Any

import msgspec

from tyrell_actors.core.actions import Action
from tyrell_actors.core.ballot import Ballot
from tyrell_actors.core.decisions import DecisionRecord
from tyrell_actors.core.maths import power, total
from tyrell_actors.core.needs import level_of
from tyrell_actors.core.options import Option
from tyrell_actors.core.person import ACTING, ACTIVE, AWAY, WALKING, Person
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.definitions.types import DAY, HOUR, Id, PersonId
from tyrell_actors.errors import suggest
from tyrell_actors.views import Candidate, Decision, WhyNot
from tyrell_regions.time import NEVER, to_minutes


def clock_time(minutes: float) -> str:
    hour, minute = divmod(int(minutes) % DAY, HOUR)
    return f"{hour:02}:{minute:02}"


def time_and_day(minutes: float) -> str:
    return f"{clock_time(minutes)} on day {int(minutes // DAY)}"


def name_of(candidate: Candidate) -> str:
    with_whom = f" with {candidate.target}" if candidate.target else ""
    return candidate.id + with_whom + (f" at {candidate.place}" if candidate.place else "")


def parts_of(candidate: Candidate) -> str:
    """What a weight is made of, as text."""
    return " x ".join(f"{name} {factor:.3g}" for name, factor in candidate.parts)


def _candidates(rows: Sequence[list[Any]]) -> tuple[Candidate, ...]:
    names = Candidate.__struct_fields__
    tables = [dict(zip(names, row, strict=True)) for row in rows]
    return msgspec.convert(tables, tuple[Candidate, ...])


def decision_of(who: str, record: DecisionRecord) -> Decision:
    time, full, index, finalists, rows = record.row()
    candidates = _candidates(rows)
    picked = None if index is None else candidates[index]
    reason = "nothing to do"
    if picked is not None:
        reason = f"{picked.layer} (rank {picked.rank:g}): {name_of(picked)}"
        beaten = [name_of(other) for other in candidates[:finalists] if other is not picked]
        reason += f", drawn over {' and '.join(beaten)}" if beaten else ""
    return Decision(to_minutes(time), who, picked, candidates, reason, full)


def why(world: RegionWorld, id: PersonId) -> Decision | None:
    record = world.people[id].decision
    return None if record is None else decision_of(id, record)


def why_not(world: RegionWorld, id: PersonId, action: Id) -> WhyNot:
    """Weighs an action for someone now, and says why they are not doing it."""
    person, rules = world.people[id], world.rules
    if action not in rules.table("action"):
        text = f"There is no action {action!r}.{suggest(action, rules.table('action'))}"
        return WhyNot(id, action, "undeclared", text)
    if person.status != ACTIVE:
        return WhyNot(id, action, "away", f"{person.name} is {person.status}.")
    doing = person.doing
    if doing is not None and doing.action == action:
        state = "is doing" if doing.mode == ACTING else "is on the way to do"
        return WhyNot(id, action, "doing", f"{person.name} {state} {action} now.")
    verdict, text, own, rival = _judge(person, rules.action(action))
    return WhyNot(id, action, verdict, text, own, rival)


def _judge(
    person: Person, action: Action
) -> tuple[str, str, tuple[Candidate, ...], Candidate | None]:
    ballot = Ballot(person)
    ballot.open(person, full=True)
    ballot.list_everything()
    finalists = _best_first(person, list(ballot.finalists)[: ballot.count])
    on_offer = any(option.what is action for option in ballot.listed)
    if not on_offer and action.is_claimed:
        return "ruled_out", f"{action.id} is ruled out: nothing within reach offers it.", (), None
    if not on_offer:
        ballot.offer(action, action.spec, None)
    own = _best_first(person, [option for option in ballot.listed if option.what is action])
    if not own:
        missing = "nobody to do it with" if action.aimed else "no place for it"
        return "ruled_out", f"{action.id} is ruled out: there is {missing}.", own, None
    best = own[0]
    if not on_offer and best.blocked in (None, "nothing_in_it"):
        return "ruled_out", f"{action.id} is done only when required.", own, None
    if best.blocked is not None:
        reasons = "; ".join(map(_blocked, own))
        return "ruled_out", f"{action.id} is ruled out: {reasons}.", own, None
    rival = finalists[0]
    if rival.rank > best.rank:
        text = f"{action.id} (rank {best.rank:g}) is outranked by {name_of(rival)}"
        return "outranked", f"{text} ({rival.layer}, rank {rival.rank:g}).", own, rival
    if rival.id == action.id:
        busy = "" if person.doing is None else f", but {person.name} is busy: {_activity(person)}"
        return "possible", f"{name_of(best)} would be the best choice now{busy}.", own, None
    text = f"{_weighed(best)} is outweighed by {_weighed(rival)}."
    if chance := _chance(action.id, finalists, person.world.rules.config.power):
        text += f" It would still be drawn {chance:.0%} of the time."
    return "outweighed", text, own, rival


def _best_first(person: Person, options: list[Option]) -> tuple[Candidate, ...]:
    return _candidates(DecisionRecord(options, person.world.rules, full=True).row()[4])


def _chance(action: str, finalists: Sequence[Candidate], exponent: float) -> float:
    shares = [(c.id, power(c.weight / finalists[0].weight, exponent)) for c in finalists]
    return total(share for id, share in shares if id == action) / total(s for _, s in shares)


def _blocked(candidate: Candidate) -> str:
    where = f" at {candidate.place}" if candidate.place else ""
    return f"{candidate.blocked}{where}" + (f" ({candidate.detail})" if candidate.detail else "")


def _weighed(candidate: Candidate) -> str:
    return f"{name_of(candidate)} ({candidate.weight:.3g} = {parts_of(candidate)})"


def describe(world: RegionWorld, id: PersonId) -> str:
    """Someone's state, as a few lines of text."""
    person = world.people[id]
    title = person.name if person.name == id else f"{person.name} ({id})"
    lines = [_activity(person)]
    needs = [f"{need.id} {level_of(person, need):.2f}" for need in world.rules.needs]
    goods = [f"{item} x{count:g}" for item, count in sorted(person.inventory.items())]
    variables = [f"{name} {value}" for name, value in sorted(person.vars.items())]
    for label, items in (("needs", needs), ("vars", variables), ("goods", goods)):
        if items:
            lines.append(f"{label}: {', '.join(items)}")
    if person.directive is not None:
        what = person.directive.what
        lines.append(f"directive: {person.directive.label or ('*' if what is None else what.id)}")
    if person.leader is not None:
        lines.append(f"following: {person.leader}")
    for hook in world.rules.hooks.describe:
        lines.extend(hook(person) or ())
    if person.decision is not None:
        decision = decision_of(id, person.decision)
        lines.append(f"decided at {clock_time(decision.time)}: {decision.reason}")
    return "\n  ".join([title, *lines])


def _activity(person: Person) -> str:
    doing = person.doing
    if person.status == AWAY and person.away_until_ms < NEVER:
        return f"away until {time_and_day(to_minutes(person.away_until_ms))}"
    if person.status != ACTIVE:
        return person.status
    where = f" at {person.place}" if person.place else ""
    if doing is None:
        return f"about to decide{where}"
    if doing.mode == WALKING:
        purpose = f" for {doing.action}" if doing.action else ""
        return f"walking to {doing.place}{purpose}, due at {clock_time(doing.end)}"
    return f"{doing.action or 'waiting'}{where} until {clock_time(doing.end)} ({doing.layer})"
