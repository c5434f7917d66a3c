"""The level editor's screen: the mouse, the keys and a gamepad all move one cursor."""

from collections.abc import Callable, Sequence
from functools import partial

from glowsnake import Cell
from glowsnake.internal import HEADS
from glowsnake_frontend.editor.levels import buttons, marks, saving, words
from glowsnake_frontend.editor.levels.backdrop import Backdrop
from glowsnake_frontend.editor.levels.bars import BarButton, Bars
from glowsnake_frontend.editor.levels.drawing import MOST_FIGURES
from glowsnake_frontend.editor.levels.things import Token
from glowsnake_frontend.editor.levels.tools import AT_ONCE, PAINTING, Tool
from glowsnake_frontend.editor.levels.viewport import Viewport
from glowsnake_frontend.editor.levels.work import Work, shown_name
from glowsnake_frontend.editor.overlay import Flaws
from glowsnake_frontend.editor.palette import PALETTE_STEPS, Palette, draw_help
from glowsnake_frontend.platform.keys import direction_of
from glowsnake_frontend.render.colors import AMBER
from glowsnake_frontend.render.easing import ease_out
from glowsnake_frontend.render.frame import Frame
from glowsnake_frontend.render.layout import Point
from glowsnake_frontend.render.overlay.hud import MUTE_ROOM
from glowsnake_frontend.screens.match import Match
from glowsnake_frontend.screens.screen import Screen, Shell
from glowsnake_frontend.text.language import joined, tr, tr_content
from glowsnake_frontend.ui.layouts import CENTRE, REST, Area
from glowsnake_frontend.ui.painter import Painter

_ZOOM_STEP = 1.4
_PAUSE_S = 0.5  # after an edit, until the draft is written and flaws are looked for
_DYING_AWAY_S = 1.5


class LevelEditorScreen(Screen):
    hud = False
    live = False
    board_in_use = True
    key_scope = "editor"

    def __init__(
        self, shell: Shell, work: Work, back: Callable[[], object], levels: Callable[[], object]
    ) -> None:
        """`back` leaves the editor, and `levels` shows the list of levels."""
        self.shell, self.work, self.tools = shell, work, work.tools
        self.palette, self.seats = Palette([]), Palette([])
        super().__init__(shell, self._new_match())
        self.viewport = Viewport()
        self.flaws = Flaws([], [], [])
        self.cursor: Cell = (work.drawing.size[0] // 2, work.drawing.size[1] // 2)
        self._back = partial(saving.leave, shell, work, back)
        self._tool_bar = buttons.tool_bar(self.tools, self.viewport, self._zoom)
        self._top_bar = buttons.top_bar(
            shell, work, self._back, partial(saving.leave, shell, work, levels)
        )
        self._selection_bar = buttons.selection_bar(self.tools, self._duplicate)
        self.bars = Bars(self._shown_bars, shell.cue)
        self._edition = shell.session.edition
        self._checked: object = None
        self._touched_at = 0.0
        self._due_at: float | None = None
        self._by_mouse, self._on_board = not shell.screen.by_pad, True
        self._dragged: Point | None = None
        """Where the mouse is, while its button is down on the board."""

    def _new_match(self) -> Match:
        things, session = self.work.things, self.shell.session
        own = things.game.rules.colors
        colors = [own[n % len(own)] if own else session.seat_color(n) for n in range(len(HEADS))]
        self._backdrop = backdrop = Backdrop(things, colors)
        self.palette.fill(things.entries)
        self.seats.fill(
            [Token(str(n), words.snake(n), "", ("worm",), color) for n, color in enumerate(colors)]
        )
        match, tools = self.shell.match_of(things.game), self.tools
        match.drawn_over = lambda _, scene: backdrop.scene(tools.shown, scene)
        match.animation = self.shell.animation_of(backdrop.scene(tools.shown, match.scene))
        match.settle()
        return match

    # The buttons

    @property
    def _has_selection(self) -> bool:
        return bool(self.tools.selection) and not self.tools.busy

    def _shown_bars(self) -> list[Sequence[BarButton]]:
        return [*[self._selection_bar] * self._has_selection, self._top_bar, self._tool_bar]

    @property
    def _strip(self) -> Palette:
        return self.seats if self.tools.tool is Tool.SNAKE else self.palette

    def _zoom(self, steps: int) -> None:
        self.viewport.zoom(_ZOOM_STEP**steps, self.cursor)

    def _duplicate(self) -> None:
        if region := self.tools.selection:
            self.cursor = ((region.left + region.right) // 2, (region.top + region.bottom) // 2)
            self.tools.duplicate_selection(self.cursor)

    # Time

    @property
    def still(self) -> bool:
        return self.age > self._touched_at + _DYING_AWAY_S and not self._dragged

    def update(self, seconds: float) -> None:
        super().update(seconds)
        work, drawing = self.work, self.work.drawing
        if self._edition != self.shell.session.edition:
            self._edition, self._touched_at = self.shell.session.edition, self.age
            work.follow_file()
        self._follow_rules()
        if self._dragged and self.tools.busy and self.viewport.zoomed:
            self.viewport.scroll_toward(*self._dragged, seconds)
            self._point(self.viewport.view.nearest_cell(*self._dragged))
        self.match.hold(seconds)
        self._strip.update(seconds, calm=self.match.animation.accessibility.reduced_motion)
        if self._checked is not drawing:
            self._checked, self._due_at, self.flaws = (
                drawing,
                self.age + _PAUSE_S,
                Flaws([], [], []),
            )
        if self._due_at is not None and self.age > self._due_at and not self.tools.busy:
            self._due_at, self.flaws = None, self._backdrop.flaws(work.drawing)
            self._keep()

    def _follow_rules(self) -> None:
        """Other mods, another size or other rules need another game behind the drawing."""
        width, height = self.work.drawing.size
        self.cursor = (min(self.cursor[0], width - 1), min(self.cursor[1], height - 1))
        if self.work.things is not self._backdrop.things:
            self.match, self._checked = self._new_match(), None

    def _keep(self) -> None:
        with self.shell.notices.catching():
            self.work.keep_draft()

    def on_enter(self) -> None:
        self._touched_at = self.age
        self._follow_rules()

    def on_blur(self) -> None:
        if self._dragged:
            self.on_release(*self._dragged)

    def on_leave(self) -> None:
        self.tools.cancel()
        self._dragged = self.bars.pointed_at = None
        self._keep()

    def on_quit(self) -> None:
        self.on_leave()

    # Input

    def on_key(self, key: str) -> None:
        tools = self.tools
        self._touched_at, self._by_mouse, self._on_board = self.age, False, True
        if self.bars.on_key(key):
            self._follow_rules()
        elif key == "escape":
            self._escape()
        elif key in PALETTE_STEPS:
            self._strip.step(PALETTE_STEPS[key])
            self._picked()
        elif key == "insert":
            order = [tool for tool in Tool if tool is not Tool.SCROLL]
            tools.choose(order[tools.tool.value % len(order)] if tools.tool in order else order[0])
            self.shell.cue("focus")
        elif way := direction_of(key):
            if tools.drawing.holds(cell := way.beyond(self.cursor)):
                self._point(cell)
            self.viewport.show(self.cursor)
        elif key in ("enter", "space"):
            self._press_by_key()
        elif key in ("delete", "backspace") and tools.erase(self.cursor):
            self.shell.cue("back")

    def _escape(self) -> None:
        self.shell.cue("back")
        if self.tools.busy:
            self.tools.cancel()
        elif self.tools.selection:
            self.tools.selection = None
        else:
            self._back()

    def _press_by_key(self) -> None:
        if self.tools.busy:
            self._end()
            return
        self._begin()
        if self.tools.tool in AT_ONCE:
            self._end()

    def on_mouse(self, x: float, y: float, *, click: bool) -> None:
        self._touched_at, self._by_mouse = self.age, True
        cell = self.viewport.cell_at(x, y)
        self._on_board = cell is not None
        if cell:
            self._point(cell)
        if self.bars.on_mouse(x, y, click=click):
            self._follow_rules()
        elif self._strip.on_mouse(x, y, click=click) and not self._has_selection:
            if click:
                self._picked()
        elif click and cell and self.tools.busy:  # a copy, or a stroke that a key has begun
            self._end()
        elif click and cell:
            self._dragged = (x, y)
            self._begin()

    def on_drag(self, x: float, y: float) -> None:
        self._touched_at = self.age
        if not self._dragged:
            return
        if self.tools.tool is Tool.SCROLL:
            self.viewport.scroll(self._dragged[0] - x, self._dragged[1] - y)
        else:
            self._point(self.viewport.view.nearest_cell(x, y))
        self._dragged = (x, y)

    def on_release(self, x: float, y: float) -> None:
        if self._dragged:
            self._dragged, self._touched_at = None, self.age
            self._end()

    def on_right_click(self, x: float, y: float) -> None:
        self._touched_at = self.age
        if self.tools.busy:
            self.tools.cancel()
        elif (cell := self.viewport.cell_at(x, y)) and self.tools.erase(cell):
            self.shell.cue("back")

    def on_scroll(self, x: float, y: float, steps: float) -> None:
        self._touched_at = self.age
        if self.viewport.cell_at(x, y):
            self.viewport.zoom(_ZOOM_STEP**steps, self.viewport.view.point(x, y))
        elif steps:
            self._strip.step(-1 if steps > 0 else 1)
            self._picked()

    def _point(self, cell: Cell) -> None:
        self.cursor = cell
        self.tools.move(cell)

    def _picked(self) -> None:
        """Whoever picks a brush wants to draw with it."""
        self.shell.cue("focus")
        self.tools.cancel()
        if self.tools.tool not in (*PAINTING, Tool.SNAKE):
            self.tools.choose(Tool.DRAW)

    def _begin(self) -> None:
        self.tools.brush, self.tools.seat = self.palette.brush, int(self.seats.brush.id)
        self.tools.begin(self.cursor)
        self.shell.cue("focus")

    def _end(self) -> None:
        tools = self.tools
        self.work.seat_the_drawn_snake()
        if len(tools.shown.figures) > max(MOST_FIGURES, len(tools.drawing.figures)):
            tools.cancel()
            self.shell.notices.add(
                tr("A level holds at most {count} of these.", count=MOST_FIGURES)
            )
        elif tools.end():
            self.shell.cue("press")

    # Drawing

    def draw(self, frame: Frame) -> None:
        super().draw(frame)
        paint = Painter(frame, ease_out(self.age * 4))
        top, middle, strip, line = paint.window.inset(12, 8).column(40, REST, 40, 22, gap=8)
        side = self.bars.width_of(paint, [each.label for each in self._tool_bar])
        tool_bar, board = middle.row(min(side, 190), REST, gap=10)
        left, upper, width, height = map(round, board.inset(10).box)
        box, size = (left, upper, width, height), self.tools.shown.size
        frame.layout = self.viewport.place(frame.layout, box, size, self.cursor)
        self.flaws.draw(frame)
        has_cursor = self._on_board and not self.bars.focus and self.tools.tool is not Tool.SCROLL
        cursor = self.cursor if has_cursor or self.tools.busy else None
        marks.draw_guides(frame, self.tools, self._backdrop.colors)
        marks.draw_cursors(frame, self.tools, cursor, self._strip.brush)
        self.bars.draw_column(paint, tool_bar.trim(top=10), self._tool_bar)
        self._draw_name(paint, self.bars.draw_row(paint, top, self._top_bar))
        if self._has_selection:
            self.bars.draw_row(paint, strip, self._selection_bar, CENTRE)
        else:
            self._strip.draw(paint, strip.inset(MUTE_ROOM, 0))
        self._draw_help(paint, line.inset(MUTE_ROOM, 0))

    def _draw_name(self, paint: Painter, area: Area) -> None:
        name, state = area.trim(left=4).column(22, 16)
        drawing = self.work.drawing
        paint.text(name, shown_name(drawing.name), 17, bold=True)
        rest = paint.text(state, "{}×{}".format(*drawing.size), 12, paint.dim, gap=10)
        if self.work.unsaved:
            paint.text(rest, tr("Not saved"), 12, AMBER)

    def _draw_help(self, paint: Painter, area: Area) -> None:
        tools, button = self.tools, self.bars.focus or self.bars.pointed_at
        entry = self._strip.pointed_at
        if button:
            cap = "" if self.by_pad else "".join(map(paint.frame.key_cap, button.keys[:1]))
            text = joined("  ·  ", filter(None, (button.label, button.hint, cap)))
        elif entry:
            text = tr_content(entry.description)
        else:
            entry = self._strip.brush if tools.tool in (*PAINTING, Tool.SNAKE) else None
            text = words.help_for(tools, by_mouse=self._by_mouse, by_pad=self.by_pad)
        draw_help(paint, area, None if button else entry, "" if button else str(self.flaws), text)
