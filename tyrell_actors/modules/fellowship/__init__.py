"""Fellowship: who likes whom, who belongs to which group, and each group's view of a person."""

from tyrell_actors.modules.fellowship.module import Fellowship

MODULE = Fellowship
