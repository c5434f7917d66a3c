"""Short messages, such as that a mod has failed.

A screen gives up a strip at its foot for them, so that they cover nothing. Two things must not move
for that. Over a board that is in use, they lie under the snakes' cards instead. And while the mouse
rests where it has just clicked, the strip waits, and they lie over the screen's foot.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import accumulate
from pathlib import PureWindowsPath

from glowsnake import GlowsnakeError, Problem
from glowsnake_frontend.render.colors import AMBER, Color
from glowsnake_frontend.render.easing import approach, clamp
from glowsnake_frontend.render.frame import Frame
from glowsnake_frontend.text.language import Phrase, tr_content, tr_count
from glowsnake_frontend.ui.message import draw_message, message_height
from glowsnake_frontend.ui.painter import Painter

_SECONDS = 7.0
_GOOD_SECONDS = 2.5
_FESTIVE_SECONDS = 4.0
_FADE = 0.25
_MOST = 3
_GAP, _MOST_LINES = 6, 3
_MOST_ROOM = 160


@dataclass(slots=True)
class _Notice:
    text: str
    left: float
    good: bool = False
    pinned: bool = False
    age: float = 0.0
    icon: str | None = None
    color: Color | None = None
    height: float = 36
    """With the gap under it, as it was last measured."""


class Notices:
    def __init__(self) -> None:
        self._notices: list[_Notice] = []
        self.room = 0.0
        """The height of the strip, in units."""
        self._stack = 0.0
        """The height of the notices themselves. The strip has the same, unless it waits."""
        self._strip_waits = False

    @property
    def texts(self) -> list[str]:
        return [notice.text for notice in self._notices]

    @property
    def still(self) -> bool:
        resting = all(notice.pinned and notice.age > 1 for notice in self._in_sight())
        has_followed = self._strip_waits or self.room == self._stack
        return resting and has_followed and (bool(self._notices) or not self._stack)

    def add(self, text: str, *, good: bool = False) -> None:
        """Show a notice. A `good` one is shown briefly, and not as a warning."""
        if not isinstance(text, Phrase):  # an error, perhaps, whose English is in the log
            text = tr_content(text.partition("\n")[0])
        self._show(_Notice(text, _GOOD_SECONDS if good else _SECONDS, good))

    def announce(self, text: str, icon: str | None, color: Color | None) -> None:
        self._show(_Notice(text, _FESTIVE_SECONDS, good=True, icon=icon, color=color))

    def _show(self, new: _Notice) -> None:
        if same := next((notice for notice in self._notices if notice.text == new.text), None):
            same.left = new.left
            return
        passing = [notice for notice in self._notices if not notice.pinned]
        if len(passing) == _MOST:
            self._notices.remove(passing[0])
        self._notices.append(new)

    @contextmanager
    def catching(self) -> Iterator[None]:
        """A `GlowsnakeError` ends the block, and becomes a notice."""
        try:
            yield
        except GlowsnakeError as error:
            self.add(str(error))

    def pin(self, texts: Sequence[str]) -> None:
        """Show notices that stay until the next call replaces them."""
        kept = [notice for notice in self._notices if not notice.pinned]
        self._notices = [_Notice(text, _SECONDS, pinned=True) for text in texts] + kept

    def _in_sight(self) -> list[_Notice]:
        """The newest first, as many as fit. The others wait for their turn."""
        newest = self._notices[::-1]
        feet = accumulate(notice.height for notice in newest)
        return [notice for notice, foot in zip(newest, feet, strict=True) if foot <= _MOST_ROOM]

    def update(self, seconds: float, *, over_board: bool, under_mouse: bool, calm: bool) -> None:
        """`under_mouse` says that the mouse is still where it last clicked."""
        for notice in self._in_sight():
            notice.age += seconds
            notice.left -= 0 if notice.pinned else seconds
        self._notices = [notice for notice in self._notices if notice.left > 0]
        wanted = 0 if over_board else sum(notice.height for notice in self._in_sight())

        def moved(height: float) -> float:
            near = calm or abs(wanted - height) < 0.5
            return wanted if near else approach(height, wanted, 16, seconds)

        self._stack = moved(self._stack)
        self._strip_waits = under_mouse and not over_board
        if not self._strip_waits:
            self.room = moved(self.room)

    def draw(self, frame: Frame, *, over_board: bool = False) -> None:
        paint = Painter(frame)
        top = paint.board.top + 8 if over_board else paint.window.bottom + self.room - self._stack
        room = paint.window._replace(top=top)
        for notice in self._notices:
            notice.height = message_height(paint, notice.text, room.width, most=_MOST_LINES) + _GAP
        for notice in self._in_sight():
            shown = clamp(min(notice.age, notice.left) / _FADE)
            color = notice.color or (paint.accent if notice.good else AMBER)
            draw_message(frame, notice.text, room, color, shown, most=_MOST_LINES, icon=notice.icon)
            room = room.moved(down=notice.height)


def brief(problems: Sequence[Problem]) -> list[str]:
    """Shorten problems to as many `file:line: message` as fit, with only the end of each path."""
    ends = ("/".join(PureWindowsPath(problem.file).parts[-2:]) for problem in problems)
    lines = [str(replace(problem, file=end)) for problem, end in zip(problems, ends, strict=True)]
    if len(lines) > _MOST:
        lines[_MOST - 1 :] = [
            tr_count(
                "{count} more problem: see glowsnake mods check",
                "{count} more problems: see glowsnake mods check",
                len(lines) - _MOST + 1,
            )
        ]
    return lines
