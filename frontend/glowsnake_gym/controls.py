"""What the number of an action means: a move, a mod's key or click, or an option of a choice."""

import operator
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from glowsnake import Cell, Choice, Direction, Game, Snake

ACTIONS = tuple(Direction)
"""The direction of each of the first four actions: up, left, down, right."""
MOST_OPTIONS = 8
Mask = NDArray[np.int8]


class Controls:
    """One agent's actions. Unless it is `full`, it can only move."""

    def __init__(self, game: Game, size: tuple[int, int], *, full: bool) -> None:
        self._is_full, self._turn_based = full, game.rules.turn_based
        cells = [(x, y) for y in range(size[1]) for x in range(size[0])] if full else []
        self.uses: list[tuple[str, Cell | None]] = []
        """For each action after the moves: a mod's action, and the cell of a click."""
        self._numbers: dict[str, slice] = {}
        for action in sorted(game.actions.values(), key=lambda it: it.aimed) if full else ():
            first = len(ACTIONS) + len(self.uses)
            self.uses += [(action.id, cell) for cell in (cells if action.aimed else [None])]
            self._numbers[action.id] = slice(first, len(ACTIONS) + len(self.uses))
        self.count = len(ACTIONS) + len(self.uses)
        self.page = 0
        """Of a choice that has more options than there are actions."""

    @property
    def names(self) -> tuple[str, ...]:
        uses = (f"{name} {cell[0]},{cell[1]}" if cell else name for name, cell in self.uses)
        return (*map(str, ACTIONS), *uses)

    def number_of(self, action: Any) -> int:
        try:
            if 0 <= (number := operator.index(action)) < self.count:
                return number
        except TypeError:
            pass
        wanted = f"a whole number from 0 to {self.count - 1}" if self.uses else "0, 1, 2 or 3"
        raise ValueError(f"an action is {wanted}, not {action!r:.60}.")

    def send(self, game: Game, snake: Snake, number: int, *, replace: bool = False) -> bool:
        """Do an action. Returns whether the game should now go on to the snake's next move.

        A move that a mod has decided stands; with `replace`, the queued one is the agent's own.
        """
        if self._is_full and (choice := game.choice):
            if choice.seat == snake.seat:
                self._choose(game, choice, number)
            return False
        if number >= len(ACTIONS):
            game.act(snake, *self.uses[number - len(ACTIONS)])
            return not (self._turn_based or game.choice)
        way = ACTIONS[number]
        if self._turn_based:
            if way not in game.view(snake).directions():
                return False
            replace = not game.waiting  # another agent's press has begun the turn
        if replace:
            game.steer(snake, way)
        elif snake.next_turn is None:
            game.turn(snake, way)
        return True

    def offered(self, choice: Choice) -> range:
        """The option that each action takes, from action 0. If some are left out, the last action
        turns the page."""
        options = range(len(choice.options))
        if len(options) <= self.count:
            return options
        on_a_page = self.count - 1
        return options[self.page * on_a_page :][:on_a_page]

    def mask(self, game: Game, snake: Snake) -> Mask:
        """1 for each action that does something, and is no sure death unless all moves are."""
        if self._is_full and (choice := game.choice) and choice.seat == snake.seat:
            mask, offered = np.zeros(self.count, np.int8), self.offered(choice)
            mask[: len(offered)] = [choice.options[index].enabled for index in offered]
            mask[-1] |= len(offered) < len(choice.options)
            return mask
        view = game.view(snake)
        ways = view.directions() if self._is_full or self._turn_based else None
        best = (view.safe(ways) or ways) if snake.alive else None
        moves = _mask_of(*best or (way for way in ACTIONS if way is not snake.heading.opposite))
        if not self.uses:
            return moves.copy()
        mask = np.zeros(self.count, np.int8)
        mask[: len(ACTIONS)] = moves
        for action, numbers in self._numbers.items():
            mask[numbers] = snake.alive and not (snake.frozen or game.cooldown_ms(snake, action))
        return mask

    def _choose(self, game: Game, choice: Choice, number: int) -> None:
        """An action that is no option takes the one that an AI would, so that play goes on."""
        offered, total = self.offered(choice), len(choice.options)
        if len(offered) < total and number == self.count - 1:
            self.page = self.page + 1 if offered.stop < total else 0
            return
        self.page = 0
        is_open = number < len(offered) and choice.options[offered[number]].enabled
        game.choose(offered[number] if is_open else None)


@cache
def _mask_of(*ways: Direction) -> Mask:
    return np.array([way in ways for way in ACTIONS], np.int8)
