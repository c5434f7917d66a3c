"""The `glowsnake mods` commands that send mods, and that change which ones the player has."""

import json
import os
import shlex
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from glowsnake import GlowsnakeError
from glowsnake_frontend.cli.mods_trust import warn_of_refused_code
from glowsnake_frontend.cli.output import say

if TYPE_CHECKING:
    from glowsnake.tools import Arrival, ModPlan

_MOST_PASTED = 1_000_000
_MOST_NAMED = 8
yes_flag = click.option("-y", "--yes", is_flag=True, help="Trust new code, and do not ask.")
force_flag = click.option(
    "--force",
    is_flag=True,
    help="Do not ask before a downgrade, breaking another mod, or replacing a copy of your own.",
)


@click.command()
@click.argument("mod", default=".", type=click.Path(path_type=Path))
@click.option(
    "-o", "--out", type=click.Path(path_type=Path), help="The zip to write. Default: ID.zip, here."
)
def pack(mod: Path, out: Path | None) -> None:
    """Check a mod, given by its folder or id, or a folder of mods, and make a zip to share."""
    from glowsnake import tools

    say(f"Packed {tools.pack(mod, out)}")
    warn_of_refused_code()


@click.command()
@click.argument("mod", default=".", metavar="ID")
def share(mod: str) -> None:
    """Print one line that carries a mod of data, given by its id or folder."""
    from glowsnake import tools

    code = tools.share_code(mod)
    say(code.text)
    for needed in code.needs:
        click.echo(f'Your friend also needs the mod "{needed}".', err=True)


@click.command()
@click.argument("words", nargs=-1, required=True, metavar="WHAT...")
@yes_flag
@force_flag
def install(words: tuple[str, ...], yes: bool, force: bool) -> None:
    """Install a zip, a folder, a set, a share code, or a mod by its name from your sources.

    All of it is installed, or none. With - for WHAT, a code is read from the input.
    """
    from glowsnake import tools

    what = [Path(word) if _is_a_path(word) else word for word in words]
    if words == ("-",):
        pasted = sys.stdin.buffer.read(_MOST_PASTED)
        what = [pasted.decode(json.detect_encoding(pasted), errors="replace")]
    elif any(isinstance(each, str) and tools.has_share_code(each) for each in what):
        # The shell has split a message, or a code that was wrapped. Files beside it still count.
        files = [word for word in words if _is_a_file(word)]
        what = [*map(Path, files), " ".join(word for word in words if word not in files)]
    follow(tools.plan_install(*what), yes=yes, force=force)


def _is_a_path(word: str) -> bool:
    return _is_a_file(word) or "/" in word or "\\" in word


def _is_a_file(word: str) -> bool:
    """A folder counts too. `Path.exists` would raise on a long word."""
    return word.lower().endswith(".zip") or os.path.exists(word)  # noqa: PTH110


@click.command()
@click.argument("ids", nargs=-1, required=True, metavar="ID...")
@click.option("-y", "--yes", "--force", "force", is_flag=True, help="Even if other mods need it.")
def remove(ids: tuple[str, ...], force: bool) -> None:
    """Take mods out of your mods folder. Their settings stay, and rollback brings them back."""
    from glowsnake import tools

    follow(tools.plan_removal(*ids), yes=False, force=force)


@click.command()
@click.argument("mod_id", metavar="ID")
@yes_flag
@click.option("--force", is_flag=True, help="Do not ask before breaking another mod.")
def rollback(mod_id: str, yes: bool, force: bool) -> None:
    """Go back to the copy of a mod that was last replaced or removed. Again, to undo that."""
    from glowsnake import tools

    follow(tools.plan_rollback(mod_id), yes=yes, force=force, going_back=True)


def follow(plan: "ModPlan", *, yes: bool, force: bool, going_back: bool = False) -> None:
    """Tell the plan, ask what must be asked, carry it out, and say how to undo it."""
    from glowsnake import tools

    for mod in plan.arrivals:
        _introduce(mod)
    for note in plan.notes:
        say(note)
    if plan.is_empty:
        say("Nothing was changed." if plan.notes else "There is nothing newer to install.")
        return
    for broken in plan.breaks:
        say(f'"{broken.id}" will break: it {broken.reason}.')
    risks = [risk for mod in plan.arrivals for risk in _risks(mod, going_back)]
    for risk in risks:
        say(risk)
    if (risks or plan.breaks) and not force:
        _ask("Go ahead?", "--force")
    # Undoing a removal needs no yes: code that was not trusted is just left out again.
    asks = plan.needs_trust and not (going_back and plan.arrivals[0].old_version is None)
    if asks and not yes:
        _ask("Do you trust it?", "--yes")
    for old in tools.carry_out(plan, trust=yes or asks):
        say(f"The old copy is kept in {old}")
    _tell_outcome(plan)
    warn_of_refused_code()


def _introduce(mod: "Arrival") -> None:
    code = "has code, which will run with your rights" if mod.has_code else "is data only"
    say(f'"{mod.id}" {code}.')
    if about := ": ".join(filter(None, [mod.name if mod.name != mod.id else "", mod.description])):
        say(f"  {about}")
    if entries := [f"{kind} {name.partition(':')[2]}" for kind, name in mod.contents]:
        more = f" and {len(entries) - _MOST_NAMED} more" if len(entries) > _MOST_NAMED else ""
        say(f"  It has: {', '.join(entries[:_MOST_NAMED])}{more}.")
    if mod.old_version == mod.version and not mod.is_unchanged:
        say("  It replaces the copy that you have, which has the same version.")
    elif mod.old_version is not None and not mod.is_unchanged:
        say(f"  Version {mod.version} replaces {mod.old_version}.")
    if mod.replaces_bundled:
        say("  It takes the place of the mod of that id that comes with the game.")


def _risks(mod: "Arrival", going_back: bool) -> list[str]:
    risks = []
    if mod.is_downgrade and not going_back:
        risks.append(f'This is a downgrade: "{mod.id}" {mod.version} is older than yours.')
    if mod.edited:
        risks.append(f"{mod.target} is your own, or has been edited since it was installed.")
    elif mod.changes_origin:
        risks.append(f'Your "{mod.id}" did not come from {mod.source}, and may be another mod.')
    return risks


def _tell_outcome(plan: "ModPlan") -> None:
    from glowsnake import internal

    states = {}
    with suppress(GlowsnakeError):  # a config that cannot be read is no fault of this command
        states = internal.selected()
    for mod in plan.arrivals:
        done = "You already have" if mod.is_unchanged else "Installed"
        say(f"{done} {_named(mod.id, mod.version)} in {mod.target}")
        if mod.old_version is not None and not mod.is_unchanged:
            say(f"To undo it: glowsnake mods rollback {mod.id}")
        if (info := states.get(mod.id)) and info.state == "off" and not plan.set_name:
            say(f"It is off. Switch it on with: glowsnake mods enable {mod.id}")
        elif info and info.state == "left out" and not info.awaits_trust:
            say(f"It is not in use: it {info.reason}.")
    for gone in plan.departures:
        say(f"Removed {_named(gone.id, gone.version)}.")
        say(f"To undo it: glowsnake mods rollback {gone.id}")
    if plan.set_name:
        say(f'The set "{plan.set_name}" is in use.')
        for state, ids in (("on", plan.switched_on), ("off", plan.switched_off)):
            if ids:
                say(f"Now {state}: {', '.join(ids)}")
        if plan.kept_as != plan.set_name:
            say(f"To go back: glowsnake mods sets use {shlex.quote(plan.kept_as)}")


def _named(mod_id: str, version: str) -> str:
    return f'"{mod_id}"' if version == "0" else f'"{mod_id}" {version}'


def _ask(question: str, flag: str) -> None:
    try:
        agreed = click.confirm(question)
    except click.Abort:
        click.echo()
        agreed = False
    if not agreed:
        raise GlowsnakeError(f"Nothing was changed. To go ahead unasked, add {flag}.")


COMMANDS = (pack, share, install, remove, rollback)
