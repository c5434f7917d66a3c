"""Frames at 1280×720, drawn off screen."""

import gc
import importlib
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any
from unittest import mock

from measuring import best, report, seconds_of

import glowsnake
from glowsnake import Catalog, Game
from glowsnake_frontend.platform.display import create_window

SIZE = (1280, 720)
FRAME_MS = 17


def long_snake(catalog: Catalog, length: int) -> Game:
    rules = {"size": [160, 90], "length": length, "walls": "wrap", "collisions": "ghost"}
    rules["spawn"] = {"main": {"count": 0}}  # or the camera would show one snake a food
    game = catalog.new_game("classic", seed=1, rules=rules)
    game.give(game.snakes[0], "shield")
    return game


def our_frames(game: Game, quality: str = "HIGH") -> Callable[[], None]:
    """A function that plays and draws the next frame."""
    from glowsnake_frontend.render.gl.gpu import Target
    from glowsnake_frontend.render.gl.quality import Quality
    from glowsnake_frontend.render.renderer import Renderer

    renderer, target = Renderer(game.catalog.asset), Target()
    renderer.quality = Quality[quality]
    animation = renderer.animation(game.scene())

    def frame() -> None:
        game.advance(FRAME_MS)
        animation.update(game.scene(), FRAME_MS / 1000)
        renderer.draw(renderer.begin(animation, SIZE), target)

    frame()
    return frame


def baseline_frames(length: int) -> Callable[[], None]:
    import pyglet

    batch = pyglet.graphics.Batch()
    circles = [pyglet.shapes.Circle(0, 0, 4, batch=batch) for _ in range(length)]

    def frame() -> None:
        glide = time.perf_counter() % 1
        for index, circle in enumerate(circles):
            circle.position = ((index % 160 + glide) * 8, index // 160 * 8)
        batch.draw()

    return frame


@contextmanager
def python_only() -> Iterator[list[int]]:
    """Count the draw calls in place of making them, so that no pixel's time is in the figure."""
    calls: list[int] = []

    def count(*_: object) -> None:
        calls.append(1)

    with ExitStack() as stack:
        for module in map(
            importlib.import_module, ("pyglet.gl.gl", "pyglet.graphics.vertexdomain")
        ):
            for name in [
                name for name in vars(module) if name.startswith(("glDraw", "glMultiDraw"))
            ]:
                stack.enter_context(mock.patch.object(module, name, count))
        yield calls


def long_snakes(catalog: Catalog) -> None:
    short, ours = (our_frames(long_snake(catalog, length)) for length in (50, 5000))
    theirs = baseline_frames(5000)

    def thirty(frame: Callable[[], None]) -> float:
        start = time.thread_time()
        for _ in range(30):
            frame()
        return (time.thread_time() - start) / 30

    with python_only() as calls:
        mine, baseline = best(lambda: thirty(ours), lambda: thirty(theirs), rounds=5)
        counts = []
        for frame in (short, ours):
            thirty(frame)
            calls.clear()
            frame()
            counts.append(len(calls))
    figure = f"1/{baseline / mine:.1f} ({mine * 1e3:.2f} ms to {baseline * 1e3:.1f})"
    report(
        "Python a frame, 5,000 segments, to a Circle each", figure, "1/5", met=baseline / mine >= 5
    )
    report(
        "Draw calls with 50 and 5,000 segments",
        f"{counts[0]}, {counts[1]}",
        "equal",
        met=counts[0] == counts[1] > 0,
    )


def glow_levels(catalog: Catalog) -> None:
    from pyglet import gl

    for quality, least in (("OFF", 60), ("LOW", 30), ("MEDIUM", 0), ("HIGH", 0)):
        game = catalog.new_game("neon", seed=1)
        game.autopilot()
        game.advance(20_000)
        frame, times = our_frames(game, quality), []
        for _ in range(240):
            start = time.perf_counter()
            frame()
            gl.glFinish()
            times.append(time.perf_counter() - start)
        rate = 1 / statistics.fmean(times)
        report(
            f"neon, glow {quality.lower()}",
            f"{rate:.0f} frames a second",
            f"{least or ''}",
            met=rate >= least,
        )


def engine_share(catalog: Catalog) -> None:
    game = catalog.new_game("party", seed=1, seats=["survivor"] * 7)

    def frame() -> Any:
        game.advance(FRAME_MS)
        return game.scene()

    slowest = statistics.quantiles([seconds_of(frame) for _ in range(10_000)], n=100)[-1] * 1e3
    report(
        "Engine a frame, seven survivors on 60×40, 99th centile",
        f"{slowest:.1f} ms",
        "4 ms",
        met=slowest < 4,
    )


def an_hour(catalog: Catalog) -> None:
    from pyglet import gl

    rules = {"time_limit_s": 0, "lives": 1000, "max_lives": 1000}
    game = catalog.new_game("neon", seed=1, seats=["greedy", "hunter"], rules=rules)
    frame, blocks = our_frames(game, "LOW"), []
    for _ in range(6):
        for _ in range(120):
            game.advance(5000 - FRAME_MS)
            frame()
            gl.glFinish()
        gc.collect()
        recorded = 4 * len(game.replay()["checks"])  # a tuple and three numbers each
        blocks.append(sys.getallocatedblocks() - recorded)
    growth = blocks[-1] / blocks[2] - 1  # by then the cache of laid-out text is full
    report(
        "Python's memory after an hour, to half an hour",
        f"{growth:+.1%} besides the replay",
        "+2%",
        met=growth < 0.02,
    )
    report_the_peak("The process at its peak")


def report_the_peak(what: str) -> None:
    if sys.platform == "linux":
        import resource

        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        report(what, f"{peak:.0f} MB", "300 MB", met=peak < 300)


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
    for _ in range(60):
        frame()
        gl.glFinish()
    return (time.process_time() - start) / 60


def compare_frames(what: str, small: Game, large: Game) -> None:
    work = [partial(processor_time, our_frames(game)) for game in (small, large)]
    whole = best(*work, rounds=4)
    with python_only():
        python = best(*work, rounds=6)
    for part, (before, after) in ("frame", whole), ("Python alone", python):
        figure = f"{after / before:.2f} ({after * 1e3:.2f} ms to {before * 1e3:.2f})"
        report(
            f"{what}: {part}", figure, "1.5" if part == "frame" else "", met=after / before <= 1.5
        )


def camera(catalog: Catalog) -> None:
    small = partial(roaming, catalog, [40, 30], 5, 40)
    compare_frames("512×512 to 40×30, the same items", small(), roaming(catalog, [512, 512], 5, 40))
    compare_frames(
        "With 1,000 foods and 9,000 walls", small(), roaming(catalog, [512, 512], 1000, 9000)
    )


def bosses() -> None:
    """The default AI plays both games, shielded, so a boss is in its first phase."""
    catalog = glowsnake.load(enable=["journey"])
    for chapter in catalog.get("campaign", "journey").chapters:
        games = [catalog.new_game(each, seed=1) for each in ("neon", chapter.boss)]
        for game in games:
            game.autopilot()
            game.give(game.snakes[0], "shield")
            game.advance(2000)
        neon, boss = best(*(partial(processor_time, our_frames(game)) for game in games), rounds=4)
        figure = f"{boss / neon:.2f} ({boss * 1e3:.1f} ms to {neon * 1e3:.1f})"
        report(f"{games[1].rules.name} to neon: frame", figure, "1.3", met=boss / neon <= 1.3)
    report_the_peak("The process at its peak, with the bosses")


def main() -> None:
    catalog = glowsnake.load()
    engine_share(catalog)
    window = create_window((16, 16), visible=False)
    from pyglet.gl import gl_info

    report("Renderer", gl_info.get_renderer())
    an_hour(catalog)
    bosses()
    glow_levels(catalog)
    long_snakes(catalog)
    camera(catalog)
    window.close()
