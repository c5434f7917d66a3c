"""Constants for seats: the name of a human seat, and the limits on seats and nicknames."""

HUMAN = "human"
MOST_SEATS = 8
NAME_LETTERS = 24
