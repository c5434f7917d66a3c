"""One instant of a game: the timers, then the five phases for the snakes that are due."""

from collections.abc import Sequence
from operator import itemgetter

from glowsnake import hookspecs
from glowsnake.engine.ai.turns import think
from glowsnake.engine.phases.settle import end_phase, settle
from glowsnake.engine.rules.board import items
from glowsnake.engine.rules.board.paths import (
    Outcome,
    is_blocked,
    lead,
    loser,
    segment_passage,
    taken,
)
from glowsnake.engine.rules.effects import applying
from glowsnake.engine.rules.game.checksums import note_check
from glowsnake.engine.rules.snakes import actions, bodies, deaths
from glowsnake.engine.state.board import Item
from glowsnake.engine.state.snake import Snake
from glowsnake.engine.world import Death, World
from glowsnake.grid import Cell, Direction
from glowsnake.problems import GlowsnakeError

CAUSES = ("edge", "wall", "self", "snake", "head_on")

Move = tuple[Snake, Cell, Cell, Outcome, Sequence[Item] | None]
"""A snake, its start and target, the outcome, and the linked tiles that it entered: None if the
target had no tile or snake on it. A plain tuple, since a named one takes ten times as long."""


def play(world: World, until_ms: int, until_moves: int) -> None:
    """Play instant after instant, up to a time or a count of moves."""
    if world.busy or world.guard.stack:
        raise GlowsnakeError("a mod cannot step the game that is calling it. Step a fork.")
    world.busy = True
    try:
        while world.ended is None and world.moves != until_moves and not world.choices:
            instant = world.clock.next_ms
            for snake in world.snakes:
                if snake._due_ms < instant and snake._lives and not snake.follows:
                    instant = snake._due_ms
            if instant > until_ms:
                world.clock.now = until_ms
                break
            play_instant(world, instant)
    finally:
        world.busy = world.eating = False


def play_instant(world: World, now: int) -> None:
    world.clock.now = now
    shown = world.events_shown
    if world.clock.next_ms == now:
        settle(world)
    due, movers = [], []
    for snake in world.snakes:
        leader = snake.follows or snake
        if leader._due_ms == now and snake._lives:
            due.append(snake)
            if not leader.frozen:
                movers.append(snake)
    if world.ended is None:
        if movers:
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
    moves, eventful = move(world, movers)
    if eventful:
        collide(world, moves)
        eat(world, moves)
    settle(world, stepped=True)


def steer(world: World, movers: list[Snake]) -> None:
    """Take a queued turn or ask the AI. No snake sees what another has chosen."""
    ways: dict[Snake, Direction] = {}
    turned: object = world.walls_turn or "snake_turns" in world.hooks
    for snake in movers:
        if snake._turns:
            ways[snake] = snake._turns.pop(0)
        else:
            ways[snake] = snake._heading if snake.ai is None else think(world, snake)
        turned = turned or snake.follows
    if turned:
        chosen, ways = ways, {}
        for snake, way in chosen.items():
            ways[snake] = taken(world, snake, ways.get(snake.follows or snake, way))
    for snake, way in ways.items():
        snake._heading = way
        snake.moves += 1
    while world.actions:
        actions.use(world, *world.actions.pop(0))


def move(world: World, movers: list[Snake]) -> tuple[list[Move], bool]:
    """Advance the heads and draw up the tails. A snake that is blocked is left out.

    Also says whether the next two phases may have anything to do.
    """
    if (world.doomed or world.next_round) and not end_phase(world):
        return [], False
    board, hooks, now, eventful = world.board, world.hooks, world.clock.now, False
    occupied, foods, width, height = board.bodies, board.foods, board.width, board.height
    led, tiled = "move_leads" in hooks, board.solids or board.floors
    moves: list[Move] = []
    for snake in movers:
        if snake._dying or (snake.follows and snake.follows not in map(itemgetter(0), moves)):
            continue
        x, y = start = snake._cells[0]
        heading = snake._heading
        target = x, y = x + heading.dx, y + heading.dy
        if fed := target in foods:
            eventful = True
        if (
            (led or x < 0 or y < 0 or x >= width or y >= height or target in occupied)
            or (tiled and (target in board.solids or target in board.floors))
            or (fed and "food_passage" in hooks)
        ):
            eventful = True
            moves += _led(world, snake)
        else:
            moves.append((snake, start, target, "pass", None))
    for snake, _, target, outcome, _ in moves:
        if outcome == "edge":
            continue
        cells, ways, alone = snake._cells, snake._ways, snake._alone
        cells.appendleft(target)
        ways.appendleft(snake._heading.letter)
        if target in occupied:
            occupied[target] += alone
            eventful = True
        else:
            occupied[target] = alone
        snake._moved_ms = now
        if snake.growth:
            snake.growth -= 1
            snake._vacated = None
        else:
            snake._vacated = tail = cells.pop()
            snake._vacated_way = ways.pop()
            if (there := occupied.pop(tail)) is not alone:
                occupied[tail] = there
                board.vacate(tail, snake)
    if heard := (world.watcher is not None or "snake_moved" in hooks):
        for snake, _, _, outcome, _ in moves:
            if outcome != "edge":
                world.emit(hookspecs.snake_moved, game=world.game, snake=snake)
    return moves, eventful or heard


def _led(world: World, snake: Snake) -> list[Move]:
    """A snake's move to where something may be in the way, or none if it stays."""
    start = snake._cells[0]
    crossed: list[Item] = []
    target, outcome = lead(world, snake, start, snake._heading, crossed)
    if outcome != "edge":
        stays = is_blocked(world, snake, target) or outcome == "block"
    elif snake.invulnerable or "prevent_death" not in world.hooks:
        stays = snake.invulnerable
    elif stays := bool(deaths.spared_by(world, death := (snake, outcome, None))):
        world.doomed.append(death)  # so that death_prevented is sent
    return [] if stays else [(snake, start, target, outcome, crossed)]


def collide(world: World, moves: list[Move]) -> None:
    """Judge every move on the board as it is after all of them, then apply the deaths together."""
    if not end_phase(world):
        return
    fatal: list[Death] = []
    kills: list[Death] = []
    for snake, start, target, outcome, crossed in moves:
        clear = crossed is None and snake._cells[0] is target
        if snake.invulnerable or snake._dying or (clear and len(world.board.bodies[target]) == 1):
            continue
        if outcome != "pass":
            fatal.append((snake, "edge" if outcome == "edge" else "wall", None))
        for other, head_on in () if outcome == "edge" else _hits(world, snake, start, moves):
            if (passage := segment_passage(world, snake, other, snake.head)) in ("pass", "block"):
                continue
            if other is snake:
                fatal.append((snake, "self", None))
            elif dies := snake if passage else loser(world, snake, other, head_on=head_on):
                death = dies, "head_on" if head_on else "snake", other if dies is snake else snake
                fatal.append(death)
                if dies is other:
                    kills.append(death)
    if fatal:
        if len(fatal) > 1:
            fatal.sort(key=lambda death: CAUSES.index(death[1]))
        dead = deaths.die(world, fatal)
        for victim, _, killer in kills:
            rule = world.rule("collisions", world.rules.collisions)
            if victim in dead and rule and rule.reward:
                world.guard.run(rule.reward, {"game": world.game, "snake": killer, "other": victim})


def _hits(world: World, snake: Snake, left: Cell, moves: list[Move]) -> list[tuple[Snake, bool]]:
    """Whom a head has run into, and whether head on."""
    cell, strict = snake._cells[0], world.rules.strict_tail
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
        elif start == cell and other._cells[0] == left:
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
    meals = []
    for snake, _, _, outcome, crossed in moves:
        if outcome != "edge" and not snake._dying:
            head = snake._cells[0]
            tiles = board.tiles_at(head) if head in board.solids or head in board.floors else []
            meals.append((snake, [*crossed, *tiles] if crossed else tiles, board.foods.get(head)))
    world.eating = True
    for snake, tiles, food in meals:
        if snake.growth:
            bodies.regrow(world, snake)
        for tile in tiles:
            if tile.content.sound:
                world.show("sound", (tile.cell,), snake=snake, sound=tile.content.sound)
            applying.run_effects(world, tile.content.effects, snake, tile)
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
            applying.run_effects(world, food.content.effects + world.rules.at_meal, snake, food)
            points = snake._score - before
            world.emit(hookspecs.food_eaten, game=game, snake=snake, food=food, points=points)
    world.eating = False
