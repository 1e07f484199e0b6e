"""Ceres's settings."""

import attrs

from tyrell_actors.definitions.config import knob
from tyrell_actors.definitions.types import Amount, Share


@attrs.frozen(kw_only=True)
class CeresSettings:
    prices: Amount = knob()
    """Multiplies how much a price puts people off. It does not change what they pay."""
    price_share: Amount = 0.4
    """How much weight is lost by a price that takes all of someone's money."""
    price_thrift: Amount = 0.8
    """How much more is lost for each unit of the trait `thrift`."""
    price_floor: Share = 0.05
    """The least that the price factor can be."""
