"""The settings and the world's content, in the form that each step reads."""

from collections.abc import Mapping
from typing import Any

from tyrell_actors.core.actions import Action
from tyrell_actors.core.places import Place
from tyrell_actors.core.rules import Rules
from tyrell_actors.modules.brain.anatomy import NAME, OUTPUTS, REFLEXES
from tyrell_actors.modules.brain.definitions import STIMULUS, Exertion, StimulusDef, Surroundings
from tyrell_actors.modules.brain.formulas import TABLES
from tyrell_actors.modules.brain.settings import BrainConfig

Formula = list[tuple[str, float]]

_USUAL: dict[str, dict[str, Any]] = {
    "speech": {"sense": "hearing", "sort": "character", "familiar": True, "label": "a voice"},
    "praise": {"sense": "hearing", "pleasure": 0.7, "affection": 0.4, "label": "kind words"},
    "insult": {"sense": "hearing", "pleasure": -0.6, "threat": 0.15, "label": "harsh words"},
    "footsteps": {"sense": "hearing"},
    "rain": {"sense": "hearing", "label": "the rain"},
    "wind": {"sense": "hearing", "label": "the wind"},
    "impact": {"sense": "hearing", "threat": 0.4, "label": "a crash"},
    "scream": {"sense": "hearing", "threat": 0.8, "label": "a scream"},
    "hug": {"sense": "touch", "affection": 1.0, "pleasure": 0.5, "label": "a hug"},
    "handhold": {"sense": "touch", "affection": 0.6, "pleasure": 0.3, "label": "a hand"},
    "hit": {"sense": "touch", "pain": 0.6, "threat": 0.7, "label": "a blow"},
    "tremor": {"sense": "touch", "threat": 0.3, "label": "a tremor"},
    "treat": {"sense": "taste", "sort": "food", "pleasure": 0.8, "label": "a treat"},
    "foul": {"sense": "taste", "sort": "food", "pleasure": -0.6, "label": "a foul taste"},
    "cooking": {"sense": "smell", "sort": "food", "pleasure": 0.1},
    "scent": {"sense": "smell", "familiar": True, "label": "a scent"},
    "smoke": {"sense": "smell", "threat": 0.5},
    "fall": {"sense": "proprioception", "threat": 0.5, "pain": 0.2, "label": "a fall"},
}
_BARE = Surroundings()
_ORDINARY = Exertion()


def weigh(formula: Formula, levels: Mapping[str, float]) -> float:
    total = 0.0
    for term, coefficient in formula:
        total += coefficient * levels[term]
    return total


class Wiring:
    def __init__(self, rules: Rules) -> None:
        config: BrainConfig = rules.settings_of(NAME)
        self.config = config
        self.formulas: dict[str, dict[str, Formula]] = {
            table: {
                name: sorted((terms | config.formulas.get(f"{table}.{name}", {})).items())
                for name, terms in formulas.items()
            }
            for table, formulas in TABLES.items()
        }
        self.feedback = {
            name: min(0.0, dict(terms).get(name, 0.0))
            for name, terms in self.formulas["body"].items()
        }
        """How strongly each signal damps itself."""
        self.half_lives = {str(name): minutes for name, minutes in config.half_lives.items()}
        self.releases = {str(name): amount for name, amount in config.releases.items()}
        self.stimuli = {kind: StimulusDef(id=kind, **fields) for kind, fields in _USUAL.items()}
        self.stimuli |= rules.table(STIMULUS)
        self.has_ties = "fellowship" in rules.module_by_name
        self._rules = rules

        aliases = {str(name): tags for name, tags in config.tags.items()}
        roles = {tag: name for name in sorted(aliases) for tag in aliases[name]}
        self.roles: dict[str, str] = {}
        """By action id: the output or reflex that it stands for."""
        actions = [rules.action(id) for id in sorted(rules.table("action"))]
        for action in actions:
            own = [tag for tag in action.tags if tag in OUTPUTS or tag in REFLEXES]
            if found := own or [roles[tag] for tag in action.tags if tag in roles]:
                self.roles[action.id] = found[0]
        free = {self.roles.get(action.id) for action in actions if action.is_free_choice()}
        self.choices = [output for output in OUTPUTS if output in free]
        """The outputs that some free action carries."""
        self.provided = frozenset(self.roles.values())

    def output_of(self, action: str) -> str | None:
        role = self.roles.get(action)
        return None if role in REFLEXES else role

    def stimulus(self, kind: str) -> StimulusDef:
        """An undeclared kind is something seen. A deed pleases as much as it earns regard."""
        found = self.stimuli.get(kind)
        if found is None:
            liking = max(-1.0, min(1.0, 4 * self.deed_regard(kind)))
            return StimulusDef(id=kind, pleasure=liking, label=f"the {kind.replace('_', ' ')}")
        return found

    def deed_regard(self, kind: str) -> float:
        deed = self._rules.table("deed").get(kind)
        fields = None if deed is None else deed.extras.get("fellowship")
        return float(getattr(fields, "regard", None) or 0.0)


def surroundings_of(place: Place | None) -> Surroundings:
    """Those of the place, or else of the nearest one around it that has any."""
    while place is not None:
        if (fields := place.extra(NAME)) is not None:
            found: Surroundings = fields.brain
            return found
        place = place.parent
    return _BARE


def exertion_of(action: Action) -> Exertion:
    fields = action.extra(NAME)
    return _ORDINARY if fields is None else fields.brain
