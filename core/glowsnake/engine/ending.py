"""When a game ends, and who has won."""

from dataclasses import dataclass

from glowsnake import hookspecs
from glowsnake.engine import spawners
from glowsnake.engine.snake import Snake
from glowsnake.engine.world import Task, World


@dataclass
class TimeUp(Task):
    kind = "time_up"

    def run(self, world: World) -> None:
        world.ending = (leaders(world) if len(world.snakes) > 1 else [], "time_up")


def leaders(world: World) -> list[Snake]:
    """The highest score, and among equals the longest life."""

    def standing(snake: Snake) -> tuple[int, int]:
        return snake._score, world.clock.now + 1 if snake._out_ms is None else snake._out_ms

    best = max(map(standing, world.snakes))
    return [snake for snake in world.snakes if standing(snake) == best]


def _reason(world: World) -> str | None:
    playing = len(world.in_play())
    if not playing:
        return "all_out"
    if playing < len(world.snakes) and (word := world.ask(hookspecs.end_reason, game=world.game)):
        return str(word)
    return "board_full" if world.board.is_full() and not spawners.has_helpful_food(world) else None


def check(world: World) -> None:
    """End the game if there is a reason to."""
    if world.ending is None:
        if not (reason := _reason(world)):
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
