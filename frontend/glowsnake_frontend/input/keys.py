"""Which key steers which snake."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from glowsnake import Direction, Game, GlowsnakeError

_DIRECTIONS = (Direction.UP, Direction.LEFT, Direction.DOWN, Direction.RIGHT)
_ACTION_BUTTONS = ("enter", "delete", "insert")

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


def bound(changes: Mapping[Any, Sequence[str]]) -> dict[str, list[str]]:
    """Each set's keys for up, left, down and right, given the config's `keys`."""
    return {
        name: [key.lower() for key in changes.get(name, list(usual))]
        for name, usual in KEY_SETS.items()
    }


def usual_key(key: str, changes: Mapping[Any, Sequence[str]]) -> str:
    """Map a rebound key to the default key that it replaces. A replaced default key maps to ""."""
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


def labels(
    sets: Mapping[int, Sequence[str]], changes: Mapping[Any, Sequence[str]]
) -> dict[int, str]:
    """The label that points out each player's snake: YOU, or the name of their keys."""
    alone = len(sets) == 1
    return {seat: "YOU" if alone else label(names[0], changes) for seat, names in sets.items()}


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
