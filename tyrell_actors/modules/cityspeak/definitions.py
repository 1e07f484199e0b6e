"""Lines, practices, social acts and Cityspeak's settings."""

from typing import Annotated, Any, Final

import attrs

from tyrell_actors.core.syntax import parse_condition, split_term
from tyrell_actors.definitions.config import knob
from tyrell_actors.definitions.schema import Known, Parse, Wrong, hook_for, refer
from tyrell_actors.definitions.types import (
    ONE_OR_MANY,
    ActionId,
    Amount,
    AtLeastOne,
    Conditions,
    Considerations,
    Effects,
    HourSpan,
    Id,
    Minutes,
    Positive,
    Share,
    internal,
)

NAME: Final = "cityspeak"
TOPIC = "topic:"
"""Begins a reply that names a topic rather than a line."""

ActId = Annotated[str, Known("act")]

_SPEAKER_TERMS = {"tag": "is", "job": "job", "group": "member"}


def speaker_condition(who: str) -> str | None:
    """The condition that `tag:x`, `job:x` or `group:x` stands for; None for a person's id."""
    kind, _, name = who.partition(":")
    return f"{_SPEAKER_TERMS[kind]}:{name}" if name and kind in _SPEAKER_TERMS else None


def _speaker(value: object) -> Any:
    if not isinstance(value, str):
        return hook_for(Conditions)(value, None)
    if (condition := speaker_condition(value)) is not None:
        hook_for(Conditions)(condition, None)
    elif any(operator in value for operator in "<>=!"):
        raise Wrong(f"is read as a person's id. For a condition, give a list: [{value!r}].")
    else:
        refer("person", value)
    return value


def _reply(reply: str) -> str:
    if reply == TOPIC:
        raise Wrong(f"must say which topic, as in {TOPIC}weather.")
    if not reply.startswith(TOPIC):
        refer("line", reply)
    return reply


@attrs.frozen(kw_only=True)
class LineDef:
    """Something that can be said. In its conditions the listener is `target`."""

    key: Id
    """What the game looks the words up by. Several lines may share one."""
    text: Annotated[tuple[str, ...], ONE_OR_MANY] = ()
    """Its words, or variants of them."""
    topic: Id | None = None
    who: Annotated[Any, Parse(_speaker)] = ()
    """A person's id, `tag:x`, `job:x`, `group:x`, or a list of conditions."""
    when: Conditions = ()
    to: Conditions = ()
    """Conditions that fail without a listener."""
    priority: float = 0.0
    """Added to its specificity."""
    weight: Positive = 1.0
    """Its odds among lines of the same specificity."""
    once: bool = False
    """Whether each speaker says this key only once."""
    cooldown: Minutes | None = None
    """How long a speaker leaves this key after saying it."""
    then: Effects = ()
    """Applied by `say`, and never by a bark."""
    reply: Annotated[Id, _reply] | None = None
    """A line's key, or `topic:x`."""
    id: str = internal("")
    """The key and its number among the lines that share it, as in "hello#1"."""


def _place_or_tag(at: str) -> str:
    if not at.startswith("tag:"):
        refer("place", at)
    return at


def _without_roles(conditions: tuple[Any, ...]) -> tuple[Any, ...]:
    for condition in conditions:
        if isinstance(condition, str) and _reads_a_role(condition):
            raise Wrong(f"cannot be {condition!r}: a role may not depend on a role.")
    return conditions


def _reads_a_role(condition: str) -> bool:
    name, argument = split_term(parse_condition(condition).term)
    while name == "target" and argument:
        name, argument = split_term(argument)
    return name == "role"


@attrs.frozen(kw_only=True)
class Role:
    """A part in a practice. Anyone who fits it fills it."""

    actions: Annotated[tuple[ActionId, ...], ONE_OR_MANY]
    job: Id | None = None
    who: Annotated[Conditions, _without_roles] = ()


@attrs.frozen(kw_only=True)
class PracticeDef:
    """A situation that draws people into its roles."""

    id: Id
    at: Annotated[Id, _place_or_tag]
    """A place or `tag:x`, with the places inside it."""
    roles: dict[Id, Role] = attrs.Factory(dict)
    hours: HourSpan | None = None
    tone: float = 0.0
    """Added to the room's mood."""
    boost: Amount | None = None
    """Multiplies the weight of its roles' actions. Default: `practice_boost`."""


@attrs.frozen(kw_only=True)
class ActFeelings:
    accepted: Id | None = None
    """Felt by the asker on a yes."""
    refused: Id | None = None
    """Felt by the asker on a no."""
    target: Id | None = None
    """Felt by the one asked, either way."""


@attrs.frozen(kw_only=True)
class ActDef:
    """Something asked of a person, who may refuse."""

    id: Id
    accept: Considerations = ()
    """Their product is the score. The one asked is `person`, and the asker `target`."""
    accept_if: Conditions = ()
    threshold: float | None = None
    """The least score that gets a yes. Without one, the score is the chance of a yes."""
    on_accept: Effects = ()
    """With the asker as `person`, as for `on_refuse`."""
    on_refuse: Effects = ()
    feelings: ActFeelings = ActFeelings()
    regard: tuple[float, float] = (0.0, 0.0)
    """How their regard for the asker moves, on a yes and on a no."""
    label: str | None = None


@attrs.frozen(kw_only=True)
class ActionFields:
    says: Id | None = None
    """The topic of a line that is said as it starts, to its target if it has one."""
    social: ActId | None = None
    """The act that is put to its target when it ends."""


@attrs.frozen(kw_only=True)
class CityspeakConfig:
    chatter: Amount = knob()
    """Multiplies how often two people who meet talk, and for how long."""

    bark_length: AtLeastOne = 3
    """The most lines in an exchange, before `chatter`."""
    bark_gap: Amount = 2.2
    """Real seconds from one line of an exchange to the next."""
    bark_cooldown: Minutes = 60.0
    """How long a speaker leaves a line after barking it, unless it has its own `cooldown`."""
    practice_boost: Amount = 1.5
    """A practice's default `boost`."""
    social_done: Share = 0.5
    """How much of an action must be done for its social act to be put."""
    room_empty: Share = 0.5
    """The mood of a room with nobody in it."""
    room_sample: AtLeastOne = 32
    """The most people whose moods a room averages."""
