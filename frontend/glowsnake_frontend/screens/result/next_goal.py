"""The one thing that a result offers to win next."""

from glowsnake import Game
from glowsnake.internal import Window
from glowsnake_frontend.text.language import tr
from glowsnake_frontend.ui.blocks.bar import BarRow
from glowsnake_frontend.ui.controls.rows import Row


def next_goal_rows(window: Window, game: Game) -> list[Row]:
    """One row, or none if no mod has anything to offer."""
    if not (bar := window.nearly_won(game)):
        return []
    row = BarRow(bar)
    row.label = tr("Next: {goal}", goal=row.label)
    return [row]
