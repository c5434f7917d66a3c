"""Freely placed buttons with icons. An arrow key moves to the nearest one in its direction."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from glowsnake import Direction
from glowsnake_frontend.platform.keys import direction_of
from glowsnake_frontend.render.easing import approach, ease_out
from glowsnake_frontend.render.frame import Frame
from glowsnake_frontend.render.layout import Box, inside
from glowsnake_frontend.render.overlay.layer import MIDDLE, RIGHT
from glowsnake_frontend.text.language import now
from glowsnake_frontend.ui.layouts import REST, Area
from glowsnake_frontend.ui.painter import Painter

_NOWHERE = Area(0, 0, 0, 0)


@dataclass(slots=True, eq=False)
class PlacedButton:
    label: str
    icon: str
    run: Callable[[], object]
    detail: str = ""
    enabled: bool = True
    note: str = ""
    """Text at the right end of a wide button."""
    place: Area = _NOWHERE
    """Its area, measured from the corner of the whole group."""
    box: Box = (0, 0, 0, 0)
    """Where it was last drawn."""


class ButtonGroup:
    def __init__(self, buttons: Sequence[PlacedButton], cue: Callable[[str], None]) -> None:
        self.buttons = buttons
        self.focus = buttons[0]
        self.age = self._moved_at = 0.0
        self._cue = cue
        self._way_back: dict[Direction, PlacedButton] = {}
        """The last move by an arrow key, so that the opposite arrow can undo it."""
        self._glide = self.focus.place

    def set_buttons(self, buttons: Sequence[PlacedButton]) -> None:
        """Replace the buttons. The focus stays with the one that has the same label."""
        same = (each for each in buttons if now(each.label) == now(self.focus.label))
        self.focus = self.focus if self.focus in buttons else next(same, buttons[0])
        self.buttons, self._way_back, self._glide = buttons, {}, self.focus.place

    @property
    def settled(self) -> bool:
        return self.age > max(self._moved_at + 0.5, 1)

    def update(self, seconds: float, *, calm: bool) -> None:
        self.age += seconds
        if not self.focus.enabled:
            self.focus = self.buttons[0]
        share = 1 if calm else approach(0, 1, 22, seconds)
        self._glide = self._glide.toward(self.focus.place, share)

    def on_key(self, key: str) -> None:
        usable = [button for button in self.buttons if button.enabled or button is self.focus]
        if key in ("enter", "space"):
            self._pick()
        elif key in ("tab", "shift+tab"):
            step = 1 if key == "tab" else -1
            self._move_focus(usable[(usable.index(self.focus) + step) % len(usable)])
        elif direction := direction_of(key):
            ahead = [
                button for button in usable if _gap(self.focus.place, button.place, direction) >= 0
            ]
            if ahead:
                before = self.focus
                nearest = min(ahead, key=lambda t: _gap(before.place, t.place, direction))
                self._move_focus(self._way_back.get(direction, nearest))
                self._way_back = {direction.opposite: before}

    def on_mouse(self, x: float, y: float, *, click: bool) -> None:
        if button := next((t for t in self.buttons if t.enabled and inside(t.box, x, y)), None):
            self._move_focus(button)
            if click:
                self._pick()

    def _move_focus(self, button: PlacedButton) -> None:
        if button is not self.focus:
            self.focus, self._moved_at, self._way_back = button, self.age, {}
            self._cue("focus")

    def _pick(self) -> None:
        self._cue("press")
        self.focus.run()

    def draw(self, frame: Frame, area: Area) -> None:
        for number, button in enumerate(self.buttons):
            paint = Painter(frame, ease_out(self.age * 3.5 - number * 0.08 - 0.1))
            place = button.place.put_in(area)
            button.box = place.box
            if paint.shown:  # so the first frame need not wait for a dozen icons
                paint.ground(place)
                self._draw_face(paint.faded(1 if button.enabled else 0.3), button, place)
        paint = Painter(frame, ease_out(self.age * 3 - 0.3)).glowing
        paint.box(
            self._glide.put_in(area), frame.animation.frame_color, radius=12, outline=2, fill=0.14
        )

    def _draw_face(self, paint: Painter, button: PlacedButton, area: Area) -> None:
        focused, label = button is self.focus, button.label.upper()
        ink = paint.soft(1 if focused else 0.5)
        color = paint.frame.animation.frame_color if focused else paint.accent
        if area.width < area.height * 2:
            icon, name = area.inset(4).column(42, 22)
            paint.glowing.icon(icon, button.icon, 26, color)
            paint.text(name, label, 14, ink, align=MIDDLE, bold=True)
        elif button.detail:
            icon, words = area.trim(left=4, right=14).row(72, REST)
            paint.glowing.icon(icon, button.icon, 36, color)
            lines = 2 if paint.measure(button.detail, 11) > words.width else 1
            name, detail = words.column(36, lines * 15, gap=4)
            paint.text(name, label, 28, ink, bold=True, spacing=4)
            paint.faded(0.8).paragraph(detail, button.detail, 14, ink, pitch=15)
        else:
            icon, words = area.trim(left=4, right=8).row(48, REST)
            paint.glowing.icon(icon, button.icon, 22, color)
            note = paint.text(words, label, 16, ink, bold=True, spacing=1, gap=12).trim(right=12)
            paint.faded(0.8).text(note, button.note, 14, ink, align=RIGHT)


def _gap(start: Area, end: Area, direction: Direction) -> float:
    """The distance between boxes, with sideways offset weighted. Negative if `end` is behind."""
    along, across = (0, 1) if direction.dx else (1, 0)
    near, far = (start, end) if direction.dx + direction.dy > 0 else (end, start)
    ahead = far[along] - near[along] - near[along + 2]
    aside = abs(start[across] + start[across + 2] / 2 - end[across] - end[across + 2] / 2)
    return ahead if ahead < 0 else ahead + aside * (4 if direction.dx else 0.2)
