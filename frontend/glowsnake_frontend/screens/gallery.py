"""New game: a card for each mode of each installed mod."""

import gc
import math
from collections.abc import Callable
from functools import partial

from glowsnake_frontend.input.keys import direction_of
from glowsnake_frontend.player.campaigns import offers_of
from glowsnake_frontend.player.choices import Plan
from glowsnake_frontend.player.modes import modes_of
from glowsnake_frontend.render.colors import Color, mix, rgb
from glowsnake_frontend.render.easing import approach, clamp, ease_out
from glowsnake_frontend.render.layer import MIDDLE, RIGHT
from glowsnake_frontend.render.layout import Box, inside
from glowsnake_frontend.render.renderer import Frame
from glowsnake_frontend.screens import places
from glowsnake_frontend.screens.campaign_map import open_map
from glowsnake_frontend.screens.plan_screen import play_plan
from glowsnake_frontend.screens.screen import Screen, Shell
from glowsnake_frontend.screens.setup import SetupScreen
from glowsnake_frontend.screens.trust import ask_to_run
from glowsnake_frontend.screens.twists import TwistsScreen
from glowsnake_frontend.text.language import later, tr, tr_content, tr_count
from glowsnake_frontend.text.wording import key_cap
from glowsnake_frontend.widgets.campaign_card import CampaignCard
from glowsnake_frontend.widgets.daily_card import DailyCard
from glowsnake_frontend.widgets.mode_card import ModeCard
from glowsnake_frontend.widgets.preview import hide_board

_COLUMNS, _ROWS = 4, 2
_WIDEST, _PITCH, _GAP = 1240, 294, 14
_ABOVE, _BELOW = 80, 52
_HINTS = (
    ("enter", "A", later("Play")),
    ("tab", "Y", later("Options")),
    ("t", "X", later("Twists")),
)


class GalleryScreen(Screen):
    hud = False
    live = False
    is_menu = True
    key_scope = "gallery"
    presence = 0.0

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
        self._first = 0
        self._scroll_to(self.focus // _COLUMNS - _ROWS + 1)
        self._scrolled = float(self._first)

    def _cards(self, last: Plan) -> list[ModeCard]:
        """In the order shown. A card is only a name, a line and a plan, so any game can be one."""
        cards = []
        for mode in modes_of(self._catalog):
            if mode.ruleset == last.ruleset:  # Play starts it already, with the player's choices
                cards.append(ModeCard(tr_content(mode.name), tr_content(mode.description), last))
            else:
                plan = Plan(mode.ruleset, names=last.names, mod=mode.mod)
                cards.append(
                    ModeCard(
                        tr_content(mode.name), tr_content(mode.description), plan, mode.strangers
                    )
                )
        cards = cards or [ModeCard(tr("Snake"), tr("The bare game, with no ruleset."), last)]
        profiles = self.shell.session.profile.read()
        campaigns = (CampaignCard(o, self._catalog, profiles) for o in offers_of(self._catalog))
        return [cards[0], DailyCard(last.names, profiles), *campaigns, *cards[1:]]

    @property
    def _last_first(self) -> int:
        return max(math.ceil(len(self.cards) / _COLUMNS) - _ROWS, 0)

    @property
    def _in_sight(self) -> list[ModeCard]:
        first, last = int(self._scrolled + 0.01), math.ceil(self._scrolled - 0.01) + _ROWS
        return self.cards[first * _COLUMNS : last * _COLUMNS]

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
        self._scrolled = self._first if calm else approach(self._scrolled, self._first, 14, seconds)
        self._lit = [approach(lit, n == self.focus, 18, seconds) for n, lit in enumerate(self._lit)]
        # One game a frame. Those that must load a mod wait until the cards have slid in.
        settled = self.age > 0.4 and abs(self._scrolled - self._first) < 0.05
        waiting = [
            c for c in self._in_sight if c.waiting and (settled or not (c.plan.mod or c.plan.day))
        ]
        if waiting:
            self._let_go()
            waiting[0].start(self._catalog, self.shell.notices.add)
        for card in self._in_sight:
            card.update(seconds, session.theme, calm=calm, color_blind=color_blind)

    def _let_go(self) -> None:
        """A card that is out of sight may hold a catalog of its own, which takes megabytes."""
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
            if inside(card.box, x, y) and 0 <= number // _COLUMNS - self._first < _ROWS:
                chip = next((name for name, box in card.chips.items() if inside(box, x, y)), "")
                self._move_focus(number)
                if click:
                    self._choose(
                        {"Options": self._set_up, "Twists": self._twist}.get(chip, self._play)
                    )

    def on_scroll(self, x: float, y: float, steps: float) -> None:
        if steps:
            self._scroll_to(self._first + (-1 if steps > 0 else 1))
            row = int(clamp(self.focus // _COLUMNS, self._first, self._first + _ROWS - 1))
            self._move_focus(row * _COLUMNS + self.focus % _COLUMNS)

    def _scroll_to(self, first: int) -> None:
        self._first, self._moved_at = int(clamp(first, 0, self._last_first)), self.age

    def _move_focus(self, place: int) -> None:
        place = int(clamp(place, 0, len(self.cards) - 1))
        if place != self.focus:
            self.focus, row = place, place // _COLUMNS
            self._scroll_to(int(clamp(self._first, row - _ROWS + 1, row)))
            self.shell.cue("focus")

    def _choose(self, then: Callable[[ModeCard], None]) -> None:
        card = self.cards[self.focus]
        self.shell.cue("press")
        if isinstance(card, CampaignCard):
            open_map(self.shell, card.offer)
            return
        if card.strangers:
            ask_to_run(self.shell, card.strangers, partial(self._trust, card, then))
            return
        if not card.adjustable and then != self._play:
            self.shell.notices.add(tr("The daily game is the same for everyone."), good=True)
            return
        if card.waiting:
            card.start(self._catalog, self.shell.notices.add)
        if card.trouble:
            self.shell.notices.add(card.trouble)
        else:
            then(card)

    def _trust(self, card: ModeCard, then: Callable[[ModeCard], None]) -> None:
        if self._catalog is not self.shell.session.catalog:  # the yes has loaded the mods again
            self._list()
            rulesets = [each.plan.ruleset for each in self.cards]
            if card.plan.ruleset not in rulesets:
                return
            self._move_focus(rulesets.index(card.plan.ruleset))
        self.cards[self.focus].strangers = ()
        self._choose(then)

    def _play(self, card: ModeCard) -> None:
        if card.plan.day:
            self.shell.open(places.DAILY_GAME)
        else:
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
        unit, (width, height) = frame.layout.unit, frame.layout.size
        across = min(_WIDEST * unit, width - 40 * unit)
        left, pitch = (width - across) / 2, (across + _GAP * unit) / _COLUMNS
        top = (height - (_ROWS * _PITCH + _BELOW - _ABOVE) * unit) / 2
        calm = self.shell.session.options.reduced_motion
        for number, card in enumerate(self.cards):
            row, column = number // _COLUMNS - self._scrolled, number % _COLUMNS
            arrived = ease_out(self.age * 4 - (column + max(row, 0)) * 0.12)
            shown = arrived * clamp(1 + 4 * min(row, _ROWS - 1 - row))
            card.box = (0, 0, 0, 0)
            if shown > 0.01:
                slide = 0 if calm else (1 - arrived) * 24 - 4 * self._lit[number]
                x, y = round(left + column * pitch), round(top + (row * _PITCH + slide) * unit)
                card.box = (x, y, round(pitch - _GAP * unit), round((_PITCH - _GAP) * unit))
                card.draw(frame, self._color(number), shown, self._lit[number])
        self._draw_heading(frame, left, left + across, top - 42 * unit)
        self._draw_foot(frame, left, left + across, top + (_ROWS * _PITCH + 17) * unit)

    def _draw_heading(self, frame: Frame, left: float, right: float, y: float) -> None:
        theme, unit, shown = self.match.scene.theme, frame.layout.unit, ease_out(self.age * 4)
        color, x = mix(rgb(theme.accent), rgb(theme.text), 0.15), (left + right) / 2
        frame.signs.text(
            tr("New game").upper(),
            x,
            y,
            40 * unit,
            color,
            shown,
            align=MIDDLE,
            bold=True,
            spacing=4 * unit,
        )
        self.buttons = {}
        self._draw_button(
            frame, "Back", tr("Back").upper(), "arrow-left", (left, y - 17 * unit), 104
        )

    def _draw_foot(self, frame: Frame, left: float, right: float, y: float) -> None:
        theme, unit, text = self.match.scene.theme, frame.layout.unit, frame.front.text
        ink, dim, shown = rgb(theme.text), rgb(theme.dim_text), ease_out(self.age * 3 - 0.3)
        x, middle = left + 4 * unit, (left + right) / 2
        for usual, button, meaning in _HINTS:
            key = (frame.key_cap(usual) or key_cap("delete")) + " / " + button
            x += text(key, x, y, 13 * unit, ink, shown * 0.8, bold=True) + 7 * unit
            x += text(tr(meaning), x, y, 13 * unit, dim, shown) + 22 * unit
        place = tr("{number} of {total}", number=self.focus + 1, total=len(self.cards))
        text(place, right - 44 * unit, y, 13 * unit, dim, shown, align=RIGHT)
        if self._first < self._last_first:
            below = len(self.cards) - (self._first + _ROWS) * _COLUMNS
            corner = (middle - 64 * unit, y - 17 * unit)
            self._draw_button(
                frame,
                "Down",
                tr_count("{count} more", "{count} more", below).upper(),
                "chevron-down",
                corner,
                128,
            )
        if self._first:
            corner = (middle + (72 if "Down" in self.buttons else -20) * unit, y - 17 * unit)
            self._draw_button(frame, "Up", "", "chevron-up", corner, 40)

    def _draw_button(
        self, frame: Frame, name: str, label: str, icon: str, corner: tuple[float, float], wide: int
    ) -> None:
        theme, unit, shown = self.match.scene.theme, frame.layout.unit, ease_out(self.age * 4)
        dim, (x, top) = rgb(theme.dim_text), corner
        box = self.buttons[name] = (x, top, wide * unit, 34 * unit)
        ink, y, radius = mix(dim, rgb(theme.text), 0.6), top + 17 * unit, 9 * unit * theme.roundness
        frame.front.box(*box, dim, shown * 0.5, radius=radius, outline=unit, fill=0.12)
        frame.front.icon(icon, x + 20 * unit, y, 18 * unit, ink, shown)
        frame.front.text(
            label,
            x + 40 * unit,
            y,
            14 * unit,
            ink,
            shown,
            bold=True,
            spacing=unit,
            room=(wide - 46) * unit,
        )
