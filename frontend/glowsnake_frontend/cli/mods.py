"""`glowsnake mods`."""

import click

from glowsnake import printable
from glowsnake_frontend.cli.options import GameOptions, mod_options
from glowsnake_frontend.cli.tables import print_table


@click.group()
def mods() -> None:
    """List, make, check and share mods."""


@mods.command("list")
@mod_options
def list_mods(options: GameOptions) -> None:
    """Show every mod, whether it is on and why, and whether it has code."""
    catalog = options.load()
    rows = [
        [
            mod.id,
            mod.version,
            mod.origin,
            "code" if mod.has_code else "data",
            mod.state,
            mod.reason.removeprefix("is "),
        ]
        for mod in catalog.mods.values()
    ]
    print_table(["Mod", "Version", "From", "Has", "State", "Why"], rows)
    for kind in ("ruleset", "food"):
        for full_id, reason in catalog.left_out(kind).items():
            click.echo(printable(f'The {kind} "{full_id}" {reason}.'))
