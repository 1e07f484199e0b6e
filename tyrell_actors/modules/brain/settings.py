"""The brain's settings. Times are game minutes, and levels run from 0 to 100."""

from typing import Annotated, Any, Literal

import attrs

from tyrell_actors.definitions.config import knob
from tyrell_actors.definitions.schema import Between, Wrong
from tyrell_actors.definitions.types import Amount, AtLeastOne, Id, Ids, Minutes, Positive, Share
from tyrell_actors.errors import suggest
from tyrell_actors.modules.brain.anatomy import (
    CHEMICALS,
    PERSONALITY,
    SIGNALS,
    Chemical,
    Output,
    Reflex,
    ThoughtKind,
)
from tyrell_actors.modules.brain.formulas import MOMENTARY, TABLES

Level = Annotated[float, Between(0, 100)]
Coefficient = Annotated[float, Between(-1e4, 1e4)]
Step = Annotated[float, Between(0.1, 60)]
Formulas = dict[Id, dict[Id, Coefficient]]


def terms_of(formula: str) -> list[str]:
    """What a formula, such as "needs.hunger", may read."""
    table, _, name = formula.partition(".")
    if name in MOMENTARY:
        return ["base", *TABLES[table][name]]
    shared = [f for t in TABLES.values() for name, f in t.items() if name not in MOMENTARY]
    found = {*SIGNALS, *CHEMICALS, *TABLES["needs"], *(term for f in shared for term in f)}
    return sorted(found | PERSONALITY.keys())


def _known_formulas(changes: Formulas) -> Formulas:
    names = [f"{table}.{name}" for table, formulas in TABLES.items() for name in formulas]
    for formula, terms in changes.items():
        if formula not in names:
            raise Wrong(f"has no formula {formula!r}.{suggest(formula, names)}")
        known = terms_of(formula)
        for term in terms:
            if term not in known:
                raise Wrong(f"{formula} cannot read {term!r}.{suggest(term, known)}")
    return changes


def _ascending(hours: tuple[float, ...]) -> tuple[float, ...]:
    if list(hours) != sorted(hours):
        raise Wrong("must go from low to high.")
    return hours


def _table(**defaults: Any) -> Any:
    """A table in which a game gives only the entries that it changes."""
    return attrs.field(factory=dict, converter=lambda given: defaults | given)


@attrs.frozen(kw_only=True)
class BrainConfig:
    prediction_learning: Amount = knob()
    """Multiplies how fast the predictive networks learn from each step. 0 freezes that."""
    action_learning: Amount = knob()
    """Multiplies how fast the Q-network learns. 0 freezes it."""
    plasticity: Amount = knob()
    """Multiplies every slow change."""

    step: Step = 1.0
    """The time between thoughts while awake."""
    sleep_step: Step = 10.0
    stage_hours: Annotated[tuple[Amount, Amount, Amount, Amount], _ascending] = (0.5, 2, 8, 25)
    """The hours of interaction at which each stage after "stranger" begins."""
    circle: AtLeastOne = 5
    """How many people the close circle holds."""
    unseen: Minutes | None = 7 * 1440.0
    """The time without interaction after which a brain lies dormant. None is never."""
    tally_days: AtLeastOne = 30
    """How many days a dormant brain keeps apart. Older ones are merged."""
    variation: Share = 0.05
    """The standard deviation of a new personality, as a share of each part's range."""
    mutation: Share = 0.03
    """The same for a child, around the mean of the parents."""

    formulas: Annotated[Formulas, _known_formulas] = attrs.Factory(dict)
    """Coefficients to change, as in `{"needs.hunger": {"ghrelin": 1.2}}`."""
    half_lives: dict[Chemical, Positive] = _table(
        dopamine=10, serotonin=360, cortisol=60, oxytocin=90, norepinephrine=10, endorphins=30
    )
    releases: dict[Chemical, Level] = _table(
        dopamine=25, serotonin=5, cortisol=45, oxytocin=20, norepinephrine=50, endorphins=20
    )
    """How much of each chemical a stimulus releases at full strength."""
    relief: Amount = 1.5
    """The dopamine for each point by which an action lowers a need that stood at 100."""
    blunting: Share = 0.7
    """The share of dopamine that chronic stress takes away at its worst."""
    bonding: Amount = 0.25
    """The relationship gained for each point of oxytocin released, or lost for cortisol."""
    fondness: Amount = 3.0
    """The relationship gained in an hour of interaction in a level mood, at first."""

    tags: dict[Literal[Output, Reflex], Ids] = _table(talk=("social",))
    """The action tags that count as an output or a reflex, besides its own name."""
    threshold: Level = 45.0
    """The pressure at which a need calls for action, before it adapts."""
    torn_within: Level = 2.0
    """Two needs this close suppress each other."""
    patience: Positive = 60.0
    """How long a need nags below the threshold before it forces action."""
    curiosity: Level = 30.0
    """The pressure behind a pastime."""
    sway: Annotated[float, Between(1, 1000)] = 4.0
    """The factor given to the output that scores best."""
    temperature: Positive = 0.08
    """An output that scores this much less gets 1/e of that factor."""
    discount: Annotated[float, Between(0, 0.95)] = 0.2
    exploration: tuple[Share, Share] = (0.5, 0.03)
    """The chance of favouring an output at random: at first, and in the end."""
    exploration_choices: Positive = 60.0
    """The number of actions after which it is half-way there."""

    tolerance: Share = 0.15
    """The error that a predictive level absorbs without passing it up."""
    novelty_seconds: Positive = 10.0
    attention: Share = 0.2
    """The least salience that holds attention."""
    memorable: Share = 0.38
    """The encoding strength at which a moment is kept."""
    memories: Annotated[int, Between(1, 1000)] = 1000
    drift: Share = 0.004
    """The chance in each step of a thought from nowhere."""
    musings: Ids = (
        "do fish get bored?",
        "what is a chair really thinking about?",
        "where does the wind sleep?",
        "who named the spoon?",
        "is the moon cold?",
        "do birds know my face?",
    )
    impulse: Level = 40.0
    impulses: dict[ThoughtKind, Coefficient] = _table(
        confusion=20, social=15, memory=10, need=5, idle=-10, observation=0, drift=0
    )
    silence: Positive = 60.0
    """The time without speaking after which the impulse has gained all of its 20."""
    spoken_to: Level = 30.0
    """What being addressed adds to the impulse."""
    self_deception: Level = 70.0
    """The cortisol at which the narrator denies what hurts."""

    brake: Amount = 60.0
    """The threat at which the emergency brake acts. Above 100 it never does."""
    immobility: Amount = 85.0
    """The threat beyond which freezing grows likelier."""
    reflexes: dict[Reflex, Level] = _table(flee=60, freeze=30, fight=10)
    reflex_minutes: Step = 10.0

    habit: Share = 0.1
    """The most that habit adds to an output's factor. Disuse takes off half as much."""
    personality_drift: Share = 0.02
    baseline_creep: Level = 1.0
    """How far a baseline moves in a day, once its chemical has been extreme for a week."""
    risk_drift: Share = 0.005
    risk_range: Share = 0.15
    """How far experience can take a risk from the personality's."""
    threshold_drift: Level = 0.5
    """How far the threshold moves in a day."""
