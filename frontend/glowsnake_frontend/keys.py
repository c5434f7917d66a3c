"""Which key steers which snake."""

from collections.abc import Sequence

from glowsnake import Direction, Game, GlowsnakeError

_WAYS = (Direction.UP, Direction.LEFT, Direction.DOWN, Direction.RIGHT)

KEY_SETS = {
    "arrows": dict(zip(("up", "left", "down", "right"), _WAYS, strict=True)),
    "wasd": dict(zip("wasd", _WAYS, strict=True)),
    "ijkl": dict(zip("ijkl", _WAYS, strict=True)),
}


def direction_of(key: str, sets: Sequence[str] = tuple(KEY_SETS)) -> Direction | None:
    return next((KEY_SETS[name][key] for name in sets if key in KEY_SETS.get(name, ())), None)


def check_seats(game: Game) -> Game:
    """The same game, unless it has more people than one keyboard can serve."""
    if (people := sum(snake.human for snake in game.snakes)) > len(KEY_SETS):
        raise GlowsnakeError(
            f"This game has {people} human seats, and one keyboard serves at most {len(KEY_SETS)}:"
            " the arrows, W A S D and I J K L. Give the other seats to AIs."
        )
    return game


def key_sets(game: Game) -> dict[int, Sequence[str]]:
    """The names of the key sets that steer each human seat. A lone player has them all."""
    seats = [snake.seat for snake in game.snakes if snake.human]
    # Seats beyond those that the ruleset thought of get the sets that are left.
    names = list(dict.fromkeys([*game.rules.controls, *KEY_SETS]))
    if len(seats) == 1:
        return {seats[0]: names}
    return {seat: [name] for seat, name in zip(seats, names, strict=False)}


def press(game: Game, key: str) -> None:
    """Turn or act, for whichever players this key belongs to."""
    sets = key_sets(game)
    actions = game.catalog.content("action")
    for place, snake in enumerate(snake for snake in game.snakes if snake.human):
        if not snake.alive:
            continue
        if direction := direction_of(key, sets.get(snake.seat, ())):
            game.turn(snake, direction)
        for action_id, action in actions.items():
            if key in action.key[place : place + 1]:
                game.act(snake, action_id)
