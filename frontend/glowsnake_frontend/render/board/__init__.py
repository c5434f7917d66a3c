"""Snakes, foods, tiles and sparks, and their motion between scenes."""
