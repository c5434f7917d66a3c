"""What a frame costs under the camera, beside one that shows a small board whole."""

import time
from collections.abc import Callable
from functools import partial

from frames import our_frames, python_only
from measuring import best, report

import glowsnake
from glowsnake import Catalog, Game
from glowsnake_frontend.platform.display import create_window

FRAMES = 60


def roaming(catalog: Catalog, size: list[int], foods: int, walls: int) -> Game:
    """A shielded snake that goes straight on, so that no AI's thinking is in the figure."""
    rules = {
        "size": size,
        "walls": "wrap",
        "length": 20,
        "spawn": {"main": {"count": foods}},
    }
    game = catalog.new_game("classic", seed=1, rules=rules)
    row = game.snakes[0].head[1]
    for _ in range(walls):
        wall = game.place("wall")
        if wall and wall.cell[1] == row:
            game.remove(wall)
    game.give(game.snakes[0], "shield")
    return game


def processor_time(frame: Callable[[], None]) -> float:
    """With that of a software renderer's threads."""
    from pyglet import gl

    start = time.process_time()
    for _ in range(FRAMES):
        frame()
        gl.glFinish()
    return (time.process_time() - start) / FRAMES


def compare(what: str, small: Game, large: Game) -> None:
    work = [partial(processor_time, our_frames(game)) for game in (small, large)]
    whole = best(*work, rounds=4)
    with python_only():
        python = best(*work, rounds=6)
    for part, (before, after) in ("frame", whole), ("Python alone", python):
        figure = f"{after / before:.2f} ({after * 1e3:.2f} ms to {before * 1e3:.2f})"
        report(
            f"{what}: {part}", figure, "1.5" if part == "frame" else "", met=after / before <= 1.5
        )


def main() -> None:
    catalog = glowsnake.load()
    window = create_window((16, 16), visible=False)
    small = partial(roaming, catalog, [40, 30], 5, 40)
    compare("512×512 to 40×30, the same items", small(), roaming(catalog, [512, 512], 5, 40))
    compare("With 1,000 foods and 9,000 walls", small(), roaming(catalog, [512, 512], 1000, 9000))
    window.close()
