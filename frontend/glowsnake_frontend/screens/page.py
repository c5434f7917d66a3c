"""A mod's page: its blocks, perhaps more at the side, and a way back that it cannot take away."""

import math
from collections.abc import Sequence
from functools import partial

from glowsnake import GlowsnakeError
from glowsnake.blocks import Action, Back, Block, Button, Cards, Open, Page, Preview, Text, Trail
from glowsnake.internal import Visit
from glowsnake_frontend.render.colors import rgb
from glowsnake_frontend.render.frame import Frame
from glowsnake_frontend.render.layout import Box, inside
from glowsnake_frontend.render.overlay.layer import RIGHT
from glowsnake_frontend.screens.form_screen import FormScreen
from glowsnake_frontend.screens.match import Match
from glowsnake_frontend.screens.screen import Shell
from glowsnake_frontend.text.language import tr, tr_content
from glowsnake_frontend.ui.blocks.rows_of import BlockRows
from glowsnake_frontend.ui.blocks.stars import draw_star
from glowsnake_frontend.ui.controls.crossing import Crossing
from glowsnake_frontend.ui.controls.form import PITCH, Form
from glowsnake_frontend.ui.controls.menu import Choice
from glowsnake_frontend.ui.layouts import END, REST, START, Area
from glowsnake_frontend.ui.notices import brief
from glowsnake_frontend.ui.painter import Painter

_NARROW, _WIDE, _SIDE_SHARE = 800, 1180, 0.34
_ALL_THE_ROOM = 99  # rows
_LONGEST_WITH_A_KEY = 10  # letters of a label, in a full line of buttons


class PageScreen(FormScreen):
    visibility = 0.12
    names_keys = True
    """Whether its buttons say which letter presses them."""
    escaped = False
    """Escape has led from it to another page. That one's Escape must go further, and not return."""

    def __init__(self, shell: Shell, link: Open, visit: Visit, match: Match | None = None) -> None:
        super().__init__(shell, "", [], [], match)
        self.link, self.visit, self.opener = link, visit, shell.screen
        self.page = Page()
        self.side = Form([], [], shell.cue)
        self.side.active = self.form.follows = self.side.follows = False
        self._loaded = shell.session.edition
        self._rows, self._side_rows = BlockRows(shell, self.act), BlockRows(shell, self.act)
        self._beside: Sequence[Block | str] = ()
        self._last_row = 0
        self._side_box: Box = (0, 0, 0, 0)
        self._crossing = Crossing()
        """Cards that the mouse crosses must not replace the details that it is making for."""
        self._entered = self._placed = self._was_typing = False
        self._show(self._made())
        self.form.rewind()

    # What it shows

    def _made(self) -> Page:
        page, problem = self.visit.page, self.visit.problem
        starts = [each.game for each in (*page.blocks, *page.side) if isinstance(each, Preview)]
        previewed = (start.catalog for start in starts if start and start.catalog)
        self.own_catalog = next(previewed, self.visit.catalog)
        return self._failure(brief([problem])[0]) if problem else self.visit.page

    def _failure(self, why: str) -> Page:
        """In place of the page. It is tried again on coming back, and when the mods are edited."""
        failed = tr("A page of the mod {mod} has failed.", mod=self._mod_name)
        lines = [Text(failed, color="#ffb02e", icon="triangle-alert"), Text(why, size="small")]
        return Page(lines, title=self.visit.page.title)

    @property
    def _mod_name(self) -> str:
        return '"' + tr_content(self.visit.mod.name) + '"'

    def _show(self, page: Page) -> None:
        self.page, self.title = page, tr_content(page.title)
        self.subtitle = page.subtitle and tr_content(page.subtitle)
        self.message, self.color = tr_content(page.message), rgb(page.color) if page.color else None
        on_way_back = self._placed and self.form.focus == len(self.form.rows) + self._last_button
        self.form.buttons = self._buttons()
        self.form.set_rows(self._rows.of(page.blocks))
        if on_way_back:
            self.form.move_focus(len(self.form.rows) + self._last_button, quietly=True)
        self.heading_margin = 170 if page.corner else 0
        self.width = _WIDE if _has_side(page) else _NARROW
        self._follow_focus()

    @property
    def _last_button(self) -> int:
        return len(self.form.buttons) - 1

    def _buttons(self) -> list[Choice]:
        own = map(self._choice, self.page.buttons)
        return [*own, Choice(tr("Back"), self.go_back, key="escape")]

    def _choice(self, button: Button) -> Choice:
        label, key = tr_content(button.label), None if button.key == "escape" else button.key
        has_room = len(label) <= _LONGEST_WITH_A_KEY or len(self.page.buttons) < 4
        if key and len(key) == 1 and has_room and self.names_keys and not self._was_typing:
            label += f" ({self.shell.keymap.cap(key, self.key_scope)})"
        return Choice(label, partial(self.act, button.action), key=key, enabled=button.enabled)

    def _follow_focus(self) -> None:
        """The side shows the details of the item that has the focus, or that last had it."""
        rows = self.form.rows
        if self.form.row:
            self._last_row = self.form.focus
        details = rows[self._last_row].details if self._last_row < len(rows) else ()
        if (beside := details or self.page.side) is not self._beside:
            self._beside = beside
            self.side.set_rows(self._side_rows.of(beside))
            if not self.side.active:
                self.side.rewind()

    def _reopen(self) -> None:
        """Under the reloaded mods or on a new day, with the state that it had."""
        session, visit = self.shell.session, self.visit
        self._loaded = session.edition
        self._rows, self._side_rows = (BlockRows(self.shell, self.act) for _ in range(2))
        if any(mod.switched_off for mod in session.awaiting_consent(self.link)):
            self._show(self._failure(tr("Its code is switched off")))
            return
        try:
            self.visit = session.window.open(self.link, visit.game)
            self.visit.state.update(visit.state)
            self.visit.refresh()
            self._show(self._made())
        except GlowsnakeError as error:
            self._show(self._failure(str(error)))

    # What it does

    def act(self, action: Action | None, value: object = None, /) -> None:
        request = self.visit.press(action, value)
        if (page := self._made()) != self.page or value is not None:
            self._show(page)
        if isinstance(request, Back):
            self.go_back()
        elif request:
            self.shell.perform(request, self.visit.game)

    def go_back(self) -> None:
        if isinstance(self.opener, PageScreen) and self.opener.escaped:
            self.opener.go_back()
        else:
            self.shell.show(self.opener)

    def on_enter(self) -> None:
        super().on_enter()
        self.side.enter()
        if self._entered and self._loaded == self.shell.session.edition:
            self.visit.refresh()
            self._show(self._made())
        self._entered = True

    @property
    def still(self) -> bool:
        return super().still and self.side.settled and not self._crossing.under_way

    @property
    def focused_form(self) -> Form:
        return self.side if self.side.active else self.form

    def update(self, seconds: float) -> None:
        if self._loaded != self.shell.session.edition:
            self._reopen()
        super().update(seconds)
        if self._was_typing != self.typing:  # a letter is typed then, and presses nothing
            self._was_typing = self.typing
            self.form.buttons = self._buttons()
        if point := self._crossing.update(seconds):
            self.form.on_mouse(*point, click=False)
        self._follow_focus()
        self.side.calm = self.form.calm
        self.side.update(seconds)

    @property
    def _details_have_controls(self) -> bool:
        return bool(self.side.workable and self.form.row and self.form.row.details)

    def _work_side(self, active: bool) -> None:
        self.side.active, self.form.active = active, not active

    def on_key(self, key: str) -> None:
        self._crossing.end()
        form, side = self.form, self.side
        at_the_end = form.focus == len(form.rows) + self._last_button
        if side.active and key in ("left", "tab", "shift+tab", "escape"):
            self._work_side(False)
            if key == "escape" or (key == "tab" and self._details_have_controls):
                form.on_key(key)
        elif side.active:
            side.on_key(key)
        elif (key == "right" and side.workable) or (key == "tab" and self._details_have_controls):
            if key == "tab" or at_the_end or not form.on_key(key):
                self._work_side(True)
                self.shell.cue("focus")
        elif not form.on_key(key) and key == "insert":  # a gamepad's Y
            form.on_key(next((each.key for each in form.buttons[:-1] if each.key), ""))
        self._follow_focus()

    def on_mouse(self, x: float, y: float, *, click: bool) -> None:
        self._work_side(self.side.workable and inside(self._side_box, x, y))
        matters = self._details_have_controls and not (click or self.side.active)
        self._crossing.follow(x, y, matters=matters)
        if not self._crossing.under_way:
            self.focused_form.on_mouse(x, y, click=click)

    def on_scroll(self, x: float, y: float, steps: float) -> None:
        (self.side if inside(self._side_box, x, y) else self.form).on_scroll(steps)

    # Drawing

    def divide(self, page: Area) -> tuple[Area, Area]:
        if self.width == _NARROW:
            return page, page
        form, side = page.row(REST, page.width * _SIDE_SHARE, gap=20)
        return form, side

    def fit_form(self, paint: Painter, width: float) -> None:
        super().fit_form(paint, width)
        form = self.form
        # It grows but never shrinks, so that rows do not move from under the mouse.
        needed = _ALL_THE_ROOM if self.width == _WIDE else math.ceil(form.height / PITCH)
        self.most_rows = max(self.most_rows or 1, needed)
        if not self._placed:
            self._placed = True
            if wanting := [place for place, row in enumerate(form.rows) if row.wants_focus]:
                form.move_focus(wanting[0], quietly=True)
                form.follows = True
                self._follow_focus()

    def draw_more(self, paint: Painter, area: Area) -> None:
        self._side_box = (0, 0, 0, 0)
        if self.width == _WIDE:
            pane, edge = area.trim(bottom=4), 0.9 if self.side.active else 0.4
            self._side_box = pane.trim(right=-12).box  # with its scroll bar
            inner = pane.trim(left=6, top=12, right=6, bottom=2)
            if not any(isinstance(each, Preview) and each.close for each in self._beside):
                paint.glowing.box(pane, paint.background, 0.8, radius=12)  # it would dim the board
            paint.glowing.box(
                pane, self.color or paint.accent, edge, radius=12, outline=1, fill=0.03
            )
            self.side.wrap(paint, inner.width)
            self.side.draw(paint.frame, inner, inner)

    def draw(self, frame: Frame) -> None:
        super().draw(frame)
        self.draw_corners(frame, self.heading_area.place(self.width))

    def draw_corners(self, frame: Frame, heading: Area) -> None:
        paint = Painter(frame)
        top = paint.window.inset(16, 6).place(height=24, y=START)
        if corner := self.page.corner:
            color, words = rgb(corner.color) if corner.color else paint.ink, tr_content(corner.text)
            area = heading.place(160, x=END)
            rest = paint.text(area, words, 22, color, align=RIGHT, bold=True, gap=9)
            if corner.icon == "star":
                draw_star(paint.glowing, rest.place(26, x=END), 26, color, won=True)
            elif corner.icon:
                paint.glowing.icon(rest.place(26, x=END), corner.icon, 26, color)
        # So that no page can pass for one of the game's own questions.
        if not self.visit.mod.shipped:
            icon, words_area = top.row(16, REST, gap=8)
            paint.icon(icon, "puzzle", 16, paint.soft(0.4))
            whose = tr("A page of the mod {mod}", mod=self._mod_name)
            paint.text(words_area, whose, 13, paint.soft(0.4))


def _has_side(page: Page) -> bool:
    items = [item for each in page.blocks if isinstance(each, Cards) for item in each.items]
    trails = [each for each in page.blocks if isinstance(each, Trail)]
    stops = [stop for trail in trails for stretch in trail.stretches for stop in stretch.stops]
    return bool(page.side) or any(c.details for c in items) or any(s.details for s in stops)
