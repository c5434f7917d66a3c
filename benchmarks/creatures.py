"""200 creatures at 1280×720, drawn off screen, round a snake that an AI steers."""

import statistics
import tempfile
import time
from pathlib import Path

from frames import FRAME_MS, our_frames
from measuring import report

import glowsnake
from glowsnake import Catalog, Game
from glowsnake_frontend.platform.display import create_window

SWARM = """
[ruleset.swarm]
extends = "neon"
size = [60, 40]
seats = ["survivor"]
lives = 1000
max_lives = 1000

[creature.moth]
count = 100
every_s = 0.15
effects.grow = -1

[creature.wasp]
extends = "moth"
color = "gold"
count = 50
every_s = 0.2
moves = "chase"
sight = 12

[creature.beetle]
extends = "moth"
color = "tomato"
count = 50
every_s = 0.11
moves = "patrol"
effects.die = true
"""


def swarm(catalog: Catalog) -> Game:
    game = catalog.new_game("swarm", seed=1, strict=True)
    game.advance(3000)
    assert len(game.scene().marks) == 200
    return game


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        (mod := Path(folder, "swarm")).mkdir()
        (mod / "mod.toml").write_text(SWARM)
        catalog = glowsnake.load([mod])
    game, start = swarm(catalog), time.process_time()
    for _ in range(600):
        game.advance(FRAME_MS)
        game.scene()
    report("The engine's mean share of a frame", f"{(time.process_time() - start) / 0.6:.1f} ms")

    window = create_window((16, 16), visible=False)
    from pyglet import gl

    for quality in ("OFF", "LOW"):
        frame, times, start = our_frames(swarm(catalog), quality), [], time.process_time()
        for _ in range(300):
            began = time.perf_counter()
            frame()
            gl.glFinish()
            times.append(time.perf_counter() - began)
        rate, used = 1 / statistics.fmean(times), (time.process_time() - start) / 0.3
        figure = f"{rate:.0f} frames a second; {used:.0f} ms of processor time each"
        report(f"200 creatures, glow {quality.lower()}", figure, "30", met=rate >= 30)
    window.close()
