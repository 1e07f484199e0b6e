"""Growth: skills, pastimes and wishes. It is always on, and its settings are the core's."""

from tyrell_actors.modules.growth.module import GrowthModule

MODULE = GrowthModule
