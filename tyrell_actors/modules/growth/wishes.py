"""Wishes and dreams: making them, granting them and letting them go."""

from tyrell_actors.core.language import all_hold, apply_all
from tyrell_actors.core.person import ACTIVE, GONE, Person
from tyrell_actors.modules.growth.state import NAME, WishKind, content_of, growing, peek
from tyrell_regions.time import DAY_MS, to_minutes


def held_wishes(person: Person) -> list[WishKind]:
    """By id, and then the dream."""
    part, known = peek(person), content_of(person).wishes
    held = [] if part is None else [*sorted(part.wishes), part.dream or ""]
    return [known[id] for id in held if id in known]


def holds(person: Person, wish: str) -> bool:
    part = peek(person)
    return part is not None and (wish in part.wishes or wish == part.dream)


def make_wish(person: Person, id: str) -> None:
    """Does nothing if they hold it already, or it was their dream."""
    world, wish = person.world, content_of(person).wishes.get(id)
    if wish is None or person.status == GONE or not _is_new(person, wish):
        return
    growing(person).wishes[id] = world.now_ms + wish.length_ms
    world.after(to_minutes(wish.length_ms), NAME, [person.id, id], person)
    _tell(person, "wished", wish, dream=False)


def _is_new(person: Person, wish: WishKind) -> bool:
    return not holds(person, wish.id) and wish.id not in growing(person).fulfilled


def set_dream(person: Person, id: str | None) -> None:
    part = growing(person)
    part.dream = id
    part.wishes.pop(id or "", None)


def grant(person: Person, id: str) -> None:
    """Does nothing unless they hold it."""
    wish = content_of(person).wishes.get(id)
    if wish is None or not holds(person, id):
        return
    part = growing(person)
    is_dream = part.wishes.pop(id, None) is None
    if is_dream:
        part.dream, part.fulfilled = None, sorted({*part.fulfilled, id})
    part.granted[id] = part.granted.get(id, 0) + 1
    _tell(person, "granted", wish, dream=is_dream)
    apply_all(wish.then, person.world.ctx(person))


def _tell(person: Person, kind: str, wish: WishKind, *, dream: bool) -> None:
    news = {"wish": wish.id, "label": wish.label, "dream": dream}
    person.world.log(kind, person.id, news)
    person.world.emit(kind, id=person.id, **news)


def _is_met(person: Person, wish: WishKind) -> bool:
    ctx = person.world.ctx(person)
    if wish.granted_when and all_hold(wish.granted_when, ctx):
        return True
    return wish.progress is not None and wish.progress.value(ctx) >= 1.0 - 1e-9


def review(person: Person) -> None:
    """Grants what has come true, and makes sure that their next chance of a wish is timed."""
    for wish in held_wishes(person):
        if _is_met(person, wish):
            grant(person, wish.id)
    time_next_draw(person)


def time_next_draw(person: Person) -> None:
    content, now = content_of(person), person.world.now_ms
    if not content.drawn or not content.hours_ms or person.status == GONE:
        return
    part = growing(person)
    due = now + min((hour - now - 1) % DAY_MS + 1 for hour in content.hours_ms)
    if part.draw_ms not in (due, now):
        part.draw_ms = due
        person.world.after(to_minutes(due - now), NAME, [person.id, None], person)


def draw(person: Person) -> None:
    """Their chance of a new wish, unless the hours have changed since it was timed."""
    world, part, content = person.world, growing(person), content_of(person)
    if part.draw_ms != world.now_ms:
        return
    part.draw_ms, config = -1, world.rules.config
    review(person)
    if person.status != ACTIVE or world.now_ms % DAY_MS not in content.hours_ms:
        return
    chance = config.wish_chance * config.wishes * person.knob("core", "wishes")
    if len(part.wishes) < config.wish_max and person.stream.chance(chance):
        weights = [_weight(person, wish) for wish in content.drawn]
        if any(weights):
            make_wish(person, content.drawn[person.stream.weighted(weights)].id)


def _weight(person: Person, wish: WishKind) -> float:
    ctx = person.world.ctx(person)
    if not _is_new(person, wish) or not all_hold(wish.when, ctx) or _is_met(person, wish):
        return 0.0
    return float(wish.definition.weight * wish.considerations.product(ctx))


def fade(person: Person, id: str) -> None:
    """Ends a wish whose time is up, unless it was granted or made again meanwhile."""
    part, wish = growing(person), content_of(person).wishes.get(id)
    if part.wishes.get(id) != person.world.now_ms:
        return
    if wish is not None and _is_met(person, wish):
        grant(person, id)
        return
    del part.wishes[id]
    if wish is not None:
        _tell(person, "wish_faded", wish, dream=False)
        apply_all(wish.on_fade, person.world.ctx(person))
