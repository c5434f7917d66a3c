"""Which key steers which snake."""

from collections.abc import Mapping, Sequence
from typing import Any

from glowsnake import Direction, Game, GlowsnakeError

_WAYS = (Direction.UP, Direction.LEFT, Direction.DOWN, Direction.RIGHT)
_ACTION_BUTTONS = ("enter", "delete", "insert")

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
    actions = game.actions
    for place, snake in enumerate(snake for snake in game.snakes if snake.human):
        if not snake.alive:
            continue
        if direction := direction_of(key, sets.get(snake.seat, ())):
            game.turn(snake, direction)
        for action_id, action in actions.items():
            if key in action.key[place : place + 1]:
                game.act(snake, action_id)


def bound(changes: Mapping[Any, Sequence[str]]) -> dict[str, list[str]]:
    """Each set's keys for up, left, down and right, given the config's `keys`."""
    return {
        name: [key.lower() for key in changes.get(name, list(usual))]
        for name, usual in KEY_SETS.items()
    }


def usual_key(key: str, changes: Mapping[Any, Sequence[str]]) -> str:
    """The key that a rebound one stands for. One that has lost its job stands for none."""
    for name, chosen in bound(changes).items():
        if key in chosen:
            return list(KEY_SETS[name])[chosen.index(key)]
    return "" if direction_of(key) else key


def label(name: str, changes: Mapping[Any, Sequence[str]]) -> str:
    """What to call a set of keys, such as ARROWS or ZQSD."""
    chosen = bound(changes).get(name, [])
    if name not in changes or chosen == list(KEY_SETS[name]):
        return name.upper()
    return ("" if all(len(key) == 1 for key in chosen) else " ").join(chosen).upper()


def pad_key(
    pad: int, button: str, players: Sequence[Sequence[str]], actions: Sequence[Sequence[str]]
) -> str:
    """The key that does for a gamepad's player what this button should. Pads count from 0."""
    place = 0 if len(players) == 1 else pad
    if direction := KEY_SETS["arrows"].get(button):
        ways = KEY_SETS.get(players[place][0], {}) if place < len(players) else {}
        return next((key for key, way in ways.items() if way is direction), "")
    if button in _ACTION_BUTTONS[: len(actions)]:
        return next(iter(actions[_ACTION_BUTTONS.index(button)][place:]), "")
    return button
