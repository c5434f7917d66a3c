"""Freely placed buttons with icons. An arrow key moves to the nearest one in its direction."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from glowsnake import Direction
from glowsnake_frontend.input.keys import direction_of
from glowsnake_frontend.render.colors import mix, rgb
from glowsnake_frontend.render.easing import approach, ease_out
from glowsnake_frontend.render.layer import MIDDLE, RIGHT
from glowsnake_frontend.render.layout import Box, inside
from glowsnake_frontend.render.renderer import Frame


@dataclass(slots=True)
class Plate:
    label: str
    icon: str
    run: Callable[[], object]
    place: Box
    """In units from the middle of the window."""
    detail: str = ""
    enabled: bool = True
    note: str = ""
    """At the right end of a wide one."""
    box: Box = (0, 0, 0, 0)
    """Where it was last drawn."""


class Plates:
    def __init__(self, plates: Sequence[Plate], cue: Callable[[str], None]) -> None:
        self.plates = plates
        self.focus = plates[0]
        self.age = self._moved_at = 0.0
        self._cue = cue
        self._way_back: dict[Direction, Plate] = {}
        """After a move by an arrow, the opposite one undoes it."""
        self._glide = self.focus.place

    @property
    def settled(self) -> bool:
        return self.age > max(self._moved_at + 0.5, 1)

    def update(self, seconds: float, *, calm: bool) -> None:
        self.age += seconds
        if not self.focus.enabled:
            self.focus = self.plates[0]
        left, top, width, height = (
            goal if calm else approach(value, goal, 22, seconds)
            for value, goal in zip(self._glide, self.focus.place, strict=True)
        )
        self._glide = (left, top, width, height)

    def on_key(self, key: str) -> None:
        usable = [plate for plate in self.plates if plate.enabled or plate is self.focus]
        if key in ("enter", "space"):
            self._pick()
        elif key in ("tab", "shift+tab"):
            step = 1 if key == "tab" else -1
            self._move_focus(usable[(usable.index(self.focus) + step) % len(usable)])
        elif direction := direction_of(key):
            ahead = [
                plate for plate in usable if _gap(self.focus.place, plate.place, direction) >= 0
            ]
            if ahead:
                before = self.focus
                nearest = min(ahead, key=lambda t: _gap(before.place, t.place, direction))
                self._move_focus(self._way_back.get(direction, nearest))
                self._way_back = {direction.opposite: before}

    def on_mouse(self, x: float, y: float, *, click: bool) -> None:
        if plate := next((t for t in self.plates if t.enabled and inside(t.box, x, y)), None):
            self._move_focus(plate)
            if click:
                self._pick()

    def _move_focus(self, plate: Plate) -> None:
        if plate is not self.focus:
            self.focus, self._moved_at, self._way_back = plate, self.age, {}
            self._cue("focus")

    def _pick(self) -> None:
        self._cue("press")
        self.focus.run()

    def draw(self, frame: Frame) -> None:
        theme, unit, size = frame.stage.scene.theme, frame.layout.unit, frame.layout.size
        radius, color = 12 * unit * theme.roundness, frame.stage.frame_color

        def pixels(place: Box) -> Box:
            left, top, width, height = (each * unit for each in place)
            return (size[0] / 2 + left, size[1] / 2 + top, width, height)

        for number, plate in enumerate(self.plates):
            plate.box, shown = pixels(plate.place), ease_out(self.age * 3.5 - number * 0.08 - 0.1)
            if not shown:  # so the first frame need not wait for a dozen icons
                continue
            draw_ground(frame, plate.box, shown)
            self._draw_face(frame, plate, shown * (1 if plate.enabled else 0.3))
        shown = ease_out(self.age * 3 - 0.3)
        frame.signs.box(
            *pixels(self._glide), color, shown, radius=radius, outline=2 * unit, fill=0.14
        )

    def _draw_face(self, frame: Frame, plate: Plate, shown: float) -> None:
        theme, unit, layer = frame.stage.scene.theme, frame.layout.unit, frame.front
        (left, top, width, height), focused = plate.box, plate is self.focus
        dim, label, y = rgb(theme.dim_text), plate.label.upper(), top + height / 2
        ink = mix(dim, rgb(theme.text), 1 if focused else 0.5)
        color = frame.stage.frame_color if focused else rgb(theme.accent)
        if width < height * 2:
            x = left + width / 2
            frame.signs.icon(plate.icon, x, y - 11 * unit, 26 * unit, color, shown)
            place, room = (x, y + 21 * unit, 14 * unit), width - 8 * unit
            layer.text(label, *place, ink, shown, align=MIDDLE, bold=True, room=room)
        elif plate.detail:
            x, room = left + 76 * unit, width - 90 * unit
            frame.signs.icon(plate.icon, left + 40 * unit, y, 36 * unit, color, shown)
            tight = layer.measure(plate.detail, 11 * unit) > room
            lines = layer.wrap(plate.detail, 14 * unit, room, most=2 if tight else 1)
            y -= (len(lines) - 1) * 7 * unit
            place = (x, y - 11 * unit, 28 * unit)
            layer.text(label, *place, ink, shown, bold=True, spacing=4 * unit, room=room)
            for number, line in enumerate(lines):
                layer.text(line, x, y + (19 + number * 15) * unit, 14 * unit, ink, shown * 0.8)
        else:
            frame.signs.icon(plate.icon, left + 28 * unit, y, 22 * unit, color, shown)
            x, right = left + 52 * unit, left + width - 20 * unit
            room = left + width - 8 * unit - x
            x += layer.text(label, x, y, 16 * unit, ink, shown, bold=True, spacing=unit, room=room)
            room = max(right - x - 12 * unit, 0)
            layer.text(plate.note, right, y, 14 * unit, ink, shown * 0.8, align=RIGHT, room=room)


def draw_ground(frame: Frame, box: Box, shown: float) -> None:
    """Draw the dark background of a plate or a panel."""
    theme, unit = frame.stage.scene.theme, frame.layout.unit
    radius = 12 * unit * theme.roundness
    frame.signs.box(*box, rgb(theme.background), shown * 0.85, radius=radius)
    frame.signs.box(*box, rgb(theme.dim_text), shown * 0.3, radius=radius, outline=unit, fill=0.1)


def _gap(start: Box, end: Box, direction: Direction) -> float:
    """The distance between boxes, with sideways offset weighted. Negative if `end` is behind."""
    along, across = (0, 1) if direction.dx else (1, 0)
    near, far = (start, end) if direction.dx + direction.dy > 0 else (end, start)
    ahead = far[along] - near[along] - near[along + 2]
    aside = abs(start[across] + start[across + 2] / 2 - end[across] - end[across + 2] / 2)
    return ahead if ahead < 0 else ahead + aside * (4 if direction.dx else 0.2)
