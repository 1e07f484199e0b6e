"""Temperament: drives with an equilibrium, traits that practice changes, things that advertise."""

from tyrell_actors.modules.temperament.module import Temperament

MODULE = Temperament
