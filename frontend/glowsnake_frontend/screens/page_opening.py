"""Opens a mod's page, on the screen that suits its blocks."""

from glowsnake import Game
from glowsnake.blocks import Open
from glowsnake.internal import Visit
from glowsnake_frontend.screens.page import PageScreen
from glowsnake_frontend.screens.screen import Screen, Shell
from glowsnake_frontend.screens.trail_page import TrailPageScreen, is_only_a_trail


def page_screen(shell: Shell, link: Open, visit: Visit) -> PageScreen:
    return (TrailPageScreen if is_only_a_trail(visit.page) else PageScreen)(shell, link, visit)


def open_page(shell: Shell, link: Open, game: Game | None) -> None:
    """A link to a page that is open already goes back to it, so that the way out stays short."""
    screen: Screen = shell.screen
    while isinstance(screen, PageScreen):
        if screen.link == link:
            shell.show(screen)
            return
        screen = screen.opener
    shell.show(page_screen(shell, link, shell.session.window.open(link, game)))
