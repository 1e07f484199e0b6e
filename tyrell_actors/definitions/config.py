"""Settings: the core's, the time walk's and the game's shell."""

from typing import Annotated, Any

import attrs

from tyrell_actors.definitions.schema import Between
from tyrell_actors.definitions.types import (
    Amount,
    AtLeastOne,
    Count,
    CurveDef,
    Function,
    Hour,
    Minutes,
    Positive,
    Share,
)

Pause = Annotated[Minutes, Between(0.5)]


def knob(*, personal: bool = True) -> Any:
    """A multiplier that starts at 1. A `personal` one can be tuned for one person too."""
    return attrs.field(default=1.0, metadata={"personal": personal})


def fixed(default: Any) -> Any:
    """A setting that `tune` may not change."""
    return attrs.field(default=default, metadata={"fixed": True})


@attrs.frozen(kw_only=True)
class Config:
    """The core's settings. Times are game minutes."""

    window: Annotated[float, Between(0.01, 1440)] = fixed(1.0)
    """How often regions exchange mail, and so the shortest walk between two."""
    minutes_per_second: Positive = fixed(1.0)
    """Game minutes in each real second given to `tick`."""
    budget_ms: Positive = fixed(4.0)
    """Real time that one `tick` may take."""
    worker_timeout: Positive = fixed(60.0)
    """Real seconds of silence after which a busy worker counts as dead."""
    strict: bool = fixed(False)
    """For tests: encode all mail, and check that no region touches another's state."""

    needs: Amount = knob()
    """Multiplies how fast needs rise."""
    habits: Amount = knob()
    """Multiplies how fast habits change."""
    learning: Amount = knob()
    """Multiplies how fast skills are learnt."""
    wishes: Amount = knob()
    """Multiplies the chance of making a wish."""
    crowds: Amount = knob(personal=False)
    """Multiplies the number of strangers."""

    week: AtLeastOne = 7
    """Days in a week."""
    log_size: Count = 1000
    """Log entries kept by each region."""
    decisions: AtLeastOne = 12
    """Decisions kept for each person who is recorded in full."""
    trait_default: float = 0.5
    """The value of a trait that a person lacks."""

    need_start: Share = 0.2
    """A need's default opening level."""
    need_curve: CurveDef = "pow1.5"
    """A need's default curve."""
    urgent: Amount = 0.85
    """A need's default urgent level."""
    desperate: Amount = 0.97
    """The level at which an urgent need outranks work."""
    away_needs: Share = 0.4
    """The most that any need is after being away."""
    relief_floor: Share = 0.05
    """A need counts as at least this high when relief is weighed."""
    lift_relief: Amount = 0.3
    """The least relief that lets an urgent need lift an option's rank."""

    routine_rank: float = 1.0
    """The rank of a routine entry."""
    urgent_rank: float = 1.5
    """The rank of an option that meets an urgent need."""
    job_rank: float = 2.0
    """The rank of a shift."""
    desperate_rank: float = 2.5
    """The lowest rank of an option that meets a desperate need."""
    desperate_slope: Amount = 10.0
    """How fast that rank grows with the level."""
    story_rank: float = 3.0
    """The rank of a directive."""

    places_per_action: AtLeastOne = 4
    """How many of the nearest places are weighed for each action."""
    targets: AtLeastOne = 6
    """How many people are weighed as the target of an aimed action."""
    travel_scale: Positive = 30.0
    """The walk that halves an option's weight."""
    repeat: Amount = 0.75
    """The factor for doing the last thing again."""
    repeat_window: Minutes = 90.0
    """How long that factor lasts."""
    inertia: Amount = 1.15
    """The factor for carrying on."""
    compensate: bool = True
    """Whether to offset the way many considerations shrink a weight."""
    cut: Share = 0.25
    """Options below this share of the best weight are dropped."""
    top: AtLeastOne = 3
    """How many options go into the draw."""
    power: Amount = 2.0
    """Chances in the draw are in proportion to weight to this power."""
    idle: Pause = 20.0
    """How long someone with no option waits."""
    backoff: Minutes = 15.0
    """How long a failed action is barred at that place."""
    meet_max: Count = 3
    """How many others someone can meet on starting an action."""
    meet_minutes: Minutes = 3.0
    """The least time together that counts as meeting."""

    habit_done: Share = 0.2
    """The share of an action that must be done for it to shape a habit."""
    habit_best: Amount = 2.0
    """The most that relief can exceed expectation."""
    habit_fast: Amount = 0.25
    """How far one experience moves the fast habit."""
    habit_drift: Amount = 0.02
    """How far the fast habit drifts back to 1 each time."""
    habit_slow: Amount = 0.05
    """How far the slow habit follows the fast one each time."""
    habit_min: Amount = 0.25
    """The lowest that a habit goes."""
    habit_max: Amount = 4.0
    """The highest that a habit goes."""
    nudge_slow: Amount = 0.25
    """The share of a `reward` that goes to the slow habit."""

    skill_rate: Amount = 0.02
    """What a beginner gains in an hour of practice."""
    skill_grace: Amount = 3.0
    """Idle days before a skill starts to decay."""
    pall_done: Share = 0.2
    """More than this share of a pastime must be done for it to pall."""
    pall_gain: Share = 0.35
    """The tolerance that each go adds."""
    pall_decay: Amount = 0.08
    """The tolerance shed each hour."""
    pall_from: Share = 0.05
    """The tolerance above which a pastime weighs less."""
    pall_penalty: Share = 0.6
    """How much less it weighs at full tolerance."""
    wish_hours: tuple[Hour, ...] = (8.0, 13.0, 17.0)
    """When people may make a wish."""
    wish_max: Count = 2
    """Someone with this many wishes draws no more."""
    wish_chance: Share = 0.5
    """The chance of a wish at each of those hours."""
    wish_pull: Amount = 1.35
    """The factor for an action that a wish points toward."""
    wish_minutes: Minutes = 2160.0
    """How long until a wish fades."""


@attrs.frozen(kw_only=True)
class EsperConfig:
    """The time walk's settings."""

    on: bool = True
    """Whether the world can go back. Recovery works either way."""
    every: Annotated[Minutes, Between(0.01)] = 15.0
    """The least game time between checkpoints."""
    keep: Minutes = 1440.0
    """How far back stays reachable, at the least."""


@attrs.frozen(kw_only=True)
class Shell:
    """The three questions that the engine may ask the game."""

    travel: Function | None = None
    """`travel(origin, to, ctx)`: minutes between two places; 0 for no walk, inf for no way."""
    near: Function | None = None
    """`near(body, world)`: whether the game shows this person. It replaces focus."""
    check: Function | None = None
    """`check(key, ctx)`: the value of a fact that is not set."""
