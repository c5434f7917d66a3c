"""The verbs: the methods of `Game` that change it."""

from collections.abc import Iterable, Mapping
from typing import Any

from glowsnake import hookspecs, limits
from glowsnake.api.item_verbs import ItemVerbs
from glowsnake.api.verb import checked_ms, checked_whole, verb
from glowsnake.content.fields import given_color
from glowsnake.content.ruleset import HUMAN
from glowsnake.engine.ai.turns import obeyed
from glowsnake.engine.hooks import costs
from glowsnake.engine.rules.effects.applying import Delayed, delay, run_effects
from glowsnake.engine.rules.game import choices, ending
from glowsnake.engine.rules.game.offers import read_offers
from glowsnake.engine.rules.game.profiles import hand_out
from glowsnake.engine.rules.snakes import actions, bodies, seating, statuses
from glowsnake.engine.rules.snakes.reshaping import reshape
from glowsnake.engine.state.board import Item
from glowsnake.engine.state.snake import Snake
from glowsnake.engine.world import Choice
from glowsnake.grid import Cell, Direction
from glowsnake.problems import GlowsnakeError


class GameVerbs(ItemVerbs):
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
        delay(self._world, checked_ms(ms), self._delayed(effects, snake, source))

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
            if amount or type(amount) is not int:
                checked_whole(amount, -limits.TOTAL, limits.TOTAL, "an amount")
        if (self._own(snake).follows or snake).team or score:
            bodies.add_score(world, snake, score)
        if snake._out_ms is None:
            if lives:
                bodies.add_lives(world, snake, lives)
            if length:
                world.listed(min(max(-length, 0), snake.length) + len(snake._tints))
                bodies.add_length(world, snake, length)
            if interval_ms:
                world.listed(len(snake.statuses))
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
        count = None if segments is None else checked_whole(segments, 1, limits.AMOUNT, "a count")
        self._world.listed(len(self._own(snake)._tints))
        bodies.paint(snake, given_color(color), count)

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
        checked_whole(amount, -limits.AMOUNT, limits.AMOUNT, "an amount")
        if self._own(snake).alive and content:
            statuses.give(
                self._world, snake, content, None if ms is None else checked_ms(ms), speed, amount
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
            self._world.guard.pay(costs.SEGMENT * snake.length)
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
            self._world.guard.pay(costs.SEGMENT * (snake.length + len(body)))
            reshape(self._world, snake, body, facing)

    @verb
    def steer(self, snake: Snake, direction: Direction) -> None:
        """Decide a snake's next move, in place of its queued turns and of its AI."""
        self._own(snake)._turns[:] = [obeyed(self._world, snake, self._direction(direction))]

    @verb
    def kill(self, snake: Snake, cause: str = "killed", killer: Snake | None = None) -> None:
        """Take a life at the end of this phase, unless the snake is invulnerable or spared."""
        death = (self._own(snake), self._word(cause), killer and self._own(killer))
        world = self._world
        doomed = world.doomed and world.doomed[-1][0] is snake
        if snake.alive and not (snake.invulnerable or doomed):  # it will be seated again
            world.guard.pay(costs.of_seating(world.board, snake.length + world.rules.length))
        world.doomed.append(death)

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
        content = self._content("level", name) if name else None
        self._world.guard.pay(costs.ITEM * self._world.board.item_count())
        self._world.next_round = (content,)

    @verb
    def end(self, winners: Iterable[Snake] | Snake | None = None, reason: str = "ended") -> None:
        """End the game when this instant is over. With no `winners` given, the score decides.

        In `game_ended`, naming the winners puts the result right.
        """
        world, named = self._world, winners is not None
        if winners is None:
            winners = ending.winners(world)
        listed = [winners] if isinstance(winners, Snake) else list(map(self._own, winners))
        result = [snake for snake in world.ranked() if snake in listed], self._word(reason)
        if world.ended is None:
            world.ending = world.ending or result
        elif named and world.guard.stack and not world.as_in_1_0:
            world.winners, world.ended = result[0], world.ended if reason == "ended" else result[1]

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
    def join(self, seat: str = HUMAN, name: str = "", *, follows: Snake | None = None) -> Snake:
        """Add a seat, `human` or an AI's name, at a safe place; or a snake that `follows` one."""
        world = self._world
        follows = follows and (self._own(follows).follows or follows)
        if follows and not follows.alive:
            raise GlowsnakeError("a snake that is out cannot be followed.")
        if len(world.snakes) == limits.SEATS:
            raise GlowsnakeError(f"a game has a limit of {limits.SEATS} seats.")
        if world.board.is_full() or self.over:
            raise GlowsnakeError(
                "the game is over." if self.over else "the board has no free cell."
            )
        ai = seat and seat != HUMAN and self._content("ai", seat).id
        snake = seating.new_snake(world, ai or seat, name or (follows.name if follows else ""))
        if follows:
            snake.follows, snake.human, snake.ai = follows, False, None
        seating.seat_safely(world, snake, world.rules.length)
        run_effects(world, world.rules.at_start, snake)
        snake._due_ms = world.clock.now + snake.interval_ms
        world.emit(hookspecs.snake_spawned, game=world.game, snake=snake)
        return snake

    @verb
    def set_team(self, snake: Snake, team: str | None) -> None:
        """Put a snake in the team of this name, whose score it then has; or in none."""
        name = team and self._word(team)
        for mate in self._world.snakes:
            if name and mate.team == name:
                self._own(snake)._score = mate._score
        self._own(snake).team = name or None

    @verb
    def offer(self, snake: Snake, title: str, options: Iterable[Mapping[str, Any]]) -> None:
        """Stop the clock until a snake's player has chosen an option. An AI takes the best at once.

        An option is a dict with a `name`, and any of `description`, `icon`, `color`, `effects` and
        an `id` for `choice_made`.
        """
        world = self._world
        if len(world.choices) == limits.CHOICES:
            raise GlowsnakeError(f"there are choices waiting over the limit of {limits.CHOICES}.")
        seat = (self._own(snake).follows or snake).seat
        choice = Choice(seat, self._word(title), read_offers(world, options))
        world.choices += [] if self.over else [choice]

    @verb
    def choose(self, index: int | None = None) -> None:
        """Answer `game.choice` with an option, counted from 0; or with the one an AI would take."""
        world, choice = self._world, self.choice
        if choice is None:
            raise GlowsnakeError("no choice is waiting.")
        index = choices.best(world, choice) if index is None else index
        choices.choose(world, choice, checked_whole(index, 0, len(choice.options) - 1, "an option"))

    @verb
    def set_profiles(self, profiles: Mapping[str, Mapping[Any, Any]]) -> None:
        """Replace `profiles`, as the window does when a save is continued. Not for mods."""
        if self._world.guard.stack:
            raise GlowsnakeError("a mod changes only its own profile, through mod.profile.")
        hand_out(self._world, profiles)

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
        self._world.guard.work += 0 if calls is given else costs.READING * len(calls)
        return Delayed(calls, snake and self._own(snake), source, self._world.event)
