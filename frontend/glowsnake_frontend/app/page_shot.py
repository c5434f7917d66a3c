"""Draws a mod's page into a PNG file, with no window."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from glowsnake import Catalog, Game, GlowsnakeError
from glowsnake.blocks import Open
from glowsnake_frontend.app.screenshot import save_picture
from glowsnake_frontend.player.profile import Profile, Profiles
from glowsnake_frontend.player.session import Session

if TYPE_CHECKING:
    from pyglet.window import BaseWindow

_STEPS, _STEP_S = 8, 0.4  # long enough for everything to arrive, and for previews to start


class _UnwrittenProfile(Profile):
    """A page shows the player's profile, but a picture of it must change nothing."""

    def merge(self, before: Profiles, now: Profiles) -> bool:
        return True


def save_page_shot(
    catalog: Catalog, name: str, game: Game, path: Path, size: tuple[int, int], at_ms: int
) -> None:
    """A page of the pause menu or the result gets the game, advanced by `at_ms`."""
    entry = catalog.get("page", name)
    game.autopilot()
    game.advance(at_ms)
    session = Session(catalog, lambda _: game, profile=_UnwrittenProfile())
    has_game = bool({"pause", "result"} & set(entry.menu))
    save_picture(path, size, partial(_draw, session, Open(entry.id), game, has_game, size))


def _draw(
    session: Session,
    link: Open,
    game: Game,
    has_game: bool,
    size: tuple[int, int],
    window: "BaseWindow",
) -> bytes:
    from glowsnake_frontend.app.app import App
    from glowsnake_frontend.render.gl.gpu import Target
    from glowsnake_frontend.screens.page_opening import page_screen
    from glowsnake_frontend.screens.screen import Screen

    app = App(window, session)
    app.renderer.icons.waits = True
    app.show(Screen(app, app.match_of(game)))
    visit = session.window.open(link, game if has_game else None)
    if visit.problem:
        raise GlowsnakeError(str(visit.problem))
    app.show(screen := page_screen(app, link, visit))
    for _ in range(_STEPS):
        screen.update(_STEP_S)
        frame = app.renderer.begin(screen.match.animation, size, hud=False)
        screen.draw(frame)
    app.renderer.draw(frame, target := Target())
    return target.read()
