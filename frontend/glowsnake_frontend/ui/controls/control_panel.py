"""A row of buttons at the right of the HUD's last line."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from glowsnake_frontend.render.easing import approach
from glowsnake_frontend.render.frame import Frame
from glowsnake_frontend.render.layout import Box, inside
from glowsnake_frontend.render.overlay.hud import MUTE_ROOM
from glowsnake_frontend.render.overlay.layer import MIDDLE
from glowsnake_frontend.text.language import joined, tr_content
from glowsnake_frontend.ui.layouts import END, START, Area
from glowsnake_frontend.ui.painter import Painter

_BUTTON, _TEXT = 32, 12
_CLOCK_ROOM, _MODS_ROOM = 220, 340


@dataclass(frozen=True, slots=True)
class Control:
    label: str
    icon: str
    run: Callable[[], None]
    keys: Sequence[str] = ()
    """Its shortcuts. The tooltip names the first."""
    usable: Callable[[], bool] = lambda: True
    keeps_label: bool = False
    """Whether it keeps its label longest when room is short."""
    on: Callable[[], bool] = lambda: False
    """Whether the mode that it switches is on, which keeps it lit."""


class ControlPanel:
    """If room is short it shows only icons, and names the one under the mouse."""

    def __init__(self, controls: Sequence[Control], cue: Callable[[str], None]) -> None:
        self.boxes: dict[str, Box] = {}
        """Where each button was last drawn, by label."""
        self._controls = controls
        self._cue = cue
        self._focus: Control | None = None
        self._tabbed = False
        self._lit = dict.fromkeys(controls, 0.0)

    @property
    def settled(self) -> bool:
        return all(abs(lit - (each is self._focus)) < 0.01 for each, lit in self._lit.items())

    def update(self, seconds: float) -> None:
        for control, lit in self._lit.items():
            self._lit[control] = approach(lit, control is self._focus, 18, seconds)

    def on_key(self, key: str) -> bool:
        """Returns whether it used the key. Tab moves along the buttons, and Enter presses one."""
        if key in ("tab", "shift+tab"):
            stops = [None, *self._controls]
            place = stops.index(self._focus) + (1 if key == "tab" else -1)
            self._focus, self._tabbed = stops[place % len(stops)], True
            self._cue("focus")
            return True
        if key in ("enter", "space") and self._focus and self._tabbed:
            self._press(self._focus)
            return True
        self._focus = None
        if control := next((each for each in self._controls if key in each.keys), None):
            self._press(control)
        return control is not None

    def on_mouse(self, x: float, y: float, *, click: bool) -> bool:
        """Returns whether the mouse is over a button."""
        label = next((label for label, box in self.boxes.items() if inside(box, x, y)), None)
        control = next((each for each in self._controls if each.label == label), None)
        if control and control is not self._focus:
            self._cue("focus")
        self._focus, self._tabbed = control, False
        if control and click:
            self._press(control)
        return control is not None

    def _press(self, control: Control) -> None:
        self._cue("press" if control.usable() else "back")
        if control.usable():
            control.run()

    def draw(self, frame: Frame) -> None:
        paint = Painter(frame)
        line = paint.footer.trim(right=MUTE_ROOM)
        widths = self._widths(paint, line.width)
        frame.panel = (sum(widths) + 8) * line.unit
        for control, area in zip(self._controls, line.row(*widths, align=END), strict=True):
            self.boxes[control.label] = area.box
            self._draw_button(paint if control.usable() else paint.faded(0.35), control, area)

    def _widths(self, paint: Painter, room: float) -> list[float]:
        """The buttons keep their labels if the clock, the title and mods' texts leave room."""
        scene = paint.frame.animation.scene
        title = paint.measure(tr_content(scene.title).upper(), 13) + 70
        room -= max(_CLOCK_ROOM, title) + _MODS_ROOM * bool(scene.hud)
        full = [_BUTTON + 4 + paint.measure(each.label, _TEXT) for each in self._controls]
        pairs = zip(self._controls, full, strict=True)
        keeps_label = [width if each.keeps_label else _BUTTON for each, width in pairs]
        return next(
            (each for each in (full, keeps_label) if sum(each) < room + 1), [_BUTTON] * len(full)
        )

    def _draw_button(self, paint: Painter, control: Control, area: Area) -> None:
        frame, lit = paint.frame, max(self._lit[control], control.on())
        color = paint.soft(0.2 + 0.8 * lit)
        if lit > 0.01:
            paint.glowing.box(
                area, frame.animation.frame_color, lit, radius=8, outline=1, fill=0.14
            )
        paint.icon(area.place(_BUTTON, x=START), control.icon, 17, color)
        if labelled := area.width > _BUTTON:
            paint.text(area.trim(left=28), control.label, _TEXT, color)
        if control is self._focus and (control.keys or not labelled):
            cap = "".join(map(frame.key_cap, control.keys[:1]))
            tip = joined("   ", filter(None, (control.label, cap)))
            _draw_tip(Painter(frame, lit, frame.top), tip, area)


def _draw_tip(paint: Painter, text: str, button: Area) -> None:
    width = paint.measure(text, 14, bold=True) + 20
    area = button.above(28, gap=6).around(width, 28).within(paint.window.inset(4))
    paint.box(area, paint.background, 0.95, radius=7)
    paint.box(area, paint.dim, radius=7, outline=1, fill=0.1)
    paint.text(area, text, 14, align=MIDDLE, bold=True)
