"""The `glowsnake mods` commands for many mods at once: sets, and sources with their indexes."""

from pathlib import Path

import click

from glowsnake import GlowsnakeError
from glowsnake_frontend.cli.mods_sharing import follow, force_flag, yes_flag
from glowsnake_frontend.cli.mods_trust import warn_of_refused_code
from glowsnake_frontend.cli.output import print_table, say
from glowsnake_frontend.text.wording import counted


@click.group(invoke_without_command=True)
def sets() -> None:
    """List, save and switch named sets of mods, with their settings and patches."""
    if click.get_current_context().invoked_subcommand is None:
        click.get_current_context().invoke(list_sets)


@sets.command("list")
def list_sets() -> None:
    """Show your sets, and which is in use."""
    from glowsnake import tools

    rows = [
        [
            each.name,
            "in use" if each.in_use else "",
            "the game as it ships" if each.as_shipped else ", ".join(each.mods),
        ]
        for each in tools.named_sets()
    ]
    print_table(["Set", "State", "Mods"], rows)
    say("To keep what you have now: glowsnake mods sets save NAME")
    say("To switch: glowsnake mods sets use NAME")


@sets.command()
@click.argument("name")
def save(name: str) -> None:
    """Keep your switches, settings and patches under a name, in place of any set of that name."""
    from glowsnake import tools

    tools.save_set(name)
    say(f'Saved the set "{name}".')


@sets.command()
@click.argument("name")
def use(name: str) -> None:
    """Switch to a set. What you have now is saved first, if no set has it."""
    from glowsnake import tools

    follow(tools.plan_set(name), yes=False, force=False)


@sets.command()
@click.argument("name")
def delete(name: str) -> None:
    """Forget a set. Its mods stay installed."""
    from glowsnake import tools

    tools.delete_set(name)
    say(f'Deleted the set "{name}".')


@click.command()
@click.argument("out", metavar="OUT.zip", type=click.Path(path_type=Path))
def export(out: Path) -> None:
    """Write your mods, switches, settings and patches as a set, for a friend to install."""
    from glowsnake import tools

    out = out / "mods.zip" if out.is_dir() else out
    ids = tools.export_set(out)
    say(f"Exported {out}, with {counted(len(ids), 'added mod')}{': ' * bool(ids)}{', '.join(ids)}.")
    warn_of_refused_code()


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
def index(folder: Path) -> None:
    """Write DIR/index.json for the zips in DIR, so that it can be a source. No code is run.

    A zip with errors is left out, and the command then exits 1.
    """
    from glowsnake import tools

    report = tools.write_index(folder)
    for problem in report.problems:
        click.secho(str(problem), fg="yellow" if problem.warning else "red")
    left_out = " The zips with errors are left out." if report.errors else ""
    say(f"Listed {counted(len(report.mods), 'mod')} in {folder / 'index.json'}.{left_out}")
    if report.errors:
        click.get_current_context().exit(1)


@click.command()
@click.argument("words", nargs=-1, metavar="[WORD]...")
def search(words: tuple[str, ...]) -> None:
    """Look for mods in the sources that your config lists. With no word, show them all."""
    from glowsnake import tools

    sources = tools.read_sources()
    if not sources.names:
        raise GlowsnakeError(
            "you have no sources to search. List folders or addresses in mod_sources, under"
            " [options] in your config.toml."
        )
    rows = [
        [
            mod.id,
            mod.version if mod.suits_game else f"{mod.version} (for another Glowsnake)",
            mod.installed_version or "",
            "code" if mod.has_code else "data",
            ": ".join(filter(None, [mod.name if mod.name != mod.id else "", mod.description])),
        ]
        for mod in sources.search(" ".join(words))
    ]
    if rows:
        print_table(["Mod", "Version", "Yours", "Has", "About"], rows)
    elif len(sources.problems) < len(sources.names):
        say("No mod was found.")
    if sources.problems:
        raise GlowsnakeError("\n".join(sources.problems.values()))


@click.command()
@click.argument("ids", nargs=-1, metavar="[ID]...")
@yes_flag
@force_flag
def update(ids: tuple[str, ...], yes: bool, force: bool) -> None:
    """Fetch the newest versions of some mods, or of all that came from your sources.

    A version that would break another mod is passed over, unless you add --force.
    """
    from glowsnake import tools

    sources = tools.read_sources()
    plan = tools.plan_update(*ids, sources=sources, breaking=force)
    failed = "" if ids else "\n".join(sources.problems.values())
    if plan.notes or not (failed and plan.is_empty):
        follow(plan, yes=yes, force=force)
    if failed:
        raise GlowsnakeError(failed)


COMMANDS = (sets, export, index, search, update)
