"""The methods of `Game` that only read."""

import copy
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, Literal

from glowsnake.content.formulas.formula import Formula, FormulaError, counter_id
from glowsnake.content.kinds import Action, Level
from glowsnake.content.names import SwitchedOffError
from glowsnake.content.ruleset import Ruleset
from glowsnake.engine.ai.view import View
from glowsnake.engine.hooks import costs
from glowsnake.engine.rules.board.flaws import flaws
from glowsnake.engine.rules.board.paths import lead
from glowsnake.engine.rules.effects import applying
from glowsnake.engine.rules.effects.authors import added_author
from glowsnake.engine.rules.effects.formulas import calculate
from glowsnake.engine.rules.effects.places import places
from glowsnake.engine.rules.game.profiles import collect
from glowsnake.engine.rules.snakes import actions
from glowsnake.engine.state.board import Item
from glowsnake.engine.state.snake import ActiveStatus, Snake
from glowsnake.engine.world import Choice, World
from glowsnake.grid import Cell, Direction
from glowsnake.problems import GlowsnakeError, Problem


class GameQueries:
    __slots__ = ("_world",)
    _world: World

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
        """The version of the engine's rules. It is lower in a replay from an older release."""
        return self._world.rules_version

    @property
    def seed(self) -> int:
        return self._world.seed

    @property
    def size(self) -> tuple[int, int]:
        """The board's width and height."""
        return self._world.board.width, self._world.board.height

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
    def foods(self) -> list[Item]:
        self._world.listed(len(self._world.board.foods))
        return list(self._world.board.foods.values())

    @property
    def tiles(self) -> list[Item]:
        board = self._world.board
        self._world.listed(len(board.floors) + len(board.solids))
        return [*board.floors.values(), *board.solids.values()]

    @property
    def items_stamp(self) -> object:
        """A key for a cache: a new object whenever a food or a tile comes, goes, moves or fades."""
        return self._world.board.stamp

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
    def profiles(self) -> dict[str, dict[Any, Any]]:
        """A copy of each `mod.profile` that holds anything, by the mod's id.

        One that JSON cannot hold is left out, and reported in `problems`.
        """
        return collect(self._world)

    @property
    def problems(self) -> tuple[Problem, ...]:
        """Mods' faults in this game, and the mods that a restored game is missing."""
        return tuple(self._world.guard.problems)

    @property
    def altered(self) -> frozenset[str]:
        """How it has been changed from outside: `edited`, `joined`, `reloaded`."""
        return frozenset(self._world.altered)

    def find(self, name: str) -> list[Item]:
        """Every food or tile of one kind on the board."""
        content = self._if_on("item", name)
        layer = self._world.board.layer(content) if content else {}
        found = [item for item in layer.values() if item.content is content]
        self._world.listed(len(found) + len(layer) // 16)
        return found

    def parts_of(self, item: Item) -> list[Item]:
        """The foods and tiles on the board that were placed as parts of an item."""
        parts = self._world.board.parts.get(item.serial, ())
        self._world.listed(len(parts))
        return list(parts)

    def items_at(self, cell: Cell) -> list[Item]:
        """From the top down: the food, the solid tile, the floor."""
        board = self._world.board
        self._world.guard.work += costs.LOOK
        if not (cell in board.foods or cell in board.solids or cell in board.floors):
            return []  # the usual answer, in a third of the time
        return [layer[cell] for layer in (board.foods, board.solids, board.floors) if cell in layer]

    def is_free(self, cell: Cell) -> bool:
        """Whether a cell is on the board and has nothing at all on it."""
        world = self._world
        if world.guard.stack and world.guard.mod in world.contents.names.built_in:
            self._spend(1)  # one built-in effect may search thousands of cells
        world.guard.work += costs.VERB
        return cell in world.board and world.board.is_free(cell)

    def fits(self, name: str, cell: Cell) -> bool:
        """Whether a food or a tile could be placed on a cell, or moved there."""
        content, board = self._if_on("item", name), self._world.board
        return bool(content) and cell in board and board.fits(content, cell)

    def next_cell(self, cell: Cell, direction: Direction) -> Cell | None:
        """Where a move leads, through wrapping edges and linked tiles. None at a deadly edge."""
        crossed: list[Item] = []
        target, outcome = lead(self._world, None, cell, Direction(direction), crossed)
        self._world.guard.work += costs.VERB * (1 + len(crossed))
        return None if outcome == "edge" else target

    def places(
        self,
        snake: Snake | None,
        source: Item | None = None,
        at: Literal["source", "head", "tail"] = "source",
    ) -> list[tuple[Cell, Snake | None]]:
        """Where an effect acts, and for which snake there.

        That is at its food or tile, or else at its snake's head. With no snake either, it is at
        the head of each snake in play. `at` may ask for the head or the tail instead.
        """
        return places(self._world, snake, source, at)

    def status(self, snake: Snake, name: str) -> ActiveStatus | None:
        """One of a snake's statuses, if it has it."""
        status = self._if_on("status", name)
        return snake.statuses.get(status.id) if status else None

    def worth(self, what: Any, snake: Snake, source: Item | None = None) -> float:
        """What an item, or effects, would do for a snake: above 0 helps, below 0 harms."""
        world = self._world
        if isinstance(what, Item):
            return applying.worth(world, what, snake)
        calls = world.contents.effects(what, world.guard.mod, world.event)
        return applying.judge(world, calls, snake, source)

    def counter(self, name: str, snake: Snake | None = None) -> float:
        """A counter of a snake, or of the game; 0 until set. Another mod's is `mod:name`."""
        return (snake._counters if snake else self._world.counters).get(self._counter_id(name), 0)

    def calculate(
        self, formula: Formula | str, snake: Snake | None = None, source: Item | None = None
    ) -> float:
        """A formula's value now. It is 0 if it needs a snake and is given none."""
        world = self._world
        if not isinstance(formula, Formula):
            formula = world.contents.formula(formula, world.guard.mod, world.event)
        try:
            return (
                0 if formula.needs_snake and not snake else calculate(world, formula, snake, source)
            )
        except FormulaError:
            if world.guard.mode:  # as in `worth`: the effects before it have not run
                return 0
            raise

    @property
    def event(self) -> Mapping[str, Any]:
        """While an entry reacts to an event: its arguments, as formulas name them."""
        return MappingProxyType(self._world.event)

    def view(self, snake: Snake) -> View:
        """The board as an AI needs it, for this instant."""
        self._world.guard.work += costs.of_view(self._world.board)
        return View(self._world, snake)

    def flaws(self) -> tuple[list[Cell], list[Cell]]:
        """The board's dead ends, and its unreachable cells."""
        self._world.guard.work += costs.VERB * self.size[0] * self.size[1]
        return flaws(self._world)

    def spend(self, work: int, entry: Any = None) -> bool:
        """Count work on data of your own, which the engine cannot see, against a mod's budget.

        A unit is about one turn of a short loop. The mod whose effect is running pays; failing
        one, the mod of the TOML `entry` that the work is for. False once that entry's mod has gone
        over its budget, so that the work should end.
        """
        if type(work) is not int or work < 0:
            raise GlowsnakeError(f"work must be a whole number from 0, not {work!r:.60}.")
        world = self._world
        if entry is None or world.rules_version < 3:
            world.guard.work += work
            return True
        world.guard.pay(work, author := added_author(world, entry))
        return author is None or author.mod not in world.budget.stopped

    def _spend(self, work: int) -> None:
        """Charge the calling mod for work that grows with the board or a snake."""
        guard = self._world.guard
        if guard.stack and not guard.mode:
            guard.spend(work)

    def _content(self, kind: str, name: str) -> Any:
        self._world.guard.work += costs.LOOK
        return self._world.contents.get(kind, name, self._world.guard.mod)

    def _counter_id(self, name: str) -> str:
        self._world.guard.work += costs.LOOK
        try:
            return counter_id(str(name), self._world.guard.mod)
        except ValueError as error:
            raise GlowsnakeError(str(error)) from None

    def _if_on(self, kind: str, name: str) -> Any:
        """None if the player has switched it off. That is not a fault of the calling mod."""
        try:
            return self._content(kind, name)
        except GlowsnakeError as error:
            if isinstance(error.__cause__, SwitchedOffError):
                return None
            raise
