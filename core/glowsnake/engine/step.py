"""One instant of a game: the timers, then the five phases for the snakes that are due."""

from collections.abc import Sequence
from typing import NamedTuple

from glowsnake import hookspecs
from glowsnake.engine import actions, bodies, deaths, effects, items
from glowsnake.engine.ai_turns import think
from glowsnake.engine.board import Item
from glowsnake.engine.checksums import note_check
from glowsnake.engine.paths import Outcome, is_blocked, lead, loser, segment_passage, taken
from glowsnake.engine.settle import end_phase, settle
from glowsnake.engine.snake import Snake
from glowsnake.engine.world import Death, World
from glowsnake.grid import Cell, Direction

_CAUSES = ("edge", "wall", "self", "snake", "head_on")


class Move(NamedTuple):
    snake: Snake
    start: Cell
    target: Cell
    outcome: Outcome
    crossed: Sequence[Item] = ()
    """The linked tiles that it entered."""


def play(world: World, until_ms: int, until_moves: int) -> None:
    """Play instant after instant, up to a time or a count of moves."""
    world.busy = True
    try:
        while world.ended is None and world.moves != until_moves and not world.choices:
            instant = next_instant(world)
            if instant > until_ms:
                world.clock.now = until_ms
                break
            play_instant(world, instant)
    finally:
        world.busy = world.eating = False


def next_instant(world: World) -> int:
    due = world.clock.next_ms
    for snake in world.snakes:
        if snake._lives and snake._due_ms < due and not snake.follows:
            due = snake._due_ms
    return due


def play_instant(world: World, now: int) -> None:
    world.clock.now = now
    shown = world.events_shown
    if world.clock.next_ms == now:
        settle(world)
    due = [each for each in world.snakes if each._lives and (each.follows or each)._due_ms == now]
    if world.ended is None and due:
        if movers := [snake for snake in due if not (snake.follows or snake).frozen]:
            step(world, movers)
        reschedule(world, due)
    if world.events_shown != shown:
        note_check(world)


def reschedule(world: World, due: list[Snake]) -> None:
    """The next move is one interval from now, at the speed that holds now."""
    now = world.clock.now
    for snake in due:
        if snake._due_ms == now or snake.follows:  # else a respawn or a new round has set it
            snake._due_ms = snake.follows._due_ms if snake.follows else now + snake.interval_ms
            if snake._moved_ms != now:
                snake._moved_ms = snake._vacated = None


def step(world: World, movers: list[Snake]) -> None:
    world.moves += 1
    steer(world, movers)
    moves = move(world, movers)
    collide(world, moves)
    eat(world, moves)
    settle(world, stepped=True)


def steer(world: World, movers: list[Snake]) -> None:
    """Take a queued turn or ask the AI. No snake sees what another has chosen."""
    choices = [snake._turns.pop(0) if snake._turns else think(world, snake) for snake in movers]
    if "snake_turns" in world.hooks or world.walls_turn or any(s.follows for s in movers):
        ways: dict[Snake | None, Direction] = {}
        for snake, turn in zip(movers, choices, strict=True):
            ways[snake] = taken(world, snake, ways.get(snake.follows, turn))
        choices = list(ways.values())
    for snake, turn in zip(movers, choices, strict=True):
        snake._heading = turn
        snake.moves += 1
    while world.actions:
        actions.use(world, *world.actions.pop(0))


def move(world: World, movers: list[Snake]) -> list[Move]:
    """Advance the heads and draw up the tails. A snake that is blocked is left out."""
    if not end_phase(world):
        return []
    board, moves = world.board, list[Move]()
    for snake in [snake for snake in movers if not snake._dying]:
        if snake.follows and all(mover.snake is not snake.follows for mover in moves):
            continue
        crossed: list[Item] = []
        target, outcome = lead(world, snake, snake._cells[0], snake._heading, crossed)
        if outcome != "edge" and target in board.bodies and is_blocked(world, snake, target):
            continue
        if (
            outcome == "edge"
            and not snake.invulnerable
            and deaths.spared_by(world, Death(snake, outcome, None))
        ):
            world.doomed.append(Death(snake, outcome, None))  # so that death_prevented is sent
        elif outcome != "block" and not (outcome == "edge" and snake.invulnerable):
            moves.append(Move(snake, snake._cells[0], target, outcome, crossed))
    for snake, _, target, outcome, _ in moves:
        if outcome == "edge":
            continue
        snake._cells.appendleft(target)
        snake._ways.appendleft(snake._heading.letter)
        board.occupy(target, snake)
        snake._moved_ms = world.clock.now
        if snake.growth:
            snake.growth -= 1
            snake._vacated = None
        else:
            snake._vacated, snake._vacated_way = snake._cells.pop(), snake._ways.pop()
            board.vacate(snake._vacated, snake)
    if world.watcher or "snake_moved" in world.hooks:
        for snake, _, _, outcome, _ in moves:
            if outcome != "edge":
                world.emit(hookspecs.snake_moved, game=world.game, snake=snake)
    return moves


def collide(world: World, moves: list[Move]) -> None:
    """Judge every move on the board as it is after all of them, then apply the deaths together."""
    if not end_phase(world):
        return
    fatal: list[Death] = []
    kills: list[Death] = []
    for mover in moves:
        snake = mover.snake
        if snake.invulnerable or snake._dying:
            continue
        if mover.outcome != "pass":
            fatal.append(Death(snake, "edge" if mover.outcome == "edge" else "wall", None))
        if mover.outcome == "edge":
            continue
        for other, head_on in _hits(world, mover, moves):
            if (passage := segment_passage(world, snake, other, snake.head)) in ("pass", "block"):
                continue
            if other is snake:
                fatal.append(Death(snake, "self", None))
            elif dies := snake if passage else loser(world, snake, other, head_on=head_on):
                death = Death(
                    dies, "head_on" if head_on else "snake", other if dies is snake else snake
                )
                fatal.append(death)
                if dies is other:
                    kills.append(death)
    if fatal:
        dead = deaths.die(world, sorted(fatal, key=lambda death: _CAUSES.index(death.cause)))
        rule = world.rule("collisions", world.rules.collisions)
        for victim, _, killer in kills:
            if victim in dead and rule and rule.reward:
                world.guard.run(rule.reward, {"game": world.game, "snake": killer, "other": victim})


def _hits(world: World, mover: Move, moves: list[Move]) -> list[tuple[Snake, bool]]:
    """Whom a head has run into, and whether head on."""
    snake, cell, strict = mover.snake, mover.snake._cells[0], world.rules.strict_tail
    there = list(world.board.bodies[cell])
    if len(there) == 1 and len(moves) == 1 and not strict:
        return []
    heads = []
    for other, start, _, outcome, _ in moves:
        if outcome == "edge":  # its head could not follow, but its tail has moved on
            if other._cells[-1] == cell and not other.growth and not strict:
                there.remove(other)
            continue
        if other._cells[0] == cell:
            there.remove(other)
            if other is not snake and not other.invulnerable:
                heads.append(other)
        elif start == cell and other._cells[0] == mover.start:
            there.append(other)
        if strict and other._vacated == cell:
            there.append(other)
    hit = [(other, False) for other in world.snakes if other in there]
    return hit + [(other, True) for other in heads]


def eat(world: World, moves: list[Move]) -> None:
    """Each survivor gets the effects of the tiles and then the food under its head."""
    if not end_phase(world):
        return
    board, game = world.board, world.game
    # Listed first, so that two snakes on one food both eat it.
    meals = [
        (snake, [*crossed, *board.tiles_at(snake._cells[0])], board.foods.get(snake._cells[0]))
        for snake, _, _, outcome, crossed in moves
        if outcome != "edge" and not snake._dying
    ]
    world.eating = True
    for snake, tiles, food in meals:
        if snake.growth:
            bodies.regrow(world, snake)
        for tile in tiles:
            if tile.content.sound:
                world.show("sound", (tile.cell,), snake=snake, sound=tile.content.sound)
            effects.run_effects(world, tile.content.effects, snake, tile)
            world.emit(hookspecs.tile_entered, game=game, snake=snake, tile=tile)
        snake = snake.follows or snake
        if food and items.may_eat(world, snake, food):
            if board.holds(food):
                items.remove(world, food)
            world.last_meal = world.moves
            snake.eaten[food.id] = snake.eaten.get(food.id, 0) + 1
            color = None if food.owner else food.content.color
            world.show(
                "eat", (food.cell,), color=color, snake=snake, sound=food.content.sound or "eat"
            )
            before = snake._score
            effects.run_effects(world, food.content.effects + world.rules.at_meal, snake, food)
            points = snake._score - before
            world.emit(hookspecs.food_eaten, game=game, snake=snake, food=food, points=points)
    world.eating = False
