"""`glowsnake mods trust`, `untrust` and `retry`."""

import click

import glowsnake
from glowsnake import ModInfo
from glowsnake_frontend.cli.output import say


@click.command()
@click.argument("names", nargs=-1, required=True, metavar="ID...")
@click.option("--editing", is_flag=True, help="You write it: trust its folder whatever is edited.")
def trust(names: tuple[str, ...], editing: bool) -> None:
    """Let mods' code run, as it is now. It can do anything that you can.

    An ID may also be the folder of a mod that is not installed.
    """
    from glowsnake import internal

    catalog = glowsnake.load(player=True, safe=True)
    for mod_id, needed in internal.trust(catalog, names, editing=editing).items():
        if not needed:
            say(f'"{mod_id}" has no code that needs trust.')
            continue
        extent = ", whatever you edit" if editing else " until its code changes"
        say(f'"{mod_id}" is trusted{extent}.')
        if mod_id in catalog.mods and catalog.mods[mod_id].state == "off":
            say(f"It is off. Switch it on with: glowsnake mods enable {mod_id}")


@click.command()
@click.argument("names", nargs=-1, required=True, metavar="ID...")
def untrust(names: tuple[str, ...]) -> None:
    """Take back your trust in mods' code. They stay installed, and are left out."""
    from glowsnake import internal

    for mod_id in internal.untrust(glowsnake.load(player=True, safe=True), names):
        say(f'"{mod_id}" is not trusted.')


@click.command()
@click.argument("names", nargs=-1, required=True, metavar="ID...")
def retry(names: tuple[str, ...]) -> None:
    """Load mods again that were left out for crashing the game."""
    from glowsnake import internal, tools

    retried = internal.retry(names)
    for mod_id in map(tools.id_from, names):
        news = "will be tried again" if mod_id in retried else "has not crashed the game"
        say(f'"{mod_id}" {news}.')


def warn_of_refused_code() -> None:
    """Warn of mods whose code is refused, for commands that do not list them anyway.

    No added code is run.
    """
    from glowsnake import internal

    try:
        mods = internal.selected()
    except glowsnake.GlowsnakeError:  # the command itself may not need the config
        return
    for mod in mods.values():
        if mod.state == "left out" and (mod.awaits_trust or mod.crashed):
            warn_left_out(mod)


def warn_left_out(mod: ModInfo) -> None:
    warning = f'warning: the mod "{mod.id}" is left out: it {mod.reason}.'
    click.echo(glowsnake.printable(warning), err=True)
