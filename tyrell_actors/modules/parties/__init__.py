"""Parties: groups that take quests, travel guarded roads together and fight."""

from tyrell_actors.modules.parties.module import PartiesModule

MODULE = PartiesModule
