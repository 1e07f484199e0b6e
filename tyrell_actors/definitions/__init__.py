"""What a game declares, as frozen records that are checked when they are made."""
