"""Scores, and which games are ranked together."""
