"""What the host's and a guest's game have in common on screen. Its menus lie over the game."""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace

from glowsnake import Direction, Scene
from glowsnake_frontend import keys
from glowsnake_frontend.render.canvas import MIDDLE
from glowsnake_frontend.render.colors import Color, mix, rgb
from glowsnake_frontend.render.countdown import SECONDS, Countdown
from glowsnake_frontend.render.easing import ease_out
from glowsnake_frontend.render.renderer import Frame
from glowsnake_frontend.screens.network import cards
from glowsnake_frontend.screens.screen import Host, Match, Screen
from glowsnake_frontend.widgets.menu import Choice, Menu

_LAST_LOOK = 1.1  # seconds to see how it ended, and to let go of the keys


class SharedGame(Screen, ABC):
    live = False
    networked = True
    steers = True
    hints: Sequence[tuple[str, str]] = ()

    def __init__(self, host: Host, match: Match, key_sets: Mapping[int, Sequence[str]]) -> None:
        """`key_sets` are those of the seats that are played at this window."""
        super().__init__(host, match)
        self.key_sets = key_sets
        self.menu: Menu | None = None
        self.banner = ""
        """Why the picture stands still, in the middle of the board."""
        self._title = self._subtitle = ""
        self._opened_at = 0.0
        self._countdown = Countdown()
        self._counting = True
        self.over_for = 0.0

    @property
    def players(self) -> Sequence[Sequence[str]]:
        return list(self.key_sets.values())

    @abstractmethod
    def turn(self, seat: int, way: Direction) -> None: ...

    @abstractmethod
    def act(self, seat: int, action: int) -> None: ...

    @abstractmethod
    def interrupt(self) -> None:
        """Open the menu of a game under way."""

    @abstractmethod
    def conclude(self) -> None:
        """Open the menu of a game that is over."""

    def open_menu(self, title: str, subtitle: str, *choices: Choice) -> None:
        self.menu, self._opened_at = Menu(choices, self.host.cue), self.age
        self._title, self._subtitle = title, subtitle
        self.presence, self.clearing, self.steers = 0.5, 0.88, False

    def close_menu(self) -> None:
        self.menu = None
        self.presence, self.clearing, self.steers = 1.0, 0.0, True

    def show(
        self, scene: Scene, seconds: float, countdown: float, away: Sequence[int], *, paused: bool
    ) -> None:
        """Go on to this scene. `countdown` is the host's, and AIs play the seats in `away`."""
        if away:
            snakes = (
                replace(s, name=f"AI for {s.name}") if s.seat in away else s for s in scene.snakes
            )
            scene = replace(scene, snakes=tuple(snakes))
        self.match.stage.update(scene, seconds)
        self.host.hear(self.match)
        self._counting = not paused and not scene.ended
        if self._counting:
            own = min(self._countdown.left, 0)
            self._countdown.left = min(countdown, SECONDS) + seconds if countdown > 0 else own
            self._countdown.update(self.match.stage, seconds, self.host.cue)
        if self.menu:
            self.menu.update(seconds)
        if scene.ended:
            before, self.over_for = self.over_for, self.over_for + seconds
            if before <= _LAST_LOOK < self.over_for:
                self.conclude()

    def on_key(self, key: str) -> None:
        if self.menu:
            self.menu.on_key(key)
        elif self.match.scene.ended:
            return
        elif key in ("p", "escape"):
            self.host.cue("back")
            self.interrupt()
        else:
            for place, (seat, sets) in enumerate(self.key_sets.items()):
                if way := keys.direction_of(key, sets):
                    self.turn(seat, way)
                for action, each in enumerate(self.action_keys):
                    if key in each[place : place + 1]:
                        self.act(seat, action)

    def on_mouse(self, x: float, y: float, *, click: bool) -> None:
        if self.menu:
            self.menu.on_mouse(x, y, click=click)

    def draw(self, frame: Frame) -> None:
        super().draw(frame)
        frame.hints = self.hints
        if self.menu:
            self._draw_menu(frame, self.menu)
        elif self.banner:
            self._draw_banner(frame)
        elif self._counting:
            bound, alone = self.host.session.options.keys, len(self.key_sets) == 1
            labels = {
                seat: "YOU" if alone else keys.label(sets[0], bound)
                for seat, sets in self.key_sets.items()
            }
            self._countdown.draw(frame, labels)

    def _draw_banner(self, frame: Frame) -> None:
        theme, unit, (x, y) = self.match.scene.theme, frame.layout.unit, frame.layout.middle
        room = frame.layout.size[0] * 0.86
        width = min(frame.front.measure(self.banner, 22 * unit, bold=True), room) + 48 * unit
        box, radius = (x - width / 2, y - 28 * unit, width, 56 * unit), 9 * unit * theme.roundness
        frame.signs.box(*box, rgb(theme.background), 0.85, radius=radius)
        frame.signs.box(*box, rgb(theme.accent), 0.7, radius=radius, outline=unit, fill=0.08)
        ink = rgb(theme.text)
        frame.front.text(self.banner, x, y, 22 * unit, ink, align=MIDDLE, bold=True, room=room)

    def _draw_menu(self, frame: Frame, menu: Menu) -> None:
        scene, unit, (width, height) = self.match.scene, frame.layout.unit, frame.layout.size
        age, ink = self.age - self._opened_at, rgb(scene.theme.text)
        title, color, ranked = self._title, rgb(scene.theme.accent), []
        if self.over_for > _LAST_LOOK:
            (title, color), ranked = _verdict(scene), _ranked(scene)
        tall = math.ceil(len(ranked) / cards.ACROSS) * cards.PITCH
        x, y, shown = width / 2, (height - (tall + 190) * unit) / 2, ease_out(age * 3)
        heading = (title.upper(), x, y, 56 * unit, mix(color, ink, 0.15), shown)
        frame.signs.text(*heading, align=MIDDLE, room=width * 0.92, bold=True, spacing=5 * unit)
        line = (self._subtitle, x, y + 50 * unit, 16 * unit, ink, shown * 0.8)
        frame.front.text(*line, align=MIDDLE, room=width * 0.92)
        cards.draw_cards(frame, ranked, y + 82 * unit, min(760 * unit, width * 0.94), age)
        menu.draw(frame, x, y + (tall + 96) * unit)


def _verdict(scene: Scene) -> tuple[str, Color]:
    winners = [snake for snake in scene.snakes if snake.seat in scene.winners]
    if len(winners) != 1:
        return ("A draw" if winners else "Game over", rgb(scene.theme.accent))
    (winner,) = winners
    alone = winner.human and sum(snake.human for snake in scene.snakes) == 1
    return ("You win" if alone else f"{winner.name} wins", rgb(winner.color))


def _ranked(scene: Scene) -> list[cards.Card]:
    snakes = sorted(scene.snakes, key=lambda s: (s.seat not in scene.winners, -s.score))
    return [cards.Card(s.name, s.color, f"{s.score:,}", s.seat in scene.winners) for s in snakes]
