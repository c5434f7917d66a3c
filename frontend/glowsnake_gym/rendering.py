"""The render modes.

Pictures come from the game's own renderer, in a process of its own: pyglet can draw either with a
display or without one in a process, and a trainer's OpenGL context is not ours to change.
"""

import pickle
import subprocess
import sys
import warnings
from contextlib import suppress
from typing import Any

import numpy as np

from glowsnake import Game, GlowsnakeError

MODES = ["human", "rgb_array", "ansi"]
PICTURE = (640, 480)


class Rendering:
    def __init__(self, mode: str | None) -> None:
        if mode not in (None, *MODES):
            raise ValueError(f"render_mode is one of {', '.join(MODES)}, not {mode!r:.60}.")
        self._mode = mode
        self._viewer: subprocess.Popen[bytes] | None = None
        self._shown: Game | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return Rendering, (self._mode,)

    def render(self, game: Game) -> Any:
        if self._mode in (None, "ansi"):
            return self._mode and as_text(game)
        answer = self._ask_viewer(game)
        if isinstance(answer, bytes):
            return np.frombuffer(answer, np.uint8).reshape(PICTURE[1], PICTURE[0], 3).copy()
        if answer is not None:
            self.close()
            if self._mode == "rgb_array":
                raise GlowsnakeError(answer)
            self._mode = None  # training is worth more than the view of it
            warnings.warn(f"Nothing more is shown. {answer}", stacklevel=3)
        return None

    def close(self) -> None:
        if self._viewer:
            with suppress(OSError):
                self._viewer.communicate()
        self._viewer = self._shown = None

    def _ask_viewer(self, game: Game) -> bytes | str | None:
        """Send a scene to the viewer.

        Returns pixels, None if a window showed it, or an error's text.
        """
        messages: list[object] = [(game.scene(), game is not self._shown)]
        if self._viewer is None:
            command = [sys.executable, "-m", "glowsnake_gym.viewer"]
            self._viewer = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            messages[:0] = [(self._mode == "human", PICTURE), game.catalog]
        self._shown, to, back = game, self._viewer.stdin, self._viewer.stdout
        assert to
        assert back
        try:
            to.write(b"".join(map(pickle.dumps, messages)))
            to.flush()
            answer: bytes | str | None = pickle.load(back)
        except (OSError, EOFError):
            return "The process that draws has stopped."
        return answer


def as_text(game: Game) -> str:
    """Heads are A to H, and bodies a to h. `*` helps the first snake, `!` harms, `#` is solid."""
    marks = {}
    for item in (*game.tiles, *game.foods):
        worth, solid = game.worth(item, game.snakes[0]), item.stands
        if item.twin:
            marks[item.cell] = "@"
        elif solid:
            marks[item.cell] = "#"
        elif worth:
            marks[item.cell] = "*" if worth > 0 else "!"
        else:
            marks[item.cell] = "~"
    for snake in (snake for snake in game.snakes if snake.alive):
        marks |= dict.fromkeys(snake.body, chr(ord("a") + snake.seat))
        marks[snake.head] = chr(ord("A") + snake.seat)
    width, height = game.size
    return "".join(
        " ".join(marks.get((x, y), ".") for x in range(width)) + "\n" for y in range(height)
    )
