"""How long the pauses around a round last, in a window and on a host alike."""

BEAT_S = 0.55
COUNTDOWN_S = 3 * BEAT_S
ROUND_END_S = 0.9
"""For which a round that has ended stays in sight."""
LAST_LOOK_S = 1.1
"""To see how the game ended, and to let go of the keys."""
