"""Allegiances: factions that hold land, trade, go to war and split, on what they have learnt."""

from tyrell_actors.modules.allegiances.module import AllegiancesModule

MODULE = AllegiancesModule
