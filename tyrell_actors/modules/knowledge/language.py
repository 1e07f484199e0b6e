"""Knowledge's words in conditions and effects."""

from tyrell_actors.core.context import Ctx
from tyrell_actors.core.person import Person
from tyrell_actors.core.syntax import Malformed, Phrase, split_term
from tyrell_actors.module import personal
from tyrell_actors.modules.knowledge.content import content_of
from tyrell_actors.modules.knowledge.emotions import CHANNELS, emotions_of
from tyrell_actors.modules.knowledge.items import make_item
from tyrell_actors.modules.knowledge.learning import learn
from tyrell_actors.modules.knowledge.queries import belief_in
from tyrell_actors.modules.knowledge.recall import holdings_of


def _topic(person: Person, argument: str) -> tuple[str, str | None]:
    """The kind and the subject in `kind` or `kind.subject`. Either may hold dots itself."""
    kinds, end = content_of(person).kinds, len(argument)
    while end > 0 and argument[:end] not in kinds:
        end = argument.rfind(".", 0, end)
    return (argument[:end], argument[end + 1 :] or None) if end > 0 else (argument, None)


def _news(person: Person, argument: str) -> object:
    return belief_in(person, *_topic(person, argument))


def _minds(person: Person, argument: str) -> float:
    holdings = holdings_of(person, *_topic(person, argument))
    return max([holding.momentary for holding in holdings], default=0.0)


def _stirred(person: Person, channel: str) -> float:
    now = emotions_of(person)
    return max(0.0, (*now, -now.joy)[CHANNELS.index(channel)])


def _discover(ctx: Ctx, argument: str, _operator: str, _value: object) -> None:
    if ctx.person is not None:
        kind, subject = _topic(ctx.person, argument)
        learn(ctx.person, make_item(ctx.world, kind, subject or ctx.target, ctx.place))


def check_phrase(kind: str, phrase: Phrase) -> None:
    name, argument = split_term(phrase.term)
    if (kind, name) == ("condition", "stirred"):
        if argument not in CHANNELS:
            raise Malformed(f"write stirred:<emotion>, with one of {', '.join(CHANNELS)}")
    elif name in (TERMS if kind == "condition" else EFFECTS) and not argument:
        raise Malformed(f"say which kind of knowledge, as in {name}:<kind>")


TERMS = {"news": personal(_news), "minds": personal(_minds), "stirred": personal(_stirred)}
EFFECTS = {"discover": _discover}
