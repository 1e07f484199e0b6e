"""Wormtongue's settings. Times are game minutes."""

import attrs

from tyrell_actors.definitions.config import knob
from tyrell_actors.definitions.types import Amount, AtLeastOne, Count, MinuteRange, Share, Signed


@attrs.frozen(kw_only=True)
class WormtongueConfig:
    gossip: Amount = knob()
    """Multiplies a teller's chance of gossiping."""
    lies: Amount = knob()
    """Multiplies a teller's chance of lying."""
    reporting: Amount = knob()
    """Multiplies a witness's chance of reporting."""
    heat: Amount = knob()
    """Multiplies the heat that a report brings an actor."""
    cooling: Amount = knob()
    """Multiplies how fast an actor's heat fades."""

    crime_seen: Share = 0.8
    """The strength at which an action that is a crime is sensed."""
    recognize_stranger: Share = 0.5
    """Multiplies the chance of recognising an actor whom the witness does not know."""
    saw_strength: Share = 0.3
    """The least strength of a witness's belief."""
    crime_memory: Amount = 4.0
    """The importance of the memory of a crime, before its severity."""
    severity_memory: Amount = 6.0
    """What a severity of 1 adds to that importance."""
    plain_memory: Amount = 3.0
    """The importance of the memory of something that is no crime."""
    witness_cap: AtLeastOne = 12
    """How many of those at a place witness something, when the game names none."""

    report_chance: Share = 0.6
    """A crime's default `report`."""
    fear_weight: Share = 0.3
    """How far a lack of courage holds a witness back from reporting."""
    loyalty: Share = 0.8
    """How far regard for the actor holds a witness back."""
    report_delay: MinuteRange = (10.0, 90.0)
    """How long a witness takes to report."""
    heat_per_severity: Amount = 10.0
    """A crime's default `heat` at a severity of 1."""
    heat_decay: Share = 0.85
    """The share of heat that is left after a midnight."""
    heat_floor: Amount = 0.05
    """Heat below this is gone at midnight."""
    infamy_authority: Share = 0.2
    """The infamy with the authority that a report of severity 1 brings."""
    infamy_groups: Share = 0.1
    """The infamy that it brings with each of the witness's groups."""
    told_authority: Share = 0.8
    """How strongly the authority's members believe a report."""
    authority_fanout: Count = 16
    """How many members hear of each report. They take turns."""
    docket_days: Amount = 90.0
    """For how long after a report hearsay of the same actor and crime is dropped."""
    reports_cap: Count = 200
    """How many reports are listed."""
    reports_days: Amount = 14.0
    """For how long a report is listed."""

    bribe_base: float = 0.1
    """The chance that a bribe is taken, before all else."""
    bribe_greed: Amount = 0.6
    """What the witness's greed adds to that chance."""
    bribe_money: Amount = 0.5
    """What a bribe of `bribe_full` adds."""
    bribe_full: Amount = 100.0
    """The amount beyond which more money makes no difference."""
    bribe_honesty: Amount = 0.4
    """What the witness's honesty takes away."""
    scare_base: float = 0.1
    """The chance that a threat works, before all else."""
    scare_fear: Amount = 0.8
    """What the witness's lack of courage adds to that chance."""
    scare_honesty: Amount = 0.2
    """What the witness's honesty takes away."""
    scare_regard: Signed = -0.3
    """What a threat does to the witness's regard for the actor."""

    gossip_chance: Share = 0.45
    """The chance that someone of middling talkativeness gossips at a meeting."""
    max_hops: Count = 3
    """How many tellings a belief survives."""
    gossip_recency: Share = 0.99
    """The share of its interest that a belief keeps each hour."""
    juicy_crime: Amount = 3.0
    """How much more interesting a crime is than a plain belief."""
    juicy_deed: Amount = 1.5
    """How much more interesting any other deed is."""
    told_keep: Share = 0.9
    """The share of its strength that a belief keeps when told, before trust."""
    trust_base: Share = 0.6
    """A listener's trust in a stranger."""
    trust_regard: Amount = 0.4
    """What regard for the teller adds to that trust."""
    trust_min: Share = 0.2
    """The lowest that trust goes."""
    trust_max: Share = 1.0
    """The highest that trust goes."""
    trust_alone: Share = 0.7
    """Everyone's trust when Fellowship is off."""
    liar_below: Share = 0.3
    """The honesty below which someone may lie."""
    lie_spite: Signed = -0.3
    """The regard for a deed's actor below which they may lie about it."""
    lie_chance: Share = 0.5
    """The chance that they then do."""
    scapegoat: Signed = -0.2
    """The regard below which they would blame someone else."""

    secret_spite: Signed = -0.3
    """The regard for a secret's subject below which someone gives it away."""
    exposed_at: AtLeastOne = 4
    """How many must know a secret for it to be exposed."""
    favor_cap: AtLeastOne = 32
    """How many others a person owes, or is owed by, before the oldest debt is cancelled."""
