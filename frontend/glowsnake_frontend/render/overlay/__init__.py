"""What lies over the board: text, captions and the HUD."""
