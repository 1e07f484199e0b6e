"""How Cityspeak plugs into the engine."""

from tyrell_actors.core.actions import Action
from tyrell_actors.core.rules import Rules
from tyrell_actors.core.syntax import Malformed, Phrase, split_term
from tyrell_actors.module import Module, as_lines, personal
from tyrell_actors.modules.cityspeak import acts, barks, lines, practices
from tyrell_actors.modules.cityspeak import words as wording
from tyrell_actors.modules.cityspeak.definitions import NAME, ActionFields, CityspeakConfig
from tyrell_actors.modules.cityspeak.face import CityspeakFace, CityspeakInside
from tyrell_actors.modules.cityspeak.views import Bark, Say, Social


class Cityspeak(Module):
    name = NAME
    settings = CityspeakConfig
    face = CityspeakFace
    inside = CityspeakInside
    fields = {"action": ActionFields}
    tables = {"lines": "line", "practices": "practice", "acts": "act"}
    terms = {
        "room": practices.room_mood,
        "said": personal(lines.has_said),
        "practice": practices.is_going_on,
        "role": practices.fills_role,
    }
    steady_terms = ("said",)
    names = {"said": "line", "practice": "practice"}
    messages = {"cityspeak:ask": acts.ask, "cityspeak:outcome": acts.take_answer}
    events = {"say": Say, "bark": Bark, "social": Social}
    words = {"said": wording.said, "social": wording.social}
    newsworthiness = {"said": 0.05}

    started = staticmethod(lines.say_on_starting)
    ended = staticmethod(acts.ask_on_ending)
    met = barks.Barks
    consider = practices.Boosts
    describe = staticmethod(as_lines(wording.inspect))
    inspect = staticmethod(wording.inspect)

    def wants(self, hook: str, rules: Rules, action: Action | None) -> bool:
        if action is None:
            # Meeting draws from people's streams, so this must not depend on who is listening.
            return hook != "met" or bool(rules.table("line"))
        if hook == "consider":
            return action.id in rules.derived(practices.Customs).most_boost
        field = "says" if hook == "started" else "social"
        return getattr(action.extra(NAME), field, None) is not None

    def most_favoured(self, rules: Rules, action: Action) -> float:
        return rules.derived(practices.Customs).most_boost[action.id]

    def check_phrase(self, kind: str, phrase: Phrase) -> None:
        name, argument = split_term(phrase.term)
        if kind == "condition" and name in ("said", "practice", "role") and not argument:
            raise Malformed(f"say which, as in {name}:<name>")

    def loaded(self) -> None:
        self.region.cached(barks.Echoes).times.clear()
