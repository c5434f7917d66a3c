"""A campaign's map, beside the mission in focus, which an AI plays."""

from collections.abc import Callable

from glowsnake_frontend.platform.keys import direction_of
from glowsnake_frontend.player.campaigns import (
    Mission,
    Offer,
    Progress,
    campaign_of,
    load_offer,
    offers_of,
)
from glowsnake_frontend.render.colors import Color
from glowsnake_frontend.render.easing import clamp, ease_out
from glowsnake_frontend.render.layout import Box, inside
from glowsnake_frontend.render.overlay.layer import MIDDLE, RIGHT
from glowsnake_frontend.render.renderer import Frame
from glowsnake_frontend.screens.screen import Screen, Shell
from glowsnake_frontend.screens.start.missions import after_consent, plan_for, play_mission
from glowsnake_frontend.text.language import tr, tr_content, tr_list
from glowsnake_frontend.ui.blocks.mode_card import ModeCard, draw_tag
from glowsnake_frontend.ui.blocks.stars import GOLD, draw_star, race_time, star_texts
from glowsnake_frontend.ui.blocks.trail import HEIGHT, Trail
from glowsnake_frontend.ui.controls.icon_button import draw_icon_button
from glowsnake_frontend.ui.layouts import END, REST, START, Area
from glowsnake_frontend.ui.painter import Painter
from glowsnake_frontend.ui.preview import hide_board

_WIDEST, _GAP = 1180, 16
_PANE_SHARE = 0.34
_PREVIEW_DELAY_S = 0.3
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
    after_consent(shell, chosen, lambda: shell.show(MapScreen(shell, chosen, back, played)))


class MapScreen(Screen):
    hud = False
    live = False
    is_menu = True
    visibility = 0.0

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
        if self.mission.open and not self._preview and self.age > self._moved_at + _PREVIEW_DELAY_S:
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
        paint = Painter(frame, ease_out(self.age * 4))
        room = paint.window.trim(left=16, right=16, bottom=36).place(_WIDEST)
        head, body = room.column(56, HEIGHT, gap=_GAP)
        trail, pane = body.row(REST, body.width * _PANE_SHARE, gap=_GAP)
        self._buttons = {}
        self._draw_heading(paint, head)
        self._trail.draw(paint, trail)
        self._draw_pane(paint, pane)
        scroll = self._trail.scroll
        if scroll.first:
            paint.icon(trail.above(20), "chevron-up", 18, paint.dim)
        if scroll.end < scroll.count:
            paint.icon(trail.below(20), "chevron-down", 18, paint.dim)

    def _draw_heading(self, paint: Painter, area: Area) -> None:
        back, title, stars = area.row(150, REST, 150)
        paint.heading(title, tr_content(self.progress.campaign.name))
        self._buttons["Back"] = draw_icon_button(paint, back, "arrow-left", tr("Back").upper()).box
        count = "{} / {}".format(*self.progress.stars)
        rest = paint.text(stars, count, 22, GOLD, align=RIGHT, bold=True, gap=9)
        draw_star(paint.glowing, rest.place(26, x=END), 26, GOLD, won=True)

    def _draw_pane(self, paint: Painter, area: Area) -> None:
        mission = self.mission
        color = self._trail.color_of(mission, paint.frame) if mission.open else paint.dim
        paint.glowing.box(area, color, 0.7, radius=14, outline=1.5, fill=0.03)
        inner = area.inset(18, 17)
        picture, _, place, name, words, stars, play = inner.column(196, 14, 16, 38, 90, REST, 44)
        if self._preview:
            self._preview.draw_picture(paint, picture, color)
            if changes := self._preview.targets.changes:
                draw_tag(paint, picture, tr("No stars with: {changes}", changes=tr_list(changes)))
        elif not mission.open:
            paint.glowing.icon(picture, "lock", 56, paint.dim)
        number = tr("Mission {number}", number=mission.number).upper()
        rest = paint.text(place, number, 12, paint.dim, bold=True, spacing=2, gap=8)
        if mission.best_ms is not None:
            best = tr("Best time {time}", time=race_time(mission.best_ms))
            paint.text(rest, best, 13, paint.dim, align=RIGHT)
        paint.text(name, tr_content(mission.rules.name).upper(), 24, color, bold=True)
        description = tr_content(mission.rules.description)
        paint.faded(0.85).paragraph(words, description, 15, pitch=20, y=START)
        self._draw_stars(paint, stars)
        self._draw_play(paint, play, color)

    def _draw_stars(self, paint: Painter, area: Area) -> None:
        texts = star_texts(self.mission)
        lines = area.column(*[34] * len(texts), align=START)
        for star, (text, line) in enumerate(zip(texts, lines, strict=True)):
            won, (icon, words) = star in self.mission.stars, line.row(20, REST, gap=10)
            draw_star(paint.glowing, icon, 20, GOLD if won else paint.dim, won=won)
            paint.text(words, text, 15, paint.soft(1 if won else 0.5))

    def _draw_play(self, paint: Painter, area: Area, color: Color) -> None:
        if not self.mission.open:
            words = tr("Win mission {number} to open it", number=self.mission.number - 1)
            paint.text(area, words, 15, color, align=MIDDLE)
            return
        self._buttons["Play"] = area.box
        paint.glowing.box(area, color, radius=9, outline=2, fill=0.14)
        label = (tr("Play again") if self.mission.stars else tr("Play")).upper()
        paint.text(area, label, 16, align=MIDDLE, bold=True, spacing=2)
