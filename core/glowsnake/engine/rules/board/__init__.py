"""Foods and tiles, and where a move leads."""
