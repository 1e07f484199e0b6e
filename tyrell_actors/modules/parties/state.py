"""Plain records. A party is kept in its leader's part, so it crosses regions with them.

Money is in cents and goods in thousandths, as in Ceres. Times are minutes.
"""

from typing import Any, Literal, NotRequired, TypedDict

from tyrell_actors.core.maths import clamp
from tyrell_actors.core.person import Person
from tyrell_actors.core.region import RegionWorld
from tyrell_actors.modules.parties.settings import Emotion, Move, PartySettings

NAME = "parties"


class Errand(TypedDict):
    """Where a party is going, and what for."""

    label: str
    to: str
    home: str | None
    """Where it ends; None for at `to`."""
    stage: Literal["outfit", "out", "fight", "work", "back"]
    failure: str | None
    until: float
    """The party stays where it is until then."""
    disbands: bool
    quest: NotRequired[str]
    bought: NotRequired[int]
    """How many purchases the leader has tried."""
    deadline: NotRequired[float]
    """When it gives up the quest's work."""
    assault: NotRequired[bool]
    """Whether it is to take the place."""
    data: NotRequired[dict[str, Any]]
    """For the module that sent it, under its name."""


class Party(TypedDict):
    id: str
    name: str | None
    side: str | None
    members: list[str]
    """The leader first."""
    at: str
    """The outermost place that it last reached."""
    errand: Errand | None
    ambush: str | None
    """The side that it has run into, until the fight begins."""
    waiting_since: float | None
    tended: list[str]
    """The needs seen to at this halt."""
    has_fought: bool
    """Since it last saw to its wounds."""
    hold: float
    """The weight that its carts or ships take."""
    purse: int
    cargo: dict[str, int]
    """With `purse`: what Ceres holds in the account named `id`."""
    seen: dict[str, list[Any]]
    """For each held place passed on this errand: [holder, when]."""


class Member(TypedDict, total=False):
    """A person's part, which they have only while it holds something."""

    party: Party
    leader: str
    battle: str
    wounds: list[float]
    """[health lost, when]."""


class Fighter(TypedDict):
    id: str | None
    """None for a foe who is no person."""
    team: int
    """0 for the attackers, 1 for the attacked."""
    state: Literal["fighting", "berserk", "fled", "down"]
    health: float
    might: float
    toughness: float
    courage: float
    temper: float
    empathy: float
    tired: float
    emotions: dict[Emotion, float]
    move: Move
    order: Move | None
    """What the game told them to do."""
    advice: Move | None
    called: bool
    """Whether they have called for help."""
    ward: int | None
    """The position of the fighter whom they are covering."""


class Team(TypedDict):
    label: str
    side: str | None
    party: str | None
    foe: str | None


class Battle(TypedDict):
    id: str
    place: str
    cause: Literal["ambush", "errand", "clash"]
    round: int
    teams: list[Team]
    fighters: list[Fighter]


def settings_of(world: RegionWorld) -> PartySettings:
    settings: PartySettings = world.rules.settings_of(NAME)
    return settings


def is_on(world: RegionWorld, module: str) -> bool:
    return module in world.rules.module_by_name


def peek(person: Person) -> Member:
    """Only for reading."""
    member: Member = person.parts.get(NAME, {})
    return member


def member_of(person: Person) -> Member:
    member: Member = person.parts.setdefault(NAME, {})
    return member


def forget(person: Person, *keys: str) -> None:
    part = person.parts.get(NAME, {})
    for key in keys:
        part.pop(key, None)
    if not part:
        person.parts.pop(NAME, None)


def leader_of(person: Person) -> Person | None:
    """Who leads their party, perhaps they themselves, if that one is in this region."""
    leader = person.world.get(peek(person).get("leader"))
    party = None if leader is None else peek(leader).get("party")
    return leader if party is not None and person.id in party["members"] else None


def party_of(leader: Person) -> Party:
    return peek(leader)["party"]


def company(leader: Person) -> list[Person]:
    """The members who are in this region, the leader first."""
    people = filter(None, map(leader.world.get, party_of(leader)["members"]))
    return [person for person in people if peek(person).get("leader") == leader.id]


def at_hand(leader: Person) -> list[Person]:
    """The members who are where the leader is."""
    return [person for person in company(leader) if person is leader or person.is_with(leader)]


def next_id(world: RegionWorld, kind: str) -> str:
    """An id that no other region can make."""
    part = world.parts.setdefault(NAME, {})
    part["made"] = part.get("made", 0) + 1
    return f"{kind}:{world.id}:{part['made']}"


def battles_in(world: RegionWorld) -> dict[str, Battle]:
    battles: dict[str, Battle] = world.parts.get(NAME, {}).get("battles", {})
    return battles


def health_of(person: Person) -> float:
    lost, since = peek(person).get("wounds", (0.0, 0.0))
    healed = settings_of(person.world).healing * (person.world.now - since) / 60.0
    return 1.0 - clamp(lost - healed)


def set_health(person: Person, health: float) -> None:
    if health < 1.0:
        member_of(person)["wounds"] = [1.0 - health, person.world.now]
    else:
        forget(person, "wounds")
