"""A row of buttons at the right of the HUD's last line."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from glowsnake_frontend.render.colors import mix, rgb
from glowsnake_frontend.render.easing import approach
from glowsnake_frontend.render.hud import MUTE_ROOM
from glowsnake_frontend.render.layer import MIDDLE
from glowsnake_frontend.render.layout import Box, inside
from glowsnake_frontend.render.renderer import Frame
from glowsnake_frontend.text.language import joined, tr_content

_BUTTON, _HEIGHT, _TEXT = 32, 28, 12
_CLOCK_ROOM, _MODS_ROOM = 220, 340


@dataclass(frozen=True, slots=True)
class Control:
    label: str
    icon: str
    run: Callable[[], None]
    keys: Sequence[str] = ()
    """Its shortcuts. The tooltip names the first."""
    usable: Callable[[], bool] = lambda: True
    vital: bool = False
    """If so, it is the last to lose its label."""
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
        layer, layout, unit, scene = (
            frame.front,
            frame.layout,
            frame.layout.unit,
            frame.stage.scene,
        )
        widths = [
            (_BUTTON + 4) * unit + layer.measure(each.label, _TEXT * unit)
            for each in self._controls
        ]
        title = layer.measure(tr_content(scene.title).upper(), 13 * unit) + 70 * unit
        room = layout.hud_width - (MUTE_ROOM + _MODS_ROOM * bool(scene.hud)) * unit
        room -= max(_CLOCK_ROOM * unit, title)
        if sum(widths) > room:
            pairs = zip(self._controls, widths, strict=True)
            widths = [width if each.vital else _BUTTON * unit for each, width in pairs]
        if sum(widths) > room:
            widths = [_BUTTON * unit] * len(widths)
        frame.panel = sum(widths) + 8 * unit
        left, y = layout.hud_left + layout.hud_width - MUTE_ROOM * unit - sum(widths), layout.footer
        ink, dim = rgb(scene.theme.text), rgb(scene.theme.dim_text)
        for control, width in zip(self._controls, widths, strict=True):
            box = self.boxes[control.label] = (left, y - _HEIGHT / 2 * unit, width, _HEIGHT * unit)
            lit, opacity = max(self._lit[control], control.on()), 1 if control.usable() else 0.35
            radius, color = 8 * unit * scene.theme.roundness, mix(dim, ink, 0.2 + 0.8 * lit)
            if lit > 0.01:
                glow = frame.stage.frame_color
                frame.signs.box(*box, glow, lit * opacity, radius=radius, outline=unit, fill=0.14)
            layer.icon(control.icon, left + _BUTTON / 2 * unit, y, 17 * unit, color, opacity)
            if labelled := width > _BUTTON * unit:
                layer.text(control.label, left + 28 * unit, y, _TEXT * unit, color, opacity)
            if control is self._focus and (control.keys or not labelled):
                cap = "".join(map(frame.key_cap, control.keys[:1]))
                _draw_tip(frame, joined("   ", filter(None, (control.label, cap))), box, lit)
            left += width


def _draw_tip(frame: Frame, text: str, button: Box, shown: float) -> None:
    layer, unit, theme = frame.top, frame.layout.unit, frame.stage.scene.theme
    width, y = layer.measure(text, 14 * unit, bold=True) + 20 * unit, button[1] - 20 * unit
    x = min(button[0] + button[2] / 2, frame.layout.size[0] - width / 2 - 4 * unit)
    box = (x - width / 2, y - 14 * unit, width, 28 * unit)
    layer.box(*box, rgb(theme.background), shown * 0.95, radius=7 * unit)
    layer.box(*box, rgb(theme.dim_text), shown, radius=7 * unit, outline=unit, fill=0.1)
    layer.text(text, x, y, 14 * unit, rgb(theme.text), shown, align=MIDDLE, bold=True)
