"""`Game`: all that a mod or a program can do with one game. Its docstrings are the reference.

A method only checks its arguments and calls the engine. Those that change the game are verbs.
"""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Literal

from glowsnake import limits
from glowsnake.api import checked, turn_based
from glowsnake.api.starter import Starter
from glowsnake.api.verb import verb
from glowsnake.content.fields import given_color
from glowsnake.content.formulas.formula import Formula
from glowsnake.content.kinds import Action, Level
from glowsnake.content.name_rule import calling_mod
from glowsnake.content.ruleset import HUMAN, Ruleset
from glowsnake.drawing import pressing
from glowsnake.drawing.scene import Scene
from glowsnake.drawing.scene_builder import Drawn, build_scene, canvas_of
from glowsnake.engine.ai import searching
from glowsnake.engine.ai.view import View
from glowsnake.engine.hooks import costs
from glowsnake.engine.hooks.dispatch import CORE_SPECS
from glowsnake.engine.phases.fast_step import fast_step
from glowsnake.engine.phases.step import play
from glowsnake.engine.rules.board import editing, queries
from glowsnake.engine.rules.board.flaws import flaws
from glowsnake.engine.rules.effects import authors, counters, formulas, judging, reactions, texts
from glowsnake.engine.rules.effects.applying import delay
from glowsnake.engine.rules.effects.places import clicked, places
from glowsnake.engine.rules.game import choices, ending, rounds, turns
from glowsnake.engine.rules.game.offers import icon_key, read_choice, shown_text
from glowsnake.engine.rules.game.profiles import collect, hand_out
from glowsnake.engine.rules.snakes import (
    actions,
    bodies,
    deaths,
    figures,
    joining,
    leaving,
    seating,
    statuses,
    steering,
)
from glowsnake.engine.rules.snakes.reshaping import reshape
from glowsnake.engine.state.board import Item
from glowsnake.engine.state.snake import ActiveStatus, Snake
from glowsnake.engine.world import Choice, World
from glowsnake.grid import Cell, Direction
from glowsnake.loader.queries.changes import Change
from glowsnake.problems import GlowsnakeError, Problem, quoted, suggest
from glowsnake.saves import snapshot
from glowsnake.saves.fork import fork
from glowsnake.saves.replay import origin_of, recording

if TYPE_CHECKING:
    from glowsnake.api.catalog import Catalog

_HISTORY = ("rules_version", "commands", "ai_turns", "checks", "rewound_ms")
"""What a pickled game needs besides its snapshot, for its replay to be whole."""


class Game:
    """Made by `Catalog.new_game` or `Catalog.restore`."""

    __slots__ = ("__weakref__", "_catalog", "_starter", "_world")

    def __init__(self, world: World, catalog: Catalog) -> None:
        self._world, self._catalog = world, catalog
        self._starter: Starter | None = None
        world.game, world.adjust = self, self.adjust

    # What the game is

    @property
    def catalog(self) -> Catalog:
        """The mods of this game, with any that its ruleset switches on."""
        return self._catalog

    @property
    def rules(self) -> Ruleset:
        """The ruleset, with this game's overrides."""
        return self._world.rules

    @property
    def overrides(self) -> dict[str, Any]:
        """The `rules` that were given to `new_game`."""
        return copy.deepcopy(self._world.overrides)

    @property
    def rules_version(self) -> int:
        """The version of the engine's rules. It is lower only in an old replay."""
        return self._world.rules_version

    @property
    def seed(self) -> int:
        return self._world.seed

    @property
    def size(self) -> tuple[int, int]:
        """The board's width and height."""
        return self._world.board.width, self._world.board.height

    @property
    def changes(self) -> tuple[Change, ...]:
        """All that can affect this game besides its ruleset's own design.

        A mod or a patch that the game cannot meet, or that only changes looks, is no change. Nor
        are the `seats` given to `new_game`.
        """
        world = self._world
        marks = sorted(world.altered & {"edited", "reloaded"})
        known = self._catalog._changes_to(world.rules, world.overrides)
        return (*known, *(Change("altered", mark) for mark in marks))

    @property
    def as_designed(self) -> bool:
        """Whether it has no `changes`. Ask this before a result counts as a record."""
        return not self.changes

    @property
    def altered(self) -> frozenset[str]:
        """How it has been changed from outside: `edited`, `joined`, `reloaded`."""
        return frozenset(self._world.altered)

    @property
    def problems(self) -> tuple[Problem, ...]:
        """Mods' faults in this game, and the mods that a restored game is missing."""
        return tuple(self._world.guard.problems)

    # How it stands

    @property
    def now_ms(self) -> int:
        return self._world.clock.now

    @property
    def moves(self) -> int:
        """Steps since the start: instants at which some snake moved."""
        return self._world.moves

    @property
    def last_meal(self) -> int:
        """What `moves` was when a snake last ate."""
        return self._world.last_meal

    @property
    def round(self) -> int:
        """From 1."""
        return self._world.round

    @property
    def level(self) -> Level | None:
        """This round's level."""
        level: Level | None = self._world.contents.entries["level"].get(self._world.level or "")
        return level

    @property
    def snakes(self) -> tuple[Snake, ...]:
        """In seat order, including those that are out, and any that `follows` another."""
        return tuple(self._world.snakes)

    @property
    def spawning(self) -> bool:
        """Whether new food should appear. False on a board that a scenario draws."""
        return self._world.spawning

    @property
    def over(self) -> bool:
        return self._world.ended is not None

    @property
    def ended(self) -> str | None:
        """Why it is over: `all_out`, `humans_out`, `time_up`, `board_full` or a mod's word."""
        return self._world.ended

    @property
    def winners(self) -> tuple[Snake, ...]:
        """Empty until the end, and after it if nobody won. Several are a draw, or a team."""
        return tuple(self._world.winners)

    @property
    def choice(self) -> Choice | None:
        """What the game is waiting for a player to `choose`. Its clock stands still meanwhile."""
        return self._world.choices[0] if self._world.choices else None

    @property
    def waiting(self) -> bool:
        """Whether it is `turn_based`, and its clock stands still until a player moves."""
        return turns.is_waiting(self._world)

    @property
    def undoable(self) -> int:
        """How many moves `undo` can take back. A loss can be undone; a win, or `end`, is final."""
        return turns.undoable(self._world)

    @property
    def redoable(self) -> int:
        """How many undone moves `redo` can bring back."""
        return len(self._world.future)

    @property
    def actions(self) -> dict[str, Action]:
        """The extra keys that work under this ruleset, by id."""
        return actions.available(self._world)

    @property
    def cues(self) -> dict[str, str]:
        """The id of the sound for each cue, such as `eat`."""
        contents = self._world.contents
        cues = contents.cues(contents.theme(self.rules.theme))
        return {cue: sound for cue, sound in cues.items() if sound}

    @property
    def profiles(self) -> dict[str, dict[Any, Any]]:
        """A copy of each `mod.profile` that holds anything, by the mod's id.

        One that JSON cannot hold is left out, and reported in `problems`.
        """
        return collect(self._world)

    @property
    def event(self) -> Mapping[str, Any]:
        """While an entry reacts to an event: its arguments, as formulas name them."""
        return MappingProxyType(self._world.event)

    @property
    def focused(self) -> Mapping[str, Any]:
        """The values of the innermost `focus`."""
        return MappingProxyType(self._world.focus)

    # Questions about the board

    @property
    def foods(self) -> list[Item]:
        return queries.foods(self._world)

    @property
    def tiles(self) -> list[Item]:
        return queries.tiles(self._world)

    @property
    def items_stamp(self) -> object:
        """A key for a cache: a new object whenever a food or a tile comes, goes, moves or fades."""
        return self._world.board.stamp

    @property
    def tiles_stamp(self) -> object:
        """As `items_stamp`, for the tiles alone."""
        return self._world.board.layout

    def find(self, name: str) -> list[Item]:
        """Every food or tile of one kind on the board."""
        return queries.find(self._world, checked.entry_if_on(self._world, "item", name))

    def parts_of(self, item: Item) -> list[Item]:
        """The foods and tiles on the board that were placed as parts of an item."""
        return queries.parts_of(self._world, item)

    def items_at(self, cell: Cell) -> list[Item]:
        """From the top down: the food, the solid tile, the floor."""
        return queries.items_at(self._world, cell)

    def is_free(self, cell: Cell) -> bool:
        """Whether a cell is on the board and has nothing at all on it."""
        return queries.is_free(self._world, cell)

    def fits(self, name: str, cell: Cell) -> bool:
        """Whether a food or a tile could be placed on a cell, or moved there."""
        content, board = checked.entry_if_on(self._world, "item", name), self._world.board
        return bool(content) and cell in board and board.fits(content, cell)

    def next_cell(self, cell: Cell, direction: Direction) -> Cell | None:
        """Where a move leads, through wrapping edges and linked tiles. None at a deadly edge."""
        way = direction if type(direction) is Direction else Direction(direction)
        return queries.next_cell(self._world, cell, way)

    @property
    def clicked(self) -> Cell | None:
        """While the effects of an action whose key is `click` run: the cell that it acts at."""
        return clicked(self._world)

    def places(
        self,
        snake: Snake | None,
        source: Item | None = None,
        at: Literal["source", "head", "tail"] = "source",
    ) -> list[tuple[Cell, Snake | None]]:
        """Where an effect acts, and for which snake there.

        That is at its food or tile, else at the cell of a `focus`, else at its snake's head. With
        no snake either, it is at the head of each snake in play. `at` may ask for the head or the
        tail instead.
        """
        return places(self._world, snake, source, at)

    def flaws(self) -> tuple[list[Cell], list[Cell]]:
        """The board's dead ends, and its unreachable cells."""
        return flaws(self._world)

    # Questions about snakes and effects

    def status(self, snake: Snake, name: str) -> ActiveStatus | None:
        """One of a snake's statuses, if it has it."""
        status = checked.entry_if_on(self._world, "status", name)
        return snake.statuses.get(status.id) if status else None

    def cooldown_ms(self, snake: Snake, action: str) -> int:
        """How long until a snake can use an action again."""
        return actions.wait_ms(self._world, snake, checked.entry(self._world, "action", action))

    def worth(self, what: Any, snake: Snake, source: Item | None = None) -> float:
        """What an item, or effects, would do for a snake: above 0 helps, below 0 harms."""
        world = self._world
        if isinstance(what, Item):
            return judging.worth(world, what, snake)
        calls = world.contents.effects(what, world.guard.mod, world.event)
        return judging.judge(world, calls, snake, source)

    def counter(self, name: str, snake: Snake | None = None) -> float:
        """A counter of a snake, or of the game; 0 until set. Another mod's is `mod:name`."""
        return counters.value_of(self._world, checked.counter(self._world, name), snake)

    def remembered(self, name: str) -> float:
        """A number in a profile, as `profile.NAME` in a formula. Another mod's is `mod:name`."""
        return formulas.remembered(self._world, checked.counter(self._world, name))

    def fill(self, text: str, snake: Snake | None = None, source: Item | None = None) -> str:
        """The value of a `ShownText` key, a name or a description, with its formulas filled in.

        Any other text comes back as it is. A formula that fails, or lacks its snake, gives 0.
        """
        return texts.fill(self._world, text, snake, source)

    def inputs(self, parts: Iterable[object], snake: Snake | None = None) -> list[Any]:
        """A key for a cache: the values of the names that these formulas and texts read."""
        return texts.inputs(self._world, parts, snake)

    def calculate(
        self, formula: Formula | str, snake: Snake | None = None, source: Item | None = None
    ) -> float:
        """A formula's value now. It is 0 if it needs a snake and is given none."""
        world = self._world
        if not isinstance(formula, Formula):
            formula = world.contents.formula(formula, world.guard.mod, world.event)
        return formulas.calculate_for_mod(world, formula, snake, source)

    # Verbs for effects, and for the game as a whole

    @verb
    def apply(self, effects: Any, snake: Snake | None = None, source: Item | None = None) -> None:
        """Run effects, written as in TOML: `game.apply({"score": 100}, snake)`."""
        checked.effects(self._world, effects, snake, source).run(self._world)

    @verb
    def after(
        self,
        ms: float,
        effects: Any,
        snake: Snake | None = None,
        source: Item | None = None,
        *,
        focused: bool = False,
    ) -> None:
        """Run effects later; if `focused`, under the present `focus`. A new round cancels them."""
        world = self._world
        delayed = checked.effects(world, effects, snake, source)
        if focused:
            delayed.focus, delayed.spot = world.focus, world.spot
        delay(world, checked.ms(ms), delayed)

    @verb
    def set_counter(self, name: str, value: float, snake: Snake | None = None) -> None:
        """Set a counter of a snake, or of the game. Formulas read it as `vars.NAME`."""
        checked.counter_value(value)
        owner = checked.snake(self._world, snake) if snake else None
        counters.set_value(self._world, checked.counter(self._world, name), owner, value)

    @verb
    def remember(self, name: str, value: float) -> None:
        """Set the number that `remembered` reads, as `set` does with `profile.NAME`."""
        checked.counter_value(value)
        counters.remember(self._world, checked.counter(self._world, name), value)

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
        played = sound and checked.entry_if_on(self._world, "sound", sound)
        cells = () if cell is None else (checked.cell(self._world, cell),)
        self._world.show(
            "text" if text else "burst" if cells else "sound",
            cells,
            color=color and given_color(color),
            text=str(self.fill(text))[:200],
            sound=played.id if played else None,
        )

    @verb
    def start_round(self, level: str | None = None) -> None:
        """At the end of this phase, lay out a level, or this one again, and seat all snakes.

        Scores, lives and stores are kept. A snake that is out comes back with the starting lives.
        """
        name = level or self._world.level
        content = checked.entry(self._world, "level", name) if name else None
        rounds.request(self._world, content)

    @verb
    def end(self, winners: Iterable[Snake] | Snake | None = None, reason: str = "ended") -> None:
        """End the game when this instant is over. With no `winners` given, the score decides.

        In `game_ended`, naming the winners puts the result right.
        """
        world, named = self._world, None
        if isinstance(winners, Snake):
            named = [winners]
        elif winners is not None:
            named = [checked.snake(world, each) for each in winners]
        ending.request(world, named, checked.word(world, reason))

    @verb
    def offer(
        self,
        snake: Snake,
        title: str,
        options: Iterable[Mapping[str, Any]],
        source: Item | None = None,
    ) -> None:
        """Stop the clock until a snake's player has chosen an option. An AI takes the best at once.

        An option is a dict with a `name`, and any of `description`, `icon`, `color`, `effects`, an
        `id` for `choice_made`, and `if`: a formula without which it cannot be taken. If none can,
        the offer is passed over. `source` is the food or tile for the effects.
        """
        world = self._world
        title = checked.word(world, self.fill(title, checked.snake(world, snake))[:200])
        source = source and checked.item(source)
        choices.offer(world, read_choice(world, snake, title, options, source))

    @verb
    def say(
        self,
        text: str,
        snake: Snake | None = None,
        *,
        speaker: str = "",
        icon: str | None = None,
        color: str | None = None,
    ) -> None:
        """Stop the clock until a snake's player, or else the first one, has read a line.

        It is a `choice` with a `text`. Option 0 goes on, and 1 skips the rest of the dialogue.
        """
        world = self._world
        snake = snake and checked.snake(world, snake)
        line, name = shown_text(world, text, snake), shown_text(world, speaker, snake)
        if line:
            tint = given_color(color or "#ffffff")
            choices.say(world, snake, line, name, icon_key(world, icon), tint)

    @verb
    def after_choices(
        self, effects: Any, snake: Snake | None = None, source: Item | None = None
    ) -> None:
        """Run effects once the lines and offers now waiting have been answered, or else now."""
        choices.run_after(self._world, checked.effects(self._world, effects, snake, source))

    @verb
    def choose(self, index: int | None = None) -> None:
        """Answer `game.choice` with an option, counted from 0; or with the one an AI would take."""
        world, choice = self._world, self.choice
        if choice is None:
            raise GlowsnakeError("no choice is waiting.")
        index = choices.best(world, choice) if index is None else index
        choices.choose(world, choice, checked.whole(index, 0, len(choice.options) - 1, "an option"))

    @verb
    def set_profiles(self, profiles: Mapping[str, Mapping[Any, Any]]) -> None:
        """Replace `profiles`, as the window does when a save is continued. Not for mods."""
        if self._world.guard.stack:
            raise GlowsnakeError("a mod changes only its own profile, through mod.profile.")
        hand_out(self._world, profiles)

    # Verbs for snakes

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
        checked.amounts(score, lives, length, interval_ms)
        figures.adjust(
            self._world, checked.snake(self._world, snake), score, lives, length, interval_ms
        )

    @verb
    def paint(self, snake: Snake, color: str, segments: int | None = None) -> None:
        """Colour a snake's last segments, those that it is owed included; or all of it."""
        count = None if segments is None else checked.whole(segments, 1, limits.AMOUNT, "a count")
        bodies.paint(self._world, checked.snake(self._world, snake), given_color(color), count)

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
        content = checked.entry_if_on(self._world, "status", status)
        if speed is not None and not limits.SLOWEST <= speed <= limits.FASTEST:
            raise GlowsnakeError(
                f"a speed factor must be from {limits.SLOWEST} to {limits.FASTEST}."
            )
        checked.whole(amount, -limits.AMOUNT, limits.AMOUNT, "an amount")
        if checked.snake(self._world, snake).alive and content:
            statuses.give(
                self._world, snake, content, None if ms is None else checked.ms(ms), speed, amount
            )

    @verb
    def take(self, snake: Snake, status: str) -> None:
        """End a status early."""
        if content := checked.entry_if_on(self._world, "status", status):
            statuses.take(self._world, checked.snake(self._world, snake), content.id)

    @verb
    def reverse(self, snake: Snake) -> None:
        """Swap a snake's head and tail."""
        bodies.reverse(self._world, checked.snake(self._world, snake))

    @verb
    def set_body(
        self, snake: Snake, cells: Iterable[Cell], heading: Direction | None = None
    ) -> None:
        """Lay a snake on these cells, head first, whatever is there. A cell may be repeated.

        With no `heading` it faces away from its neck. If its head stays, so do its heading and
        its queued turns.
        """
        body = [checked.cell(self._world, cell) for cell in cells]
        if not 0 < len(body) <= limits.BOARD_SIDE**2:
            raise GlowsnakeError(f"a body has from 1 to {limits.BOARD_SIDE**2:,} cells.")
        facing = None if heading is None else checked.direction(heading)
        reshape(self._world, checked.snake(self._world, snake), body, facing)

    @verb
    def steer(self, snake: Snake, direction: Direction) -> None:
        """Decide a snake's next move, in place of its queued turns and of its AI."""
        steering.decide_next_move(
            self._world, checked.snake(self._world, snake), checked.direction(direction)
        )

    @verb
    def kill(self, snake: Snake, cause: str = "killed", killer: Snake | None = None) -> None:
        """Take a life at the end of this phase, unless the snake is invulnerable or spared."""
        world = self._world
        killer = killer and checked.snake(world, killer)
        deaths.doom(world, checked.snake(world, snake), checked.word(world, cause), killer)

    @verb
    def act(self, snake: Snake, action: str, cell: Cell | None = None) -> bool:
        """Use an action, unless it is cooling down or the snake is frozen.

        One whose key is `click` acts at `cell`, or else at the cell ahead. Off the board, it does
        nothing. An AI may call this while it thinks. The action then waits until every snake
        that is due has chosen its way, and happens before any of them moves.
        """
        content = checked.entry(self._world, "action", action)
        cell = None if cell is None else checked.any_cell(cell)
        return actions.use(self._world, checked.snake(self._world, snake), content.id, cell)

    @verb
    def press(self, snake: Snake, button: int) -> bool:
        """Press a panel's button, by its `SceneLine.button`. False if it is not on offer."""
        return pressing.press(self._world, checked.snake(self._world, snake), button)

    @verb
    def join(self, seat: str = HUMAN, name: str = "", *, follows: Snake | None = None) -> Snake:
        """Add a seat, `human` or an AI's name, at a safe place; or a snake that `follows` one."""
        world = self._world
        follows = follows and checked.snake(world, follows)
        if seat and seat != HUMAN:
            seat = checked.entry(world, "ai", seat).id
        return joining.join(world, seat, name, follows)

    def can_join(self, *, follows: Snake | None = None) -> bool:
        """Whether `join` would find a seat and a free cell."""
        follows = follows and checked.snake(self._world, follows)
        return joining.why_no_join(self._world, follows) is None

    @verb
    def leave(self, snake: Snake) -> None:
        """Take a snake out without a death. An AI's seat is then free for `join`."""
        leaving.leave(self._world, checked.snake(self._world, snake))

    @verb
    def set_team(self, snake: Snake, team: str | None) -> None:
        """Put a snake in the team of this name, whose score it then has; or in none."""
        name = checked.word(self._world, team) if team else None
        figures.set_team(self._world, checked.snake(self._world, snake), name)

    @verb
    def autopilot(self, snake: Snake | None = None, *, on: bool = True) -> None:
        """Let the default AI steer a human's snake, or every human's; or hand it back."""
        snakes = [checked.snake(self._world, snake)] if snake else self._world.snakes
        steering.set_autopilot(self._world, snakes, on=on)

    # Verbs for foods and tiles

    @verb
    def place(
        self,
        name: str,
        cell: Cell | None = None,
        *,
        owner: Snake | None = None,
        lifetime_ms: float = 0,
        part_of: Item | None = None,
        under: bool = False,
    ) -> Item | None:
        """Put a food or a tile on a cell, or on a random free one. None if it cannot be.

        A cell has room for one floor tile, whatever stands on it. A food or a solid tile needs a
        cell with no food, solid tile or snake; with `under`, a snake may lie there. No spawner
        counts a food that is placed. One that is `part_of` another leaves the board with it.
        """
        world = self._world
        return editing.place(
            world,
            checked.entry_if_on(world, "item", name),
            None if cell is None else checked.cell(world, cell),
            owner=owner and checked.snake(world, owner),
            lifetime_ms=checked.ms(lifetime_ms),
            whole=part_of and checked.item(part_of),
            under=bool(under),
        )

    @verb
    def move(self, thing: Item | Snake, cell: Cell | None = None) -> bool:
        """Move an item or a snake's head to a cell. Returns whether there was room.

        With no cell, an item goes to a random free one, and a whole snake to a random safe place.
        A head that is moved onto a food does not eat it.
        """
        world = self._world
        if isinstance(thing, Item):
            return editing.move(world, thing, None if cell is None else checked.cell(world, cell))
        if checked.snake(world, thing)._out_ms is not None:
            return False
        if cell is None:
            return seating.teleport(world, thing)
        return bodies.move_head(world, thing, checked.cell(world, cell))

    @verb
    def remove(self, item: Item) -> None:
        """Take a food or a tile off the board, if it is still there."""
        editing.remove(self._world, checked.item(item))

    @verb
    def replace(self, item: Item, name: str) -> Item | None:
        """Swap a food or a tile for another, even under a snake. None if it cannot be.

        The new one keeps the owner, and is counted by the same spawner.
        """
        content = checked.entry_if_on(self._world, "item", name)
        checked.item(item)
        return editing.replace(self._world, item, content) if content else None

    @verb
    def prolong(self, item: Item, ms: float) -> None:
        """Add to the lifetime of a food or a tile that has one."""
        editing.prolong(self._world, checked.item(item), checked.ms(ms))

    @verb
    def set_faint(self, item: Item, faint: bool = True) -> None:
        """Make a food or a tile faint, so that snakes pass over it; or bring it back."""
        editing.set_faint(self._world, checked.item(item), bool(faint))

    # For mods that declare hooks or kinds

    def emit(self, hook: Callable[..., Any] | str, **arguments: Any) -> Any:
        """Call a hook that a mod has declared. A question gives its answer."""
        contents = self._world.contents
        written = hook if isinstance(hook, str) else hook.__name__
        name, specs = contents.names.hooks.find(written, calling_mod()), contents.hooks.specs
        if name not in specs or specs[name].key in CORE_SPECS:
            raise GlowsnakeError(f"no mod declares a hook {quoted(name)}.{suggest(name, specs)}")
        arguments["game"] = self
        if missing := [key for key in specs[name].arguments if key not in arguments]:
            raise GlowsnakeError(f"the hook {name} needs the argument {quoted(missing[0])}.")
        return self._world.emit_declared(specs[name], arguments)

    def set_off(self, entry: Any, /, **arguments: Any) -> None:
        """Let one entry of a kind that reacts hear its event, which nothing else then hears."""
        self._world.guard.allow_change("game.set_off")
        reactions.set_off(self._world, entry, arguments)

    def focus(
        self, values: Mapping[str, float | str], at: Cell | None = None
    ) -> AbstractContextManager[None]:
        """Say what the effects and formulas inside a `with` block are about, and where they act.

        Your effects and your `Registry.subject` read these numbers and words from `focused`.
        """
        world = self._world
        return world.focusing(checked.focus(world, values), at and checked.cell(world, at))

    def spend(self, work: int, entry: Any = None) -> bool:
        """Count work on data of your own, which the engine cannot see, against a mod's budget.

        A unit is about one turn of a short loop. The mod whose effect is running pays; failing
        one, the mod of the TOML `entry` that the work is for. False once that entry's mod has gone
        over its budget, so that the work should end.
        """
        if type(work) is not int or work < 0:
            raise GlowsnakeError(f"work must be a whole number from 0, not {work!r:.60}.")
        return authors.charge(self._world, work, entry)

    # For AIs

    def view(self, snake: Snake) -> View:
        """The board as an AI needs it, for this instant."""
        self._world.guard.work += costs.of_view(self._world.board)
        return View(self._world, snake)

    def fork(self, seed: int = 0) -> Game:
        """A cheap copy to try moves in. No AI steers there, and `seed` decides its chance.

        It has its own snakes: `fork.snakes[snake.seat]`. Where speeds differ, `step` may move only
        a rival, so step until that snake's `moves` has grown.
        """
        if type(seed) is not int and hasattr(seed, "__index__"):
            seed = int(seed)
        return Game(fork(self._world, seed), self._catalog)

    def ask_ai(
        self, snake: Snake, ai: str | None = None, *, deadline: float | None = None
    ) -> Direction:
        """The way that an AI, or the default one, would send a snake now. It uses no action.

        An AI that searches may go on until `deadline`, a time by `time.monotonic`. Its move then
        depends on the machine, so a mod whose games must replay gives none.
        """
        world = self._world
        entry = self._catalog.get("ai") if ai is None else checked.entry(world, "ai", ai)
        if entry is None or not checked.snake(world, snake).alive:
            return snake.heading
        seed = world.seed ^ world.moves
        return searching.ask_ai(world, snake, entry, lambda: self.fork(seed)._world, deadline)

    def position_hash(self) -> int:
        """A quick hash of the snakes, foods and tiles, for a search that meets a position twice.

        The clock, scores, queued turns, timers and mods' stores do not count. `digest` covers
        everything.
        """
        return searching.position_hash(self._world)

    # For the program that runs the game

    def turn(self, snake: Snake, direction: Direction) -> None:
        """Queue a turn. One that repeats or reverses the last is dropped, as is a fourth.

        In a `turn_based` game, each is one move of a person's snake.
        """
        world = self._world
        snake, direction = checked.snake(world, snake), checked.direction(direction)
        if world.turn_based and turns.is_a_press(world, snake):
            turn_based.press(world, snake, direction)
        else:
            steering.queue_turn(world, snake, direction)

    def undo(self, moves: int = 1) -> int:
        """Take back moves of a `turn_based` game, exactly. Returns how many there were.

        The snakes stay the same objects, but foods and tiles are new ones.
        """
        return turn_based.jump(self._world, -checked.whole(moves, 0, limits.AMOUNT, "a count"))

    def redo(self, moves: int = 1) -> int:
        """Bring back moves that were undone. Returns how many there were."""
        return turn_based.jump(self._world, checked.whole(moves, 0, limits.AMOUNT, "a count"))

    def step(self) -> None:
        """Go on to the next instant at which a snake moves.

        If every snake stays frozen, it gives up after ten minutes of game time. A choice that is
        waiting is answered as an AI would. In a `turn_based` game it plays one whole turn, in
        which people go straight on if nobody has turned.
        """
        self.step_and_report()

    def step_and_report(self) -> bool:
        """`step`. False if surely nothing happened but a lone snake's move onto an empty cell."""
        world = self._world
        if fast_step(world):
            return "snake_moved" in world.hooks
        while world.choices and not (world.busy or world.guard.stack):
            self.choose()
        if world.turn_based:
            turn_based.step(world)
        else:
            play(world, world.clock.now + limits.LONGEST_WAIT_MS, world.moves + 1)
        return True

    def advance(self, ms: int) -> None:
        """Go on by whole milliseconds. The result is the same in any slices.

        It stops at a choice, until that is answered, and while the game is `waiting`.
        """
        if type(ms) is not int or ms < 0:
            raise GlowsnakeError(f"time goes on by whole milliseconds, not by {ms!r:.60}.")
        if self._world.turn_based:
            turn_based.advance(self._world, ms)
        else:
            play(self._world, self._world.clock.now + ms)

    def rematch(self, seed: int | None = None) -> Game:
        """A new game: what the `new_game` call that made this one gives for another seed.

        A fork, a restored game and an unpickled one have no rematch.
        """
        if self._starter is None:
            raise GlowsnakeError("a copied or restored game has no rematch. Use new_game.")
        game: Game = self._starter.start(seed).game
        game._starter = self._starter
        return game

    def watch(self, watcher: Callable[[str, dict[str, Any]], None] | None) -> dict[str, float]:
        """Call a function with the name and arguments of each event. None stops that.

        Returns the seconds spent in each mod, in a dict that is kept up to date.
        """
        return self._world.watch(watcher)

    def scene(
        self,
        theme: str | None = None,
        *,
        color_blind: bool = False,
        colors: Mapping[int, str] | None = None,
    ) -> Scene:
        """What to draw now. The theme is the ruleset's, else the one named, else the default.

        `colors` are those that players have chosen, by seat. Other snakes give way to them.
        """
        return build_scene(self._world, theme, color_blind=color_blind, colors=colors)

    def drawn(self) -> Drawn:
        """The `marks`, `darkness` and `lights` of `scene`, for much less than the whole."""
        canvas = canvas_of(self._world)
        return Drawn(tuple(canvas._marks), canvas._darkness, tuple(canvas._lights))

    def snapshot(self) -> dict[str, Any]:
        """Plain data from which `Catalog.restore` makes a game that goes on exactly as this."""
        if self._world.busy:
            raise GlowsnakeError("a game cannot be saved in the middle of a step.")
        return snapshot.snapshot(self._world)

    def replay(self) -> dict[str, Any]:
        """Plain data from which `Replay` plays this game again, from its start or its restore."""
        return recording(self._world)

    def digest(self) -> str:
        """A hash of the state of play. Games that are in step have the same one."""
        return snapshot.digest(self._world)

    def __reduce__(self) -> tuple[Any, ...]:
        """A game is pickled as its snapshot, and what its replay holds so far."""
        world = self._world
        history = {name: getattr(world, name) for name in _HISTORY} | {"origin": origin_of(world)}
        return _unpickled_game, (self._catalog, self.snapshot(), world.strict, history)


def _unpickled_game(
    catalog: Catalog, snapshot: dict[str, Any], strict: bool, history: dict[str, Any]
) -> Game:
    game = catalog.restore(snapshot, strict=strict)
    for name, value in history.items():
        setattr(game._world, name, copy.copy(value))
    return game
