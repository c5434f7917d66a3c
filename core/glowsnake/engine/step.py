"""One instant of a game: the timers, then the five phases for the snakes that are due."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from glowsnake import hookspecs
from glowsnake.engine import effects, items, rounds, seating, vitals
from glowsnake.engine.board import Item
from glowsnake.engine.clock import Timer
from glowsnake.engine.guard import Mode
from glowsnake.engine.hooks import is_direction
from glowsnake.engine.paths import Way, lead, loser
from glowsnake.engine.recording import note_check
from glowsnake.engine.snake import Snake
from glowsnake.engine.view import View
from glowsnake.engine.world import Death, World
from glowsnake.grid import Cell, Direction

_CAUSES = ("edge", "wall", "self", "snake", "head_on")


class Move(NamedTuple):
    snake: Snake
    start: Cell
    target: Cell
    way: Way
    crossed: Sequence[Item] = ()
    """The linked tiles that it entered."""


def next_instant(world: World) -> int:
    due = world.clock.next_ms
    for snake in world.snakes:
        if snake._lives and snake._due_ms < due:
            due = snake._due_ms
    return due


def play_instant(world: World, now: int) -> None:
    world.clock.now = now
    shown = world.events_shown
    if world.clock.next_ms == now:
        settle(world)
    due = [snake for snake in world.snakes if snake._lives and snake._due_ms == now]
    if world.ended is None and due:
        if movers := [snake for snake in due if not snake.frozen]:
            step(world, movers)
        reschedule(world, due)
    if world.events_shown != shown:
        note_check(world)


def reschedule(world: World, due: list[Snake]) -> None:
    """The next move is one interval from now, at the speed that holds now."""
    now = world.clock.now
    for snake in due:
        if snake._due_ms == now:  # else a respawn or a new round has seen to it
            snake._due_ms += snake.interval_ms
            if snake._moved_ms != now:
                snake._moved_ms = snake._vacated = None


def step(world: World, movers: list[Snake]) -> None:
    world.moves += 1
    steer(world, movers)
    moves = move(world, [s for s in movers if not s._dying]) if _phase_ends(world) else []
    finish_step(world, moves)


def finish_step(world: World, moves: list[Move]) -> None:
    if _phase_ends(world):
        collide(world, moves)
    if _phase_ends(world):
        eat(world, moves)
    settle(world, stepped=True)


def steer(world: World, movers: list[Snake]) -> None:
    """Take a queued turn or ask the AI. No snake sees what another has chosen."""
    choices = [snake._turns.pop(0) if snake._turns else _think(world, snake) for snake in movers]
    if "snake_turns" in world.hooks:
        choices = [
            world.ask(hookspecs.snake_turns, game=world.game, snake=snake, direction=way) or way
            for snake, way in zip(movers, choices, strict=True)
        ]
    for snake, way in zip(movers, choices, strict=True):
        snake._heading = Direction(way)
        snake.moves += 1
    while world.actions:
        world.game.act(*world.actions.pop(0))


def _think(world: World, snake: Snake) -> Direction:
    if snake.ai is None:
        return snake._heading
    started = time.perf_counter()
    if world.dictated is None:
        way = _ask_ai(world, snake)
    else:
        way = world.dictated.get((snake.seat, snake.moves), snake._heading)
    snake.thinking_s += time.perf_counter() - started
    if way is not snake._heading:
        world.ai_turns += f"{snake.seat}{way.letter}{snake.moves} ".encode()
    return way


def _ask_ai(world: World, snake: Snake) -> Direction:
    """If its AI is silenced, the default one steers; failing that, any move that is safe."""
    view = View(world, snake)
    for ai_id in (snake.ai, world.contents.defaults.get("ai")):
        if ai := world.rule("ai", ai_id):
            offered = {"game": world.game, "snake": snake, "view": view}
            way = world.guard.run(ai.run, offered, is_direction, Mode.THINKING)
            if world.rule("ai", ai_id):
                return Direction(way) if way and way != snake._heading.opposite else snake._heading
    safe = [option.direction for option in view.options() if not option.deadly]
    return snake._heading if snake._heading in safe or not safe else safe[0]


def move(world: World, movers: list[Snake]) -> list[Move]:
    """Advance the heads and draw up the tails. A snake that is blocked is left out."""
    board, moves = world.board, []
    for snake in movers:
        crossed: list[Item] = []
        target, way = lead(world, snake, snake._cells[0], snake._heading, crossed)
        if (
            way == "edge"
            and not snake.invulnerable
            and vitals.is_spared(world, Death(snake, way, None))
        ):
            world.doomed.append(Death(snake, way, None))  # only so that the mod hears of it
        elif way != "block" and not (way == "edge" and snake.invulnerable):
            moves.append(Move(snake, snake._cells[0], target, way, crossed))
    for snake, _, target, way, _ in moves:
        if way == "edge":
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
        for snake, _, _, way, _ in moves:
            if way != "edge":
                world.emit(hookspecs.snake_moved, game=world.game, snake=snake)
    return moves


def collide(world: World, moves: list[Move]) -> None:
    """Judge every move on the board as it is after all of them, then apply the deaths together."""
    deaths: list[Death] = []
    kills: list[Death] = []
    for mover in moves:
        snake = mover.snake
        if snake.invulnerable or snake._dying:
            continue
        if mover.way != "pass":
            deaths.append(Death(snake, "edge" if mover.way == "edge" else "wall", None))
        if mover.way == "edge":
            continue
        for other, head_on in _hits(world, mover, moves):
            if other is snake:
                deaths.append(Death(snake, "self", None))
            elif dies := loser(world, snake, other, head_on=head_on):
                death = Death(
                    dies, "head_on" if head_on else "snake", other if dies is snake else snake
                )
                deaths.append(death)
                if dies is other:
                    kills.append(death)
    if deaths:
        dead = vitals.die(world, sorted(deaths, key=lambda death: _CAUSES.index(death.cause)))
        rule = world.rule("collisions", world.rules.collisions)
        for victim, _, killer in kills:
            if victim in dead and rule and rule.reward:
                world.guard.run(rule.reward, {"game": world.game, "snake": killer, "other": victim})


def _hits(world: World, mover: Move, moves: list[Move]) -> list[tuple[Snake, bool]]:
    """Whom a head has run into, and whether head on."""
    snake, cell, strict = mover.snake, mover.snake._cells[0], world.rules.strict_tail
    bodies = list(world.board.bodies[cell])
    if len(bodies) == 1 and len(moves) == 1 and not strict:
        return []
    heads = []
    for other, start, _, way, _ in moves:
        if way == "edge":  # its head could not follow, but its tail has moved on
            if other._cells[-1] == cell and not other.growth and not strict:
                bodies.remove(other)
            continue
        if other._cells[0] == cell:
            bodies.remove(other)
            if other is not snake and not other.invulnerable:
                heads.append(other)
        elif start == cell and other._cells[0] == mover.start:
            bodies.append(other)
        if strict and other._vacated == cell:
            bodies.append(other)
    hit = [(other, False) for other in world.snakes if other in bodies]
    return hit + [(other, True) for other in heads]


def eat(world: World, moves: list[Move]) -> None:
    """Each survivor gets the effects of the tiles and then the food under its head."""
    board, game = world.board, world.game
    # Listed first, so that two snakes on one food both eat it.
    meals = [
        (snake, [*crossed, *board.tiles_at(snake._cells[0])], board.foods.get(snake._cells[0]))
        for snake, _, _, way, crossed in moves
        if way != "edge" and not snake._dying
    ]
    world.eating = True
    for snake, tiles, food in meals:
        if snake.growth:
            vitals.regrow(world, snake)
        for tile in tiles:
            if tile.content.sound:
                world.show("sound", (tile.cell,), snake=snake, sound=tile.content.sound)
            effects.run_effects(world, tile.content.effects, snake, tile)
            world.emit(hookspecs.tile_entered, game=game, snake=snake, tile=tile)
        if food and world.ask(hookspecs.may_eat, game=game, snake=snake, food=food) is not False:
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


def settle(world: World, *, stepped: bool = False, refill: bool = True) -> None:
    """Fire due timers, deal with the dead, refill the food and check the end.

    Mods that hear of any of this may start more of it, so it repeats until nothing waits.
    """
    clock = world.clock
    while world.ended is None:
        if clock.next_ms <= clock.now and not world.ending:
            _fire(world, clock.pop())
        elif world.doomed:
            _phase_ends(world)
        elif world.next_round and not world.ending:
            (level,), world.next_round = world.next_round, None
            rounds.lay_out(world, level)
            rounds.begin(world)
        elif dying := [snake for snake in world.snakes if snake._dying]:
            _respawn(world, dying)
        elif stepped:
            stepped = False
            world.emit(hookspecs.step_ended, game=world.game)
        elif refill and world.needs_food:
            refill = False
            items.refill(world)
        else:
            _check_end(world)
            return


def _phase_ends(world: World) -> bool:
    """Kills take hold. Returns whether the step goes on, which it does not into a new round."""
    while world.doomed:
        doomed, world.doomed = world.doomed, []
        vitals.die(world, doomed)
    return world.next_round is None


def _fire(world: World, timer: Timer) -> None:
    if not effects.matters(world, timer):
        return
    match timer.kind:
        case "effects":
            effects.run_effects(world, *timer.data)
        case "expiry":
            items.remove(world, timer.data)
            world.emit(hookspecs.item_expired, game=world.game, item=timer.data)
        case "status":
            snake = world.snakes[timer.data[0]]
            status = snake.statuses[timer.data[1]].status
            vitals.take(world, snake, status.id)
            effects.run_effects(world, status.at_end, snake)
        case "spawner":
            items.tick(world, timer.data)
        case "time_up":
            world.ending = (leaders(world) if len(world.snakes) > 1 else [], "time_up")


def _respawn(world: World, dying: list[Snake]) -> None:
    world.needs_food = True
    for snake in dying:
        snake._dying = False
        if not snake._lives:
            snake._out_ms = world.clock.now
            vitals.lift(world, snake)
            for food in [food for food in world.board.foods.values() if food.owner is snake]:
                items.remove(world, food)
    for snake in dying:
        if not snake._lives:
            continue
        if rule := world.rule("respawn", world.rules.respawn):
            world.guard.run(rule.run, {"game": world.game, "snake": snake})
        if not world.rule("respawn", world.rules.respawn):
            vitals.add_length(world, snake, world.rules.length - snake.length - snake.growth)
            seating.reseat(world, snake)
        snake._due_ms = world.clock.now + snake.interval_ms
        world.emit(hookspecs.snake_spawned, game=world.game, snake=snake)


def leaders(world: World) -> list[Snake]:
    """The highest score, and among equals the longest life."""

    def standing(snake: Snake) -> tuple[int, int]:
        return snake._score, world.clock.now + 1 if snake._out_ms is None else snake._out_ms

    best = max(map(standing, world.snakes))
    return [snake for snake in world.snakes if standing(snake) == best]


def _check_end(world: World) -> None:
    if world.ending is None:
        humans = [snake._lives for snake in world.snakes if snake.human]
        if not any(snake._lives for snake in world.snakes):
            reason = "all_out"
        elif world.rules.ends_with_humans and humans and not any(humans):
            reason = "humans_out"
        elif world.board.is_full() and not items.has_helpful_food(world):
            reason = "board_full"
        else:
            return
        has_winner = len(world.snakes) > 1 or reason == "board_full"
        world.ending = (leaders(world) if has_winner else [], reason)
    world.winners, world.ended = world.ending
    world.ending = world.next_round = None
    cheered = [snake for snake in world.snakes if snake.human] or world.snakes
    won = any(snake in world.winners for snake in cheered)
    world.show("sound", sound="win" if won else "game_over")
    world.emit(hookspecs.game_ended, game=world.game)
    world.doomed.clear()
