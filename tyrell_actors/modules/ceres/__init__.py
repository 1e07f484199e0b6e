"""Ceres: wallets, shared purses and pantries, shop stock, wages, rent and incomes."""

from tyrell_actors.modules.ceres.module import CeresModule

MODULE = CeresModule
