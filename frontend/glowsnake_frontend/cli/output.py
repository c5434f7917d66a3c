"""Prints lines and tables on the terminal. Text from mods is never read as markup."""

from collections.abc import Iterable, Sequence

import click

from glowsnake import printable


def say(line: str) -> None:
    click.echo(printable(line))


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
