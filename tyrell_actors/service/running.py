"""The parts of a service that exist while it runs."""

from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager

import anyio
import attrs

from tyrell_actors.api.save_files import FilePath
from tyrell_actors.service.audience import Audience
from tyrell_actors.service.conductor import Conductor
from tyrell_actors.service.database import DatabaseError
from tyrell_actors.service.dispatch import Dispatcher
from tyrell_actors.service.keeper import Keeper
from tyrell_actors.service.limits import Limits
from tyrell_actors.service.logs import log
from tyrell_actors.service.metrics import Metrics
from tyrell_actors.service.sockets import GOING_AWAY, Connection
from tyrell_actors.world import World

_TIDY_SECONDS = 0.25


@attrs.frozen
class Parts:
    metrics: Metrics
    keeper: Keeper
    conductor: Conductor
    audience: Audience
    dispatcher: Dispatcher
    sockets: set[Connection] = attrs.Factory(set)


@asynccontextmanager
async def started(
    world: World, db: FilePath | None, limits: Limits, *, accept_changes: bool
) -> AsyncIterator[Parts]:
    """Resumes from the database and runs the clock; on the way out, checkpoints."""
    engine, metrics = world._engine, Metrics(world)
    world.prepare()
    with ExitStack() as cleanup:
        keeper = Keeper(engine, db, limits, metrics, accept_changes=accept_changes)
        cleanup.callback(keeper.close)
        # Another client may have rewound the world, so a call that repeats an input means it.
        engine.timeline.calls_echo = False
        cleanup.callback(setattr, engine.timeline, "calls_echo", True)
        conductor = Conductor(world, keeper, limits, metrics)
        audience = Audience(world, limits, metrics)
        cleanup.callback(audience.close)
        dispatcher = Dispatcher(world, keeper, conductor, audience, limits, metrics)
        parts = Parts(metrics, keeper, conductor, audience, dispatcher)
        stopping = anyio.Event()
        try:
            async with anyio.create_task_group() as tasks:
                tasks.start_soon(_do_chores, parts, stopping)
                try:
                    yield parts
                finally:
                    with anyio.CancelScope(shield=True):
                        await _wind_down(parts)
                    stopping.set()
        except ExceptionGroup as group:
            error = first_of(group.subgroup(DatabaseError) or group)
            raise error from error.__cause__
    log.info("stopped", now=world.now)


def first_of(error: BaseException) -> BaseException:
    """What ended a group of tasks."""
    return first_of(error.exceptions[0]) if isinstance(error, BaseExceptionGroup) else error


async def _do_chores(parts: Parts, stopping: anyio.Event) -> None:
    """They have a group of their own, so that stopping them cancels no task of the host's."""
    async with anyio.create_task_group() as chores:
        chores.start_soon(parts.keeper.run)
        chores.start_soon(parts.conductor.keep_time)
        chores.start_soon(_keep_tidy, parts.audience)
        await stopping.wait()
        chores.cancel_scope.cancel()


async def _keep_tidy(audience: Audience) -> None:
    while True:
        await anyio.sleep(_TIDY_SECONDS)
        audience.tidy()


async def _wind_down(parts: Parts) -> None:
    await parts.conductor.close()
    for connection in parts.sockets:
        connection.hang_up(GOING_AWAY, "the service is stopping")
