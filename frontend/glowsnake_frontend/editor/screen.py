"""Edits the board of a game under way. The mouse, the keys and a gamepad all move one cursor."""

import random
from dataclasses import replace
from functools import partial
from itertools import chain

from glowsnake import Cell, Item
from glowsnake_frontend.editor.edits import Edits, is_linked, items_of
from glowsnake_frontend.editor.levels.shapes import line
from glowsnake_frontend.editor.overlay import Flaws, Ghost, draw_cursor
from glowsnake_frontend.editor.palette import (
    PALETTE_STEPS,
    Palette,
    draw_help,
    draw_swatch,
)
from glowsnake_frontend.platform.keys import direction_of
from glowsnake_frontend.player.draft import Draft
from glowsnake_frontend.render.colors import AMBER, rgb
from glowsnake_frontend.render.easing import ease_out
from glowsnake_frontend.render.frame import Frame
from glowsnake_frontend.render.layout import Layout, Point
from glowsnake_frontend.screens import places
from glowsnake_frontend.screens.match import Match
from glowsnake_frontend.screens.screen import Screen, Shell
from glowsnake_frontend.text.language import tr, tr_content, tr_later
from glowsnake_frontend.ui.controls.control_panel import Control, ControlPanel
from glowsnake_frontend.ui.layouts import START, Area
from glowsnake_frontend.ui.painter import Painter

_MOUSE_HELP = tr_later(
    "Click or draw to add  ·  Right click removes  ·  Drag to move, or off the board to delete"
)
_KEY_HELP = tr_later(
    "Enter adds, lifts or drops  ·  Delete removes  ·  Page Up and Down choose  ·  Tab: buttons"
)
_DYING_AWAY = 1.5


class EditorScreen(Screen):
    camera = False
    foot = 68
    board_in_use = True
    saves = True
    key_scope = "editor"

    def __init__(self, shell: Shell, match: Match) -> None:
        super().__init__(shell, match)
        match.settle()
        self.edits = Edits(match.game)
        self.palette = Palette([*chain(*items_of(match.game.catalog))])
        self.flaws = Flaws.of(match.game)
        self.cursor: Cell | None = (match.game.size[0] // 2, match.game.size[1] // 3)
        """The cursor's cell, or None while the mouse is off the board."""
        self.layout: Layout | None = None
        self.panel = ControlPanel(
            (
                Control(
                    tr("Undo"), "undo-2", self._undo, ("z", "ctrl+z"), lambda: self.edits.can_undo
                ),
                Control(
                    tr("Redo"),
                    "redo-2",
                    self._redo,
                    ("y", "ctrl+y", "ctrl+shift+z"),
                    lambda: self.edits.can_redo,
                ),
                Control(tr("Random food"), "dices", self._add_random_food, ("f", "insert")),
                Control(
                    tr("Level editor"),
                    "pencil-ruler",
                    partial(shell.open, places.BOARD_AS_LEVEL),
                    ("b", "t"),
                ),
                Control(
                    tr("Save as level"),
                    "folder-plus",
                    partial(shell.open, places.SAVE_LEVEL),
                    ("ctrl+s",),
                    keeps_label=True,
                ),
                Control(
                    tr("Done"),
                    "check",
                    lambda: shell.pause(self.match),
                    ("escape", "e", "p"),
                    keeps_label=True,
                ),
            ),
            shell.cue,
        )
        self._chance = random.Random()
        self._held: Item | None = None
        self._ghost: Ghost | None = None
        self._drawing = self._stroke_begun = self._left_home = self._stale = False
        self._help = _MOUSE_HELP
        self._changed_at = 0.0
        self._foods = {food.cell for food in match.game.foods}

    @property
    def draft(self) -> Draft:
        return self.match.drawn

    @property
    def still(self) -> bool:
        return self.age > self._changed_at + _DYING_AWAY and self.panel.settled

    def update(self, seconds: float) -> None:
        super().update(seconds)
        game = self.match.game
        # Remove the darkness only once the game is unranked, or players could use E to peek.
        self.match.lit = "edited" in game.altered
        self.match.hold(seconds)
        self.panel.update(seconds)
        self.palette.update(seconds, calm=self.match.animation.accessibility.reduced_motion)
        if self._stale and not self._drawing:
            self._stale, self.flaws = False, Flaws.of(game)
        if self._ghost and self._ghost.over(self.age):
            self._ghost = None
        if game.over:  # a mod's hook may end the game after an edit
            self.shell.show_result(self.match)

    def on_reload(self) -> None:
        game = self.edits.game = self.match.game
        for food in [food for food in game.foods if food.spawner and food.cell not in self._foods]:
            game.remove(food)  # a reload refills the spawners
        self.palette.fill([*chain(*items_of(game.catalog))])
        self._held = self._ghost = None
        self._stale, self._changed_at = True, self.age

    def on_blur(self) -> None:
        self._let_go()

    def on_leave(self) -> None:
        self.match.lit = False
        self.match.steered_in = {}  # the board is new to the players
        self._let_go()

    def on_key(self, key: str) -> None:
        self._changed_at = self.age
        if (key == "escape" and self._held) or self.panel.on_key(key):
            self._let_go()
        elif key in PALETTE_STEPS:
            self.palette.step(PALETTE_STEPS[key])
            self.shell.cue("focus")
        elif direction := direction_of(key):
            (x, y), (width, height) = direction.beyond(self.cursor or (0, 0)), self.match.game.size
            self._help = _KEY_HELP
            self._point((x % width, y % height))
        elif key in ("enter", "space"):
            if self._held:
                self._drop()
            else:
                self._press()
            self._drawing = False
        elif key in ("delete", "backspace"):
            self._remove()

    def on_mouse(self, x: float, y: float, *, click: bool) -> None:
        self._changed_at, self._help = self.age, _MOUSE_HELP
        self._point(self._on_board(x, y))
        if click and self._held:  # it was lifted with a key
            self._drop()
        elif self.palette.on_mouse(x, y, click=click) and click:
            self.shell.cue("focus")
        elif not self.panel.on_mouse(x, y, click=click) and click:
            self._press()

    def on_drag(self, x: float, y: float) -> None:
        self._changed_at, start = self.age, self.cursor
        self._point(self._on_board(x, y))
        if self._drawing and self.cursor:
            for cell in line(start or self.cursor, self.cursor)[1:]:
                self._add(cell)

    def on_release(self, x: float, y: float) -> None:
        self._drawing = False
        if self._held:
            self._point(self._on_board(x, y))
            self._drop()

    def on_right_click(self, x: float, y: float) -> None:
        self._let_go()
        self._point(self._on_board(x, y))
        self._remove()

    def on_scroll(self, x: float, y: float, steps: float) -> None:
        if steps:
            self._changed_at = self.age
            self.palette.step(-1 if steps > 0 else 1)
            self.shell.cue("focus")

    def _on_board(self, x: float, y: float) -> Point:
        return self.layout.point(x, y) if self.layout else (-1, -1)

    def _point(self, point: Point) -> None:
        (x, y), (width, height) = map(round, point), self.match.game.size
        self.cursor = (x, y) if 0 <= x < width and 0 <= y < height else None
        if self._held and self._ghost:
            self._ghost = replace(self._ghost, at=point)
            self._left_home |= self.cursor != self._held.cell

    def _press(self) -> None:
        if self.cursor is None:
            return
        self._held, self._left_home, self._stroke_begun = self.edits.top(self.cursor), False, False
        if self._held:
            self._ghost = Ghost(self._held.content, self.cursor, self.cursor)
            self.shell.cue("focus")
        elif self._add(self.cursor):
            # A stroke of linked tiles would be a chain of useless pairs.
            self._drawing = not is_linked(self.palette.brush)
        else:
            self.shell.cue("back")

    def _add(self, cell: Cell) -> bool:
        brush = self.palette.brush
        if added := bool(brush) and self.edits.add(brush.id, cell, same_stroke=self._stroke_begun):
            self._stroke_begun = True
            self._changed("press")
        return added

    def _drop(self) -> None:
        item, cell = self._held, self.cursor
        if item is None:
            return
        if cell is None:
            done = self.edits.remove(item)
        elif cell == item.cell:
            done = not self._left_home and self._add(cell)  # a click adds an item on a floor tile
        else:
            done = self.edits.move(item, cell)
        if done:
            self._held = self._ghost = None
            self._changed("press")
        else:
            self.shell.cue("back")
            self._let_go()

    def _let_go(self) -> None:
        if self._held and self._ghost:
            self._ghost, self._changed_at = replace(self._ghost, dropped=self.age), self.age
        self._held, self._drawing = None, False

    def _remove(self) -> None:
        item = self._held or (self.cursor and self.edits.top(self.cursor))
        if item and self.edits.remove(item):
            self._held = self._ghost = None
            self._changed("back")

    def _undo(self) -> None:
        self.edits.undo()
        self._changed("back")

    def _redo(self) -> None:
        self.edits.redo()
        self._changed("press")

    def _add_random_food(self) -> None:
        if cell := self.edits.add_random_food(self._chance):
            self.cursor = cell
            self._changed("press")
        else:
            self.shell.notices.add(tr("There is no food to add, or no room for one."))

    def _changed(self, cue: str) -> None:
        game = self.match.game
        self._foods = {food.cell for food in game.foods}
        self.match.draft = replace(self.draft.showing(game), unsaved=True)
        self._stale, self._changed_at = True, self.age
        self.match.unrecorded = True  # so that it is kept for Continue, played or not
        self.shell.cue(cue)

    def draw(self, frame: Frame) -> None:
        super().draw(frame)
        self.layout = layout = frame.layout
        theme, brush, cursor = self.match.scene.theme, self.palette.brush, self.cursor
        self.flaws.draw(frame)
        if cursor:
            held = self._held
            refused = held and cursor != held.cell and not self.edits.fits(held.id, cursor)
            draw_cursor(frame, cursor, AMBER if refused else rgb(theme.text))
            if brush and not held and self.match.game.is_free(cursor):
                draw_swatch(frame.front, brush, *layout.pixel(*cursor), layout.cell * 0.85, 0.5)
        if self._ghost:
            self._ghost.draw(frame, self.age, doomed=bool(self._held and not cursor))
        self.panel.draw(frame)
        paint = Painter(frame, ease_out(self.age * 4))
        foot = paint.window.inset(12, 0).trim(top=paint.footer.bottom + 4)
        palette, words = foot.column(40, 20, gap=4, align=START)
        self.palette.draw(paint, palette)
        self._draw_help(paint, words)

    def _draw_help(self, paint: Painter, area: Area) -> None:
        entry = self.palette.pointed_at or self.palette.brush
        words = self.palette.pointed_at and tr_content(entry.description)
        draw_help(paint, area, entry, str(self.flaws), words or tr(self._help))
