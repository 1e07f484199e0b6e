"""Fellowship's settings."""

import attrs

from tyrell_actors.definitions.types import Amount, AtLeastOne, Share, Signed

Labels = tuple[str, str, str, str]


@attrs.frozen(kw_only=True)
class FellowshipConfig:
    meet_gain: Amount = 0.03
    """The regard gained in half an hour together, before compatibility and mood."""
    compat_spread: Share = 0.6
    """How far chance alone moves two people's compatibility from 0."""
    decay: Share = 0.004
    """How far regard moves toward 0 each midnight."""
    sentiments: AtLeastOne = 4
    """How many sentiments one tie holds."""
    imitation: Amount = 0.03
    """How much meeting a friend adds to the habit of what the friend is doing."""
    onlooker_regard: Amount = 0.4
    """The share of a deed's regard that onlookers take."""
    deed_sentiment: Signed = 0.1
    """What a deed's sentiment is worth if the deed has no `regard`."""
    labels: tuple[Labels, Labels, Labels, Labels] = (
        ("unknown", "suspect", "trouble", "menace"),
        ("familiar", "mixed", "rough edges", "feared"),
        ("liked", "complicated", "loved and feared", "dangerous hero"),
        ("beloved", "tolerated", "wild card", "legend"),
    )
    """The words for a standing, by band of fame and then of infamy."""
    tie_cap: AtLeastOne = 48
    """How many ties a person holds before the faintest that they gathered gives way."""
    standing_cap: AtLeastOne = 64
    """How many subjects a group holds a view of before the least known gives way."""
