"""The game's side of a world: its calls, listeners and bodies."""
