"""Glowsnake's user interface: the command line and the window."""

WORKER_FLAG = "--picture-worker"
"""Starts the program as the process that draws untrusted pictures."""
