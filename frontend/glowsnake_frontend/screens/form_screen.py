"""The base of screens that have a heading, a form, and a hint for the focused row."""

import os
import sys
from collections.abc import Sequence

import glowsnake
from glowsnake_frontend.render.colors import AMBER, Color
from glowsnake_frontend.render.easing import ease_out
from glowsnake_frontend.render.frame import Frame
from glowsnake_frontend.render.overlay.layer import MIDDLE
from glowsnake_frontend.screens.match import Match
from glowsnake_frontend.screens.screen import Screen, Shell
from glowsnake_frontend.text.language import tr, tr_later
from glowsnake_frontend.ui.controls.form import PITCH, Form
from glowsnake_frontend.ui.controls.menu import Choice, draw_heading
from glowsnake_frontend.ui.controls.rows import Row
from glowsnake_frontend.ui.layouts import START, Area
from glowsnake_frontend.ui.painter import Painter
from glowsnake_frontend.ui.preview import fill_window

_HEADING, _HINT, _BUTTONS = 72, 52, 52
_MUTE = 30  # the loudspeaker is in that corner


def back_from(shell: Shell, label: str = "") -> Choice:
    """A button that leads back to the screen that is shown now."""
    opener = shell.screen
    return Choice(label or tr("Back"), lambda: shell.show(opener), key="escape")


def show_folder(shell: Shell, name: str) -> None:
    """Open one of the player's folders in the system's file manager."""
    import click

    folder = glowsnake.home() / name
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        shell.notices.add(
            tr("{folder} cannot be made: {reason}.", folder=str(folder), reason=str(error.strerror))
        )
        return
    ours = os.environ.get("LD_LIBRARY_PATH") if getattr(sys, "frozen", False) else None
    if ours:  # a standalone build's own libraries would break the system's file manager
        os.environ["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")
    opened = click.launch(str(folder)) == 0
    if ours:
        os.environ["LD_LIBRARY_PATH"] = ours
    words = (
        tr_later("Opening {folder}")
        if opened
        else tr_later("Found no file manager to open {folder}")
    )
    shell.notices.add(tr(words, folder=str(folder)), good=opened)


class FormScreen(Screen):
    is_menu = True
    heading_size = 40
    hud = False
    live = False
    visibility = 0.22
    clearing = 0.9
    heading_margin = 0
    """Room that the heading leaves free at each end."""
    width = 680
    """The form's width, in units."""
    most_rows: int | None = None
    """Set this if the number of rows varies, so that the heading and the buttons stay in place."""

    def __init__(
        self,
        shell: Shell,
        title: str,
        rows: Sequence[Row],
        buttons: Sequence[Choice],
        match: Match | None = None,
    ) -> None:
        """Give one of the buttons the key "escape"."""
        super().__init__(shell, match or shell.backdrop())
        self.title = title
        self.color: Color | None = None
        self.heading_area = Area(0, 0, 0, 0)
        self.subtitle = ""
        self.message = ""
        """Shown under the form, unless the focused row has a hint or an error."""
        self.form = Form(rows, buttons, shell.cue)

    @property
    def still(self) -> bool:
        return self.form.settled and abs(self.match.visibility - self.visibility) < 0.01

    @property
    def focused_form(self) -> Form:
        return self.form

    @property
    def typing(self) -> bool:
        return self.form.typing

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.form.calm = self.shell.session.options.reduced_motion
        self.form.update(seconds)

    def on_enter(self) -> None:
        self.age = 0.0
        self.form.enter()

    def on_leave(self) -> None:
        if self.form.row:
            self.form.row.commit()

    def on_quit(self) -> None:
        self.on_leave()

    def on_key(self, key: str) -> None:
        self.form.on_key(key)

    def on_text(self, text: str) -> None:
        self.form.on_text(text)

    def on_mouse(self, x: float, y: float, *, click: bool) -> None:
        self.form.on_mouse(x, y, click=click)

    def on_drag(self, x: float, y: float) -> None:
        self.focused_form.on_drag(x, y)

    def on_release(self, x: float, y: float) -> None:
        self.focused_form.on_release()

    def on_scroll(self, x: float, y: float, steps: float) -> None:
        self.form.on_scroll(steps)

    def divide(self, page: Area) -> tuple[Area, Area]:
        """Split the room between the heading and the buttons: for the form, and for `draw_more`."""
        return page, page

    def fit_form(self, paint: Painter, width: float) -> None:
        self.form.wrap(paint, width)

    def draw_more(self, paint: Painter, area: Area) -> None:
        """Draw what goes beside or above the form."""

    def draw(self, frame: Frame) -> None:
        super().draw(frame)
        if not self.hud:
            fill_window(frame)
        paint = Painter(frame, ease_out(self.age * 4))
        room = paint.window.inset(30, 12)
        self.fit_form(paint, self.divide(room.place(self.width))[0].width)
        heading, subtitle, page, hint, buttons = self._lay_out(paint, room)
        self.heading_area = heading
        heading = heading.inset(self.heading_margin, 0)
        draw_heading(frame, heading, self.title, self.color, self.age, size=self.heading_size)
        paint.faded(0.8).text(subtitle, self.subtitle, 16, align=MIDDLE)
        form, more = self.divide(page)
        self.form.draw(frame, form, buttons)
        row = self.focused_form.row
        words = (row and (row.error or row.hint)) or self.message
        color = AMBER if row and row.error else paint.soft(0.4)
        paint.paragraph(hint, words, 14, color, pitch=19, align=MIDDLE)
        self.draw_more(paint, more)

    def _lay_out(self, paint: Painter, room: Area) -> tuple[Area, Area, Area, Area, Area]:
        under_heading = 36 if self.subtitle else 12
        fitting = max((room.height - _HEADING - under_heading - _HINT - _BUTTONS) // PITCH, 1)
        wanted = self.most_rows * PITCH if self.most_rows else self.form.height
        heights = (_HEADING, under_heading, min(wanted, fitting * PITCH), _HINT, _BUTTONS)
        heading, subtitle, page, hint, buttons = paint.centred(room, sum(heights)).column(*heights)
        return (
            heading,
            subtitle.place(self.width, 12, y=START),
            page.place(self.width),
            hint.place(self.width).inset(10, 0),
            buttons.inset(_MUTE, 0).place(max(self.width, len(self.form.buttons) * 180), 44),
        )
