"""The mods that come with the game, by their folders in `places.bundled()`.

Only these run unasked. Any other folder in `plugins` or `mods` is the player's own, whatever it is
called and whatever id it states.
"""

_GROUPS = {
    "mods/examples": """
        bestiary combo dash golden_apple heatmap keys lcd mouse munch mystery_box terrain
    """,
    "mods/games": """
        blaster campaign crates ghosts journey light_cycles rogue royale squads
    """,
    "mods/twists": """
        armor arrows borderless cheese delivery dimension fog gates lockbox magnet masonry mines
        mirror peaceful spikes statue toadstool twin winged wormhole
    """,
    "plugins/ais": "ai gentle perfect tactician",
    "plugins/content": """
        battlesnake boosts classic cyber fruit glow hazards languages levels music neon party
        pellet powerups sounds time_attack
    """,
    "plugins/features": "achievements campaigns commands daily medals meters skins themes",
    "plugins/formats": "binary json toml",
    "plugins/rules": """
        building collisions counters covers creatures dealing effects endings motion portals
        respawn teams triggers walls
    """,
}
FOLDERS = frozenset(f"{group}/{name}" for group, names in _GROUPS.items() for name in names.split())
