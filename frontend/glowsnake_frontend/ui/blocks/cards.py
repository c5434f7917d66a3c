"""The cards block, which becomes a row for each line of its grid."""

from collections.abc import Callable, Sequence

from glowsnake.blocks import Action, Block, Card
from glowsnake_frontend.render.colors import WHITE, mix, rgb
from glowsnake_frontend.render.easing import clamp
from glowsnake_frontend.render.layout import Box, inside
from glowsnake_frontend.render.overlay.layer import MIDDLE
from glowsnake_frontend.text.language import now, tr_content
from glowsnake_frontend.ui.controls.rows import Row
from glowsnake_frontend.ui.layouts import REST, START, Area
from glowsnake_frontend.ui.painter import Painter

_NARROWEST, _GAP = 168, 8
_ICON, _NAME, _NOTE, _MARGIN = 52, 26, 26, 10
_SIZE, _PITCH, _MOST_LINES = 13, 18, 6


class CardsRow(Row):
    bare = True

    def __init__(
        self,
        cards: Sequence[Card],
        press: Callable[[Action | None], object],
        focus: int | None = None,
        columns: int = 0,
    ) -> None:
        super().__init__(tr_content(cards[0].name))
        self.cards, self._press = cards, press
        self.wants_focus = focus is not None and 0 <= focus < len(cards)
        self._cut: Sequence[bool] = [False] * len(cards)
        """Whether each card's text is too long for it, and so is also shown as the hint."""
        self._choose(focus if focus and self.wants_focus else 0)
        self._columns, self._asked_columns = len(cards), columns
        self._cells: Sequence[Area] = ()
        self._texts: Sequence[Sequence[str]] = ()
        self._parts: Sequence[float] = ()

    def _choose(self, column: int) -> None:
        self.column = int(clamp(column, 0, len(self.cards) - 1))
        self.hint = tr_content(self.cards[self.column].text) if self._cut[self.column] else ""

    @property
    def details(self) -> Sequence[Block | str]:
        return self.cards[self.column].details

    @property
    def focus_box(self) -> Box:
        return self._cells[self.column].box if self._cells and self.box[2] else self.box

    def lines(self, paint: Painter, width: float) -> Sequence[Row]:
        fitting = int(clamp((width + _GAP) // (_NARROWEST + _GAP), 1, max(len(self.cards), 3)))
        columns, lines = self._asked_columns or fitting, []
        for first in range(0, len(self.cards), columns):
            focus = self.column - first if self.wants_focus else None
            line = CardsRow(self.cards[first : first + columns], self._press, focus)
            line._fit(paint, width, columns)
            lines.append(line)
        return lines

    def _fit(self, paint: Painter, width: float, columns: int) -> None:
        """Be as high as its longest text needs."""
        room, cards = (width + _GAP) / columns - _GAP - 2 * _MARGIN, self.cards
        texts = [now(tr_content(card.text)) for card in cards]
        self._texts = [paint.wrap(t, _SIZE, room, most=_MOST_LINES) if t else () for t in texts]
        self._cut = [bool(lines and lines[-1].endswith("…")) for lines in self._texts]
        self._columns = columns
        self._parts = (
            _ICON * any(card.icon for card in cards),
            _NAME,
            _PITCH * max(map(len, self._texts)),
            _NOTE * any(card.note for card in cards),
        )
        self.height = sum(self._parts) + 2 * _MARGIN + 4
        self._choose(self.column)

    def come_from(self, other: Row) -> None:
        # Until it has been drawn, the card that the block names counts.
        if isinstance(other, CardsRow) and other._cells:
            self._choose(other.column)

    def take_over(self, other: Row) -> None:
        self.come_from(other)

    def on_key(self, key: str) -> bool:
        before, card = self.column, self.cards[self.column]
        if key in ("enter", "space") and card.enabled and card.action:
            self._press(card.action)
            return True
        self._choose(before + {"left": -1, "right": 1}.get(key, 0))
        return self.column != before

    def on_point(self, x: float, y: float) -> bool:
        under = [n for n, cell in enumerate(self._cells) if inside(cell.box, x, y)]
        if under:
            self._choose(under[0])
        return bool(under)

    def draw(self, paint: Painter, area: Area) -> None:
        cells = area.inset(0, 2).row(*[REST] * self._columns, gap=_GAP)
        self._cells = cells[: len(self.cards)]
        for column, cell in enumerate(self._cells):
            self._draw_card(paint, cell, column)

    def _draw_card(self, paint: Painter, area: Area, column: int) -> None:
        card, focused = self.cards[column], self.focused and column == self.column
        own = rgb(card.color) if card.color else paint.accent
        color = own if card.enabled else paint.dim
        paint.glowing.box(area, paint.background, 0.9, radius=9)
        paint.glowing.box(area, color, 0.45, radius=9, outline=1, fill=0.08)
        paint = paint.faded(1 if card.enabled else 0.7)
        icon, name, text, note = area.inset(_MARGIN).column(*self._parts)
        if card.icon:
            own_colors = card.enabled and not card.color and ":" in card.icon
            paint.glowing.icon(icon, card.icon, 38, WHITE if own_colors else color)
        ink = mix(color, paint.ink, 0.7 if focused else 0.35)
        paint.text(name, tr_content(card.name).upper(), 16, ink, align=MIDDLE, bold=True)
        lines, ink = self._texts[column], paint.soft(0.9 if focused else 0.5)
        for line, part in zip(lines, text.column(*[_PITCH] * len(lines), align=START), strict=True):
            paint.text(part, line, _SIZE, ink, align=MIDDLE)
        paint.text(note, tr_content(card.note), 14, color, align=MIDDLE, bold=True)
