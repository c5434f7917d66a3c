"""What ten meters add to a frame at 1280×720, drawn off screen, in processor time."""

import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from frames import our_frames
from measuring import report

import glowsnake
from glowsnake_frontend.platform.display import create_window

METER = """
[meter.m{number}]
text = "Heat {{snake.length + {number}}}"
value = "{value}"
max = 100
if = "snake.length > 0"
slot = "{slot}"
"""
VALUES = {"counters": "snake.meals", "timers": "game.seconds % 100"}
"""A counter changes with each meal, and a timer in each frame."""
RULES = {"size": [24, 24]}
"""A square board leaves the sides empty, so it is as large with the meters as without."""
FRAMES, ROUNDS = 60, 9


def frames_with(quality: str, *mods: Path) -> Callable[[], None]:
    game = glowsnake.load(mods).new_game("neon", seed=1, rules=RULES)
    game.autopilot()
    return our_frames(game, quality)


def seconds_a_frame(*frames: Callable[[], None]) -> list[float]:
    """The mean of each. They take turns, in both orders, so that a busy spell hits them alike."""
    from pyglet import gl

    totals = dict.fromkeys(frames, 0.0)
    for number in range(FRAMES):
        for frame in frames[:: 1 if number % 2 else -1]:
            start = time.process_time()
            frame()
            gl.glFinish()
            totals[frame] += time.process_time() - start
    return [total / FRAMES for total in totals.values()]


def ten_meters(folder: Path, value: str) -> Path:
    folder.mkdir()
    meters = (
        METER.format(number=number, value=value, slot=("left", "right")[number % 2])
        for number in range(10)
    )
    (folder / "mod.toml").write_text("".join(meters))
    return folder


def main() -> None:
    window = create_window((16, 16), visible=False)
    with tempfile.TemporaryDirectory() as folder:
        for name, value in VALUES.items():
            mod = ten_meters(Path(folder, name), value)
            for quality in "HIGH", "OFF":
                frames = frames_with(quality), frames_with(quality, mod)
                rounds = [seconds_a_frame(*frames) for _ in range(ROUNDS)]
                without, with_ten = sorted(rounds, key=lambda pair: pair[1] / pair[0])[ROUNDS // 2]
                added = with_ten / without - 1
                figure = f"{added:+.1%} ({without * 1e3:.1f} ms to {with_ten * 1e3:.1f})"
                what = f"A frame with ten meters of {name}, glow {quality.lower()}"
                report(what, figure, "5%", met=added < 0.05)
    window.close()
