"""Glowsnake's user interface: the command line and the window."""
