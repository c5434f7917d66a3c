"""Short messages at the edge of the window, such as that a mod has failed."""

from collections.abc import Sequence
from dataclasses import dataclass

from glowsnake_frontend.render.canvas import MIDDLE
from glowsnake_frontend.render.colors import rgb
from glowsnake_frontend.render.easing import clamp
from glowsnake_frontend.render.renderer import Frame

_SECONDS = 7.0
_GOOD_SECONDS = 2.5
_FADE = 0.25
_MOST = 3
AMBER = (1.0, 0.69, 0.18)


@dataclass(slots=True)
class _Notice:
    text: str
    left: float
    good: bool = False
    pinned: bool = False
    age: float = 0.0


class Notices:
    def __init__(self) -> None:
        self._notices: list[_Notice] = []

    @property
    def texts(self) -> list[str]:
        return [notice.text for notice in self._notices]

    @property
    def still(self) -> bool:
        return all(notice.pinned and notice.age > _FADE for notice in self._notices)

    def add(self, text: str, *, good: bool = False) -> None:
        """Good news is shown briefly, and not as a warning."""
        text, seconds = text.partition("\n")[0], _GOOD_SECONDS if good else _SECONDS
        if same := next((notice for notice in self._notices if notice.text == text), None):
            same.left = seconds
            return
        passing = [notice for notice in self._notices if not notice.pinned]
        if len(passing) == _MOST:
            self._notices.remove(passing[0])
        self._notices.append(_Notice(text, seconds, good))

    def pin(self, texts: Sequence[str]) -> None:
        """These stay until others, or none, are pinned in their place."""
        kept = [notice for notice in self._notices if not notice.pinned]
        self._notices = [_Notice(text, _SECONDS, pinned=True) for text in texts] + kept

    def update(self, seconds: float) -> None:
        for notice in self._notices:
            notice.age += seconds
            notice.left -= 0 if notice.pinned else seconds
        self._notices = [notice for notice in self._notices if notice.left > 0]

    def draw(self, frame: Frame, *, above: bool = False) -> None:
        """`above` puts them at the top of the window, for a screen with buttons at its foot."""
        canvas, theme, unit = frame.top, frame.stage.scene.theme, frame.layout.unit
        x, bottom = frame.layout.size[0] / 2, frame.layout.size[1] - (54 + frame.layout.foot) * unit
        size, pitch, room = 14 * unit, 19 * unit, frame.layout.size[0] - 80 * unit
        top = 10 * unit
        for notice in reversed(self._notices):
            shown = clamp(min(notice.age, notice.left) / _FADE)
            lines = canvas.wrap(notice.text, size, min(room, 900 * unit), most=3)
            width = max(canvas.measure(line, size) for line in lines) + 30 * unit
            height = len(lines) * pitch + 11 * unit
            box = (x - width / 2, top if above else bottom - height, width, height)
            color = rgb(theme.accent) if notice.good else AMBER
            canvas.box(*box, rgb(theme.background), shown * 0.92, radius=8 * unit)
            canvas.box(*box, color, shown, radius=8 * unit, outline=unit, fill=0.08)
            for number, line in enumerate(lines):
                y = box[1] + 15 * unit + number * pitch
                canvas.text(line, x, y, size, rgb(theme.text), shown, align=MIDDLE)
            bottom -= (height + 6 * unit) * shown
            top += (height + 6 * unit) * shown


def brief(problems: Sequence[object]) -> list[str]:
    """As many `file:line: message` as there is room for, with only the end of each path."""
    lines = []
    for problem in problems:
        place, colon, message = str(problem).partition(": ")
        if colon:
            place = "/".join(place.replace("\\", "/").split("/")[-2:])
        lines.append(place + colon + message)
    if len(lines) > _MOST:
        lines[_MOST - 1 :] = [f"{len(lines) - _MOST + 1} more problems: see glowsnake mods check"]
    return lines
