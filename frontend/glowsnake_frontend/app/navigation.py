"""The table of places. Each screen is imported on first use, to keep start-up quick."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from glowsnake import tools
from glowsnake_frontend.platform import clipboard
from glowsnake_frontend.screens import places
from glowsnake_frontend.screens.match import Match
from glowsnake_frontend.screens.places import Place
from glowsnake_frontend.screens.screen import Screen, Shell


def _new_game(shell: Shell) -> None:
    from glowsnake_frontend.screens.start.gallery import GalleryScreen

    shell.show(GalleryScreen(shell))


def _make(shell: Shell) -> None:
    from glowsnake_frontend.screens.start.side_menus import make_menu

    shell.show(make_menu(shell))


def _more(shell: Shell) -> None:
    from glowsnake_frontend.screens.start.side_menus import more_menu

    shell.show(more_menu(shell))


def _twists(shell: Shell) -> None:
    from glowsnake_frontend.screens.start.twists import TwistsScreen

    shell.show(TwistsScreen(shell, shell.session.next_plan()))


def _host(shell: Shell) -> None:
    from glowsnake_frontend.screens.network.hosting import HostScreen

    shell.show(HostScreen(shell))


def _join(shell: Shell) -> None:
    from glowsnake_frontend.screens.network.joining import JoinScreen

    shell.show(JoinScreen(shell))


def _saves(shell: Shell) -> None:
    from glowsnake_frontend.screens.start.file_list import FilesScreen

    shell.show(FilesScreen(shell, replays=False))


def _replays(shell: Shell) -> None:
    from glowsnake_frontend.screens.start.file_list import FilesScreen

    shell.show(FilesScreen(shell, replays=True))


def _scoreboard(shell: Shell) -> None:
    from glowsnake_frontend.screens.result.scoreboard import ScoreboardScreen

    shell.show(ScoreboardScreen(shell))


def _mods(shell: Shell) -> None:
    from glowsnake_frontend.screens.mods.mod_list import ModsScreen

    shell.show(ModsScreen(shell))


def _paste(shell: Shell) -> None:
    """A join code is a code too. Nobody is called until the player presses Join."""
    from glowsnake_frontend.net import invitation
    from glowsnake_frontend.screens.mods.receiving import install_pasted

    text = clipboard.copied()
    if (line := invitation.found_in(text)) and not tools.has_share_code(text):
        from glowsnake_frontend.screens.network.joining import JoinScreen

        shell.show(JoinScreen(shell, line))
    else:
        install_pasted(shell, text)


def _settings(shell: Shell) -> None:
    from glowsnake_frontend.screens.settings.settings import SettingsScreen

    shell.show(SettingsScreen(shell))


def _keys(shell: Shell) -> None:
    from glowsnake_frontend.screens.settings.rebinding import KeysScreen

    shell.show(KeysScreen(shell))


def _editor(shell: Shell) -> None:
    from glowsnake_frontend.editor.levels.shelf import open_editor

    open_editor(shell)


def _edit_board(shell: Shell) -> None:
    from glowsnake_frontend.editor.screen import EditorScreen

    shell.show(EditorScreen(shell, shell.screen.match))


def _save_level(shell: Shell) -> None:
    from glowsnake_frontend.editor.levels.shelf import save_board_as_level

    save_board_as_level(shell)


def _board_as_level(shell: Shell) -> None:
    from glowsnake_frontend.editor.levels.shelf import edit_board_as_level

    edit_board_as_level(shell)


PLACES: Mapping[Place, Callable[[Shell], None]] = {
    places.NEW_GAME: _new_game,
    places.MAKE: _make,
    places.MORE: _more,
    places.TWISTS: _twists,
    places.HOST: _host,
    places.JOIN: _join,
    places.SAVES: _saves,
    places.REPLAYS: _replays,
    places.SCOREBOARD: _scoreboard,
    places.MODS: _mods,
    places.PASTE: _paste,
    places.SETTINGS: _settings,
    places.KEYS: _keys,
    places.EDITOR: _editor,
    places.EDIT_BOARD: _edit_board,
    places.BOARD_AS_LEVEL: _board_as_level,
    places.SAVE_LEVEL: _save_level,
}


def go_to(place: Place, shell: Shell) -> None:
    PLACES[place](shell)


def result_of(shell: Shell, match: Match, *, fresh: bool) -> Screen:
    window = shell.session.window
    if link := window.result_page(match.game):
        from glowsnake_frontend.screens.result.result_page import ResultPageScreen

        # Never with a mod that is off, since nobody has been asked.
        with shell.notices.catching():
            visit = window.open(link := replace(link, mod=None), match.game)
            if not visit.problem:
                return ResultPageScreen(shell, link, visit, match)
            window.problems.append(visit.problem)
    from glowsnake_frontend.screens.result.game_over import GameOverScreen  # imports SQLite

    return GameOverScreen(shell, match, fresh=fresh)
