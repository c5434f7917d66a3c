"""Prints lines and tables on the terminal. Text from mods is never read as markup."""

import json
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import redirect_stdout
from typing import TypeVar

import click

from glowsnake import printable

Played = TypeVar("Played")


def say(line: str) -> None:
    click.echo(printable(line))


def reserve_stdout() -> None:
    """From now on only `print_json` writes to stdout. What mods print goes to stderr."""
    context, stream = click.get_current_context(), sys.stdout
    if stream and stream is sys.__stdout__:  # workers and mods' subprocesses share the descriptor
        stream = context.with_resource(os.fdopen(os.dup(1), "w", encoding="ascii"))
        os.dup2(2, 1)
    context.meta["stdout"] = stream
    context.with_resource(redirect_stdout(sys.stderr))


def print_json(data: object, indent: int | None = None) -> None:
    click.echo(json.dumps(data, indent=indent), click.get_current_context().meta.get("stdout"))


def with_progress(games: Iterable[Played], total: int) -> Iterator[Played]:
    """The same games, with a progress bar if there is a terminal to show it."""
    if not sys.stderr.isatty():
        yield from games
        return
    from rich.console import Console
    from rich.progress import track

    yield from track(games, "Playing", total, console=Console(stderr=True), transient=True)


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    table = Table(
        *(Column(heading, overflow="fold") for heading in headings),
        box=box.SIMPLE_HEAD,
        show_edge=False,
    )
    for row in rows:
        table.add_row(*(Text(printable(str(cell))) for cell in row))
    console = Console()
    if not console.is_terminal:
        console.width = 10_000  # one line for each row, for grep
    console.print(table)
