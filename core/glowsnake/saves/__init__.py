"""Snapshots, forks and replays, all derived from the fields that the engine marks as saved."""
