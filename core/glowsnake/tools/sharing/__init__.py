"""Sending mods to others, and keeping the player's mods in order."""
