"""Shows a recorded game, with pause, speed and seek."""

from glowsnake import Direction, Replay
from glowsnake_frontend.platform.keys import direction_of
from glowsnake_frontend.render.colors import AMBER
from glowsnake_frontend.render.easing import clamp
from glowsnake_frontend.render.frame import Frame
from glowsnake_frontend.render.layout import Box, inside
from glowsnake_frontend.render.overlay.layer import RIGHT
from glowsnake_frontend.screens.more import MoreScreen
from glowsnake_frontend.screens.screen import Screen, Shell
from glowsnake_frontend.text.language import numeral, tr, tr_content
from glowsnake_frontend.text.wording import key_cap, minutes, sentence
from glowsnake_frontend.ui.bars import draw_bar, draw_knob
from glowsnake_frontend.ui.controls.icon_button import draw_icon_button
from glowsnake_frontend.ui.layouts import END, REST
from glowsnake_frontend.ui.message import draw_message
from glowsnake_frontend.ui.painter import Painter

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
        self._prepared = self._over_added = False
        self._added = shell.session.window.replay_entries(replay)
        self.added_box: Box = (0, 0, 0, 0)
        """The button for what mods add. Several entries share it, under More."""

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
            self.replay.advance(self.match.take_whole_ms(seconds * self.speed))
            self.match.hold(seconds * (1 if self.replay.finished else self.speed))
            if self.speed > _LOUD_UP_TO:
                self.match.animation.sounds.clear()
            self.shell.play_sounds(self.match)
        if not self._prepared and self.age > 0.2:
            self._prepared = self.replay.prepare(_SEEKING_S if self.paused else _PREPARING_S)
        self._ended_for = self._ended_for + seconds if self.replay.finished else 0.0

    def on_key(self, key: str) -> None:
        direction, replay = direction_of(key), self.replay
        if key == "escape":
            self.shell.cue("back")
            self._leave()
        elif key == "tab":
            self._press_added()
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
        self._over_added = inside(self.added_box, x, y)
        if not click or abs(y - middle) > reach:
            return
        if self._over_leave:
            self.on_key("escape")
        elif self._over_added:
            self._press_added()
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

    def _press_added(self) -> None:
        if len(self._added) > 1:
            self.shell.show(MoreScreen(self.shell, lambda: self._added, None))
        elif self._added:
            self.shell.cue("press")
            self.shell.press(self._added[0].action)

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
        paint, replay, color = Painter(frame), self.replay, self.match.animation.frame_color
        line, tint = paint.footer.below(28, gap=5), color if self._over_leave else paint.ink
        leave = draw_icon_button(paint, line, "log-out", tr("Leave"), x=END, color=tint)
        self.leave_box = leave.box
        line = line.trim(right=leave.width + 8)
        if self._added:
            first, several = self._added[0], len(self._added) > 1
            label = tr("More") if several else tr_content(first.label)
            icon = "ellipsis" if several else first.icon or "puzzle"
            tint = color if self._over_added else paint.ink
            added = draw_icon_button(paint, line, icon, label, x=END, color=tint)
            self.added_box, line = added.box, line.trim(right=added.width + 8)
            frame.hints = (*_HINTS[:-1], (key_cap("tab"), label), _HINTS[-1])
        times = f"{minutes(replay.position_ms / 1000)} / {minutes(replay.length_ms / 1000)}"
        button, clock, bar, speed = line.trim(right=8).row(
            20, paint.measure("0" * len(times), 14), REST, 56, gap=9
        )
        icon = "play" if self.paused else "pause"
        if replay.finished:
            icon = "rotate-ccw"
        paint.icon(button, icon, 20, paint.ink)
        paint.text(clock, times, 14)
        paint.text(speed, "×" + numeral(self.speed), 16, align=RIGHT, bold=True)

        left, top, width, height = bar.inset(0, -2).box
        self.bar = (left, top + height / 2, max(width, 1), height / 2)
        length = max(replay.length_ms, 1)
        draw_bar(paint, bar, replay.position_ms / length, color, glow=True)
        # The knob leads, and the bar catches up with it.
        wanted = replay.position_ms if self._wanted_ms is None else self._wanted_ms
        draw_knob(paint, bar, clamp(wanted / length), 14)
        if replay.mismatch:
            room = paint.window.trim(top=paint.board.top + 14)
            draw_message(frame, sentence(replay.mismatch), room, AMBER, most=5)
