"""Opens the game's window."""

from collections.abc import Callable

from glowsnake import Game
from glowsnake_frontend.display import create_window


def open_window(new_game: Callable[[], Game], *, straight_in: bool) -> None:
    """Show the title screen, or the countdown of a new game, until the player leaves."""
    first = new_game()  # rules that make no game are refused before a window flashes up
    window = create_window((1280, 720), visible=True)
    try:
        from glowsnake_frontend.app import App

        App(window, new_game, first, straight_in=straight_in).run()
    finally:
        window.close()
