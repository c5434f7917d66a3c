"""What the player hears."""
