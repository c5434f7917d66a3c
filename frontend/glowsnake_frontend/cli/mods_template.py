"""`glowsnake mods template`."""

from pathlib import Path

import click

from glowsnake import Problem
from glowsnake_frontend.cli.mods_trust import warn_of_refused_code
from glowsnake_frontend.cli.output import say


@click.command()
@click.argument("mods", nargs=-1, metavar="[MOD]...", type=click.Path(path_type=Path))
@click.option("-l", "--language", metavar="LANG", help="Start LANG.po, or add new texts to it.")
@click.option(
    "-o", "--out", type=click.Path(path_type=Path), help="Default: in the mod's locale folder."
)
def template(mods: tuple[Path, ...], language: str | None, out: Path | None) -> None:
    """Write the texts of mods, given by folder or id, into a gettext file to translate.

    The name glowsnake stands for the game itself. A mod's Python is read for its texts, and run
    only if it is trusted and in no zip that you give.
    """
    from glowsnake import tools

    warnings: list[Problem] = []
    say(f"Wrote {tools.write_template(mods or [Path()], language, out, warnings=warnings)}")
    for warning in warnings:
        click.echo(str(warning), err=True)
    warn_of_refused_code()
