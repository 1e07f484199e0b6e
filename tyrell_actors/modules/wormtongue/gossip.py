# Compiled by mypyc.
"""What people tell each other when they meet."""

from __future__ import annotations

from typing import Any, Final

from mypy_extensions import i64

from tyrell_actors.core.maths import clamp
from tyrell_actors.core.person import Person
from tyrell_actors.modules.fellowship.groups import belongs
from tyrell_actors.modules.fellowship.ties import regard_of, ties_of
from tyrell_actors.modules.reverie.belief_index import index_of, log_of
from tyrell_actors.modules.reverie.beliefs import believe
from tyrell_actors.modules.reverie.state import BeliefTrace, peek
from tyrell_actors.modules.wormtongue.definitions import NAME
from tyrell_actors.modules.wormtongue.reports import file_report
from tyrell_actors.modules.wormtongue.rumours import Grapevine, Rumour, deed_key, grapevine_of
from tyrell_actors.modules.wormtongue.secrets import SECRETS, note_knower

_NO_INTEREST: Final = -1e308


def met(a: Person, b: Person, _place: str, _minutes: float) -> None:
    grapevine = grapevine_of(a.world)
    _chat(a, b, grapevine)
    _chat(b, a, grapevine)


def _chat(teller: Person, listener: Person, grapevine: Grapevine) -> None:
    psyche = peek(teller) if grapevine.has_beliefs else None
    has_beliefs = psyche is not None and len(psyche.beliefs) > 0
    if not has_beliefs and not grapevine.small_talk:
        return
    eagerness = (0.5 + teller.trait("talkative")) * teller.knob(NAME, "gossip")
    if not teller.stream.chance(grapevine.chance * eagerness):
        return
    interest = 0.0
    pass_on: Any = None
    for hook in grapevine.small_talk:
        offer = hook(teller, listener)
        if offer is not None and offer[0] > interest:
            interest, pass_on = float(offer[0]), offer[1]
    trust = trust_in(listener, teller.id)
    belief = _juiciest(teller, listener, trust, grapevine, interest) if has_beliefs else None
    if belief is not None:
        _tell(teller, listener, trust, belief, grapevine)
    elif pass_on is not None:
        pass_on(trust)


def _juiciest(
    teller: Person, listener: Person, trust: float, grapevine: Grapevine, to_beat: float
) -> BeliefTrace | None:
    psyche, now = peek(teller), teller.world.now_ms
    assert psyche is not None
    own, other = index_of(psyche, now), peek(listener)
    theirs = None if other is None else index_of(other, now)
    if teller.world.rules.is_cold:
        own.warm_to_tell()
        if theirs is not None:
            theirs.warm_to_hear()
    marks, strengths, times, hops = own.marks, own.strengths, own.times, own.hops
    found: BeliefTrace | None = None
    best = log_of(to_beat) if to_beat > 0.0 else _NO_INTEREST  # All interests are logarithms here.
    for slot in range(len(marks)):
        freshness = strengths[slot] - grapevine.staling * float(now - times[slot])
        if freshness + grapevine.most_juice < best:
            continue
        if (theirs is not None and theirs.holds(marks[slot])) or hops[slot] >= grapevine.max_hops:
            continue
        belief = own.beliefs[slot]
        rumour = grapevine.rumour(belief.key)
        interest = freshness + rumour.juice
        wins = interest > best or (interest == best and (found is None or belief.key < found.key))
        if not wins or rumour.actor == listener.id:
            continue
        # What is too faint to be believed would be news again at every meeting.
        is_audible = _as_heard(belief, now, trust, grapevine) >= grapevine.belief_floor
        if is_audible and _may_tell(teller, listener, belief, grapevine):
            found, best = belief, interest
    return found


def _as_heard(belief: BeliefTrace, now_ms: i64, trust: float, grapevine: Grapevine) -> float:
    return belief.strength(now_ms) * trust * grapevine.told_keep


def _may_tell(teller: Person, listener: Person, belief: BeliefTrace, grapevine: Grapevine) -> bool:
    subject: str | None = teller.world.read(SECRETS, belief.key)
    if subject is None:
        return True
    spite: float = grapevine.config.secret_spite
    return subject not in (teller.id, listener.id) and felt_regard(teller, subject) < spite


def felt_regard(person: Person, subject: str) -> float:
    """Their regard, or 0 when Fellowship is off."""
    return regard_of(person, subject) if grapevine_of(person.world).has_ties else 0.0


def trust_in(listener: Person, teller: str) -> float:
    """How far someone credits what they are told."""
    grapevine = grapevine_of(listener.world)
    if not grapevine.has_ties:
        return grapevine.trust_alone
    trust = grapevine.trust_base + grapevine.trust_regard * regard_of(listener, teller)
    return clamp(trust, grapevine.trust_min, grapevine.trust_max)


def _tell(
    teller: Person, listener: Person, trust: float, belief: BeliefTrace, grapevine: Grapevine
) -> None:
    world, key, value = teller.world, belief.key, belief.value
    rumour = grapevine.rumour(key)
    accuses = rumour.accuses(value)
    scapegoat = _scapegoat(teller, listener, rumour, grapevine) if accuses else None
    lie = scapegoat is not None
    if scapegoat is not None:
        key = deed_key(scapegoat, rumour.kind)
    strength = _as_heard(belief, world.now_ms, trust, grapevine)
    believe(listener, key, value, "told", teller.id, strength, belief.hops + 1)
    told = {"key": key, "lie": lie, "to": listener.id, "value": value}
    world.book.add("told", teller.id, told, None, None, None)
    if world.wants("told"):
        world.emit("told", teller=teller.id, **told)
    if world.read(SECRETS, key) is not None:
        note_knower(world, key, value, listener.id)
    if accuses and rumour.is_crime:
        authority = grapevine.authority_for(rumour.kind)
        if authority is not None and belongs(listener, authority):
            file_report(teller, scapegoat or rumour.actor, rumour.kind, value, hearsay=True)
    for hook in grapevine.told:
        hook(teller, listener, key, value, lie)


def _scapegoat(
    teller: Person, listener: Person, rumour: Rumour, grapevine: Grapevine
) -> str | None:
    """Whom a dishonest teller blames instead, if they lie this time."""
    if not grapevine.has_ties or teller.trait("honesty") >= grapevine.liar_below:
        return None
    config, now = grapevine.config, teller.world.now_ms
    if regard_of(teller, rumour.actor) >= config.lie_spite:
        return None
    if not teller.stream.chance(config.lie_chance * config.lies * teller.knob(NAME, "lies")):
        return None
    disliked = [
        (tie.regard(now), tie.subject)
        for tie in ties_of(teller)
        if tie.regard(now) < config.scapegoat and tie.subject not in (rumour.actor, listener.id)
    ]
    return min(disliked)[1] if disliked else None
