"""`glowsnake test`."""

import textwrap
from pathlib import Path

import click

import glowsnake
from glowsnake import internal, printable


@click.command()
@click.argument("paths", nargs=-1, metavar="[PATH]...", type=click.Path(path_type=Path))
def test(paths: tuple[Path, ...]) -> None:
    """Run the scenarios in test_*.toml files.

    A PATH is a file, a folder or an installed mod's id. With none, runs those of the current
    folder, or else those of your mods, or else the game's own. A mod's code runs if it is trusted,
    or in a folder that you give. A mod with code that you have switched off is tested only by name.
    """
    from glowsnake.testing import find_scenario_files, run_scenario_file

    internal.watch_given_mods()
    paths = paths or _here()
    given = [path for path in paths if path.exists()]
    if len(given) < len(paths) or not paths:
        mods = glowsnake.load(player=True, safe=True).mods.values()
        given += [Path(mod.folder) for mod in mods if mod.origin == "pip"]
    files = [file for path in paths or _usual() for file in find_scenario_files(located(path))]
    if not paths:
        files = _without_switched_off(files)
    passed = failed = 0
    for file in files:
        for result in run_scenario_file(file, named=file in paths, given=given):
            if result.failure:
                failed += 1
                click.secho(
                    printable(f"FAILED {result.file}:{result.line}: {result.name}"), fg="red"
                )
                click.echo(textwrap.indent(result.failure, "    "))
            else:
                passed += 1
    if not files:
        click.echo("Found no scenarios. They go in tests/test_*.toml, in a mod's folder.", err=True)
    click.secho(f"{passed} passed, {failed} failed", fg="red" if failed or not passed else "green")
    if failed or not passed:
        click.get_current_context().exit(1)


def _here() -> tuple[Path, ...]:
    """The current folder, if it is a mod or has tests.

    Others are skipped, since testing a folder runs its code.
    """
    patterns = ("[tT][eE][sS][tT]_*.[tT][oO][mM][lL]", "[mM][oO][dD].[tT][oO][mM][lL]")
    return (Path(),) if any(any(Path().glob(pattern)) for pattern in patterns) else ()


def _usual() -> list[Path]:
    from glowsnake.testing import find_scenario_files

    own = glowsnake.home() / "mods"
    if own.is_dir() and find_scenario_files(own):
        return [own]
    return [place for place in glowsnake.load(player=True, safe=True).places if place.is_dir()]


def _without_switched_off(files: list[Path]) -> list[Path]:
    """Leave out the scenarios that would run code which the player has switched off, and say so."""
    for mod in glowsnake.load(player=True, safe=True).mods.values():
        if not (mod.switched_off and mod.has_code) or mod.shipped:
            continue
        folder = Path(mod.folder).resolve()
        others = [file for file in files if not file.resolve().is_relative_to(folder)]
        if others != files:
            remedy = f"To test it: glowsnake test {mod.id}"
            click.echo(f'Skipped "{mod.id}", which is switched off. {remedy}', err=True)
        files = others
    return files


def located(path: Path) -> Path:
    """A path that exists, or else the folder of the installed mod with that id."""
    if path.exists():
        return path
    mods = glowsnake.load(player=True, safe=True).mods
    if str(path) not in mods:
        raise glowsnake.GlowsnakeError(f"there is no file, folder or mod {path}.")
    return Path(mods[str(path)].folder)
