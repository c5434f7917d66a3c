"""The player's saves and replays, and the game that Continue holds."""
