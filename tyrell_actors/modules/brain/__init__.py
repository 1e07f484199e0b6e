"""Brains: a body, chemistry, networks that learn and an inner voice, for those who opt in."""

from tyrell_actors.modules.brain.module import Brains

MODULE = Brains
