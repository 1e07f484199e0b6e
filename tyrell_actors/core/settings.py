# Compiled by mypyc.
"""The settings that every decision reads, in native fields and in milliseconds."""

from typing import Any, Final, final

from mypy_extensions import i64

from tyrell_regions.time import to_ms

SHORTEST_MS: Final = 30_000
"""No action or walk is shorter, so time always passes."""


@final
class Settings:
    def __init__(self, config: Any) -> None:
        self.window_ms = to_ms(config.window)
        self.crossing_ms: i64 = max(self.window_ms, SHORTEST_MS)
        """The shortest walk to another region."""
        self.crossing_span = float(self.crossing_ms)
        self.week: i64 = config.week
        self.log_size: i64 = config.log_size
        self.decisions: int = config.decisions
        self.trait_default: float = config.trait_default
        self.needs: float = config.needs
        self.habits: float = config.habits
        self.relief_floor: float = config.relief_floor
        self.lift_relief: float = config.lift_relief
        self.desperate: float = config.desperate
        self.routine_rank: float = config.routine_rank
        self.urgent_rank: float = config.urgent_rank
        self.job_rank: float = config.job_rank
        self.desperate_rank: float = config.desperate_rank
        self.desperate_slope: float = config.desperate_slope
        self.places_per_action: int = config.places_per_action
        self.targets: i64 = config.targets
        self.per_travel_ms: float = 1.0 / (config.travel_scale * 60_000.0)
        self.repeat: float = config.repeat
        self.repeat_window_ms = to_ms(config.repeat_window)
        self.inertia: float = config.inertia
        self.cut: float = config.cut
        self.top: i64 = config.top
        self.power: float = config.power
        self.idle_ms = to_ms(config.idle)
        self.backoff_ms = to_ms(config.backoff)
        self.meet_max: i64 = config.meet_max
        self.meet_ms = to_ms(config.meet_minutes)
        self.habit_done: float = config.habit_done
        self.habit_best: float = config.habit_best
        self.habit_fast: float = config.habit_fast
        self.habit_drift: float = config.habit_drift
        self.habit_slow: float = config.habit_slow
        self.habit_min: float = config.habit_min
        self.habit_max: float = config.habit_max
