"""Undo, redo and restart in a turn-based game. They read only the scene, so guests have them."""

from collections.abc import Callable
from functools import partial

from glowsnake import SceneTurns
from glowsnake_frontend.game_setup.rewinding import Rewind, is_final
from glowsnake_frontend.platform import keys
from glowsnake_frontend.render.easing import approach
from glowsnake_frontend.render.frame import Frame
from glowsnake_frontend.render.overlay.layer import MIDDLE
from glowsnake_frontend.screens.screen import Screen
from glowsnake_frontend.text.language import joined, tr
from glowsnake_frontend.ui.controls.control_panel import Control, ControlPanel
from glowsnake_frontend.ui.layouts import END, START
from glowsnake_frontend.ui.painter import Painter

_SPARE_KEYS: dict[str, Rewind] = {
    "backspace": "undo",
    "delete": "undo",
    "pageup": "undo",
    "pagedown": "redo",
    "insert": "redo",
    "tab": "restart",
}
"""Most are a gamepad's buttons."""
_HINTED_MOVES = 6


class TurnControls:
    def __init__(self, screen: Screen, run: Callable[[Rewind], None]) -> None:
        self._screen, self._run = screen, run
        self._banner = self._hints = 0.0
        controls = (
            self._control("undo", tr("Undo"), "undo-2"),
            self._control("redo", tr("Redo"), "redo-2"),
            self._control("restart", tr("Restart"), "rotate-ccw"),
            Control(tr("Menu"), "menu", partial(screen.on_key, "escape"), ("escape",)),
        )
        self.panel = ControlPanel(controls, screen.shell.cue)

    @property
    def _turns(self) -> SceneTurns | None:
        return self._screen.match.scene.turns

    @property
    def lost(self) -> bool:
        """Whether the game is over, unless a move is undone."""
        return bool(self._screen.match.scene.ended and self._turns and self._turns.undoable)

    def _control(self, how: Rewind, name: str, icon: str) -> Control:
        def usable() -> bool:
            turns = self._turns
            return bool(turns and (turns.redoable if how == "redo" else turns.undoable))

        return Control(name, icon, partial(self._run, how), (), usable, keeps_label=True)

    def meaning(self, key: str) -> Rewind | None:
        """A key that steers or acts keeps that meaning."""
        screen, keymap = self._screen, self._screen.shell.keymap
        if not self._turns:
            return None
        if self.lost and key in ("enter", "escape"):
            return "give_up"
        in_use = any(keys.meanings(key, screen.key_sets, keymap.action_keys()))
        if (in_use and not self.lost) or is_final(screen.match.scene):
            return None
        if keymap.usual(key, "pause") == "r":
            return "restart"
        edits: dict[str, Rewind] = {"z": "undo", "y": "redo"}
        return edits.get(keymap.usual(key, "editor")) or _SPARE_KEYS.get(key)

    def on_key(self, key: str) -> bool:
        """Returns whether it used the key."""
        if how := self.meaning(key):
            self._run(how)
        return how is not None

    def on_scroll(self, steps: float) -> None:
        """Toward the player undoes."""
        if self._turns:
            self._run("redo" if steps > 0 else "undo")

    def update(self, seconds: float, *, briefing: bool = False) -> None:
        """The line of keys waits for a briefing to go, which may lie in its place."""
        self.panel.update(seconds)
        self._banner = approach(self._banner, self.lost, 5 if self.lost else 30, seconds)
        is_early = bool(self._turns and self._turns.moves < _HINTED_MOVES and not self.lost)
        self._hints = approach(self._hints, is_early and not briefing, 5, seconds)

    def draw(self, frame: Frame) -> None:
        self.panel.draw(frame)
        cap = self._screen.shell.keymap.cap
        undo = tr("{key}: undo", key=cap("z", "editor"))
        restart = tr("{key}: restart", key=cap("r", "pause"))
        if self._hints > 0.02:
            paint, redo = Painter(frame, self._hints), tr("{key}: redo", key=cap("y", "editor"))
            line = paint.board.inset(6).place(paint.board.width - 12, 22, y=END)
            text = joined("   ·   ", (undo, redo, restart))
            paint.text(line, text, 15, paint.soft(0.7), align=MIDDLE)
        if self._banner > 0.02:
            hints = (undo, restart, tr("{key}: give up", key=frame.key_cap("enter")))
            self._draw_banner(Painter(frame, self._banner), joined("    ·    ", hints))

    def _draw_banner(self, paint: Painter, text: str) -> None:
        width = min(paint.measure(text, 20, bold=True), paint.window.width * 0.86)
        area = paint.board.inset(16).place(width + 48, 50, y=START).within(paint.window)
        paint.box(area, paint.background, 0.9, radius=12)
        paint.box(area, paint.accent, 0.8, radius=12, outline=1, fill=0.08)
        paint.text(area.inset(24, 0), text, 20, align=MIDDLE, bold=True)
