"""Cradle: people age, pair, have children who take after them, and leave grief and money."""

from tyrell_actors.modules.cradle.module import Cradle

MODULE = Cradle
