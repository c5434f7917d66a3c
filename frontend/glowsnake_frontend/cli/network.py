"""The commands of network play: `host` and `join`."""

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from glowsnake_frontend.bots.addresses import with_addresses
from glowsnake_frontend.cli.flags import Flags, game_flags
from glowsnake_frontend.cli.mod_flags import GameCommand
from glowsnake_frontend.cli.output import reserve_stdout
from glowsnake_frontend.game_setup.seats import MOST_SEATS
from glowsnake_frontend.net import PORT
from glowsnake_frontend.net.host.options import HostOptions
from glowsnake_frontend.platform.keys import check_seats

if TYPE_CHECKING:
    from glowsnake_frontend.net.guest.guest import Guest
    from glowsnake_frontend.net.host.hosting import Hosting
    from glowsnake_frontend.net.host.lineup import Lineup
    from glowsnake_frontend.screens.screen import Screen, Shell

_name = click.option("--name", default="", metavar="NAME", help="What the others see you as.")
_headless = click.option(
    "--headless", is_flag=True, help="Open no window: an AI plays, for one game."
)
_json = click.option("--json", "as_json", is_flag=True, help="With --headless: print it as JSON.")


@click.command(cls=GameCommand)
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
    from glowsnake_frontend.cli.headless import host_a_game, print_result
    from glowsnake_frontend.net.host.hosting import Hosting

    if not headless and (as_json or replay):
        raise click.UsageError("--json and --replay go with --headless.")
    if as_json:
        reserve_stdout()
    if headless and guests is None:
        guests = 1
    lineup = _lineup(flags, name, headless=headless)
    lineup.new_game([""] * (guests or 0))  # fail now if the guests will not fit

    with closing(Hosting(HostOptions(bind, port, code, guests), lineup)) as hosting:
        click.echo(f"Hosting at {hosting.addresses[0]} with the code {hosting.code}", err=True)
        click.echo(f"Invitation: {hosting.invitation}", err=True)
        if not headless:
            _open_lobby(flags, hosting)
            return
        game, result = host_a_game(hosting, guests or 0)
    print_result(result, as_json=as_json)
    if replay:
        lineup.catalog.save(game.replay(), replay)


@click.command()
@click.argument("words", metavar="INVITATION", nargs=-1, required=True)
@click.option("--code", metavar="WORD", help="The join code, if you give only HOST:PORT.")
@_name
@_headless
@_json
def join(
    words: tuple[str, ...], code: str | None, name: str, headless: bool, as_json: bool
) -> None:
    """Join a friend's game. You need none of their mods.

    The host's lobby shows the INVITATION, such as 192.168.1.20:7625/K7QM2.
    """
    from glowsnake.internal import Window
    from glowsnake_frontend.cli.headless import await_result, print_result
    from glowsnake_frontend.net import addresses, invitation
    from glowsnake_frontend.net.guest.guest import Guest
    from glowsnake_frontend.player.languages import use_language
    from glowsnake_frontend.player.profile_migrations import migrated_profile

    if as_json and not headless:
        raise click.UsageError("--json goes with --headless.")
    address, invited_code = invitation.parse(" ".join(words))  # a shell splits it at stray spaces
    if code and invited_code and invitation.plain_code(code) != invited_code:
        raise click.UsageError(
            f"The invitation has the code {invited_code}, but --code says"
            f" {invitation.plain_code(code)}. Give only one of the two."
        )
    code = code or invited_code
    if not code and not headless:
        addresses.parse(address)  # a wrong address is refused before the window asks for the code
        _open_as_guest(f"{address}/", name, None)
        return

    look = None
    if not headless:
        catalog = Flags().load()
        look = Window(catalog, migrated_profile()).look(0)
        use_language(catalog, catalog.options.language)  # the host is asked for its mods' texts
    with closing(Guest(address, code, name, headless=headless, look=look)) as guest:
        guest.wait_until_joined()
        if not headless:
            _open_as_guest(address, name, guest)
            return
        result = await_result(guest)
    print_result(result, as_json=as_json)


def _lineup(flags: Flags, name: str, *, headless: bool) -> "Lineup":
    """The game that the flags ask for, before any guest has a seat."""
    from glowsnake_frontend.net.host.lineup import Lineup

    flags = flags.as_requested()
    catalog = flags.catalog()
    alone = flags.new_game(catalog)
    if not headless:
        check_seats(alone)
    seats = with_addresses(alone, flags.seats)
    return Lineup(catalog, alone.rules.id, seats, flags.rules, flags.seed, name)


def _open_lobby(flags: Flags, hosting: "Hosting") -> None:
    from glowsnake_frontend.app.launch import open_window
    from glowsnake_frontend.player.session import Session

    def lobby(app: "Shell") -> "Screen":
        from glowsnake_frontend.screens.network.hosting import HostScreen  # needs the window

        return HostScreen(app, hosting)

    catalog = hosting.roster.lineup.catalog
    session = Session(catalog, flags.new_game, host_options=hosting.host_options)
    open_window(session, straight_in=False, screen=lobby)


def _open_as_guest(typed: str, name: str, guest: "Guest | None") -> None:
    from glowsnake_frontend.app.launch import open_window
    from glowsnake_frontend.player.session import Session

    def first(app: "Shell") -> "Screen":
        from glowsnake_frontend.screens.network.joining import JoinScreen, WaitingScreen

        return WaitingScreen(app, guest) if guest else JoinScreen(app, typed, name)

    flags = Flags()
    open_window(Session(flags.load(), flags.new_game), straight_in=False, screen=first)
