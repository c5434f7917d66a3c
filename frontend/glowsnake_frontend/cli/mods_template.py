"""`glowsnake mods template`."""

from pathlib import Path

import click

from glowsnake_frontend.cli.output import say


@click.command()
@click.argument("mods", nargs=-1, metavar="[MOD]...", type=click.Path(path_type=Path))
@click.option("-l", "--language", metavar="LANG", help="Start LANG.po, or add new texts to it.")
@click.option(
    "-o", "--out", type=click.Path(path_type=Path), help="Default: in the mod's locale folder."
)
def template(mods: tuple[Path, ...], language: str | None, out: Path | None) -> None:
    """Write the texts of mods, given by folder or id, into a gettext file to translate.

    The name glowsnake stands for the game itself. The mods' Python is run.
    """
    from glowsnake import tools

    say(f"Wrote {tools.write_template(mods or [Path()], language, out)}")
