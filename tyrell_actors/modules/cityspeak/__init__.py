"""Cityspeak: written lines, small talk, practices and social acts."""

from tyrell_actors.modules.cityspeak.module import Cityspeak

MODULE = Cityspeak
