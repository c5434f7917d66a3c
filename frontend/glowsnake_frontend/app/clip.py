"""Draws the end of a replay into an animated picture, with no window."""

import io
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PIL import Image

import glowsnake
from glowsnake import Replay
from glowsnake_frontend.platform.display import create_window

_FRAME_MS = 50
_RUN_UP_MS = 1500  # so that everything has sprung in by the first frame
_AFTER_MS = 1200  # so that the last crash is seen out


def save_clip(replay: Replay, path: Path, size: tuple[int, int], seconds: int) -> None:
    """The suffix chooses between GIF and WebP."""
    window, file = create_window((16, 16), visible=False), io.BytesIO()
    try:
        frames = _frames(replay, size, seconds)
        kind = path.suffix[1:].upper()
        next(frames).save(
            file, kind, save_all=True, append_images=frames, duration=_FRAME_MS, loop=0
        )
    finally:
        window.close()
    glowsnake.write_atomically(path, file.getvalue())


def _frames(replay: Replay, size: tuple[int, int], seconds: int) -> Iterator[Image.Image]:
    from glowsnake_frontend.render.gl.gpu import Target
    from glowsnake_frontend.render.icons.atlas import is_bundled
    from glowsnake_frontend.render.renderer import Renderer

    replay.seek(replay.length_ms - seconds * 1000)
    renderer, target = Renderer(replay.game.catalog.asset), Target()
    renderer.icons.trusts = partial(is_bundled, replay.game.catalog)
    options = replay.game.catalog.options
    renderer.accessibility.follow(options)
    animation = renderer.animation(replay.game.scene(color_blind=options.color_blind))
    animation.update(animation.scene, _RUN_UP_MS / 1000)
    after_ms = 0
    while after_ms < _AFTER_MS:
        after_ms += _FRAME_MS if replay.finished else 0
        renderer.draw(renderer.begin(animation, size), target)
        yield Image.frombytes("RGB", size, target.read())
        replay.advance(0 if animation.holding else _FRAME_MS)
        animation.update(replay.game.scene(color_blind=options.color_blind), _FRAME_MS / 1000)
