"""Where each player's clicks land: under the mouse, or under a gamepad's cursor."""

import math

from glowsnake import Cell
from glowsnake_frontend.render.colors import rgb
from glowsnake_frontend.render.frame import Frame
from glowsnake_frontend.render.layout import Layout
from glowsnake_frontend.render.view import Point, View
from glowsnake_frontend.screens.screen import Screen

_DEAD_ZONE = 0.2
_CELLS_A_SECOND = 24  # at full tilt


class Aims:
    def __init__(self) -> None:
        self.mouse: Point | None = None
        """In pixels. None once a gamepad has been used, until the mouse moves again."""
        self._layout: Layout | None = None
        self._sticks: dict[int, Point] = {}
        self._cursors: dict[int, Point] = {}
        """Points of the board, by seat."""

    def lean(self, pad: int, x: float, y: float) -> None:
        """A gamepad's right stick has moved. Down is above zero."""
        self._sticks.pop(pad, None)
        if math.hypot(x, y) > _DEAD_ZONE:
            self._sticks[pad], self.mouse = (x, y), None

    def point(self, screen: Screen, x: float, y: float) -> None:
        """The mouse has moved. It takes over from a lone player's cursor."""
        self.mouse = (x, y)
        if len(screen.key_sets) == 1:
            self._cursors.clear()

    def update(self, screen: Screen, seconds: float) -> None:
        """Move the cursors, and tell the screen where each seat aims."""
        layout, seats = self._layout, list(screen.key_sets)
        if not (layout and screen.steers and any(each.aimed for each in screen.actions)):
            screen.aims, self._cursors = {}, {}
            return
        aims: dict[int, Cell] = {}
        under_mouse = self.mouse and layout.cell_at(*self.mouse)
        for player, seat in enumerate(seats):
            sticks = (way for pad, way in self._sticks.items() if len(seats) == 1 or pad == player)
            view = layout.view_of(seat)
            self._move_cursor(screen, seat, view, next(sticks, (0, 0)), seconds)
            if seat in self._cursors:
                aims[seat] = view.nearest_cell(*view.pixel(*self._cursors[seat]))
            elif under_mouse and self._has_mouse(screen, player):
                aims[seat] = under_mouse
        screen.aims = aims

    def _has_mouse(self, screen: Screen, player: int) -> bool:
        return player == (screen.shell.keymap.clicking_player() or 0)

    def _move_cursor(
        self, screen: Screen, seat: int, view: View, stick: Point, seconds: float
    ) -> None:
        """A cursor starts at the head, and stays on its cell until the view would leave it."""
        heads = (
            each.body[0] for each in screen.match.scene.snakes if each.seat == seat and each.body
        )
        at = self._cursors.get(seat) or (next(heads, None) if any(stick) else None)
        if at:
            # Slow near the middle, so that one cell can be picked.
            reach = _CELLS_A_SECOND * math.hypot(*stick) * seconds
            x, y = view.pixel(at[0] + stick[0] * reach, at[1] + stick[1] * reach)
            left, top, width, height = view.floor
            self._cursors[seat] = view.point(
                min(max(x, left), left + width), min(max(y, top), top + height)
            )

    def draw(self, frame: Frame, screen: Screen) -> None:
        self._layout = layout = frame.layout
        half, radius = max(layout.cell * 0.62, 6), 4 * layout.unit
        for snake in frame.animation.scene.snakes:
            if snake.body and screen.steers and (cell := screen.aims.get(snake.seat)):
                view = layout.view_at(*self.mouse) if self.mouse else None
                if snake.seat in self._cursors or not view:
                    view = layout.view_of(snake.seat)
                x, y = view.pixel(*cell)
                box, line = (x - half, y - half, 2 * half, 2 * half), 2 * layout.unit
                frame.signs.box(*box, rgb(snake.color), 0.9, radius=radius, outline=line, fill=0.1)
