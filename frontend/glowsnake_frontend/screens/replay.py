"""Shows a recorded game, with pause, speed and seek."""

from glowsnake import Direction, Replay
from glowsnake_frontend.input.keys import direction_of
from glowsnake_frontend.render.colors import AMBER, rgb
from glowsnake_frontend.render.easing import clamp
from glowsnake_frontend.render.layer import RIGHT
from glowsnake_frontend.render.layout import Box, inside
from glowsnake_frontend.render.renderer import Frame
from glowsnake_frontend.screens.screen import Screen, Shell
from glowsnake_frontend.text.language import numeral, tr
from glowsnake_frontend.text.wording import key_cap, minutes, sentence
from glowsnake_frontend.widgets.message import draw_message

SPEEDS = (0.25, 0.5, 1, 2, 4, 8)
_SKIP_MS = 5000
_SEEKING_S, _PREPARING_S = 0.04, 0.008  # of each frame
_LOUD_UP_TO = 2  # any faster, and the sounds are a rattle
_HINTS = (
    (key_cap("space"), tr("pause")),
    (key_cap("left") + " " + key_cap("right"), tr("seek")),
    (key_cap("up") + " " + key_cap("down"), tr("speed")),
    (key_cap("escape"), tr("leave")),
)


class ReplayScreen(Screen):
    foot = 40
    live = False
    key_scope = "pause"

    def __init__(self, shell: Shell, replay: Replay, back: Screen | None = None) -> None:
        """`back` is where Esc leads, in place of the start screen."""
        super().__init__(shell, shell.match_of(replay.game))
        self.replay = replay
        self._back = back
        self.speed: float = 1
        self.paused = False
        self.bar = (0.0, 0.0, 1.0, 0.0)
        """The seek bar: left, middle, width, and how far from its middle a click still hits."""
        self.leave_box: Box = (0, 0, 0, 0)
        self._dragging = self._over_leave = False
        self._wanted_ms: int | None = None
        self._ended_for = 0.0
        self._prepared = False

    @property
    def still(self) -> bool:
        idle = self._prepared and self._wanted_ms is None
        return idle and self.age > 1 and (self.paused or self._ended_for > 2)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self._wanted_ms is not None:  # once a frame, however fast the mouse is dragged
            if not self.replay.seek(self._wanted_ms, seconds=_SEEKING_S):
                return
            self._wanted_ms, seen = None, self.match.problems_seen
            self.match = self.shell.match_of(self.replay.game)
            self.match.problems_seen = seen
            self.match.settle()
        elif not self.paused:
            self.replay.advance(self.match.whole_ms(seconds * self.speed))
            self.match.hold(seconds * (1 if self.replay.finished else self.speed))
            if self.speed > _LOUD_UP_TO:
                self.match.stage.sounds.clear()
            self.shell.play_sounds(self.match)
        if not self._prepared and self.age > 0.2:
            self._prepared = self.replay.prepare(_SEEKING_S if self.paused else _PREPARING_S)
        self._ended_for = self._ended_for + seconds if self.replay.finished else 0.0

    def on_key(self, key: str) -> None:
        direction, replay = direction_of(key), self.replay
        if key == "escape":
            self.shell.cue("back")
            self._leave()
        elif key in ("space", "enter", "p"):
            self._pause_or_play()
        elif key in ("home", "r", "end"):
            self._wanted_ms = replay.length_ms if key == "end" else 0
        elif direction is Direction.LEFT or direction is Direction.RIGHT:
            start = replay.position_ms if self._wanted_ms is None else self._wanted_ms
            self._wanted_ms = start + direction.dx * _SKIP_MS
        elif direction:
            place = SPEEDS.index(self.speed) - direction.dy
            self.speed = SPEEDS[min(max(place, 0), len(SPEEDS) - 1)]

    def on_mouse(self, x: float, y: float, *, click: bool) -> None:
        left, middle, width, reach = self.bar
        self._dragging = False
        self._over_leave = inside(self.leave_box, x, y)
        if not click or abs(y - middle) > reach:
            return
        if self._over_leave:
            self.on_key("escape")
        elif x < left - reach / 2:
            self._pause_or_play()
        elif x > left + width + reach / 2:
            self.speed = SPEEDS[(SPEEDS.index(self.speed) + 1) % len(SPEEDS)]
        else:
            self._dragging = True
            self.on_drag(x, y)

    def on_drag(self, x: float, y: float) -> None:
        if self._dragging:
            self._wanted_ms = round(clamp((x - self.bar[0]) / self.bar[2]) * self.replay.length_ms)

    def on_right_click(self, x: float, y: float) -> None:
        self.on_key("escape")

    def _leave(self) -> None:
        if self._back:
            self.shell.show(self._back)
        else:
            self.shell.show_title()

    def _pause_or_play(self) -> None:
        if self.replay.finished:
            self._wanted_ms, self.paused = 0, False
        else:
            self.paused = not self.paused

    def draw(self, frame: Frame) -> None:
        super().draw(frame)
        frame.hints = _HINTS
        layer, layout, unit, replay = frame.front, frame.layout, frame.layout.unit, self.replay
        theme, color = self.match.scene.theme, self.match.stage.frame_color
        ink, dim = rgb(theme.text), rgb(theme.dim_text)
        left, right = layout.hud_left, layout.hud_left + layout.hud_width
        y = layout.footer + 33 * unit

        leave, tint = tr("Leave"), color if self._over_leave else ink
        wide = layer.measure(leave, 14 * unit, bold=True) + 44 * unit
        self.leave_box = box = (right - wide, y - 14 * unit, wide, 28 * unit)
        layer.box(*box, tint, 0.5, radius=8 * unit * theme.roundness, outline=unit, fill=0.12)
        layer.icon("log-out", box[0] + 17 * unit, y, 16 * unit, tint)
        layer.text(leave, box[0] + 32 * unit, y, 14 * unit, tint, bold=True)
        right -= wide + 16 * unit
        icon = "rotate-ccw" if replay.finished else "play" if self.paused else "pause"
        layer.icon(icon, left + 10 * unit, y, 20 * unit, ink)
        times = f"{minutes(replay.position_ms / 1000)} / {minutes(replay.length_ms / 1000)}"
        layer.text(times, left + 30 * unit, y, 14 * unit, ink)
        layer.text("×" + numeral(self.speed), right, y, 16 * unit, ink, align=RIGHT, bold=True)
        start = left + 38 * unit + layer.measure("0" * len(times), 14 * unit)
        width = max(right - 64 * unit - start, 1)
        self.bar = (start, y, width, 16 * unit)
        done = width * replay.position_ms / max(replay.length_ms, 1)
        layer.box(start, y - 2 * unit, width, 4 * unit, dim, 0.3, radius=2 * unit)
        frame.signs.box(start, y - 2 * unit, done, 4 * unit, color, radius=2 * unit)
        if self._wanted_ms is not None:  # the knob leads, and the bar catches up with it
            done = width * clamp(self._wanted_ms / max(replay.length_ms, 1))
        layer.disc(start + done, y, 7 * unit, ink)
        if replay.mismatch:
            top = layout.board[1] + 14 * unit
            draw_message(frame, sentence(replay.mismatch), top, AMBER, most=5)
