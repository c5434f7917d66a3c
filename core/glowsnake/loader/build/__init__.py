"""Choosing mods, merging their tables and checking the result."""
