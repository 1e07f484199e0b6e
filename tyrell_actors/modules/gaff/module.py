"""How Gaff plugs into the engine."""

from tyrell_actors.core.actions import Action
from tyrell_actors.core.rules import Rules
from tyrell_actors.core.syntax import Malformed, Phrase, split_term
from tyrell_actors.module import Module
from tyrell_actors.modules.gaff import census, director, firing, metrics
from tyrell_actors.modules.gaff.definitions import BUILT_IN_METRICS, NAME, PHASES, GaffConfig
from tyrell_actors.modules.gaff.face import GaffFace
from tyrell_actors.modules.gaff.views import Directed
from tyrell_actors.views import LogEntry
from tyrell_actors.world import World


def _director_words(entry: LogEntry, world: World) -> str:
    id, place = entry.data["storylet"], entry.data["place"]
    label = getattr(world.definitions("storylet").get(id), "label", None) or id
    return str(label if place is None else f"{label} at {world.irulan.place(place)}")


class Gaff(Module):
    name = NAME
    settings = GaffConfig
    face = GaffFace
    tables = {"storylets": "storylet", "decks": "deck"}
    terms = metrics.TERMS
    steady_terms = tuple(metrics.TERMS)
    names = {"metric": "metric."}
    watches = ("storylet", "metric")
    messages = {"gaff:fire": firing.fire, "gaff:fired": firing.note_fired, "gaff:hide": firing.hide}
    events = {"director": Directed}
    words = {"director": _director_words}

    added = entered = staticmethod(census.welcome)

    def attach(self, world: World) -> None:
        for name in BUILT_IN_METRICS:
            world._engine.catalog.declare("metric", name, None)

    def wants(self, hook: str, rules: Rules, action: Action | None) -> bool:
        return hook == "loaded" or census.surveys_mood(rules)

    def check_phrase(self, kind: str, phrase: Phrase) -> None:
        name, argument = split_term(phrase.term.removeprefix("target."))
        if kind != "condition":
            return
        if name == "phase" and argument and argument.rpartition(".")[2] not in PHASES:
            raise Malformed(f"a phase is one of {', '.join(PHASES)}")
        is_incomplete = argument in ("", "heat") or argument.startswith(("people.", "mood."))
        if name == "metric" and is_incomplete:
            raise Malformed("write metric:people, metric:mood, metric:heat.<actor> or your own")

    def declared(self, kind: str, id: str) -> None:
        self.loaded()

    def loaded(self) -> None:
        director.plan_step(self.region)
        census.plan_survey(self.region)

    def timer(self, item: str) -> None:
        director.ring(self.region, item)
