"""What makes a method a verb, and the checks on verbs' arguments."""

import functools
from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec, TypeVar

from glowsnake import limits
from glowsnake.api.game_queries import GameQueries
from glowsnake.content.fields import whole_ms
from glowsnake.engine.hooks import costs
from glowsnake.engine.hooks.answers import is_cell, is_word
from glowsnake.engine.hooks.guard import Mode, SilencedError
from glowsnake.engine.phases.settle import settle
from glowsnake.engine.rules.board import items
from glowsnake.engine.state.board import Item
from glowsnake.engine.state.snake import Snake
from glowsnake.grid import DIRECTIONS, Cell, Direction
from glowsnake.problems import GlowsnakeError
from glowsnake.saves import values

P = ParamSpec("P")
Result = TypeVar("Result")
AnyGame = TypeVar("AnyGame", bound=GameQueries)
Method = Callable[Concatenate[AnyGame, P], Result]

COMMANDS: set[str] = set()
"""The names of the verbs: all that a replay may call."""
_ALTERS = {
    **dict.fromkeys(("act", "autopilot", "choose", "end", "set_profiles", "show", "steer")),
    "join": "joined",
}
"""What a verb from outside adds to `Game.altered`, if that is not `edited`."""
_MOST_MS = limits.SECONDS * 1000


def verb(method: Method[AnyGame, P, Result]) -> Method[AnyGame, P, Result]:
    """A verb that a mod calls is part of the step. From outside, it is recorded in the replay."""
    name = method.__name__
    COMMANDS.add(name)
    called = f"game.{name}"

    @functools.wraps(method)
    def guarded(self: AnyGame, /, *args: P.args, **kwargs: P.kwargs) -> Result:
        world = self._world
        if name != "act" or world.guard.mode is not Mode.THINKING:
            world.guard.allow_change(called)
        if world.busy:
            world.verb_used = True
            return method(self, *args, **kwargs)
        command = (world.clock.now, name, values.dumps([list(args), kwargs], world))
        world.guard.restart_count()
        try:
            with world.working():
                result = method(self, *args, **kwargs)
                world.commands.append(command)
                world.altered.update(filter(None, [_ALTERS.get(name, "edited")]))
                settle(world, refill=False)
        except SilencedError:
            raise GlowsnakeError(f"game.{name} went over a limit.") from None
        return result

    return guarded


class VerbChecks(GameQueries):
    __slots__ = ()

    def _item(self, item: Item) -> Item:
        if not isinstance(item, Item):
            raise GlowsnakeError(f"expected a food or a tile on the board, not {item!r:.60}.")
        return item

    def _own(self, snake: Snake) -> Snake:
        if not isinstance(snake, Snake) or snake._world is not self._world:
            hint = " In a fork, use fork.snakes[snake.seat]." if isinstance(snake, Snake) else ""
            raise GlowsnakeError(f"expected a snake of this game, not {snake!r:.60}.{hint}")
        return snake

    def _cell(self, cell: Cell) -> Cell:
        given: Any = tuple(cell) if isinstance(cell, list) else cell
        if wanted := is_cell(self._world.board, given):
            raise GlowsnakeError(f"{cell!r:.60} is not {wanted}.")
        return (given[0], given[1])

    def _direction(self, direction: Direction) -> Direction:
        if direction not in DIRECTIONS:
            raise GlowsnakeError(f"{direction!r:.60} is not a Direction.")
        return Direction(direction)

    def _word(self, word: str) -> str:
        if is_word(self._world.board, word):
            raise GlowsnakeError(f"expected a word, not {word!r:.60}.")
        return str(word)

    def _target(self, cell: Cell | None, content: Any) -> Cell | None:
        if cell is not None:
            return self._cell(cell)
        board = self._world.board
        cells = board.width * board.height
        self._spend(cells // max(2 * (cells - board.item_count() - len(board.bodies)), 32))
        self._world.guard.pay(costs.of_search(board))
        cell = board.free_cell(self._world.random)
        return items.allowed_cell(self._world, cell, content.id) if cell and content else cell


def checked_whole(number: int, least: int, most: int, what: str) -> int:
    if type(number) is not int or not least <= number <= most:
        wanted = f"a whole number from {least:,} to {most:,}"
        raise GlowsnakeError(f"{what} must be {wanted}, not {number!r:.60}.")
    return number


def checked_ms(ms: float) -> int:
    if isinstance(ms, float) and 0 <= ms <= _MOST_MS:
        ms = whole_ms(ms)
    return checked_whole(ms, 0, _MOST_MS, "a time in milliseconds")  # type: ignore[arg-type]
