"""What a player presses, picks or types in."""
