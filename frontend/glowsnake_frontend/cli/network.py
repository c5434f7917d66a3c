"""The commands of network play: `host` and `join`."""

import time
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from glowsnake import Game, GlowsnakeError, printable
from glowsnake_frontend.bots.addresses import with_addresses
from glowsnake_frontend.cli.flags import Flags, game_flags
from glowsnake_frontend.cli.output import print_json, print_table, reserve_stdout
from glowsnake_frontend.input.keys import check_seats
from glowsnake_frontend.net import PORT
from glowsnake_frontend.seats import MOST_SEATS

if TYPE_CHECKING:
    from glowsnake_frontend.net.guest import Guest
    from glowsnake_frontend.net.host import Hosting
    from glowsnake_frontend.screens.screen import Screen, Shell

_FRAME_S = 1 / 60
_LONGEST_FRAME_S = 0.5

_name = click.option("--name", default="", metavar="NAME", help="What the others see you as.")
_headless = click.option(
    "--headless", is_flag=True, help="Open no window: an AI plays, for one game."
)
_json = click.option("--json", "as_json", is_flag=True, help="With --headless: print it as JSON.")


@click.command()
@click.option("--bind", metavar="ADDRESS", help="Listen only here. Default: on every address.")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=PORT, help=f"Default: {PORT}. 0: any free one."
)
@click.option("--code", metavar="WORD", help="The join code. Default: a random one.")
@click.option(
    "--guests",
    type=click.IntRange(0, MOST_SEATS - 1),
    metavar="N",
    help="Let in this many. With --headless, start when they are here (default: 1).",
)
@_name
@_headless
@_json
@click.option(
    "--replay",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="With --headless: write the game's replay.",
)
@game_flags
def host(
    flags: Flags,
    bind: str | None,
    port: int,
    code: str | None,
    guests: int | None,
    name: str,
    headless: bool,
    as_json: bool,
    replay: Path | None,
) -> None:
    """Host a game that friends can join, with your mods."""
    from glowsnake.tools import result_of
    from glowsnake_frontend.net.host import Hosting
    from glowsnake_frontend.net.host_options import HostOptions
    from glowsnake_frontend.net.lineup import Lineup

    if not headless and (as_json or replay):
        raise click.UsageError("--json and --replay go with --headless.")
    if as_json:
        reserve_stdout()
    catalog = flags.load()
    alone = flags.new_game(catalog)
    seats = with_addresses(alone, flags.seats)
    lineup = Lineup(catalog, alone.rules.id, seats, flags.rules, flags.seed, name)
    if not headless:
        check_seats(alone)
    elif guests is None:
        guests = 1
    lineup.new_game([""] * (guests or 0))  # fail now if the guests will not fit
    hosting = Hosting(HostOptions(bind, port, code, guests), lineup)
    try:
        click.echo(f"Hosting at {hosting.addresses[0]} with the code {hosting.code}", err=True)
        if not headless:
            _open_lobby(flags, hosting)
            return
        while len(hosting.guests) < (guests or 0):
            _attend(hosting, 0)
            hosting.publish()
            time.sleep(_FRAME_S)
        game = hosting.start(headless=True)
        hosting.result = result_of(game, _play_in_real_time(hosting, game))
        hosting.publish()
    finally:
        hosting.close()
    _print_result(hosting.result, as_json=as_json)
    if replay:
        catalog.save(game.replay(), replay)


@click.command()
@click.argument("address", metavar="HOST:PORT")
@click.option("--code", metavar="WORD", help="The join code that the host's lobby shows.")
@_name
@_headless
@_json
def join(address: str, code: str | None, name: str, headless: bool, as_json: bool) -> None:
    """Join a friend's game. You need none of their mods."""
    from glowsnake_frontend.net import addresses
    from glowsnake_frontend.net.guest import Guest
    from glowsnake_frontend.player.profile import Profile
    from glowsnake_frontend.player.wardrobe import Wardrobe

    if as_json and not headless:
        raise click.UsageError("--json goes with --headless.")
    if code is None and not headless:
        addresses.parse(address)
        _open_as_guest(address, name, None)
        return
    look = None if headless else Wardrobe(Profile()).looks(Flags().load())[0]
    guest = Guest(address, code or "", name, headless=headless, look=look)
    try:
        guest.wait_until_joined()
        if not headless:
            _open_as_guest(address, name, guest)
            return
        next_word = time.monotonic()
        while not (guest.ended or guest.result):
            time.sleep(_FRAME_S)
            if (progress := guest.progress) and time.monotonic() > next_word:
                next_word = time.monotonic() + 1
                click.echo(f"Getting the host's {progress[0]}: {progress[1]:.0%}", err=True)
        if not (result := guest.result):
            raise GlowsnakeError(guest.ended)
    finally:
        guest.close()
    _print_result(result, as_json=as_json)


def _open_lobby(flags: Flags, hosting: "Hosting") -> None:
    from glowsnake_frontend.player.session import Session
    from glowsnake_frontend.window.launch import open_window

    def lobby(app: "Shell") -> "Screen":
        from glowsnake_frontend.screens.network.hosting import HostScreen  # needs the window

        return HostScreen(app, hosting)

    session = Session(hosting.lineup.catalog, flags.new_game, host_options=hosting.host_options)
    open_window(session, straight_in=False, screen=lobby)


def _open_as_guest(address: str, name: str, guest: "Guest | None") -> None:
    from glowsnake_frontend.player.session import Session
    from glowsnake_frontend.window.launch import open_window

    def first(app: "Shell") -> "Screen":
        from glowsnake_frontend.screens.network.joining import JoinScreen, WaitingScreen

        return WaitingScreen(app, guest) if guest else JoinScreen(app, address, name)

    flags = Flags()
    open_window(Session(flags.load(), flags.new_game), straight_in=False, screen=first)


def _attend(hosting: "Hosting", seconds: float) -> None:
    hosting.listen(seconds)
    while hosting.news:
        click.echo(printable(hosting.news.pop(0)), err=True)


def _play_in_real_time(hosting: "Hosting", game: Game) -> str:
    """Play until the game ends, or until `sim` would give up on it, and say which."""
    from glowsnake.tools import stalemate

    last, owed_ms, moved_ms = time.perf_counter(), 0.0, 0
    while game.ended is None:
        time.sleep(max(last + _FRAME_S - time.perf_counter(), 0))
        now = time.perf_counter()
        seconds, last = min(now - last, _LONGEST_FRAME_S), now
        _attend(hosting, seconds)
        whole_ms, owed_ms = divmod(owed_ms + seconds * 1000 * hosting.running, 1)
        # Advance 1 ms at a time, so that a stalled game stops at the same move as in `sim`.
        for _ in range(int(whole_ms)):
            moves = game.moves
            hosting.advance(1)
            moved_ms = moved_ms if game.moves == moves else game.now_ms
            # People may take as long as they like, so only a game of AIs is given up.
            if game.over or any(snake.alive and snake.ai is None for snake in game.snakes):
                continue
            if why := stalemate(game, idle_ms=game.now_ms - moved_ms):
                return why
        hosting.publish()
    return game.ended


def _print_result(result: dict[str, Any], *, as_json: bool) -> None:
    if as_json:
        print_json({"games": [result]})
        return
    rows = [
        [str(seat), *(str(snake[key]) for key in ("seat", "score", "length", "deaths"))]
        for seat, snake in enumerate(result["snakes"], 1)
    ]
    print_table(["Seat", "Player", "Score", "Length", "Deaths"], rows)
    click.echo(printable(f"After {result['moves']:,} moves: {result['ended']}."))
