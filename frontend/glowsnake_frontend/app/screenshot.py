"""Draws one frame of a game into a PNG file, with no window."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PIL import Image

from glowsnake import Game, GlowsnakeError
from glowsnake.blocks import Look
from glowsnake_frontend.game_setup.looks import dressed_scene
from glowsnake_frontend.platform.display import create_window

if TYPE_CHECKING:
    from pyglet.window import BaseWindow

_LARGEST = 8192
_RUN_UP_MS = 1500  # as long as floor light, sparks and scores last
_FRAME_MS = 20


def save_shot(
    game: Game, path: Path, size: tuple[int, int], at_ms: int, looks: Mapping[int, Look]
) -> None:
    """Advance the game by `at_ms`, and save the picture that a player would see then."""
    save_picture(path, size, lambda _: _draw(game, size, at_ms, looks))


def save_picture(path: Path, size: tuple[int, int], draw: "Callable[[BaseWindow], bytes]") -> None:
    """`draw` gets a hidden window, and returns the pixels."""
    if not (min(size) >= 1 and max(size) <= _LARGEST):
        raise GlowsnakeError(f"A shot can be from 1 to {_LARGEST} pixels wide and high.")
    window = create_window((16, 16), visible=False)
    try:
        pixels = draw(window)
    finally:
        window.close()
    try:
        with path.open("wb") as file:
            Image.frombytes("RGB", size, pixels).save(file, "PNG")
    except OSError as error:
        raise GlowsnakeError(f"Cannot write {path}: {error.strerror}.") from error


def _draw(game: Game, size: tuple[int, int], at_ms: int, looks: Mapping[int, Look]) -> bytes:
    from glowsnake_frontend.render.gl.gpu import Target
    from glowsnake_frontend.render.icons.atlas import is_bundled
    from glowsnake_frontend.render.renderer import Renderer

    run_up = min(at_ms, _RUN_UP_MS)
    game.advance(at_ms - run_up)
    renderer = Renderer(game.catalog.asset)
    renderer.icons.trusts = partial(is_bundled, game.catalog)
    options = game.catalog.options
    renderer.accessibility.follow(options)
    scene = partial(dressed_scene, game, looks, color_blind=options.color_blind)
    animation = renderer.animation(scene())
    # In play, the countdown gives everything time to spring in before the first move.
    animation.update(animation.scene, (_RUN_UP_MS - run_up) / 1000)
    for done in range(0, run_up, _FRAME_MS):
        step = min(_FRAME_MS, run_up - done)
        game.advance(step)
        animation.update(scene(), step / 1000)
    target = Target()
    renderer.draw(renderer.begin(animation, size), target)
    return target.read()
