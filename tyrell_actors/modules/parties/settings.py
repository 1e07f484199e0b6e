"""The numbers behind errands, roads, loads and battles. Times are game minutes."""

from typing import Annotated, Literal

import attrs

from tyrell_actors.definitions.config import Pause, knob
from tyrell_actors.definitions.schema import Between
from tyrell_actors.definitions.types import Amount, AtLeastOne, Count, Id, Minutes, Positive, Share

Emotion = Literal["anger", "fear", "worry", "grief", "joy"]
Move = Literal["strike", "charge", "defend", "cover"]
Stir = dict[Emotion, Annotated[float, Between(-1, 1)]]
"""How far each emotion moves."""

POWER: dict[Move, float] = {"strike": 1.0, "charge": 1.5, "defend": 0.4, "cover": 0.5}
EXPOSURE: dict[Move, float] = {"strike": 1.0, "charge": 1.4, "defend": 0.5, "cover": 0.8}
Cause = Literal["strike", "charge", "defend", "cover", "berserk", "flee", "fall"]
STIRS_FRIENDS: dict[Cause, Stir] = {
    "charge": {"anger": 0.04, "worry": 0.02},
    "defend": {"fear": -0.02},
    "cover": {"fear": -0.05, "joy": 0.04},
    "berserk": {"anger": 0.08, "worry": 0.08},
    "flee": {"fear": 0.12, "joy": -0.1},
    "fall": {"grief": 0.25, "anger": 0.15, "fear": 0.12},
}
STIRS_FOES: dict[Cause, Stir] = {
    "strike": {"anger": 0.01},
    "charge": {"fear": 0.04},
    "defend": {"anger": 0.02, "fear": -0.02},
    "berserk": {"fear": 0.15},
    "flee": {"joy": 0.08, "fear": -0.08},
    "fall": {"joy": 0.12, "fear": -0.08},
}
SWAY: Stir = {"anger": 0.4, "joy": 0.2, "fear": -0.4, "grief": -0.3, "worry": -0.1}
HESITATION: Stir = {"grief": 0.4, "worry": 0.2}


@attrs.frozen(kw_only=True)
class PartySettings:
    encounters: Amount = knob(personal=False)
    """Multiplies every encounter rate."""
    deaths: Amount = knob()
    """Multiplies the chance that someone struck down dies."""

    rank: float = 2.9
    """The rank of an errand: above any need, below a directive."""
    battle_rank: float = 5.0
    """The rank of a battle."""
    most_members: AtLeastOne = 12
    """The largest party."""
    patience: Minutes = 120.0
    """How long a party waits for a straggler."""
    shop_walk: Minutes = 30.0
    """The farthest that it goes for supplies."""
    work_minutes: Pause = 1440.0
    """How long a quest's `do` may take."""
    camp_at: Share = 0.65
    """The level of anyone's need at which it makes camp."""
    fit: Share = 0.6
    """The least health of a recruit. Below it, a party rests after a battle."""
    rest: Pause = 240.0
    """How long it then rests."""
    healing: Amount = 0.01
    """The health regained each hour."""
    side_kind: Id = "allegiance"
    """The kind of Fellowship group that is someone's side."""

    carry: Amount = 30.0
    """The weight that someone of average strength can carry."""
    item_weight: Amount = 1.0
    """The weight of an item that is not declared."""
    most_items: Count = 256
    """The most items that anyone in a party carries."""

    guard_gap: Minutes = 60.0
    """How long the changing of the guard takes."""
    gap_guard: Share = 0.25
    """The share of the guard that is on watch meanwhile."""
    garrison: Count = 6
    """The fighters who defend a place with a `guard` of 1."""

    round: Pause = 2.0
    """The length of a round of battle."""
    most_rounds: AtLeastOne = 30
    """After this many, the attackers withdraw."""
    blow: Positive = 0.2
    """The health that an average blow takes."""
    power: dict[Move, Amount] = attrs.Factory(POWER.copy)
    """Multiplies the blow dealt with each move."""
    exposure: dict[Move, Amount] = attrs.Factory(EXPOSURE.copy)
    """Multiplies the blows taken after each move."""
    sway: Stir = attrs.Factory(SWAY.copy)
    """What each emotion at its height adds to the strength of a blow."""
    hesitation: Stir = attrs.Factory(HESITATION.copy)
    """What each at its height adds to the chance of losing a turn."""
    tired_sway: Share = 0.5
    """What exhaustion takes from the strength of a blow."""
    tired_hesitation: Share = 0.3
    """What it adds to the chance of losing a turn."""
    tiring: Share = 0.02
    """The tiredness that a blow of power 1 adds."""
    stirs_friends: dict[Cause, Stir] = attrs.Factory(STIRS_FRIENDS.copy)
    """What each move or turn of fortune does to the fighter's own side."""
    stirs_foes: dict[Cause, Stir] = attrs.Factory(STIRS_FOES.copy)
    """What it does to the other."""
    pain: Amount = 1.2
    """The fear and anger that losing all one's health would bring."""
    contagion: Share = 0.2
    """How far emotions move toward their side's mean each round."""
    flee_at: Amount = 0.6
    """The fear at which someone of average courage runs."""
    berserk_at: Amount = 0.8
    """The anger at which someone of average temper goes berserk."""
    berserk_power: Amount = 1.4
    """Multiplies a berserker's blows."""
    help_at: Share = 0.45
    """The health below which a fighter calls for help."""
    lethality: Share = 0.15
    """The chance that someone struck down dies. It doubles if their side loses."""
    plunder: Share = 0.5
    """The share of their money that the beaten lose."""
