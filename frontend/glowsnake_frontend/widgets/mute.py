"""The loudspeaker at the end of the HUD's last line."""

from glowsnake_frontend.render.colors import rgb
from glowsnake_frontend.render.renderer import Frame


class MuteButton:
    def __init__(self) -> None:
        self.middle = (0.0, 0.0)
        self._reach = 0.0
        self._pointed_at = False

    def on_mouse(self, x: float, y: float) -> bool:
        """Returns whether the mouse is over the button."""
        self._pointed_at = max(abs(x - self.middle[0]), abs(y - self.middle[1])) < self._reach
        return self._pointed_at

    def draw(self, frame: Frame, *, muted: bool) -> None:
        layout, unit, theme = frame.layout, frame.layout.unit, frame.stage.scene.theme
        if layout.hud:
            self.middle = (layout.hud_left + layout.hud_width - 10 * unit, layout.footer)
        else:
            self.middle = (layout.size[0] - 40 * unit, layout.size[1] - 40 * unit)
        self._reach = 17 * unit
        color = rgb(theme.text if self._pointed_at or muted else theme.dim_text)
        frame.front.icon("volume-x" if muted else "volume-2", *self.middle, 20 * unit, color)
