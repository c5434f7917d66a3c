"""The commands that draw: `play` and `shot`."""

import re
from pathlib import Path

import click

from glowsnake_frontend.cli.options import GameOptions, game_options

SMALLEST, LARGEST = 16, 8192


def open_game(options: GameOptions, *, straight_in: bool, file: Path | None = None) -> None:
    from glowsnake_frontend.plan import Plan, recall, usual_ruleset
    from glowsnake_frontend.session import Session
    from glowsnake_frontend.window import open_window

    catalog, flags = options.load(), Plan(options.ruleset, options.seats, options.rules)
    mode_given = usual_ruleset(catalog).partition(":")[0] in options.enable
    plan = recall(catalog, flags, mode_given=mode_given)
    session = Session(catalog, options.new_game, plan, options.seed)
    open_window(session, straight_in=straight_in, file=file)


@click.command()
@click.argument("file", required=False, type=click.Path(path_type=Path))
@game_options
def play(options: GameOptions, file: Path | None) -> None:
    """Go straight into a game, or into the save or replay in FILE."""
    if file:
        options.refuse_new_game_flags()
    open_game(options, straight_in=True, file=file)


def _size(context: click.Context, parameter: click.Parameter, text: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d{1,9})\s*[xX×]\s*(\d{1,9})", text.strip())
    if not found or not all(SMALLEST <= int(side) <= LARGEST for side in found.groups()):
        raise click.BadParameter(f"give WIDTHxHEIGHT, each from {SMALLEST} to {LARGEST}.")
    return int(found[1]), int(found[2])


@click.command()
@click.argument("out", type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "--at-ms", type=click.IntRange(0, 86_400_000), default=0, help="The game time to show."
)
@click.option(
    "--size", default="1280x720", callback=_size, help="Of the picture. Default: 1280x720."
)
@game_options
def shot(options: GameOptions, out: Path, at_ms: int, size: tuple[int, int]) -> None:
    """Draw one frame into the PNG file OUT, with no window. AIs play the human seats."""
    game = options.new_game(options.load())
    game.autopilot()
    from glowsnake_frontend.shot import save_shot

    save_shot(game, out, size, at_ms)
