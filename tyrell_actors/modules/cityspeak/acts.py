# Compiled by mypyc.
"""Social acts. The target's region decides, and the asker's applies what follows for them."""

from typing import Any, Final, final

from tyrell_actors.core.actions import HAIR
from tyrell_actors.core.considerations import Considerations
from tyrell_actors.core.language import Language, all_hold, apply_all
from tyrell_actors.core.person import ACTING, ACTIVE, GONE, Doing, Person
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.core.rules import Rules
from tyrell_actors.modules.cityspeak.definitions import NAME
from tyrell_actors.modules.fellowship.ties import adjust_regard, status_of
from tyrell_actors.modules.reverie.feelings import feel

ACTS_KEPT: Final = 100


@final
class Act:
    def __init__(self, definition: Any, language: Language) -> None:
        self.accept = Considerations(definition.accept, language, compensate=False)
        self.accept_if = language.conditions(definition.accept_if)
        self.threshold: float | None = definition.threshold
        self.on_accept = language.changes(definition.on_accept)
        self.on_refuse = language.changes(definition.on_refuse)
        self.accepted: str | None = definition.feelings.accepted
        self.refused: str | None = definition.feelings.refused
        self.asked: str | None = definition.feelings.target
        self.regard_on_yes = float(definition.regard[0])
        self.regard_on_no = float(definition.regard[1])


def _acts(rules: Rules) -> dict[str, Act]:
    return {id: Act(definition, rules.language) for id, definition in rules.table("act").items()}


def ask_on_ending(person: Person, doing: Doing, fraction: float, interrupted: bool) -> None:
    world, to = person.world, doing.option.target
    if interrupted or doing.mode != ACTING or to is None or to == person.id:
        return
    if fraction >= world.rules.settings_of(NAME).social_done:
        id: str = doing.option.what.extra(NAME).social
        if to in world.people:
            ask(world, id, person.id, to)
        else:
            world.send(to, "cityspeak:ask", id, person.id, to)


def ask(world: RegionWorld, id: str, origin: str, to: str) -> bool:
    """In the target's region. Returns their answer."""
    target, act = world.people.get(to), world.rules.derived(_acts).get(id)
    if target is None or target.status != ACTIVE or act is None:
        return False
    ctx = world.ctx(target, origin)
    score = act.accept.product(ctx) if all_hold(act.accept_if, ctx) else 0.0
    ok = target.stream.chance(score) if act.threshold is None else score >= act.threshold - HAIR
    if origin in world.people or status_of(world, origin) is None:
        take_answer(world, id, origin, to, ok)
    else:
        world.send(origin, "cityspeak:outcome", id, origin, to, ok)
    _feel(target, act.asked, origin)
    by = act.regard_on_yes if ok else act.regard_on_no
    if by != 0.0 and target.status != GONE and "fellowship" in world.rules.module_by_name:
        adjust_regard(target, origin, by)
    _record(world, id, origin, to, ok)
    return ok


def take_answer(world: RegionWorld, id: str, origin: str, to: str, ok: bool) -> None:
    """In the asker's region. For an asker who is no person, the effects have no `person`."""
    asker, act = world.people.get(origin), world.rules.derived(_acts).get(id)
    if act is None or (asker is not None and asker.status == GONE):
        return
    effects = act.on_accept if ok else act.on_refuse
    if effects:
        apply_all(effects, world.ctx(asker, to))
    if asker is not None:
        _feel(asker, act.accepted if ok else act.refused, to)


def _feel(person: Person, feeling: str | None, cause: str) -> None:
    if feeling is not None and "reverie" in person.world.rules.module_by_name:
        feel(person, feeling, cause)


def _record(world: RegionWorld, id: str, origin: str, to: str, ok: bool) -> None:
    recent: list[list[Any]] = world.parts.setdefault(NAME, [])
    recent.append([world.now_ms, id, origin, to, ok])
    if len(recent) > ACTS_KEPT:
        recent.pop(0)
    world.book.add("social", origin, {"act": id, "ok": ok, "target": to}, None, None, None)
    if world.wants("social"):
        world.emit("social", act=id, origin=origin, to=to, ok=ok)
