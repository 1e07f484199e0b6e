from ordering_scenes import towns  # noqa: F401 - a fixture
