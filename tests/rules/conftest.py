from rules_scenes import bare, hamlet, village  # noqa: F401 - fixtures
