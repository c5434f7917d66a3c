"""The cards, or the dialogue box, that lie over a game while it waits for an answer."""

import math
from collections.abc import Callable, Collection

from glowsnake import SceneChoice
from glowsnake_frontend.platform.keys import direction_of
from glowsnake_frontend.render.board.animation import Animation
from glowsnake_frontend.render.colors import rgb
from glowsnake_frontend.render.easing import approach, clamp, ease_out, spring
from glowsnake_frontend.render.frame import Frame
from glowsnake_frontend.render.layout import Box, inside
from glowsnake_frontend.render.overlay.layer import MIDDLE
from glowsnake_frontend.screens.play.dialogue_box import SKIP_KEY, draw_dialogue
from glowsnake_frontend.text.language import nicknames, snake_name, tr, tr_content
from glowsnake_frontend.ui.layouts import Area, Share, length_of
from glowsnake_frontend.ui.painter import Painter
from glowsnake_frontend.ui.parts.option_card import SHORT, TALL, draw_card

READY_S = 0.5
"""The delay before a card can be picked, so that a key meant for the game picks none."""
LEAVING_S = 0.5
NEXT_LINE_S = 0.15
"""The same delay for a line that follows another, when the hands are off the game already."""
_ACROSS, _WIDEST, _GAP = 4, 236, 20


class ChoiceCards:
    """The cards of a choice. It reads only the animation, so it also works for a network guest."""

    def __init__(self, answer: Callable[[int], None], cue: Callable[[str], None]) -> None:
        self.choice: SceneChoice | None = None
        """The choice on screen. It stays for a moment after it has been answered."""
        self.focus = 0
        self.boxes: list[Box] = []
        """Where the cards were last drawn."""
        self._answer, self._cue = answer, cue
        self._ours = False
        self._picked: int | None = None
        self._age = 0.0
        self._gone_for: float | None = None
        self._lit: list[float] = []

    @property
    def open(self) -> bool:
        """Whether the cards are waiting for an answer, from here or from elsewhere."""
        return self.choice is not None and self._gone_for is None

    @property
    def hides_the_board(self) -> bool:
        """Cards do. A dialogue is read beside the board."""
        return self.choice is not None and self.open and not self.choice.text

    def update(self, animation: Animation, seats: Collection[int], seconds: float) -> None:
        """`seats` are those that are played at this window."""
        waiting = None if animation.holding else animation.scene.choice
        self._age += seconds
        follows_a_line = bool(self.choice and self.choice.text and waiting and waiting.text)
        if follows_a_line and waiting != self.choice:  # the box stays, and only its words change
            self.choice = self._gone_for = None
        if self._gone_for is not None:
            self._gone_for += seconds
            if self._gone_for > LEAVING_S:
                self.choice = self._gone_for = None
        elif self.choice and waiting != self.choice:
            self._gone_for = 0.0
        if waiting and not self.choice:
            self.choice, self._ours, self._age = waiting, waiting.seat in seats, 0.0
            if follows_a_line:
                self._age = READY_S - NEXT_LINE_S
            self.focus = next((n for n, each in enumerate(waiting.options) if not each.locked), 0)
            self._picked, self.boxes = None, []
            self._lit = [0.0] * len(waiting.options)
        self._lit = [
            approach(lit, self._ours and number == self.focus, 16, seconds)
            for number, lit in enumerate(self._lit)
        ]

    def on_key(self, key: str) -> None:
        if not (self.open and self._ours):
            return
        if self.choice and self.choice.text:
            if key in ("enter", "space", SKIP_KEY):
                self._pick(int(key == SKIP_KEY))
            return
        count = len(self._lit)
        numbers = {f"{pad}{number + 1}": number for number in range(count) for pad in ("", "num_")}
        if key in ("enter", "space") or key in numbers:
            self._pick(numbers.get(key, self.focus))
        elif key in ("tab", "shift+tab"):
            self._move_focus((self.focus + (1 if key == "tab" else -1)) % count)
        elif (direction := direction_of(key)) and direction.dx:
            self._move_focus((self.focus + direction.dx) % count)
        elif direction and count > _ACROSS:
            across = _across(count)
            self._move_focus(min((self.focus + across) % (2 * across), count - 1))

    def on_mouse(self, x: float, y: float, *, click: bool) -> None:
        boxes = self.boxes if self.open and self._ours else ()
        for number in [n for n, box in enumerate(boxes) if inside(box, x, y)][-1:]:
            if self.hides_the_board:
                self._move_focus(number)
            if click:
                self._pick(number)

    def _move_focus(self, number: int) -> None:
        if number != self.focus:
            self.focus = number
            self._cue("focus")

    def _pick(self, number: int) -> None:
        if not self.choice or self._age < READY_S or number >= len(self.choice.options):
            return
        if self.choice.options[number].locked:
            self._cue("back")
        else:
            self.focus, self._picked, self._gone_for = number, number, 0.0
            self._cue("press")
            self._answer(number)

    def draw(self, frame: Frame) -> None:
        if not (choice := self.choice):
            return
        count, gone = len(choice.options), (self._gone_for or 0) / LEAVING_S
        if choice.text and choice.options:
            paint = Painter(frame, ease_out(self._age * 4) * clamp(1.4 - gone * 3))
            self.boxes = draw_dialogue(paint, choice, ours=self._ours)
            return
        tall, rows = (TALL, 1) if count <= _ACROSS else (SHORT, 2)
        paint = Painter(frame, ease_out(self._age * 3) * clamp(1 - gone * 2))
        room = paint.window.inset(22, 0)
        title, line, cards, hint = room.column(40, 36, length_of(rows, tall, _GAP) + 36, 16)
        self._draw_words(paint, choice, title, line)
        if self._ours:
            paint.text(hint, tr("Arrows move, and Enter picks."), 14, paint.dim, align=MIDDLE)

        width = Share(most=_WIDEST)
        cells = cards.grid(count, _across(count), width=width, height=tall, gap=_GAP)
        self.boxes = [cell.box for cell in cells]
        for number, (option, cell) in enumerate(zip(choice.options, cells, strict=True)):
            age, picked, lit = self._age - number * 0.06, number == self._picked, self._lit[number]
            shown = ease_out(age * 4) * clamp((1 - gone) * 2 if picked else 1 - gone * 3)
            if not frame.animation.accessibility.reduced_motion:
                away = ease_out(gone) * (-24 if picked else 30)
                cell = cell.moved(down=(1 - spring(age * 0.9)) * 50 - 8 * lit + away)
            key = str(number + 1) if self._ours and not option.locked else ""
            draw_card(Painter(frame, shown * (1 if self._ours else 0.75)), cell, option, key, lit)

    def _draw_words(self, paint: Painter, choice: SceneChoice, above: Area, below: Area) -> None:
        scene = paint.frame.animation.scene
        snake = next((each for each in scene.snakes if each.seat == choice.seat), None)
        title = tr_content(choice.title, nicknames(scene.snakes))
        paint.heading(above, title, color=rgb(snake.color) if snake else None)
        name = snake_name(snake) if snake else ""
        if not self._ours:
            line = tr("{name} is choosing.", name=name)
        elif sum(each.human for each in scene.snakes) > 1:
            line = tr("{name}, pick one.", name=name)
        else:
            line = tr("Pick one.")
        paint.faded(0.85).text(below, line, 17, align=MIDDLE)


def _across(count: int) -> int:
    return count if count <= _ACROSS else math.ceil(count / 2)
