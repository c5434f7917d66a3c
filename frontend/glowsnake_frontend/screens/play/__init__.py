"""A game or a replay in progress."""
