"""Draws counts on a board in the terminal. The shades tell them apart where there is no colour."""

import math
from collections import Counter
from collections.abc import Sequence

from rich.console import Console, Group
from rich.panel import Panel
from rich.text import Text

from glowsnake import Cell, Game, printable

SHADES = (("░░", "#7a5cff"), ("▒▒", "#e040c0"), ("▓▓", "#ff7a45"), ("██", "#ffe45e"))
BAR = 24


def print_map(games: Sequence[Game], cells: Counter[Cell], causes: Counter[str]) -> None:
    (width, height), most = games[0].size, max(cells.values(), default=0)
    walls = set.intersection(*(_walls(game) for game in games))

    def square(cell: Cell) -> tuple[str, str]:
        if cells[cell]:
            return SHADES[_shade(cells[cell], most)]
        return ("##", "#5a6090") if cell in walls else (" ·", "#3a3f66")

    rows = [Text.assemble(*(square((x, y)) for x in range(width))) for y in range(height)]
    title = f"{games[0].rules.name}: {_counted(cells.total(), 'death')}"
    title += f" in {_counted(len(games), 'game')}"
    console = Console()
    console.width = max(console.width, 2 * width + 4)
    console.print(Text(printable(title), style="bold"))
    console.print(Panel.fit(Group(*rows), border_style="#5a6090"))
    if most:
        console.print(_legend(most), end="\n\n")
    for cause, count in causes.most_common():
        bar = "━" * math.ceil(BAR * count / max(causes.values()))
        console.print(Text.assemble(f"{printable(cause):>10} ", (bar, SHADES[1][1]), f" {count}"))


def _walls(game: Game) -> set[Cell]:
    return {tile.cell for tile in game.tiles if getattr(tile.content, "solid", False)}


def _shade(count: int, most: int) -> int:
    return math.ceil(len(SHADES) * count / most) - 1


def _legend(most: int) -> Text:
    legend = Text("Deaths on a cell:")
    for place, shade in enumerate(SHADES):
        if counts := [n for n in range(1, most + 1) if _shade(n, most) == place]:
            span = f"{counts[0]} to {counts[-1]}" if counts[1:] else str(counts[0])
            legend.append("  ").append(*shade).append(f" {span}")
    return legend


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
