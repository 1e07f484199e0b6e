# Compiled by mypyc.
"""Needs and actions as the rules see them, with every name resolved."""

from __future__ import annotations

import math
from itertools import takewhile
from typing import TYPE_CHECKING, Any, Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from tyrell_actors.core.considerations import Considerations
from tyrell_actors.core.curves import Curve
from tyrell_actors.core.hours import ALL_DAY, Hours, half_hours_of, hours_from
from tyrell_actors.core.prepared import Prepared
from tyrell_actors.core.streams import key_of
from tyrell_regions.time import to_ms

if TYPE_CHECKING:
    from tyrell_actors.core.hooks import Hook
    from tyrell_actors.core.language import Condition, Effect
    from tyrell_actors.core.places import Slot
    from tyrell_actors.core.rules import Rules
    from tyrell_actors.core.shortlists import Spec

HAIR: Final = 1e-9
"""A level this close to a threshold has reached it; rounding must not cost a wake-up."""

UNBOUNDED: Final = math.inf


@final
class Need:
    """One object per id and host. Its index differs between hosts, and is never saved."""

    def __init__(self, id: str, index: i64) -> None:
        self.id = id
        self.index = index
        self.declared = False
        self.definition: Any = None
        self.rise = 0.0
        self.rise_per_ms = 0.0
        self.usual_curve = False
        self.start = 0.0
        self.curve = Curve("linear")
        self.urgent = 2.0
        self.desperate = 2.0
        self.equilibrium: Hook | None = None
        """For a need that is uncomfortable on both sides: `fn(person)`, the level they like."""

    def link(self, config: Any) -> None:
        definition = self.definition
        urgent = config.urgent if definition.urgent is None else definition.urgent
        self.declared = True
        self.rise = definition.rise
        self.start = config.need_start if definition.start is None else definition.start
        self.curve = Curve(config.need_curve if definition.curve is None else definition.curve)
        self.rise_per_ms = self.rise / 3_600_000.0
        self.usual_curve = self.curve.is_usual()
        self.urgent = urgent
        self.desperate = max(urgent, config.desperate)
        self.equilibrium = None


@final
class Relief:
    def __init__(self, need: Need, low: float, high: float) -> None:
        self.need = need
        self.low = low
        self.high = high
        self.middle = (low + high) / 2.0


@final
class NeedGate:
    """A condition that compares one of the person's needs with a number."""

    def __init__(self, need: Need, condition: Condition) -> None:
        self.index = need.index
        self.condition = condition


def _is_steady(condition: Condition) -> bool:
    return condition.is_steady()


@final
class Action:
    """One object per id and host. Undeclared, it does nothing and is always ruled out."""

    def __init__(self, id: str, rules: Rules) -> None:
        self.id = id
        self.index: i64 = len(rules.known_actions)
        """It differs between hosts, and is never saved."""
        self.key = key_of(id)
        self.declared = False
        self.definition: Any = None
        self.habit_index: i64 = -1
        """Given out on first use, so that actions nobody does take no room in anyone."""
        self.taste_index: i64 = -1
        """Where a person keeps their taste for it, if it reads what they are."""
        self.spec: Spec = rules.spec((), "")
        self.slot: Slot | None = None
        self.shortest = 0.0
        self.longest = 0.0
        self.reliefs = vec[Relief]()
        self.middle_reliefs = vec[float]()
        """By need index, and NaN for those that it leaves alone. It may be short."""
        self.rates = vec[float]()
        """By need index; empty when it changes none."""
        self.grows_with_travel = True
        """Whether its appeal can only rise with the levels, which lets a bound skip places."""
        self.can_lift = False
        """Whether it relieves a need that can turn urgent."""
        self.most_favoured = 1.0
        """The most that the modules' `consider` hooks can multiply its weight by."""
        self.base = 0.0
        self.rank = -1.0
        self.considerations = Considerations((), rules.language, compensate=False)
        self.who: list[Condition] = []
        self.when: list[Condition] = []
        self.gate: list[Condition] = []
        """The first of `who` and `when`, for as long as they are the same for every option."""
        self.fixed_gate: list[Condition] = []
        """Those of them that read only what a person is, which are not in `gate` as well."""
        self.need_gate = vec[NeedGate]()
        """Those of them that compare a need with a number, which are not in `gate` either."""
        self.is_gate_whole = False
        """Whether `gate`, `fixed_gate` and `need_gate` hold all of `who` and `when`."""
        self.cooling_in: i64 = -1
        """The number of the latest ballot whose person had to let it cool down."""
        self.barred_in: i64 = -1
        """The number of the latest ballot whose person had failed at it somewhere."""
        self.has_plain_targets = False
        """Whether nothing else that is tested or weighed could draw before or after `target_if`."""
        self.vetted_in: i64 = -1
        """The number of the latest ballot in which a whole gate held, and nothing barred it."""
        self.target_if: list[Condition] = []
        self.then: list[Effect] = []
        self.hours: Hours | None = None
        self.half_hours = ALL_DAY
        self.cooldown_ms: i64 = 0
        self.job: str | None = None
        self.is_named_by_a_job = False
        """Whether any job that this host has seen names it as its action."""
        self.fill = False
        self.aimed = False
        self.is_task = False
        self.is_restricted = False
        """Whether it needs a job, a module or a `who`."""
        self.reads_option = True
        """Whether any of its conditions or considerations needs a context that is on the option."""
        self.is_sleep = False
        """A sleeper meets nobody, and sleeping twice in a row does not count against it."""
        self.is_claimed = False
        """Whether a module lists it as a free choice, in place of the menu."""
        self.deed: str | None = None
        self.tags: tuple[str, ...] = ()
        self.label = id
        self.pose = "idle"
        self.consider = vec[Prepared]()
        self.block = vec[Prepared]()
        self.started = vec[Prepared]()
        self.ended = vec[Prepared]()
        self.shows_options = False
        """Whether a hook that is given its options is a function, and so may keep them."""

    def link(self, rules: Rules) -> None:
        source, language = self.definition, rules.language
        reliefs = [
            Relief(need, *source.relieves[need.id])
            for need in rules.needs
            if need.id in source.relieves
        ]
        rates = [source.rates.get(id, 1.0) for id in rules.need_by_id] if source.rates else []
        self.declared = True
        self.spec = rules.spec(source.at, self.id if rules.atlas.offering.get(self.id) else "")
        self.slot = None if source.slot is None else rules.atlas.slot(source.slot)
        self.shortest, self.longest = source.minutes
        self.reliefs = vec[Relief](reliefs)
        self.middle_reliefs = vec[float]([math.nan] * rules.need_slots)
        for relief in reliefs:
            self.middle_reliefs[relief.need.index] = relief.middle
        self.rates = vec[float](rates)
        self.grows_with_travel = all(
            relief.middle >= 0.0 and relief.need.curve.never_falls and relief.need.curve.lowest >= 0
            for relief in reliefs
        )
        self.can_lift = any(relief.need.urgent - HAIR <= 1.0 for relief in reliefs)
        self.base = source.base
        self.rank = (0.0 if source.job is None else -1.0) if source.rank is None else source.rank
        self.considerations = Considerations(
            source.considerations, language, compensate=rules.config.compensate
        )
        self.who = language.conditions(source.who)
        self.when = language.conditions(source.when)
        self._link_gates(rules)
        self.has_plain_targets = (
            self.is_gate_whole and self.slot is None and self.considerations.steady
        )
        self.taste_index = -1
        if self.considerations.has_taste or self.fixed_gate:
            self.taste_index = rules.taste_slot(Action, self.id)
        self.target_if = language.conditions(source.target_if)
        self.then = language.changes(source.then)
        self.hours = hours_from(source.hours)
        self.half_hours = half_hours_of(self.hours)
        self.cooldown_ms = to_ms(source.cooldown)
        self.job = source.job
        self.fill = source.fill
        self.aimed = source.target is not None
        self.is_task = source.carried_by is not None
        self.is_restricted = self.is_task or self.job is not None or len(self.who) > 0
        self.reads_option = bool(self.who or self.when or self.target_if)
        self.reads_option |= not self.considerations.steady
        self.is_sleep = "sleep" in source.tags
        self.deed = source.deed
        self.tags = source.tags
        self.label = source.label or self.id
        self.pose = source.pose

    def _link_gates(self, rules: Rules) -> None:
        steady = list(takewhile(_is_steady, self.who + self.when))
        self.gate, self.fixed_gate, self.need_gate = [], [], vec[NeedGate]()
        for condition in steady:
            need = rules.need_by_id.get(condition.need_compared())
            if need is not None and need.declared:
                self.need_gate = append(self.need_gate, NeedGate(need, condition))
            else:
                (self.fixed_gate if condition.is_fixed() else self.gate).append(condition)
        self.is_gate_whole = len(steady) == len(self.who) + len(self.when)

    def relieves(self, need_index: i64) -> bool:
        is_listed = need_index < len(self.middle_reliefs)
        return is_listed and not math.isnan(self.middle_reliefs[need_index])

    def is_free_choice(self) -> bool:
        return self.rank >= 0.0 and (len(self.reliefs) > 0 or self.base != 0.0)

    def extra(self, module: str) -> Any:
        """The fields given for a module, or None."""
        return None if self.definition is None else self.definition.extras.get(module)
