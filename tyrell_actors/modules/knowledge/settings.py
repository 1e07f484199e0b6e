"""Knowledge's settings. Times are game minutes."""

from typing import Annotated, Literal

import attrs

from tyrell_actors.definitions.config import knob
from tyrell_actors.definitions.schema import Between
from tyrell_actors.definitions.types import Amount, Count, Id, Ids, Share
from tyrell_regions.time import LAST_MINUTE

Channel = Literal["anger", "fear", "worry", "grief", "joy", "sadness"]
Span = Annotated[float, Between(1, LAST_MINUTE)]
Capacity = Annotated[int, Between(1, 4096)]


@attrs.frozen(kw_only=True)
class KnowledgeSettings:
    forgetting: Amount = knob()
    """Multiplies how fast short-term memory and lasting priorities fade."""
    reactions: Amount = knob()
    """Multiplies how strongly someone reacts to what they learn."""

    capacity: Capacity = 256
    """How many items long-term memory holds at a `knowledge` trait of 1."""
    short_minutes: Span = 720.0
    """How long an item stays in an average person's short-term memory."""
    short_cap: Capacity = 1024
    """Beyond this many, the oldest item leaves short-term memory early."""
    keep: Share = 0.3
    """The lasting priority that takes an item from short-term to long-term memory."""
    rehearsal: Share = 0.1
    """What learning an item again adds to its lasting priority."""

    personality: Share = 0.5
    """How far an extreme personality moves a reaction or a priority, as a share of it."""
    colouring: Share = 0.25
    """How far the emotions that someone is in strengthen a reaction of the same sort."""
    stirring: Share = 0.5
    """The share of a reaction that is added to the emotions they are in."""
    calm_minutes: Span = 240.0
    """The time in which those emotions halve."""
    emotion_pull: Share = 0.5
    """The weight of emotion in an average person's momentary priority."""
    felt_at: Share = 0.4
    """The least reaction that is felt as a named emotion."""

    tired_needs: Ids = ("energy", "rest", "sleep", "fatigue", "tiredness")
    """Tiredness is the highest level among those of these needs that are declared."""
    tired_from: Share = 0.6
    """The tiredness at which priorities start to shrink."""
    exhausted: Share = 0.9
    """The tiredness at which nothing has any priority."""

    mull_minutes: Span = 1440.0
    """How often someone thinks over their long-term memory."""
    mull_items: Count = 4
    """How many items they think over each time, in turn."""
    dwelling: Share = 0.1
    """The most that thinking an item over adds to its lasting priority, or takes from it."""
    fading: Share = 0.02
    """What thinking an item over takes from an average person's lasting priority."""
    grows: dict[Channel, Id] = attrs.Factory(
        lambda: {"anger": "strength", "fear": "agility", "joy": "skill"}
    )
    """The trait that grows in those who dwell on each emotion."""
    growth: Share = 0.002
    """The most that dwelling once closes of that trait's gap to 1."""

    topics: Count = 32
    """How many of the items that someone learnt last they may gossip about."""
    news_minutes: Span = 10080.0
    """The age at which an item is half as interesting to tell."""
    least_interest: Amount = 0.02
    """An item less interesting than this is not gossiped about."""
    overhear: Share = 0.5
    """The chance that someone in earshot overhears."""
    earshot: Count = 8
    """The most people in one place who get that chance."""
