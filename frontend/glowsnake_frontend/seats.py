"""Who can sit at a game."""

HUMAN = "human"
MOST_SEATS = 8
NAME_LETTERS = 24
