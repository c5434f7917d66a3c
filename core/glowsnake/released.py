"""The names that release 1.0.0 had.

A mod written for 1.0.0 may use any other name for itself. So wherever a mod's name meets a newer
one of ours, the mod's wins.
"""

_MODS = """
ai binary boosts campaign classic collisions combo crates cyber dash effects fog fruit glow
golden_apple hazards json keys lcd levels light_cycles mouse mystery_box neon party pellet perfect
portals powerups respawn royale sounds terrain time_attack toml twin walls
"""
MODS = frozenset(_MODS.split())

_HOOKS = """
death_prevented draw food_eaten food_spawned game_ended game_started item_expired may_eat move_leads
prevent_death register round_started snake_died snake_moved snake_spawned snake_turns status_ended
status_started step_ended tile_entered tile_passage
"""
HOOKS = frozenset(_HOOKS.split())

MOVED_KEYS = frozenset({"ends_with_humans"})
"""Keys of the core in 1.0.0 that a newer plugin now adds."""

SAME_PLAY = {"6924c50898a0e4e6": "c03e717e4ef9e2e7", "d335eb1e24a60248": "0703e5ab1e9d6296"}
"""Bundled mods that have gained only keys under `[mod]`: today's hash, and that of 1.0.0."""
