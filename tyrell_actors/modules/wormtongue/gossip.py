# Compiled by mypyc.
"""What people tell each other when they meet."""

from __future__ import annotations

from typing import Any, Final, final

from mypy_extensions import i64

from tyrell_actors.core.actions import Action
from tyrell_actors.core.logbook import Form
from tyrell_actors.core.marks import NO_SLOT, mark_of
from tyrell_actors.core.maths import clamp
from tyrell_actors.core.person import Person
from tyrell_actors.core.places import Place
from tyrell_actors.core.prepared import Prepared
from tyrell_actors.core.rules import Rules
from tyrell_actors.core.tastes import Trait
from tyrell_actors.modules.fellowship.ties import regard_by_mark, regard_of, ties_of
from tyrell_actors.modules.reverie.belief_store import BeliefStore, log_of
from tyrell_actors.modules.reverie.beliefs import believe, store_of
from tyrell_actors.modules.reverie.traces import BeliefTrace
from tyrell_actors.modules.wormtongue.definitions import NAME
from tyrell_actors.modules.wormtongue.reports import file_report
from tyrell_actors.modules.wormtongue.rumours import Grapevine, Rumour, deed_key, grapevine_of
from tyrell_actors.modules.wormtongue.secrets import note_knower
from tyrell_regions.time import DAY_MS

_NO_INTEREST: Final = -1e308
_ROUNDING: Final = 1e-9
_TOLD: Final = Form("told", "key", "lie", "value", "to")


@final
class Gossip(Prepared):
    def __init__(self, rules: Rules, action: Action) -> None:
        self._grapevine = rules.derived(Grapevine)
        self._talkative = Trait(rules, "talkative")
        self._honesty = Trait(rules, "honesty")

    def met(self, a: Person, b: Person, place: Place, minutes: float) -> None:
        self._chat(a, b)
        self._chat(b, a)

    def _chat(self, teller: Person, listener: Person) -> None:
        grapevine = self._grapevine
        store = store_of(teller) if grapevine.has_beliefs else None
        if store is None and not grapevine.small_talk:
            return
        eagerness = (0.5 + self._talkative.of(teller)) * teller.knob(NAME, "gossip")
        if teller.stream.chance(grapevine.chance * eagerness):
            self._pass_on_something(teller, listener, store)

    def _pass_on_something(
        self, teller: Person, listener: Person, store: BeliefStore | None
    ) -> None:
        interest = 0.0
        pass_on: Any = None
        for hook in self._grapevine.small_talk:
            offer = hook(teller, listener)
            if offer is not None and offer[0] > interest:
                interest, pass_on = float(offer[0]), offer[1]
        trust = _trust(listener, teller.mark, self._grapevine)
        belief = None if store is None else self._juiciest(store, teller, listener, trust, interest)
        if belief is not None:
            self._tell(teller, listener, trust, belief)
        elif pass_on is not None:
            pass_on(trust)

    def _juiciest(
        self, own: BeliefStore, teller: Person, listener: Person, trust: float, to_beat: float
    ) -> BeliefTrace | None:
        """All interests and strengths are logarithms here."""
        grapevine, now = self._grapevine, teller.world.now_ms
        theirs = store_of(listener)
        own.lapse(now)
        own.limit_hops(grapevine.max_hops)
        if theirs is not None:
            theirs.lapse(now)
        # What is too faint to be believed would be news again at every meeting.
        faintest = grapevine.faintest_worth_telling(trust) - _ROUNDING
        staling, most_juice = grapevine.staling, grapevine.most_juice
        time, day = float(now), float(now // DAY_MS)
        found: BeliefTrace | None = None
        best = log_of(to_beat) if to_beat > 0.0 else _NO_INTEREST
        for slot in range(own.tellable):
            strength = own.strength(slot, day)
            freshness = strength - staling * (time - own.time_ms(slot))
            if freshness + most_juice < best or strength < faintest:
                continue
            if theirs is not None and theirs.slot_of(own.marks[slot]) != NO_SLOT:
                continue
            belief = own.beliefs[slot]
            rumour = grapevine.rumour(belief.key)
            interest = freshness + rumour.juice
            wins = interest > best or (
                interest == best and (found is None or belief.key < found.key)
            )
            if not wins or rumour.actor == listener.id:
                continue
            is_audible = self._as_heard(belief, now, trust) >= grapevine.belief_floor
            if is_audible and self._may_tell(teller, listener, rumour):
                found, best = belief, interest
        return found

    def _as_heard(self, belief: BeliefTrace, now_ms: i64, trust: float) -> float:
        return belief.strength(now_ms) * trust * self._grapevine.told_keep

    def _may_tell(self, teller: Person, listener: Person, rumour: Rumour) -> bool:
        subject = rumour.secret.peek(teller.world)
        if not isinstance(subject, str):
            return True
        spite: float = self._grapevine.config.secret_spite
        return subject not in (teller.id, listener.id) and felt_regard(teller, subject) < spite

    def _tell(self, teller: Person, listener: Person, trust: float, belief: BeliefTrace) -> None:
        world, key, value = teller.world, belief.key, belief.value
        rumour = self._grapevine.rumour(key)
        accuses = rumour.accuses(value)
        scapegoat = self._scapegoat(teller, listener, rumour) if accuses else None
        lie = scapegoat is not None
        if scapegoat is not None:
            key = deed_key(scapegoat, rumour.kind)
        strength = self._as_heard(belief, world.now_ms, trust)
        believe(listener, key, value, "told", teller.id, strength, belief.hops + 1)
        world.book.add_named(_TOLD, teller, listener, key, lie, value)
        if world.wants("told"):
            world.emit("told", teller=teller.id, key=key, lie=lie, to=listener.id, value=value)
        told = self._grapevine.rumour(key) if lie else rumour
        if told.secret.peek(world) is not None:
            note_knower(world, key, value, listener.id)
        if accuses and rumour.authority is not None and rumour.authority.of(listener) > 0.0:
            file_report(teller, scapegoat or rumour.actor, rumour.kind, value, hearsay=True)
        for hook in self._grapevine.told:
            hook(teller, listener, key, value, lie)

    def _scapegoat(self, teller: Person, listener: Person, rumour: Rumour) -> str | None:
        """Whom a dishonest teller blames instead, if they lie this time."""
        grapevine = self._grapevine
        if not grapevine.has_ties or self._honesty.of(teller) >= grapevine.liar_below:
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


def felt_regard(person: Person, subject: str) -> float:
    """Their regard, or 0 when Fellowship is off."""
    return regard_of(person, subject) if grapevine_of(person.world).has_ties else 0.0


def trust_in(listener: Person, teller: str) -> float:
    """How far someone credits what they are told."""
    return _trust(listener, mark_of(teller), grapevine_of(listener.world))


def _trust(listener: Person, teller_mark: i64, grapevine: Grapevine) -> float:
    if not grapevine.has_ties:
        return grapevine.trust_alone
    trust = grapevine.trust_base + grapevine.trust_regard * regard_by_mark(listener, teller_mark)
    return clamp(trust, grapevine.trust_min, grapevine.trust_max)
