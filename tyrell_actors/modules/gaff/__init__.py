"""Gaff, the director: authored happenings, fired at random and paced by a cycle of tension."""

from tyrell_actors.modules.gaff.module import Gaff

MODULE = Gaff
