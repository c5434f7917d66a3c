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
        world.ending = (winners(world), "time_up")


def winners(world: World, *, alone_too: bool = False) -> list[Snake]:
    """Those that a mod picks. Else the highest score, and among equals the longest life."""

    def standing(snake: Snake) -> tuple[int, int]:
        return snake._score, world.clock.now + 1 if snake._out_ms is None else snake._out_ms

    ranked, picked = world.ranked(), world.ask(hookspecs.pick_winners, game=world.game)
    if picked is None:
        best = max(map(standing, ranked)) if alone_too or len(ranked) > 1 else None
        picked = [snake for snake in ranked if standing(snake) == best]
    teams = {snake.team for snake in picked if snake.team}
    return [snake for snake in ranked if snake in picked or snake.team in teams]


def _reason(world: World) -> str | None:
    playing = 0
    for snake in world.snakes:
        playing += snake._lives > 0
    if not playing:
        return "all_out"
    if playing < len(world.snakes) and (word := world.ask(hookspecs.end_reason, game=world.game)):
        return str(word)
    full = len(world.board.bodies) >= world.board.room and world.board.is_full()
    return "board_full" if full and not spawners.has_helpful_food(world) else None


def check(world: World) -> None:
    """End the game if there is a reason to."""
    if world.ending is None:
        if not (reason := _reason(world)):
            return
        world.ending = (winners(world, alone_too=reason == "board_full"), reason)
    world.winners, world.ended = world.ending
    world.ending = world.next_round = None
    cheered = [snake for snake in world.snakes if snake.human] or world.snakes
    won = any(snake in world.winners for snake in cheered)
    world.show("sound", sound="win" if won else "game_over")
    world.emit(hookspecs.game_ended, game=world.game)
    world.doomed.clear()
    world.choices.clear()
