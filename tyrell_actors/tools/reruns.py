"""The behaviour checks that live a run again another way, and expect the same hash.

Each returns why it was skipped, or None.
"""

import inspect
import json
from collections.abc import Callable

import attrs

from tyrell_actors.tools.checks import Fail
from tyrell_actors.world import World

REWIND_MINUTES = 360
MINUTES_AFTER_LOADING = 180
WORKERS = 2


@attrs.frozen
class Trial:
    """A run that has just ended."""

    build: Callable[..., World]
    seed: str
    world: World
    end: float
    hash: str


def _expect(world: World, hash: str, fail: Fail, what: str) -> None:
    if world.hash() != hash:
        fail(f"{what} has the hash {world.hash()}, not {hash}")


def _deterministic(trial: Trial, fail: Fail) -> str | None:
    with trial.build(trial.seed) as twin:
        _advance(twin, trial)
        _expect(twin, trial.hash, fail, "a second run")
    return None


def _advance(world: World, trial: Trial) -> None:
    world.prepare()
    world.advance_to(trial.end)


def _esper(trial: Trial, fail: Fail) -> str | None:
    world = trial.world
    if world.esper.earliest() >= trial.end:
        return "there is no history to go back in"
    world.rewind(REWIND_MINUTES)
    world.advance_to(trial.end)
    _expect(world, trial.hash, fail, "the replay after a rewind")
    return None


def _parallel(trial: Trial, fail: Fail) -> str | None:
    try:
        inspect.signature(trial.build).bind(trial.seed, workers=WORKERS)
    except TypeError:
        return "build takes no workers keyword; write build(seed, **settings)"
    hash, engine = trial.hash, trial.world._engine
    if engine.cluster.workers or engine.focus:
        with trial.build(trial.seed, workers=0) as serial:
            serial.focus([])
            _advance(serial, trial)
            hash = serial.hash()
    with trial.build(trial.seed, workers=WORKERS) as parallel:
        regions = parallel.regions()
        if not parallel._engine.cluster.workers:
            return "build does not pass workers on to create"
        # Whatever is in focus stays in this process, so the busiest region is left out of it.
        lived_in = sorted((r for r in regions if r.people), key=lambda region: region.people)
        parallel.focus([lived_in[0].id] if len(lived_in) > 1 else [])
        _advance(parallel, trial)
        _expect(parallel, hash, fail, f"a focused run on {WORKERS} workers")
    return None


def _save_load(trial: Trial, fail: Fail) -> str | None:
    with trial.build(trial.seed) as loaded:
        saved = trial.world.hash()
        loaded.load(json.dumps(trial.world.save()))
        _expect(loaded, saved, fail, "the loaded world")
        for world in (trial.world, loaded):
            world.advance(MINUTES_AFTER_LOADING)
        _expect(loaded, trial.world.hash(), fail, f"{MINUTES_AFTER_LOADING} minutes on, the load")
    return None


RERUNS = {
    "deterministic": _deterministic,
    "esper": _esper,
    "parallel": _parallel,
    "save-load": _save_load,
}
"""In the order that they run. The last moves the trial's world on."""
