"""All of Glowsnake that faces a person: the command line and the window."""
