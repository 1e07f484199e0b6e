import pytest
from hypothesis import HealthCheck, settings

import tyrell_actors as tyrell

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def create():
    """`tyrell.create`, with every world closed when the test ends."""
    worlds = []

    def create(*args, **settings):
        worlds.append(tyrell.create(*args, **settings))
        return worlds[-1]

    yield create
    for world in worlds:
        world.close()
