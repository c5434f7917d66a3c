"""`glowsnake mods pack` and `install`."""

from pathlib import Path

import click

import glowsnake
from glowsnake import GlowsnakeError
from glowsnake_frontend.cli.mods_trust import warn_of_refused_code
from glowsnake_frontend.cli.output import say


@click.command()
@click.argument("mod", default=".", type=click.Path(path_type=Path))
@click.option(
    "-o", "--out", type=click.Path(path_type=Path), help="The zip to write. Default: ID.zip, here."
)
def pack(mod: Path, out: Path | None) -> None:
    """Check a mod, given by its folder or id, and make a zip of it to share."""
    from glowsnake import tools

    say(f"Packed {tools.pack(mod, out)}")
    warn_of_refused_code()


@click.command()
@click.argument("source", metavar="ZIP", type=click.Path(path_type=Path))
@click.option("-y", "--yes", is_flag=True, help="Trust its code, and do not ask.")
@click.option("--force", is_flag=True, help="Do not ask before replacing a copy that you edited.")
def install(source: Path, yes: bool, force: bool) -> None:
    """Check the mods of a zip or a folder, and put all or none of them into your mods folder."""
    from glowsnake import tools

    arrivals = tools.unpacked(source)
    for mod in arrivals:
        code = "has code, which will run with your rights" if mod.has_code else "is data only"
        say(f'"{mod.id}" {code}.')
        if mod.replaces_bundled:
            say("It takes the place of the mod of that id that comes with the game.")
    if not yes and any(mod.has_code for mod in arrivals):
        _ask("Do you trust it?", "--yes")
    for mod in arrivals:
        if mod.edited and not force:
            say(f"{mod.target} is your own, or has been edited since it was installed.")
            _ask("Replace it?", "--force")
    for old in tools.install(arrivals, trust=True):
        say(f"The old copy is kept in {old}")
    states = glowsnake.load(player=True, safe=True).mods
    for mod in arrivals:
        say(f'Installed "{mod.id}" in {mod.target}')
        if states[mod.id].state == "off":
            say(f"It is off. Switch it on with: glowsnake mods enable {mod.id}")
    warn_of_refused_code()


def _ask(question: str, flag: str) -> None:
    try:
        agreed = click.confirm(question)
    except click.Abort:
        click.echo()
        agreed = False
    if not agreed:
        raise GlowsnakeError(f"Nothing was installed. To go ahead unasked, add {flag}.")
