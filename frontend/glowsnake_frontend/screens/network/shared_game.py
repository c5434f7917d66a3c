"""What the host's and a guest's game have in common on screen. Its menus lie over the game."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace

from glowsnake import Scene
from glowsnake_frontend.game_setup.rewinding import Rewind, is_final
from glowsnake_frontend.game_setup.round_pauses import COUNTDOWN_S, LAST_LOOK_S
from glowsnake_frontend.render.countdown import Countdown
from glowsnake_frontend.render.easing import ease_out
from glowsnake_frontend.render.frame import Frame
from glowsnake_frontend.render.overlay.layer import MIDDLE
from glowsnake_frontend.screens.match import Match
from glowsnake_frontend.screens.network import cards
from glowsnake_frontend.screens.network.result_lines import ResultLines
from glowsnake_frontend.screens.play.choice_cards import ChoiceCards
from glowsnake_frontend.screens.play.turn_controls import TurnControls
from glowsnake_frontend.screens.result.standings import result_headline, standings
from glowsnake_frontend.screens.screen import Screen, Shell
from glowsnake_frontend.text.language import joined, numeral, snake_name, tr, tr_content
from glowsnake_frontend.ui.controls.menu import Choice, Menu, draw_heading
from glowsnake_frontend.ui.painter import Painter

BRIEF_S = 0.3
"""A wait that is shorter than this gets no banner, which would only flash."""
_DOUBLE_CLICK_S = 0.4
"""A menu takes no click for this long, since it may have opened under one."""


class SharedGame(Screen, ABC):
    live = False
    networked = True
    steers = True
    key_scope = "pause"
    hints: Sequence[tuple[str, str]] = ()

    def __init__(self, shell: Shell, match: Match, key_sets: Mapping[int, Sequence[str]]) -> None:
        """`key_sets` are those of the seats that are played at this window."""
        super().__init__(shell, match)
        self._key_sets = key_sets
        self.menu: Menu | None = None
        self.banner = ""
        """A message in the middle of the board that says why the picture stands still."""
        self._title = self._subtitle = ""
        self._opened_at = 0.0
        self._countdown = Countdown()
        self._counting = True
        self.choice_cards = ChoiceCards(self.choose, shell.cue)
        self.turn_controls = TurnControls(self, self.rewind)
        self.over_for = 0.0

    @property
    def key_sets(self) -> Mapping[int, Sequence[str]]:
        return self._key_sets

    @abstractmethod
    def interrupt(self) -> None:
        """Open the menu of a game under way."""

    @abstractmethod
    def conclude(self) -> None:
        """Open the menu of a game that is over."""

    @abstractmethod
    def choose(self, option: int) -> None:
        """Answer the choice that is on screen."""

    @abstractmethod
    def rewind(self, how: Rewind) -> None:
        """Undo, or the like, in a turn-based game."""

    def open_menu(self, title: str, subtitle: str, *choices: Choice) -> None:
        self.menu, self._opened_at = Menu(choices, self.shell.cue), self.age
        self._title, self._subtitle = title, subtitle
        self._make_room()

    def close_menu(self) -> None:
        self.menu = None
        self._make_room()

    def _make_room(self) -> None:
        self.steers = not (self.menu or self.choice_cards.open)
        covered = self.menu or self.choice_cards.hides_the_board
        self.visibility, self.clearing = (0.5, 0.88) if covered else (1.0, 0.0)

    def show(
        self, scene: Scene, seconds: float, countdown: float, away: Sequence[int], *, paused: bool
    ) -> None:
        """Show this scene. `countdown` is the host's, and AIs play the seats in `away`."""
        if away:
            snakes = (
                replace(s, name=tr("AI for {name}", name=snake_name(s))) if s.seat in away else s
                for s in scene.snakes
            )
            scene = replace(scene, snakes=tuple(snakes))
        self.match.animation.update(scene, seconds)
        self.shell.play_sounds(self.match)
        self.choice_cards.update(self.match.animation, self.key_sets, seconds)
        self._make_room()
        self._counting = not paused and not scene.ended
        if self._counting:
            own = min(self._countdown.left, 0)
            self._countdown.left = min(countdown, COUNTDOWN_S) + seconds if countdown > 0 else own
            self._countdown.update(self.match.animation, seconds, self.shell.cue)
        if self.menu:
            self.menu.update(seconds)
        self.turn_controls.update(seconds)
        if is_final(scene):
            before, self.over_for = self.over_for, self.over_for + seconds
            if before <= LAST_LOOK_S < self.over_for:
                self.conclude()

    def on_key(self, key: str) -> None:
        if self.menu:
            self.menu.on_key(key)
        elif self.turn_controls.on_key(key) or self.match.scene.ended:
            return
        elif key in ("p", "escape"):
            self.shell.cue("back")
            self.interrupt()
        elif not self.choice_cards.open:
            self.steer(key)
        elif not self.banner:
            self.choice_cards.on_key(key)

    def on_mouse(self, x: float, y: float, *, click: bool) -> None:
        if self.menu:
            is_seen = self.age - self._opened_at > _DOUBLE_CLICK_S
            self.menu.on_mouse(x, y, click=click and is_seen)
        elif not self.banner:
            self.choice_cards.on_mouse(x, y, click=click)
            self.turn_controls.panel.on_mouse(x, y, click=click)

    def on_scroll(self, x: float, y: float, steps: float) -> None:
        if not self.menu:
            self.turn_controls.on_scroll(steps)

    def draw(self, frame: Frame) -> None:
        super().draw(frame)
        caps = next(iter(frame.action_caps.values()), ())
        frame.hints = [
            *(
                (cap, tr_content(each.name))
                for (_, cap), each in zip(caps, self.actions, strict=False)
                if cap
            ),
            *((frame.key_cap(key), meaning) for key, meaning in self.hints),
        ]
        if self.match.scene.turns and not self.menu:
            frame.hints = []
            self.turn_controls.draw(frame)
        if self.menu:
            self._draw_menu(frame, self.menu)
        elif self.banner:
            self._draw_banner(frame)
        elif self.choice_cards.choice:
            self.choice_cards.draw(frame)
        elif self._counting:
            labels = self.shell.keymap.seat_labels(self.key_sets)
            self._countdown.draw(frame, labels)

    def _draw_banner(self, frame: Frame) -> None:
        paint = Painter(frame)
        width = min(paint.measure(self.banner, 22, bold=True), paint.window.width * 0.86)
        area = paint.board.around(width + 48, 56)
        paint.glowing.box(area, paint.background, 0.85, radius=9)
        paint.glowing.box(area, paint.accent, 0.7, radius=9, outline=1, fill=0.08)
        paint.text(area.inset(24, 0), self.banner, 22, align=MIDDLE, bold=True)

    def _draw_menu(self, frame: Frame, menu: Menu) -> None:
        scene, age = self.match.scene, self.age - self._opened_at
        paint = Painter(frame, ease_out(age * 3))
        title, color, ranked = self._title, paint.accent, []
        if self.over_for > LAST_LOOK_S:
            (title, color), ranked = result_headline(scene), _ranked(scene)
        added = ResultLines(frame, scene.result if ranked else ())
        of_cards = cards.height_of(len(ranked))
        heights = (56, 20, of_cards + (added.height and added.height + 12), menu.height)
        room = paint.centred(paint.window.inset(30), sum(heights) + 3 * 16)
        heading, line, ranking, buttons = room.column(*heights, gap=16)
        added.draw(ranking.trim(top=of_cards + 12), age)
        draw_heading(frame, heading, title, color, age)
        paint.faded(0.8).text(line, self._subtitle, 16, align=MIDDLE)
        cards.draw_cards(frame, ranking.place(760), ranked, age)
        menu.draw(frame, buttons)


def waiting_for(scene: Scene, loading: Sequence[tuple[int, int]]) -> str:
    """The banner while guests are getting the game, given their seats and percentages."""
    names = {snake.seat: snake_name(snake) for snake in scene.snakes}
    guests = joined(
        ", ", (names.get(seat, "") + " " + tr("{number}%", number=n) for seat, n in loading)
    )
    return guests and tr("Sending the game to {guests}", guests=guests)


def _ranked(scene: Scene) -> list[cards.Card]:
    sides = standings(scene)
    return [cards.Card(s.name, s.first.color, numeral(s.first.score), s.won) for s in sides]
