"""Measures and draws the lines of a panel. Places are in pixels, and constants in units."""

from itertools import pairwise

from glowsnake import Scene, SceneLine
from glowsnake_frontend.render.colors import WHITE, Color, mix, rgb
from glowsnake_frontend.render.layout import Box
from glowsnake_frontend.render.overlay.layer import LEFT, MIDDLE, RIGHT, Layer
from glowsnake_frontend.text.language import nicknames, tr_content

_SIZE = 13
_SIZES = {"heading": 16, "note": 12, "headings": 11}
_WRAPPED = ("text", "note", "heading", "bar")
_MOST_ROWS = 4
_PITCH = 1.35
_ICON, _ICON_ROOM = 15, 20
_UNDER_THE_TEXT = {"bar": 8, "button": 12, "curve": 30, "columns": 30}


class LinePainter:
    def __init__(self, layer: Layer, scene: Scene, unit: float, growth: float) -> None:
        """`growth` is the player's text size, which the layer applies to the letters."""
        self._layer, self._unit, self._growth = layer, unit, growth
        self._roundness = scene.theme.roundness
        self._ink, self._dim = rgb(scene.theme.text), rgb(scene.theme.dim_text)
        self._keep = nicknames(scene.snakes)

    def height(self, line: SceneLine, width: float, most: float, *, wraps: bool) -> float:
        """0 if it cannot be made to fit in a height of `most`."""
        if line.kind == "picture":
            return max(min(line.height * self._unit, width, most), 0)
        pitch, under = self._pitch(line), _UNDER_THE_TEXT.get(line.kind, 2) * self._unit
        rows = min(int((most - under) // pitch), _MOST_ROWS if wraps else 1)
        if rows > 1:
            room = self._room_for_text(line, width)
            rows = len(self._wrapped(line, room, rows)) if line.kind in _WRAPPED else 1
        return rows * pitch + under if rows > 0 else 0

    def draw(self, line: SceneLine, box: Box, accent: Color, key: str = "") -> None:
        """`accent` is for a line with no colour of its own, and `key` is a button's."""
        left, top, width, height = box
        color = rgb(line.color) if line.color else accent
        match line.kind:
            case "picture":
                tint = color if line.color else WHITE
                self._layer.icon(
                    line.icon, left + width / 2, top + height / 2, min(width, height), tint
                )
            case "cells" | "headings":
                self._cells(line, box)
            case "button":
                self._button(line, box, color, key)
            case "bar":
                label_height = height - _UNDER_THE_TEXT["bar"] * self._unit
                self._words(line, (left, top, width, label_height), color)
                self._bar(line, left, top + label_height, width, color)
            case "curve" | "columns":
                self._words(line, (left, top, width, self._pitch(line)), color)
                below = self._pitch(line) + 2 * self._unit
                self._chart(line, (left, top + below, width, height - below - self._unit), color)
            case _:
                self._words(line, box, color)

    def _size(self, line: SceneLine) -> float:
        return _SIZES.get(line.kind, _SIZE) * self._unit

    def _pitch(self, line: SceneLine) -> float:
        return self._size(line) * self._growth * _PITCH

    def _said(self, text: str) -> str:
        return tr_content(text, self._keep)

    def _room_for_text(self, line: SceneLine, width: float) -> float:
        room = width - (_ICON_ROOM * self._unit if line.icon else 0)
        if line.aside:
            aside = self._layer.measure(self._said(line.aside), self._size(line), bold=True)
            room -= min(aside, width / 2) + 6 * self._unit
        return max(room, 0)

    def _wrapped(self, line: SceneLine, room: float, most: int) -> tuple[str, ...]:
        """A heading is bold, and so wider than what `wrap` measures."""
        room *= 0.92 if line.kind == "heading" else 1
        return self._layer.wrap(self._said(line.text), self._size(line), room, most=most)

    def _words(self, line: SceneLine, box: Box, color: Color, opacity: float = 1) -> None:
        layer, unit, (left, top, width, height) = self._layer, self._unit, box
        size, pitch, room = self._size(line), self._pitch(line), self._room_for_text(line, width)
        y, plain = top + pitch / 2 + unit, self._dim if line.kind == "note" else self._ink
        ink = mix(color, self._ink, 0.25) if line.color else plain
        if line.aside:
            aside, figure = self._said(line.aside), mix(color, self._ink, 0.4)
            layer.text(
                aside,
                left + width,
                y,
                size,
                figure,
                opacity,
                align=RIGHT,
                bold=True,
                room=width / 2,
            )
        if line.icon:
            tint = self._dim if line.kind == "note" and not line.color else color
            layer.icon(line.icon, left + _ICON / 2 * unit, y, _ICON * unit, tint, opacity)
            left += _ICON_ROOM * unit
        most = int(height / pitch + 0.01)
        rows = self._wrapped(line, room, most) if most > 1 else (self._said(line.text),)
        align, bold = MIDDLE if line.centered else LEFT, line.kind == "heading"
        for number, row in enumerate(rows):
            place = (left + room * align, y + number * pitch)
            layer.text(row, *place, size, ink, opacity, align=align, bold=bold, room=room)

    def _bar(self, line: SceneLine, left: float, top: float, width: float, color: Color) -> None:
        y, thick = round(top + self._unit), max(round(4 * self._unit), 2)
        radius = thick * self._roundness
        self._layer.box(left, y, width, thick, color, 0.22, radius=radius)
        for share in filter(None, line.shares[:1]):
            self._layer.box(left, y, width * share, thick, color, radius=radius)

    def _cells(self, line: SceneLine, box: Box) -> None:
        """The first column is twice as wide as the others, which usually hold figures."""
        left, top, width, height = box
        part, size = width / (len(line.cells) + 1), self._size(line)
        ink = self._dim if line.kind == "headings" else self._ink
        for column, cell in enumerate(line.cells):
            x, align, room = left + (column + 2) * part, RIGHT, part - 3 * self._unit
            if column == 0:
                x, align, room = left, LEFT, 2 * part
            self._layer.text(
                self._said(cell), x, top + height / 2, size, ink, align=align, room=room
            )

    def _button(self, line: SceneLine, box: Box, color: Color, key: str) -> None:
        unit, (left, top, width, height) = self._unit, box
        opacity = 0.4 if line.button is None else 1
        self._layer.box(
            round(left),
            round(top + 2 * unit),
            round(width),
            round(height - 4 * unit),
            color,
            0.8 * opacity,
            radius=6 * unit * self._roundness,
            outline=max(round(unit), 1),
            fill=0.14,
        )
        left, width, y = left + 7 * unit, width - 14 * unit, top + height / 2
        if key:
            taken = self._layer.text(key, left, y, 11 * unit, self._dim, opacity, bold=True)
            left, width = left + taken + 6 * unit, width - taken - 6 * unit
        pitch = self._pitch(line)
        self._words(line, (left, y - pitch / 2 - unit, width, pitch), color, opacity)

    def _chart(self, line: SceneLine, box: Box, color: Color) -> None:
        left, top, width, height = box
        step, bottom = width / max(len(line.shares), 1), top + height
        self._layer.box(left, round(bottom), width, 1, self._dim, 0.4)
        points = [
            (left + (place + 0.5) * step, bottom - share * height)
            for place, share in enumerate(line.shares)
        ]
        if line.kind == "curve":
            for start, end in pairwise(points):
                self._layer.line(start, end, 1.5 * self._unit, color)
        else:
            for x, y in points:
                self._layer.box(x - step * 0.4, y, step * 0.8, bottom - y, color)
