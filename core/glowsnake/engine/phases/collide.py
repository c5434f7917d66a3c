"""Collide, the third phase of a step: who has run into what, and who dies of it."""

from glowsnake.engine.phases.move import Move
from glowsnake.engine.phases.settle import end_previous_phase
from glowsnake.engine.rules.board.paths import loser, segment_passage
from glowsnake.engine.rules.snakes import deaths
from glowsnake.engine.state.snake import Snake
from glowsnake.engine.world import Death, World

CAUSES = ("edge", "wall", "self", "snake", "head_on")
"""If a snake dies of several at once, the first counts."""


def collide(world: World, moves: list[Move]) -> None:
    """Judge every move on the board as it is after all of them, then apply the deaths together."""
    if not end_previous_phase(world):
        return
    fatal: list[Death] = []
    kills: list[Death] = []  # those in which the snake that was run into dies
    for move in moves:
        snake = move.snake
        if snake.invulnerable or snake._dying or _has_met_nothing(world, move):
            continue
        if move.outcome == "edge":
            fatal.append((snake, "edge", None))
            continue
        if move.outcome == "kill":
            fatal.append((snake, "wall", None))
        for other, head_on in _snakes_hit(world, move, moves):
            if death := _death_from_hit(world, snake, other, head_on=head_on):
                fatal.append(death)
                if death[0] is not snake:
                    kills.append(death)
    if fatal:
        fatal.sort(key=lambda death: CAUSES.index(death[1]))
        dead = deaths.die(world, fatal)
        for victim, _, killer in kills:
            if victim in dead:
                _reward(world, killer, victim)


def _has_met_nothing(world: World, move: Move) -> bool:
    head_is_untouched = move.snake._cells[0] is move.target  # a mod may have moved it since
    return move.was_clear and head_is_untouched and len(world.board.bodies[move.target]) == 1


def _snakes_hit(world: World, move: Move, moves: list[Move]) -> list[tuple[Snake, bool]]:
    """Whom a head has run into, and whether head on. It may have run into its own body."""
    snake, cell, strict_tail = move.snake, move.snake.head, world.rules.strict_tail
    segments = list(world.board.bodies[cell])  # each snake once for each segment on the cell
    if len(segments) == 1 and len(moves) == 1 and not strict_tail:
        return []
    heads = []
    for other_move in moves:
        other = other_move.snake
        if other_move.outcome == "edge":
            # Its head could not go on, but its tail counts as having left.
            if other.tail == cell and not other.growth and not strict_tail:
                segments.remove(other)
            continue
        if other.head == cell:
            segments.remove(other)
            if other is not snake and not other.invulnerable:
                heads.append(other)
        elif other_move.start == cell and other.head == move.start:  # the two have swapped cells
            segments.append(other)
        if strict_tail and other._vacated == cell:
            segments.append(other)
    bodies_hit = [(other, False) for other in world.snakes if other in segments]
    return bodies_hit + [(other, True) for other in heads]


def _death_from_hit(world: World, snake: Snake, other: Snake, *, head_on: bool) -> Death | None:
    """Mods are asked first, and then the ruleset's collision rule."""
    passage = segment_passage(world, snake, other, snake.head)
    if passage in ("pass", "block"):
        return None
    if other is snake:
        return (snake, "self", None)
    victim = snake if passage == "kill" else loser(world, snake, other, head_on=head_on)
    if victim is None:
        return None
    killer = other if victim is snake else snake
    return (victim, "head_on" if head_on else "snake", killer)


def _reward(world: World, killer: Snake | None, victim: Snake) -> None:
    rule = world.rule("collisions", world.rules.collisions)
    if rule and rule.reward:
        world.guard.run(rule.reward, {"game": world.game, "snake": killer, "other": victim})
