"""The `glowsnake` command. Whatever is slow to import waits until a command needs it."""

import errno
import io
import multiprocessing
import os
import sys
from typing import Any

import click

from glowsnake import GlowsnakeError, mod_watchdog, printable
from glowsnake_frontend.cli.flags import Flags, game_flags
from glowsnake_frontend.cli.mods import mods
from glowsnake_frontend.cli.network import host, join
from glowsnake_frontend.cli.play import clip, open_game, play, shot
from glowsnake_frontend.cli.scenarios import test
from glowsnake_frontend.cli.serve import serve
from glowsnake_frontend.cli.sim import sim
from glowsnake_frontend.system import log_file, stopping

_CANNOT_WRITE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EBADF, errno.EPIPE)


class _Commands(click.Group):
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
    elif flags != Flags():
        raise click.UsageError(
            f"put the options after the command: {context.invoked_subcommand} --..."
        )


for command in (play, shot, clip, sim, test, mods, host, join, serve):
    glowsnake.add_command(command)


def main() -> None:
    multiprocessing.freeze_support()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # the console may lack a mod's characters
            stream.reconfigure(errors="backslashreplace")
    stopping.on_signals(stopping.interrupt, patience_s=2)
    log_file.start()
    mod_watchdog.end_process_if_stuck()
    try:
        try:
            glowsnake(prog_name="glowsnake")
        finally:
            if sys.stdout:  # a windowed program has none
                sys.stdout.flush()
    except OSError as error:
        if error.filename or error.errno not in _CANNOT_WRITE:
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python tries again as it exits
        sys.exit(f"The output cannot be written: {error.strerror}.")
