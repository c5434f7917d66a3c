"""A page that is only a trail. It fills the window, beside a pane for the stop in focus."""

from glowsnake.blocks import Button, Page, Trail
from glowsnake_frontend.render.colors import Color
from glowsnake_frontend.render.easing import ease_out
from glowsnake_frontend.render.frame import Frame
from glowsnake_frontend.render.layout import Box, inside
from glowsnake_frontend.render.overlay.layer import MIDDLE
from glowsnake_frontend.screens.page import PageScreen
from glowsnake_frontend.text.language import tr, tr_content
from glowsnake_frontend.ui.blocks.picture import PictureRow
from glowsnake_frontend.ui.blocks.previews import GamePreviewRow
from glowsnake_frontend.ui.blocks.trail import ARROW, FULL_HEIGHT, TrailRow
from glowsnake_frontend.ui.controls.icon_button import draw_icon_button
from glowsnake_frontend.ui.layouts import REST, Area
from glowsnake_frontend.ui.painter import Painter
from glowsnake_frontend.ui.preview import hide_board

_WIDEST, _GAP = 1180, 16
_PANE_SHARE = 0.34
_NOWHERE: Box = (0, 0, 0, 0)


def is_only_a_trail(page: Page) -> bool:
    """And its stops have nothing to press but a last button, so the arrows can be the trail's."""
    trail = page.blocks[0] if len(page.blocks) == 1 else None
    if not isinstance(trail, Trail) or page.buttons or page.side or page.subtitle or page.message:
        return False
    details = [stop.details for stretch in trail.stretches for stop in stretch.stops]
    return any(details) and not any(isinstance(b, Button) for each in details for b in each[:-1])


class TrailPageScreen(PageScreen):
    """It is laid out as any other page while its mod makes it more than a trail, or fails."""

    trail: TrailRow | None = None
    _laid_out: Page | None = None
    _button: Button | None = None
    _back_box = _button_box = _NOWHERE

    @property
    def boxes(self) -> dict[str, Box]:
        """Where the buttons and the stops were last drawn, by name."""
        trail = self.trail
        stops = {trail.stops[n].name: box for n, box in trail.boxes.items()} if trail else {}
        button = {self._button.label: self._button_box} if self._button else {}
        return {**stops, **button, "Back": self._back_box}

    def _follow_focus(self) -> None:
        row = self.form.rows[0] if self.form.rows else None
        if self.page is not self._laid_out:
            self._laid_out = self.page
            alone = is_only_a_trail(self.page)
            self.trail = row if alone and isinstance(row, TrailRow) else None
        if not self.trail:
            super()._follow_focus()
        elif (details := self.trail.details) is not self._beside:
            self._beside, last = details, details[-1] if details else None
            self._button = last if isinstance(last, Button) else None
            rows = self._side_rows.of(details[:-1] if self._button else details)
            if rows and isinstance(rows[0], PictureRow):  # so that what follows stays in its place
                rows[0].height = max(rows[0].height, GamePreviewRow.height)
            self.side.set_rows(rows)
            self.side.rewind()

    def on_key(self, key: str) -> None:
        if not (trail := self.trail):
            super().on_key(key)
            return
        steps = {"tab": 1, "shift+tab": -1, "home": -len(trail.stops), "end": len(trail.stops)}
        pressed = key in ("enter", "space") and trail.stop.enabled
        if key == "escape":
            self.shell.cue("back")
            self.go_back()
        elif key in ("pageup", "pagedown"):
            self.side.on_key(key)
        elif trail.move_focus(trail.focus + steps[key]) if key in steps else trail.on_key(key):
            self.shell.cue("press" if pressed else "focus")
        self._follow_focus()

    def on_mouse(self, x: float, y: float, *, click: bool) -> None:
        if not (trail := self.trail):
            super().on_mouse(x, y, click=click)
            return
        before, on_a_stop = trail.focus, trail.on_point(x, y)
        if trail.focus != before:
            self.shell.cue("focus")
        if click and on_a_stop:
            self.on_key("enter")
        elif click and inside(self._back_box, x, y):
            self.on_key("escape")
        elif click and self._button and self._button.enabled and inside(self._button_box, x, y):
            self.shell.cue("press")
            self.act(self._button.action)

    def on_scroll(self, x: float, y: float, steps: float) -> None:
        if not self.trail or inside(self._side_box, x, y):
            super().on_scroll(x, y, steps)
        elif steps:
            self.on_key("up" if steps > 0 else "down")

    def draw(self, frame: Frame) -> None:
        if not (trail := self.trail):
            super().draw(frame)
            return
        hide_board(frame)
        paint = Painter(frame, ease_out(self.age * 4))
        room = paint.window.trim(left=16, right=16, bottom=36).place(_WIDEST)
        head, body = room.column(56, FULL_HEIGHT, gap=_GAP)
        path, pane = body.row(REST, body.width * _PANE_SHARE, gap=_GAP)
        back, title, _ = head.row(150, REST, 150)
        paint.heading(title, self.title, color=self.color)
        self._back_box = draw_icon_button(paint, back, "arrow-left", tr("Back").upper()).box
        trail.focused = True
        trail.draw(paint, path.inset(0, -ARROW))
        self._draw_pane(paint, pane, trail.color_in_focus(paint))
        self.draw_corners(frame, head)

    def _draw_pane(self, paint: Painter, area: Area, color: Color) -> None:
        paint.glowing.box(area, color, 0.7, radius=14, outline=1.5, fill=0.03)
        details, foot = area.trim(top=14, bottom=17).column(REST, 44 if self._button else 0)
        self._side_box = details.box
        self.side.wrap(paint, details.width)
        self.side.draw(paint.frame, details, details)
        if not self._button:
            return
        foot, label = foot.inset(16, 0), tr_content(self._button.label)
        self._button_box = foot.box
        if self._button.enabled:
            paint.glowing.box(foot, color, radius=9, outline=2, fill=0.14)
            paint.text(foot, label.upper(), 16, align=MIDDLE, bold=True, spacing=2)
        else:
            paint.text(foot, label, 15, paint.dim, align=MIDDLE)
