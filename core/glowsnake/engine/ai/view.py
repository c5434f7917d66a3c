"""The board as one snake's AI sees it: quick to search, and true to the rules in play."""

import math
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property, partial
from typing import NamedTuple

from glowsnake import hookspecs
from glowsnake.engine.ai import barriers
from glowsnake.engine.ai.barriers import Barrier
from glowsnake.engine.hooks.answers import Worths
from glowsnake.engine.rules.board import items
from glowsnake.engine.rules.board.paths import (
    ask_segment,
    beyond_edge,
    is_blocked,
    lead,
    loser,
    segment_passage,
    way_taken,
)
from glowsnake.engine.rules.effects import judging
from glowsnake.engine.rules.game import turns
from glowsnake.engine.rules.snakes import deaths, steering
from glowsnake.engine.state import since
from glowsnake.engine.state.board import Item
from glowsnake.engine.state.snake import Snake
from glowsnake.engine.world import World
from glowsnake.grid import DIRECTIONS, Cell, Direction

Exits = tuple[tuple[Direction, Cell], ...]
_MOST_CACHED = 50_000
_JUDGES = frozenset(
    ("snake_turns", "move_leads", "may_enter", "segment_passage", "prevent_death", "advise_ai")
)
"""The hooks that can change whether a move onto a cell with no item is deadly."""
_AHEAD = {way: tuple(d for d in DIRECTIONS if d is not way.opposite) for way in DIRECTIONS}


class Option(NamedTuple):
    """One of the three moves that a snake can make next."""

    direction: Direction
    cell: Cell
    """Where its head would be."""
    blocked: bool
    """It would stay where it is."""
    deadly: bool
    """It would die, whatever its rivals do. Not so if a mod would spare it."""
    contested: bool
    """A rival's head could get there too, and kill it."""
    victim: Snake | None
    """The rival that it would kill."""


class _LazyExits(dict[Cell, Exits]):
    def __init__(self, find: Callable[[Cell], Exits]) -> None:
        self.find = find

    def __missing__(self, cell: Cell) -> Exits:
        self[cell] = exits = self.find(cell)
        return exits


class View:
    """The board as one snake sees it now. Each part is computed on first use."""

    def __init__(self, world: World, snake: Snake, deadline: float | None = None) -> None:
        self._world, self._snake = world, snake
        self.deadline = deadline
        """When to answer, by `time.monotonic`, if the AI is served. In a seeded game it is None."""

    @cached_property
    def exits(self) -> Mapping[Cell, Exits]:
        """For any cell, the `(direction, cell)` moves that no edge, tile or food stops.

        They lead through wrapping edges and linked tiles. Snakes and harm are not counted.
        """
        world, board = self._world, self._world.board
        walls = world.rule("walls", world.rules.walls)
        walls_may_vary = walls and not {"game", "mod"}.isdisjoint(walls.run.wants)
        # It does not refer to the view, which would then wait for the garbage collector.
        ask = partial(_exits, world, self._snake)
        if walls_may_vary or "move_leads" in world.hooks:
            return _LazyExits(ask)
        key = (board.layout, walls)
        shared = world.cached(
            "exits", key, lambda: _LazyExits(lambda cell: _exits(world, None, cell))
        )
        if len(shared) > _MOST_CACHED:
            shared.clear()
        # These are the cells whose exits may differ from snake to snake.
        near_tiles = near_foods = set[Cell]()
        if "tile_passage" in world.hooks:
            tiles = (board.solids, board.floors)
            near_tiles = world.cached("near_tiles", key, lambda: _near(world, *tiles))
        if "food_passage" in world.hooks:
            near_foods = _near(world, board.foods, self.links)
        if not (near_tiles or near_foods):
            return shared
        return _LazyExits(
            lambda cell: ask(cell) if cell in near_tiles or cell in near_foods else shared[cell]
        )

    @property
    def links(self) -> Mapping[Cell, Cell]:
        """The cell of each linked tile, and that of its twin."""
        world, board = self._world, self._world.board
        return world.cached(
            "links",
            board.layout,
            lambda: {item.cell: item.twin.cell for item in board.items() if item.twin},
        )

    @cached_property
    def bodies(self) -> Mapping[Cell, int]:
        """For each cell of a snake that would kill this one, the first move that may enter it.

        The next move is number 1. It supposes that no snake eats or stops meanwhile.
        """
        bodies: dict[Cell, int] = {}
        for other in self._world.in_play():
            waits = self._waits_for(other)
            for cell in waits.keys() & bodies.keys():
                waits[cell] = max(waits[cell], bodies[cell])
            bodies.update(waits)
        return bodies

    @cached_property
    def foods(self) -> Mapping[Cell, float]:
        """The worth of each food that this snake may eat: above 0 it helps, below 0 it harms.

        Where a food must first be unlocked or fetched, the next goal on the way stands for it.
        """
        foods = self._world.board.foods
        return {cell: worth for cell, worth in self._worths.items() if worth > 0 or cell in foods}

    @cached_property
    def _worths(self) -> Worths:
        world, snake, worths = self._world, self._snake, Worths()
        mods_decide = "may_eat" in world.hooks
        for cell, food in world.board.foods.items():
            if (
                items.may_eat(world, snake.follows or snake, food)
                if mods_decide
                else not food._faint
            ):
                worths[cell] = judging.worth(world, food, snake)
        world.ask(hookspecs.advise_ai, game=world.game, snake=snake, worths=worths)
        return worths

    @cached_property
    def hazards(self) -> Mapping[Cell, float]:
        """The worth of each cell on which something harms. `DEADLY` or less costs a life."""
        world, board = self._world, self._world.board
        kinds = world.cached("floors", board.layout, lambda: _floors_by_kind(world))
        hazards: dict[Cell, float] = {}
        for tile, cells in kinds:
            if (worth := judging.worth(world, tile, self._snake)) < 0:
                hazards.update(dict.fromkeys(cells, worth))
        for cell, worth in self._worths.items():
            if worth < 0:
                hazards[cell] = hazards.get(cell, 0) + worth
        return hazards

    @property
    def is_steady(self) -> bool:
        """Whether `foods` and `hazards` stay as they are for as long as `Game.items_stamp` does."""
        world = self._world
        if "may_eat" in world.hooks or not self._worths.are_steady:
            return False
        for kind, count in world.board.kinds.items():
            item = world.contents.item(kind)
            is_judged = item.effects and item.worth is None
            if count and is_judged and not judging.fixed_worth(world, item):
                return False
        return True

    def barriers(self) -> list[Barrier]:
        """All that would stop or kill this snake, if its next move could enter any cell.

        A cell may be in several. `may_enter` is asked only where there is a snake or something in
        `channels`, so for the cells beside its head `option` knows more.
        """
        world, snake = self._world, self._snake
        is_mortal = not self._is_safe(snake.follows or snake)
        found = []
        for cells, outcomes in barriers.of_items(world, snake):
            kills, blocks = [], []
            for way, outcome in zip(DIRECTIONS, outcomes, strict=True):
                cause = "edge" if outcome == "edge" else "wall"
                if outcome in ("kill", "edge") and is_mortal and not self._is_spared(cause, None):
                    kills.append(way)
                elif outcome in ("block", "edge"):
                    blocks.append(way)
            if kills or blocks:
                found.append(Barrier(cells, tuple(kills), tuple(blocks)))
        bodies = world.board.bodies
        shown = self.channels.values() if "may_enter" in world.hooks else ()
        if stops := tuple(c for c in set(bodies).union(*shown) if is_blocked(world, snake, c)):
            found.append(Barrier(stops, (), DIRECTIONS))
        if is_mortal:
            fatal = [cell for cell in self.hazards if self._harm_kills(cell)]
            fatal += [cell for cell in bodies if self._meeting(cell)[0]]
            found.append(Barrier(tuple(fatal), DIRECTIONS, ()))
        return found

    @cached_property
    def channels(self) -> Mapping[str, Mapping[Cell, float]]:
        """What mods show a learning agent through `show_agent`, by `mod/name`."""
        world, channels = self._world, dict[str, dict[Cell, float]]()
        world.ask(hookspecs.show_agent, game=world.game, snake=self._snake, channels=channels)
        return channels

    @cached_property
    def prey(self) -> list[Snake]:
        """The rivals that this snake would kill by running into them."""
        losers = {} if self._is_safe(self._snake) else self._losers  # a shielded head kills nobody
        return [rival for rival, dies in losers.items() if dies is rival]

    def directions(self) -> list[Direction]:
        """The ways in which a person could send it now. The game ignores a turn any other way."""
        world, snake = self._world, self._snake
        if world.turn_based:
            return [way for way in DIRECTIONS if turns.is_a_move(world, snake, way)]
        if steering.may_reverse(world, snake):
            return list(DIRECTIONS)
        neck = snake._ways[0] if len(snake._cells) > 1 else ""
        ahead = _AHEAD[snake._heading]
        return [way for way in ahead if way.opposite.letter != neck or way is snake._heading]

    def safe(self, directions: Iterable[Direction] | None = None) -> list[Direction]:
        """Those of these directions, or of the three ahead, whose `option` is not deadly."""
        world, snake = self._world, self._snake
        ways = _AHEAD[snake._heading] if directions is None else directions
        is_special = world.walls_turn or snake.invulnerable or snake.follows
        is_followed = len(world.snakes) > 1 and self._followers
        if is_special or is_followed or not _JUDGES.isdisjoint(world.hooks):
            return [way for way in ways if not self.option(way).deadly]
        # An empty cell, the edge and its own body are most of what a head meets, and need no more.
        board, (x, y), safe = world.board, snake._cells[0], []
        for way in ways:
            cell = (x + way.dx, y + way.dy)
            if cell in board.foods or cell in board.solids or cell in board.floors:
                is_deadly = self.option(way).deadly
            elif cell in board.bodies:
                is_own = board.bodies[cell] == snake._alone and cell != snake._cells[-1]
                is_deadly = is_own or self.option(way).deadly
            elif 0 <= cell[0] < board.width and 0 <= cell[1] < board.height:
                is_deadly = False
            else:
                is_deadly = not beyond_edge(world, cell, way) or self.option(way).deadly
            if not is_deadly:
                safe.append(way)
        return safe

    def options(self) -> list[Option]:
        """The snake's three moves, in the order up, left, down, right."""
        return [self.option(direction) for direction in _AHEAD[self._snake._heading]]

    def option(self, direction: Direction) -> Option:
        world, snake = self._world, self._snake
        way = way_taken(world, snake, direction)
        cell, outcome = lead(world, snake, snake.head, way)
        safe = self._is_safe(snake.follows or snake)
        if outcome == "edge":
            stays = safe or self._is_spared("edge", None)
        else:
            stays = outcome == "block" or is_blocked(world, snake, cell)
        if stays:
            return Option(
                direction, snake.head, blocked=True, deadly=False, contested=False, victim=None
            )
        if safe:
            return Option(
                direction, cell, blocked=False, deadly=False, contested=False, victim=None
            )

        deadly = outcome == "edge" or (outcome == "kill" and not self._is_spared("wall", None))
        deadly = deadly or self._harm_kills(cell)
        victim = None
        if outcome != "edge" and cell in world.board.bodies:
            is_fatal, victim = self._meeting(cell)
            deadly = deadly or is_fatal
        if len(world.snakes) == 1:
            return Option(direction, cell, False, deadly, False, victim)
        deadly = deadly or any(self._dies_with(each, way, cell) for each in self._followers)
        return Option(direction, cell, False, deadly, cell in self._contested, victim)

    def _dies_with(self, follower: "View", way: Direction, cell: Cell) -> bool:
        """Whether a follower would die, or would meet this snake head on at `cell`."""
        world, snake, its = self._world, self._snake, follower.option(way)
        if its.deadly or its.cell != cell or world.rules_version < since.AIS_FORESEE_FOLLOWERS:
            return its.deadly
        collides = loser(world, snake, follower._snake, head_on=True) is not None
        return collides and not self._is_spared("head_on", snake)

    def _harm_kills(self, cell: Cell) -> bool:
        world, board = self._world, self._world.board
        if not (cell in board.foods or cell in board.floors or "advise_ai" in world.hooks):
            return False  # without judging every food and floor
        return self.hazards.get(cell, 0) <= judging.DEADLY / 2 and not self._is_spared("food", None)

    def _meeting(self, cell: Cell) -> tuple[bool, Snake | None]:
        """Whether the snakes that lie on a cell would kill this one, and whom it would kill."""
        snake, deadly, victim = self._snake, False, None
        for other in self._world.board.bodies[cell]:
            dies = self._loser_on(cell, other)
            if dies is snake:
                cause, killer = ("self", None) if other is snake else ("snake", other)
                deadly = deadly or not self._is_spared(cause, killer)
            elif dies is other:
                victim = victim or other
        return deadly, victim

    def _loser_on(self, cell: Cell, other: Snake) -> Snake | None:
        """Who would die if this snake's next move were to a cell on which `other` lies now."""
        world, snake = self._world, self._snake
        only_its_tail = other.tail == cell and world.board.bodies[cell].count(other) == 1
        if only_its_tail and self._tail_leaves(other)[0] == 1 and not self._swaps(other):
            return None
        passage = segment_passage(world, snake, other, cell)
        if passage == "pass":
            return None
        return snake if other is snake or passage else self._losers.get(other)

    def _waits_for(self, other: Snake) -> dict[Cell, int]:
        """One snake's part of `bodies`."""
        world, snake = self._world, self._snake
        mods_decide = "segment_passage" in world.hooks
        kills = other is snake or self._losers[other] is snake
        if not (kills or mods_decide):
            return {}
        first, pace = self._tail_leaves(other)
        from_tail = reversed(other._cells)
        if pace == 1:
            waits = dict(zip(from_tail, range(first, first + other.length), strict=True))
        else:
            waits = {
                cell: first + int(index * pace + 0.999) for index, cell in enumerate(from_tail)
            }
        if not mods_decide:
            return waits
        stops = ("kill", "block", None) if kills else ("kill", "block")
        return {
            cell: waits[cell]
            for index, cell in enumerate(other._cells)
            if ask_segment(world, snake, other, index, cell) in stops
        }

    @cached_property
    def _followers(self) -> "list[View]":
        world = self._world
        return [View(world, each) for each in world.in_play() if each.follows is self._snake]

    def _is_spared(self, cause: str, killer: Snake | None) -> bool:
        world, snake = self._world, self._snake.follows or self._snake
        foresees = world.rules_version >= since.AIS_FORESEE_RESCUES
        return foresees and bool(deaths.spared_by(world, (snake, cause, killer)))

    def _swaps(self, other: Snake) -> bool:
        """Whether a rival of length 1 is coming straight at this snake."""
        return other.length == 1 and other._heading.beyond(other._cells[0]) == self._snake._cells[0]

    def _is_safe(self, snake: Snake) -> bool:
        """Whether a snake will still be invulnerable when this one moves."""
        due = self._snake._due_ms
        return snake.invulnerable and any(
            has.status.invulnerable and (has.until_ms is None or has.until_ms > due)
            for has in snake.statuses.values()
        )

    def _tail_leaves(self, other: Snake) -> tuple[int, float]:
        """The first of our moves that may enter a snake's tail cell, and our moves per its move."""
        snake, strict = self._snake, self._world.rules.strict_tail
        if other is snake:
            return snake.growth + 1 + strict, 1
        starts = other._due_ms
        for has in other.statuses.values():
            if has.status.frozen:
                starts = max(starts, (has.until_ms or starts + 60_000) + other.interval_ms)
        wait = starts + other.growth * other.interval_ms - snake._due_ms
        first = 1 + max(math.ceil((wait + strict) / snake.interval_ms), 0)
        return first, other.interval_ms / snake.interval_ms

    @cached_property
    def _losers(self) -> dict[Snake, Snake | None]:
        world, snake = self._world, self._snake
        rivals = [rival for rival in world.in_play() if rival is not snake]
        return {rival: loser(world, snake, rival, head_on=False) for rival in rivals}

    @cached_property
    def _contested(self) -> set[Cell]:
        world, snake = self._world, self._snake
        ours = {cell for _, cell in self.exits[snake._cells[0]]} if self._losers else set()
        contested: set[Cell] = set()
        for rival in self._losers:
            if not rival.frozen and rival._due_ms <= snake._due_ms and rival.follows is not snake:
                back = rival._heading.opposite
                theirs = {cell for turn, cell in self.exits[rival._cells[0]] if turn is not back}
                if ours & theirs and loser(world, snake, rival, head_on=True) is snake:
                    contested |= theirs
        return contested


def _exits(world: World, snake: Snake | None, cell: Cell) -> Exits:
    moves = ((direction, *lead(world, snake, cell, direction)) for direction in DIRECTIONS)
    return tuple((direction, target) for direction, target, outcome in moves if outcome == "pass")


def _near(world: World, *layers: Iterable[Cell]) -> set[Cell]:
    """The cells from which a move can meet these: their neighbours, and those along the edge."""
    board, cells = world.board, [cell for layer in layers for cell in layer]
    near = {each for x, y in cells for each in ((x, y - 1), (x - 1, y), (x, y + 1), (x + 1, y))}
    near.update((x, y) for x in range(board.width) for y in (0, board.height - 1))
    near.update((x, y) for y in range(board.height) for x in (0, board.width - 1))
    return near


def _floors_by_kind(world: World) -> list[tuple[Item, list[Cell]]]:
    kinds: dict[tuple[str, Snake | None], tuple[Item, list[Cell]]] = {}
    for cell, tile in world.board.floors.items():
        if not tile._faint and (tile.content.effects or tile.content.worth):
            kinds.setdefault((tile.id, tile.owner), (tile, []))[1].append(cell)
    return list(kinds.values())
