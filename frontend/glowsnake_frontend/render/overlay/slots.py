"""Packs the scene's panels into their slots, and draws them.

A slot takes room from the board, up to a share of the window. Panels that do not fit in it take
turns, a page at a time. A slot never shrinks during a game, so the board does not jump about.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from glowsnake import Scene, SceneLine, ScenePanel
from glowsnake_frontend.render.colors import rgb
from glowsnake_frontend.render.layout import (
    Box,
    Layout,
    SlotRoom,
    card_rows,
    free_height,
    inside,
    unit_of,
)
from glowsnake_frontend.render.overlay.layer import Layer
from glowsnake_frontend.render.overlay.panel_lines import LinePainter
from glowsnake_frontend.text.language import current_translation

PAGE_S = 4.0
_SIDES = ("left", "right")
_SIDE_WIDTH = 170
_NARROWEST_CELL, _WIDEST_CELL, _WIDEST_BAND = 150, 220, 1100
_WIDEST_CAPTION = 640
"""For a panel that is one centred line, which reads badly in a column."""
_NARROWEST_CARD_CELL = 120
_PADDING, _GAP = (9, 5), 6
_CARD_GAP = (12, 0)
_DOTS = 8
"""The room for the dots that count a slot's pages."""
_CARDS_SHARE, _BAND_SHARE, _SIDE_SHARE = 0.16, 0.14, 0.2
"""Of the window: the most that all cards together, the top or the bottom, and one side take."""

_Place = tuple[str, int | None]
"""A slot, and for a card its seat."""


class Button(NamedTuple):
    """A button that somebody at this window can press."""

    seat: int | None
    id: int


@dataclass(frozen=True, slots=True)
class _Piece:
    """A panel, or as much of a tall one as fits on a page."""

    panel: ScenePanel
    lines: list[tuple[SceneLine, float]]
    height: float


@dataclass(frozen=True, slots=True)
class _Grid:
    """How one slot is divided."""

    columns: int
    cell_width: float
    tallest: float
    padding: tuple[float, float]
    gap: tuple[float, float]

    def height_of(self, rows: Sequence[Sequence[_Piece]]) -> float:
        return sum(_height(row) for row in rows) + self.gap[1] * max(len(rows) - 1, 0)

    def pages_of(self, pieces: Sequence[_Piece]) -> list[list[Sequence[_Piece]]]:
        pages: list[list[Sequence[_Piece]]] = []
        for start in range(0, len(pieces), self.columns):
            row = pieces[start : start + self.columns]
            if pages and self.height_of([*pages[-1], row]) <= self.tallest:
                pages[-1].append(row)
            else:
                pages.append([row])
        return pages


def _height(row: Sequence[_Piece]) -> float:
    return max(piece.height for piece in row)


class Slots:
    """The panels of one game on screen."""

    def __init__(self, reloads: int = 0) -> None:
        self.reloads = reloads
        """As `Animation.reloads`. After an edit of the mods, the room is worked out anew."""
        self.room = SlotRoom()
        self.buttons: list[Button] = []
        """In the order of their number keys."""
        self._window: object = None
        self._arranged: object = None
        self._grids: dict[_Place, _Grid] = {}
        self._pages: dict[_Place, list[list[Sequence[_Piece]]]] = {}
        self._drawn_buttons: list[tuple[Box, Button]] = []
        self._drawn: tuple[object, Layer] | None = None
        """The last picture, with all that it depends on besides the arrangement."""

    def arrange(
        self, layer: Layer, scene: Scene, size: tuple[int, int], growth: float, foot: float
    ) -> None:
        """Work out `room`. It costs nothing while the panels stay as they are."""
        panels = _seen_here(scene)
        window = (size, growth, current_translation(), layer.fonts, len(scene.snakes))
        if window != self._window:
            self.room = SlotRoom()
        elif (panels, foot) == self._arranged:
            return
        self._window, self._arranged, self._grids, self._pages = window, (panels, foot), {}, {}
        self._drawn = None
        by_place = defaultdict[_Place, list[ScenePanel]](list)
        # The sides come last, since they get the height that the others leave.
        for panel in sorted(panels, key=lambda panel: panel.slot in _SIDES):
            by_place[panel.slot, panel.seat if panel.slot == "card" else None].append(panel)
        painter = LinePainter(layer, scene, unit_of(size), growth)
        for place, own in by_place.items():
            free = free_height(scene, size, foot, self.room)
            grid = _grid_of(place[0], own, scene, size, growth, free)
            pieces = [piece for panel in own for piece in _pieces(panel, grid, painter)]
            if pieces:
                self._place(place, grid, pieces, unit_of(size))
        self.buttons = _buttons_in(panels, [snake.seat for snake in scene.snakes if snake.human])

    def _place(self, place: _Place, grid: _Grid, pieces: Sequence[_Piece], unit: float) -> None:
        pages = grid.pages_of([piece for piece in pieces if piece.panel.shown])
        self._grids[place], self._pages[place] = grid, pages
        with_hidden, slot, room = grid.pages_of(pieces), place[0], self.room._asdict()
        height = max(map(grid.height_of, (*pages, *with_hidden)))
        height += _DOTS * unit * (len(with_hidden) > 1 or len(pages) > 1)
        if slot in _SIDES:
            room[slot], room["side"] = grid.cell_width, max(room["side"], height)
        else:
            room[slot] = max(room[slot], height)
        self.room = SlotRoom(**room)

    def button_at(self, x: float, y: float) -> Button | None:
        return next((button for box, button in self._drawn_buttons if inside(box, x, y)), None)

    def draw(
        self,
        layer: Layer,
        scene: Scene,
        layout: Layout,
        cards: dict[int, Box],
        growth: float,
        now: float,
    ) -> None:
        """`cards` has the room on each seat's card. Most frames repeat the last one's sprites."""
        seats = [(snake.color, snake.name) for snake in scene.snakes]
        turn = int(now / PAGE_S)
        key = (layout, cards, turn, seats, scene.theme, layer.stamp)
        if self._drawn is None or self._drawn[0] != key:
            self._drawn = (key, layer.blank())
            self._draw_pages(self._drawn[1], scene, layout, cards, growth, turn)
        layer.add(self._drawn[1])

    def _draw_pages(
        self,
        layer: Layer,
        scene: Scene,
        layout: Layout,
        cards: dict[int, Box],
        growth: float,
        turn: int,
    ) -> None:
        self._drawn_buttons = []
        painter = LinePainter(layer, scene, layout.unit, growth)
        for (slot, seat), pages in self._pages.items():
            box = layout.slots.get(slot) if seat is None else cards.get(seat)
            if not (box and pages):
                continue
            page, grid = turn % len(pages), self._grids[slot, seat]
            for piece, cell in _cells(pages[page], grid, box, fills=slot == "card"):
                self._draw_piece(layer, painter, scene, layout.unit, piece, cell, grid)
            if len(pages) > 1:
                height = max(map(grid.height_of, pages)) + _DOTS * layout.unit
                _draw_dots(layer, scene, layout.unit, (*box[:3], height), page, len(pages))

    def _draw_piece(
        self,
        layer: Layer,
        painter: LinePainter,
        scene: Scene,
        unit: float,
        piece: _Piece,
        cell: Box,
        grid: _Grid,
    ) -> None:
        panel, (left, top, width, height) = piece.panel, cell
        colors = (snake.color for snake in scene.snakes if snake.seat == panel.seat)
        accent = rgb(next(colors, scene.theme.accent))
        if panel.slot != "card" and len(panel.lines) > 1:  # a frame holds several lines together
            radius, outline = 8 * unit * scene.theme.roundness, max(round(unit), 1)
            edges = round(left), round(top), round(width), round(height)
            layer.box(*edges, accent, 0.3, radius=radius, outline=outline, fill=0.16)
            top += (height - piece.height) / 2
        left, top, width = (
            left + grid.padding[0],
            top + grid.padding[1],
            width - 2 * grid.padding[0],
        )
        for line, line_height in piece.lines:
            box, key = (left, top, width, line_height), ""
            button = None if line.button is None else Button(panel.seat, line.button)
            if button and button in self.buttons:
                self._drawn_buttons.append((box, button))
                key = str(number) if (number := self.buttons.index(button) + 1) < 10 else ""
            painter.draw(line, box, accent, key)
            top += line_height


def _seen_here(scene: Scene) -> list[ScenePanel]:
    """Off the cards, a seat's panel is for its player. With none here, the first seat's is seen."""
    seats = {snake.seat for snake in scene.snakes if snake.human}
    if not seats:
        owners = (p.seat for p in scene.panels if p.slot != "card" and p.seat is not None)
        seats = {min(owners, default=0)}
    return [
        panel
        for panel in scene.panels
        if panel.lines
        and (panel.seat is not None if panel.slot == "card" else panel.seat in (None, *seats))
    ]


def _buttons_in(panels: Sequence[ScenePanel], seats: Collection[int]) -> list[Button]:
    return [
        Button(panel.seat, line.button)
        for panel in panels
        if panel.shown and (bool(seats) if panel.seat is None else panel.seat in seats)
        for line in panel.lines
        if line.kind == "button" and line.button is not None
    ]


def _grid_of(
    slot: str,
    own: Sequence[ScenePanel],
    scene: Scene,
    size: tuple[int, int],
    growth: float,
    free: float,
) -> _Grid:
    unit, (width, height), panels = unit_of(size), size, len(own)
    padding, gap = (_PADDING[0] * unit, _PADDING[1] * unit), (_GAP * unit, _GAP * unit)
    rows, narrowest_card = card_rows(scene, size)
    if slot == "card":
        room = narrowest_card - 22 * unit
        columns = min(max(int(room / (_NARROWEST_CARD_CELL * unit * growth)), 1), panels)
        tallest = height * _CARDS_SHARE / max(rows, 1) - _DOTS * unit
        gap = (_CARD_GAP[0] * unit, _CARD_GAP[1] * unit)
        return _Grid(columns, room / columns - gap[0], tallest, (0, 0), gap)
    if slot in ("top", "bottom"):
        band = max(min(width - 32 * unit, _WIDEST_BAND * unit), 1) + gap[0]
        columns = min(max(int(band / (_NARROWEST_CELL * unit * growth)), 1), panels)
        has_caption = any(len(each.lines) == 1 and each.lines[0].centered for each in own)
        widest = _WIDEST_CAPTION if has_caption else _WIDEST_CELL
        cell = min(band / columns - gap[0], widest * unit * growth)
        return _Grid(columns, cell, height * _BAND_SHARE - _DOTS * unit, padding, gap)
    tallest = free - _DOTS * unit
    return _Grid(1, min(_SIDE_WIDTH * unit * growth, width * _SIDE_SHARE), tallest, padding, gap)


def _pieces(panel: ScenePanel, grid: _Grid, painter: LinePainter) -> Iterator[_Piece]:
    edges, width = 2 * grid.padding[1], grid.cell_width - 2 * grid.padding[0]
    lines: list[tuple[SceneLine, float]] = []
    height = edges
    for line in panel.lines:
        wanted = painter.height(line, width, grid.tallest - edges, wraps=panel.slot != "card")
        if not wanted:
            continue
        if lines and height + wanted > grid.tallest:
            yield _Piece(panel, lines, height)
            lines, height = [], edges
        lines.append((line, wanted))
        height += wanted
    if lines:
        yield _Piece(panel, lines, height)


def _cells(
    rows: Sequence[Sequence[_Piece]], grid: _Grid, box: Box, *, fills: bool
) -> Iterator[tuple[_Piece, Box]]:
    """A row is centred, unless the cells are stretched until the columns fill the box."""
    left, top, width, _ = box
    pitch = (width + grid.gap[0]) / grid.columns if fills else grid.cell_width + grid.gap[0]
    for row in rows:
        start = left if fills else left + (width + grid.gap[0] - len(row) * pitch) / 2
        for column, piece in enumerate(row):
            yield piece, (start + column * pitch, top, pitch - grid.gap[0], _height(row))
        top += _height(row) + grid.gap[1]


def _draw_dots(layer: Layer, scene: Scene, unit: float, box: Box, page: int, pages: int) -> None:
    left, top, width, height = box
    pitch = min(9 * unit, width / pages)
    radius, y = min(2 * unit, pitch / 2), top + height - 2.5 * unit
    for number in range(pages):
        color = rgb(scene.theme.text if number == page else scene.theme.dim_text)
        x = left + width / 2 + (number - (pages - 1) / 2) * pitch
        layer.disc(x, y, radius if number == page else radius * 0.7, color)
