"""The commands that mods add."""

from collections.abc import Collection
from dataclasses import replace
from typing import TYPE_CHECKING

import click

from glowsnake import GlowsnakeError, printable
from glowsnake_frontend.cli.flags import Flags, split_mod_flags

if TYPE_CHECKING:
    from glowsnake.internal import Addition


def help_rows(flags: Flags, reserved: Collection[str]) -> list[tuple[str, str]]:
    """What to type for each command, and what it does. No mod's code runs."""
    rows = []
    for each in flags.additions("command"):
        about = str(each.table.get("description", ""))[:200]
        if each.refusal:
            about += f" Its mod {each.refusal}."
        typed = each.id if each.typed in reserved else each.typed
        rows.append((printable(typed), printable(about.strip())))
    return sorted(rows)


def find(name: str, flags: Flags) -> click.Command | None:
    """The command that a name or an id means."""
    listed = flags.additions("command")
    if meant := next((each for each in listed if name in (each.typed, each.id)), None):
        return _ModCommand(name, meant, flags)
    if ids := [each.id for each in listed if each.name == name]:
        raise click.UsageError(printable(f"{name} could be {' or '.join(ids)}. Use a full id."))
    return None


class _ModCommand(click.Command):
    """It has no options of its own: all but the flags that load mods go to its function."""

    def __init__(self, name: str, addition: "Addition", flags: Flags) -> None:
        super().__init__(name, add_help_option=False)
        self._addition, self._flags = addition, flags
        self._arguments: list[str] = []

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        self._arguments = split_mod_flags(args)[1]
        return []

    def invoke(self, ctx: click.Context) -> None:
        from glowsnake.internal import call_addition
        from glowsnake_frontend.player.profile import Profile

        addition, flags = self._addition, self._flags
        if addition.refusal:
            raise GlowsnakeError(
                f'{self.name} is a command of the mod "{addition.mod}", which {addition.refusal}.'
            )
        if addition.is_off:
            flags = replace(flags, enable=(*flags.enable, addition.mod))
        profile = Profile()
        status = call_addition(flags.load(), "command", addition.id, self._arguments, profile)
        for line in profile.news:
            click.echo(printable(line), err=True)
        if not (status is None or (isinstance(status, int) and 0 <= status <= 255)):
            raise GlowsnakeError(
                f"the command {addition.id} must return an exit status from 0 to 255, or nothing."
            )
        ctx.exit(int(status or 0))
