"""`glowsnake mods`."""

import json
from pathlib import Path

import click

import glowsnake
from glowsnake_frontend.cli.mods_explain import explain
from glowsnake_frontend.cli.mods_new import new
from glowsnake_frontend.cli.mods_sharing import install, pack
from glowsnake_frontend.cli.options import GameOptions, mod_options
from glowsnake_frontend.cli.tables import counted, print_table, say


@click.group(commands=[new, explain, pack, install])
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
            say(f'The {kind} "{full_id}" {reason}.')
    say(f"Your mods go in {glowsnake.home() / 'mods'}")


@mods.command()
@click.argument("paths", nargs=-1, metavar="[PATH]...", type=click.Path(path_type=Path))
@click.option("--safe", is_flag=True, help="Run none of their code, and so check less.")
def check(paths: tuple[Path, ...], safe: bool) -> None:
    """Report every mistake as file:line: message, and exit 1 on an error.

    A PATH is a mod, a folder of mods, a zip or an installed mod's id. With none, checks your
    config and all added mods, switched on or off.
    """
    from glowsnake import tools

    report = tools.check(paths, safe=safe)
    for problem in report.problems:
        click.secho(str(problem), fg="yellow" if problem.warning else "red")
    errors, warnings = len(report.errors), len(report.problems) - len(report.errors)
    found = f"{counted(errors, 'error')}, {counted(warnings, 'warning')}"
    say(f"Checked {counted(len(report.mods), 'mod')}: {found}.")
    if errors:
        click.get_current_context().exit(1)


@mods.command()
@click.argument("names", nargs=-1, required=True, metavar="ID...")
def enable(names: tuple[str, ...]) -> None:
    """Switch mods on in your config.toml."""
    _switch(names, on=True)


@mods.command()
@click.argument("names", nargs=-1, required=True, metavar="ID...")
def disable(names: tuple[str, ...]) -> None:
    """Switch mods off in your config.toml."""
    _switch(names, on=False)


def _switch(names: tuple[str, ...], *, on: bool) -> None:
    from glowsnake.tools import id_from

    ids = [id_from(name) for name in names]
    # Refuses an unknown id. No code is run yet: a mod that hangs must be possible to switch off.
    glowsnake.load(player=True, safe=True, disable=names)
    glowsnake.edit_config({("mods", mod_id): on for mod_id in ids})
    catalog = glowsnake.load(player=True)
    for mod in catalog.mods.values():
        if mod.id in ids and mod.state in ("on", "off"):
            code = " It has code, which runs with your rights." if on and mod.has_code else ""
            say(f'"{mod.id}" is {mod.state}.{code}')
        elif mod.id in ids:
            say(f'"{mod.id}" is switched on, but not in use: it {mod.reason}.')
        elif any(f'"{mod_id}"' in mod.reason for mod_id in ids):
            say(f'"{mod.id}" is {mod.state}: it {mod.reason}.')
    for problem in catalog.problems:
        if problem.mod in ids:
            click.echo(str(problem), err=True)


@mods.command()
@mod_options
def schema(options: GameOptions) -> None:
    """Print a JSON Schema for mod.toml, with the effects and fields that mods add."""
    from glowsnake.tools import mod_schema

    click.echo(json.dumps(mod_schema(options.load()), indent=1))
