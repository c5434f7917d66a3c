"""The panel of twists: any mix of them, for one game, beside a preview that AIs play."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random

from glowsnake import GlowsnakeError
from glowsnake_frontend.platform.keys import direction_of
from glowsnake_frontend.player.choices import Plan
from glowsnake_frontend.player.records.targets import targets_of
from glowsnake_frontend.player.twists import Twist, random_mix, twists_of
from glowsnake_frontend.render.colors import AMBER, rgb
from glowsnake_frontend.render.easing import approach, clamp, ease_out
from glowsnake_frontend.render.frame import Frame
from glowsnake_frontend.render.layout import Box, inside
from glowsnake_frontend.render.overlay.layer import RIGHT
from glowsnake_frontend.screens.screen import Screen, Shell
from glowsnake_frontend.screens.start.plan_screen import play_plan
from glowsnake_frontend.screens.trust import ask_to_run
from glowsnake_frontend.text.language import joined, tr, tr_content
from glowsnake_frontend.text.wording import sentence
from glowsnake_frontend.ui.bars import draw_scroll_bar
from glowsnake_frontend.ui.layouts import REST, Area, Share, length_of
from glowsnake_frontend.ui.painter import Painter
from glowsnake_frontend.ui.parts.twist_tile import draw_tile
from glowsnake_frontend.ui.preview import draw_preview, hide_board
from glowsnake_frontend.ui.scroll import Scroll

_COLUMNS, _ROWS = 5, 4
_WIDEST, _TILE, _GAP = 1200, 94, 10
_GRID = length_of(_ROWS, _TILE, _GAP)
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
        self._scroll, self._best = Scroll(gap=_GAP), 0
        self._stale_in: float | None = None
        self._over_for = self._moved_at = 0.0
        self._catalog = shell.session.catalog
        self._list()
        self.focus = len(self.twists) + _SURPRISE
        self._preview()

    def _list(self) -> None:
        self.twists = [
            replace(twist, needing_consent=()) if twist.mod.id in self._trusted else twist
            for twist in twists_of(self.plan.catalog(self._catalog), self.plan)
        ]
        self._fit(_GRID)

    def _fit(self, room: float) -> None:
        self._scroll.fit([_TILE] * math.ceil(len(self.twists) / _COLUMNS), max(room, _TILE))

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
        self._best = targets_of(game, self.shell.notices.add, self.shell.session.window).best
        game.autopilot()
        game.advance(min(_HEAD_START * game.rules.interval_ms, 5000))
        self.match = self.shell.match_of(game)
        self.match.settle()

    def _toggle(self, twist: Twist) -> None:
        if twist.needing_consent:
            ask_to_run(self.shell, twist.needing_consent, partial(self._trust, twist))
        elif not twist.fixed:
            self._mix(tuple({*self.plan.twists} ^ {twist.mod.id}))

    def _trust(self, twist: Twist) -> None:
        self._trusted.add(twist.mod.id)
        self._mix((*self.plan.twists, twist.mod.id))

    def _surprise(self) -> None:
        self._mix(random_mix(self.twists, self.chance))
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

    def serve_network(self, seconds: float) -> None:
        self._opener.serve_network(seconds)

    def on_quit(self) -> None:
        if self.networked:
            self._opener.on_quit()

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.serve_network(seconds)
        session = self.shell.session
        if self._catalog is not session.catalog:
            self._catalog = session.catalog
            self._mix(tuple(each for each in self.plan.twists if each in session.catalog.mods))
            self.focus = len(self.twists) + _SURPRISE
            self._scroll.go_to(0)
        calm = session.options.reduced_motion
        self._scroll.update(seconds, calm=calm)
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
        """The focus after a move up or down. It wraps round through the buttons."""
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
        self._scroll.go_to(self._scroll.first - (steps > 0) + (steps < 0))

    def _move_focus(self, place: int) -> None:
        if place != self.focus:
            self.focus = place
            if place < len(self.twists):
                self._scroll.reveal(place // _COLUMNS)
            self.shell.cue("focus")

    def _press(self, place: int) -> None:
        self.shell.cue("press")
        if place < len(self.twists):
            self._toggle(self.twists[place])
        else:
            self._buttons[place - len(self.twists)][2]()

    def draw(self, frame: Frame) -> None:
        super().draw(frame)
        paint = Painter(frame, ease_out(self.age * 4))
        room = paint.window.trim(left=24, right=24, bottom=40).place(_WIDEST)
        heading, body, hint, buttons = room.column(88, Share(most=_GRID), 32, 52, gap=14)
        grid, preview = body.row(body.width * _GRID_SHARE, REST, gap=28)
        paint.heading(heading, tr("Twists"))
        self._places, self.boxes = {}, {}
        self._fit(grid.height)
        self._draw_grid(frame, grid)
        self._draw_hint(Painter(frame, ease_out(self.age * 3 - 0.3)), hint)
        self._draw_buttons(Painter(frame, ease_out(self.age * 3 - 0.2)), buttons)
        if self.trouble:
            hide_board(frame)
            return
        names = joined(" + ", (tr_content(twist.name) for twist in self.twists if twist.on))
        draw_preview(frame, preview, tr_content(self.match.game.rules.name), names)

    def _draw_grid(self, frame: Frame, area: Area) -> None:
        calm, scroll = self.shell.session.options.reduced_motion, self._scroll
        for row, line, opacity in scroll.lines(area):
            cells = line.row(*[REST] * _COLUMNS, gap=_GAP)[: len(self.twists) - row * _COLUMNS]
            for column, cell in enumerate(cells):
                arrived = ease_out(self.age * 4 - (row - scroll.first + column) * 0.08)
                cell = cell.moved(down=0 if calm else 16 * (1 - arrived))
                place = row * _COLUMNS + column
                twist = self.twists[place]
                self._places[place] = self.boxes[twist.name] = cell.box
                paint, color = (
                    Painter(frame, arrived * opacity),
                    rgb(self.shell.session.seat_color(place)),
                )
                lit = self._lit.get(twist.mod.id, float(twist.on))
                draw_tile(paint, cell, twist, color, lit, focused=place == self.focus)
        draw_scroll_bar(Painter(frame), area, scroll)

    def _draw_hint(self, paint: Painter, area: Area) -> None:
        if self._best and not self.trouble:
            best = tr("Best with this mix: {score}", score=self._best)
            area = paint.text(area, best, 16, AMBER, align=RIGHT, gap=20)
        words = tr(
            "Each twist changes one thing. A mix holds for this game, and has its own scores."
        )
        if self.trouble:
            words = self.trouble
        elif not self.twists:
            words = tr("No twist is installed.")
        elif self.focus < len(self.twists):
            twist = self.twists[self.focus]
            words, name = tr_content(twist.mod.description), tr_content(twist.name)
            wide = min(paint.measure(name, 16, bold=True), area.width / 4)
            label, area = area.row(wide, REST, gap=12)
            paint.text(label, name, 16, rgb(self.shell.session.seat_color(self.focus)), bold=True)
            if twist.fixed:
                words = tr("It is on already, under Mods or as part of this mode.")
        paint.faded(0.85).text(area, words, 16, AMBER if self.trouble else None)

    def _draw_buttons(self, paint: Painter, area: Area) -> None:
        cells = area.row(*[REST] * len(self._buttons), gap=_GAP)
        for number, ((label, icon, _), cell) in enumerate(zip(self._buttons, cells, strict=True)):
            place, words = len(self.twists) + number, label.upper()
            self._places[place] = self.boxes[label] = cell.box
            focused = place == self.focus
            color = paint.frame.animation.frame_color if focused else paint.accent
            if focused:
                paint.glowing.box(cell, color, radius=12, outline=2, fill=0.14)
            else:
                paint.box(cell, paint.dim, 0.3, radius=12, outline=1, fill=0.1)
            wide = paint.measure(words, 16, bold=True, spacing=1)
            picture, name = cell.inset(6).row(22, Share(most=wide), gap=10)
            paint.glowing.icon(picture, icon, 22, color)
            paint.text(name, words, 16, paint.soft(1 if focused else 0.5), bold=True, spacing=1)
