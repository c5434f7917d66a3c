"""The block `Badges` as lines of a form: one badge to a line, or tiles side by side."""

from collections.abc import Sequence

from glowsnake.blocks import Badge, Badges
from glowsnake_frontend.render.colors import Color, mix, rgb
from glowsnake_frontend.render.easing import clamp, spring
from glowsnake_frontend.render.overlay.layer import RIGHT
from glowsnake_frontend.text.language import numeral, tr_content
from glowsnake_frontend.ui.bars import draw_bar
from glowsnake_frontend.ui.controls.rows import Row
from glowsnake_frontend.ui.layouts import END, REST, START, Area
from glowsnake_frontend.ui.painter import Painter

USUAL_ICON = "award"
_BAR = 120
_NAME = 188
_SURE_TO_FIT = 60  # letters
_TILES_A_ROW = 3
_FIRST_S, _BETWEEN_S = 0.5, 0.25


def badge_rows(block: Badges, *, calm: bool) -> list[Row]:
    if block.style == "list":
        return [BadgeRow(badge) for badge in block.items]
    starts = range(0, len(block.items), _TILES_A_ROW)
    return [TileRow(block.items[start : start + _TILES_A_ROW], calm=calm) for start in starts]


def color_of(badge: Badge, paint: Painter) -> Color:
    return rgb(badge.color) if badge.color else paint.accent


class BadgeRow(Row):
    def __init__(self, badge: Badge) -> None:
        super().__init__(tr_content(badge.name))
        self.badge, self._text = badge, tr_content(badge.text)
        if badge.hint:
            self.hint = tr_content(badge.hint)
        elif len(self._text) > _SURE_TO_FIT:
            self.hint = self._text

    def draw(self, paint: Painter, area: Area) -> None:
        badge, own = self.badge, color_of(self.badge, paint)
        color = own if badge.won else mix(paint.dim, own, 0.15)
        if badge.won:
            paint.box(area, own, 0.45, radius=9, outline=1, fill=0.25)
        line = area.trim(left=10, right=16)
        widths = min(_NAME, line.width * 0.3), REST, min(_BAR, line.width * 0.2)
        icon, name, text, progress = line.row(32, *widths, gap=8)
        paint.icon(icon, badge.icon or USUAL_ICON, 24, color)
        if badge.caption:
            caption, name = name.column(12, 18)
            paint.text(caption, tr_content(badge.caption).upper(), 10, color, bold=True)
        ink = mix(own, paint.ink, 0.5) if badge.won else paint.soft(0.7)
        after = paint.text(name.trim(right=18), self.label, 16, ink, bold=True, gap=14)
        if badge.mark:
            paint.icon(after.place(0, x=START), badge.mark, 15, color)
        paint.text(text, self._text, 14, paint.soft(0.4))
        if badge.won:
            paint.icon(progress.place(18, x=END), "check", 22, own)
        elif badge.max > 0:
            count, bar = progress.column(16, 12)
            figures = f"{numeral(badge.value)} / {numeral(badge.max)}"
            paint.text(count, figures, 13, paint.dim, align=RIGHT)
            draw_bar(paint, bar, clamp(badge.value / badge.max), own)


class TileRow(Row):
    """The tiles that are new light up one after another."""

    focusable = False
    grounded = True

    def __init__(self, badges: Sequence[Badge], *, calm: bool) -> None:
        super().__init__(tr_content(badges[0].caption or badges[0].name))
        self.badges = badges
        self._rest = _FIRST_S + _BETWEEN_S * len(badges) + 1
        self._age = self._rest if calm or not any(each.new for each in badges) else 0.0

    def update(self, seconds: float) -> None:
        self._age += seconds
        self.settled = self._age >= self._rest

    def draw(self, paint: Painter, area: Area) -> None:
        cells = area.row(*[REST] * len(self.badges), gap=6)
        for number, (badge, cell) in enumerate(zip(self.badges, cells, strict=True)):
            lit_for = max(self._age - _FIRST_S - number * _BETWEEN_S, 0) if badge.new else 1
            _draw_tile(paint, cell, badge, lit_for if badge.won else 0)


def _draw_tile(paint: Painter, cell: Area, badge: Badge, lit_for: float) -> None:
    lit = clamp(lit_for * 5)
    color = mix(mix(paint.dim, paint.background, 0.2), color_of(badge, paint), lit)
    paint.box(cell, color, 0.3 + 0.7 * lit, radius=9, outline=1, fill=0.2 * lit)
    icon, name = cell.trim(right=4).row(42, REST)
    paint.icon(icon, badge.icon or USUAL_ICON, 22 + 14 * lit * (1 - spring(lit_for)), color)
    if badge.caption:
        caption, name = name.column(13, 18)
        paint.text(caption, tr_content(badge.caption).upper(), 11, color, bold=True)
    paint.text(name, tr_content(badge.name), 15, mix(color, paint.ink, 0.3 * lit), bold=True)
