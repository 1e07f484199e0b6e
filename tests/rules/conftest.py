from rules_scenes import bare, farm, hamlet, town, village  # noqa: F401 - fixtures
