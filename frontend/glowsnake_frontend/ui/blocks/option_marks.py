"""A line above a chooser, with a dot or a lock for each of its options."""

from collections.abc import Sequence

from glowsnake_frontend.ui.controls.rows import PAD, Row
from glowsnake_frontend.ui.layouts import Area
from glowsnake_frontend.ui.painter import Painter

_PITCH = 26


class OptionMarks(Row):
    focusable = False
    height = 22

    def __init__(self, locked: Sequence[bool], chosen: int) -> None:
        super().__init__("")
        self.locked, self._chosen = locked, chosen

    def draw(self, paint: Painter, area: Area) -> None:
        """If there is no room for all, those round the chosen one."""
        room = max(int((area.width - 2 * PAD) // _PITCH), 1)
        first = max(min(self._chosen - room // 2, len(self.locked) - room), 0)
        shown = range(first, min(first + room, len(self.locked)))
        for option, mark in zip(shown, area.row(*[_PITCH] * len(shown)), strict=True):
            chosen = option == self._chosen
            color = paint.frame.animation.frame_color if chosen else paint.dim
            if self.locked[option]:
                paint.icon(mark, "lock", 18 if chosen else 13, color)
            else:
                size = 12 if chosen else 6
                paint.pill(mark.around(size, size), color)
