"""Wormtongue: what people see becomes beliefs, reports and heat, and spreads as gossip."""

from tyrell_actors.modules.wormtongue.module import Wormtongue

MODULE = Wormtongue
