"""The base of screens that have a heading, a form, and a hint for the focused row."""

import os
import sys
from collections.abc import Sequence

import glowsnake
from glowsnake_frontend.render.colors import AMBER, Color, mix, rgb
from glowsnake_frontend.render.easing import clamp, ease_out
from glowsnake_frontend.render.layer import MIDDLE
from glowsnake_frontend.render.layout import Box
from glowsnake_frontend.render.renderer import Frame
from glowsnake_frontend.screens.match import Match
from glowsnake_frontend.screens.screen import Screen, Shell
from glowsnake_frontend.text.language import later, now, tr
from glowsnake_frontend.widgets.form import BAR, PITCH, Form
from glowsnake_frontend.widgets.menu import Choice
from glowsnake_frontend.widgets.preview import fill_window
from glowsnake_frontend.widgets.rows import Row

_ABOVE, _BELOW = 84, 104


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
    words = later("Opening {folder}") if opened else later("Found no file manager to open {folder}")
    shell.notices.add(tr(words, folder=str(folder)), good=opened)


class FormScreen(Screen):
    is_menu = True
    heading_size = 40
    hud = False
    live = False
    presence = 0.22
    clearing = 0.9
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
        self.subtitle = ""
        self.message = ""
        """Shown under the form, unless the focused row has a hint or an error."""
        self.form = Form(rows, buttons, shell.cue)

    @property
    def still(self) -> bool:
        return self.form.settled and abs(self.match.presence - self.presence) < 0.01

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
        self.form.on_drag(x, y)

    def on_release(self, x: float, y: float) -> None:
        self.form.on_release()

    def on_scroll(self, x: float, y: float, steps: float) -> None:
        self.form.on_scroll(steps)

    def page(self, frame: Frame) -> Box:
        """The room between the heading and the buttons."""
        unit, (width, height) = frame.layout.unit, frame.layout.size
        above = _ABOVE + (24 if self.subtitle else 0)
        fitting = (height / unit - above - _BELOW - 24) // PITCH
        rows = clamp(self.most_rows or len(self.form.rows), 0, max(fitting, 1))
        across, down = min(self.width * unit, width - 60 * unit), rows * PITCH * unit
        return ((width - across) / 2, (height - down + (above - _BELOW) * unit) / 2, across, down)

    def form_area(self, frame: Frame) -> Box:
        return self.page(frame)

    def draw(self, frame: Frame) -> None:
        super().draw(frame)
        if not self.hud:
            fill_window(frame)
        theme, unit, shown = self.match.scene.theme, frame.layout.unit, ease_out(self.age * 4)
        left, top, width, height = self.page(frame)
        x, y, ink = left + width / 2, top - (74 if self.subtitle else 46) * unit, rgb(theme.text)
        title, size, room = (
            self.title.upper(),
            self.heading_size * unit,
            frame.layout.size[0] * 0.92,
        )
        taken = frame.signs.measure(title, size, bold=True)
        frame.signs.text(
            title,
            x,
            y - (0 if self.form.calm else (1 - shown) * 20 * unit),
            size * clamp((room - len(now(title)) * 5 * unit) / max(taken, 1), 0.45),
            mix(self.color or rgb(theme.accent), ink, 0.15),
            shown,
            align=MIDDLE,
            bold=True,
            spacing=4 * unit,
            room=room,
        )
        frame.front.text(
            self.subtitle, x, y + 44 * unit, 16 * unit, ink, shown * 0.8, align=MIDDLE, room=width
        )
        bottom = top + height
        wanted = max(width, len(self.form.buttons) * 180 * unit)
        across = min(wanted, frame.layout.size[0] - 60 * unit)
        bar = (x - across / 2, bottom + 56 * unit, across, BAR * unit)
        self.form.draw(frame, self.form_area(frame), bar)

        row = self.form.row
        words = (row and (row.error or row.hint)) or self.message
        color = AMBER if row and row.error else mix(rgb(theme.dim_text), ink, 0.4)
        lines = frame.front.wrap(words, 14 * unit, width - 20 * unit, most=2)
        for number, line in enumerate(lines):
            y = bottom + (35 + number * 19 - len(lines) * 9.5) * unit
            frame.front.text(line, x, y, 14 * unit, color, shown, align=MIDDLE)
