"""The version of the engine's rules, and the one since which each changed rule holds.

A game is always played by today's rules. Only a replay may have a lower `World.rules_version`,
since it must go as it was recorded. A test reads `world.rules_version >= since.EXACT_STARTS`.
"""

RULES_VERSION = 3
"""Raise it once in a release that changes play. `docs/saves.md` lists what each version does."""

AIS_FORESEE_RESCUES = 2
"""An AI's view asks `prevent_death` before it calls a move deadly."""
RESCUERS_HEAR_ONLY_THEIR_OWN = 2
"""A mod that answers `prevent_death` hears `death_prevented` for its own rescues alone."""
RESULT_CAN_BE_CORRECTED = 2
"""`game.end` in `game_ended` changes the winners."""

ALL_WORK_COUNTS = 3
"""A mod's budget pays for all that the engine does for it, not just for verbs and calls."""
IDLE_EXPIRIES_ARE_DROPPED = 3
"""The timers of items that have left the board are dropped once there are too many."""
ANSWERS_COME_FIRST = 3
"""What an option's effects offer comes before the choices that were waiting already."""
CHOICES_KEEP_THEIR_CONTEXT = 3
"""An option's effects still have the event during which it was offered."""
INSTANTS_ARE_LIMITED = 3
"""Mods start only so many rounds, and put only so many choices, while the clock stands still."""
EXACT_STARTS = 3
"""A snake starts on its letter in a level, and not at the nearest place with room."""
EFFECTS_ACT_AT_EACH_HEAD = 3
"""An effect with no snake and no source acts at the head of every snake."""
AIS_FORESEE_FOLLOWERS = 3
"""An AI's view calls a move deadly if the snake would meet its own follower head on."""
