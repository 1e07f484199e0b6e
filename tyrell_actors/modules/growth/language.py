"""Growth's terms and effects."""

from tyrell_actors.core.context import Ctx
from tyrell_actors.core.effects import Change
from tyrell_actors.core.language import as_number
from tyrell_actors.core.person import Person
from tyrell_actors.definitions.types import Callback
from tyrell_actors.module import personal
from tyrell_actors.modules.growth import pulls, skills, wishes
from tyrell_actors.modules.growth.state import peek
from tyrell_regions.board import operate


def instinct(person: Person, action: str) -> object:
    return person.instincts.get(action, 1.0)


def count_wishes(person: Person, _: str) -> object:
    part = peek(person)
    return 0 if part is None else len(part.wishes)


def dream(person: Person, wanted: str) -> object:
    part = peek(person)
    held = None if part is None else part.dream
    return held == wanted if wanted else held


def granted(person: Person, wish: str) -> object:
    part = peek(person)
    return 0 if part is None else part.granted.get(wish, 0)


def change_skill(ctx: Ctx, skill: str, operator: str, value: object) -> None:
    if ctx.person is not None and skill and operator:
        level = as_number(operate(skills.level_of(ctx.person, skill), operator, value))
        skills.set_level(ctx.person, skill, level or 0.0)


def train(ctx: Ctx, skill: str, operator: str, value: object) -> None:
    if ctx.person is not None and skill:
        skills.practise(ctx.person, skill, (as_number(value) or 0.0) if operator else 1.0)


def wish(ctx: Ctx, id: str, _operator: str, _value: object) -> None:
    if ctx.person is not None:
        wishes.make_wish(ctx.person, id)


def grant(ctx: Ctx, id: str, _operator: str, _value: object) -> None:
    if ctx.person is not None:
        wishes.grant(ctx.person, id)


TERMS: dict[str, Callback] = {
    "skill": personal(skills.level_of),
    "talent": personal(skills.talent_of),
    "instinct": personal(instinct),
    "tolerance": personal(pulls.tolerance_of),
    "wish": personal(wishes.holds),
    "wishes": personal(count_wishes),
    "dream": personal(dream),
    "granted": personal(granted),
}
EFFECTS: dict[str, Change] = {"skill": change_skill, "train": train, "wish": wish, "grant": grant}
