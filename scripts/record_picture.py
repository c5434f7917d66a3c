"""Records the README's animated picture from the game, with no window."""

from pathlib import Path

from PIL import Image

import glowsnake
from glowsnake_frontend.platform.display import create_window

PICTURE = Path(__file__).parent.parent / "docs/images/play.webp"
SIZE, SHOWN = (1280, 720), (880, 495)
START_MS, LENGTH_MS, FRAME_MS = 12_000, 6_000, 40
SEATS = ["human", "survivor", "greedy", "hunter"]
TWISTS = ["mines", "winged"]
RUN_UP_FRAMES = 40  # for the floor's light and the scores to catch up


def record() -> list[Image.Image]:
    from glowsnake_frontend.render.gl.gpu import Target
    from glowsnake_frontend.render.renderer import Renderer

    game = glowsnake.load().new_game(
        seed=12, seats=SEATS, rules={"mods": dict.fromkeys(TWISTS, True)}
    )
    game.autopilot()
    game.advance(START_MS)
    renderer, target, frames = Renderer(game.catalog.asset), Target(), []
    animation = renderer.animation(game.scene())
    for number in range(-RUN_UP_FRAMES, LENGTH_MS // FRAME_MS):
        game.advance(FRAME_MS)
        animation.update(game.scene(), FRAME_MS / 1000)
        if number >= 0:
            renderer.draw(renderer.begin(animation, SIZE), target)
            frame = Image.frombytes("RGB", SIZE, target.read())
            frames.append(frame.resize(SHOWN, Image.Resampling.LANCZOS))
    return frames


if __name__ == "__main__":
    window = create_window((16, 16), visible=False)
    first, *rest = record()
    window.close()
    first.save(PICTURE, save_all=True, append_images=rest, duration=FRAME_MS, quality=62)
