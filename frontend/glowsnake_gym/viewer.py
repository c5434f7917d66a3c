"""The process that draws an environment's scenes. `rendering.py` is the other end of its pipes."""

import os
import pickle
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import BinaryIO

from glowsnake import GlowsnakeError, Scene
from glowsnake.internal import load_asset
from glowsnake_frontend.platform.display import create_window

_WINDOW = (960, 720)
_FRAME_S = 1 / 60
_LONGEST_MOVE_S = 0.5
_SPRING_IN_S = 1.5


def _glided(scene: Scene, share: float) -> Scene:
    """The scene with the last moves completed, since a step ends just as a glide begins."""
    snakes = tuple(replace(each, progress=max(each.progress, share)) for each in scene.snakes)
    return replace(scene, snakes=snakes)


def _answers(asked: BinaryIO) -> Iterator[bytes | str | None]:
    (visible, size), catalog = pickle.load(asked), pickle.load(asked)
    scene, _ = pickle.load(asked)
    window = create_window(_WINDOW if visible else (16, 16), visible=visible)
    from glowsnake_frontend.render.gl.gpu import Target
    from glowsnake_frontend.render.icons.atlas import is_bundled
    from glowsnake_frontend.render.renderer import Renderer

    renderer, target, is_new = Renderer(partial(load_asset, catalog)), Target(), True
    renderer.icons.trusts = partial(is_bundled, catalog)
    while True:
        if is_new:
            animation = renderer.animation(scene)
            animation.update(scene, _SPRING_IN_S)
        seconds = min((scene.now_ms - animation.scene.now_ms) / 1000, _LONGEST_MOVE_S)
        started = last = time.perf_counter()
        while visible:
            window.dispatch_events()
            if window.has_exit or not window.context:
                raise GlowsnakeError("The window was closed.")
            now = time.perf_counter()
            share = min((now - started) / seconds, 1) if seconds > 0 else 1
            animation.update(_glided(scene, share), now - last)
            renderer.draw(renderer.begin(animation, window.get_framebuffer_size()))
            window.flip()
            if share == 1:
                break
            last = now
            time.sleep(max(last + _FRAME_S - time.perf_counter(), 0))
        if not visible:
            animation.update(_glided(scene, 1), seconds)
            renderer.draw(renderer.begin(animation, size), target)
        yield None if visible else target.read()
        scene, is_new = pickle.load(asked)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # it ends when its input does
    # Whatever a mod or a driver prints must not get among the answers.
    with os.fdopen(os.dup(1), "wb") as out, suppress(EOFError, BrokenPipeError):
        os.dup2(2, 1)
        try:
            for answer in _answers(sys.stdin.buffer):
                pickle.dump(answer, out)
                out.flush()
        except GlowsnakeError as error:
            pickle.dump(str(error), out)


if __name__ == "__main__":
    main()
