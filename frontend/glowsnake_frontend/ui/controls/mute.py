"""The loudspeaker at the end of the HUD's last line."""

from glowsnake_frontend.render.frame import Frame
from glowsnake_frontend.render.layout import Box, inside
from glowsnake_frontend.ui.layouts import END
from glowsnake_frontend.ui.painter import Painter


class MuteButton:
    def __init__(self) -> None:
        self.box: Box = (0, 0, 0, 0)
        """Where it was last drawn."""
        self._pointed_at = False

    def on_mouse(self, x: float, y: float) -> bool:
        """Returns whether the mouse is over the button."""
        self._pointed_at = inside(self.box, x, y)
        return self._pointed_at

    def draw(self, frame: Frame, *, muted: bool) -> None:
        paint = Painter(frame)
        if frame.layout.hud:
            area = paint.footer.place(20, 20, x=END)
        else:
            corner = paint.window.inset(30).place(20, 20, x=END, y=END)
            area = corner.moved(down=frame.notice_room)  # it stays where it is
        self.box = area.inset(-7).box
        color = paint.ink if self._pointed_at or muted else paint.dim
        paint.icon(area, "volume-x" if muted else "volume-2", 20, color)
