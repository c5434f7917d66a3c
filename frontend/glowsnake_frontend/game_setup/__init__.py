"""What the window and network play need to set up a game: seats, looks, twists and pauses."""
