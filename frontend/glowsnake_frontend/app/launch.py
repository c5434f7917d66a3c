"""Opens the game's window."""

import gc
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import pyglet

import glowsnake
from glowsnake import Catalog, Game, GlowsnakeError
from glowsnake_frontend.platform import desktop
from glowsnake_frontend.platform.display import create_window
from glowsnake_frontend.platform.keys import check_seats
from glowsnake_frontend.platform.log_file import log
from glowsnake_frontend.player.choices import Plan, recall_window, remember_window
from glowsnake_frontend.player.file_watcher import Watcher
from glowsnake_frontend.player.session import Session

if TYPE_CHECKING:
    from glowsnake_frontend.screens.screen import Screen, Shell
    from glowsnake_frontend.screens.start.broken_config import Outcome


def _start_collecting() -> None:
    gc.freeze()  # or each collection would go through all that the start has loaded
    # Each mode and mix of twists has a catalog of some megabytes. Only a full collection frees it.
    gc.set_threshold(20_000, 0, 0)
    gc.enable()


def ask_about_config(error: GlowsnakeError) -> "Outcome":
    """Show what is wrong, in a window of its own.

    That window loads only the built-in plugins, since the config may switch the others off.
    """
    outcomes: list[Outcome] = ["quit"]

    def question(shell: "Shell") -> "Screen":
        from glowsnake_frontend.screens.start.broken_config import (
            BrokenConfigScreen,  # needs the window
        )

        return BrokenConfigScreen(shell, error, outcomes.append)

    open_window(Session(glowsnake.load(), Catalog.new_game), straight_in=False, screen=question)
    return outcomes[-1]


def open_window(
    session: Session,
    *,
    straight_in: bool,
    file: Path | None = None,
    plan: Plan | None = None,
    screen: "Callable[[Shell], Screen] | None" = None,
) -> None:
    """Show the title screen, a new game, or a save or a replay, until the player leaves.

    `plan` is for the first game alone.
    """
    # Bad rules and bad files are refused before a window flashes up.
    if file:
        first = session.catalog.open(file, prepare=False)
    else:
        first = session.live_game(plan) if plan else session.new_game()
    if isinstance(first, Game):
        check_seats(first)
    opened = recall_window()
    window = create_window(opened.size, visible=True, corner=opened.corner)
    follower = desktop.PlaceFollower(window, opened)
    if opened.maximised:
        window.maximize()
    try:
        gl = window.context.get_info()
        log.info("Renderer: %s, OpenGL %s", gl.get_renderer(), gl.get_version_string())
        log.info("pyglet %s", pyglet.version)
        from glowsnake_frontend.app.app import App

        app = App(window, session)
        if file or not isinstance(first, Game):
            app.show_opened(first)
        elif straight_in:
            match = app.match_of(first)
            match.request = plan.request if plan else None
            app.play(match)
        else:
            app.show_title(first)
        if screen:
            app.show(screen(app))
        app.clock.after_frame.append(_start_collecting)
        app.run(Watcher(session.catalog))
        if placement := follower.changed():
            with suppress(GlowsnakeError):  # at worst, it opens where it did this time
                remember_window(placement)
    finally:
        window.close()
