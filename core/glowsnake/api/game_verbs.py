"""The verbs: the methods of `Game` that change it."""

import functools
from collections.abc import Callable, Iterable
from typing import Any, Concatenate, ParamSpec, TypeVar

from glowsnake import hookspecs, limits
from glowsnake.api.game_queries import GameQueries
from glowsnake.api.reshaping import reshape
from glowsnake.content.fields import given_color, whole_ms
from glowsnake.content.kinds import Food
from glowsnake.content.ruleset import HUMAN
from glowsnake.engine import actions, bodies, ending, items, seating, statuses
from glowsnake.engine.ai_turns import obeyed
from glowsnake.engine.answers import is_cell, is_word
from glowsnake.engine.board import Item
from glowsnake.engine.effects import Delayed, delay, run_effects
from glowsnake.engine.guard import Mode, SilencedError
from glowsnake.engine.settle import settle
from glowsnake.engine.snake import Snake
from glowsnake.engine.world import Death
from glowsnake.grid import DIRECTIONS, Cell, Direction
from glowsnake.problems import GlowsnakeError
from glowsnake.saves import values

P = ParamSpec("P")
Result = TypeVar("Result")
Method = Callable[Concatenate["GameVerbs", P], Result]

COMMANDS: set[str] = set()
"""The names of the verbs: all that a replay may call."""
_ALTERS = {**dict.fromkeys(("act", "autopilot", "end", "show", "steer")), "join": "joined"}
"""What a verb from outside adds to `Game.altered`, if that is not `edited`."""
_MOST_MS = limits.SECONDS * 1000


def verb(method: Method[P, Result]) -> Method[P, Result]:
    """A verb that a mod calls is part of the step. From outside, it is recorded in the replay."""
    name = method.__name__
    COMMANDS.add(name)

    @functools.wraps(method)
    def guarded(self: "GameVerbs", /, *args: P.args, **kwargs: P.kwargs) -> Result:
        world = self._world
        if name != "act" or world.guard.mode is not Mode.THINKING:
            world.guard.allow_change(f"game.{name}")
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


class GameVerbs(GameQueries):
    __slots__ = ()

    @verb
    def apply(self, effects: Any, snake: Snake | None = None, source: Item | None = None) -> None:
        """Run effects, written as in TOML: `game.apply({"score": 100}, snake)`."""
        self._delayed(effects, snake, source).run(self._world)

    @verb
    def after(
        self, ms: float, effects: Any, snake: Snake | None = None, source: Item | None = None
    ) -> None:
        """Run effects later. A new round cancels them."""
        delay(self._world, _ms(ms), self._delayed(effects, snake, source))

    @verb
    def adjust(
        self,
        snake: Snake,
        *,
        score: int = 0,
        lives: int = 0,
        length: int = 0,
        interval_ms: int = 0,
    ) -> None:
        """Add to a snake's figures, within the ruleset's limits. The effects are built on this."""
        world = self._world
        for amount in (score, lives, length, interval_ms):
            _whole(amount, -limits.TOTAL, limits.TOTAL, "an amount")
        bodies.add_score(world, self._own(snake), score)
        if snake._out_ms is None:
            if lives:
                bodies.add_lives(world, snake, lives)
            if length:
                bodies.add_length(world, snake, length)
            if interval_ms:
                bodies.add_interval(world, snake, interval_ms)

    @verb
    def set_counter(self, name: str, value: float, snake: Snake | None = None) -> None:
        """Set a counter of a snake, or of the game. Formulas read it as `vars.NAME`."""
        if type(value) not in (int, float, bool) or not abs(value) <= limits.TOTAL:
            raise GlowsnakeError(
                f"a counter holds a number of at most 15 digits, not {value!r:.60}."
            )
        counters = self._own(snake)._counters if snake else self._world.counters
        if not value:
            counters.pop(self._counter_id(name), None)
        elif (name := self._counter_id(name)) in counters or len(counters) < limits.COUNTERS:
            counters[name] = int(value) if value % 1 == 0 else value
        else:
            raise GlowsnakeError(f"there are counters over the limit of {limits.COUNTERS:,}.")

    @verb
    def paint(self, snake: Snake, color: str, segments: int | None = None) -> None:
        """Colour a snake's last segments, those that it is owed included; or all of it."""
        count = None if segments is None else _whole(segments, 1, limits.AMOUNT, "a count")
        bodies.paint(self._own(snake), given_color(color), count)

    @verb
    def give(
        self,
        snake: Snake,
        status: str,
        ms: float | None = None,
        *,
        speed: float | None = None,
        amount: int = 1,
    ) -> None:
        """Give a status for `ms`, or with None for this life. One whose amount falls to 0 ends."""
        content = self._if_on("status", status)
        if speed is not None and not limits.SLOWEST <= speed <= limits.FASTEST:
            raise GlowsnakeError(
                f"a speed factor must be from {limits.SLOWEST} to {limits.FASTEST}."
            )
        _whole(amount, -limits.AMOUNT, limits.AMOUNT, "an amount")
        if self._own(snake).alive and content:
            statuses.give(
                self._world, snake, content, None if ms is None else _ms(ms), speed, amount
            )

    @verb
    def take(self, snake: Snake, status: str) -> None:
        """End a status early."""
        if content := self._if_on("status", status):
            statuses.take(self._world, self._own(snake), content.id)

    @verb
    def reverse(self, snake: Snake) -> None:
        """Swap a snake's head and tail."""
        if self._own(snake)._out_ms is None:
            self._spend(snake.length // 8)
            bodies.reverse(self._world, snake)

    @verb
    def set_body(
        self, snake: Snake, cells: Iterable[Cell], heading: Direction | None = None
    ) -> None:
        """Lay a snake on these cells, head first, whatever is there. A cell may be repeated.

        With no `heading` it faces away from its neck. If its head stays, so do its heading and
        its queued turns.
        """
        body = [self._cell(cell) for cell in cells]
        if not 0 < len(body) <= limits.BOARD_SIDE**2:
            raise GlowsnakeError(f"a body has from 1 to {limits.BOARD_SIDE**2:,} cells.")
        facing = None if heading is None else self._direction(heading)
        if self._own(snake)._out_ms is None:
            reshape(self._world, snake, body, facing)

    @verb
    def steer(self, snake: Snake, direction: Direction) -> None:
        """Decide a snake's next move, in place of its queued turns and of its AI."""
        self._own(snake)._turns[:] = [obeyed(self._world, snake, self._direction(direction))]

    @verb
    def kill(self, snake: Snake, cause: str = "killed", killer: Snake | None = None) -> None:
        """Take a life at the end of this phase, unless the snake is invulnerable or spared."""
        death = Death(self._own(snake), self._word(cause), killer and self._own(killer))
        self._world.doomed.append(death)

    @verb
    def place(
        self,
        name: str,
        cell: Cell | None = None,
        *,
        owner: Snake | None = None,
        lifetime_ms: float = 0,
    ) -> Item | None:
        """Put a food or a tile on a cell, or on a random free one. None if it cannot be.

        A cell has room for one floor tile, whatever stands on it. A food or a solid tile needs a
        cell with no food, solid tile or snake. No spawner counts a food that is placed.
        """
        world, content = self._world, self._if_on("item", name)
        owner, lifetime = owner and self._own(owner), _ms(lifetime_ms)
        target = self._target(cell)
        if not (content and target and world.board.fits(content, target)):
            return None
        item = items.make(world, content, target, owner=owner, lifetime_ms=lifetime)
        items.link(world, item)
        if isinstance(content, Food):
            world.emit(hookspecs.food_spawned, game=world.game, food=item)
        return item

    @verb
    def move(self, thing: Item | Snake, cell: Cell | None = None) -> bool:
        """Move an item or a snake's head to a cell. Returns whether there was room.

        With no cell, an item goes to a random free one, and a whole snake to a random safe place.
        A head that is moved onto a food does not eat it.
        """
        world, board = self._world, self._world.board
        if not isinstance(thing, Item):
            if self._own(thing)._out_ms is not None:
                return False
            if cell is None:
                self._spend(limits.WORK_OF_A_RESEAT + thing.length)
                return seating.reseat(world, thing)
        target = self._target(cell)
        if isinstance(thing, Item):
            if target is None or not (board.holds(thing) and board.fits(thing.content, target)):
                return False
            board.remove(thing)
            thing._cell = target
            board.add(thing)
        elif target is None or target in board.bodies or target in board.solids:
            return False
        else:
            board.vacate(thing._cells[0], thing)
            board.occupy(target, thing)
            thing._cells[0] = target
        return True

    @verb
    def remove(self, item: Item) -> None:
        """Take a food or a tile off the board, if it is still there."""
        if not isinstance(item, Item):
            raise GlowsnakeError(f"expected a food or a tile on the board, not {item!r:.60}.")
        if self._world.board.holds(item):
            items.remove(self._world, item)

    @verb
    def act(self, snake: Snake, action: str) -> bool:
        """Use an action, unless it is cooling down or the snake is frozen.

        An AI may use one too; its action follows Steer.
        """
        content = self._content("action", action)
        return actions.use(self._world, self._own(snake), content.id)

    @verb
    def start_round(self, level: str | None = None) -> None:
        """At the end of this phase, lay out a level, or this one again, and seat all snakes.

        Scores, lives and stores are kept. A snake that is out comes back with the starting lives.
        """
        name = level or self._world.level
        self._world.next_round = (self._content("level", name) if name else None,)

    @verb
    def end(self, winners: Iterable[Snake] | Snake | None = None, reason: str = "ended") -> None:
        """End the game when this instant is over. With no `winners` given, the score decides."""
        world = self._world
        if winners is None:
            winners = ending.leaders(world) if len(world.snakes) > 1 else []
        listed = [winners] if isinstance(winners, Snake) else list(map(self._own, winners))
        if world.ended is None and world.ending is None:
            world.ending = (
                [snake for snake in world.snakes if snake in listed],
                self._word(reason),
            )

    @verb
    def show(
        self,
        text: str = "",
        cell: Cell | None = None,
        *,
        color: str | None = None,
        sound: str | None = None,
    ) -> None:
        """Show words at a cell or over the board, or a burst at a cell, and play a sound."""
        played = sound and self._if_on("sound", sound)
        cells = () if cell is None else (self._cell(cell),)
        self._world.show(
            "text" if text else "burst" if cells else "sound",
            cells,
            color=color and given_color(color),
            text=str(text)[:200],
            sound=played.id if played else None,
        )

    @verb
    def join(self, seat: str = HUMAN, name: str = "") -> Snake:
        """Add a seat, `human` or an AI's name, at a safe place."""
        world = self._world
        if len(world.snakes) == limits.SEATS:
            raise GlowsnakeError(f"a game has a limit of {limits.SEATS} seats.")
        if world.board.is_full() or self.over:
            raise GlowsnakeError(
                "the game is over." if self.over else "the board has no free cell."
            )
        ai = seat and seat != HUMAN and self._content("ai", seat).id
        snake = seating.new_snake(world, ai or seat, name)
        seating.seat_safely(world, snake, world.rules.length)
        run_effects(world, world.rules.at_start, snake)
        snake._due_ms = world.clock.now + snake.interval_ms
        world.emit(hookspecs.snake_spawned, game=world.game, snake=snake)
        return snake

    @verb
    def autopilot(self, snake: Snake | None = None, *, on: bool = True) -> None:
        """Let the default AI steer a human's snake, or every human's; or hand it back."""
        for each in [self._own(snake)] if snake else self._world.snakes:
            if each.human:
                each.ai = self._world.contents.defaults.get("ai", "") if on else None

    def _delayed(self, given: Any, snake: Snake | None, source: Item | None) -> Delayed:
        if not (source is None or isinstance(source, Item)):
            raise GlowsnakeError(f"a source must be a food or a tile, not {source!r:.60}.")
        calls = self._world.contents.effects(given, self._world.guard.mod, self._world.event)
        return Delayed(calls, snake and self._own(snake), source, self._world.event)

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

    def _target(self, cell: Cell | None) -> Cell | None:
        if cell is not None:
            return self._cell(cell)
        board = self._world.board
        free = board.room - len(board.bodies)
        self._spend(board.width * board.height // max(2 * free, 32))  # the search for a rare cell
        return board.free_cell(self._world.random)


def _whole(number: int, least: int, most: int, what: str) -> int:
    if type(number) is not int or not least <= number <= most:
        wanted = f"a whole number from {least:,} to {most:,}"
        raise GlowsnakeError(f"{what} must be {wanted}, not {number!r:.60}.")
    return number


def _ms(ms: float) -> int:
    if isinstance(ms, float) and 0 <= ms <= _MOST_MS:
        ms = whole_ms(ms)
    return _whole(ms, 0, _MOST_MS, "a time in milliseconds")  # type: ignore[arg-type]
