"""The rules that run inside a region. Times here are whole game milliseconds."""
