"""The cards block, which becomes a row for each line of its grid."""

from collections.abc import Callable, Sequence

from glowsnake.blocks import Action, Block, Card
from glowsnake_frontend.render.colors import WHITE, mix, rgb
from glowsnake_frontend.render.easing import clamp
from glowsnake_frontend.render.layout import Box, inside
from glowsnake_frontend.render.overlay.layer import MIDDLE
from glowsnake_frontend.text.language import tr_content
from glowsnake_frontend.ui.controls.rows import Row
from glowsnake_frontend.ui.layouts import REST, START, Area
from glowsnake_frontend.ui.painter import Painter

_NARROWEST, _GAP = 168, 8
_ICON, _NAME, _TEXT, _NOTE, _MARGIN = 52, 26, 54, 22, 8
_SURE_TO_FIT = 50  # letters


class CardsRow(Row):
    bare = True

    def __init__(
        self,
        cards: Sequence[Card],
        press: Callable[[Action | None], object],
        focus: int | None = None,
    ) -> None:
        super().__init__(tr_content(cards[0].name))
        self.cards, self._press = cards, press
        self.wants_focus = focus is not None and 0 <= focus < len(cards)
        self._choose(focus if focus and self.wants_focus else 0)
        self._columns = len(cards)
        self._cells: Sequence[Area] = ()
        self._parts = (
            _ICON * any(card.icon for card in cards),
            _NAME,
            _TEXT * any(card.text for card in cards),
            _NOTE * any(card.note for card in cards),
        )

    def _choose(self, column: int) -> None:
        self.column = int(clamp(column, 0, len(self.cards) - 1))
        text = self.cards[self.column].text
        self.hint = tr_content(text) if len(text) > _SURE_TO_FIT else ""

    @property
    def details(self) -> Sequence[Block | str]:
        return self.cards[self.column].details

    @property
    def focus_box(self) -> Box:
        return self._cells[self.column].box if self._cells and self.box[2] else self.box

    def lines(self, paint: Painter, width: float) -> Sequence[Row]:
        columns = int(clamp((width + _GAP) // (_NARROWEST + _GAP), 1, max(len(self.cards), 3)))
        lines = []
        for first in range(0, len(self.cards), columns):
            focus = self.column - first if self.wants_focus else None
            line = CardsRow(self.cards[first : first + columns], self._press, focus)
            line._columns, line._parts = columns, self._parts
            line.height = sum(self._parts) + 2 * _MARGIN + 4
            lines.append(line)
        return lines

    def come_from(self, other: Row) -> None:
        if isinstance(other, CardsRow):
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
        for number, (card, cell) in enumerate(zip(self.cards, cells, strict=False)):
            self._draw_card(paint, cell, card, focused=self.focused and number == self.column)

    def _draw_card(self, paint: Painter, area: Area, card: Card, *, focused: bool) -> None:
        own = rgb(card.color) if card.color else paint.accent
        color = own if card.enabled else paint.dim
        paint.glowing.box(area, paint.background, 0.9, radius=9)
        paint.glowing.box(area, color, 0.45, radius=9, outline=1, fill=0.08)
        paint = paint.faded(1 if card.enabled else 0.7)
        icon, name, text, note = area.inset(10, _MARGIN).column(*self._parts)
        if card.icon:
            own_colors = card.enabled and not card.color and ":" in card.icon
            paint.glowing.icon(icon, card.icon, 38, WHITE if own_colors else color)
        ink = mix(color, paint.ink, 0.7 if focused else 0.35)
        paint.text(name, tr_content(card.name).upper(), 16, ink, align=MIDDLE, bold=True)
        words, ink = tr_content(card.text), paint.soft(0.9 if focused else 0.5)
        paint.paragraph(text, words, 13, ink, pitch=18, align=MIDDLE, y=START)
        paint.text(note, tr_content(card.note), 14, color, align=MIDDLE, bold=True)
