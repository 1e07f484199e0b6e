"""Numbers about the whole world, and the terms that read them and the intensities."""

from tyrell_actors.core.context import Ctx
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.definitions.schema import Wrong, read, show
from tyrell_actors.definitions.types import Callback
from tyrell_actors.errors import InputError, suggest
from tyrell_actors.modules.gaff.census import Census
from tyrell_actors.modules.gaff.definitions import WHOLE_WORLD
from tyrell_actors.modules.gaff.intensity import intensity_of, phase_of
from tyrell_actors.modules.reverie.feelings import NO_MOOD
from tyrell_actors.modules.wormtongue.heat import heat_of


def metric_of(world: RegionWorld, name: str) -> float:
    rules = world.rules
    if (measure := rules.table("metric").get(name)) is not None:
        try:
            value = measure(world)
            return float(value if isinstance(value, bool) else read(float, value))
        except Wrong as wrong:
            raise InputError(f"metric {name!r}: its value {wrong}") from None
    if name == "people":
        return rules.derived(Census).people()
    if name == "mood":
        return rules.derived(Census).mood() if "reverie" in rules.module_by_name else NO_MOOD
    if name.startswith("heat."):
        actor = name.removeprefix("heat.")
        return heat_of(world, actor) if "wormtongue" in rules.module_by_name else 0.0
    known = [id if id != "heat" else "heat.<actor>" for id in rules.table("metric")]
    raise InputError(f"there is no metric {show(name)}.{suggest(name, known)}")


def _metric(ctx: Ctx, name: str) -> float:
    return metric_of(ctx.world, name)


def _intensity(ctx: Ctx, subject: str) -> float:
    return intensity_of(ctx.world, subject or WHOLE_WORLD)


def _phase(ctx: Ctx, argument: str) -> object:
    subject, _, wanted = argument.rpartition(".")
    phase = phase_of(ctx.world, subject or WHOLE_WORLD)
    return phase == wanted if wanted else phase


TERMS: dict[str, Callback] = {"metric": _metric, "intensity": _intensity, "phase": _phase}
