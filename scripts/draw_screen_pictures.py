"""Draws the manual's pictures of the window's screens, as a new player sees them."""

import os
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PIL import Image

import glowsnake
from glowsnake.blocks import Open
from glowsnake_frontend.platform.display import create_window
from glowsnake_frontend.player.choices import Plan, recall
from glowsnake_frontend.player.session import Session
from glowsnake_frontend.screens import places

if TYPE_CHECKING:
    from pyglet.window import BaseWindow

    from glowsnake_frontend.app.app import App

PICTURES = Path(__file__).parent.parent / "docs/images"
SIZE, SHOWN, THUMBNAIL = (1280, 720), (960, 540), (480, 270)
STEPS, STEP_S = 14, 0.25  # long enough for everything to arrive, and for previews to start


def draw_a_level(app: "App") -> None:
    from glowsnake_frontend.editor.levels.drawing import Figure, body_of
    from glowsnake_frontend.editor.levels.shelf import edit
    from glowsnake_frontend.editor.levels.work import Work

    work = Work.copy_of(app.session, app.session.catalog.get("level", "fortress"))
    work.tools.do(
        work.drawing.with_snake(0, body_of([(x, 10) for x in range(6, 1, -1)], "RRRR"))
        .with_pieces([(x, y) for x in (13, 15, 17) for y in (2, 17)], "pieces:coin", solid=False)
        .with_pieces([(16, 9)], "pieces:finish", solid=False)
        .with_figures([(10, 9), (21, 10)], Figure("creatures", "pieces:guard"))
        .with_figures([(27, 4), (4, 16)], Figure("creatures", "pieces:rabbit"))
    )
    edit(app, work, app.screen)


def start_a_food(app: "App") -> None:
    app.press(Open("workshop:workshop"))
    picture_of(app)  # a page has no focus until it is laid out
    app.screen.on_key("enter")  # on its first card, Food


SCREENS: dict[str, Callable[["App"], object]] = {
    "start": lambda _: None,
    "new-game": lambda app: app.open(places.NEW_GAME),
    "level-editor": draw_a_level,
    "workshop": start_a_food,
}


def picture_of(app: "App") -> Image.Image:
    from glowsnake_frontend.render.gl.gpu import Target

    screen = app.screen
    for _ in range(STEPS):
        screen.update(STEP_S)
        frame = app.renderer.begin(screen.match.animation, SIZE, hud=screen.hud, foot=screen.foot)
        screen.draw(frame)
    app.renderer.draw(frame, target := Target())
    return Image.frombytes("RGB", SIZE, target.read())


def app_in(window: "BaseWindow", *mods: str) -> "App":
    from glowsnake_frontend.app.app import App

    catalog = glowsnake.load(player=True, enable=mods)
    plan = recall(catalog, Plan())
    app = App(window, Session(catalog, lambda each: each.new_game(seed=1), plan, seed=1))
    app.renderer.icons.waits = True
    return app


def save(app: "App", name: str, size: tuple[int, int]) -> None:
    small = picture_of(app).resize(size, Image.Resampling.LANCZOS)
    small.save(PICTURES / f"{name}.jpg", quality=88, subsampling=0)


def main() -> None:
    window = create_window((16, 16), visible=False)
    app = app_in(window)
    for name, go_there in SCREENS.items():
        app.show_title()
        go_there(app)
        save(app, name, SHOWN)
    app = app_in(window, "munch")  # a total conversion shows best in its start screen
    app.show_title()
    save(app, "mods/examples/munch", THUMBNAIL)
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(GLOWSNAKE_HOME=home, LANGUAGE="en")
        main()
