"""How long the pauses around a round last, in a window and on a host alike."""

BEAT_S = 0.55
COUNTDOWN_S = 3 * BEAT_S
ROUND_END_S = 0.9
"""How long the last picture of a round stays on screen."""
LAST_LOOK_S = 1.1
"""The pause after a game ends, so that players see how it ended and let go of the keys."""
