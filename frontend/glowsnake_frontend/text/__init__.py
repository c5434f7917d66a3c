"""What the player reads: its language, and how figures are written."""
