"""New game: a card for each mode of each installed mod."""

import gc
import math
from collections.abc import Callable
from functools import partial

from glowsnake_frontend.platform.keys import direction_of
from glowsnake_frontend.player.choices import Plan
from glowsnake_frontend.player.modes import modes_of
from glowsnake_frontend.render.colors import Color, rgb
from glowsnake_frontend.render.easing import approach, clamp, ease_out
from glowsnake_frontend.render.layout import Box, inside
from glowsnake_frontend.render.overlay.layer import RIGHT
from glowsnake_frontend.render.renderer import Frame
from glowsnake_frontend.screens.screen import Screen, Shell
from glowsnake_frontend.screens.start.plan_screen import play_plan
from glowsnake_frontend.screens.start.setup import SetupScreen
from glowsnake_frontend.screens.start.twists import TwistsScreen
from glowsnake_frontend.screens.trust import ask_to_run
from glowsnake_frontend.text.language import tr, tr_content, tr_count, tr_later
from glowsnake_frontend.text.wording import key_cap
from glowsnake_frontend.ui.blocks.mode_card import EntryCard, ModeCard
from glowsnake_frontend.ui.controls.icon_button import draw_icon_button
from glowsnake_frontend.ui.layouts import CENTRE, REST, START, Area, length_of
from glowsnake_frontend.ui.painter import Painter
from glowsnake_frontend.ui.preview import hide_board
from glowsnake_frontend.ui.scroll import Scroll

_COLUMNS, _ROWS = 4, 2
_WIDEST, _CARD, _GAP = 1240, 280, 14
_GRID = length_of(_ROWS, _CARD, _GAP)
_MORE = 150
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

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, shell.backdrop())
        self.buttons: dict[str, Box] = {}
        """Where Back and the scroll arrows were last drawn."""
        self._opener = shell.screen
        self._moved_at = 0.0
        self._list()

    def _list(self) -> None:
        session = self.shell.session
        self._catalog, last = session.catalog, session.next_plan()
        self.cards = self._cards(last)
        self.focus = next((n for n, c in enumerate(self.cards) if c.plan is last), 0)
        self._lit = [0.0] * len(self.cards)
        self._scroll = Scroll(gap=_GAP)
        self._scroll.fit([_CARD] * math.ceil(len(self.cards) / _COLUMNS), _GRID)
        self._scroll.reveal(self.focus // _COLUMNS)
        self._scroll.update(0, calm=True)

    def _cards(self, last: Plan) -> list[ModeCard]:
        """The cards, in the order shown. A card needs only a name, a description and a plan."""
        cards, session = [], self.shell.session
        for mode in modes_of(self._catalog, session.window.hidden_rulesets()):
            if mode.ruleset == last.ruleset:  # Play starts it already, with the player's choices
                cards.append(ModeCard(tr_content(mode.name), tr_content(mode.description), last))
            else:
                plan = Plan(mode.ruleset, names=last.names, mod=mode.mod)
                cards.append(
                    ModeCard(
                        tr_content(mode.name),
                        tr_content(mode.description),
                        plan,
                        mode.needing_consent,
                    )
                )
        cards = cards or [ModeCard(tr("Snake"), tr("The bare game, with no ruleset."), last)]
        added = (EntryCard(each, session) for each in session.window.menu("new_game"))
        return [cards[0], *added, *cards[1:]]

    @property
    def _in_sight(self) -> list[ModeCard]:
        rows = self._scroll.in_sight
        return self.cards[rows.start * _COLUMNS : rows.stop * _COLUMNS]

    @property
    def still(self) -> bool:
        resting = self.age > self._moved_at + 1 and not any(c.waiting for c in self._in_sight)
        return self.shell.session.options.reduced_motion and resting

    def on_enter(self) -> None:
        self.age = self._moved_at = 0.0

    def update(self, seconds: float) -> None:
        super().update(seconds)
        session = self.shell.session
        if self._catalog is not session.catalog:
            self._list()
        calm, color_blind = session.options.reduced_motion, session.options.color_blind
        self._scroll.update(seconds, calm=calm)
        self._lit = [approach(lit, n == self.focus, 18, seconds) for n, lit in enumerate(self._lit)]
        # Start one preview a frame. Those that must load a mod wait until the cards have slid in.
        settled = self.age > 0.4 and self._scroll.settled
        waiting = [
            c
            for c in self._in_sight
            if c.waiting and (settled or not (c.plan.mod or c.plan.shipped_only))
        ]
        if waiting:
            self._let_go()
            waiting[0].start(self.shell.session.window, self.shell.notices.add)
        for card in self._in_sight:
            card.ask_for_badges(session.window)
            card.update(seconds, session.theme, calm=calm, color_blind=color_blind)

    def _let_go(self) -> None:
        """Drop the previews of cards that are out of sight, since each may hold megabytes."""
        if gone := [card for card in self.cards if card.game and card not in self._in_sight]:
            for card in gone:
                card.game = None
            gc.collect()

    def on_key(self, key: str) -> None:
        count = len(self.cards)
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
            row = self.focus // _COLUMNS + direction.dy
            if 0 <= row * _COLUMNS < count:
                self._move_focus(self.focus + direction.dx + direction.dy * _COLUMNS)
        elif key in steps:
            self._move_focus(self.focus + steps[key])

    def on_mouse(self, x: float, y: float, *, click: bool) -> None:
        button = next((label for label, box in self.buttons.items() if inside(box, x, y)), None)
        if button == "Back" and click:
            self.on_key("escape")
        elif button and click:
            self.on_scroll(x, y, 1 if button == "Up" else -1)
        for number, card in enumerate(self.cards):
            if (
                inside(card.box, x, y)
                and self._scroll.first <= number // _COLUMNS < self._scroll.end
            ):
                chip = next((name for name, box in card.chips.items() if inside(box, x, y)), "")
                self._move_focus(number)
                if click:
                    self._choose(
                        {"Options": self._set_up, "Twists": self._twist}.get(chip, self._play)
                    )

    def on_scroll(self, x: float, y: float, steps: float) -> None:
        if steps:
            scroll, self._moved_at = self._scroll, self.age
            scroll.go_to(scroll.first + (-1 if steps > 0 else 1))
            row = int(clamp(self.focus // _COLUMNS, scroll.first, scroll.end - 1))
            self._move_focus(row * _COLUMNS + self.focus % _COLUMNS)

    def _move_focus(self, place: int) -> None:
        place = int(clamp(place, 0, len(self.cards) - 1))
        if place != self.focus:
            self.focus, self._moved_at = place, self.age
            self._scroll.reveal(place // _COLUMNS)
            self.shell.cue("focus")

    def _choose(self, then: Callable[[ModeCard], None]) -> None:
        card = self.cards[self.focus]
        self.shell.cue("press")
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

    def _color(self, number: int) -> Color:
        theme = self._catalog.get("theme")
        colors = self.shell.session.safe_colors or (theme.seats if theme else ["#ffffff"])
        return rgb(colors[number % len(colors)])

    def draw(self, frame: Frame) -> None:
        super().draw(frame)
        hide_board(frame)
        paint = Painter(frame, ease_out(self.age * 4))
        room = paint.window.trim(left=20, right=20, bottom=10).place(_WIDEST)
        head, grid, foot = room.column(56, _GRID, 34, gap=14)
        back, title, _ = head.row(150, REST, 150)
        paint.heading(title, tr("New game"))
        self.buttons = {"Back": draw_icon_button(paint, back, "arrow-left", tr("Back").upper()).box}
        self._draw_cards(frame, grid)
        self._draw_foot(paint, foot)

    def _draw_cards(self, frame: Frame, area: Area) -> None:
        calm, scroll = self.shell.session.options.reduced_motion, self._scroll
        for card in self.cards:
            card.box = (0, 0, 0, 0)
        for row, line, opacity in scroll.lines(area):
            cells = line.row(*[REST] * _COLUMNS, gap=_GAP)[: len(self.cards) - row * _COLUMNS]
            for column, cell in enumerate(cells):
                number = row * _COLUMNS + column
                arrived = ease_out(self.age * 4 - (column + row - scroll.first) * 0.12)
                paint, lit = Painter(frame, arrived * opacity), self._lit[number]
                if paint.shown > 0.01:
                    cell = cell.moved(down=0 if calm else (1 - arrived) * 24 - 4 * lit)
                    self.cards[number].draw(paint, cell, self._color(number), lit)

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
        place = tr("{number} of {total}", number=self.focus + 1, total=len(self.cards))
        paint.text(end.trim(right=40), place, 13, paint.dim, align=RIGHT)
        if (below := len(self.cards) - self._scroll.end * _COLUMNS) > 0:
            more = tr_count("{count} more", "{count} more", below).upper()
            self.buttons["Down"] = draw_icon_button(
                paint, middle, "chevron-down", more, x=CENTRE
            ).box
        if self._scroll.first:
            room, x = (end, START) if below > 0 else (middle, CENTRE)
            self.buttons["Up"] = draw_icon_button(paint, room, "chevron-up", "", x=x).box
