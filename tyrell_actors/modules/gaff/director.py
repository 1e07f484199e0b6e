# Compiled by mypyc.
"""What fires and when. All of it runs in the region "world"."""

import math
from typing import Final

from tyrell_actors.core.maths import exp
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.modules.gaff import census, intensity
from tyrell_actors.modules.gaff.definitions import NAME, StoryletDef
from tyrell_actors.modules.gaff.firing import StoryletError, blame, dispatch
from tyrell_actors.modules.gaff.state import STEP, arm, hour_after, peek, record_of
from tyrell_mailbox.envelope import ROOT_REGION
from tyrell_regions.time import to_ms

MOST_AT_ONCE: Final = 5000
"""Firings at one instant. It stops storylets that multiply by triggering one another."""


def hourly_chance(mtb: float, events: float) -> float:
    return 1.0 - exp(-60.0 * events / max(1.0, mtb))


def ring(world: RegionWorld, timer: str) -> None:
    """One of Gaff's timers is due. The mood's goes off in every region."""
    del record_of(world)[timer]
    if timer == STEP:
        step(world)
        plan_step(world)
    elif census.surveys_mood(world.rules):
        census.report_mood(world)
        census.plan_survey(world)


def plan_step(world: RegionWorld) -> None:
    if world.id == ROOT_REGION and (world.rules.table("storylet") or peek(world, "subjects")):
        arm(world, STEP, hour_after(world.now_ms))


def step(world: RegionWorld) -> None:
    """Each whole hour: the intensities first, then the storylets in the order declared."""
    intensity.cool(world)
    events = world.rules.settings_of(NAME).events
    for storylet in world.rules.table("storylet").values():
        can_come_up = events > 0 and storylet.mtb < math.inf and is_eligible(world, storylet)
        if can_come_up and world.world_stream(NAME).chance(hourly_chance(storylet.mtb, events)):
            _come_up(world, storylet)


def is_eligible(world: RegionWorld, storylet: StoryletDef) -> bool:
    last = peek(world, "last").get(storylet.id)
    if last is not None and world.now_ms - last < to_ms(storylet.cooldown):
        return False
    if storylet.phase and intensity.phase_of(world, storylet.subject) not in storylet.phase:
        return False
    if not storylet.when:
        return True
    ctx, language = world.ctx(), world.rules.language
    try:
        return all(
            test(world) if callable(test) else language.condition(test).holds(ctx)
            for test in storylet.when
        )
    except Exception as error:
        blame(storylet, error)


def _come_up(world: RegionWorld, storylet: StoryletDef) -> None:
    if storylet.deck is None:
        launch(world, storylet, None)
    elif is_eligible(world, card := world.rules.table("storylet")[deal(world, storylet.deck)]):
        _start_cooldown(world, storylet)
        launch(world, card, None)


def deal(world: RegionWorld, deck: str) -> str:
    cards = world.rules.table("deck")[deck].cards
    pile = record_of(world).setdefault("decks", {}).setdefault(deck, {"left": [], "last": None})
    # The deck may have been declared again since it was shuffled.
    left: list[str] = [card for card in pile["left"] if card in cards]
    if not left:
        left = world.world_stream(f"{NAME}:deck:{deck}").shuffled(cards)
        if left[0] == pile["last"]:
            left.append(left.pop(0))
    pile["last"], pile["left"] = left[0], left[1:]
    return left[0]


def launch(world: RegionWorld, storylet: StoryletDef, place: str | None) -> None:
    """The cooldown and the bump count from now, however far the firing has to travel."""
    record, config = record_of(world), world.rules.settings_of(NAME)
    time, count = record.get("burst", (None, 0))
    record["burst"] = [world.now_ms, count + 1 if time == world.now_ms else 1]
    if record["burst"][1] > MOST_AT_ONCE:
        raise StoryletError(
            f"storylet {storylet.id!r} is one of over {MOST_AT_ONCE} to fire at one instant: "
            "storylets keep triggering one another"
        )
    _start_cooldown(world, storylet)
    by = config.bump if storylet.bump is None else storylet.bump
    intensity.bump(world, storylet.subject, by * config.intensity)
    dispatch(world, storylet, place or storylet.place)


def _start_cooldown(world: RegionWorld, storylet: StoryletDef) -> None:
    record_of(world).setdefault("last", {})[storylet.id] = world.now_ms
