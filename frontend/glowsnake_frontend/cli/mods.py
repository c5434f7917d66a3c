"""`glowsnake mods`."""

from dataclasses import replace
from pathlib import Path

import click

import glowsnake
from glowsnake import Catalog
from glowsnake_frontend.cli import mods_collections, mods_sharing
from glowsnake_frontend.cli.flags import Flags, mod_flags
from glowsnake_frontend.cli.mods_explain import explain
from glowsnake_frontend.cli.mods_new import new
from glowsnake_frontend.cli.mods_template import template
from glowsnake_frontend.cli.mods_trust import retry, trust, untrust, warn_left_out
from glowsnake_frontend.cli.output import print_json, print_table, reserve_stdout, say
from glowsnake_frontend.text.wording import counted

_KEYS = ("id", "version", "state", "has_code", "origin", "reason")
_TRUSTED = {"trusted": "trusted", "editing": "trusted, whatever you edit"}


@click.group(
    commands=[
        new,
        explain,
        template,
        trust,
        untrust,
        retry,
        *mods_sharing.COMMANDS,
        *mods_collections.COMMANDS,
    ]
)
def mods() -> None:
    """List, make, check, share, install and trust mods."""


@mods.command("list")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, for programs.")
@mod_flags
def list_mods(flags: Flags, as_json: bool) -> None:
    """Show every mod, whether it is on and why, and whether it has code. No added code is run."""
    from glowsnake import internal

    catalog = replace(flags, safe=True).load(quiet=True)
    catalog, found = (catalog, dict(catalog.mods)) if flags.safe else internal.preview(catalog)
    for problem in catalog.problems:
        click.echo(str(problem), err=True)
    if as_json:
        print_json({"mods": [{key: getattr(mod, key) for key in _KEYS} for mod in found.values()]})
        return
    rows = [
        [
            mod.id,
            mod.version,
            mod.origin,
            "code" if mod.has_code else "data",
            mod.state,
            mod.reason.removeprefix("is ") or _TRUSTED.get(mod.trust, ""),
        ]
        for mod in found.values()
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
    config and all added mods, switched on or off. Code is run if it is trusted or in a folder that
    you give, and never from a zip that you give.
    """
    from glowsnake import tools
    from glowsnake_frontend.audio.music_files import loop_problems
    from glowsnake_frontend.render.overlay.missing_letters import font_problems

    report = tools.check(paths, safe=safe)
    problems = [*report.problems, *(p for each in report.translations for p in font_problems(each))]
    problems += loop_problems(report.music)
    for problem in problems:
        click.secho(str(problem), fg="yellow" if problem.warning else "red")
    errors, warnings = len(report.errors), len(problems) - len(report.errors)
    found = f"{counted(errors, 'error')}, {counted(warnings, 'warning')}"
    say(f"Checked {counted(len(report.mods), 'mod')}: {found}.")
    if errors:
        click.get_current_context().exit(1)


@mods.command()
@click.argument("names", nargs=-1, required=True, metavar="ID...")
def enable(names: tuple[str, ...]) -> None:
    """Switch mods, or single foods, on in your config.toml."""
    _switch(names, on=True)


@mods.command()
@click.argument("names", nargs=-1, required=True, metavar="ID...")
def disable(names: tuple[str, ...]) -> None:
    """Switch mods, or single foods, off in your config.toml."""
    _switch(names, on=False)


def _food(catalog: Catalog, name: str) -> str | None:
    """The id of the one food with this name. None if several have it, or if a mod does."""
    foods = [*catalog.content("food"), *catalog.left_out("food")]
    matches = [food for food in foods if name in (food, food.partition(":")[2])]
    return matches[0] if len(matches) == 1 and name not in catalog.mods else None


def _switch(names: tuple[str, ...], *, on: bool) -> None:
    from glowsnake.internal import retry as forget_crashes
    from glowsnake.tools import id_from

    # Load without running code, so that a mod which hangs can still be switched off.
    before = glowsnake.load(player=True, safe=True)
    foods = {name: food for name in names if (food := _food(before, name))}
    ids = [id_from(name) for name in names if name not in foods]
    glowsnake.load(player=True, safe=True, disable=ids)  # refuses an unknown id
    keys = [
        *(("mods", id_) for id_ in ids),
        *(("patch", "food", f, "enabled") for f in foods.values()),
    ]
    glowsnake.edit_config(dict.fromkeys(keys, on))
    forget_crashes(ids if on else ())
    catalog = glowsnake.load(player=True)
    for food in foods.values():
        say(f'The food "{food}" {catalog.left_out("food").get(food, "is on")}.')
    for ruleset, reason in catalog.left_out("ruleset").items():
        if ruleset in before.content("ruleset"):
            say(f'The ruleset "{ruleset}" {reason}.')
    for mod in catalog.mods.values():
        if mod.id in ids and mod.state in ("on", "off"):
            code = " It has code, which runs with your rights." if on and mod.has_code else ""
            say(f'"{mod.id}" is {mod.state}.{code}')
        elif mod.id in ids:
            say(f'"{mod.id}" is switched on, but not in use: it {mod.reason}.')
        elif mod.because_of in ids:
            say(f'"{mod.id}" is {mod.state}: it {mod.reason}.')
        elif mod.state == "left out":
            warn_left_out(mod)
    for problem in catalog.problems:
        if problem.mod in ids:
            click.echo(str(problem), err=True)


@mods.command()
@mod_flags
def schema(flags: Flags) -> None:
    """Print a JSON Schema for mod.toml, with the effects and fields that mods add."""
    from glowsnake.tools import mod_schema

    reserve_stdout()
    print_json(mod_schema(flags.load()), indent=1)
