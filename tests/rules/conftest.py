from rules_scenes import bare, village  # noqa: F401 - fixtures
