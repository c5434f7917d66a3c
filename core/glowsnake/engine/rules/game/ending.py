"""When a game ends, and who has won."""

from dataclasses import dataclass

from glowsnake import hookspecs
from glowsnake.engine.rules.board import spawners
from glowsnake.engine.state import since
from glowsnake.engine.state.snake import Snake
from glowsnake.engine.world import Task, World


@dataclass
class TimeUp(Task):
    kind = "time_up"

    def run(self, world: World) -> None:
        world.will_win, world.ending = winners(world), "time_up"


def winners(world: World, *, alone_too: bool = False) -> list[Snake]:
    """Those that a mod picks. Else the highest score, and among equals the longest life."""
    ranked = world.ranked()
    picked = world.ask(hookspecs.pick_winners, game=world.game)
    if picked is None:
        if len(ranked) == 1:
            return ranked if alone_too else []
        best = max((_standing(world, snake) for snake in ranked), default=None)
        picked = [snake for snake in ranked if _standing(world, snake) == best]
    teams = {snake.team for snake in picked if snake.team}
    return [snake for snake in ranked if snake in picked or snake.team in teams]


def request(world: World, named: list[Snake] | None, reason: str) -> None:
    """End the game when this instant is over. The first request counts.

    Once it has ended, a mod that names winners corrects the result.
    """
    chosen = winners(world) if named is None else named
    in_seat_order = [snake for snake in world.ranked() if snake in chosen]
    if world.ended is None:
        if world.ending is None:
            world.will_win, world.ending = in_seat_order, reason
        if not world.guard.stack:  # a player who gives up does not wait for a dialogue
            world.choices = [choice for choice in world.choices if not choice.text]
        return
    can_correct = world.rules_version >= since.RESULT_CAN_BE_CORRECTED
    if can_correct and named is not None and world.guard.stack:
        world.winners = in_seat_order
        if reason != "ended":  # which is what `game.end` says by default
            world.ended = reason


def check(world: World) -> None:
    """End the game if there is a reason to, once its last words have been read."""
    if world.ending is None and (reason := _reason_to_end(world)):
        world.will_win, world.ending = winners(world, alone_too=reason == "board_full"), reason
    if world.ending is None:
        return
    world.next_round = None
    if any(choice.text for choice in world.choices):
        return
    world.winners, world.ended = world.will_win, world.ending
    world.will_win, world.ending = [], None
    world.show("sound", sound="win" if _is_a_win(world) else "game_over")
    world.emit(hookspecs.game_ended, game=world.game)
    world.doomed.clear()
    world.choices.clear()


def _reason_to_end(world: World) -> str | None:
    out = 0
    for snake in world.snakes:
        if not snake._lives:
            out += 1
    if out == len(world.snakes):
        return "all_out"
    if out and (word := world.ask(hookspecs.end_reason, game=world.game)):
        return str(word)
    if world.board.is_full() and not spawners.has_helpful_food(world):
        return "board_full"
    return None


def _standing(world: World, snake: Snake) -> tuple[int, int]:
    lasted_ms = world.clock.now + 1 if snake._out_ms is None else snake._out_ms
    return snake._score, lasted_ms


def _is_a_win(world: World) -> bool:
    """For the people who play, or for anybody in a game of AIs."""
    if any(snake.human for snake in world.snakes):
        return any(snake.human for snake in world.winners)
    return bool(world.winners)
