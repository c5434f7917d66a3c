"""The start screen's Make and More: all that is not a way into a game."""

from glowsnake.blocks import MenuEntry
from glowsnake_frontend.screens import places
from glowsnake_frontend.screens.more import MoreScreen
from glowsnake_frontend.screens.places import Place
from glowsnake_frontend.screens.screen import Shell
from glowsnake_frontend.text.language import tr
from glowsnake_frontend.ui.controls.menu import Choice


def make_menu(shell: Shell) -> MoreScreen:
    def entries() -> list[MenuEntry | Place]:
        return [*shell.session.window.menu("make"), *_shown(shell, places.MODS, places.EDITOR)]

    return MoreScreen(shell, entries, None, title=tr(places.MAKE.label))


def more_menu(shell: Shell) -> MoreScreen:
    def entries() -> list[MenuEntry | Place]:
        window = shell.session.window
        return [
            *window.menu("play")[places.MOST_PLAY_ENTRIES :],
            *_shown(shell, places.SAVES, places.REPLAYS, places.SCOREBOARD),
            *_shown(shell, places.JOIN, places.HOST),
            *window.menu("extras"),
        ]

    return MoreScreen(shell, entries, None, buttons=[Choice(tr("Quit"), shell.quit)])


def _shown(shell: Shell, *wanted: Place) -> list[Place]:
    hidden = shell.session.branding.hides
    return [place for place in wanted if place.id not in hidden]
