"""The numbers behind councils, trade and war."""

from typing import Annotated

import attrs

from tyrell_actors.definitions.config import knob
from tyrell_actors.definitions.schema import Between
from tyrell_actors.definitions.types import Amount, AtLeastOne, Minutes, Share
from tyrell_actors.modules.parties.definitions import Headcount

Regard = Annotated[float, Between(-1, 1)]
Days = Annotated[float, Between(0, 100_000)]
Factor = Annotated[float, Between(0, 1000)]


@attrs.frozen(kw_only=True)
class AllegianceSettings:
    ambition: Amount = knob(personal=False)
    """Multiplies the chance of coveting another's market."""

    council_hour: Annotated[int, Between(0, 23)] = 8
    """When each allegiance makes its daily decisions."""
    census_days: AtLeastOne = 7
    """How often members are counted and asked their views."""
    record: AtLeastOne = 12
    """The decisions kept toward each other allegiance."""

    content_at: Share = 0.45
    """The mean ambition up to which a people wants only to survive."""
    spurt_span: Annotated[float, Between(0.01, 1)] = 0.2
    """How much more ambition brings full growth."""
    growth_rate: Share = 0.05
    """How far growth moves toward its mark each day."""
    growth_needs: Factor = 0.5
    """What full growth adds to every need, as a share of it."""
    hardship_rate: Share = 0.15
    """How far hardship moves toward the share that was lacking, each day."""
    crippled: Share = 0.5
    """The hardship that is a crisis."""

    reserve_days: Days = 12.0
    """With less than this in store, beyond the journey's needs, an allegiance buys."""
    order_days: Days = 14.0
    """How many days' needs it orders."""
    trade_range: Minutes = 2880.0
    """The farthest that it goes to a seller that is new to it, unless it is rationing."""
    bargain: Share = 0.6
    """An unfriendly seller must ask at most this share of the cheapest friend's price."""
    margin: Factor = 1.5
    """Multiplies the expected cost, for the money that a shipment takes along."""
    hold: Amount = 2000.0
    """The weight that a shipment's carts or ships take."""
    withhold_at: Share = 0.5
    """The mean ambition at which a sole source holds back supply."""
    withheld: Share = 0.5
    """The share of its stock that it then holds back."""
    markup: Factor = 1.8
    """What then multiplies its price."""

    traders: Headcount = 3
    """The crew of a shipment."""
    scouts: Headcount = 2
    """The size of a scouting party."""
    warriors: Headcount = 8
    """The size of a war band."""
    wage: Factor = 3.0
    """What each of a crew is paid on setting out."""
    overdue: Factor = 2.0
    """A party is overdue after a day, and this many times the walk there and back."""
    captive_days: Days = 20.0
    """How long the crew of a seized shipment is held."""
    closed_days: Days = 45.0
    """How long a market that turned them away is left alone."""
    sold_out_days: Days = 4.0
    """How long one that had too little is left alone."""

    friendly_at: Regard = 0.0
    """The least regard for a friend."""
    refuse_at: Regard = -0.35
    """At or below this regard a seller refuses those with no agreement."""
    seize_at: Regard = -0.6
    """At or below this it seizes their shipments."""
    wary: Share = 0.35
    """How much lower regard counts at a market taken since the shipment was arranged."""
    goodwill: Share = 0.02
    """The regard that each side gains from a shipment."""
    offence: Share = 0.25
    """The regard lost by refusing. Seizing, conquering and declaring war cost twice this."""
    forgiving: Share = 0.004
    """How far regard moves back toward the declared one each day."""

    appeal_days: Days = 5.0
    """How long an allegiance in crisis waits for a partner to step in."""
    crisis_days: Days = 21.0
    """How long after a vote it gives that solution to work."""
    lesson_days: Days = 60.0
    """How long after rationing or paying tribute it will not answer that enemy so again."""
    tribute: Share = 0.25
    """The share of the treasury paid to reopen trade."""
    ration: Share = 0.6
    """What rationing leaves of every need."""
    covet: Share = 0.01
    """The daily chance, at full growth, of a vote on taking an unfriendly market."""
    rally: Factor = 0.6
    """How much more it must like a friend than the enemy to join the friend's war."""
    campaign_days: Days = 8.0
    """The least time between war bands."""
    war_days: Days = 40.0
    """After this long, an allegiance makes peace whatever it has gained."""
    truce_days: Days = 90.0
    """How long after a peace it will not fight that enemy again."""
    split_at: Share = 0.65
    """The share of a place that must want another solution for it to break away."""
    crumbling: Share = 0.2
    """What full hardship takes from that share."""
    least_splinter: AtLeastOne = 10
    """The fewest people who can found an allegiance."""
