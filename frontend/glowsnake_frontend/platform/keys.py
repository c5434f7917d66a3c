"""Which key steers which snake."""

from collections.abc import Iterator, Mapping, Sequence

from glowsnake import Direction, Game, GlowsnakeError

_DIRECTIONS = (Direction.UP, Direction.LEFT, Direction.DOWN, Direction.RIGHT)
_ACTION_BUTTONS = (
    *("enter", "delete", "insert", "pageup", "pagedown"),
    *("lefttrigger", "righttrigger", "leftstick", "rightstick"),
)
"""A, X, Y, the shoulders, the triggers, and the sticks pressed in."""
CLICK = "click"
"""The left mouse button, as an action's key."""

KEY_SETS = {
    "arrows": dict(zip(("up", "left", "down", "right"), _DIRECTIONS, strict=True)),
    "wasd": dict(zip("wasd", _DIRECTIONS, strict=True)),
    "ijkl": dict(zip("ijkl", _DIRECTIONS, strict=True)),
}


def direction_of(key: str, sets: Sequence[str] = tuple(KEY_SETS)) -> Direction | None:
    return next((KEY_SETS[name][key] for name in sets if key in KEY_SETS.get(name, ())), None)


def check_seats(game: Game) -> Game:
    """Return the game, or raise if it has more human seats than one keyboard can serve."""
    if (people := sum(snake.human for snake in game.snakes)) > len(KEY_SETS):
        raise GlowsnakeError(
            f"This game has {people} human seats, and one keyboard serves at most {len(KEY_SETS)}:"
            " the arrows, W A S D and I J K L. Give the other seats to AIs."
        )
    return game


def key_sets(game: Game, first: int | None = None) -> dict[int, Sequence[str]]:
    """The names of the key sets that steer each human seat. A lone player has them all.

    With `first`, only that many seats are considered.
    """
    seats = [snake.seat for snake in game.snakes[:first] if snake.human]
    # Seats beyond the ruleset's `controls` get the remaining sets.
    names = list(dict.fromkeys([*game.rules.controls, *KEY_SETS]))
    if len(seats) == 1:
        return {seats[0]: names}
    return {seat: [name] for seat, name in zip(seats, names, strict=False)}


def meanings(
    key: str, sets: Mapping[int, Sequence[str]], actions: Sequence[Sequence[str]]
) -> Iterator[tuple[int, Direction | int]]:
    """Each seat that a key controls, with the direction or the index of the action."""
    for player, (seat, names) in enumerate(sets.items()):
        if direction := direction_of(key, names):
            yield seat, direction
        for place, action in enumerate(actions):
            if key in action[player : player + 1]:
                yield seat, place


def spare_pad_buttons(actions: int) -> Sequence[str]:
    """Those that a game with so many actions leaves for its panels."""
    return _ACTION_BUTTONS[actions:]


def pad_key(
    pad: int, button: str, players: Sequence[Sequence[str]], actions: Sequence[Sequence[str]]
) -> str:
    """Map a gamepad's button to the key that does the same for its player. Pads count from 0."""
    place = 0 if len(players) == 1 else pad
    if direction := KEY_SETS["arrows"].get(button):
        own = KEY_SETS.get(players[place][0], {}) if place < len(players) else {}
        return next((key for key, each in own.items() if each is direction), "")
    if button in _ACTION_BUTTONS[: len(actions)]:
        return next(iter(actions[_ACTION_BUTTONS.index(button)][place:]), "")
    return button
