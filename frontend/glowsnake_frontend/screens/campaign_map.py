"""A campaign's map, beside the mission in focus, which an AI plays."""

from collections.abc import Callable

from glowsnake_frontend.input.keys import direction_of
from glowsnake_frontend.player.campaigns import (
    Mission,
    Offer,
    Progress,
    campaign_of,
    load_offer,
    offers_of,
)
from glowsnake_frontend.render.colors import Color, mix, rgb
from glowsnake_frontend.render.easing import clamp, ease_out
from glowsnake_frontend.render.layer import MIDDLE, RIGHT
from glowsnake_frontend.render.layout import Box, inside
from glowsnake_frontend.render.renderer import Frame
from glowsnake_frontend.screens.missions import plan_for, play_mission, with_leave
from glowsnake_frontend.screens.screen import Screen, Shell
from glowsnake_frontend.text.language import tr, tr_content, tr_list
from glowsnake_frontend.widgets.mode_card import ModeCard, draw_tag
from glowsnake_frontend.widgets.preview import hide_board
from glowsnake_frontend.widgets.stars import GOLD, draw_star, race_time, star_texts
from glowsnake_frontend.widgets.trail import ROWS, Trail

_WIDEST, _HEIGHT, _GAP = 1180, 584, 16
_PANE_SHARE = 0.34
_LINGER = 0.3
"""Seconds in focus before a mission's picture starts, since loading its twists takes a moment."""


def open_map(shell: Shell, offer: Offer | None = None) -> None:
    """By default, the campaign of the mission on screen, or else the first that is installed."""
    opener, session = shell.screen, shell.session
    campaign = None if offer else campaign_of(opener.match.game)
    offer = Progress(campaign, ()).offer if campaign else offer
    if not (chosen := offer or next(iter(offers_of(session.catalog)), None)):
        shell.notices.add(tr("No campaign is installed."))
        return
    back = shell.show_title if campaign else lambda: shell.show(opener)
    played = opener.match.game.rules.id if campaign else None
    with_leave(shell, chosen, lambda: shell.show(MapScreen(shell, chosen, back, played)))


class MapScreen(Screen):
    hud = False
    live = False
    is_menu = True
    presence = 0.0

    def __init__(
        self, shell: Shell, offer: Offer, back: Callable[[], object], played: str | None
    ) -> None:
        """`played` is the mission that the player has just come from."""
        super().__init__(shell, shell.backdrop())
        self._offer, self._back = offer, back
        self._read(played)
        last, reached = self.progress.find(played), self.progress.reached
        ahead = last and last.stars and last.number + 1 == reached.number and not reached.stars
        self.focus = (reached if ahead or not last else last).number - 1
        self._buttons: dict[str, Box] = {}
        self._moved_at = 0.0

    def _read(self, played: str | None) -> None:
        session = self.shell.session
        self._catalog = session.catalog
        self.progress = load_offer(self._catalog, self._offer, session.profile.read())
        last = self.progress.find(played)
        self._trail = Trail(self.progress, last.number - 1 if last else 0)
        self._preview: ModeCard | None = None

    @property
    def mission(self) -> Mission:
        return self.progress.missions[self.focus]

    @property
    def boxes(self) -> dict[str, Box]:
        """Where the buttons and the missions were last drawn, by name."""
        missions = self.progress.missions
        return {missions[n].rules.name: box for n, box in self._trail.boxes.items()} | self._buttons

    @property
    def still(self) -> bool:
        return self.shell.session.options.reduced_motion and self.age > self._moved_at + 1

    def on_enter(self) -> None:
        self.age = self._moved_at = 0.0

    def update(self, seconds: float) -> None:
        super().update(seconds)
        session = self.shell.session
        if self._catalog is not session.catalog:
            with self.shell.notices.catching():
                self._read(None)
                self.focus = min(self.focus, len(self.progress.missions) - 1)
        calm, color_blind = session.options.reduced_motion, session.options.color_blind
        self._trail.update(seconds, self.focus, calm=calm)
        if self.mission.open and not self._preview and self.age > self._moved_at + _LINGER:
            self._preview = ModeCard("", "", plan_for(self.shell, self.progress, self.mission))
        if self._preview:
            if self._preview.waiting:
                self._preview.start(self._catalog, self.shell.notices.add)
            self._preview.update(seconds, session.theme, calm=calm, color_blind=color_blind)

    def on_key(self, key: str) -> None:
        last = len(self.progress.missions) - 1
        steps = {"tab": 1, "shift+tab": -1, "home": -last, "end": last}
        if key in ("enter", "space"):
            self._play()
        elif key == "escape":
            self.shell.cue("back")
            self._back()
        elif direction := direction_of(key):
            self._move_focus(self._trail.beside(self.focus, direction.dx, direction.dy))
        elif key in steps:
            self._move_focus(int(clamp(self.focus + steps[key], 0, last)))

    def on_mouse(self, x: float, y: float, *, click: bool) -> None:
        keys = {"Back": "escape", "Play": "enter"}
        for name, box in self._buttons.items():
            if click and inside(box, x, y):
                self.on_key(keys[name])
        for index, box in self._trail.boxes.items():
            if inside(box, x, y):
                self._move_focus(index)
                if click:
                    self._play()

    def on_scroll(self, x: float, y: float, steps: float) -> None:
        if steps:
            self.on_key("up" if steps > 0 else "down")

    def _move_focus(self, index: int) -> None:
        if index != self.focus:
            self.focus, self._moved_at, self._preview = index, self.age, None
            self.shell.cue("focus")

    def _play(self) -> None:
        self.shell.cue("press" if self.mission.open else "back")
        if self.mission.open:
            play_mission(self.shell, self.progress, self.mission)
        else:
            self._move_focus(self.progress.reached.number - 1)

    def draw(self, frame: Frame) -> None:
        super().draw(frame)
        hide_board(frame)
        unit, (width, height) = frame.layout.unit, frame.layout.size
        across, shown = min(_WIDEST * unit, width - 32 * unit), ease_out(self.age * 4)
        left, top = (width - across) / 2, (height - (_HEIGHT - 44) * unit) / 2
        pane, down = across * _PANE_SHARE, _HEIGHT * unit
        self._buttons = {}
        self._draw_heading(frame, left, left + across, top - 44 * unit, shown)
        self._trail.draw(frame, (left, top, across - pane - _GAP * unit, down), shown)
        self._draw_pane(frame, (left + across - pane, top, pane, down - 8 * unit), shown)
        dim, x = rgb(self.match.scene.theme.dim_text), left + (across - pane) / 2
        if self._trail.first:
            frame.front.icon("chevron-up", x, top - 10 * unit, 18 * unit, dim, shown)
        if self._trail.first + ROWS < self._trail.rows:
            frame.front.icon("chevron-down", x, top + down + 4 * unit, 18 * unit, dim, shown)

    def _draw_heading(
        self, frame: Frame, left: float, right: float, y: float, shown: float
    ) -> None:
        theme, unit, layer = self.match.scene.theme, frame.layout.unit, frame.front
        ink, dim, room = rgb(theme.text), rgb(theme.dim_text), right - left - 300 * unit
        name, x = tr_content(self.progress.campaign.name).upper(), (left + right) / 2
        look = (40 * unit, mix(rgb(theme.accent), ink, 0.15), shown)
        frame.signs.text(name, x, y, *look, align=MIDDLE, bold=True, spacing=4 * unit, room=room)
        label, soft = tr("Back").upper(), mix(dim, ink, 0.6)
        wide = layer.text(label, left + 40 * unit, y, 14 * unit, soft, shown, bold=True)
        box = self._buttons["Back"] = (left, y - 17 * unit, wide + 60 * unit, 34 * unit)
        layer.box(
            *box, dim, shown * 0.5, radius=9 * unit * theme.roundness, outline=unit, fill=0.12
        )
        layer.icon("arrow-left", left + 20 * unit, y, 18 * unit, soft, shown)
        count = "{} / {}".format(*self.progress.stars)
        wide = layer.text(count, right, y, 22 * unit, GOLD, shown, align=RIGHT, bold=True)
        draw_star(frame.signs, right - wide - 22 * unit, y, 26 * unit, GOLD, shown, won=True)

    def _draw_pane(self, frame: Frame, box: Box, shown: float) -> None:
        theme, unit, layer = self.match.scene.theme, frame.layout.unit, frame.front
        mission, (left, top, width, height) = self.mission, box
        ink, dim, radius = rgb(theme.text), rgb(theme.dim_text), 14 * unit * theme.roundness
        color = self._trail.color_of(mission, frame) if mission.open else dim
        frame.signs.box(*box, color, shown * 0.7, radius=radius, outline=1.5 * unit, fill=0.03)
        x, room, y = left + 18 * unit, width - 36 * unit, top + 236 * unit
        picture = (x, top + 18 * unit, room, 196 * unit)
        if self._preview:
            self._preview.draw_picture(frame, picture, color, shown)
            if changes := self._preview.targets.changes:
                warning = tr("No stars with: {changes}", changes=tr_list(changes))
                draw_tag(frame, warning, picture, shown)
        elif not mission.open:
            frame.signs.icon("lock", left + width / 2, top + 116 * unit, 56 * unit, dim, shown)
        place = tr("Mission {number}", number=mission.number).upper()
        layer.text(place, x, y, 12 * unit, dim, shown, bold=True, spacing=2 * unit)
        if mission.best_ms is not None:
            best = tr("Best time {time}", time=race_time(mission.best_ms))
            layer.text(best, x + room, y, 13 * unit, dim, shown, align=RIGHT)
        name = tr_content(mission.rules.name).upper()
        layer.text(name, x, y + 26 * unit, 24 * unit, color, shown, bold=True, room=room)
        words = tr_content(mission.rules.description)
        for number, line in enumerate(layer.wrap(words, 15 * unit, room, most=4)):
            layer.text(line, x, y + (56 + 20 * number) * unit, 15 * unit, ink, shown * 0.85)
        for star, text in enumerate(star_texts(mission)):
            at = y + (154 + star * min(34, 130 / mission.star_count)) * unit
            won = star in mission.stars
            draw_star(
                frame.signs, x + 10 * unit, at, 20 * unit, GOLD if won else dim, shown, won=won
            )
            tint = ink if won else mix(dim, ink, 0.5)
            layer.text(text, x + 30 * unit, at, 15 * unit, tint, shown, room=room - 30 * unit)
        self._draw_play(frame, (x, top + height - 60 * unit, room, 44 * unit), color, shown)

    def _draw_play(self, frame: Frame, box: Box, color: Color, shown: float) -> None:
        theme, unit, layer = self.match.scene.theme, frame.layout.unit, frame.front
        x, y, room = box[0] + box[2] / 2, box[1] + box[3] / 2, box[2]
        if not self.mission.open:
            words = tr("Win mission {number} to open it", number=self.mission.number - 1)
            layer.text(words, x, y, 15 * unit, color, shown, align=MIDDLE, room=room)
            return
        self._buttons["Play"], radius = box, 9 * unit * theme.roundness
        frame.signs.box(*box, color, shown, radius=radius, outline=2 * unit, fill=0.14)
        label = (tr("Play again") if self.mission.stars else tr("Play")).upper()
        look = (16 * unit, rgb(theme.text), shown)
        layer.text(label, x, y, *look, align=MIDDLE, bold=True, spacing=2 * unit, room=room)
