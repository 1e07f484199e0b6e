"""The core's inputs. Each runs inside a region, and is a method of `World`."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

from tyrell_actors.core import doing as doings
from tyrell_actors.core import presence
from tyrell_actors.core.clock import END, check_soon, plan_wake, set_wake, think_soon
from tyrell_actors.core.deeds import report_deed, report_stimulus
from tyrell_actors.core.following import set_leader
from tyrell_actors.core.habits import nudge
from tyrell_actors.core.needs import relief_so_far, store_level, strain_of
from tyrell_actors.core.person import ACTING, AWAY
from tyrell_actors.core.reconcile import adopt_site, reconcile, start_needs
from tyrell_actors.core.records import load_directive
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.core.upkeep import set_alarm
from tyrell_actors.definitions.schema import Known
from tyrell_actors.definitions.tuning import TUNING
from tyrell_actors.definitions.types import (
    ActionId,
    Activity,
    Callback,
    Id,
    Ids,
    Json,
    Minutes,
    Moment,
    NeedId,
    PersonId,
    PlaceId,
    PlaceSpecs,
    Share,
    Subject,
)
from tyrell_actors.errors import InputError, Refused
from tyrell_actors.views import Stimulus
from tyrell_mailbox.plain import plain
from tyrell_regions.time import NEVER, to_ms


def set_fact(world: RegionWorld, key: Id, value: Json) -> None:
    """Sets a fact. None unsets it."""
    world.fact(key, value)
    world.log("fact", None, {"key": key, "value": value})


def keep(world: RegionWorld, key: Id, value: Json) -> None:
    """Keeps a value of the game's, which then saves and rewinds with the world."""
    world.keep(key, value)


def at(world: RegionWorld, time: Moment, name: Id, data: Json = None) -> None:
    """Sets a timer, heard as `timer` and `timer:<name>`. A past time counts as now."""
    set_alarm(world, to_ms(time), name, data)


def log(
    world: RegionWorld, kind: Id, who: Subject | None = None, data: dict[str, Json] | None = None
) -> None:
    """Adds an entry to the log."""
    world.log(kind, who, data)


def direct(
    world: RegionWorld,
    person: PersonId,
    do: Activity | None = None,
    at: PlaceSpecs = (),
    target: Subject | None = None,
    until: Minutes | None = None,
    rank: float | None = None,
    repeat: bool = False,
    label: str | None = None,
) -> None:
    """Gives someone the story's orders, replacing any they have. `do=None` clears them."""
    someone = world.living(person)
    if do is None and (at or target is not None or until is not None):
        raise Refused('direct: say what to do, or write do="*" for whatever the place offers.')
    if do == "*" and not at:
        raise Refused('direct: do="*" needs a place to do it at.')
    if "target" in at and target is None:
        raise Refused('direct: at="target" needs a target.')
    if until is not None and to_ms(until) <= world.now_ms:
        raise Refused(f"direct: until is a time after now, {world.now:g}, got {until:g}.")
    if do is None:
        if someone.directive is not None:
            doings.drop_directive(someone, "cleared")
            if someone.doing is not None and someone.doing.layer in ("story", "plan"):
                doings.interrupt(someone)
        return
    action = world.rules.action(do)
    finds_target = action.is_task and not action.aimed
    if not at and target is not None and not action.spec.items and not finds_target:
        at = ["target"] if world.card(target) is not None else at
    rank = world.rules.config.story_rank if rank is None else rank
    row = {"do": do, "at": at, "target": target, "rank": rank, "repeat": repeat, "label": label}
    ends = NEVER if until is None else to_ms(until)
    someone.directive = load_directive({**row, "until": ends}, world.rules)
    world.log("directed", person, {"action": do, "target": target, "until": until, "label": label})
    doings.interrupt(someone)


def report(
    world: RegionWorld,
    id: PersonId,
    outcome: Literal["done", "failed"],
    reason: str = "",
    serial: int | None = None,
) -> None:
    """Says how a body's doing turned out. With a `serial`, it is ignored once that is over."""
    person = world.people[id]
    doing = person.doing
    if doing is None or serial not in (None, person.serial):
        return
    if outcome == "failed":
        doings.abandon(person, reason or "reported")
    elif doing.mode == ACTING:
        doings.finish(person, doing, 1.0, interrupted=False)
        think_soon(person)
    elif not doing.crossing:
        doing.end_ms = world.now_ms
        set_wake(person, END, world.now_ms)


def interrupt(world: RegionWorld, id: PersonId) -> None:
    """Has someone drop what they are doing and think again."""
    doings.interrupt(world.active(id))


def relocate(world: RegionWorld, id: PersonId, place: PlaceId) -> None:
    """Puts someone at a place at once, ending what they were doing."""
    presence.relocate(world.active(id), world.rules.atlas.place(place))


def set_need(world: RegionWorld, id: PersonId, need: NeedId, level: Share) -> None:
    """Sets the level of one of someone's needs. If that makes it urgent, they notice at once."""
    person, found = world.living(id), world.rules.need(need)
    store_level(person, found, level + relief_so_far(person, found))
    if (level if found.equilibrium is None else strain_of(person, found)) >= found.urgent:
        check_soon(person)
    else:
        plan_wake(person)


def reward(world: RegionWorld, person: PersonId, action: ActionId, amount: float) -> None:
    """Strengthens someone's habit for an action, or with a negative amount weakens it."""
    rules = world.rules
    nudge(world.living(person), rules.action(action), amount, amount * rules.config.nudge_slow)


def follow(world: RegionWorld, id: PersonId, leader: PersonId | None) -> None:
    """Has someone copy each walk and action that `leader` starts. None ends it."""
    person = world.living(id)
    card = None if leader is None else world.card(leader)
    if leader == id:
        raise Refused(f"follow: {id!r} cannot follow themselves.")
    if card is not None and card.status == "gone":
        raise Refused(f"follow: {leader!r} is gone.")
    set_leader(person, leader)


def away(
    world: RegionWorld,
    id: PersonId,
    until: Minutes | None,
    summary: str = "",
    place: PlaceId | None = None,
) -> None:
    """Takes someone off stage until a time, or with None until `bring_back`.

    They return at `place`, by default their home, with no need above `away_needs`.
    """
    where = None if place is None else world.rules.atlas.place(place)
    returns = NEVER if until is None else max(to_ms(until), world.now_ms)
    presence.send_away(world.living(id), returns, summary, where)


def bring_back(world: RegionWorld, id: PersonId) -> None:
    """Ends someone's time away now."""
    person = world.living(id)
    if person.status != AWAY:
        raise Refused(f"bring_back: {id!r} is not away.")
    person.away_until_ms = world.now_ms
    presence.relocate(person, person.at)


def remove(world: RegionWorld, id: PersonId, why: str = "left") -> None:
    """Ends someone's life in the world, for good. Doing it twice does nothing."""
    presence.remove(world.people[id], why)


def did(
    world: RegionWorld,
    actor: Subject,
    verb: Id,
    to: Subject | None = None,
    what: Json = None,
    place: PlaceId | None = None,
    seen_by: Sequence[PersonId] = (),
) -> None:
    """Reports a deed: something done to someone, perhaps in front of others."""
    report_deed(world, actor, verb, to, what, place, list(seen_by))


def sense(
    world: RegionWorld,
    kind: Id,
    actor: Subject | None = None,
    what: Json = None,
    place: PlaceId | None = None,
    seen_by: Sequence[PersonId] | None = None,
    strength: Share = 1.0,
    disguise: Share = 0.0,
    data: Json = None,
) -> None:
    """Reports something seen or heard: by those in `seen_by`, or else everyone at `place`."""
    witnesses: Ids = seen_by or ()
    if seen_by is None and place is not None:
        witnesses = [person.id for person in world.site(world.rules.atlas.place(place)).occupants]
    others = tuple(sorted(set(witnesses) - {actor or ""}))
    named = seen_by is not None
    report_stimulus(
        world, Stimulus(kind, actor, what, place, others, named, strength, disguise, data)
    )


def custom(
    world: RegionWorld,
    name: Annotated[str, Known("input")],
    args: Json = None,
    person: PersonId | None = None,
    place: PlaceId | None = None,
) -> Any:
    """Makes an input declared with `define_input`, in the region of the person or the place."""
    ctx = world.ctx(world.get(person))
    if place is not None:
        ctx.at = world.rules.atlas.place(place)
    ctx.data = args
    try:
        return plain(world.rules.table("input")[name](ctx, args))
    except Refused as refusal:
        # The game's code may have changed something first, so the input must be undone.
        raise InputError(str(refusal)) from refusal


def _join(world: RegionWorld, id: str, definition: dict[str, Any]) -> None:
    presence.join(world, id, definition)


def _redefine(world: RegionWorld, id: str, fields: dict[str, Any]) -> None:
    person = world.living(id)
    before = {name: person.own_place(name) for name in ("home", "work")}
    presence.define(person, fields)
    presence.publish_card(person)
    world.refresh_rates(person)
    left = [place for name, place in before.items() if place is not person.own_place(name)]
    doing = person.doing
    required = doing is not None and doing.layer in ("job", "routine")
    if doing is not None and required and (doing.layer in fields or doing.option.at in left):
        doing.option.until_ms = world.now_ms  # What required it may no longer hold.
    if fields.keys() & {"job", "routine", "home"}:
        check_soon(person)


def _declared(world: RegionWorld, kind: str, id: str) -> None:
    for module in world.rules.modules:
        if kind in getattr(module, "watches", ()):
            module.declared(kind, id)


def _updated(old: dict[str, Any] | None, changes: dict[str, Any] | None) -> dict[str, Any]:
    merged = {} if changes is None else (old or {}) | changes
    return {name: value for name, value in merged.items() if value is not None}


def _tune(world: RegionWorld, module: str, changes: dict[str, Any] | None) -> None:
    world.write(TUNING, module, "=", _updated(world.read(TUNING, module), changes) or None)
    world.broadcast("retuned", module)


def _retuned(world: RegionWorld, module: str) -> None:
    for hook in world.rules.hooks.tuned:
        hook(module, None)
    reconcile(world, module == "core" or bool(world.rules.hooks.rate), False)


def _tune_person(world: RegionWorld, id: str, module: str, changes: dict[str, Any] | None) -> None:
    person = world.living(id)
    person.tune = _updated(
        person.tune, {module: _updated(person.tune.get(module), changes) or None}
    )
    for hook in world.rules.hooks.tuned:
        hook(module, person)
    world.refresh_rates(person)


HANDLERS: dict[str, Callback] = {
    "join": _join,
    "redefine": _redefine,
    "tune": _tune,
    "retuned": _retuned,
    "tune_person": _tune_person,
    "start_needs": start_needs,
    "reconcile": reconcile,
    "declared": _declared,
    "adopt_site": adopt_site,
    "release_followers": presence.release_followers,
}
"""Those whose arguments the caller has already checked."""
