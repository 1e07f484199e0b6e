"""How Wormtongue plugs into the engine, and the hooks it offers to later modules."""

from collections.abc import Callable
from typing import Any, Protocol

from tyrell_actors.core.actions import Action
from tyrell_actors.core.hooks import gather
from tyrell_actors.core.person import Person
from tyrell_actors.core.rules import Rules
from tyrell_actors.definitions.references import first_problem
from tyrell_actors.definitions.schema import Reference
from tyrell_actors.errors import DefinitionError
from tyrell_actors.module import Module, as_lines
from tyrell_actors.modules.wormtongue import favors, gossip, reports, secrets, silencing, witnesses
from tyrell_actors.modules.wormtongue.definitions import NAME, CrimeFields
from tyrell_actors.modules.wormtongue.face import WormtongueFace
from tyrell_actors.modules.wormtongue.heat import HEAT, cool, heat_of
from tyrell_actors.modules.wormtongue.language import TERMS
from tyrell_actors.modules.wormtongue.settings import WormtongueConfig
from tyrell_actors.modules.wormtongue.views import Exposed, Reported, Silenced, Told, Witnessed
from tyrell_actors.modules.wormtongue.words import WORDS, inspect
from tyrell_actors.views import Stimulus

_TIMERS: dict[str, Callable[..., None]] = {"cool": cool, "report": reports.report_if_willing}
_NAMED_BY_CRIMES = (("reverie", "feeling", "feeling"), ("fellowship", "group", "report_to"))


class WormtongueHooks(Protocol):
    """Methods that any module may add. Both people are in the running region."""

    def small_talk(
        self, teller: Person, listener: Person
    ) -> tuple[float, Callable[[float], None]] | None:
        """Something else that the teller could pass on: its interest, and how to pass it on.

        It is asked when the teller is about to gossip, and must change nothing. If the interest
        beats every belief's and every other module's, the function is called with the listener's
        trust in the teller. A fresh, certain, plain belief has an interest of 1.
        """

    def told(self, teller: Person, listener: Person, key: str, value: Any, lie: bool) -> None:
        """A belief has been passed on."""


class Wormtongue(Module):
    name = NAME
    settings = WormtongueConfig
    face = WormtongueFace
    fields = {"action": CrimeFields, "deed": CrimeFields}
    tables = {"crimes": "crime", "secrets": "secret", "favors": "owe"}
    terms = TERMS
    steady_terms = ("heat", "saw")
    messages = {
        "wormtongue:answer": silencing.answer,
        "wormtongue:brief": reports.brief,
        "wormtongue:cash": silencing.add_cash,
        "wormtongue:charge": reports.charge,
        "wormtongue:confide": secrets.confide,
        "wormtongue:credit": favors.copy_debt,
        "wormtongue:debt": favors.change_debt,
        "wormtongue:knower": secrets.add_knower,
        "wormtongue:offer": silencing.offer,
        "wormtongue:record": reports.record,
        "wormtongue:witness": witnesses.witness,
    }
    events = {
        "witnessed": Witnessed,
        "report": Reported,
        "silenced": Silenced,
        "told": Told,
        "exposed": Exposed,
    }
    words = WORDS
    newsworthiness = {"silenced": 0.6}

    met = gossip.Gossip
    started = staticmethod(witnesses.sense_action)
    describe = staticmethod(as_lines(inspect))
    inspect = staticmethod(inspect)

    def wants(self, hook: str, rules: Rules, action: Action | None) -> bool:
        has_beliefs = "reverie" in rules.module_by_name
        if hook == "met":
            return has_beliefs or bool(gather(rules.modules, "small_talk", rules))
        if action is not None:
            return has_beliefs and getattr(action.extra(NAME), "crime", None) is not None
        return has_beliefs or hook not in ("sensed", "did")

    def check(self, rules: Rules) -> None:
        """A crime may name a feeling and a group, which count only if their modules are on."""
        for crime in rules.table("crime").values():
            references = [
                Reference(kind, getattr(crime, field), field)
                for module, kind, field in _NAMED_BY_CRIMES
                if module in rules.module_by_name and getattr(crime, field) is not None
            ]
            if problem := first_problem(references, rules):
                raise DefinitionError(f"crime {crime.id!r}: {problem}")

    def sensed(self, stimulus: Stimulus) -> None:
        witnesses.tell_witnesses(self.region, stimulus)

    def did(self, actor: str, verb: str, data: dict[str, Any]) -> None:
        witnesses.sense_deed(self.region, actor, verb, data)

    def timer(self, item: list[Any]) -> None:
        _TIMERS[item[0]](self.region, *item[1:])

    def removed(self, person: Person, why: str) -> None:
        favors.cancel_all(person)
        if heat_of(person.world, person.id):
            person.world.write(HEAT, person.id, "=", None)
