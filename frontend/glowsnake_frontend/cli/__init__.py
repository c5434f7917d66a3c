"""The `glowsnake` command. Whatever is slow to import waits until a command needs it."""

import errno
import io
import multiprocessing
import os
import stat
import sys
from dataclasses import replace
from functools import cached_property
from typing import Any

import click

from glowsnake import GlowsnakeError, mod_watchdog, printable
from glowsnake_frontend.cli.flags import Flags, game_flags, split_mod_flags
from glowsnake_frontend.cli.play import clip, open_game, play, shot
from glowsnake_frontend.platform import log_file, signals

_CANNOT_WRITE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EBADF, errno.EPIPE)
_ARGUMENTS = "arguments"


class _Commands(click.Group):
    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        del self.commands  # so that the property below is used

    @cached_property
    def commands(self) -> dict[str, click.Command]:  # type: ignore[override]
        """The subcommands, imported on first use, since opening the game needs none of them."""
        from glowsnake_frontend.cli import mods, network, scenarios, serve, sim
        from glowsnake_frontend.cli.tournament.command import tournament

        others = sim.sim, scenarios.test, mods.mods, network.host, network.join, serve.serve
        return {str(command.name): command for command in (play, shot, clip, *others, tournament)}

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.meta[_ARGUMENTS] = list(args)
        return super().parse_args(ctx, args)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        """The game's own commands keep their names, and never wait for mods' to be looked up."""
        if cmd_name in self.commands:
            return self.commands[cmd_name]
        from glowsnake_frontend.cli import mod_commands

        return mod_commands.find(cmd_name, split_mod_flags(ctx.meta[_ARGUMENTS])[0])

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        from glowsnake_frontend.cli import mod_commands

        super().format_commands(ctx, formatter)
        flags = split_mod_flags(ctx.meta.get(_ARGUMENTS, []))[0]
        try:
            rows = mod_commands.help_rows(flags, self.commands)
        except GlowsnakeError as error:
            raise click.UsageError(printable(str(error))) from None
        if rows:
            with formatter.section("Commands from mods"):
                formatter.write_dl(rows)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except GlowsnakeError as error:
            log_file.log.info("%s", error)
            for line in str(error).split("\n"):
                click.echo(printable(line), err=True)
            ctx.exit(1)


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="glowsnake")
@game_flags
def glowsnake(flags: Flags) -> None:
    """A neon snake game in which everything is a mod. With no command, opens the game."""
    context = click.get_current_context()
    if context.invoked_subcommand is None:
        open_game(flags, straight_in=False)
        return
    group = context.command
    if isinstance(group, click.Group) and context.invoked_subcommand not in group.commands:
        flags = replace(flags, mods=(), enable=(), disable=(), safe=False)  # they have been read
    if flags != Flags():
        raise click.UsageError(
            f"put the options after the command: {context.invoked_subcommand} --..."
        )


def _is_windows_pipe() -> bool:
    """There, writing to a pipe whose reader has gone, as `head` does, gives EINVAL, not EPIPE."""
    return sys.platform == "win32" and bool(sys.stdout) and stat.S_ISFIFO(os.fstat(1).st_mode)


def main() -> None:
    multiprocessing.freeze_support()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # the console may lack a mod's characters
            stream.reconfigure(errors="backslashreplace")
    signals.on_signals(signals.interrupt, patience_s=2)
    log_file.start()
    mod_watchdog.end_process_if_stuck()
    try:
        try:
            glowsnake(prog_name="glowsnake")
        finally:
            if sys.stdout:  # a windowed program has none
                sys.stdout.flush()
    except OSError as error:
        is_closed_pipe = error.errno == errno.EINVAL and _is_windows_pipe()
        if error.filename or not (is_closed_pipe or error.errno in _CANNOT_WRITE):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python tries again as it exits
        sys.exit(1 if is_closed_pipe else f"The output cannot be written: {error.strerror}.")
