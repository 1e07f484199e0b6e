"""Reverie: feelings, breaks, stress, memories, beliefs and files.

Inside a region, other modules use `ctx.world.reverie`, which checks its arguments and reaches
anyone. On hot paths they import the rules, which take a `Person` of the running region and trust
their arguments: `feelings`, `stress`, `memories`, `beliefs` and `files`.
"""

from tyrell_actors.modules.reverie.module import ReverieModule

MODULE = ReverieModule
