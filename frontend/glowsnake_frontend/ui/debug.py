"""For modders: the latest events, and the time that each mod takes."""

from collections import Counter, deque
from dataclasses import dataclass
from typing import Any

from glowsnake import Game, Item, Snake, Status
from glowsnake_frontend.render.frame import Frame
from glowsnake_frontend.render.overlay.layer import RIGHT
from glowsnake_frontend.ui.layouts import REST, START, Area
from glowsnake_frontend.ui.painter import Painter

_EVENTS = 12
_MODS = 8
_EVERY_STEP = ("snake_moved", "step_ended")
_WIDTH, _PITCH, _SIZE = 470, 18, 12


@dataclass(slots=True)
class Event:
    at_ms: int
    hook: str
    arguments: str
    times: int = 1


class DebugOverlay:
    """The F3 overlay.

    It watches a game only while it is shown, because timing the mods slows the game.
    """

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
        paint, events, costs = Painter(frame, layer=frame.top), self.events, self.costs
        heights = (len(events) + 1) * _PITCH, (len(costs) + 1) * _PITCH
        room = paint.window.trim(left=14, top=max(paint.board.top, 0) + 10)
        box = room.place(_WIDTH, sum(heights) + 25, x=START, y=START)
        paint.box(box, paint.background, 0.78, radius=8)
        paint.box(box, paint.accent, 0.6, radius=8, outline=1, fill=0)
        upper, lower = box.inset(12, 0).column(*heights, gap=9)

        head, *lines = upper.column(*[REST] * (len(events) + 1))
        state = "  ·  ".join([f"seed {self._game.seed}", *sorted(self._game.altered)])
        _draw_head(paint, head, "LATEST EVENTS", state)
        for event, line in zip(events, lines, strict=True):
            time, words = line.trim(left=-8).row(50, REST, gap=8)
            paint.text(time, f"{event.at_ms / 1000:.2f}", _SIZE, paint.dim, align=RIGHT)
            name = event.hook + (f" ×{event.times}" if event.times > 1 else "")
            rest = paint.text(words, name, _SIZE, bold=True, gap=10)
            paint.text(rest, event.arguments, _SIZE, paint.dim)

        head, *lines = lower.column(*[REST] * (len(costs) + 1))
        _draw_head(paint, head, "TIME IN EACH MOD", "ms a second")
        for (mod, cost), line in zip(costs, lines, strict=True):
            label, bar, figure = line.row(140, REST, 50, gap=10)
            paint.text(label, mod, _SIZE)
            length = max(bar.width * cost / max(costs[0][1], 1), 1)
            paint.pill(bar.place(length, 5, x=START), paint.accent)
            paint.text(figure, f"{cost:.2f}", _SIZE, align=RIGHT)


def _draw_head(paint: Painter, area: Area, title: str, note: str) -> None:
    rest = paint.text(area, title, _SIZE, paint.accent, bold=True, spacing=1, gap=10)
    paint.text(rest, note, _SIZE, paint.dim, align=RIGHT)


def _named(value: object) -> str:
    if isinstance(value, Snake):
        return value.name
    if isinstance(value, Item | Status):
        return value.id
    if isinstance(value, list | tuple):
        return f"({', '.join(map(_named, value[:4]))}{', …' if len(value) > 4 else ''})"
    # Anything else may be a mod's object, whose `__str__` would run outside the guard.
    return str(value)[:60] if isinstance(value, str | int | float | None) else type(value).__name__
