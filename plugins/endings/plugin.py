from glowsnake import Game, Registry, hookimpl


@hookimpl
def register(registry: Registry) -> None:
    about = "The game ends when its last human is out."
    registry.field("ruleset", "ends_with_humans", bool, False, about)


@hookimpl
def end_reason(game: Game) -> str | None:
    humans = [snake.alive for snake in game.snakes if snake.human]
    return "humans_out" if game.rules["ends_with_humans"] and humans and not any(humans) else None
