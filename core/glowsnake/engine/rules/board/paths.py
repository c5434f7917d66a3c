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
) -> tuple[Cell, Outcome]:
    """The cell that a move reaches, and its outcome there.

    With no snake, mods are not asked. At a deadly edge the cell is the one that the move left.
    The linked tiles that it enters are added to `crossed`.
    """
    board, start = world.board, cell
    target = None
    if snake and "move_leads" in world.hooks:
        target = world.ask(
            hookspecs.move_leads, game=world.game, snake=snake, cell=cell, direction=direction
        )
    crossed = [] if crossed is None else crossed
    while True:
        target = target or (cell[0] + direction.dx, cell[1] + direction.dy)
        if target not in board and not (target := beyond_edge(world, target, direction)):
            return start, "edge"
        link = None
        if target in board.solids or target in board.floors:
            for tile in board.tiles_at(target):
                if (passage := _passage(world, snake, tile, direction)) != "pass":
                    return target, passage
                link = link or (tile if tile.twin else None)
        if link is None or link.twin is None:
            if snake and "food_passage" in world.hooks and target in board.foods:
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
    answer = snake and world.ask(
        hookspecs.tile_passage, game=world.game, snake=snake, tile=tile, direction=direction
    )
    assert isinstance(tile.content, Tile)
    return answer or ("block" if tile.content.blocks else "kill" if tile.content.solid else "pass")


def _food_passage(world: World, snake: Snake, food: Item, direction: Direction) -> Outcome:
    asked = hookspecs.food_passage
    answer = world.ask(asked, game=world.game, snake=snake, food=food, direction=direction)
    return "pass" if food._faint else answer or "pass"


def segment_passage(world: World, snake: Snake, other: Snake, cell: Cell) -> Outcome | None:
    """What mods say of the segments that `other` has on a cell. The strictest answer counts."""
    if "segment_passage" not in world.hooks:
        return None
    there = [i for i, each in enumerate(other._cells) if each == cell and (i or other is not snake)]
    answers = [ask_segment(world, snake, other, i, cell) for i in there or [other.length]]
    return next((word for word in ("block", "kill", None) if word in answers), "pass")


def ask_segment(world: World, snake: Snake, other: Snake, index: int, cell: Cell) -> Outcome | None:
    asked = hookspecs.segment_passage
    return world.ask(asked, game=world.game, snake=snake, other=other, index=index, cell=cell)


def is_blocked(world: World, snake: Snake, cell: Cell) -> bool:
    return "segment_passage" in world.hooks and any(
        segment_passage(world, snake, other, cell) == "block"
        for other in world.board.bodies.get(cell, ())
    )


def taken(world: World, snake: Snake, direction: Direction) -> Direction:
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
    return answer if world.rule("collisions", rule.id) else snake
