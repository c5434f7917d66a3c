"""Pieces that the game's own screens draw, and that are no blocks."""
