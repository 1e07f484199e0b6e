"""Soaks a world in random inputs, upsets and faults, beside a calm twin that must agree with it."""

from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from typing import Annotated

from tyrell_actors import DAY
from tyrell_actors.api.commands import checked
from tyrell_actors.definitions.schema import Between, show
from tyrell_actors.definitions.types import Amount, Count, Function, Ids, Minutes
from tyrell_actors.errors import InputError
from tyrell_actors.tools.checks import sampled_checks
from tyrell_actors.tools.monitor import read_check
from tyrell_actors.tools.soak.driver import Driver, Plan
from tyrell_actors.tools.soak.report import Day, Report
from tyrell_actors.tools.soak.twin import Twin
from tyrell_actors.world import World
from tyrell_regions.time import LAST_MINUTE

__all__ = ["Day", "Report", "run"]

_INPUTS_PER_DAY = 500
_FAULTS_PER_DAY = 2
_MOST_FAULTS = 200
_LEAST_INTERVAL = 180
_MOST_COMPARISONS = 180

Days = Annotated[float, Between(0.001, LAST_MINUTE // DAY)]
Interval = Annotated[Minutes, Between(0.01)]


def run(
    build: Callable[..., World],
    days: Days = 2,
    seed: str | int | None = None,
    *,
    workers: Count = 2,
    inputs: Count | None = None,
    faults: Count | None = None,
    every: Interval | None = None,
    settle_days: Amount = 60,
    sync_test: bool = False,
    skip: Ids = (),
    checks: Sequence[object] = (),
    progress: Callable[[float], object] = lambda days: None,
) -> Report:
    """`build` takes `create`'s keywords and returns a new world. The seed is its own by default.

    `inputs` and `faults` are totals. `every` is the minutes between comparisons with the twin.
    Memory must be flat after `settle_days`. `sync_test` also lives each step twice. `checks` are
    the game's own behaviour checks, and `progress` is told how many days are done.
    `skip` names inputs, or modules, to leave out of the random ones.
    """
    checked("soak", "build", Function, build)
    days = checked("soak", "days", Days, days)
    workers = checked("soak", "workers", Count, workers)
    inputs = checked("soak", "inputs", Count | None, inputs)
    faults = checked("soak", "faults", Count | None, faults)
    every = checked("soak", "every", Interval | None, every)
    if faults and not workers:
        raise InputError("soak: faults are done to workers, and there are none.")
    usual_faults = min(max(1, round(days * _FAULTS_PER_DAY)), _MOST_FAULTS) if workers else 0
    for check in checks:
        read_check(check, sampled_checks())
    plan = Plan(
        days,
        round(days * _INPUTS_PER_DAY) if inputs is None else inputs,
        usual_faults if faults is None else faults,
        every or max(_LEAST_INTERVAL, days * DAY // _MOST_COMPARISONS),
        checked("soak", "settle_days", Amount, settle_days),
        checked("soak", "sync_test", bool, sync_test),
        list(checks),
        checked("soak", "skip", Ids, skip),
    )
    seeded = build if seed is None else partial(build, seed=seed)
    world = seeded(workers=workers)
    if not isinstance(world, World):
        raise InputError(f"soak: build must return a World, got {show(world)}.")
    with world, closing(Twin(world.seed)) as twin:
        world.prepare()
        if len(world._engine.cluster.workers) != workers:
            raise InputError("soak: build must pass its keywords, workers too, on to create.")
        return Driver(world, twin, plan).run(partial(seeded, workers=0), progress)
