"""What the queries of `world.parties` return and its listeners hear."""

from tyrell_actors.events import Event
from tyrell_actors.views import View


class PartyView(View, frozen=True):
    id: str
    name: str | None
    side: str | None
    members: tuple[str, ...]
    """The leader first."""
    at: str
    """The place that it last reached."""
    errand: str | None
    to: str | None
    stage: str | None
    """"outfit", "out", "fight", "work" or "back"."""
    money: float
    cargo: dict[str, float]


class Load(View, frozen=True):
    weight: float
    capacity: float
    items: float


class FighterView(View, frozen=True):
    id: str | None
    """None for a foe who is no person."""
    team: int
    state: str
    """"fighting", "berserk", "fled" or "down"."""
    health: float
    strength: float
    """What now multiplies their blows."""
    tired: float
    emotions: dict[str, float]


class BattleView(View, frozen=True):
    id: str
    place: str
    round: int
    teams: tuple[str, ...]
    """The names of the attackers and of the attacked."""
    fighters: tuple[FighterView, ...]


class PartyChanged(Event, frozen=True):
    """A party formed or split up."""

    party: str
    members: list[str]


class ErrandEnded(Event, frozen=True):
    """A party finished or gave up a journey, a quest or a side's errand."""

    party: str
    quest: str | None
    ok: bool
    why: str | None


class Captured(Event, frozen=True):
    """A place changed hands."""

    place: str
    side: str
    former: str | None


class BattleBegan(Event, frozen=True):
    """Two teams came to blows."""

    battle: str
    place: str
    teams: list[str]
    people: list[str]


class BattleMove(Event, frozen=True):
    """A fighter made a move, or faltered, went berserk, fled or fell."""

    battle: str
    team: int
    id: str | None
    move: str
    target: str | None
    harm: float


class CalledForHelp(Event, frozen=True):
    """Someone hard pressed called to their allies."""

    battle: str
    id: str
    to: list[str]


class Suggested(CalledForHelp, frozen=True):
    """Someone advised an ally on their next move."""

    move: str


class BattleEnded(Event, frozen=True):
    """One team was left standing."""

    battle: str
    place: str
    winner: int
    """0 for the attackers, 1 for the attacked."""
    dead: list[str]
