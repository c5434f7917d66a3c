"""The player's own data: saves, scores, last choices, and the mods and options in use."""
