"""Rounds, choices and the end: what concerns a whole game."""
