"""Where a move leads. The step and the AIs' view both ask here, so they cannot disagree."""

from typing import Any, Literal

from glowsnake import hookspecs
from glowsnake.content.kinds import Tile
from glowsnake.engine.hooks.answers import is_cell, is_direction
from glowsnake.engine.hooks.guard import Mode
from glowsnake.engine.state.board import Board, Item
from glowsnake.engine.state.snake import Snake
from glowsnake.engine.world import World
from glowsnake.grid import Cell, Direction

Outcome = Literal["pass", "block", "kill", "edge"]


def lead(
    world: World,
    snake: Snake | None,
    cell: Cell,
    direction: Direction,
    crossed: list[Item] | None = None,
    into: Cell | None = None,
) -> tuple[Cell, Outcome]:
    """The cell that a move reaches, and its outcome there.

    With no snake, mods are not asked. At a deadly edge the cell is the one that the move left.
    The linked tiles that it enters are added to `crossed`. `into` is the cell that it enters
    first, if that is known.
    """
    board, start = world.board, cell
    crossed = [] if crossed is None else crossed
    target = into
    if snake and not into:
        target = world.ask(
            hookspecs.move_leads, game=world.game, snake=snake, cell=cell, direction=direction
        )
    while True:  # once more for each linked tile
        target = target or direction.beyond(cell)
        if target not in board:
            target = beyond_edge(world, target, direction)
            if target is None:
                return start, "edge"
        link = None
        for tile in board.tiles_at(target):
            passage = _passage(world, snake, tile, direction)
            if passage != "pass":
                return target, passage
            if tile.twin and not link:
                link = tile
        if link is None or link.twin is None:
            if snake and target in board.foods:
                return target, _food_passage(world, snake, board.foods[target], direction)
            return target, "pass"
        if link in crossed:
            return target, "block"  # linked tiles that lead into each other for ever
        crossed.append(link)
        cell, target = link.twin.cell, None


def beyond_edge(world: World, cell: Cell, direction: Direction) -> Cell | None:
    """Where the wall mode sends a head that has left the board."""
    mode = world.rule("walls", world.rules.walls)
    if mode is None or (not mode.run.wants and mode.run.mod in world.guard.built_in):
        return None  # it is not told where the head left, so it can only kill
    size = (world.board.width, world.board.height)
    offered = {"game": world.game, "size": size, "cell": cell, "direction": direction}
    target: Cell | None = world.guard.run(mode.run, offered, is_cell, Mode.ASKING)
    return target


def _passage(world: World, snake: Snake | None, tile: Item, direction: Direction) -> Outcome:
    if snake:
        answer = world.ask(
            hookspecs.tile_passage, game=world.game, snake=snake, tile=tile, direction=direction
        )
        if answer:
            return answer
    assert isinstance(tile.content, Tile)
    if tile.content.blocks:
        return "block"
    return "kill" if tile.content.solid else "pass"


def blocking_tile(world: World, snake: Snake, cell: Cell) -> Item | None:
    """The tile that keeps a snake's next move out of a cell, if it is a tile that does."""
    tiles = world.board.tiles_at(cell)
    return next((t for t in tiles if _passage(world, snake, t, snake._heading) == "block"), None)


def _food_passage(world: World, snake: Snake, food: Item, direction: Direction) -> Outcome:
    answer = world.ask(
        hookspecs.food_passage, game=world.game, snake=snake, food=food, direction=direction
    )
    return answer if answer and not food._faint else "pass"


def segment_passage(world: World, snake: Snake, other: Snake, cell: Cell) -> Outcome | None:
    """What mods say of the segments that `other` has on a cell. The strictest answer counts."""
    if "segment_passage" not in world.hooks:  # the search below is as long as the snake
        return None
    indexes = [index for index, each in enumerate(other._cells) if each == cell]
    if other is snake and 0 in indexes:
        indexes.remove(0)  # its own head
    # With no segment there, the head has met the cell that the tail has just left.
    answers = [ask_segment(world, snake, other, index, cell) for index in indexes or [other.length]]
    strictest_first: tuple[Outcome | None, ...] = ("block", "kill", None, "pass")
    return min(answers, key=strictest_first.index)


def ask_segment(world: World, snake: Snake, other: Snake, index: int, cell: Cell) -> Outcome | None:
    return world.ask(
        hookspecs.segment_passage, game=world.game, snake=snake, other=other, index=index, cell=cell
    )


def is_barred(world: World, snake: Snake, cell: Cell) -> bool:
    """Whether a mod keeps the head out of a cell, for something that is no tile, food or snake."""
    if "may_enter" not in world.hooks:
        return False
    return world.ask(hookspecs.may_enter, game=world.game, snake=snake, cell=cell) is False


def is_blocked(world: World, snake: Snake, cell: Cell) -> bool:
    if is_barred(world, snake, cell):
        return True
    return "segment_passage" in world.hooks and any(
        segment_passage(world, snake, other, cell) == "block"
        for other in world.board.bodies.get(cell, ())
    )


def way_taken(world: World, snake: Snake, direction: Direction) -> Direction:
    """The way that a snake goes once it has chosen one: mods and the wall mode may turn it."""
    turn = world.ask(hookspecs.snake_turns, game=world.game, snake=snake, direction=direction)
    direction = Direction(turn) if turn else direction
    if world.walls_turn and direction.beyond(snake._cells[0]) not in world.board:
        offered = {"game": world.game, "snake": snake, "direction": direction}
        turn = world.guard.run(world.walls_turn, offered, is_direction, Mode.ASKING)
        return Direction(turn or direction)
    return direction


def loser(world: World, snake: Snake, other: Snake, *, head_on: bool) -> Snake | None:
    """Who dies, by the collision rule, when a snake runs into another."""
    if snake.team and snake.team == other.team:
        return None
    rule = world.rule("collisions", world.rules.collisions)
    if rule is None:
        return snake

    def is_either(board: Board, answer: Any) -> str | None:
        return None if answer is snake or answer is other else "one of the two snakes"

    offered = {"game": world.game, "snake": snake, "other": other, "head_on": head_on}
    answer: Snake | None = world.guard.run(rule.run, offered, is_either, Mode.ASKING)
    has_failed = world.rule("collisions", rule.id) is None
    return snake if has_failed else answer
