"""The host: it admits guests, runs the game, and sends them its scenes."""
