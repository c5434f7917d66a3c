"""What mods add to the result of a hosted game, as lines that every guest gets."""

from typing import Any

from glowsnake import Game, SceneLine
from glowsnake.blocks import Button, Text
from glowsnake.internal import Window, lines_of

_Profiles = dict[str, dict[Any, Any]]


def result_lines(window: Window, game: Game) -> tuple[SceneLine, ...]:
    """Buttons are left out: they act on the host's window and profile, which are no guest's."""
    notes = [Text(note, centered=True) for note in window.result_notes(game)]
    blocks = [block for block in window.result_blocks(game) if not isinstance(block, Button)]
    return lines_of([*notes, *blocks])


class UnkeptProfiles:
    """For a host with no window, at which nobody plays: the game's own, which are not stored."""

    def __init__(self, game: Game) -> None:
        self._game = game

    def read(self) -> _Profiles:
        return self._game.profiles

    def merge(self, before: _Profiles, now: _Profiles) -> bool:
        return True

    def sync(self, game: Game) -> None:
        """They are the game's already."""
