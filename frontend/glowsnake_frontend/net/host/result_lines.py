"""What mods add to the result of a hosted game, as lines that every guest gets."""

from glowsnake import Game, SceneLine
from glowsnake.blocks import Button, Text
from glowsnake.internal import Window, lines_of


def result_lines(window: Window, game: Game) -> tuple[SceneLine, ...]:
    """Buttons are left out: they act on the host's window and profile, which are no guest's."""
    notes = [Text(note, centered=True) for note in window.result_notes(game)]
    blocks = [block for block in window.result_blocks(game) if not isinstance(block, Button)]
    return lines_of([*notes, *blocks])
