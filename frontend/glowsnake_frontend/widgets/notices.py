"""Short messages at the foot of the window, such as that a mod has failed."""

from glowsnake_frontend.render.canvas import MIDDLE
from glowsnake_frontend.render.colors import rgb
from glowsnake_frontend.render.easing import clamp
from glowsnake_frontend.render.renderer import Frame

_SECONDS = 7.0
_MOST = 3
_AMBER = (1.0, 0.69, 0.18)


class Notices:
    def __init__(self) -> None:
        self._ages: dict[str, float] = {}

    @property
    def showing(self) -> bool:
        return bool(self._ages)

    def add(self, text: str) -> None:
        self._ages.setdefault(text.partition("\n")[0], 0.0)

    def update(self, seconds: float) -> None:
        latest = list(self._ages.items())[-_MOST:]
        self._ages = {text: age + seconds for text, age in latest if age < _SECONDS}

    def draw(self, frame: Frame) -> None:
        canvas, theme, unit = frame.front, frame.stage.scene.theme, frame.layout.unit
        x, y = frame.layout.size[0] / 2, frame.layout.size[1] - 68 * unit
        for text, age in reversed(self._ages.items()):
            shown = clamp(min(age, _SECONDS - age) * 4)
            room = frame.layout.size[0] - 80 * unit
            width = 28 * unit + canvas.text(
                text, x, y, 13 * unit, rgb(theme.text), shown, align=MIDDLE, room=room
            )
            box = (x - width / 2, y - 14 * unit, width, 28 * unit)
            canvas.box(*box, rgb(theme.background), shown * 0.9, radius=8 * unit)
            canvas.box(*box, _AMBER, shown, radius=8 * unit, outline=unit, fill=0.08)
            y -= 34 * unit * shown
