# Compiled by mypyc.
"""Each subject's intensity and phase. The director owns them, and the board has a copy."""

from typing import Final

from tyrell_actors.core.maths import clamp, rounded
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.modules.gaff.definitions import NAME, PHASES, GaffConfig
from tyrell_actors.modules.gaff.state import STEP, arm, hour_after, peek, record_of
from tyrell_regions.time import to_ms

INTENSITIES: Final = "intensities"
"""On the board, by subject: [value, phase]."""

_CALM: Final = (0.0, "build")


def intensity_of(world: RegionWorld, subject: str) -> float:
    return float((world.read(INTENSITIES, subject) or _CALM)[0])


def phase_of(world: RegionWorld, subject: str) -> str:
    return str((world.read(INTENSITIES, subject) or _CALM)[1])


def bump(world: RegionWorld, subject: str, by: float) -> None:
    """Changes an intensity. The phase waits for the hour."""
    value, phase, since = peek(world, "subjects").get(subject, (*_CALM, world.now_ms))
    _store(world, subject, rounded(clamp(value + by), 4), phase, since)
    if peek(world, "subjects"):
        arm(world, STEP, hour_after(world.now_ms))


def cool(world: RegionWorld) -> None:
    """The hourly decay, after which each subject moves on by at most one phase."""
    config, now = world.rules.settings_of(NAME), world.now_ms
    for subject, (before, phase, since) in sorted(peek(world, "subjects").items()):
        value = rounded(clamp(before - config.decay), 4)
        if _is_over(phase, value, now - since, config):
            _store(world, subject, value, PHASES[(PHASES.index(phase) + 1) % len(PHASES)], now)
        elif value != before:
            _store(world, subject, value, phase, since)


def _is_over(phase: str, value: float, lasted_ms: int, config: GaffConfig) -> bool:
    if phase == "build":
        return value >= config.peak_at
    if phase == "fade":
        return value < rounded(config.peak_at * config.relax_at, 4)
    return lasted_ms >= to_ms(config.peak_minutes if phase == "peak" else config.relax_minutes)


def _store(world: RegionWorld, subject: str, value: float, phase: str, since: int) -> None:
    if (value, phase) != _CALM:
        record_of(world).setdefault("subjects", {})[subject] = [value, phase, since]
        world.write(INTENSITIES, subject, "=", [value, phase])
    elif peek(world, "subjects").pop(subject, None) is not None:
        world.write(INTENSITIES, subject, "=", None)
