"""For modders: the latest events, and the time that each mod takes."""

from collections import Counter, deque
from dataclasses import dataclass
from typing import Any

from glowsnake import Game, Item, Snake, Status
from glowsnake_frontend.render.colors import rgb
from glowsnake_frontend.render.layer import RIGHT
from glowsnake_frontend.render.renderer import Frame

_EVENTS = 12
_MODS = 8
_EVERY_STEP = ("snake_moved", "step_ended")
_WIDTH, _PITCH = 470, 18


@dataclass(slots=True)
class Event:
    at_ms: int
    hook: str
    arguments: str
    times: int = 1


class DebugOverlay:
    """It watches a game only while it is shown, because timing the mods slows the game."""

    def __init__(self) -> None:
        self.shown = False
        self.events: deque[Event] = deque(maxlen=_EVENTS)
        self.costs: list[tuple[str, float]] = []
        """Each mod's milliseconds a second, highest first."""
        self._game: Game | None = None
        self._spent: dict[str, float] = {}
        self._seconds = 0.0

    def update(self, game: Game, seconds: float) -> None:
        wanted = game if self.shown else None
        if wanted is not self._game:
            if self._game:
                self._game.watch(None)
            if not (wanted and self._game and wanted.now_ms == self._game.now_ms):
                self.events.clear()
            self._game, self._seconds, self.costs = wanted, 0.0, []
            if wanted:
                self._spent = wanted.watch(self._note)
        self._seconds += seconds
        # A paused game spends no time, so its last figures stay on show.
        if self._seconds >= 1:
            if dearest := (+Counter(self._spent)).most_common(_MODS):
                self.costs = [(mod, spent * 1000 / self._seconds) for mod, spent in dearest]
            self._spent.clear()
            self._seconds = 0.0

    def _note(self, hook: str, arguments: dict[str, Any]) -> None:
        words = "  ".join(f"{k}={_named(v)}" for k, v in arguments.items() if k != "game")
        event = Event(self._game.now_ms if self._game else 0, hook, words)
        # An event that keeps coming gets one line, or it would push out all the others.
        alike = (e for e in self.events if e.hook == hook)
        if last := next((e for e in alike if hook in _EVERY_STEP or e.arguments == words), None):
            self.events.remove(last)
            event.times += last.times
        self.events.append(event)

    def draw(self, frame: Frame) -> None:
        if not self._game:
            return
        layer, unit, theme = frame.top, frame.layout.unit, frame.stage.scene.theme
        ink, dim, accent = rgb(theme.text), rgb(theme.dim_text), rgb(theme.accent)
        left, top, size = 14 * unit, max(frame.layout.board[1], 0) + 10 * unit, 12 * unit
        height = (len(self.events) + len(self.costs) + 3.4) * _PITCH * unit
        box = (left, top, _WIDTH * unit, height)
        layer.box(*box, rgb(theme.background), 0.78, radius=8 * unit)
        layer.box(*box, accent, 0.6, radius=8 * unit, outline=unit, fill=0)
        x, right, y = left + 12 * unit, left + (_WIDTH - 12) * unit, top + 17 * unit

        layer.text("LATEST EVENTS", x, y, size, accent, bold=True, spacing=unit)
        state = "  ·  ".join([f"seed {self._game.seed}", *sorted(self._game.altered)])
        layer.text(state, right, y, size, dim, align=RIGHT)
        for row, event in enumerate(self.events, 1):
            line, at = y + row * _PITCH * unit, x + 50 * unit
            layer.text(f"{event.at_ms / 1000:.2f}", at - 8 * unit, line, size, dim, align=RIGHT)
            name = event.hook + (f" ×{event.times}" if event.times > 1 else "")
            at += layer.text(name, at, line, size, ink, bold=True, room=right - at) + 10 * unit
            layer.text(event.arguments, at, line, size, dim, room=right - at)

        y += (len(self.events) + 1.5) * _PITCH * unit
        layer.text("TIME IN EACH MOD", x, y, size, accent, bold=True, spacing=unit)
        layer.text("ms a second", right, y, size, dim, align=RIGHT)
        for mod, cost in self.costs:
            y += _PITCH * unit
            layer.text(mod, x, y, size, ink, room=140 * unit)
            bar = max(240 * unit * cost / max(self.costs[0][1], 1), unit)
            layer.box(x + 150 * unit, y - 2 * unit, bar, 5 * unit, accent, radius=3 * unit)
            layer.text(f"{cost:.2f}", right, y, size, ink, align=RIGHT)


def _named(value: object) -> str:
    if isinstance(value, Snake):
        return value.name
    if isinstance(value, Item | Status):
        return value.id
    if isinstance(value, list | tuple):
        return f"({', '.join(map(_named, value[:4]))}{', …' if len(value) > 4 else ''})"
    # Anything else may be a mod's object, whose `__str__` would run outside the guard.
    return str(value)[:60] if isinstance(value, str | int | float | None) else type(value).__name__
