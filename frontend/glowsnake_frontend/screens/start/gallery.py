"""New game: cards for a few modes, and the way to twists and to each group of the rest."""

import gc
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from glowsnake_frontend.platform.keys import direction_of
from glowsnake_frontend.render.colors import rgb
from glowsnake_frontend.render.easing import approach, clamp, ease_out
from glowsnake_frontend.render.frame import Frame
from glowsnake_frontend.render.layout import Box, inside
from glowsnake_frontend.screens import places
from glowsnake_frontend.screens.screen import Screen, Shell
from glowsnake_frontend.screens.start.mode_groups import mode_groups, title_of
from glowsnake_frontend.screens.start.plan_screen import play_plan
from glowsnake_frontend.screens.start.setup import SetupScreen
from glowsnake_frontend.screens.start.twists import TwistsScreen
from glowsnake_frontend.screens.trust import ask_to_run
from glowsnake_frontend.text.language import tr, tr_count, tr_later
from glowsnake_frontend.text.wording import key_cap
from glowsnake_frontend.ui.blocks.mode_card import EntryCard, ModeCard
from glowsnake_frontend.ui.controls.icon_button import draw_icon_button
from glowsnake_frontend.ui.layouts import CENTRE, REST, START, Area, Share, length_of
from glowsnake_frontend.ui.painter import Painter
from glowsnake_frontend.ui.parts.way_on import WayOn
from glowsnake_frontend.ui.preview import hide_board
from glowsnake_frontend.ui.scroll import Scroll

_COLUMNS, _ROWS = 4, 2
_WIDEST, _CARD, _GAP = 1240, 280, 14
_GRID = length_of(_ROWS, _CARD, _GAP)
_LOW = 104
"""The height of a way on. The grid has room for two lines of them under a line of cards."""
_MORE = 150
_PATIENCE_S = 0.4
_HINTS = (
    ("enter", "A", tr_later("Play")),
    ("tab", "Y", tr_later("Options")),
    ("t", "X", tr_later("Twists")),
)


class GalleryScreen(Screen):
    hud = False
    live = False
    is_menu = True
    key_scope = "gallery"
    visibility = 0.0

    def __init__(self, shell: Shell, group: str | None = None) -> None:
        """With no `group`, it is the first page."""
        super().__init__(shell, shell.backdrop())
        self.buttons: dict[str, Box] = {}
        """Where Back and the scroll arrows were last drawn."""
        self._opener, self._group = shell.screen, group
        self._moved_at = 0.0
        self._list()

    def _list(self) -> None:
        self._catalog, modes = self.shell.session.catalog, mode_groups(self.shell.session)
        self._edition = self.shell.session.edition
        if self._group is None:
            self.cards, self.ways_on = modes.first, self._ways_on(modes.groups)
        else:  # an edit may have emptied the group
            self.cards, self.ways_on = modes.groups.get(self._group, modes.first), []
        self._all: list[ModeCard | WayOn] = [*self.cards, *self.ways_on]
        self._lit = [0.0] * len(self._all)
        cards, across = len(self.cards), 3 if len(self.ways_on) <= 6 else _COLUMNS
        self._lines = _lines(0, cards, _COLUMNS) + _lines(cards, len(self._all), across)
        self._scroll = Scroll(gap=_GAP)
        self._fit(_GRID)
        self.focus = next((n for n, card in enumerate(self.cards) if card is modes.last_played), 0)
        self._scroll.reveal(self._line_of(self.focus))
        self._scroll.update(0, calm=True)

    def _ways_on(self, groups: Mapping[str, Sequence[ModeCard]]) -> list[WayOn]:
        ways = []
        if (twists := places.TWISTS).id not in self.shell.session.branding.hides:
            line = [tr("Change one rule of a game, or mix several.")]
            ways.append(
                WayOn(tr(twists.label), line, partial(self.shell.open, twists), twists.icon)
            )
        for group, cards in groups.items():
            names = [card.name for card in cards]
            ways.append(WayOn(title_of(group), names, partial(self._show_group, group)))
        return ways

    def _show_group(self, group: str) -> None:
        self.shell.show(GalleryScreen(self.shell, group))

    def _fit(self, room: float) -> None:
        """In less room than the grid would like, the cards get lower."""
        card = (room - 2 * (_LOW + _GAP)) if self.ways_on else (room - _GAP) / _ROWS
        heights = [card if line.start < len(self.cards) else _LOW for line in self._lines]
        self._scroll.fit(heights, room)

    def _line_of(self, place: int) -> int:
        return next((n for n, line in enumerate(self._lines) if place in line), 0)

    def _beside(self, line: int) -> int:
        """The place in that line which is nearest to the column of the focus."""
        column, other = self.focus - self._lines[self._line_of(self.focus)].start, self._lines[line]
        return other[min(column, len(other) - 1)]

    @property
    def _in_sight(self) -> list[ModeCard]:
        lines = (self._lines[number] for number in self._scroll.in_sight)
        return [card for line in lines for card in self.cards[line.start : line.stop]]

    @property
    def still(self) -> bool:
        resting = self.age > self._moved_at + 1 and not any(c.waiting for c in self._in_sight)
        return self.shell.session.options.reduced_motion and resting

    def on_enter(self) -> None:
        self.age = self._moved_at = 0.0

    def update(self, seconds: float) -> None:
        super().update(seconds)
        session = self.shell.session
        if self._edition != session.edition:
            self._list()
        calm, color_blind = session.options.reduced_motion, session.options.color_blind
        self._scroll.update(seconds, calm=calm)
        self._lit = [approach(lit, n == self.focus, 18, seconds) for n, lit in enumerate(self._lit)]
        self._start_a_preview()
        held = any(card.must_load for card in self._in_sight)
        for card in self._in_sight:
            card.ask_for_badges(session.window)
            card.update(seconds, session.theme, calm=calm or held, color_blind=color_blind)

    def _start_a_preview(self) -> None:
        """One a frame. Loading a mod takes several frames' time, so it waits for a lull."""
        at_rest = self.age > self._moved_at + _PATIENCE_S and self._scroll.settled
        ready = (c for c in self._in_sight if c.waiting and (at_rest or not c.must_load))
        if card := next(ready, None):
            if card.must_load:
                self._let_go()
            card.start(self.shell.session.window, self.shell.notices.add)

    def _let_go(self) -> None:
        """Drop the previews of cards that are out of sight, since each may hold megabytes."""
        if gone := [card for card in self.cards if card.game and card not in self._in_sight]:
            for card in gone:
                card.let_go()
            gc.collect()

    def on_key(self, key: str) -> None:
        count = len(self._all)
        steps = {"pageup": -_COLUMNS * _ROWS, "pagedown": _COLUMNS * _ROWS}
        steps |= {"home": -count, "end": count}
        if key in ("enter", "space"):
            self._choose(self._play)
        elif key in ("tab", "o", "insert"):
            self._choose(self._set_up)
        elif key in ("t", "delete"):
            self._choose(self._twist)
        elif key == "escape":
            self.shell.cue("back")
            self.shell.show(self._opener)
        elif direction := direction_of(key):
            line = self._line_of(self.focus) + direction.dy
            if 0 <= line < len(self._lines):
                self._move_focus(self._beside(line) + direction.dx)
        elif key in steps:
            self._move_focus(self.focus + steps[key])

    def on_mouse(self, x: float, y: float, *, click: bool) -> None:
        button = next((label for label, box in self.buttons.items() if inside(box, x, y)), None)
        if button == "Back" and click:
            self.on_key("escape")
        elif button and click:
            self.on_scroll(x, y, 1 if button == "Up" else -1)
        for number, each in enumerate(self._all):
            whole = self._scroll.first <= self._line_of(number) < self._scroll.end
            if whole and inside(each.box, x, y):
                chips = each.chips if isinstance(each, ModeCard) else {}
                chip = next((name for name, box in chips.items() if inside(box, x, y)), "")
                self._move_focus(number)
                if click:
                    self._choose(
                        {"Options": self._set_up, "Twists": self._twist}.get(chip, self._play)
                    )
                return

    def on_scroll(self, x: float, y: float, steps: float) -> None:
        if steps:
            scroll, self._moved_at = self._scroll, self.age
            scroll.go_to(scroll.first + (-1 if steps > 0 else 1))
            line = int(clamp(self._line_of(self.focus), scroll.first, scroll.end - 1))
            self._move_focus(self._beside(line))

    def _move_focus(self, place: int) -> None:
        place = int(clamp(place, 0, len(self._all) - 1))
        if place != self.focus:
            self.focus, self._moved_at = place, self.age
            self._scroll.reveal(self._line_of(place))
            self.shell.cue("focus")

    def _choose(self, then: Callable[[ModeCard], None]) -> None:
        card = self._all[self.focus]
        self.shell.cue("press")
        if isinstance(card, WayOn):
            card.run()
            return
        if isinstance(card, EntryCard):
            self.shell.press(card.entry.action)
            return
        if card.needing_consent:
            ask_to_run(self.shell, card.needing_consent, partial(self._trust, card, then))
            return
        if card.waiting:
            card.start(self.shell.session.window, self.shell.notices.add)
        if card.trouble:
            self.shell.notices.add(card.trouble)
        else:
            then(card)

    def _trust(self, card: ModeCard, then: Callable[[ModeCard], None]) -> None:
        if self._catalog is not self.shell.session.catalog:  # consent has reloaded the mods
            self._list()
            rulesets = [each.plan.ruleset for each in self.cards]
            if card.plan.ruleset not in rulesets:
                return
            self._move_focus(rulesets.index(card.plan.ruleset))
        self.cards[self.focus].needing_consent = ()
        self._choose(then)

    def _play(self, card: ModeCard) -> None:
        play_plan(self.shell, card.plan)

    def _set_up(self, card: ModeCard) -> None:
        self.shell.show(SetupScreen(self.shell, card.plan))

    def _twist(self, card: ModeCard) -> None:
        self.shell.show(TwistsScreen(self.shell, card.plan))

    def draw(self, frame: Frame) -> None:
        super().draw(frame)
        hide_board(frame)
        paint = Painter(frame, ease_out(self.age * 4))
        room = paint.window.trim(left=20, right=20, bottom=10).place(_WIDEST)
        head, grid, foot = room.column(56, Share(most=_GRID), 34, gap=14)
        back, title, _ = head.row(150, REST, 150)
        paint.heading(title, tr("New game") if self._group is None else title_of(self._group))
        self.buttons = {"Back": draw_icon_button(paint, back, "arrow-left", tr("Back").upper()).box}
        self._fit(max(grid.height, _GRID / 2))
        self._draw_lines(frame, grid)
        self._draw_foot(paint, foot)

    def _draw_lines(self, frame: Frame, area: Area) -> None:
        session, scroll = self.shell.session, self._scroll
        for each in self._all:
            each.box = (0, 0, 0, 0)
        for row, room, opacity in scroll.lines(area):
            line = self._lines[row]
            columns = _COLUMNS if line.start < len(self.cards) else len(line)
            align = CENTRE if len(self.cards) < _COLUMNS else START
            cells = room.grid(len(line), columns, gap=_GAP, align=align)
            for column, (number, cell) in enumerate(zip(line, cells, strict=True)):
                arrived = ease_out(self.age * 4 - (column + row - scroll.first) * 0.12)
                paint, lit = Painter(frame, arrived * opacity), self._lit[number]
                lift = 0 if session.options.reduced_motion else 4 * lit - (1 - arrived) * 24
                if paint.shown > 0.01:
                    color = rgb(session.seat_color(number))
                    self._all[number].draw(paint, cell.moved(down=-lift), color, lit)

    def _draw_foot(self, paint: Painter, area: Area) -> None:
        hints = [
            ((paint.frame.key_cap(key) or key_cap("delete")) + " / " + button, tr(meaning))
            for key, button, meaning in _HINTS
        ]
        widths = [
            paint.measure(cap, 13, bold=True) + 7 + paint.measure(meaning, 13) + 18
            for cap, meaning in hints
        ]
        # The arrow is in the middle, unless the hints need more room.
        start, middle, end = area.inset(4, 0).row(
            max(sum(widths), (area.width - _MORE) / 2), _MORE, REST
        )
        for (cap, meaning), part in zip(hints, start.row(*widths, align=START), strict=True):
            rest = paint.faded(0.8).text(part, cap, 13, bold=True, gap=7)
            paint.text(rest, meaning, 13, paint.dim)
        if below := sum(map(len, self._lines[self._scroll.end :])):
            more = tr_count("{count} more", "{count} more", below).upper()
            self.buttons["Down"] = draw_icon_button(
                paint, middle, "chevron-down", more, x=CENTRE
            ).box
        if self._scroll.first:
            room, x = (end, START) if below else (middle, CENTRE)
            self.buttons["Up"] = draw_icon_button(paint, room, "chevron-up", "", x=x).box


def _lines(start: int, stop: int, across: int) -> list[range]:
    return [range(first, min(first + across, stop)) for first in range(start, stop, across)]
