"""The panel of twists: any mix of them, for one game, beside a preview that AIs play."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random

from glowsnake import GlowsnakeError
from glowsnake_frontend.input.keys import direction_of
from glowsnake_frontend.player.choices import Plan
from glowsnake_frontend.player.targets import targets_of
from glowsnake_frontend.player.twists import Twist, surprise, twists_of
from glowsnake_frontend.render.colors import AMBER, Color, mix, rgb
from glowsnake_frontend.render.easing import approach, clamp, ease_out
from glowsnake_frontend.render.layer import MIDDLE, RIGHT
from glowsnake_frontend.render.layout import Box, inside
from glowsnake_frontend.render.renderer import Frame
from glowsnake_frontend.screens.plan_screen import play_plan
from glowsnake_frontend.screens.screen import Screen, Shell
from glowsnake_frontend.screens.trust import ask_to_run
from glowsnake_frontend.text.language import joined, tr, tr_content
from glowsnake_frontend.text.wording import sentence
from glowsnake_frontend.widgets.preview import draw_preview, hide_board
from glowsnake_frontend.widgets.twist_tile import draw_tile

_COLUMNS, _ROWS = 5, 4
_WIDEST, _PITCH, _GAP = 1200, 104, 10
_GRID_SHARE = 0.56
_PATIENCE_S = 0.18  # so that a run of presses loads its mods once
_REST_S = 1.5
_HEAD_START = 40  # moves, so that the preview opens on what the twists have done
_SURPRISE, _GO, _CLEAR, _BACK = range(4)
_SHORTCUTS = {"r": _SURPRISE, "insert": _SURPRISE, "p": _GO, "delete": _CLEAR}


class TwistsScreen(Screen):
    """The focus is a tile's number, or the number of tiles plus a button's."""

    hud = False
    live = False
    is_menu = True

    def __init__(
        self, shell: Shell, plan: Plan, done: Callable[[Plan], None] | None = None
    ) -> None:
        """With `done`, the mix goes back to the screen that asked for it, and no game starts."""
        super().__init__(shell, shell.match_of(shell.screen.match.game))
        self.plan = plan
        self.trouble = ""
        """Why the mix cannot be played."""
        self.boxes: dict[str, Box] = {}
        """Where each tile and button was last drawn, by label."""
        self.chance = Random()
        self._opener, self._done, self.networked = shell.screen, done, shell.screen.networked
        self._buttons = (
            (tr("Surprise me"), "dices", self._surprise),
            (tr("Done"), "check", self._go) if done else (tr("Play"), "play", self._go),
            (tr("Clear"), "eraser", partial(self._mix, ())),
            (tr("Back"), "arrow-left", self._leave),
        )
        self._places: dict[int, Box] = {}
        self._trusted = set(plan.twists)
        self._lit: dict[str, float] = {}
        self._first = self._best = 0
        self._stale_in: float | None = None
        self._over_for = self._moved_at = 0.0
        self._catalog = shell.session.catalog
        self._list()
        self.focus = len(self.twists) + _SURPRISE
        self._preview()

    def _list(self) -> None:
        self.twists = [
            replace(twist, strangers=()) if twist.mod.id in self._trusted else twist
            for twist in twists_of(self.plan.catalog(self._catalog), self.plan)
        ]

    def _mix(self, ids: tuple[str, ...]) -> None:
        self.plan = replace(self.plan, twists=tuple(sorted(ids)))
        self._stale_in, self._moved_at = _PATIENCE_S, self.age
        self._list()

    def _preview(self) -> None:
        self._stale_in, self._over_for, self._moved_at = None, 0.0, self.age
        try:
            game = self.plan.start(self._catalog)
        except GlowsnakeError as error:
            self.trouble = sentence(tr_content(str(error)))
            return
        mods = [game.catalog.mods[each] for each in self.plan.twists if each in game.catalog.mods]
        absent = [
            tr_content(mod.name) + ": " + tr_content(f"It {mod.reason}.")
            for mod in mods
            if mod.state != "on"
        ]
        self.trouble = joined(" ", absent)
        self._best = targets_of(game, self.shell.notices.add).best
        game.autopilot()
        game.advance(min(_HEAD_START * game.rules.interval_ms, 5000))
        self.match = self.shell.match_of(game)
        self.match.settle()

    def _toggle(self, twist: Twist) -> None:
        if twist.strangers:
            ask_to_run(self.shell, twist.strangers, partial(self._trust, twist))
        elif not twist.fixed:
            self._mix(tuple({*self.plan.twists} ^ {twist.mod.id}))

    def _trust(self, twist: Twist) -> None:
        self._trusted.add(twist.mod.id)
        self._mix((*self.plan.twists, twist.mod.id))

    def _surprise(self) -> None:
        self._mix(surprise(self.twists, self.chance))
        self.focus = len(self.twists) + _GO

    def _go(self) -> None:
        if self._stale_in is not None:
            self._preview()
        if self.trouble:
            self.shell.notices.add(self.trouble)
        elif self._done:
            self._leave()
            self._done(self.plan)
        else:
            play_plan(self.shell, self.plan)

    def _leave(self) -> None:
        self.shell.show(self._opener)

    @property
    def still(self) -> bool:
        resting = self._stale_in is None and self.age > self._moved_at + 1 and not self.networked
        return self.shell.session.options.reduced_motion and resting

    def attend(self, seconds: float) -> None:
        self._opener.attend(seconds)

    def on_quit(self) -> None:
        if self.networked:
            self._opener.on_quit()

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.attend(seconds)
        session = self.shell.session
        if self._catalog is not session.catalog:
            self._catalog = session.catalog
            self._mix(tuple(each for each in self.plan.twists if each in session.catalog.mods))
            self.focus, self._first = len(self.twists) + _SURPRISE, 0
        calm = session.options.reduced_motion
        for twist in self.twists:
            lit = self._lit.get(twist.mod.id, float(twist.on))
            self._lit[twist.mod.id] = twist.on if calm else approach(lit, twist.on, 16, seconds)
        if not calm:
            self.match.run(seconds)
        self._over_for += seconds if self.match.game.over and not (calm or self.trouble) else 0
        if self._stale_in is not None:
            self._stale_in -= seconds
        if self._over_for > _REST_S or (self._stale_in is not None and self._stale_in <= 0):
            self._preview()

    def on_key(self, key: str) -> None:
        count, direction = len(self.twists), direction_of(key)
        if key in ("enter", "space"):
            self._press(self.focus)
        elif key == "escape":
            self.shell.cue("back")
            self._leave()
        elif key in _SHORTCUTS:
            self._press(count + _SHORTCUTS[key])
        elif key in ("tab", "shift+tab"):
            self._move_focus((self.focus + (1 if key == "tab" else -1)) % (count + _BACK + 1))
        elif direction and direction.dx:
            low, high = (0, count - 1) if self.focus < count else (count, count + _BACK)
            self._move_focus(int(clamp(self.focus + direction.dx, low, high)))
        elif direction and count:
            self._move_focus(self._above_or_below(direction.dy))

    def _above_or_below(self, step: int) -> int:
        """The buttons lie both below the last row and above the first."""
        count, last_row = len(self.twists), (len(self.twists) - 1) // _COLUMNS
        if self.focus >= count:
            row, column = (0 if step > 0 else last_row), self.focus - count
        else:
            row, column = self.focus // _COLUMNS + step, self.focus % _COLUMNS
        return min(row * _COLUMNS + column, count - 1) if 0 <= row <= last_row else count + _GO

    def on_mouse(self, x: float, y: float, *, click: bool) -> None:
        for place, box in self._places.items():
            if inside(box, x, y):
                self._move_focus(place)
                if click:
                    self._press(place)
                return

    def on_scroll(self, x: float, y: float, steps: float) -> None:
        last = max(math.ceil(len(self.twists) / _COLUMNS) - _ROWS, 0)
        self._first = int(clamp(self._first - (steps > 0) + (steps < 0), 0, last))

    def _move_focus(self, place: int) -> None:
        if place != self.focus:
            self.focus, row = place, place // _COLUMNS
            if place < len(self.twists):
                self._first = int(clamp(self._first, row - _ROWS + 1, row))
            self.shell.cue("focus")

    def _press(self, place: int) -> None:
        self.shell.cue("press")
        if place < len(self.twists):
            self._toggle(self.twists[place])
        else:
            self._buttons[place - len(self.twists)][2]()

    def _color(self, number: int) -> Color:
        theme = self._catalog.get("theme")
        colors = self.shell.session.safe_colors or (theme.seats if theme else ["#ffffff"])
        return rgb(colors[number % len(colors)])

    def draw(self, frame: Frame) -> None:
        super().draw(frame)
        theme, unit, (width, height) = self.match.scene.theme, frame.layout.unit, frame.layout.size
        across, shown = min(_WIDEST * unit, width - 48 * unit), ease_out(self.age * 4)
        left, top, down = (width - across) / 2, height / 2 - 234 * unit, _ROWS * _PITCH * unit
        color, x, y = mix(rgb(theme.accent), rgb(theme.text), 0.15), width / 2, top - 56 * unit
        frame.signs.text(
            tr("Twists").upper(),
            x,
            y,
            40 * unit,
            color,
            shown,
            align=MIDDLE,
            bold=True,
            spacing=4 * unit,
        )
        self._places, self.boxes = {}, {}
        grid = across * _GRID_SHARE
        self._draw_grid(frame, left, top, grid)
        self._draw_hint(frame, left, top + down + 18 * unit, across)
        self._draw_buttons(frame, (left, top + down + 56 * unit, across, 52 * unit))
        start, rules = grid + 28 * unit, self.match.game.rules
        if self.trouble:
            hide_board(frame)
            return
        names = joined(" + ", (tr_content(twist.name) for twist in self.twists if twist.on))
        draw_preview(
            frame, (left + start, top, across - start, down), tr_content(rules.name), names
        )

    def _draw_grid(self, frame: Frame, left: float, top: float, width: float) -> None:
        unit, calm = frame.layout.unit, self.shell.session.options.reduced_motion
        pitch, first = (width + _GAP * unit) / _COLUMNS, self._first * _COLUMNS
        for place, twist in list(enumerate(self.twists))[first : first + _COLUMNS * _ROWS]:
            row, column = divmod(place - first, _COLUMNS)
            shown = ease_out(self.age * 4 - (row + column) * 0.08)
            y = top + (row * _PITCH + (0 if calm else 16 * (1 - shown))) * unit
            box = (
                round(left + column * pitch),
                round(y),
                pitch - _GAP * unit,
                (_PITCH - _GAP) * unit,
            )
            self._places[place] = self.boxes[twist.name] = box
            lit, focused = self._lit.get(twist.mod.id, float(twist.on)), place == self.focus
            draw_tile(frame, twist, box, self._color(place), shown, lit, focused=focused)
        rows = math.ceil(len(self.twists) / _COLUMNS)
        if rows > _ROWS:
            dim, step = rgb(self.match.scene.theme.dim_text), (_ROWS * _PITCH - _GAP) * unit / rows
            bar = (left + width + 9 * unit, top + self._first * step, 4 * unit, _ROWS * step)
            frame.front.box(*bar, dim, radius=2 * unit)

    def _draw_hint(self, frame: Frame, left: float, y: float, width: float) -> None:
        theme, unit, text = self.match.scene.theme, frame.layout.unit, frame.front.text
        ink, right, shown = rgb(theme.text), left + width, ease_out(self.age * 3 - 0.3)
        if self._best and not self.trouble:
            best = tr("Best with this mix: {score}", score=self._best)
            right -= text(best, right, y, 16 * unit, AMBER, shown, align=RIGHT) + 20 * unit
        words = tr(
            "Each twist changes one thing. A mix holds for this game, and has its own scores."
        )
        if self.trouble:
            words, ink = self.trouble, AMBER
        elif not self.twists:
            words = tr("No twist is installed.")
        elif self.focus < len(self.twists):
            twist = self.twists[self.focus]
            words, color = tr_content(twist.mod.description), self._color(self.focus)
            left += text(
                tr_content(twist.name), left, y, 16 * unit, color, bold=True, room=width / 4
            )
            left += 12 * unit
            if twist.fixed:
                words = tr("It is on already, under Mods or as part of this mode.")
        text(words, left, y, 16 * unit, ink, shown * 0.85, room=right - left)

    def _draw_buttons(self, frame: Frame, area: Box) -> None:
        theme, unit, (left, top, width, height) = self.match.scene.theme, frame.layout.unit, area
        ink, dim, shown = rgb(theme.text), rgb(theme.dim_text), ease_out(self.age * 3 - 0.2)
        pitch, radius = (width + _GAP * unit) / len(self._buttons), 12 * unit * theme.roundness
        for number, (label, icon, _) in enumerate(self._buttons):
            place, box = (
                len(self.twists) + number,
                (left + number * pitch, top, pitch - _GAP * unit, height),
            )
            self._places[place] = self.boxes[label] = box
            focused = place == self.focus
            color = frame.stage.frame_color if focused else rgb(theme.accent)
            if focused:
                frame.signs.box(*box, color, shown, radius=radius, outline=2 * unit, fill=0.14)
            else:
                frame.front.box(*box, dim, shown * 0.3, radius=radius, outline=unit, fill=0.1)
            words, y = label.upper(), top + height / 2
            taken = frame.front.measure(words, 16 * unit, bold=True, spacing=unit) + 32 * unit
            x, tint = box[0] + (box[2] - taken) / 2, mix(dim, ink, 1 if focused else 0.5)
            frame.signs.icon(icon, x + 11 * unit, y, 22 * unit, color, shown)
            frame.front.text(
                words, x + 32 * unit, y, 16 * unit, tint, shown, bold=True, spacing=unit
            )
