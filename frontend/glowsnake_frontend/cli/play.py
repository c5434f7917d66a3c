"""The commands that draw: `play`, `shot` and `clip`."""

import gc
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import click

import glowsnake
from glowsnake import Catalog, GlowsnakeError, Replay
from glowsnake_frontend.cli.flags import Flags, game_flags, mod_flags
from glowsnake_frontend.cli.mod_flags import GameCommand

SMALLEST, LARGEST = 16, 8192
_LARGEST_CLIP = 60 * 640 * 360  # seconds times pixels: every frame is in memory at once


def open_game(flags: Flags, *, straight_in: bool, file: Path | None = None) -> None:
    gc.disable()  # starting makes little garbage; the window turns it on after its first frame
    try:
        _open_game(flags, straight_in=straight_in, file=file)
    finally:
        gc.enable()


def _open_game(flags: Flags, *, straight_in: bool, file: Path | None = None) -> None:
    from glowsnake_frontend.app.launch import open_window
    from glowsnake_frontend.player.choices import Plan, recall, usual_ruleset
    from glowsnake_frontend.player.session import Session

    catalog, has_config = _load_or_ask(flags)
    given = Plan(flags.ruleset, flags.seats, flags.rules)
    mode_given = usual_ruleset(catalog).partition(":")[0] in flags.enable
    plan = recall(catalog, given, mode_given=mode_given)
    session = Session(catalog, flags.new_game, plan, flags.seed)
    if not has_config:
        session.await_config(flags.load)
    first = Plan.asked_by(flags.request, plan.names) if flags.request else None
    open_window(session, straight_in=straight_in, file=file, plan=first)


def _load_or_ask(flags: Flags) -> tuple[Catalog, bool]:
    """Load the player's catalog, and return whether it has their config.

    Errors go to a window, since there may be no terminal.
    """
    from glowsnake_frontend.app.launch import ask_about_config

    try:
        glowsnake.read_config()
    except GlowsnakeError as error:
        fault: GlowsnakeError | None = error
    else:
        catalog = flags.load()
        fault = _fault_of_config(flags, catalog)
    if fault is None:
        return catalog, True
    click.echo(glowsnake.printable(str(fault)), err=True)
    outcome = ask_about_config(fault)
    if outcome == "edited":
        return _load_or_ask(flags)
    if outcome == "quit":
        click.get_current_context().exit(1)
    return flags.load(config=False), False


def _fault_of_config(flags: Flags, catalog: Catalog) -> GlowsnakeError | None:
    """The config's error, if a game starts without the config and fails with it."""
    from glowsnake_frontend.platform.keys import check_seats

    try:
        check_seats(flags.new_game(catalog))
    except GlowsnakeError as error:
        off = tuple(mod.id for mod in catalog.mods.values() if mod.state != "on")
        on = tuple(catalog.mods.keys() - set(off))
        with suppress(GlowsnakeError):
            same = replace(flags, enable=on, disable=off).load(quiet=True, config=False)
            check_seats(flags.new_game(same))
            return error
    return None


@click.command(cls=GameCommand)
@click.argument("file", required=False, type=click.Path(path_type=Path))
@game_flags
def play(flags: Flags, file: Path | None) -> None:
    """Go straight into a game, or into the save or replay in FILE."""
    if file:
        flags.refuse_new_game_flags()
    if flags.request and flags.seats:
        raise click.UsageError("that game has its own seats. Leave --seats out.")
    open_game(flags, straight_in=True, file=file)


def _use_player_language(catalog: Catalog) -> None:
    """Use the player's language in pictures, as the window does."""
    from glowsnake_frontend.player.languages import LanguageLoader

    LanguageLoader().follow(catalog, catalog.options.language, ())


def _size(context: click.Context, parameter: click.Parameter, text: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d{1,9})\s*[xX×]\s*(\d{1,9})", text.strip())
    if not found or not all(SMALLEST <= int(side) <= LARGEST for side in found.groups()):
        raise click.BadParameter(f"give WIDTHxHEIGHT, each from {SMALLEST} to {LARGEST}.")
    return int(found[1]), int(found[2])


@click.command(cls=GameCommand)
@click.argument("out", type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "--at-ms", type=click.IntRange(0, 86_400_000), default=0, help="The game time to show."
)
@click.option(
    "--size", default="1280x720", callback=_size, help="Of the picture. Default: 1280x720."
)
@click.option("--page", metavar="NAME", help="Draw this page of a mod in place of the game.")
@click.option("--color", multiple=True, help="A snake's colour, once for each seat in turn.")
@game_flags
def shot(
    flags: Flags,
    out: Path,
    at_ms: int,
    size: tuple[int, int],
    page: str | None,
    color: tuple[str, ...],
) -> None:
    """Draw one frame into the PNG file OUT, with no window. AIs play the human seats."""
    if out.suffix.lower() not in (".png", ""):
        raise click.BadParameter("it is a PNG file, so end its name in .png.", param_hint="OUT")
    flags = flags.as_requested()
    game = flags.new_game(catalog := flags.catalog())
    if page is not None:
        from glowsnake_frontend.app.page_shot import save_page_shot

        save_page_shot(catalog, page, game, out, size, at_ms)
        return
    _use_player_language(game.catalog)
    game.autopilot()
    from glowsnake_frontend.app.screenshot import save_shot
    from glowsnake_frontend.game_setup.looks import looks_from_flags

    save_shot(game, out, size, at_ms, looks_from_flags(game, flags.added, color))


@click.command()
@click.argument("replay", type=click.Path(path_type=Path))
@click.argument("out", type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "--seconds", type=click.IntRange(1, 60), default=8, help="How much of the end. Default: 8."
)
@click.option("--size", default="640x360", callback=_size, help="Default: 640x360.")
@mod_flags
def clip(flags: Flags, replay: Path, out: Path, seconds: int, size: tuple[int, int]) -> None:
    """Draw the end of REPLAY into OUT, an animated .gif or .webp, with no window."""
    if out.suffix.lower() not in (".gif", ".webp"):
        raise click.BadParameter("its name must end in .gif or .webp.", param_hint="OUT")
    if seconds * size[0] * size[1] > _LARGEST_CLIP:
        raise click.UsageError("that clip is too big for memory. Lower --seconds or --size.")
    catalog = flags.load()
    opened = catalog.open(replay)
    if not isinstance(opened, Replay):
        raise GlowsnakeError(f"{replay} is a save, not a replay.")
    from glowsnake_frontend.app.clip import save_clip

    _use_player_language(catalog)
    save_clip(opened, out, size, seconds)
