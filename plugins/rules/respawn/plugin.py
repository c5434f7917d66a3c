from glowsnake import Game, Registry, Seconds, Snake, hookimpl


def in_place(game: Game, snake: Snake) -> None:
    """It carries on where it is, at its starting length and speed."""
    game.apply({"reset": True}, snake)
    for status, key in (("frozen", "respawn_freeze_s"), ("shield", "respawn_shield_s")):
        if game.rules[key]:
            game.give(snake, status, game.rules[key] * 1000)


def elsewhere(game: Game, snake: Snake) -> None:
    """It returns at a random safe place, at its starting length and speed."""
    in_place(game, snake)
    game.move(snake)


@hookimpl
def register(registry: Registry) -> None:
    registry.respawn(in_place)
    registry.respawn(elsewhere)
    registry.field("ruleset", "respawn_freeze_s", Seconds, 0, "How long a respawned snake waits.")
    registry.field(
        "ruleset", "respawn_shield_s", Seconds, 0, "How long a respawned snake is shielded."
    )
