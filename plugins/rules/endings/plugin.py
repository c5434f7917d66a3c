from glowsnake import Game, Registry, Snake, hookimpl


@hookimpl
def register(registry: Registry) -> None:
    about = "The game ends when its last human is out."
    registry.field("ruleset", "ends_with_humans", bool, False, about)
    about = "The last snake or team in play wins, whatever the scores."
    registry.field("ruleset", "last_snake_wins", bool, False, about)
    registry.only_with("ruleset", "last_snake_wins", pick_winners)


def last_side(game: Game) -> list[Snake]:
    """The snakes still in play, if `last_snake_wins` is set and they have no rival left."""
    if not game.rules["last_snake_wins"]:
        return []
    ranked = [snake for snake in game.snakes if not snake.follows]
    left = [snake for snake in ranked if snake.alive]
    sides_left = {snake.team or snake for snake in left}
    all_sides = {snake.team or snake for snake in ranked}
    return left if len(sides_left) == 1 and len(all_sides) > 1 else []


@hookimpl
def end_reason(game: Game) -> str | None:
    if last_side(game):
        return "last_snake_standing"
    humans = [snake.alive for snake in game.snakes if snake.human]
    return "humans_out" if game.rules["ends_with_humans"] and humans and not any(humans) else None


@hookimpl(trylast=True)
def pick_winners(game: Game) -> list[Snake] | None:
    return last_side(game) or None
