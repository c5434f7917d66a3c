"""Network play with no window: one game in real time, in which an AI plays."""

import time
from typing import Any

import click

from glowsnake import Game, GlowsnakeError, printable
from glowsnake.internal import MemoryProfiles, Window
from glowsnake.tools import result_of, stalemate
from glowsnake_frontend.cli.output import print_json, print_table
from glowsnake_frontend.net.guest.guest import Guest
from glowsnake_frontend.net.host.hosting import Hosting
from glowsnake_frontend.net.host.result_lines import result_lines

_FRAME_S = 1 / 60
_LONGEST_FRAME_S = 0.5


def host_a_game(hosting: Hosting, guests: int) -> tuple[Game, dict[str, Any]]:
    """Wait for the guests, play one game, and return the finished game and its result."""
    while len(hosting.guests) < guests:
        _listen(hosting, 0)
        hosting.publish()
        time.sleep(_FRAME_S)
    game = hosting.start(headless=True)
    result = hosting.result = result_of(game, _play_in_real_time(hosting, game))
    window = Window(game.catalog, MemoryProfiles(game.profiles))
    hosting.result_lines = result_lines(window, game) if game.over else ()
    for problem in window.problems:
        click.echo(printable(str(problem)), err=True)
    hosting.publish()
    return game, result


def await_result(guest: Guest) -> dict[str, Any]:
    """Raises `GlowsnakeError` if the connection ends before the game does."""
    next_report = time.monotonic()
    while not (guest.ended or guest.result):
        time.sleep(_FRAME_S)
        progress = guest.progress
        if progress and time.monotonic() > next_report:
            next_report = time.monotonic() + 1
            what, share = progress
            click.echo(f"Getting the host's {what}: {share:.0%}", err=True)
    if not guest.result:
        raise GlowsnakeError(guest.ended)
    return guest.result


def print_result(result: dict[str, Any], *, as_json: bool) -> None:
    if as_json:
        print_json({"games": [result]})
        return
    rows = [
        [str(seat), *(str(snake[key]) for key in ("seat", "score", "length", "deaths"))]
        for seat, snake in enumerate(result["snakes"], 1)
    ]
    print_table(["Seat", "Player", "Score", "Length", "Deaths"], rows)
    click.echo(printable(f"After {result['moves']:,} moves: {result['ended']}."))


def _listen(hosting: Hosting, seconds: float) -> None:
    hosting.listen(seconds)
    while hosting.news:
        click.echo(printable(hosting.news.pop(0)), err=True)


def _play_in_real_time(hosting: Hosting, game: Game) -> str:
    """Play until the game ends or stalls, as `sim` would, and return the reason."""
    last_frame = time.perf_counter()
    owed_ms = 0.0
    last_move_ms = 0
    while game.ended is None or (game.undoable and any(each.link for each in hosting.guests)):
        time.sleep(max(last_frame + _FRAME_S - time.perf_counter(), 0))
        now = time.perf_counter()
        seconds = min(now - last_frame, _LONGEST_FRAME_S)
        last_frame = now
        _listen(hosting, seconds)
        if hosting.running:
            owed_ms += seconds * 1000
        # Advance 1 ms at a time, so that a stalled game stops at the same move as in `sim`.
        while owed_ms >= 1:
            owed_ms -= 1
            moves = game.moves
            hosting.advance(1)
            if game.moves != moves:
                last_move_ms = game.now_ms
            if why := _reason_to_give_up(game, idle_ms=game.now_ms - last_move_ms):
                return why
        hosting.publish()
    return game.ended


def _reason_to_give_up(game: Game, idle_ms: int) -> str | None:
    """Why to abandon a stalled game, if at all. A game with people in it is never abandoned."""
    if game.over or any(snake.alive and snake.ai is None for snake in game.snakes):
        return None
    return stalemate(game, idle_ms=idle_ms)
