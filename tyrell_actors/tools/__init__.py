"""Tools that explain, test and record a world. None of them changes its state."""
